// Takes the awake bodies through their pairs, in an order that follows from the state alone.
#ifndef KPI_COLLISION_VISIT_H
#define KPI_COLLISION_VISIT_H

#include "collision/manifold.h"

struct kpi_visit {
    struct kpi_scene *scene;
    struct kpi_broad_phase *broad;
    struct kpi_contacts *contacts;
    struct kpi_events *events;
    float dt;
};

// Brings the manifolds of the body's pairs up to date, lists them in `contacts->active`, and wakes
// what the body touches or drags along.
void kpi_body_visit(const struct kpi_visit *visit, uint32_t index);

#endif
