// The search of triangles for this set of lanes.
#ifndef KPI_VEHICLE_CONTACT_TRIANGLES_LANES_H
#define KPI_VEHICLE_CONTACT_TRIANGLES_LANES_H

#include "geometry/height_field.h"
#include "geometry/mesh.h"
#include "math/lanes.h"
#include "vehicle/contact/candidates.h"

// A mesh's leaves have eight triangles, so there is no wider kernel than that of AVX2.
#if KPI_WIDTH <= 8
#define KPI_TRIANGLES_KERNEL KPI_ON_LANES(kpi_triangles_kernel)
#else
#define KPI_TRIANGLES_KERNEL kpi_triangles_kernel_avx2
#endif

// Triangles of a height field, gathered into a leaf.
struct kpi_field_packet {
    struct kpi_mesh_leaf leaf;
    uint32_t count;
};

// The distance from 0 to the span from `low` to `high`.
KPI_INLINE float kpi_gap_to_span(float low, float high)
{
    return kpi_max(kpi_max(low, -high), 0);
}

// How far a coordinate is from a row or column of cells.
KPI_INLINE float kpi_gap_to_cells(uint32_t index, float spacing, double place)
{
    const float first = (float)(index * (double)spacing - place);
    return kpi_gap_to_span(first, first + spacing);
}

// Adds the two of a cell, with their corners taken from `origin`.
KPI_INLINE void kpi_field_packet_add(struct kpi_field_packet *packet,
                                     const struct kpi_height_field *field, uint32_t row,
                                     uint32_t column, kp_position origin)
{
    static const uint8_t corners[2][3] = {{0, 2, 3}, {0, 3, 1}};
    const float x = (float)(column * (double)field->spacing_x - origin.x);
    const float z = (float)(row * (double)field->spacing_z - origin.z);
    const struct kpi_field_cell cell = kpi_field_cell_at(field, column, row);
    const float heights[] = {(float)(cell.near[0] - origin.y), (float)(cell.near[1] - origin.y),
                             (float)(cell.far[0] - origin.y), (float)(cell.far[1] - origin.y)};
    const uint32_t first = packet->count;
    packet->count += 2;
    KPI_UNROLLED
    for (uint32_t half = 0; half < 2; half++) {
        const uint32_t lane = first + half;
        const uint32_t mark = field->has_slots ? cell.marks[half] : 0;
        packet->leaf.tags[lane] = mark == KP_SLOT_HOLE ? KPI_NONE : mark % KPI_MATERIAL_SLOTS;
        KPI_UNROLLED
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t corner = corners[half][k];
            packet->leaf.corners[k][0][lane] = x + ((corner & 1U) != 0 ? field->spacing_x : 0);
            packet->leaf.corners[k][1][lane] = heights[corner];
            packet->leaf.corners[k][2][lane] = z + ((corner & 2U) != 0 ? field->spacing_z : 0);
        }
    }
}

// How many vehicles look for faces at once. Processors without lanes have small stacks, and no
// cache to wait for.
#define KPI_FACE_SEARCHES (KPI_WIDTH == 1 ? 1U : 4U)

#if KPI_WIDTH <= KPI_MESH_PACKET
void KPI_ON_LANES(kpi_triangles_find_faces)(struct kpi_face_search *searches, uint32_t count);
#endif

#endif
