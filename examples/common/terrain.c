#include "common/terrain.h"

#include <stdlib.h>
#include <string.h>

struct terrain_arrays terrain_sample(const struct terrain *terrain)
{
    const uint32_t columns = terrain->columns;
    struct terrain_arrays arrays = {.vertex_count = columns * terrain->rows};
    arrays.heights = must_allocate(arrays.vertex_count, sizeof *arrays.heights);
    if (terrain->is_mesh) {
        arrays.vertices = must_allocate(arrays.vertex_count, sizeof *arrays.vertices);
        arrays.indices = must_allocate(6 * arrays.vertex_count, sizeof *arrays.indices);
    }
    for (uint32_t j = 0; j < terrain->rows; j++) {
        for (uint32_t i = 0; i < columns; i++) {
            const uint32_t at = j * columns + i;
            const float x = (float)i * terrain->spacing;
            const float z = (float)j * terrain->spacing;
            arrays.heights[at] = (float)terrain->height(terrain->first_x + x, terrain->first_z + z);
            if (!terrain->is_mesh) {
                continue;
            }
            arrays.vertices[at] = (kp_vec3){x, arrays.heights[at], z};
            if (i + 1 < columns && j + 1 < terrain->rows) {
                const uint32_t far = at + columns + 1;
                const uint32_t cell[] = {at, at + columns, far, at, far, at + 1};
                memcpy(&arrays.indices[3 * arrays.triangle_count], cell, sizeof cell);
                arrays.triangle_count += 2;
            }
        }
    }
    return arrays;
}

void terrain_arrays_free(struct terrain_arrays *arrays)
{
    free(arrays->heights);
    free(arrays->vertices);
    free(arrays->indices);
}

kp_body add_terrain(kp_world *world, const struct terrain *terrain)
{
    struct terrain_arrays arrays = terrain_sample(terrain);
    kp_geometry *geometry = NULL;
    if (terrain->is_mesh) {
        must(kp_mesh_create(arrays.vertices, arrays.vertex_count, arrays.indices, NULL,
                            arrays.triangle_count, NULL, NULL, &geometry, WHY));
    } else {
        must(kp_height_field_create(arrays.heights, NULL, terrain->columns, terrain->rows,
                                    terrain->spacing, terrain->spacing, NULL, NULL, &geometry,
                                    WHY));
    }
    terrain_arrays_free(&arrays);

    const kp_body body =
        add_body(world, KP_BODY_STATIC, pose_at(terrain->first_x, 0, terrain->first_z));
    const kp_shape_def def =
        shape_of_kind(terrain->is_mesh ? KP_SHAPE_MESH : KP_SHAPE_HEIGHT_FIELD);
    must(kp_shape_create(world, body, &def, geometry, NULL, WHY));
    kp_geometry_release(geometry);
    return body;
}
