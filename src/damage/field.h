// A dent field: a short list of dents, each a displacement that fades with distance.
#ifndef KPI_DAMAGE_FIELD_H
#define KPI_DAMAGE_FIELD_H

#include "kingpin/damage.h"
#include "math/vector.h"

#define KPI_MOST_DENTS 24U

struct kpi_dent {
    kp_vec3 point;     // m in the body's frame.
    kp_vec3 direction; // Unit, into the body.
    float depth;       // m at `point`, before zones and limits.
    float radius;      // m along `direction` at which it has faded.
    float spread;      // m that it reaches farther across `direction`: half a contact's width.
};

// What is beyond a count is zero.
struct kpi_dent_field {
    kp_dent_field_def def;
    uint32_t zone_count;
    uint32_t dent_count;
    kp_dent_zone zones[KP_MAX_DENT_ZONES];
    struct kpi_dent dents[KPI_MOST_DENTS];
};

// Adds to a dent like it, if there is one. A full field first merges the two that are most alike.
void kpi_field_add(struct kpi_dent_field *field, const struct kpi_dent *dent);

// The depth that `energy` J add at a dent's point: the less, the more is crushed there already.
float kpi_field_depth_of_energy(const struct kpi_dent_field *field, const struct kpi_dent *dent,
                                float energy);

kp_vec3 kpi_field_displacement(const struct kpi_dent_field *field, kp_vec3 point);

KPI_INLINE float kpi_field_depth(const struct kpi_dent_field *field, kp_vec3 point)
{
    return kpi_length(kpi_field_displacement(field, point));
}

// The deepest that a point could ever be.
float kpi_field_limit(const struct kpi_dent_field *field, kp_vec3 point);

// The deepest of the dents' own points.
float kpi_field_deepest(const struct kpi_dent_field *field);

// From 1 at the dent's point to 0 where it has faded.
float kpi_dent_weight(const struct kpi_dent *dent, kp_vec3 point);

#endif
