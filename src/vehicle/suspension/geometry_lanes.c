// Moves each wheel's hub carrier along its path.
//
// The carrier's place and turn are functions of the compression, and on a solid axle of the mate's
// too. Their slopes give the velocity of the patch for each m/s of compression. The same vector
// turns the ground's force into a force on the travel, which is the principle of virtual work. Roll
// centre, jacking and anti-dive follow from that alone, and no path can make energy.
#include "vehicle/suspension/geometry.h"

#include "vehicle/suspension/curves.h"
#include "vehicle/suspension/fork.h"
#include "vehicle/suspension/steering_axis.h"

// Bushings give way with this lag, as their damping has it. It also keeps a compliance of up to
// five times the tire's own from shaking.
#define COMPLIANCE_LAG 0.01F // s
#define MOST_YIELD 0.2F      // rad

// A standing tire's patch twists this far before it slides, and forgets that as it rolls this far.
#define PATCH_TWIST 0.07F // rad
#define PATCH_MEMORY 0.2F // m

struct kinematics_lanes {
    KPI_KINEMATICS(lanes)
};

static void steer_about_axis(struct wheel_lanes *wheel, bool alike, lanes toe)
{
    struct geometry_lanes *geometry = wheel->geometry;
    struct axis_settings_lanes settings;
    L_SPREAD(geometry->suspensions, alike, offsetof(struct kpi_suspension, tuning.axis), settings);
    const struct stance_lanes stance = {geometry->side, wheel->strut.radius, toe,
                                        wheel->tuning.camber_sine, wheel->tuning.camber_cosine};
    const struct steering_axis_lanes axis = l_steering_axis(&settings, &stance);
    geometry->steered_axle =
        l_steered_axle(&axis, wheel->motion.heading_sine, wheel->motion.heading_cosine);
    geometry->steered_shift = l_axis_to_hub(&axis, l3_sub(geometry->steered_axle, axis.straight));
}

KPI_INLINE void twist_patch(struct wheel_lanes *wheel, lanes turned, float dt)
{
    lanes *twist = &wheel->geometry->pose.twist;
    const lanes rolled = l_scale(l_abs(l_mul(wheel->motion.spin, wheel->strut.radius)), dt);
    const lanes left = l_div(l_add_mul(*twist, turned, l_set(1 / PATCH_TWIST)),
                             l_line(1, 1 / PATCH_MEMORY, rolled));
    *twist = l_keep(l_positive(wheel->motion.load), l_flush(l_limit(left, l_one())));
}

void KPI_ON_LANES(kpi_geometry_load)(const struct vehicle_block *block, struct wheel_lanes *wheel,
                                     const struct kpi_wheel_caster *caster, lanes toe, lanes turned)
{
    struct geometry_lanes *geometry = wheel->geometry;
    bool alike = true;
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_wheel *record = wheel->records[lane];
        geometry->suspensions[lane] =
            (void *)kpi_suspension_at(&caster->vehicles->suspensions, record->suspension);
        alike &= geometry->suspensions[lane] == geometry->suspensions[0];
    }
    L_GATHER(wheel->records, offsetof(struct kpi_wheel, fit), geometry->fit);
    l_gather(wheel->records, offsetof(struct kpi_wheel, pose.toe_yield), &geometry->pose.toe_yield,
             4);
    L_SPREAD(geometry->suspensions, alike, offsetof(struct kpi_suspension, tuning.gains),
             geometry->gains);
    if ((block->uses & KPI_USES_COMPLIANCE) != 0) {
        L_SPREAD(geometry->suspensions, alike, offsetof(struct kpi_suspension, tuning.compliance),
                 geometry->compliance);
    } else {
        geometry->pose.toe_yield = geometry->pose.camber_yield = l_zero();
    }
    geometry->side = wheel->mount.side;
    geometry->pose.is_posed = l_one();
    geometry->mate_slope = geometry->mate_turn = geometry->mate_path = l3_zero();
    geometry->mate_speed = geometry->curve_force = l_zero();
    geometry->steered_axle = wheel->axle;
    geometry->steered_shift = l3_zero();
    if ((block->uses & KPI_USES_STEERING_AXIS) != 0) {
        steer_about_axis(wheel, alike, toe);
    }
    if ((block->uses & KPI_USES_FORK) != 0) {
        KPI_ON_LANES(kpi_fork_steer)(wheel);
    }
    twist_patch(wheel, turned, caster->dt);
}

static void read_tables(const struct geometry_lanes *geometry, lanes across, lanes along,
                        struct kinematics_lanes *out)
{
    float travels[2][KPI_WIDTH];
    struct kpi_kinematics values[KPI_WIDTH];
    void *rows[KPI_WIDTH];
    l_store(travels[0], across);
    l_store(travels[1], along);
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_suspension *suspension = geometry->suspensions[lane];
        values[lane] = kpi_kinematics_at(&suspension->def, travels[0][lane], travels[1][lane]);
        rows[lane] = &values[lane];
    }
    L_GATHER(rows, 0, *out);
}

// See kpi_kinematics_at() for the two travels.
KPI_INLINE struct kinematics_lanes kinematics_of_wheel(const struct vehicle_block *block,
                                                       const struct geometry_lanes *geometry,
                                                       lanes across, lanes along)
{
    struct kinematics_lanes k;
    k.toe.slope = geometry->gains.toe;
    k.toe.value = l_add_mul(geometry->pose.toe_yield, k.toe.slope, across);
    k.camber.slope = geometry->fit.camber_gain;
    k.camber.value = l_mul(k.camber.slope, across);
    k.out.slope = geometry->fit.out_gain;
    k.out.value = l_mul(k.out.slope, across);
    k.caster.slope = geometry->gains.caster;
    k.caster.value = l_mul(k.caster.slope, along);
    k.ahead.slope = geometry->gains.ahead;
    k.ahead.value = l_mul(k.ahead.slope, along);
    if ((block->uses & KPI_USES_TABLES) != 0) {
        struct kinematics_lanes tables;
        read_tables(geometry, across, along, &tables);
        KPI_UNROLLED
        for (uint32_t i = 0; i < offsetof(struct kinematics_lanes, unused) / sizeof(lanes); i++) {
            ((lanes *)&k)[i] = l_add(((lanes *)&k)[i], ((lanes *)&tables)[i]);
        }
    }
    return k;
}

struct turn_lanes {
    lanes sine;
    lanes cosine;
};

// By the tangent of half the angle. The angle is within 3e-4 rad up to half a radian, and beyond
// that it is still a turn.
KPI_INLINE struct turn_lanes l_small_turn(lanes angle)
{
    const lanes tangent = l_mul(angle, l_line(0.5F, 1.0F / 24, l_square(angle)));
    const lanes twice = l_div(l_set(2), l_offset(l_square(tangent), 1));
    return (struct turn_lanes){l_mul(twice, tangent), l_offset(twice, -1)};
}

// The carrier leans about x, and then yaws about z.
KPI_INLINE lanes3 turned_axle(lanes3 axle, struct turn_lanes lean, struct turn_lanes yaw)
{
    const lanes y = l_sub_mul(l_mul(axle.y, lean.cosine), axle.z, lean.sine);
    return (lanes3){l_sub_mul(l_mul(axle.x, yaw.cosine), y, yaw.sine),
                    l_add_mul(l_mul(axle.x, yaw.sine), y, yaw.cosine),
                    l_add_mul(l_mul(axle.y, lean.sine), axle.z, lean.cosine)};
}

// Each end of a beam has half of a slope. Raising the mate adds to the mean of their travels, and
// takes from the difference.
KPI_INLINE void share_with_mate(struct geometry_lanes *geometry, lanes3 rolling, lanes3 winding)
{
    const lanes share = geometry->fit.mate_share;
    const lanes own = l_sub(l_one(), share);
    geometry->mate_slope = (lanes3){l_mul(geometry->pose.slope_x, share),
                                    l_neg(l_mul(geometry->pose.slope_y, share)), l_zero()};
    geometry->mate_turn = l3_scale(l3_sub(winding, rolling), share);
    geometry->pose.slope_x = l_mul(geometry->pose.slope_x, own);
    geometry->pose.slope_y = l_mul(geometry->pose.slope_y, own);
    geometry->pose.turn = l3_scale(geometry->pose.turn, own);
    // A beam takes the reaction to its own drive.
    geometry->drive_lift = l_keep(l_at_most(share, l_zero()), geometry->drive_lift);
}

// `k` holds at this compression.
KPI_INLINE void pose_carrier(const struct vehicle_block *block, struct wheel_lanes *wheel,
                             const struct kinematics_lanes *k, lanes compression)
{
    struct geometry_lanes *geometry = wheel->geometry;
    const lanes side = geometry->side;
    const lanes inward = l_neg(side);
    const struct turn_lanes yaw = l_small_turn(l_mul(inward, k->toe.value));
    const struct turn_lanes lean =
        l_small_turn(l_mul(inward, l_add(k->camber.value, geometry->pose.camber_yield)));
    wheel->axle = geometry->pose.axle = turned_axle(geometry->steered_axle, lean, yaw);

    // A ray's patch stays under its hub, so its hub takes the patch's path.
    const lanes lever = l_mul(wheel->strut.radius, wheel->tuning.is_round);
    const lanes turning = l_mul(inward, wheel->tuning.is_round);
    const lanes leaning = l_mul(turning, k->camber.slope);
    const lanes3 rolling = {l_mul(leaning, yaw.cosine), l_mul(leaning, yaw.sine),
                            l_mul(turning, k->toe.slope)};
    const lanes3 winding =
        l3_scale(wheel->axle, l_neg(l_mul(k->caster.slope, wheel->tuning.is_round)));
    geometry->pose.turn = l3_add(rolling, winding);
    geometry->pose.slope_x = l_sub_mul(k->ahead.slope, lever, k->caster.slope);
    geometry->pose.slope_y = l_mul(side, l_add_mul(k->out.slope, lever, k->camber.slope));
    geometry->drive_lift = k->caster.slope;
    if ((block->uses & KPI_USES_BEAM) != 0) {
        share_with_mate(geometry, rolling, winding);
    }
    const lanes x = l_sub_mul(k->ahead.value, lever, k->caster.value);
    const lanes y = l_mul(side, l_add_mul(k->out.value, lever, k->camber.value));
    geometry->pose.shift =
        l3_add(geometry->steered_shift,
               (lanes3){l_sub_mul(x, geometry->pose.slope_x, compression),
                        l_sub_mul(y, geometry->pose.slope_y, compression), l_zero()});
}

void KPI_ON_LANES(kpi_geometry_pose)(struct vehicle_block *block)
{
    for (uint32_t i = 0; i < block->set_count; i++) {
        struct wheel_lanes *wheel = &block->wheels[i];
        const struct geometry_lanes *geometry = wheel->geometry;
        // A new wheel is about to rise to where it rests, and should meet the ground as it is
        // there.
        const lane_mask is_new =
            l_at_most(l_add(wheel->motion.placed, l_abs(wheel->motion.compression)), l_zero());
        const lanes design = geometry->gains.design_compression;
        const lanes compression = l_select(is_new, design, wheel->motion.compression);
        lanes along = l_sub(compression, design);
        lanes across = along;
        if ((block->uses & KPI_USES_BEAM) != 0) {
            const lanes roll = l_mul(
                geometry->fit.mate_share,
                l_sub(wheel->motion.compression, L_OF_PARTNER(block, wheel, motion.compression)));
            across = l_select(l_positive(geometry->fit.mate_share), roll, along);
            along = l_sub(along, roll);
        }
        const struct kinematics_lanes k = kinematics_of_wheel(block, geometry, across, along);
        pose_carrier(block, wheel, &k, compression);
    }
}

KPI_INLINE lanes yield_toward(lanes yield, lanes wanted, float h)
{
    const lanes way = l_sub(l_limit(wanted, l_set(MOST_YIELD)), yield);
    return l_flush(l_add_mul(yield, way, l_set(h / (h + COMPLIANCE_LAG))));
}

void KPI_ON_LANES(kpi_geometry_advance)(struct vehicle_block *block, float h)
{
    for (uint32_t i = 0; i < block->set_count && (block->uses & KPI_USES_COMPLIANCE) != 0; i++) {
        const struct wheel_lanes *wheel = &block->wheels[i];
        struct geometry_lanes *geometry = wheel->geometry;
        const lanes inward = l_neg(geometry->side);
        const lanes3 loads = {l_mul(inward, wheel->motion.force_y), l_neg(wheel->motion.force_x),
                              l_mul(inward, wheel->aligning)};
        geometry->pose.toe_yield =
            yield_toward(geometry->pose.toe_yield, l3_dot(geometry->compliance.toe, loads), h);
        geometry->pose.camber_yield = yield_toward(geometry->pose.camber_yield,
                                                   l3_dot(geometry->compliance.camber, loads), h);
    }
    KPI_ON_LANES(kpi_geometry_pose)(block);
}

void KPI_ON_LANES(kpi_geometry_share)(const struct vehicle_block *block)
{
    for (uint32_t i = 0; i < block->set_count; i++) {
        const struct wheel_lanes *wheel = &block->wheels[i];
        L_SCATTER(wheel->records, offsetof(struct kpi_wheel, pose), wheel->geometry->pose);
    }
}

void KPI_ON_LANES(kpi_beams_measure)(struct vehicle_block *block)
{
    for (uint32_t i = 0; i < block->set_count; i++) {
        const struct wheel_lanes *wheel = &block->wheels[i];
        wheel->geometry->mate_speed = L_OF_PARTNER(block, wheel, motion.compression_speed);
    }
}
