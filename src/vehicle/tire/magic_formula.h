// Pacejka's Magic Formula on lanes. Include it from a *_lanes.c file, or from any other
// for the scalar build.
//
// The wheel kernel treats the tread as a damper whose force over its slip is that of the formula.
// So each axis is answered as a positive force at a positive slip, with the formula's shifts apart:
//
//     Fx =  force / slip * (slip_x + slip_shift) + force_shift
//     Fy = -force / slip * (slip_y + slip_shift) + force_shift
//
// The equations are those of Pacejka, Tire and Vehicle Dynamics, section 4.3.2, in the editions of
// 2002 and 2012. Most tires are *plain*: PAC2002, with no field of kp_tire_def from `min_load`
// on. The functions here take those fields as `d`, and are inlined with a null one for plain tires,
// which so pay nothing for them. A plain tire in a lane beside a detailed one gets the same bits.
#ifndef KPI_VEHICLE_TIRE_MAGIC_FORMULA_H
#define KPI_VEHICLE_TIRE_MAGIC_FORMULA_H

#include "math/lanes.h"
#include "vehicle/tire/model.h"

#define KPI_LEAST_SLIP 1e-4F      // Below it the curve is taken as straight.
#define KPI_LEAST_FORCE 1e-6F     // N
#define KPI_LEAST_STIFFNESS 1e-4F // Over load.
#define KPI_SERIES_REACH 0.025F   // Of u^2 (1 + C^2 + |E|), in l_curve_secant().

#define KPI_LEAST_FACTOR 0.1F // Load, camber and pressure take no property below this share.

struct tire_detail {
    KPI_TIRE_DETAIL(lanes)
    KPI_TIRE_LIMITS(lanes)
};

// The detail stays in the records until it is needed, so that it takes no memory here.
struct tire_lanes {
    KPI_TIRE_CURVES(lanes)
    KPI_TIRE_MODEL(lanes)
    lanes per_pky2;
    void *records[KPI_WIDTH]; // Of kpi_tire.
    bool alike;
    bool has_detail; // These two are of any lane.
    bool has_pkx3;
};

struct tire_question {
    KPI_TIRE_QUESTION(lanes)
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
    lanes resistance; // To rolling, over the load.
};

// `records` point to kpi_tire, and are `alike` if they are all the same.
void KPI_ON_LANES(kpi_tires_load)(struct tire_lanes *t, void *const *records, bool alike);
void KPI_ON_LANES(kpi_tires_load_detail)(const struct tire_lanes *t, struct tire_detail *d);

// l_magic_formula() for lanes that have detail.
struct tire_answer KPI_ON_LANES(kpi_detailed_formula)(const struct tire_lanes *t,
                                                      const struct tire_question *q);

// The formula's core, C atan(u - E (u - atan u)), is needed four times, and they are taken
// together.
enum {
    CURVE_X,
    CURVE_Y,
    CURVE_SHARE_X, // The loss of each force to slip in the other direction.
    CURVE_SHARE_Y,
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

// If there is an `angle`, it is replaced by its arc tangent on the way.
KPI_INLINE void l_bend_curves(struct tire_curve *curves, uint32_t count, lanes *angle)
{
    lanes values[KPI_ATANS_AT_ONCE];
    KPI_UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        values[i] = curves[i].value;
    }
    l_atans(values, values, count);
    KPI_UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        const lanes straight = l_mul(curves[i].value, l_sub(l_one(), curves[i].curvature));
        values[i] = l_add_mul(straight, curves[i].curvature, values[i]);
    }
    if (angle != NULL) {
        values[count] = *angle;
    }
    l_atans(values, values, count + (angle != NULL));
    if (angle != NULL) {
        *angle = values[count];
    }
    KPI_UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        curves[i].value = l_mul(curves[i].shape, values[i]);
    }
}

// a cos(atan b)
KPI_INLINE lanes l_times_cos_atan(lanes a, lanes b)
{
    return l_div(a, l_sqrt(l_offset(l_square(b), 1)));
}

// Holds the question within the tire's ranges. Returns the load's excess over the nominal, as a
// share of that.
KPI_INLINE lanes l_hold(const struct tire_lanes *t, const struct tire_detail *d,
                        struct tire_question *q)
{
    if (d == NULL) {
        return l_min(l_offset(l_mul(q->load, t->per_nominal), -1), l_set(KPI_TIRE_OVERLOAD));
    }
    q->load = l_min(q->load, d->max_load);
    q->slip_x = l_clamp(q->slip_x, d->min_slip_x, d->max_slip_x);
    q->slip_y = l_clamp(q->slip_y, d->min_slip_y, d->max_slip_y);
    q->camber = l_clamp(q->camber, d->min_camber, d->max_camber);
    return l_clamp(l_offset(l_mul(q->load, t->per_nominal), -1), d->min_excess, d->max_excess);
}

// The shape factors of a detailed tire can take an angle beyond the reach of l_sin() and l_cos().
KPI_INLINE lanes l_within_reach(const struct tire_detail *d, lanes angle)
{
    return d == NULL ? angle : l_select(l_positive(d->is_detailed), l_wrap_angle(angle), angle);
}

KPI_INLINE lanes l_by_pressure(lanes value, lanes slope, const struct tire_question *q)
{
    return l_mul(value, l_at_least(l_add_mul(l_one(), slope, q->pressure), KPI_LEAST_FACTOR));
}

// Friction falls with load, but never to nothing.
KPI_INLINE lanes l_friction(lanes nominal, lanes by_load, lanes by_camber, lanes excess,
                            const struct tire_question *q)
{
    const lanes upright = l_add_mul(nominal, by_load, excess);
    const lanes leaning = l_mul(upright, l_sub_mul(l_one(), by_camber, l_square(q->camber)));
    return l_mul(l_clamp(leaning, l_scale(nominal, KPI_LEAST_FACTOR), l_scale(nominal, 2)),
                 q->grip);
}

KPI_INLINE lanes l_friction_x(const struct tire_lanes *t, const struct tire_detail *d,
                              const struct tire_question *q, lanes excess)
{
    const lanes friction = l_friction(t->pdx1, t->pdx2, t->pdx3, excess, q);
    return d == NULL ? friction
                     : l_by_pressure(friction, l_add_mul(d->ppx3, d->ppx4, q->pressure), q);
}

KPI_INLINE lanes l_friction_y(const struct tire_lanes *t, const struct tire_detail *d,
                              const struct tire_question *q, lanes excess)
{
    const lanes friction = l_friction(t->pdy1, t->pdy2, t->pdy3, excess, q);
    return d == NULL ? friction
                     : l_by_pressure(friction, l_add_mul(d->ppy3, d->ppy4, q->pressure), q);
}

// Slip stiffness over load.
KPI_INLINE lanes l_stiffness_x(const struct tire_lanes *t, const struct tire_detail *d,
                               const struct tire_question *q, lanes excess)
{
    const lanes scale =
        t->has_pkx3 ? l_mul(l_exp(l_mul(t->pkx3, excess)), q->stiffness_x) : q->stiffness_x;
    const lanes stiffness = l_mul(
        l_max(l_add_mul(t->pkx1, t->pkx2, excess), l_scale(t->pkx1, KPI_LEAST_FACTOR)), scale);
    return d == NULL ? stiffness
                     : l_by_pressure(stiffness, l_add_mul(d->ppx1, d->ppx2, q->pressure), q);
}

// Cornering stiffness over load, which is positive.
KPI_INLINE lanes l_stiffness_y(const struct tire_lanes *t, const struct tire_detail *d,
                               const struct tire_question *q, lanes excess)
{
    // sin(2 atan r) = 2 r / (1 + r^2)
    const lanes ratio = l_mul(l_offset(excess, 1), t->per_pky2);
    lanes upright = l_div(l_scale(l_mul(t->pky1, t->per_pky2), -2), l_offset(l_square(ratio), 1));
    if (d != NULL) {
        const float least = 1e-3F;
        const float widest = 3.1F; // rad. From pi on, the force would follow the slip.
        const lanes share = l_at_least(l_offset(excess, 1), least);
        const lanes peak = l_at_least(l_add_mul(t->pky2, d->pky5, l_square(q->camber)), least);
        lanes angle = l_div(share, l_by_pressure(peak, d->ppy2, q));
        l_atans(&angle, &angle, 1);
        const lanes rise = l_div(l_sin(l_min(l_mul(d->pky4, angle), l_set(widest))), share);
        upright = l_select(l_positive(d->is_detailed),
                           l_by_pressure(l_mul(l_neg(t->pky1), rise), d->ppy1, q), upright);
    }
    const lanes leaning =
        l_at_least(l_sub_mul(l_one(), t->pky3, l_abs(q->camber)), KPI_LEAST_FACTOR);
    return l_mul(upright, l_mul(leaning, q->stiffness_y));
}

// The shift of the side force, over load and grip.
KPI_INLINE lanes l_force_shift_y(const struct tire_lanes *t, const struct tire_question *q,
                                 lanes excess)
{
    return l_add_mul(l_add_mul(t->pvy1, t->pvy2, excess), l_add_mul(t->pvy3, t->pvy4, excess),
                     q->camber);
}

// In MF 6 the camber stiffness is given, and the slip is shifted by what the force's shift lacks of
// it. `stiffness` is that of l_stiffness_y().
KPI_INLINE lanes l_slip_shift_y(const struct tire_lanes *t, const struct tire_detail *d,
                                const struct tire_question *q, lanes excess, lanes stiffness)
{
    lanes by_camber = t->phy3;
    if (d != NULL) {
        const lanes thrust = l_by_pressure(l_add_mul(d->pky6, d->pky7, excess), d->ppy5, q);
        const lanes shifted = l_mul(l_add_mul(t->pvy3, t->pvy4, excess), q->grip);
        const lanes lacking =
            l_div(l_sub(shifted, thrust), l_at_least(stiffness, KPI_LEAST_STIFFNESS));
        by_camber = l_add(by_camber, l_keep(l_positive(d->is_mf6), lacking));
    }
    return l_mul(l_add_mul(l_add_mul(t->phy1, t->phy2, excess), by_camber, q->camber), q->rolling);
}

// `stiffness` is over the load.
KPI_INLINE struct tire_curve l_pure_curve(struct tire_axis *axis, lanes friction, lanes stiffness,
                                          lanes shape, lanes curvature, lanes load)
{
    const lanes slope = l_div(stiffness, l_at_least(l_mul(shape, friction), 1e-6F));
    axis->peak = l_mul(friction, load);
    return l_curve(l_mul(slope, axis->slip), shape, curvature);
}

KPI_INLINE struct tire_curve l_longitudinal(const struct tire_lanes *t, const struct tire_detail *d,
                                            const struct tire_question *q, lanes excess,
                                            struct tire_axis *axis)
{
    const lanes slip = l_add(q->slip_x, axis->slip_shift);
    const lanes curvature = l_mul(l_add_mul(t->pex1, excess, l_add_mul(t->pex2, t->pex3, excess)),
                                  l_sub_mul(l_one(), t->pex4, l_sign(slip)));
    axis->force_shift = l_add_mul(t->pvx1, t->pvx2, excess);
    return l_pure_curve(axis, l_friction_x(t, d, q, excess), l_stiffness_x(t, d, q, excess),
                        t->pcx1, curvature, q->load);
}

KPI_INLINE struct tire_curve l_lateral(const struct tire_lanes *t, const struct tire_detail *d,
                                       const struct tire_question *q, lanes excess, lanes stiffness,
                                       struct tire_axis *axis)
{
    const lanes slip = l_add(q->slip_y, axis->slip_shift);
    const lanes even = d == NULL ? l_one() : l_add_mul(l_one(), d->pey5, l_square(q->camber));
    const lanes curvature =
        l_mul(l_add_mul(t->pey1, t->pey2, excess),
              l_sub_mul(even, l_add_mul(t->pey3, t->pey4, q->camber), l_sign(slip)));
    axis->force_shift = l_force_shift_y(t, q, excess);
    return l_pure_curve(axis, l_friction_y(t, d, q, excess), stiffness, t->pcy1, curvature,
                        q->load);
}

// Sets the two curves of shares, and `zeros`: the same two without slip in the other direction.
KPI_INLINE void l_share_curves(const struct tire_lanes *t, const struct tire_detail *d,
                               const struct tire_question *q, lanes excess,
                               struct tire_curve *curves, struct tire_curve *zeros)
{
    const lanes most_x = d == NULL ? t->rbx1 : l_add_mul(t->rbx1, d->rbx3, l_square(q->camber));
    const lanes most_y = d == NULL ? t->rby1 : l_add_mul(t->rby1, d->rby4, l_square(q->camber));
    const lanes slope_x = l_times_cos_atan(most_x, l_mul(t->rbx2, q->slip_x));
    const lanes slope_y = l_times_cos_atan(most_y, l_mul(t->rby2, l_sub(q->slip_y, t->rby3)));
    const lanes shift_y = l_add_mul(t->rhy1, t->rhy2, excess);
    curves[CURVE_SHARE_X] = l_curve(l_mul(slope_x, l_add(q->slip_y, t->rhx1)), t->rcx1,
                                    l_add_mul(t->rex1, t->rex2, excess));
    curves[CURVE_SHARE_Y] = l_curve(l_mul(slope_y, l_add(q->slip_x, shift_y)), t->rcy1,
                                    l_add_mul(t->rey1, t->rey2, excess));
    zeros[0] = l_curve(l_mul(slope_x, t->rhx1), t->rcx1, curves[CURVE_SHARE_X].curvature);
    zeros[1] = l_curve(l_mul(slope_y, shift_y), t->rcy1, curves[CURVE_SHARE_Y].curvature);
}

// The secant of a curve's result. A real tire's `zeros` are so near 0 that a series will do: with
// s = C^2 u^2 (1 - 2/3 (1 + E) u^2), it is 1 + s/2 + 5 s^2/24, within 1e-6 up to KPI_SERIES_REACH.
KPI_INLINE lanes l_curve_secant(const struct tire_detail *d, struct tire_curve curve)
{
    const lanes squared = l_square(curve.value);
    const lanes shape = l_square(curve.shape);
    const lanes bend = l_mul(l_line(2.0F / 3, 2.0F / 3, curve.curvature), squared);
    const lanes s = l_mul(l_mul(shape, squared), l_sub(l_one(), bend));
    const lanes series = l_offset(l_mul(s, l_line(0.5F, 5.0F / 24, s)), 1);
    const lanes reach = l_mul(squared, l_add(l_offset(shape, 1), l_abs(curve.curvature)));
    const lane_mask far = l_less(l_set(KPI_SERIES_REACH), reach);
    if (!l_any(far)) {
        return series;
    }
    l_bend_curves(&curve, 1, NULL);
    return l_select(far, l_inverse(l_at_least(l_cos(l_within_reach(d, curve.value)), 0.1F)),
                    series);
}

// Far outside the measured range the formula's share turns negative, which would have the tire push
// the way that it slides.
KPI_INLINE lanes l_combined_share(lane_mask combined, lanes angle, lanes secant_at_zero)
{
    return l_select(combined, l_at_least(l_mul(l_cos(angle), secant_at_zero), 0), l_one());
}

// The side force that slip ratio causes, in N. `angle` is atan(rvy6 slip_x).
KPI_INLINE lanes l_induced_force(const struct tire_lanes *t, const struct tire_detail *d,
                                 const struct tire_question *q, lanes excess, lanes peak,
                                 lanes angle)
{
    const lanes size = l_add_mul(l_add_mul(t->rvy1, t->rvy2, excess), t->rvy3, q->camber);
    const lanes most = l_times_cos_atan(l_mul(peak, size), l_mul(t->rvy4, q->slip_y));
    return l_keep(l_positive(t->has_combined),
                  l_mul(l_mul(most, q->rolling), l_sin(l_within_reach(d, l_mul(t->rvy5, angle)))));
}

// Bends all the curves, and scales the shifts of `answer`. `shares` are to scale its forces.
KPI_INLINE void l_combine(const struct tire_lanes *t, const struct tire_detail *d,
                          const struct tire_question *q, lanes excess, struct tire_curve *curves,
                          struct tire_answer *answer, lanes *shares)
{
    const lane_mask combined = l_positive(t->has_combined);
    struct tire_curve zeros[2];
    l_share_curves(t, d, q, excess, curves, zeros);
    const lanes secant_x = l_curve_secant(d, zeros[0]);
    const lanes secant_y = l_curve_secant(d, zeros[1]);
    lanes angle = l_mul(t->rvy6, q->slip_x);
    l_bend_curves(curves, CURVE_COUNT, &angle);
    shares[0] =
        l_combined_share(combined, l_within_reach(d, curves[CURVE_SHARE_X].value), secant_x);
    shares[1] =
        l_combined_share(combined, l_within_reach(d, curves[CURVE_SHARE_Y].value), secant_y);
    answer->x.force_shift = l_mul(answer->x.force_shift, shares[0]);
    answer->y.force_shift = l_add(l_mul(answer->y.force_shift, shares[1]),
                                  l_induced_force(t, d, q, excess, answer->y.peak, angle));
}

// Sets the slip of each axis. On the friction ellipse, both are the whole slip.
KPI_INLINE void l_set_slips(const struct tire_lanes *t, const struct tire_question *q,
                            struct tire_answer *answer)
{
    const lanes x = l_add(q->slip_x, answer->x.slip_shift);
    const lanes y = l_add(q->slip_y, answer->y.slip_shift);
    const lane_mask combined = l_positive(t->has_combined);
    const lanes whole =
        l_any(l_at_most(t->has_combined, l_zero())) ? l_sqrt(l_add_mul(l_square(x), y, y)) : x;
    answer->x.slip = l_at_least(l_select(combined, l_abs(x), whole), KPI_LEAST_SLIP);
    answer->y.slip = l_at_least(l_select(combined, l_abs(y), whole), KPI_LEAST_SLIP);
}

KPI_INLINE struct tire_answer l_forces(const struct tire_lanes *t, const struct tire_detail *d,
                                       const struct tire_question *asked)
{
    struct tire_answer answer;
    struct tire_question held = *asked;
    const struct tire_question *q = &held;
    const lanes excess = l_hold(t, d, &held);
    const lanes cornering = l_stiffness_y(t, d, q, excess);
    answer.x.slip_shift = l_mul(l_add_mul(t->phx1, t->phx2, excess), q->rolling);
    answer.y.slip_shift = l_slip_shift_y(t, d, q, excess, cornering);
    l_set_slips(t, q, &answer);
    struct tire_curve curves[CURVE_COUNT];
    curves[CURVE_X] = l_longitudinal(t, d, q, excess, &answer.x);
    curves[CURVE_Y] = l_lateral(t, d, q, excess, cornering, &answer.y);
    const lanes shift_load = l_mul(l_mul(q->load, q->grip), q->rolling);
    answer.x.force_shift = l_limit(l_mul(answer.x.force_shift, shift_load), answer.x.peak);
    answer.y.force_shift = l_limit(l_mul(answer.y.force_shift, shift_load), answer.y.peak);
    lanes shares[] = {l_one(), l_one()};
    if (l_any(l_positive(t->has_combined))) {
        l_combine(t, d, q, excess, curves, &answer, shares);
    } else {
        l_bend_curves(curves, CURVE_SHARE_X, NULL);
    }
    const lanes sine_x = l_sin(l_within_reach(d, curves[CURVE_X].value));
    const lanes sine_y = l_sin(l_within_reach(d, curves[CURVE_Y].value));
    answer.x.force = l_at_least(l_mul(l_mul(answer.x.peak, shares[0]), sine_x), KPI_LEAST_FORCE);
    answer.y.force = l_at_least(l_mul(l_mul(answer.y.peak, shares[1]), sine_y), KPI_LEAST_FORCE);
    answer.resistance = t->rolling;
    if (d != NULL) {
        // The forces are those of the held slips, but they oppose the real ones.
        l_set_slips(t, asked, &answer);
    }
    return answer;
}

KPI_INLINE struct tire_answer l_magic_formula(const struct tire_lanes *t,
                                              const struct tire_question *q)
{
    if (!t->has_detail) {
        return l_forces(t, NULL, q);
    }
    // With copies, the caller's question and answer can stay in registers.
    const struct tire_question question = *q;
    const struct tire_answer answer = KPI_ON_LANES(kpi_detailed_formula)(t, &question);
    return answer;
}

KPI_INLINE lanes l_steady_x(const struct tire_answer *answer, const struct tire_question *q)
{
    return l_add_mul(answer->x.force_shift, l_div(answer->x.force, answer->x.slip),
                     l_add(q->slip_x, answer->x.slip_shift));
}

KPI_INLINE lanes l_steady_y(const struct tire_answer *answer, const struct tire_question *q)
{
    return l_sub_mul(answer->y.force_shift, l_div(answer->y.force, answer->y.slip),
                     l_add(q->slip_y, answer->y.slip_shift));
}

#endif
