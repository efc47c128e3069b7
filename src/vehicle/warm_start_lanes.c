// The start of a substep: places each wheel on its ground, and applies the forces of the last
// substep again.
#include "vehicle/host_tire.h"
#include "vehicle/suspension/fork.h"
#include "vehicle/suspension/geometry.h"
#include "vehicle/tire/aligning.h"

// A wheel that finds itself in the ground is eased out at this speed.
#define EASING_SPEED 1.0F // m/s

// The most that those forces may speed up a light body under the wheel. What they give it is taken
// back in the solve, but not exactly.
#define MOST_WARM_KICK 4.0F // m/s

// A wheel that was moved along with its ground is left exactly as it was.
#define LEAST_RISE 0.002F // m

#define STEEPEST_PLACING 0.1F // The cosine between path and normal that steeper ground counts as.

// A wheel that has just been put somewhere rises on its strut, as far as it would at rest.
// Returns the deflection that its tire would then have.
KPI_INLINE lanes settle_new_wheel(struct wheel_lanes *wheel, lane_mask is_new)
{
    const lanes rest = wheel->motion.rest_deflection;
    const lanes cosine =
        l_at_least(l_along_path(wheel, wheel->direction[WHEEL_N]), STEEPEST_PLACING);
    const lanes sprung =
        l_mul(l_mul(rest, wheel->tire_rate),
              l_sub(l_one(), l_div(wheel->masses.unsprung, wheel->masses.carried)));
    const lanes sag =
        l_clamp(l_div(l_sub(sprung, wheel->strut.preload), l_at_least(wheel->strut.spring, 1e-3F)),
                l_zero(), wheel->strut.travel);
    const lanes sunk = l_add_mul(wheel->depth, wheel->motion.compression, cosine);
    const lanes share = l_div(sunk, l_at_least(l_add_mul(rest, sag, cosine), KPI_NEGLIGIBLE));
    const lanes deflection =
        l_max(l_mul(rest, l_clamp(share, l_zero(), l_one())), wheel->motion.deflection);
    const lanes rise = l_min(l_div(l_sub(wheel->depth, deflection), cosine),
                             l_sub(sag, wheel->motion.compression));
    const lanes risen = l_keep(l_both(is_new, l_less(l_set(LEAST_RISE), rise)), rise);
    wheel->motion.compression = l_add(wheel->motion.compression, risen);
    wheel->depth = l_sub_mul(wheel->depth, risen, cosine);
    return l_select(is_new, deflection, wheel->motion.deflection);
}

// A tire is pressed in only as fast as its wheel moves: `speed`, in m/s. Any more depth comes from
// being put in the ground, or from a ray that has jumped at a kerb. Its spring would make energy
// out of that, so the tire feels it only by degrees.
KPI_INLINE void ease_overlap(struct wheel_lanes *wheel, lanes deflection, lanes speed, float h)
{
    // A load on the vehicle may have kept the tire from springing back as its own solve expected.
    const lanes known = l_max(deflection, l_mul(wheel->motion.last_depth, wheel->motion.placed));
    const lanes sudden =
        l_sub(wheel->depth, l_add_mul(known, l_offset(speed, EASING_SPEED), l_set(h)));
    // It is not left hanging over ground that it has been in.
    const lanes room = l_sub(wheel->depth, l_min(deflection, wheel->motion.rest_deflection));
    const lanes eased = l_min(l_offset(wheel->motion.overlap, -EASING_SPEED * h), room);
    wheel->motion.overlap = l_at_least(l_max(eased, sudden), 0);
    wheel->depth = l_sub(wheel->depth, wheel->motion.overlap);
    wheel->motion.last_depth = l_at_least(wheel->depth, 0);
}

// Returns the tire's deflection in the last substep.
KPI_INLINE lanes place_wheel(const struct vehicle_block *block, struct wheel_lanes *wheel)
{
    const lanes3 normal = l3_unapply(&block->axes, wheel->ground.normal);
    wheel->direction[WHEEL_N] = normal;
    wheel->direction[WHEEL_X] = l3_unit(l3_cross(wheel->axle, normal));
    wheel->direction[WHEEL_Y] = l3_cross(normal, wheel->direction[WHEEL_X]);
    struct geometry_lanes *geometry = wheel->geometry;
    if (geometry != NULL) {
        const lanes3 offset = wheel->ground.offset;
        geometry->path = l3_add(l_hub_slope(geometry), l3_cross(geometry->pose.turn, offset));
        if ((block->uses & KPI_USES_BEAM) != 0) {
            geometry->mate_path =
                l3_add(geometry->mate_slope, l3_cross(geometry->mate_turn, offset));
        }
    }
    const lanes height = l_add(l3_dot(wheel->ground.normal, block->displacement),
                               l3_dot(normal, l3_add(l_hub(wheel), wheel->ground.offset)));
    wheel->depth = l_add(l_sub(wheel->ground.plane, height), wheel->motion.rest_deflection);
    const lane_mask is_new = l_at_most(wheel->motion.placed, l_zero());
    const lanes deflection =
        l_any(is_new) ? settle_new_wheel(wheel, is_new) : wheel->motion.deflection;
    wheel->arm = l3_add(l_hub(wheel), wheel->ground.offset);
    return deflection;
}

// Slip comes from the velocities that the last substep ended with. Returns how fast those can have
// pressed the tire in.
KPI_INLINE lanes measure_slip(struct wheel_lanes *wheel, const struct twist_lanes *motion)
{
    const lanes3 patch = l_patch_velocity(wheel, motion);
    const lanes along = l3_dot(patch, wheel->direction[WHEEL_X]);
    const lanes across = l3_dot(patch, wheel->direction[WHEEL_Y]);
    const lanes closing = l_at_least(l_neg(l3_dot(patch, wheel->direction[WHEEL_N])), 0);
    const lanes tread = l_mul(wheel->motion.spin, wheel->strut.radius);
    wheel->reference = l_at_least(l_abs(along), KPI_SLIP_SPEED);
    wheel->per_reference = l_inverse(wheel->reference);
    wheel->motion.ground_speed = along;
    wheel->motion.slip_x = l_mul(l_sub(tread, along), wheel->per_reference);
    wheel->motion.slip_y = l_mul(across, wheel->per_reference);
    wheel->motion.closing = l_max(wheel->motion.closing, l_keep(l_positive(wheel->depth), closing));
    // A tread lets go of its deflection as it rolls or slides. The squares keep a parked tire that
    // only rocks from creeping.
    const lanes sliding = l_add_mul(l_square(along), across, across);
    wheel->rolling = l_min(l_add_mul(l_scale(l_abs(tread), 1 / KPI_SLIP_SPEED), sliding,
                                     l_set(1 / (KPI_SLIP_SPEED * KPI_SLIP_SPEED))),
                           l_one());
    // A round wheel may have come over an edge, whose normal has turned since.
    return l_add_mul(closing, l_mul(wheel->motion.placed, wheel->tuning.is_round),
                     l_add(l_abs(along), l_abs(across)));
}

KPI_INLINE void spare_light_ground(struct wheel_lanes *wheel)
{
    const lanes along = l_add(l_abs(wheel->motion.force_x), l_abs(wheel->motion.force_y));
    const lanes kick = l_add_mul(l_mul(wheel->motion.load, wheel->ground_mobility_n), along,
                                 wheel->ground_mobility_t);
    const lanes share = l_div(l_set(MOST_WARM_KICK), l_at_least(kick, MOST_WARM_KICK));
    wheel->motion.load = l_mul(wheel->motion.load, share);
    wheel->motion.force_x = l_mul(wheel->motion.force_x, share);
    wheel->motion.force_y = l_mul(wheel->motion.force_y, share);
}

// The trail changes slowly beside the forces, so it is found once a step. It fades toward a
// standstill, where the tread holds instead of slipping.
static void find_aligning_line(struct wheel_lanes *wheel)
{
    const struct tire_question question = l_tire_question(wheel);
    const struct tire_aligning aligning = l_aligning(wheel->tire, &question);
    const lanes way = l_odd(question.rolling, wheel->motion.ground_speed);
    wheel->aligning_line.residual = l_mul(l_mul(aligning.residual, way), wheel->mount.side);
    wheel->aligning_line.by_x = l_mul(l_mul(aligning.arm, question.rolling), wheel->mount.side);
    wheel->aligning_line.by_y = l_neg(l_mul(aligning.trail, way));
    if (wheel->host_tire != NULL) {
        l_take_host_aligning_torque(wheel);
    }
}

// Unlike a force, it is not solved for, so a light body under the wheel is spared it.
KPI_INLINE lanes aligning_torque(const struct wheel_lanes *wheel)
{
    const lanes residual = l_keep(l_positive(wheel->motion.load), wheel->aligning_line.residual);
    const lanes torque =
        l_add_mul(l_add_mul(residual, wheel->aligning_line.by_x, wheel->motion.force_x),
                  wheel->aligning_line.by_y, wheel->motion.force_y);
    if (!wheel->has_ground_contacts) {
        return torque;
    }
    return l_div(torque,
                 l_offset(l_div(wheel->ground_mobility_t, wheel->chassis_mobility[WHEEL_Y]), 1));
}

// N for each m/s, eased so that it cannot turn the motion back within a substep.
KPI_INLINE lanes air_damping(lanes rate, lanes per_mass, float h)
{
    return l_div(rate, l_offset(l_mul(rate, l_scale(per_mass, h)), 1));
}

KPI_INLINE void add_air(const struct vehicle_block *block, const struct twist_lanes *motion,
                        kp_vec3 wind, struct twist_lanes *sum, float h)
{
    const lanes3 velocity = l3_sub(motion->linear, l3_unapply(&block->axes, l3_set(wind)));
    const lanes speed = l3_length(velocity);
    const lanes drag =
        air_damping(l_mul(block->settings.drag, speed), block->sprung.per_sprung_mass, h);
    const lanes down = l_mul(block->settings.downforce, l_square(velocity.x));
    sum->linear = l3_sub_scaled(sum->linear, velocity, drag);
    sum->linear.z = l_sub(sum->linear.z, down);
    sum->angular.y = l_add_mul(sum->angular.y, down, block->settings.downforce_offset);

    const lanes3 lever = {l_neg(block->settings.side_height), l_zero(),
                          block->settings.side_offset};
    const lanes per_mass =
        l_add(block->sprung.per_mass, l3_dot(lever, l_turn_of_moment(block, lever)));
    const lanes side = l_mul(air_damping(l_mul(block->settings.side, speed), per_mass, h),
                             l_add(velocity.y, l3_dot(motion->angular, lever)));
    sum->linear.y = l_sub(sum->linear.y, side);
    sum->angular = l3_sub_scaled(sum->angular, lever, side);
}

// The moment that the chassis gets for turning wheels whose angular momentum is L. The midpoint
// rule, I (w' - w) = h L x (w + w') / 2, keeps the energy however fast they spin. With a = h L / 2
// and W for the inverse of I, the moment is (m + a x W m) / (1 + a adj(W) a), where m = L x w.
KPI_INLINE lanes3 gyroscopic_moment(const struct vehicle_block *block, lanes3 momentum,
                                    lanes3 turning, float h)
{
    const lanes3 a = l3_scale(momentum, l_set(h / 2));
    const lanes3 d = block->sprung.moments;
    const lanes3 p = block->sprung.products;
    const lanes3 squares = {l_sub(l_mul(d.y, d.z), l_square(p.x)),
                            l_sub(l_mul(d.x, d.z), l_square(p.y)),
                            l_sub(l_mul(d.x, d.y), l_square(p.z))};
    const lanes3 mixed = {l_sub_mul(l_mul(p.y, p.z), p.x, d.x),
                          l_sub_mul(l_mul(p.x, p.z), p.y, d.y),
                          l_sub_mul(l_mul(p.x, p.y), p.z, d.z)};
    const lanes3 pairs = {l_mul(a.y, a.z), l_mul(a.x, a.z), l_mul(a.x, a.y)};
    const lanes nutation =
        l_add_mul(l3_dot(squares, l3_times(a, a)), l3_dot(mixed, pairs), l_set(2));
    const lanes3 moment = l3_cross(momentum, turning);
    return l3_scale(l3_add(moment, l3_cross(a, l_turn_of_moment(block, moment))),
                    l_inverse(l_offset(l_at_least(nutation, 0), 1)));
}

// Returns the wheel's angular momentum.
KPI_INLINE lanes3 warm_start_wheel(const struct vehicle_block *block, uint32_t set,
                                   struct wheel_lanes *wheel, struct twist_lanes *sum, float h)
{
    if (wheel->has_ground_contacts) {
        spare_light_ground(wheel);
    }
    const lanes3 force =
        l_patch_force(wheel, wheel->motion.force_x, wheel->motion.force_y, wheel->motion.load);
    if (!block->has_begun) {
        find_aligning_line(wheel);
    }
    wheel->aligning = aligning_torque(wheel);
    const lanes3 torque = l3_scale(wheel->direction[WHEEL_N], wheel->aligning);
    lanes kept = l_sub(l_along_path(wheel, force), wheel->motion.strut_force);
    const struct geometry_lanes *geometry = wheel->geometry;
    if (geometry != NULL) {
        kept = l_add(kept, l3_dot(geometry->pose.turn, torque));
    }
    if (geometry != NULL && (block->uses & KPI_USES_BEAM) != 0) {
        wheel->on_mate =
            l_add(l3_dot(geometry->mate_path, force), l3_dot(geometry->mate_turn, torque));
    }
    struct twist_lanes passed = l_passed_on(wheel, force, l_sub(kept, wheel->motion.unlock_force));
    passed.angular = l3_add(passed.angular, torque);
    l_add_force(block, set, sum, passed);
    l_push_ground(block, wheel, force, wheel->aligning, h);
    wheel->last_speed = wheel->motion.compression_speed;
    wheel->motion.compression_speed = l_add_mul(wheel->last_speed, wheel->mobility, kept);
    wheel->motion.placed = l_one();
    const lanes brakes =
        l_add(l_add(wheel->command.brake, wheel->command.belt_brake), wheel->command.hold);
    wheel->motion.held =
        l_keep(l_both(l_at_most(l_abs(wheel->motion.spin), l_zero()), l_positive(brakes)), l_one());
    const lanes spin = l_add(wheel->motion.spin, wheel->motion.hub_spin);
    return l3_scale(wheel->axle, l_mul(spin, wheel->strut.inertia));
}

// The ends of a solid axle get their parts of each other's forces.
KPI_INLINE void warm_start_beams(struct vehicle_block *block, struct twist_lanes *sum)
{
    for (uint32_t i = 0; i < block->set_count; i++) {
        struct wheel_lanes *wheel = &block->wheels[i];
        const lanes kept = l_from_mate(block, wheel);
        wheel->motion.compression_speed =
            l_add_mul(wheel->motion.compression_speed, wheel->mobility, kept);
        l_add_force(block, i, sum, l_passed_on(wheel, l3_zero(), kept));
    }
}

static void warm_start_block(const struct kpi_wheel_solver *solver, struct vehicle_block *block)
{
    const float h = solver->h;
    if (!block->follows) {
        l_place_chassis(block); // Otherwise it has been placed to stand on its faces.
    }
    struct motion_lanes chassis;
    const struct twist_lanes motion = l_read_chassis(block, &chassis);
    struct twist_lanes sum = {l3_zero(), l3_scale(block->steering, l_set(1 / h))};
    lanes3 momentum = l3_zero();
    block->steering = l3_zero();
    if ((block->uses & KPI_USES_BEAM) != 0) {
        KPI_ON_LANES(kpi_beams_measure)(block);
    }
    for (uint32_t i = 0; i < block->set_count; i++) {
        struct wheel_lanes *wheel = &block->wheels[i];
        if (block->shares) {
            L_GATHER(wheel->records, offsetof(struct kpi_wheel, ground), wheel->ground);
        }
        l_view_ground(block, wheel, h);
        const lanes deflection = place_wheel(block, wheel);
        ease_overlap(wheel, deflection, measure_slip(wheel, &motion), h);
        l_add_wheels(block, i, &momentum, warm_start_wheel(block, i, wheel, &sum, h));
    }
    if ((block->uses & KPI_USES_BEAM) != 0) {
        warm_start_beams(block, &sum);
    }
    if ((block->uses & KPI_USES_FORK) != 0) {
        KPI_ON_LANES(kpi_forks_begin)(block, &motion);
    }
    block->has_begun = true;
    add_air(block, &motion, solver->wind, &sum, h);
    sum.angular = l3_add(sum.angular, gyroscopic_moment(block, momentum, motion.angular, h));
    const struct twist_lanes change = l_push_chassis(block, &sum, h);
    l_write_chassis(block, &chassis, &change);

    // Gravity is about to act, on the wheels as on the chassis.
    struct twist_lanes expected = l_twist_add(motion, change);
    expected.linear = l3_add_scaled(expected.linear,
                                    l3_unapply(&block->axes, l3_set(kpi_scale(solver->gravity, h))),
                                    block->settings.gravity_scale);
    for (uint32_t i = 0; i < block->set_count; i++) {
        block->wheels[i].motion.strut_speed = l_strut_speed(&block->wheels[i], &expected);
    }
}

void KPI_ON_LANES(kpi_wheels_warm_start)(const struct kpi_wheel_solver *solver)
{
    for (struct vehicle_block *block = solver->first_block; block != NULL; block = block->next) {
        warm_start_block(solver, block);
        if (l_has_contacts(block, solver)) {
            l_share_motion(block);
        }
    }
}
