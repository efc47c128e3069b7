// The warp of a dent field: where it takes each point of the undented body. These are the numbers
// of kp_body_get_dent_numbers(), and the shader in docs/damage.md is the twin of warp_lanes.c.
//
// Each dent slides points along its own direction, by an amount that falls by at most 1 m in each m
// along that direction. Only a share of that is taken. So it squashes the metal, but leaves it a
// thickness and cannot fold it, and nor can any series of dents. Last, the limits cut the whole way
// short.
#ifndef KPI_DAMAGE_WARP_H
#define KPI_DAMAGE_WARP_H

#include "damage/field.h"
#include "math/cpu.h"

#define KPI_WARP_SHARE (15.0F / 16)

// m that the limit of depth may change in each m from a zone. Under 1, it folds nothing.
#define KPI_LIMIT_SLOPE 0.85F

struct kpi_warp_zone {
    kp_vec3 center; // m
    float softness; // One over its stiffness.
    kp_vec3 half;   // m
    float limit;    // m
};

struct kpi_warp_dent {
    kp_vec3 point; // m, as the dents before it have moved it.
    float depth;   // m, before the share is taken.
    kp_vec3 direction;
    float slope; // A round one's steepest along its direction; an imprint's of its flanks.

    // For an imprint, the direction of its first side, and the m over which its crease is rounded.
    // For a round one, 1/m^2 of its radii in front, behind and across, and its weight's top.
    kp_vec3 axes;
    float shape;

    float half[2]; // m. These four are an imprint's, and otherwise 0.
    float fillet;
    float front;
};

struct kpi_warp {
    float dent_count;
    float zone_count;
    float limit; // m
    float unused;
    struct kpi_warp_zone zones[KP_MAX_DENT_ZONES];
    struct kpi_warp_dent dents[KPI_MOST_DENTS];
};

// An array of vectors that need not be aligned.
struct kpi_vertices {
    const char *in;
    char *out; // May be the same.
    uint32_t stride;
};

struct kpi_warp_kernels {
    // Without normals, their `in` is null.
    void (*apply)(const struct kpi_warp *warp, struct kpi_vertices positions,
                  struct kpi_vertices normals, uint32_t count);
    kp_vec3 (*displacement)(const struct kpi_warp *warp, kp_vec3 point);
    // The same before the limits apply.
    kp_vec3 (*slide)(const struct kpi_warp *warp, kp_vec3 point);
    float (*limit)(const struct kpi_warp *warp, kp_vec3 point);
};

extern const struct kpi_warp_kernels KPI_ON_ALL_LANES(kpi_warp_kernels);

// For an instruction set.
const struct kpi_warp_kernels *kpi_warp_kernels_of(uint32_t lanes);

// With the field's zones and limits, and no dents yet.
void kpi_warp_start(struct kpi_warp *warp, const struct kpi_dent_field *field);
void kpi_warp_add(struct kpi_warp *warp, const struct kpi_dent *dent);

// With all its dents.
void kpi_warp_of_field(struct kpi_warp *warp, const struct kpi_dent_field *field);

KPI_INLINE kp_vec3 kpi_warp_displacement(const struct kpi_warp *warp, kp_vec3 point)
{
    return kpi_warp_kernels_scalar.displacement(warp, point);
}

float kpi_warp_depth(const struct kpi_warp *warp, kp_vec3 point);

// The deepest that a point could ever be.
float kpi_warp_limit(const struct kpi_warp *warp, kp_vec3 point);

// The deepest of the dents' own points.
float kpi_field_deepest(const struct kpi_dent_field *field);

#endif
