// Ground from a formula, as a height field or as the same triangles in a mesh.
#ifndef COMMON_TERRAIN_H
#define COMMON_TERRAIN_H

#include "common/build.h"

struct terrain {
    double (*height)(double x, double z); // m, in the world.
    double first_x;                       // m: where sample (0, 0) stands.
    double first_z;
    float spacing;    // m between samples.
    uint32_t columns; // Samples along x.
    uint32_t rows;    // Samples along z.
    bool is_mesh;
};

// Only a mesh has vertices and indices. Vertices are relative to sample (0, 0), at height 0.
struct terrain_arrays {
    float *heights;
    kp_vec3 *vertices;
    uint32_t *indices;
    uint32_t vertex_count;
    uint32_t triangle_count;
};

struct terrain_arrays terrain_sample(const struct terrain *terrain);
void terrain_arrays_free(struct terrain_arrays *arrays);

// Adds it as a static body. Its geometry does not come from the world's allocator.
kp_body add_terrain(kp_world *world, const struct terrain *terrain);

#endif
