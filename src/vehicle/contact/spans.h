// A span is the straight piece of a track's belt between two wheels. What presses into it pushes on
// both, by the lever rule, so a track climbs a step before its road wheels reach it, and lies
// across a gap or a log.
//
//        ( behind )         ( ahead )
//        ---`---'------^------`---'---
//                   an edge
#ifndef KPI_VEHICLE_CONTACT_SPANS_H
#define KPI_VEHICLE_CONTACT_SPANS_H

#include "vehicle/contact/search.h"

// In vehicle axes. It touches both wheels at their `radius`.
struct kpi_span_line {
    kp_vec3 ends[2]; // m from the chassis' origin.
    kp_vec3 outward; // Unit. It points down if the second end is ahead of the first.
};

// The next wheel of the same belt, ahead or behind; or KPI_NONE.
uint32_t kpi_belt_neighbour(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                            uint32_t wheel, bool ahead);

// Returns false if one wheel lies within the other.
bool kpi_span_between(const struct kpi_vehicles *vehicles, const struct kpi_wheel *first,
                      const struct kpi_wheel *second, struct kpi_span_line *span);

// A bit for each wheel whose span on that side may touch something.
struct kpi_near_spans {
    uint32_t ahead;
    uint32_t behind;
};

// Rules out most of a vehicle's spans for what is still. Reads nothing of the probe's wheel.
struct kpi_near_spans kpi_spans_near_still(const struct kpi_wheel_probe *probe);

// Finds where an obstacle presses into the span from the probe's wheel to its neighbour `other`.
// The plane's depth is that at which the wheel's tire would give the wheel's share of the force.
bool kpi_span_touch(const struct kpi_wheel_probe *probe, const struct kpi_wheel_obstacle *obstacle,
                    const struct kpi_wheel *other, bool ahead, struct kpi_wheel_plane *plane);

#endif
