// What dents do to the wheels of a vehicle whose chassis has the field.
#ifndef KPI_DAMAGE_WHEELS_H
#define KPI_DAMAGE_WHEELS_H

#include "damage/store.h"

enum kpi_wheel_outcome {
    KPI_WHEELS_STAY,
    KPI_WHEELS_MOVE,       // Call kpi_body_changed() once the step allows.
    KPI_WHEELS_LACK_MEMORY // Likewise, but some could not move.
};

// Moves each wheel out of the way of the imprints, and bends it if the field asks for that. The
// body need not be a chassis. The wheels that have a bit in `kept` stay as they are.
enum kpi_wheel_outcome kpi_wheels_follow_dents(struct kpi_core *core, uint32_t body,
                                               const struct kpi_dent_field *field, uint32_t kept);

// A bit for each wheel, as it was made, that a push along `direction` meets well before the points
// whose product with that is `level`.
uint32_t kpi_wheels_sticking_out(const struct kpi_core *core, uint32_t body, kp_vec3 direction,
                                 float level);

// After the wheels have been cast: those that lie within a chassis pass through a moving body for
// this step, unless they stand on it or have a bit in `kept`. Neither need be a chassis.
void kpi_wheels_pass(const struct kpi_core *core, uint32_t body, uint32_t other, uint32_t kept);

// A bit for each wheel that is dented deeply enough to come off.
uint32_t kpi_wheels_crushed(const struct kpi_core *core, uint32_t index);

// Takes off the wheels of these bits, unless it has before, and fits new ones for the others that
// it has taken off. Room has been reserved. With `hide` they leave no body.
void kpi_wheels_set_lost(struct kpi_core *core, uint32_t index, uint32_t wheels, bool hide);

#endif
