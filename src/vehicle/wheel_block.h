// One block of vehicles, a vehicle to a lane. Vectors are in vehicle axes, from the centre of mass,
// unless they say otherwise. Spare lanes repeat the first, and write the same to its records.
//
// A vehicle that is alone in a block of four lanes is *packed*: its chassis is in every lane, and
// each set of `wheels` holds four of its wheels. That gives the same bits.
#ifndef KPI_VEHICLE_WHEEL_BLOCK_H
#define KPI_VEHICLE_WHEEL_BLOCK_H

#include "driveline/shafts.h"
#include "solver/solver_bodies_lanes.h"
#include "vehicle/tire/magic_formula.h"
#include "vehicle/wheel_group.h"

#if KPI_WIDTH == 4
#define KPI_PACKS_WHEELS true
#else
#define KPI_PACKS_WHEELS false
#endif

// The three directions at a wheel's patch.
enum {
    WHEEL_X,
    WHEEL_Y,
    WHEEL_N
};

// The host's tire; see host_tire.h. Each force is `at_no_slip + stiffness * sliding speed /
// reference speed`. Exists twice, of floats and of lanes.
#define KPI_HOST_TIRE(real)                                                                        \
    real is_given; /* 1 or 0. */                                                                   \
    real at_no_slip[2];                                                                            \
    real stiffness[2];                                                                             \
    real aligning_torque;                                                                          \
    real unused[2];

struct host_tire_lanes {
    KPI_HOST_TIRE(lanes)
};

// What the wheels of a vehicle with suspensions have beside. See suspension/geometry_lanes.c.
struct geometry_lanes {
    struct {
        KPI_WHEEL_POSE(lanes, lanes3)
    } pose;

    // For the step.
    struct {
        KPI_WHEEL_FIT(lanes)
    } fit;
    struct {
        KPI_SUSPENSION_GAINS(lanes)
    } gains;
    struct {
        KPI_COMPLIANCE(lanes, lanes3)
    } compliance;
    struct {
        lanes preload, spring, bump_damping, rebound_damping;
        lanes first_force;   // N of the spring's curve at full extension.
        lanes has_bump_stop; // 1 or 0.
        lanes stiffest;      // N/m
    } linear;                // What curves leave of the wheel's own strut.
    lanes inboard_bar;       // N/m: the fit's share of the spring.
    lanes side;
    lanes3 steered_axle; // These two are at the design position.
    lanes3 steered_shift;

    // For the substep. On a solid axle, the mate's compression moves this wheel too.
    lanes3 path; // How the patch moves for each m of compression.
    lanes3 mate_path;
    lanes3 mate_slope; // As the pose's.
    lanes3 mate_turn;
    lanes mate_speed; // m/s of its compression.
    lanes
        curve_force;  // N that the tangent of its curves has at full extension, beyond the preload.
    lanes drive_lift; // 1/m: the strut's force for each N m of drive.
    lanes fork_momentum; // N m s that the chassis' motion gave its fork when the substep began.

    void *suspensions[KPI_WIDTH];
};

struct wheel_lanes {
    struct {
        KPI_WHEEL_STRUT(lanes)
    } strut;
    struct {
        KPI_WHEEL_TUNING(lanes)
    } tuning;
    struct {
        KPI_WHEEL_MOUNT(lanes, lanes3)
    } mount;
    struct {
        KPI_WHEEL_MASSES(lanes)
    } masses;
    struct {
        lanes drive;        // N m, beside the driveline's.
        lanes brake;        // N m that ABS may ease.
        lanes hold;         // N m that it may not.
        lanes full_brake;   // N m: `brake` before select-low,
        lanes shared_brake; // which may take away this much.
        lanes belt_brake;   // N m in place of `brake`, in a track.
    } command;
    struct {
        KPI_WHEEL_GROUND(lanes, lanes3)
    } ground;
    struct {
        KPI_WHEEL_MOTION(lanes)
    } motion;

    // For the step. A mobility is the speed that one newton gives in a substep, in m/s.
    lanes3 axle;
    // That of the chassis in each direction, were every wheel to push alike. A wheel allows for
    // this in its own force, so that all can be solved at once. The last is along the wheel's path.
    lanes chassis_mobility[3];
    lanes mobility;       // The wheel's own, along its path.
    lanes carcass[2];     // N/m
    lanes tire_rate;      // N/m
    lanes tire_damping;   // N s/m
    lanes bump_stop;      // N/m^2
    lanes stop_damping;   // N s/m
    lanes bearing_torque; // N m
    struct {
        lanes residual; // N m
        lanes by_x;     // m: the factors of force_x and force_y.
        lanes by_y;
    } aligning_line; // The aligning torque, as it is in the first substep.

    // For the substep.
    lanes3 direction[3];
    lanes3 arm;             // To the patch.
    lanes3 ground_velocity; // These three are zero unless the ground moves.
    lanes ground_mobility_n;
    lanes ground_mobility_t;
    lanes depth;         // m: the tire's deflection, or less than 0 in the air.
    lanes last_speed;    // m/s of compression that the last substep ended with.
    lanes path_mobility; // The wheel's own, against the strut's damping.
    lanes reference;     // m/s that slip is measured against.
    lanes per_reference;
    lanes rolling;   // From 0 at rest to 1.
    lanes aligning;  // N m about the normal.
    lanes on_mate;   // N that this wheel puts on the travel of its mate on a solid axle.
    lanes change[3]; // N: how much each force has changed in the solve.

    // The tire as force = free_force + per_speed * the tread's speed.
    lanes free_force[2];
    lanes per_speed;
    lanes shift[2];     // N beside the carcass' force.
    lanes per_peak[2];  // 1/N
    lanes most;         // The square of the force that it may have, as a share of the peak.
    lanes settle;       // The share of the way to its force that the carcass goes.
    lanes free_spin;    // rad/s relative to the hub, if no torque acted.
    lanes per_response; // N m per rad/s, with the tire folded in.
    lanes resistance;   // To rolling, over the load.
    lanes hold;         // N m of brake and rolling resistance that ABS may not ease.

    const struct tire_lanes *tire;
    struct host_tire_lanes
        *host_tire;                  // Null unless a vehicle of the block has wheels of the host's.
    struct geometry_lanes *geometry; // Null unless the block `uses` anything.
    struct set_faces *faces;         // Null unless a wheel looks for them; see contact/faces.h.
    uint32_t partners[KPI_WIDTH];    // Only the first, unless it is packed.
    bool has_ground_contacts;
    void *records[KPI_WIDTH];
    void *ground_contacts[KPI_WIDTH];
};

struct vehicle_block {
    struct vehicle_block *next;
    uint32_t used; // Lanes.
    uint32_t wheel_count;
    uint32_t set_count;              // Of `wheels`.
    uint32_t uses;                   // KPI_USES_ bits.
    uint32_t belts[KPI_TRACK_COUNT]; // A bit for each wheel that they join.
    bool has_anti_lock;
    bool selects_low; // Some wheel has a `shared_brake`.
    bool has_begun;   // It has had a substep.
    bool follows;     // Some wheel is followed.
    bool seeks;       // Some wheel looks for its faces in each substep.
    // While all wheels stand on faces, nothing outside the kernel reads their records, so those are
    // left as they are. In a substep that `shares`, they are kept up to date.
    bool shares;
    bool always_shares;
    struct kpi_wheel_entry *const *entries; // `used` of them.
    struct kpi_shaft *shafts; // Beside `wheels`. If it is packed, one for each wheel follows.
    struct kpi_driveline_lanes *driveline; // Or null.
    const struct kpi_solver_bodies *bodies;
    void *vehicles[KPI_WIDTH];
    void *motions[KPI_WIDTH];
    void *motions_out[KPI_WIDTH];
    struct kpi_motion spare_motion;
    struct kpi_ground_contact no_ground_contact; // Its view stays zero.

    struct {
        lanes4 turn;            // From vehicle axes to the principal ones.
        lanes3 center;          // m in vehicle axes.
        lanes drag;             // N per (m/s)^2
        lanes downforce;        // N per (m/s)^2
        lanes downforce_offset; // m
        lanes side;             // N per (m/s)^2
        lanes side_offset;      // m
        lanes side_height;      // m
        lanes anti_lock_slip;
        lanes traction_slip;
        lanes gravity_scale;
    } settings;
    struct {
        KPI_SPRUNG_MASS(lanes, lanes3)
    } sprung;
    lanes3 steering;     // N m s that the chassis is yet to get for turning the spinning wheels.
    lanes3x3 axes;       // Now, in the world.
    lanes3 displacement; // m that it has gone in this step, in world axes.
    struct wheel_lanes wheels[];
};

struct linkage_lanes {
    KPI_WHEEL_LINKAGE(lanes)
};

struct driver_lanes {
    struct {
        lanes throttle, brake, handbrake, steering;
    } acts;
    struct {
        KPI_STABILITY(lanes)
    } stability;
    bool stabilizes;   // In some lane, it works a brake.
    lanes least_brake; // N m
    lanes middle;      // m: the mean y of the wheels.
    lanes curvature;   // 1/m to the right, times the share of Ackermann steering.
};

// Motion, or a sum of impulses, in vehicle axes.
struct twist_lanes {
    lanes3 linear;
    lanes3 angular;
};

KPI_INLINE bool l_is_packed(const struct vehicle_block *block)
{
    return KPI_PACKS_WHEELS && block->used == 1;
}

// Which of its vehicle's wheels a lane of a set holds.
KPI_INLINE uint32_t l_wheel_in(const struct vehicle_block *block, uint32_t set, uint32_t lane)
{
    if (!l_is_packed(block)) {
        return set;
    }
    return set * KPI_WIDTH + (set * KPI_WIDTH + lane < block->wheel_count ? lane : 0);
}

// Adds a set's terms to each vehicle's sum, wheel by wheel.
KPI_INLINE void l_add_wheels(const struct vehicle_block *block, uint32_t set, lanes3 *sum,
                             lanes3 terms)
{
    if (!l_is_packed(block)) {
        *sum = l3_add(*sum, terms);
        return;
    }
    KPI_UNROLLED
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        if (set * KPI_WIDTH + lane < block->wheel_count) {
            *sum = l3_add(*sum, l3_set(l3_in_lane(terms, lane)));
        }
    }
}

// One member of the partner of each wheel of a set, by its offset in bytes.
KPI_INLINE lanes l_of_partner(const struct vehicle_block *block, const struct wheel_lanes *wheel,
                              size_t offset)
{
    if (!l_is_packed(block)) {
        return *(const lanes *)((const char *)&block->wheels[wheel->partners[0]] + offset);
    }
    float values[KPI_WIDTH];
    KPI_UNROLLED
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const uint32_t partner = wheel->partners[lane];
        const char *set = (const char *)&block->wheels[partner / KPI_WIDTH];
        values[lane] = l_in_lane(*(const lanes *)(set + offset), partner);
    }
    return l_load(values);
}

#define L_OF_PARTNER(block, wheel, member)                                                         \
    l_of_partner((block), (wheel), offsetof(struct wheel_lanes, member))

// The wheel's path. Without a suspension, it is a straight line along z. With one, the hub and the
// patch follow its geometry, and so does the force that the ground puts on the travel. The wheel's
// mass always moves along z through its mount, so the chassis' mass matrix stays as it is.

KPI_INLINE lanes3 l_hub(const struct wheel_lanes *wheel)
{
    const lanes compression = wheel->motion.compression;
    lanes3 hub = wheel->mount.hub;
    if (wheel->geometry != NULL) {
        hub = l3_add(hub, wheel->geometry->pose.shift);
        hub.x = l_add_mul(hub.x, wheel->geometry->pose.slope_x, compression);
        hub.y = l_add_mul(hub.y, wheel->geometry->pose.slope_y, compression);
    }
    hub.z = l_add(hub.z, compression);
    return hub;
}

KPI_INLINE lanes3 l_hub_slope(const struct geometry_lanes *geometry)
{
    return (lanes3){geometry->pose.slope_x, geometry->pose.slope_y, l_one()};
}

// What a force at the patch puts on the travel.
KPI_INLINE lanes l_along_path(const struct wheel_lanes *wheel, lanes3 vector)
{
    return wheel->geometry != NULL ? l3_dot(wheel->geometry->path, vector) : vector.z;
}

// On a slope, or on a path that is not upright, friction also moves the wheel along its path. This
// is the share of the path's mobility that the patch then has. Both ends of a beam may push alike.
KPI_INLINE lanes l_share_of_path(const struct wheel_lanes *wheel, lanes3 direction)
{
    const lanes own = l_square(l_along_path(wheel, direction));
    if (wheel->geometry == NULL) {
        return own;
    }
    const lanes mate = l3_dot(wheel->geometry->mate_path, direction);
    return l_mul(l_add_mul(own, mate, mate), l_line(1, 2, wheel->geometry->fit.mate_share));
}

// The speed along z of the chassis at the mount.
KPI_INLINE lanes l_strut_speed(const struct wheel_lanes *wheel, const struct twist_lanes *motion)
{
    return l_sub_mul(l_add_mul(motion->linear.z, motion->angular.x, wheel->mount.hub.y),
                     motion->angular.y, wheel->mount.hub.x);
}

// Adds `amount` along z, at the mount, to a force and its moment, or to a velocity.
KPI_INLINE struct twist_lanes l_add_along_path(const struct wheel_lanes *wheel,
                                               struct twist_lanes sum, lanes amount)
{
    sum.linear.z = l_add(sum.linear.z, amount);
    sum.angular.x = l_add_mul(sum.angular.x, amount, wheel->mount.hub.y);
    sum.angular.y = l_sub_mul(sum.angular.y, amount, wheel->mount.hub.x);
    return sum;
}

// Of the tire's patch over the ground, without its spin.
KPI_INLINE lanes3 l_patch_velocity(const struct wheel_lanes *wheel,
                                   const struct twist_lanes *motion)
{
    const struct geometry_lanes *geometry = wheel->geometry;
    const lanes speed = wheel->motion.compression_speed;
    const lanes3 own = geometry != NULL
                           ? l3_add_scaled(l3_add_scaled(motion->linear, geometry->path, speed),
                                           geometry->mate_path, geometry->mate_speed)
                           : l_add_along_path(wheel, *motion, speed).linear;
    return l3_sub(l3_add(own, l3_cross(motion->angular, wheel->arm)), wheel->ground_velocity);
}

KPI_INLINE lanes3 l_hub_velocity(const struct wheel_lanes *wheel, const struct twist_lanes *motion)
{
    const lanes speed = wheel->motion.compression_speed;
    const lanes3 own = wheel->geometry != NULL
                           ? l3_add_scaled(motion->linear, l_hub_slope(wheel->geometry), speed)
                           : l_add_along_path(wheel, *motion, speed).linear;
    return l3_add(own, l3_cross(motion->angular, l_hub(wheel)));
}

// What the chassis gets of a force at the patch, if `kept` N speed up the wheel along its path.
KPI_INLINE struct twist_lanes l_passed_on(const struct wheel_lanes *wheel, lanes3 force, lanes kept)
{
    return l_add_along_path(wheel, (struct twist_lanes){force, l3_cross(wheel->arm, force)},
                            l_neg(kept));
}

KPI_INLINE void l_add_force(const struct vehicle_block *block, uint32_t set,
                            struct twist_lanes *sum, struct twist_lanes force)
{
    l_add_wheels(block, set, &sum->linear, force.linear);
    l_add_wheels(block, set, &sum->angular, force.angular);
}

// What a wheel gets of its mate's `on_mate`, in N.
KPI_INLINE lanes l_from_mate(const struct vehicle_block *block, const struct wheel_lanes *wheel)
{
    return l_keep(l_positive(wheel->geometry->fit.mate_share), L_OF_PARTNER(block, wheel, on_mate));
}

// By the chassis' inverse inertia.
KPI_INLINE lanes3 l_turn_of_moment(const struct vehicle_block *block, lanes3 m)
{
    const lanes3 p = block->sprung.products;
    return l3_add(l3_times(block->sprung.moments, m),
                  (lanes3){l_add_mul(l_mul(p.z, m.y), p.y, m.z),
                           l_add_mul(l_mul(p.z, m.x), p.x, m.z),
                           l_add_mul(l_mul(p.y, m.x), p.x, m.y)});
}

// The change of the chassis' motion that a sum of forces makes in a substep, as in
// kpi_sprung_mass_divide().
KPI_INLINE struct twist_lanes l_response(const struct vehicle_block *block,
                                         const struct twist_lanes *sum, float h)
{
    const lanes3 impulse = l3_scale(sum->linear, l_set(h));
    lanes3 moment = l3_scale(sum->angular, l_set(h));
    moment.x = l_sub_mul(moment.x, block->sprung.lever_x, impulse.z);
    moment.y = l_sub_mul(moment.y, block->sprung.lever_y, impulse.z);
    const lanes3 turn = l_turn_of_moment(block, moment);
    const lanes swing =
        l_add_mul(l_mul(block->sprung.lever_x, turn.x), block->sprung.lever_y, turn.y);
    return (struct twist_lanes){{l_mul(impulse.x, block->sprung.per_mass),
                                 l_mul(impulse.y, block->sprung.per_mass),
                                 l_sub(l_mul(impulse.z, block->sprung.per_sprung_mass), swing)},
                                turn};
}

// The same, and the wheels stay as they move in the world.
KPI_INLINE struct twist_lanes l_push_chassis(struct vehicle_block *block,
                                             const struct twist_lanes *sum, float h)
{
    const struct twist_lanes change = l_response(block, sum, h);
    for (uint32_t i = 0; i < block->set_count; i++) {
        struct wheel_lanes *wheel = &block->wheels[i];
        wheel->motion.compression_speed =
            l_sub(wheel->motion.compression_speed, l_strut_speed(wheel, &change));
    }
    return change;
}

KPI_INLINE struct twist_lanes l_twist_add(struct twist_lanes a, struct twist_lanes b)
{
    return (struct twist_lanes){l3_add(a.linear, b.linear), l3_add(a.angular, b.angular)};
}

KPI_INLINE lanes3 l_patch_force(const struct wheel_lanes *wheel, lanes x, lanes y, lanes n)
{
    return l3_add_scaled(
        l3_add_scaled(l3_scale(wheel->direction[WHEEL_N], n), wheel->direction[WHEEL_X], x),
        wheel->direction[WHEEL_Y], y);
}

KPI_INLINE struct tire_question l_tire_question(const struct wheel_lanes *wheel)
{
    const lanes side = wheel->mount.side;
    return (struct tire_question){
        .load = wheel->motion.load,
        .slip_x = wheel->motion.slip_x,
        .slip_y = l_mul(wheel->motion.slip_y, side),
        .camber = l_mul(l3_dot(wheel->axle, wheel->direction[WHEEL_N]), side),
        .grip = l_mul(wheel->tuning.grip, wheel->ground.grip),
        .stiffness_x = wheel->tuning.stiffness_x,
        .stiffness_y = wheel->tuning.stiffness_y,
        .pressure = wheel->tuning.pressure,
        .speed = wheel->motion.ground_speed,
        .rolling = l_min(l_scale(l_abs(wheel->motion.ground_speed), 1 / KPI_SLIP_SPEED), l_one())};
}

// Sets the block's axes and displacement.
KPI_INLINE void l_place_chassis(struct vehicle_block *block)
{
    const size_t step = l_solver_body_step(block->bodies);
    lanes4 rotation;
    lanes4 displacement;
    L_GATHER(block->motions, 2 * step, rotation);
    L_GATHER(block->motions, step, displacement);
    block->axes = l4_matrix(l4_compose(rotation, block->settings.turn));
    block->displacement = l4_vector(displacement);
}

// Reads the chassis' velocity, as a row and in vehicle axes.
KPI_INLINE struct twist_lanes l_read_chassis(const struct vehicle_block *block,
                                             struct motion_lanes *chassis_motion)
{
    L_GATHER(block->motions, 0, *chassis_motion);
    return (struct twist_lanes){l3_unapply(&block->axes, chassis_motion->linear),
                                l3_unapply(&block->axes, chassis_motion->angular)};
}

KPI_INLINE void l_write_chassis(const struct vehicle_block *block,
                                struct motion_lanes *chassis_motion,
                                const struct twist_lanes *change)
{
    const lanes3 linear = l3_apply(&block->axes, change->linear);
    const lanes3 angular = l3_apply(&block->axes, change->angular);
    chassis_motion->linear = l3_add(chassis_motion->linear, linear);
    chassis_motion->angular = l3_add(chassis_motion->angular, angular);
    L_SCATTER(block->motions_out, 0, *chassis_motion);
    for (uint32_t lane = 0; block->bodies->gains != NULL && lane < block->used; lane++) {
        struct kpi_motion *gain =
            &block->bodies
                 ->gains[(struct kpi_motion *)block->motions[lane] - block->bodies->velocity];
        gain->linear = kpi_add(gain->linear, l3_in_lane(linear, lane));
        gain->angular = kpi_add(gain->angular, l3_in_lane(angular, lane));
    }
}

// A fork swings its patch over the ground. This takes that from the ground's velocity instead.
void KPI_ON_LANES(kpi_fork_view_ground)(struct wheel_lanes *wheel);

KPI_INLINE void l_view_ground(const struct vehicle_block *block, struct wheel_lanes *wheel, float h)
{
    if (wheel->has_ground_contacts) {
        struct {
            KPI_GROUND_VIEW(lanes, lanes3)
        } view;
        L_GATHER(wheel->ground_contacts, offsetof(struct kpi_ground_contact, view), view);
        wheel->ground_velocity = l3_unapply(&block->axes, view.velocity);
        wheel->ground_mobility_n = l_scale(view.inverse_mass_n, h);
        wheel->ground_mobility_t = l_scale(view.inverse_mass_t, h);
        if ((block->uses & KPI_USES_FORK) != 0) {
            KPI_ON_LANES(kpi_fork_view_ground)(wheel);
        }
    }
}

// `torque` is about the normal.
KPI_INLINE void l_push_ground(const struct vehicle_block *block, const struct wheel_lanes *wheel,
                              lanes3 force, lanes torque, float h)
{
    if (wheel->has_ground_contacts) {
        const lanes3 impulse = l3_scale(l3_apply(&block->axes, force), l_set(h));
        const lanes4 row = {impulse.x, impulse.y, impulse.z, l_scale(torque, h)};
        L_SCATTER(wheel->ground_contacts, offsetof(struct kpi_ground_contact, impulse), row);
    }
}

// Hands the wheels' motion to the code that works on their records.
KPI_INLINE void l_share_motion(const struct vehicle_block *block)
{
    for (uint32_t i = 0; i < block->set_count; i++) {
        const struct wheel_lanes *wheel = &block->wheels[i];
        l_scatter(wheel->records, offsetof(struct kpi_wheel, motion), &wheel->motion,
                  KPI_SHARED_MOTION_FLOATS);
    }
}

// Whether wheel contacts may work on the block's records in this substep.
KPI_INLINE bool l_has_contacts(const struct vehicle_block *block,
                               const struct kpi_wheel_solver *solver)
{
    return block->shares && solver->contact_count > 0;
}

// Takes back what those have changed.
KPI_INLINE void l_resume_motion(struct vehicle_block *block, const struct kpi_wheel_solver *solver)
{
    for (uint32_t i = 0; i < block->set_count && l_has_contacts(block, solver); i++) {
        struct wheel_lanes *wheel = &block->wheels[i];
        l_gather(wheel->records, offsetof(struct kpi_wheel, motion), &wheel->motion,
                 KPI_SHARED_MOTION_FLOATS);
    }
}

// The stiffest spring that a substep can carry against this mobility, in N/m. At twice that, a
// chassis would begin to shake if joints or contacts made it far heavier than its wheels take it
// for.
KPI_INLINE lanes l_stiffest_spring(lanes mobility, float h)
{
    const float tuned = kpi_wheel_tuning_step(h);
    return l_div(l_set(0.5F * h / (tuned * tuned)), l_at_least(mobility, KPI_NEGLIGIBLE));
}

// A hard stop undoes its overshoot in about this many substeps.
#define KPI_STOP_SUBSTEPS 10.0F

// The progressive bump stop takes up this last share of the travel.
#define KPI_BUMP_STOP_SHARE 0.12F

// A bump stop's force grows by this share for each m/s of compression, and so it loses energy.
#define KPI_BUMP_STOP_LOSS 0.5F // s/m

void KPI_ON_LANES(kpi_wheels_cast)(const struct kpi_wheel_caster *caster,
                                   const struct kpi_cast_input *cast_inputs, uint32_t count);

// Sets all but `least_brake`.
void KPI_ON_LANES(kpi_drivers_load)(struct driver_lanes *driver, void *const *vehicles,
                                    lanes ackermann);

// Sets the command and the heading of a wheel that has its tuning and mount. `attached` is 1 or 0.
void KPI_ON_LANES(kpi_wheel_command)(struct wheel_lanes *wheel, const struct driver_lanes *driver,
                                     const struct linkage_lanes *linkage, lanes attached);

// Once a block that `follows` is loaded. Returns false if there is no memory.
bool KPI_ON_LANES(kpi_faces_load)(const struct kpi_wheel_solver *solver, struct kpi_arena *arena,
                                  struct vehicle_block *block);

// Finds the faces of one substep, in a block that `seeks`.
void KPI_ON_LANES(kpi_faces_seek_again)(const struct kpi_wheel_solver *solver,
                                        struct vehicle_block *block,
                                        const struct twist_lanes *motion);

// Sets the ground of the wheels that stand on one face, or are in the air. Returns whether all that
// looked do.
bool KPI_ON_LANES(kpi_faces_stand)(const struct kpi_wheel_solver *solver,
                                   struct vehicle_block *block);

// Writes that to their records, and to their entries' `standing` and `soft`.
void KPI_ON_LANES(kpi_faces_share)(const struct vehicle_block *block);

void KPI_ON_LANES(kpi_wheels_warm_start)(const struct kpi_wheel_solver *solver);
void KPI_ON_LANES(kpi_wheels_solve)(const struct kpi_wheel_solver *solver);

// Sets the force of each strut and the load on each tire, and gives the `change` that they make to
// the chassis' `motion`.
void KPI_ON_LANES(kpi_suspension_solve)(struct vehicle_block *block,
                                        const struct twist_lanes *motion,
                                        struct twist_lanes *change, float h);

#endif
