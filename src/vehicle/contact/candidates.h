// The convex shapes and triangles that a tire may touch.
#ifndef KPI_VEHICLE_CONTACT_CANDIDATES_H
#define KPI_VEHICLE_CONTACT_CANDIDATES_H

#include "geometry/solid.h"
#include "vehicle/contact/touch.h"

#define KPI_MOST_CANDIDATES 12U

// As a candidate's slot: it is another vehicle's tire.
#define KPI_SLOT_OF_A_TIRE KPI_NONE

struct kpi_tire_candidate {
    struct kpi_convex convex;
    float depth; // m: the tire is at most this far in it.
    uint32_t shape;
    uint32_t slot; // Of its material.
};

// When the list is full it keeps the deepest, and others may have been left out.
struct kpi_tire_candidates {
    uint32_t count;
    uint32_t shallowest; // Once it is full.
    float least_depth;   // m that a new one must exceed.
    struct kpi_tire_candidate items[KPI_MOST_CANDIDATES];
};

// Its depth exceeds the list's `least_depth`.
KPI_INLINE void kpi_candidates_add(struct kpi_tire_candidates *list,
                                   const struct kpi_tire_candidate *candidate)
{
    list->items[list->count < KPI_MOST_CANDIDATES ? list->count++ : list->shallowest] = *candidate;
    if (list->count == KPI_MOST_CANDIDATES) {
        list->shallowest = 0;
        for (uint32_t i = 1; i < KPI_MOST_CANDIDATES; i++) {
            const bool less = list->items[i].depth < list->items[list->shallowest].depth;
            list->shallowest = less ? i : list->shallowest;
        }
        list->least_depth = list->items[list->shallowest].depth;
    }
}

struct kpi_face_search;

struct kpi_triangles_kernel {
    // Adds the triangles of a mesh or height field that have the hub in front of them.
    void (*find)(const struct kpi_tire_solid *tire, const struct kpi_solid *solid, uint32_t shape,
                 struct kpi_tire_candidates *list);
    // Adds those of each search's terrain that are in its balls, whichever way they face. See
    // faces.h.
    void (*find_faces)(struct kpi_face_search *searches, uint32_t count);
};

extern const struct kpi_triangles_kernel KPI_ON_ALL_LANES(kpi_triangles_kernel);

#endif
