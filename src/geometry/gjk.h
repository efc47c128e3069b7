// The distance between two convex shapes, or the depth of their overlap.
#ifndef KPI_GEOMETRY_GJK_H
#define KPI_GEOMETRY_GJK_H

#include "geometry/convex.h"
#include "geometry/wide.h"

struct kpi_gap {
    double distance; // m between the surfaces; negative where they overlap.
    kpi_wide normal; // Unit, from the first shape to the second.
    kpi_wide point;  // On the surface of the first shape.
};

// Fills `gap` and returns true if they are at most `limit` apart. `b` may be a plane.
bool kpi_gap_measure(const struct kpi_convex *a, const struct kpi_convex *b, float limit,
                     struct kpi_gap *gap);

// The same, where the gap's normal is a guess at it, or zero.
bool kpi_gap_measure_from(const struct kpi_convex *a, const struct kpi_convex *b, float limit,
                          struct kpi_gap *gap);

// Two shapes, of which the first is moved by `shift`.
struct kpi_couple {
    const struct kpi_convex *a;
    const struct kpi_convex *b;
    kpi_wide shift;
};

// A point of the set of all differences between a point of the first core and one of the second.
// The cores overlap if that set holds the origin.
struct kpi_difference {
    kpi_wide point;
    kpi_wide on_a;
};

struct kpi_simplex {
    struct kpi_difference corners[4];
    double weights[4]; // Of the point nearest the origin.
    kpi_wide nearest;
    uint32_t count;
};

struct kpi_difference kpi_couple_support(const struct kpi_couple *couple, kpi_wide direction);

// Finds the point nearest the origin, and drops the corners that it does not need.
void kpi_simplex_reduce(struct kpi_simplex *simplex);

// Where that point is on the first core.
kpi_wide kpi_simplex_witness(const struct kpi_simplex *simplex);

enum kpi_nearness {
    KPI_FAR,      // More than the limit apart.
    KPI_NEAR,     // The gap is filled.
    KPI_CORES_MET // Only the gap's point is filled: one that they share.
};

// Going in, the gap's normal is a guess at it, of any length; zero if there is none.
enum kpi_nearness kpi_couple_distance(const struct kpi_couple *couple, double limit,
                                      struct kpi_simplex *simplex, struct kpi_gap *gap);

// The same with no limit, from the simplex of the last search. Since that, `moved` has been added
// to the couple's shift.
enum kpi_nearness kpi_couple_distance_again(const struct kpi_couple *couple, kpi_wide moved,
                                            struct kpi_simplex *simplex, struct kpi_gap *gap);

// For cores that met in this simplex: the least motion that parts them.
void kpi_couple_depth(const struct kpi_couple *couple, const struct kpi_simplex *simplex,
                      struct kpi_gap *gap);

// Turns the gap between the cores into that between the surfaces.
KPI_INLINE void kpi_gap_add_rounding(const struct kpi_couple *couple, struct kpi_gap *gap)
{
    const double rounding = kpi_form_rounding(&couple->a->form);
    gap->distance -= rounding + kpi_form_rounding(&couple->b->form);
    gap->point = kpi_wide_add_scaled(gap->point, gap->normal, rounding);
}

// Whether they share a point. `b` may be a plane; a triangle has no front here.
bool kpi_overlap(const struct kpi_convex *a, const struct kpi_convex *b);

#endif
