// The contact that two moving convex pieces need in the coming step.
//
// This is Kingpin's continuous collision. Where the pieces are apart but will meet, the contact is
// built as they will lie at that moment, with each separation set so that the present velocities
// close it just then. The solver treats it like any other, so an impact costs no time, keeps
// momentum, and works between moving bodies and for pure rotation.
#ifndef KPI_COLLISION_IMPACT_H
#define KPI_COLLISION_IMPACT_H

#include "collision/swept_piece.h"

struct kpi_mover {
    struct kpi_convex convex;
    struct kpi_travel travel;
};

// Sets the travel of a piece on a body whose centre of mass is at `pivot`. Turning that leaves the
// piece as it is, such as a wheel's spin, is left out.
void kpi_mover_set_travel(struct kpi_mover *mover, kp_vec3 pivot, kp_vec3 shift, kp_vec3 turn);

struct kpi_impact {
    struct kpi_patch patch; // As the pieces lie at `time`, until it is finished.
    struct kpi_closing closing;
    float time;     // The share of the step at which it was built.
    bool near_miss; // They are close, but will not touch.
};

// Returns false if no contact is needed. If `b` is a triangle, `swept` may be `a` as that sees it;
// otherwise it is null.
bool kpi_impact_find(const struct kpi_mover *a, const struct kpi_mover *b,
                     const struct kpi_swept_piece *swept, struct kpi_impact *impact);

// Where a point that is on a piece at `time` is now.
kp_vec3 kpi_mover_trace_back(const struct kpi_mover *mover, kp_vec3 point, float time);

// Makes the impact one on a face of `a` (for `side` 0) or `b`, which has this outward normal now.
// Returns false if the piece has no such face, or the other is not over it.
bool kpi_impact_move_to_face(const struct kpi_mover *a, const struct kpi_mover *b, uint32_t side,
                             kp_vec3 normal, struct kpi_impact *impact);

// Turns the patch into the contact for the step. Its points are then where `a` would have them had
// it only turned.
void kpi_impact_finish(const struct kpi_mover *a, const struct kpi_mover *b,
                       struct kpi_impact *impact);

// Whether they overlap now, or will pass through each other within the step.
bool kpi_impact_crosses(const struct kpi_mover *a, const struct kpi_mover *b);

#endif
