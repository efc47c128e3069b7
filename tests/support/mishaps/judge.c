#include "support/mishaps/judge.h"

#include "support/depth.h"
#include "support/towing.h"

#include <math.h>

// Contacts, sidewalls and a tire's second touch are springs that cannot be read. They give back
// what they hold within this time, so energy is held to the most of each such span before it.
#define ENERGY_SPAN 0.25 // s

// What the energy may pass that by: this share of the kinetic energy, for the error of sampling a
// spring between its substeps; and the whole weight over this height, for overlaps that are undone.
#define ENERGY_SHARE 0.01
#define ENERGY_HEIGHT 0.01 // m

#define TIRE_SINK 0.03           // m
#define LOOK_INTERVAL (1.0 / 31) // s between looks at the rims.

// To end inside something is to be inside at each of the last looks. A look may catch a blow, or a
// wheel that a tank is running over, so a mishap goes on while something has yet to be seen free.
#define LAST_LOOK_INTERVAL 0.2 // s
enum {
    LAST_LOOKS = 3,
    MOST_LOOKS = 8
};

#define UPRIGHT 0.95        // The cosine of the lean.
#define DRIVE_OFF_SPEED 1.0 // m/s
#define DRIVE_OFF_TIME 4.0  // s

const char *const CHECK_NAMES[CHECK_COUNT] = {"energy", "speed",     "rise",     "through",
                                              "inside", "drive off", "agreement"};

struct judge {
    struct mishap *mishap;
    struct mishap_verdict verdict;
    struct random steps; // For an uneven dt.
    double first_height; // m
    double ceiling;      // J that the energy may not pass.
    double span_most;    // J: the ceiling that the present span would give.
    double span_end;     // s
    double next_look;    // s
    uint32_t last_looks;
    bool any_inside; // At each of those.
};

// Notes a fault unless the figure is within its limit. NaN is not.
static void hold_below(struct judge *judge, enum mishap_check check, const char *what,
                       uint32_t member, double figure, double limit)
{
    struct mishap_fault *fault = &judge->verdict.faults[check];
    if (figure <= limit) {
        return;
    }
    if (fault->what == NULL) {
        *fault = (struct mishap_fault){what, judge->mishap->time, figure, limit, member};
    } else if (fault->what == what && figure > fault->figure) {
        fault->figure = figure;
    }
}

static void step(struct judge *judge)
{
    struct mishap *mishap = judge->mishap;
    // Uneven: frames from 2 to 25 ms, and now and then a hitch of up to 0.1 s.
    const float longest = random_below(&judge->steps, 20) == 0 ? 0.1F : 0.025F;
    const double dt =
        mishap->hz > 0 ? 1 / mishap->hz : random_between(&judge->steps, 0.002F, longest);
    assert_ok(kp_world_step(mishap->world, dt, ERR));
    mishap->time += dt;
    mishap_follow_parts(mishap);
}

// The most work that the motors of a trailer's ramps can still do, in J.
static double ramps_reserve(const struct car *car)
{
    kp_towing_def def = {.size = sizeof def};
    assert_ok(kp_vehicle_get_towing(car->world, car->vehicle, &def, ERR));
    double reserve = 0;
    for (uint32_t i = 0; i < def.ramp_count; i++) {
        reserve += def.ramp_torque * fabsf(trailer_state(car).ramp_angles[i] - def.ramp_up_angle);
    }
    return reserve;
}

static struct energy world_energy(const struct mishap *mishap)
{
    struct energy sum = {0};
    if (mishap->soft.handle != 0) {
        sum = soft_energy(&mishap->soft, truck_model(mishap->soft_file));
    }
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        const struct car *car = &mishap->members[i].car;
        if (car->body != 0) {
            const struct energy own =
                car->vehicle != 0 ? car_energy(car) : body_energy(car->world, car->body);
            sum.kinetic += own.kinetic;
            sum.total += own.total + (car->vehicle != 0 ? ramps_reserve(car) : 0);
            sum.mass += own.mass;
        }
    }
    return sum;
}

static double slack_of(struct energy energy)
{
    return ENERGY_SHARE * energy.kinetic + ENERGY_HEIGHT * energy.mass * GRAVITY;
}

static double most_after(struct energy energy)
{
    return energy.total + slack_of(energy);
}

// The first span is the start and the first step, which may end in the middle of a blow.
static void check_energy(struct judge *judge, struct energy energy)
{
    if (!judge->mishap->limits.is_driven) {
        hold_below(judge, CHECK_ENERGY, "J gained", 0, most_after(energy) - judge->ceiling,
                   slack_of(energy));
    }
    judge->span_most = fmax(judge->span_most, most_after(energy));
    if (judge->mishap->time >= judge->span_end) {
        judge->ceiling = fmin(judge->ceiling, judge->span_most);
        judge->span_most = most_after(energy);
        judge->span_end = judge->mishap->time + ENERGY_SPAN;
    }
}

static void check_motion(struct judge *judge)
{
    const struct mishap *mishap = judge->mishap;
    const struct mishap_limits *limits = &mishap->limits;
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        const struct car *car = &mishap->members[i].car;
        if (car->body == 0) {
            continue;
        }
        const kp_body_state state = car_body(car);
        const double speed = length_of(state.linear_velocity);
        hold_below(judge, CHECK_SPEED, "m/s", i, speed, limits->speed);
        if (limits->has_wall && car->vehicle != 0) {
            kp_vec3 local;
            kp_pose_to_local(&limits->wall, &state.center, &local);
            hold_below(judge, CHECK_THROUGH, "m behind the wall", i, limits->wall_side * local.x,
                       0);
        }
        if (i == 0) {
            judge->verdict.rise = fmax(judge->verdict.rise, state.center.y - judge->first_height);
            judge->verdict.last_speed = speed;
            hold_below(judge, CHECK_RISE, "m up", i, judge->verdict.rise, limits->rise);
        }
    }
    kp_event events[1024];
    uint32_t count = 0;
    assert_ok(
        kp_world_get_events(mishap->world, events, COUNT(events), sizeof events[0], &count, ERR));
    for (uint32_t i = 0; i < count; i++) {
        hold_below(judge, CHECK_SPEED, "body stopped by the library", 0,
                   events[i].kind == KP_EVENT_BODY_STOPPED, 0);
    }
}

static double depth_under_ground(const struct mishap *mishap, kp_position point)
{
    return mishap_ground_height(mishap, point) - point.y;
}

// The top of a tire has twice the speed of its truck, and so twice the limit.
static void check_nodes(struct judge *judge)
{
    const struct mishap *mishap = judge->mishap;
    const struct soft *soft = &mishap->soft;
    for (uint32_t i = soft->handle != 0 ? soft_state(soft).node_count : 0; i-- > 0;) {
        kp_position position;
        kp_vec3 velocity;
        assert_ok(
            kp_softbody_get_nodes(soft->world, soft->handle, i, 1, &position, &velocity, ERR));
        hold_below(judge, CHECK_SPEED, "m/s of a node", i, length_of(velocity),
                   2 * mishap->limits.speed);
        hold_below(judge, CHECK_THROUGH, "m of a node under the ground", i,
                   depth_under_ground(mishap, position), mishap->limits.rim_depth);
    }
}

static void check_rims(struct judge *judge)
{
    const struct mishap *mishap = judge->mishap;
    const struct depth_query query = {KP_QUERY_NO_MOVING, NULL, 0, mishap->limits.rim_depth};
    for (uint32_t i = 0; i < mishap->member_count && isfinite(query.least); i++) {
        const struct car *car = &mishap->members[i].car;
        for (uint32_t wheel = 0; wheel < car->wheel_count; wheel++) {
            hold_below(judge, CHECK_THROUGH, "m or more of a rim in the scenery", i,
                       tire_depth(car, wheel, RIM_SHARE, &query), 0);
        }
    }
}

struct finding {
    const char *what;
    double depth; // m
};

static void keep_deeper(struct finding *finding, const char *what, double depth)
{
    if (!(depth <= finding->depth)) {
        *finding = (struct finding){what, depth};
    }
}

// Wheels pass through such a one, as docs/damage.md says.
static bool is_loose_part(const struct mishap_member *member)
{
    kp_part_state part = {.size = sizeof part};
    if (member->part != 0) {
        assert_ok(kp_part_get_state(member->car.world, member->part, &part, ERR));
    }
    return part.state == KP_PART_DETACHED;
}

// A swinging part keeps its centre of mass while a dent pushes its shapes away from that.
static kp_position center_of_metal(const struct mishap_member *member)
{
    const kp_body_state body = car_body(&member->car);
    kp_position center = body.center;
    kp_part_state part = {.size = sizeof part};
    if (member->part != 0) {
        assert_ok(kp_part_get_state(member->car.world, member->part, &part, ERR));
    }
    if (part.state == KP_PART_SWINGING) {
        kp_vec3 local;
        kp_pose_to_local(&body.pose, &center, &local);
        assert_ok(
            kp_body_crumple(member->car.world, part.owner, &local, 1, sizeof local, &local, ERR));
        kp_pose_to_world(&body.pose, &local, &center);
    }
    return center;
}

// Of one wheel, or of the body if `wheel` is past the last.
static struct finding look_inside(const struct mishap *mishap, const struct mishap_member *member,
                                  uint32_t wheel)
{
    kp_body family[MISHAP_MOST_MEMBERS + 1];
    struct depth_query query = {0, family, 0, mishap->limits.sink};
    struct finding finding = {NULL, 0};
    const struct car *car = &member->car;
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        const struct mishap_member *other = &mishap->members[i];
        if (other->family == member->family || other->meets_only_ground ||
            (wheel < car->wheel_count && is_loose_part(other))) {
            family[query.passed_count++] = other->car.body;
        } else if (wheel < car->wheel_count) {
            const double overlap = tire_overlap(car, wheel, &other->car);
            keep_deeper(&finding, "m of a tire in another", overlap > TIRE_SINK ? overlap : 0);
        }
    }
    // A soft truck passes through loose parts rather than squeeze them, and meets only a wheel's
    // rim.
    if (mishap->soft.handle != 0 && (member->part != 0 || wheel < car->wheel_count)) {
        family[query.passed_count++] = mishap->soft.body;
    }
    if (wheel == car->wheel_count) {
        keep_deeper(&finding, "m or more of a body in another",
                    member->meets_only_ground ? 0 : body_depth(car->world, car->body, &query));
        keep_deeper(&finding, "m of a body's centre under the ground",
                    depth_under_ground(mishap, center_of_metal(member)));
        return finding;
    }
    // A tire may give as far as its reading says, up to the rim.
    const kp_wheel_state state = car_wheel(car, wheel);
    const float share = fmaxf(1 - state.deflection / car_wheel_def(car, wheel).radius, RIM_SHARE);
    query.least = TIRE_SINK;
    keep_deeper(&finding, "m or more of a tire in a body", tire_depth(car, wheel, share, &query));
    keep_deeper(&finding, "m of a hub under the ground",
                depth_under_ground(mishap, state.pose.position));
    return finding;
}

static void check_inside(struct judge *judge)
{
    struct mishap *mishap = judge->mishap;
    judge->last_looks++;
    judge->any_inside = false;
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        struct mishap_member *member = &mishap->members[i];
        for (uint32_t wheel = 0; wheel <= member->car.wheel_count; wheel++) {
            const uint64_t bit = UINT64_C(1) << wheel;
            const struct finding finding = member->car.body != 0 && (member->was_free & bit) == 0
                                               ? look_inside(mishap, member, wheel)
                                               : (struct finding){NULL, 0};
            judge->any_inside |= finding.what != NULL;
            if (finding.what == NULL) {
                member->was_free |= bit;
            } else if (judge->last_looks == MOST_LOOKS) {
                hold_below(judge, CHECK_INSIDE, finding.what, i, finding.depth, 0);
            }
        }
    }
}

static bool is_own(const struct mishap *mishap, kp_body body)
{
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        if (mishap->members[i].car.body == body) {
            return mishap->members[i].family == MISHAP_OWN_FAMILY;
        }
    }
    return false;
}

// On the ground, and with no trailer folded against its tower.
static bool stands_upright(const struct mishap *mishap)
{
    const kp_vec3 ahead = axis_of(car_body(&mishap->members[0].car).pose, 0, 0, 1);
    bool upright = true;
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        const struct mishap_member *member = &mishap->members[i];
        if (member->family == MISHAP_OWN_FAMILY && member->car.vehicle != 0) {
            const kp_pose pose = car_body(&member->car).pose;
            upright &= axis_of(pose, 0, 1, 0).y > UPRIGHT &&
                       dot_of(axis_of(pose, 0, 0, 1), ahead) > 0 &&
                       depth_under_ground(mishap, pose.position) > -0.3;
        }
    }
    return upright;
}

// Takes away all that may rightly hold the first vehicle, and leaves its own state as it is.
static void clear_the_road(struct mishap *mishap)
{
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        const struct mishap_member *member = &mishap->members[i];
        if (member->part != 0 && member->car.body != 0) {
            assert_ok(kp_part_detach(mishap->world, member->part, KP_DETACH_HIDE_AT_ONCE, ERR));
        }
    }
    kp_volume everywhere;
    kp_volume_init(&everywhere, sizeof everywhere);
    everywhere.half_extents = (kp_vec3){1e4F, 1e4F, 1e4F};
    kp_query_filter filter;
    kp_query_filter_init(&filter, sizeof filter);
    filter.ignored = mishap->ground;
    kp_hit hits[256];
    uint32_t count = 0;
    assert_ok(kp_world_overlap(mishap->world, &everywhere, NULL, &filter, hits, COUNT(hits),
                               sizeof hits[0], &count, ERR));
    if (mishap->soft.handle != 0) {
        assert_ok(kp_softbody_destroy(mishap->world, mishap->soft.handle, ERR));
        mishap->soft.handle = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (kp_handle_is_valid(mishap->world, hits[i].body) && !is_own(mishap, hits[i].body)) {
            assert_ok(kp_body_destroy(mishap->world, hits[i].body, ERR));
        }
    }
    while (mishap->members[mishap->member_count - 1].family != MISHAP_OWN_FAMILY) {
        mishap->member_count--;
    }
}

static void print_step(const struct mishap *mishap, struct energy energy)
{
    printf("%.4f s: %.1f J, %.1f J kinetic\n", mishap->time, energy.total, energy.kinetic);
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        const struct car *car = &mishap->members[i].car;
        if (car->body == 0) {
            continue;
        }
        const kp_body_state body = car_body(car);
        const kp_vec3 v = body.linear_velocity;
        printf("  body %u at %.3f %.3f %.3f, moving %.2f %.2f %.2f, turning %.2f, up %.3f%s\n", i,
               body.center.x, body.center.y, body.center.z, v.x, v.y, v.z,
               length_of(body.angular_velocity), axis_of(body.pose, 0, 1, 0).y,
               body.awake ? "" : ", asleep");
        for (uint32_t k = 0; k < car->wheel_count; k++) {
            const kp_wheel_state w = car_wheel(car, k);
            printf("    wheel %u at %.3f %.3f %.3f, compression %.3f at %.2f, deflection %.3f, "
                   "spin %.1f, load %.0f along %.2f %.2f %.2f, rim %.0f, side %.0f, "
                   "drive %.0f, brake %.0f, forward %.0f\n",
                   k, w.pose.position.x, w.pose.position.y, w.pose.position.z, w.compression,
                   w.compression_speed, w.deflection, w.spin, w.load, w.ground_normal.x,
                   w.ground_normal.y, w.ground_normal.z, w.rim_force, length_of(w.side_force),
                   w.drive_torque, w.brake_torque, w.force_x);
        }
    }
}

// Returns the speed that it reaches in that direction.
static double drive_off(struct judge *judge, float direction, bool trace)
{
    struct mishap *mishap = judge->mishap;
    const struct car *car = &mishap->members[0].car;
    const double end = mishap->time + DRIVE_OFF_TIME;
    car_set_speed(car, 0);
    car_input(car, direction, 0, 0, 0);
    while (mishap->time < end && direction * car_state(car).forward_speed < DRIVE_OFF_SPEED) {
        step(judge);
        if (trace) {
            print_step(mishap, world_energy(mishap));
        }
    }
    return direction * car_state(car).forward_speed;
}

// Whether a hump of rough ground holds up a body, such as a trailer by its legs.
static bool is_beached(const struct mishap *mishap)
{
    uint32_t count = 0;
    if (mishap->ground_kind == GROUND_ROUGH_MESH || mishap->ground_kind == GROUND_ROUGH_FIELD) {
        kp_contact contacts[256];
        assert_ok(kp_body_get_contacts(mishap->world, mishap->ground, contacts, COUNT(contacts),
                                       sizeof contacts[0], &count, ERR));
    }
    return count > 0;
}

static void check_drive_off(struct judge *judge, bool trace)
{
    struct mishap *mishap = judge->mishap;
    const struct car *car = &mishap->members[0].car;
    const uint32_t preset = mishap->model->preset;
    if (car->vehicle == 0 || preset == KP_PRESET_CAR_TRAILER || preset == KP_PRESET_SEMI_TRAILER ||
        !stands_upright(mishap)) {
        return;
    }
    clear_the_road(mishap);
    // A hill or a hollow may rightly stop it one way, so then it backs out.
    double best = drive_off(judge, 1, trace);
    best = best < DRIVE_OFF_SPEED ? fmax(best, drive_off(judge, -1, trace)) : best;
    if (!is_beached(mishap)) {
        hold_below(judge, CHECK_DRIVE_OFF, "m/s short of driving off", 0, DRIVE_OFF_SPEED - best,
                   0);
    }
}

struct mishap_verdict mishap_judge(struct mishap *mishap, bool trace)
{
    const kp_body_state first = car_body(&mishap->members[0].car);
    struct judge judge = {.mishap = mishap,
                          .verdict = {.first_speed = length_of(first.linear_velocity)},
                          .steps = {mishap->seed},
                          .first_height = first.center.y,
                          .ceiling = INFINITY,
                          .span_most = most_after(world_energy(mishap))};
    while (judge.last_looks < (judge.any_inside ? MOST_LOOKS : LAST_LOOKS)) {
        if (mishap->act != NULL) {
            mishap->act(mishap);
        }
        step(&judge);
        const struct energy energy = world_energy(mishap);
        check_energy(&judge, energy);
        check_motion(&judge);
        if (mishap->time >= judge.next_look) {
            check_rims(&judge);
            check_nodes(&judge);
            judge.next_look = mishap->time + LOOK_INTERVAL;
        }
        if (mishap->time >=
            mishap->seconds + LAST_LOOK_INTERVAL * (judge.last_looks + 1.0 - LAST_LOOKS)) {
            check_inside(&judge);
        }
        if (trace) {
            print_step(mishap, energy);
        }
    }
    check_drive_off(&judge, trace);
    return judge.verdict;
}

// Rises agree within 5 cm or 30%, and last speeds within 10% of the first.
void mishap_compare(struct mishap_verdict *verdict, const struct mishap_verdict *twin)
{
    const struct mishap_fault differences[] = {
        {"m between two rises", 0, fabs(verdict->rise - twin->rise),
         fmax(0.05, 0.3 * fmax(verdict->rise, twin->rise)), 0},
        {"m/s between two last speeds", 0, fabs(verdict->last_speed - twin->last_speed),
         0.1 * verdict->first_speed, 0}};
    for (uint32_t i = 0; i < COUNT(differences); i++) {
        if (!(differences[i].figure <= differences[i].limit)) {
            verdict->faults[CHECK_AGREEMENT] = differences[i];
        }
    }
}
