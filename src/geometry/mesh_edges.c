// Finds each triangle's neighbours, and from them which of its edges are sharp.
#include "base/hash.h"
#include "geometry/mesh.h"
#include "geometry/triangle.h"

enum {
    EDGES_MOST_SHARING = 4 // Triangles on one side of an edge that are looked at.
};

// An open-addressed table of indices.
struct edges_table {
    uint32_t *entries;
    uint32_t mask;
};

// Edge 3t + k runs from corner k of triangle t to the next.
struct edges_finder {
    const struct kpi_mesh_source *source;
    uint32_t *welded; // For each vertex, the first at the same place.
    kp_vec3 *normals;
    struct edges_table table;
};

static uint32_t edges_table_size(uint32_t count)
{
    uint32_t size = 16;
    while (size < count + count / 2) {
        size *= 2;
    }
    return size;
}

static void edges_table_clear(struct edges_table *table, uint32_t count)
{
    table->mask = edges_table_size(count) - 1;
    memset(table->entries, 0xFF, ((size_t)table->mask + 1) * sizeof(uint32_t));
}

static void edges_weld(struct edges_finder *finder)
{
    const kp_vec3 *vertices = finder->source->vertices;
    struct edges_table *table = &finder->table;
    edges_table_clear(table, finder->source->vertex_count);
    for (uint32_t i = 0; i < finder->source->vertex_count; i++) {
        const uint64_t hash = kpi_hash_words(KPI_HASH_START, &vertices[i], sizeof vertices[i]);
        uint32_t place = (uint32_t)(hash >> 32) & table->mask;
        while (table->entries[place] != KPI_NONE &&
               kpi_largest(kpi_absolute(kpi_sub(vertices[table->entries[place]], vertices[i]))) >
                   0) {
            place = (place + 1) & table->mask;
        }
        table->entries[place] = kpi_min_u32(table->entries[place], i);
        finder->welded[i] = table->entries[place];
    }
}

static uint32_t edges_start(const struct edges_finder *finder, uint32_t edge)
{
    return finder->welded[finder->source->indices[edge]];
}

static uint32_t edges_end(const struct edges_finder *finder, uint32_t edge)
{
    return edges_start(finder, edge % 3 == 2 ? edge - 2 : edge + 1);
}

// Lists the edges from one vertex to another, and returns how many. `free_place` is where one more
// would go.
static uint32_t edges_look_up(const struct edges_finder *finder, uint32_t from, uint32_t to,
                              uint32_t *found, uint32_t *free_place)
{
    const struct edges_table *table = &finder->table;
    const uint64_t hash = kpi_hash_word(kpi_hash_word(KPI_HASH_START, from), to);
    uint32_t place = (uint32_t)(hash >> 32) & table->mask;
    uint32_t count = 0;
    for (; table->entries[place] != KPI_NONE; place = (place + 1) & table->mask) {
        const uint32_t edge = table->entries[place];
        if (edges_start(finder, edge) == from && edges_end(finder, edge) == to) {
            found[count++] = edge;
        }
    }
    *free_place = place;
    return count;
}

static void edges_enter(struct edges_finder *finder)
{
    const struct kpi_mesh_source *source = finder->source;
    edges_table_clear(&finder->table, 3 * source->triangle_count);
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        finder->normals[i] = kpi_triangle_normal(kpi_mesh_source_corner(source, i, 0),
                                                 kpi_mesh_source_corner(source, i, 1),
                                                 kpi_mesh_source_corner(source, i, 2));
        for (uint32_t edge = 3 * i; edge < 3 * i + 3; edge++) {
            uint32_t found[EDGES_MOST_SHARING];
            uint32_t place;
            if (edges_look_up(finder, edges_start(finder, edge), edges_end(finder, edge), found,
                              &place) < EDGES_MOST_SHARING) {
                finder->table.entries[place] = edge;
            }
        }
    }
}

// Where several triangles meet at the edge, the one that bends least continues the surface.
static uint32_t edges_code(const struct edges_finder *finder, uint32_t edge, bool *closed)
{
    const uint32_t from = edges_start(finder, edge);
    const uint32_t to = edges_end(finder, edge);
    const kp_vec3 along = kpi_sub(finder->source->vertices[to], finder->source->vertices[from]);
    uint32_t found[EDGES_MOST_SHARING];
    uint32_t place;
    const uint32_t count = edges_look_up(finder, to, from, found, &place);
    *closed = *closed && count > 0;
    float bend = -1;
    for (uint32_t i = 0; i < count; i++) {
        const kp_vec3 other = finder->normals[found[i] / 3];
        if (kpi_length_squared(other) > 0) {
            bend = kpi_max(bend, kpi_edge_bend(finder->normals[edge / 3], along, other));
        }
    }
    return kpi_edge_code(edge % 3, bend);
}

bool kpi_mesh_find_edges(const struct kpi_mesh_source *source, struct kpi_memory *memory,
                         uint32_t *sharp_edges, bool *closed)
{
    const uint32_t entries =
        edges_table_size(kpi_max_u32(source->vertex_count, 3 * source->triangle_count));
    const uint64_t bytes = ((uint64_t)entries + source->vertex_count) * sizeof(uint32_t) +
                           (uint64_t)source->triangle_count * sizeof(kp_vec3);
    uint32_t *block = kpi_allocate(memory, bytes);
    if (block == NULL) {
        return false;
    }
    struct edges_finder finder = {
        source, block + entries, (kp_vec3 *)(block + entries + source->vertex_count), {block, 0}};
    edges_weld(&finder);
    edges_enter(&finder);
    *closed = true;
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        sharp_edges[i] = 0;
        for (uint32_t k = 0; k < 3; k++) {
            sharp_edges[i] |= edges_code(&finder, 3 * i + k, closed);
        }
    }
    kpi_free(memory, block, bytes);
    return true;
}
