// Pacejka's Magic Formula, PAC2002, on lanes. Include it from a *_lanes.c file, or from any other
// for the scalar build.
//
// The wheel kernel treats the tread as a damper whose force over its slip is that of the formula.
// So each axis is answered as a positive force at a positive slip, with the formula's shifts apart:
//
//     Fx =  force / slip * (slip_x + slip_shift) + force_shift
//     Fy = -force / slip * (slip_y + slip_shift) + force_shift
#ifndef KPI_VEHICLE_MAGIC_FORMULA_H
#define KPI_VEHICLE_MAGIC_FORMULA_H

#include "math/lanes.h"
#include "vehicle/tire.h"

#define KPI_LEAST_SLIP 1e-4F  // Below it the curve is taken as straight.
#define KPI_LEAST_FORCE 1e-6F // N

struct tire_lanes {
    KPI_TIRE_MODEL(lanes)
};

struct tire_question {
    lanes load;   // N
    lanes slip_x; // The slip ratio.
    lanes slip_y; // The tangent of the slip angle.
    lanes camber; // Its sine.
    lanes grip;   // These three multiply the model's.
    lanes stiffness_x;
    lanes stiffness_y;
    lanes rolling; // From 0 at rest to 1: how much of the shifts applies.
};

struct tire_axis {
    lanes force; // N
    lanes slip;
    lanes slip_shift;
    lanes force_shift; // N
    lanes peak;        // N, in pure slip.
};

struct tire_answer {
    struct tire_axis x, y;
};

// The formula's core, C atan(u - E (u - atan u)), is needed six times. Each is a long chain of
// dependent operations, so they are gathered first and then taken a stage at a time, which lets the
// CPU overlap them.
enum {
    CURVE_X,
    CURVE_Y,
    CURVE_SHARE_X, // The loss of each force to slip in the other direction,
    CURVE_SHARE_Y,
    CURVE_ZERO_X, // and the same without that slip.
    CURVE_ZERO_Y,
    CURVE_COUNT
};

struct tire_curve {
    lanes value; // u, and then the result.
    lanes shape;
    lanes curvature;
};

KPI_INLINE struct tire_curve l_curve(lanes u, lanes shape, lanes curvature)
{
    return (struct tire_curve){u, shape, l_min(curvature, l_one())};
}

KPI_INLINE void l_bend_curves(struct tire_curve *curves, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const lanes straight = l_mul(curves[i].value, l_sub(l_one(), curves[i].curvature));
        curves[i].value = l_add_mul(straight, curves[i].curvature, l_atan(curves[i].value));
    }
    for (uint32_t i = 0; i < count; i++) {
        curves[i].value = l_mul(curves[i].shape, l_atan(curves[i].value));
    }
}

// a cos(atan b)
KPI_INLINE lanes l_times_cos_atan(lanes a, lanes b)
{
    return l_div(a, l_sqrt(l_offset(l_square(b), 1)));
}

// Friction falls with load, but never to nothing.
KPI_INLINE lanes l_friction(lanes nominal, lanes by_load, lanes by_camber, lanes excess,
                            const struct tire_question *q)
{
    const lanes upright = l_add_mul(nominal, by_load, excess);
    const lanes leaning = l_mul(upright, l_sub_mul(l_one(), by_camber, l_square(q->camber)));
    return l_mul(l_clamp(leaning, l_scale(nominal, 0.1F), l_scale(nominal, 2)), q->grip);
}

// `stiffness` is over the load.
KPI_INLINE struct tire_curve l_pure_curve(struct tire_axis *axis, lanes friction, lanes stiffness,
                                          lanes shape, lanes curvature, lanes load)
{
    const lanes slope = l_div(stiffness, l_at_least(l_mul(shape, friction), 1e-6F));
    axis->peak = l_mul(friction, load);
    return l_curve(l_mul(slope, axis->slip), shape, curvature);
}

KPI_INLINE struct tire_curve l_longitudinal(const struct tire_lanes *t,
                                            const struct tire_question *q, lanes excess, lanes slip,
                                            struct tire_axis *axis)
{
    const lanes stiffness =
        l_mul(l_max(l_add_mul(t->pkx1, t->pkx2, excess), l_scale(t->pkx1, 0.1F)),
              l_mul(l_exp(l_mul(t->pkx3, excess)), q->stiffness_x));
    const lanes curvature = l_mul(l_add_mul(t->pex1, excess, l_add_mul(t->pex2, t->pex3, excess)),
                                  l_sub_mul(l_one(), t->pex4, l_sign(slip)));
    axis->force_shift = l_add_mul(t->pvx1, t->pvx2, excess);
    return l_pure_curve(axis, l_friction(t->pdx1, t->pdx2, t->pdx3, excess, q), stiffness, t->pcx1,
                        curvature, q->load);
}

KPI_INLINE struct tire_curve l_lateral(const struct tire_lanes *t, const struct tire_question *q,
                                       lanes excess, lanes slip, struct tire_axis *axis)
{
    // sin(2 atan r) = 2 r / (1 + r^2)
    const lanes ratio = l_mul(l_offset(excess, 1), t->per_pky2);
    const lanes upright =
        l_div(l_scale(l_mul(t->pky1, t->per_pky2), -2), l_offset(l_square(ratio), 1));
    const lanes leaning = l_at_least(l_sub_mul(l_one(), t->pky3, l_abs(q->camber)), 0.1F);
    const lanes curvature =
        l_mul(l_add_mul(t->pey1, t->pey2, excess),
              l_sub_mul(l_one(), l_add_mul(t->pey3, t->pey4, q->camber), l_sign(slip)));
    axis->force_shift = l_add_mul(l_add_mul(t->pvy1, t->pvy2, excess),
                                  l_add_mul(t->pvy3, t->pvy4, excess), q->camber);
    return l_pure_curve(axis, l_friction(t->pdy1, t->pdy2, t->pdy3, excess, q),
                        l_mul(upright, l_mul(leaning, q->stiffness_y)), t->pcy1, curvature,
                        q->load);
}

// Returns how many curves there are to bend. Without shifts the last two stay 0, as they would.
KPI_INLINE uint32_t l_share_curves(const struct tire_lanes *t, const struct tire_question *q,
                                   lanes excess, struct tire_curve *curves)
{
    const lanes slope_x = l_times_cos_atan(t->rbx1, l_mul(t->rbx2, q->slip_x));
    const lanes slope_y = l_times_cos_atan(t->rby1, l_mul(t->rby2, l_sub(q->slip_y, t->rby3)));
    const lanes shift_y = l_add_mul(t->rhy1, t->rhy2, excess);
    curves[CURVE_SHARE_X] = l_curve(l_mul(slope_x, l_add(q->slip_y, t->rhx1)), t->rcx1,
                                    l_add_mul(t->rex1, t->rex2, excess));
    curves[CURVE_SHARE_Y] = l_curve(l_mul(slope_y, l_add(q->slip_x, shift_y)), t->rcy1,
                                    l_add_mul(t->rey1, t->rey2, excess));
    curves[CURVE_ZERO_X] =
        l_curve(l_mul(slope_x, t->rhx1), t->rcx1, curves[CURVE_SHARE_X].curvature);
    curves[CURVE_ZERO_Y] =
        l_curve(l_mul(slope_y, shift_y), t->rcy1, curves[CURVE_SHARE_Y].curvature);
    return l_any(l_positive(l_add(l_abs(t->rhx1), l_abs(shift_y)))) ? CURVE_COUNT : CURVE_ZERO_X;
}

// Far outside the measured range the formula's share turns negative, which would have the tire push
// the way that it slides.
KPI_INLINE lanes l_combined_share(lane_mask combined, lanes angle, lanes angle_at_zero)
{
    const lanes share = l_div(l_cos(angle), l_at_least(l_cos(angle_at_zero), 0.1F));
    return l_select(combined, l_at_least(share, 0), l_one());
}

KPI_INLINE void l_combine(const struct tire_lanes *t, const struct tire_question *q, lanes excess,
                          const struct tire_curve *curves, struct tire_answer *answer)
{
    const lane_mask combined = l_positive(t->has_combined);
    const lanes induced_angle = l_mul(t->rvy5, l_atan(l_mul(t->rvy6, q->slip_x)));
    const lanes share_x =
        l_combined_share(combined, curves[CURVE_SHARE_X].value, curves[CURVE_ZERO_X].value);
    const lanes share_y =
        l_combined_share(combined, curves[CURVE_SHARE_Y].value, curves[CURVE_ZERO_Y].value);
    const lanes size = l_add_mul(l_add_mul(t->rvy1, t->rvy2, excess), t->rvy3, q->camber);
    const lanes induced =
        l_mul(l_times_cos_atan(l_mul(answer->y.peak, size), l_mul(t->rvy4, q->slip_y)),
              l_sin(induced_angle));
    answer->x.force = l_mul(answer->x.force, share_x);
    answer->y.force = l_mul(answer->y.force, share_y);
    answer->x.force_shift = l_mul(answer->x.force_shift, share_x);
    answer->y.force_shift =
        l_add(l_mul(answer->y.force_shift, share_y), l_keep(combined, l_mul(induced, q->rolling)));
}

KPI_INLINE struct tire_answer l_magic_formula(const struct tire_lanes *t,
                                              const struct tire_question *q)
{
    struct tire_answer answer;
    const lanes excess =
        l_min(l_offset(l_mul(q->load, t->per_nominal), -1), l_set(KPI_TIRE_OVERLOAD));
    answer.x.slip_shift = l_mul(l_add_mul(t->phx1, t->phx2, excess), q->rolling);
    answer.y.slip_shift =
        l_mul(l_add_mul(l_add_mul(t->phy1, t->phy2, excess), t->phy3, q->camber), q->rolling);
    const lanes x = l_add(q->slip_x, answer.x.slip_shift);
    const lanes y = l_add(q->slip_y, answer.y.slip_shift);

    // On the friction ellipse, both curves are read at the whole slip.
    const lane_mask combined = l_positive(t->has_combined);
    const lanes whole = l_sqrt(l_add_mul(l_square(x), y, y));
    answer.x.slip = l_at_least(l_select(combined, l_abs(x), whole), KPI_LEAST_SLIP);
    answer.y.slip = l_at_least(l_select(combined, l_abs(y), whole), KPI_LEAST_SLIP);
    struct tire_curve curves[CURVE_COUNT];
    curves[CURVE_X] = l_longitudinal(t, q, excess, x, &answer.x);
    curves[CURVE_Y] = l_lateral(t, q, excess, y, &answer.y);
    const bool any_combined = l_any(combined);
    l_bend_curves(curves, any_combined ? l_share_curves(t, q, excess, curves) : CURVE_SHARE_X);
    answer.x.force = l_mul(answer.x.peak, l_sin(curves[CURVE_X].value));
    answer.y.force = l_mul(answer.y.peak, l_sin(curves[CURVE_Y].value));

    const lanes shift_load = l_mul(l_mul(q->load, q->grip), q->rolling);
    answer.x.force_shift = l_limit(l_mul(answer.x.force_shift, shift_load), answer.x.peak);
    answer.y.force_shift = l_limit(l_mul(answer.y.force_shift, shift_load), answer.y.peak);
    if (any_combined) {
        l_combine(t, q, excess, curves, &answer);
    }
    answer.x.force = l_at_least(answer.x.force, KPI_LEAST_FORCE);
    answer.y.force = l_at_least(answer.y.force, KPI_LEAST_FORCE);
    return answer;
}

#endif
