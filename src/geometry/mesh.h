// A triangle mesh, kept in a tree with eight children to a node and eight triangles to a leaf.
#ifndef KPI_GEOMETRY_MESH_H
#define KPI_GEOMETRY_MESH_H

#include "geometry/cloud.h"
#include "geometry/geometry.h"
#include "geometry/shared.h"

#define KPI_MESH_MOST_TRIANGLES 50000000U
#define KPI_MESH_MOST_VERTICES (3 * KPI_MESH_MOST_TRIANGLES)
#define KPI_MESH_PACKET 8U

// Below this depth the builder only halves, which takes any mesh to leaves in eight more levels.
#define KPI_MESH_FREE_DEPTH 16U
#define KPI_MESH_MOST_LEVELS (KPI_MESH_FREE_DEPTH + 9) // Of nodes.
#define KPI_MESH_STACK ((KPI_MESH_MOST_LEVELS + 1) * (KPI_MESH_PACKET - 1))

// A child is named by its place, in cache lines from the root, with this bit if it is a leaf.
#define KPI_MESH_LINE 64U // bytes
#define KPI_MESH_LEAF 0x80000000U

// A child that is not there has an empty box.
struct kpi_mesh_node {
    float bounds[6][KPI_MESH_PACKET]; // Low x, y, z; high x, y, z.
    uint32_t children[KPI_MESH_PACKET];
    uint32_t padding[KPI_MESH_PACKET]; // To whole cache lines.
};

// A spare lane repeats the first triangle, with the tag KPI_NONE.
struct kpi_mesh_leaf {
    float corners[3][3][KPI_MESH_PACKET]; // By corner, axis and lane.
    uint32_t tags[KPI_MESH_PACKET];       // The index times KPI_MATERIAL_SLOTS, plus the slot.
};

enum {
    KPI_MESH_NODE_LINES = sizeof(struct kpi_mesh_node) / KPI_MESH_LINE,
    KPI_MESH_LEAF_LINES = sizeof(struct kpi_mesh_leaf) / KPI_MESH_LINE
};

struct kpi_mesh {
    kp_geometry shared;
    const char *root; // Each node is followed by its leaves, so that they share pages of memory.
    const uint32_t *sharp_edges; // By the triangle's index.
    const uint32_t *bends;       // Likewise; see triangle.h.
};

KPI_INLINE const struct kpi_mesh *kpi_mesh_of(const kp_geometry *geometry)
{
    return (const struct kpi_mesh *)geometry;
}

// A node or a leaf.
KPI_INLINE const void *kpi_mesh_child(const struct kpi_mesh *mesh, uint32_t child)
{
    return mesh->root + (size_t)(child & ~KPI_MESH_LEAF) * KPI_MESH_LINE;
}

KPI_INLINE kp_vec3 kpi_mesh_corner(const struct kpi_mesh_leaf *leaf, uint32_t lane, uint32_t corner)
{
    return (kp_vec3){leaf->corners[corner][0][lane], leaf->corners[corner][1][lane],
                     leaf->corners[corner][2][lane]};
}

// The caller's arrays, already checked.
struct kpi_mesh_source {
    const kp_vec3 *vertices;
    const uint32_t *indices;
    const uint8_t *slots; // Or null.
    uint32_t vertex_count;
    uint32_t triangle_count;
};

KPI_INLINE kp_vec3 kpi_mesh_source_corner(const struct kpi_mesh_source *source, uint32_t triangle,
                                          uint32_t corner)
{
    return source->vertices[source->indices[3 * (size_t)triangle + corner]];
}

kp_result kpi_mesh_create(const struct kpi_mesh_source *source, struct kpi_memory *memory,
                          kp_geometry **out, kp_error *error);

// A mesh whose tree takes so many lines, or null. The caller fills in all that it points at.
struct kpi_mesh *kpi_mesh_allocate(const struct kpi_memory *memory, uint32_t lines,
                                   uint32_t triangle_count);

// Fills `sharp_edges` and `bends` for each triangle, and says whether the surface is closed. False
// if memory was refused.
bool kpi_mesh_find_edges(const struct kpi_mesh_source *source, struct kpi_memory *memory,
                         uint32_t *sharp_edges, uint32_t *bends, bool *closed);

// A ray in the frame of a mesh or height field, and the nearest triangle that it has met.
struct kpi_terrain_ray {
    kp_position origin;
    kp_vec3 direction;
    uint32_t slots;
    bool fronts_only;
    float distance; // m. Going in: the farthest that is of interest.
    uint32_t tag;   // As in a leaf. Going in: KPI_NONE.
    kp_vec3 normal; // Of the triangle's front, not a unit vector.
};

// A short ray in the frame of a mesh. Exists twice, of floats and of lanes.
#define KPI_SHORT_RAY(real, real3)                                                                 \
    real3 low; /* These two bound it, with room for rounding. They are finite. */                  \
    real3 high;                                                                                    \
    real3 origin;                                                                                  \
    real3 direction;

#define KPI_PACKET_RAYS 4U

// Short rays that are parallel and near each other, as those of a vehicle's wheels are. They meet
// only the fronts of triangles.
struct kpi_ray_packet {
    struct {
        KPI_SHORT_RAY(float, kp_vec3)
    } rays[KPI_PACKET_RAYS];
    struct {
        kp_vec3 normal; // Not a unit vector.
        float distance; // m. Going in: the farthest that is of interest.
    } hits[KPI_PACKET_RAYS];
    uint32_t tags[KPI_PACKET_RAYS]; // As in a leaf, or KPI_NONE for a ray that met nothing.
    const struct kpi_mesh *mesh;    // Not read if there are no rays.
    uint32_t count;
    uint32_t slots;
};

// Gets a triangle's corners in the frame of its mesh or height field. Returns false to stop.
typedef bool (*kpi_corner_visitor)(void *context, const kp_position *corners, uint32_t tag,
                                   uint32_t sharp_edges);

// A box that moves through a mesh, in its frame.
struct kpi_mesh_cast {
    struct kpi_box start;
    kp_vec3 direction;     // Of any length, or zero.
    const float *reach;    // In such lengths. The visitor may shorten it.
    const uint32_t *below; // Triangles from this index on are passed. The visitor may lower it.
    uint32_t slots;
};

struct kpi_mesh_kernels {
    void (*ray)(const struct kpi_mesh *mesh, struct kpi_terrain_ray *ray);

    // The same for up to KPI_RAYS_AT_ONCE, each with its own mesh.
    void (*rays)(const struct kpi_mesh *const *meshes, struct kpi_terrain_ray *rays,
                 uint32_t count);

    // Casts up to KPI_RAYS_AT_ONCE ray packets.
    void (*packets)(struct kpi_ray_packet *packets, uint32_t count);

    // Returns false if the visitor stopped it. A null visitor stops at the first triangle.
    bool (*walk)(const struct kpi_mesh *mesh, const struct kpi_box *box, uint32_t slots,
                 kpi_corner_visitor visit, void *context);

    // Visits the triangles whose bounds it meets, near ones mostly first, with no sharp edges.
    void (*cast)(const struct kpi_mesh *mesh, const struct kpi_mesh_cast *cast,
                 kpi_corner_visitor visit, void *context);

    // Whether a plane through one of the triangle's sides has all the points in front of it, each
    // by its room or by `most_room`. It tries all from the triangle's own to the one across that.
    bool (*clears)(const struct kpi_cloud *cloud, const struct kpi_convex *triangle,
                   float most_room);
};

extern const struct kpi_mesh_kernels KPI_ON_ALL_LANES(kpi_mesh_kernels);

#endif
