// What a character feels for with its feet and its head, by sweeps and rays.
#ifndef KPI_CHARACTER_FOOTING_H
#define KPI_CHARACTER_FOOTING_H

#include "character/store.h"
#include "collision/query.h"

// With less of its normal upward, an edge only grazes the capsule's side.
#define KPI_LEAST_EDGE_COSINE 0.2F

// Points are measured from its feet.
struct kpi_feeler {
    struct kpi_search search;
    const struct kpi_core *core;
    const struct kpi_character *character;
    const struct kpi_body *body;
    kp_position feet;
    kp_vec3 up;
    float least_cosine; // Of a slope that it can stand on,
    float steepest;     // and that slope's tangent.
};

// Where its capsule would come to rest.
struct kpi_footing {
    kp_hit hit;    // Its `shape` is 0 if there is nothing.
    kp_vec3 point; // Of the hit.
    kp_vec3 face;  // The normal of the face: on an edge, that of the one on top.
    float rise;    // m of its feet there, over where they are now.
    bool walkable;
};

struct kpi_feeler kpi_feeler_of(const struct kpi_core *core, const struct kpi_character *character);

// Straight under it, down to `depth` m.
struct kpi_footing kpi_footing_below(struct kpi_feeler *feeler, float depth);

// Where a walk of about `*way` from `ground` would take it: along walls, and up or down a step.
// Sets `*way` to the walk that it has tried. The footing is walkable only if it can take that step.
struct kpi_footing kpi_footing_ahead(struct kpi_feeler *feeler, const struct kpi_footing *ground,
                                     kp_vec3 *way);

// Whether it has room to stand at its full height.
bool kpi_has_headroom(struct kpi_feeler *feeler);

// The firm roof that its head would meet if it moved by `way`, in m.
struct kpi_roof kpi_roof_ahead(struct kpi_feeler *feeler, kp_vec3 way);

// A plane that the capsule has to stay in front of.
struct kpi_barrier {
    kp_vec3 normal; // Toward the capsule; zero if there is none.
    float gap;      // m, not negative.
};

// The first thing that it would meet if it moved by `way`, in m, if that is static.
struct kpi_barrier kpi_barrier_ahead(struct kpi_feeler *feeler, kp_vec3 way);

#endif
