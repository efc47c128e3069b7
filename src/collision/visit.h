// Takes the awake bodies through their pairs, in an order that follows from the state alone. It
// goes in waves: the bodies that one wave wakes make the next.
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

// Starts the wave of the bodies from place `first` of the scene's `woken`: wakes what is joined to
// them, and lists their pairs in `contacts->order`. Returns the place where the wave ends.
uint32_t kpi_wave_begin(const struct kpi_visit *visit, uint32_t first);

// Optional, and safe beside other workers: brings up to date those of the listed pairs that are
// this worker's and need neither memory nor events.
void kpi_wave_collide(const struct kpi_visit *visit, struct kpi_found *found, uint32_t worker,
                      uint32_t workers);

// Brings the other pairs up to date, lists all their manifolds in `contacts->active`, and wakes
// what they touch.
void kpi_wave_finish(const struct kpi_visit *visit);

#endif
