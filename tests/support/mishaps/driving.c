// Mishaps of a vehicle with the scenery, or with another vehicle.
#include "support/mishaps/kinds.h"

#include <math.h>

#define KERB_REACH 200.0F // m: a pavement is so wide that nothing gets to its other edges.
#define NOSE_DIP 0.03F    // m by which a coasting car pitches and squats.

static uint32_t box_or_mesh(struct mishap *mishap)
{
    return mishap_chance(mishap, 0.5F) ? KP_SHAPE_BOX : KP_SHAPE_MESH;
}

static const char *name_of_block(uint32_t kind)
{
    return kind == KP_SHAPE_BOX ? "box" : "mesh";
}

// A twin meets its obstacle up to 0.3 m later, and so at another moment of its step.
static float distance_ahead(struct mishap *mishap, const struct car *car)
{
    const float gap = mishap_between(mishap, 0.5F, 2);
    const float shift = mishap_between(mishap, 0.01F, 0.3F);
    return car_outline(car).front + gap + (mishap->is_twin ? shift : 0);
}

// A pavement that lies behind the face of a wall with this pose and side.
static void add_pavement(struct mishap *mishap, uint32_t kind, kp_pose edge, float side,
                         float height)
{
    kp_pose pose = edge;
    kp_pose_to_world(&edge, &(kp_vec3){side * KERB_REACH / 2, height - 0.5F, 0}, &pose.position);
    scenery_block(mishap->world, kind, pose, (kp_vec3){KERB_REACH / 2, 0.5F, KERB_REACH});
}

// The others drag a corner of their bodies, and what that catches on is a matter of chance.
static bool runs_on_wheels_alone(const struct mishap_model *model)
{
    return model->preset != KP_PRESET_ARCADE && model->preset != KP_PRESET_CAR_TRAILER &&
           model->preset != KP_PRESET_SEMI_TRAILER && model->preset != KP_PRESET_SEMI;
}

// A nose that is about as high as what it meets either strikes that or does not.
static bool passes_over_alike(const struct mishap *mishap, const struct car *car, float height)
{
    return runs_on_wheels_alone(mishap->model) &&
           fabsf(car_outline(car).clearance - height) > NOSE_DIP;
}

void mishap_kerb(struct mishap *mishap)
{
    const struct car car = mishap_park(mishap);
    const float speed = mishap_launch(mishap, &car, 5, 50);
    const float height = mishap_between(mishap, 0.03F, 0.15F);
    const uint32_t kind = box_or_mesh(mishap);
    const kp_pose edge = {{0, 0, distance_ahead(mishap, &car)},
                          fixture_turn((kp_vec3){0, -1, 0}, 90 * DEGREE)};
    add_pavement(mishap, kind, edge, 1, height);
    mishap->seconds = 1.4;
    mishap->limits.is_not_chaos = passes_over_alike(mishap, &car, height);
    // A half car like the sedan rises up to 0.17 m above such a kerb.
    mishap->limits.rise = mishap->model->preset == KP_PRESET_SEDAN ? height + 0.3 : INFINITY;
    mishap_describe(mishap, "%s of %.3f m at %.1f m/s", name_of_block(kind), height, speed);
}

void mishap_slanted_kerb(struct mishap *mishap)
{
    const struct car car = mishap_park(mishap);
    const float speed = mishap_launch(mishap, &car, 1, 40);
    const float height = mishap_between(mishap, 0.05F, 0.3F);
    const float angle = mishap_scale_between(mishap, 2, 80);
    const float side = mishap_side(mishap);
    const uint32_t kind = box_or_mesh(mishap);
    add_pavement(mishap, kind, wall_pose_beside(car_outline(&car), side, angle * DEGREE, 0.05),
                 side, height);
    mishap_describe(mishap, "%s of %.3f m at %.1f m/s and %.0f degrees", name_of_block(kind),
                    height, speed, side * angle);
}

void mishap_slide_into_kerb(struct mishap *mishap)
{
    const struct car car = mishap_park(mishap);
    const float forward = mishap_launch(mishap, &car, 0, 15);
    const float sideways = mishap_between(mishap, 2, 14);
    const float height = mishap_between(mishap, 0.1F, 0.3F);
    const float side = mishap_side(mishap);
    const uint32_t kind = box_or_mesh(mishap);
    // A trailer is wider than its car.
    const double gap = mishap->model->tows ? 0.6 : 0.1;
    add_pavement(mishap, kind, wall_pose_beside(car_outline(&car), side, 0, gap), side, height);
    mishap_throw(mishap, &car, (kp_vec3){side * sideways, 0, forward}, (kp_vec3){0, 0, 0});
    mishap_limit_speed(mishap, hypotf(forward, sideways), 1);
    mishap->seconds = 2.2;
    mishap_describe(mishap, "%s of %.3f m at %.1f m/s sideways and %.1f forward",
                    name_of_block(kind), height, side * sideways, forward);
}

void mishap_speed_bump(struct mishap *mishap)
{
    const struct car car = mishap_park(mishap);
    const float speed = mishap_launch(mishap, &car, 5, 35);
    const float height = mishap_between(mishap, 0.03F, 0.12F);
    const float radius = mishap_between(mishap, 0.15F, 1);
    const kp_pose pose = {{0, height - radius, distance_ahead(mishap, &car) + 0.5},
                          fixture_turn((kp_vec3){0, 0, 1}, 90 * DEGREE)};
    const uint32_t kind = mishap_chance(mishap, 0.5F) ? KP_SHAPE_CYLINDER : KP_SHAPE_CAPSULE;
    fixture_body(mishap->world, KP_BODY_STATIC, pose, fixture_round(kind, radius, 4), 0);
    mishap->seconds = 1.4;
    mishap->limits.is_not_chaos = passes_over_alike(mishap, &car, height);
    mishap_describe(mishap, "%.3f m high, radius %.2f m, at %.1f m/s", height, radius, speed);
}

// Returns the wall's kind. A twin meets one long box.
static enum wall_kind add_wall(struct mishap *mishap, const struct car *car, float angle,
                               float length)
{
    const enum wall_kind kind = random_below(&mishap->random, WALL_KINDS);
    struct mishap_limits *limits = &mishap->limits;
    struct outline outline = car_outline(car);
    outline.half_width += mishap->model->tows ? 0.3F : 0;
    limits->wall_side = mishap_side(mishap);
    limits->wall = wall_pose_beside(outline, limits->wall_side, angle * DEGREE, 0.05);
    limits->has_wall = kind != WALL_LOW_BARRIER;
    scenery_wall(mishap->world, mishap->is_twin ? WALL_BOX : kind, limits->wall, limits->wall_side,
                 length);
    return kind;
}

void mishap_wall_brush(struct mishap *mishap)
{
    const struct car car = mishap_park(mishap);
    const float speed = mishap_launch(mishap, &car, 5, 50);
    const float angle = mishap_between(mishap, 2, 10);
    mishap->seconds = 1.4;
    const enum wall_kind kind = add_wall(mishap, &car, angle, 10 + 1.5F * speed);
    if (kind != WALL_LOW_BARRIER ||
        !trips_on_the_barrier(mishap->model->preset, speed * kp_sin(angle * DEGREE))) {
        mishap->limits.rise = 0.3;
        mishap->limits.rim_depth = 0.03;
    }
    mishap->limits.is_not_chaos = kind == WALL_FLUSH_BOXES || kind == WALL_MESH;
    mishap_describe(mishap, "%s at %.1f m/s and %.1f degrees", WALL_NAMES[kind], speed,
                    mishap->limits.wall_side * angle);
}

void mishap_wall_crash(struct mishap *mishap)
{
    const struct car car = mishap_park(mishap);
    const float speed = mishap_launch(mishap, &car, 2, 35);
    const float angle = mishap_between(mishap, 10, 90);
    const enum wall_kind kind = add_wall(mishap, &car, angle, 10 + 2 * speed);
    mishap_describe(mishap, "%s at %.1f m/s and %.1f degrees", WALL_NAMES[kind], speed,
                    mishap->limits.wall_side * angle);
}

// Under the whole vehicle, or under one side.
void mishap_ramp(struct mishap *mishap)
{
    const struct car car = mishap_park(mishap);
    const float speed = mishap_launch(mishap, &car, 4, 25);
    const float angle = mishap_between(mishap, 5, 30);
    const float length = mishap_between(mishap, 1.5F, 5);
    const float offset = mishap_between(mishap, -3, 3);
    const uint32_t kind = box_or_mesh(mishap);
    const kp_pose foot = {{offset, 0, distance_ahead(mishap, &car)},
                          fixture_turn((kp_vec3){-1, 0, 0}, angle * DEGREE)};
    kp_pose pose = foot;
    kp_pose_to_world(&foot, &(kp_vec3){0, -0.5F, length / 2}, &pose.position);
    scenery_block(mishap->world, kind, pose, (kp_vec3){2.5F, 0.5F, length / 2});
    mishap->seconds = 2.8;
    mishap_describe(mishap, "%s of %.1f m and %.0f degrees, %.2f m to the left, at %.1f m/s",
                    name_of_block(kind), length, angle, offset, speed);
}

void mishap_rough_road(struct mishap *mishap)
{
    mishap_set_ground(mishap, mishap_chance(mishap, 0.5F) ? GROUND_ROUGH_MESH : GROUND_ROUGH_FIELD);
    const struct car car = mishap_spawn(mishap, mishap->model, fixture_at(0, 0, 15));
    const float speed = mishap_launch(mishap, &car, 5, 45);
    const float steer = mishap_between(mishap, -1, 1);
    const float brake = mishap_chance(mishap, 0.2F) ? 1.0F : 0.0F;
    mishap_steer(&car, steer * fabsf(steer), brake);
    mishap->seconds = 2;
    mishap_describe(mishap, "at %.1f m/s, steering %.2f, braking %.0f", speed, steer * fabsf(steer),
                    brake);
}

// The other stands or rolls in any direction, and is met with any overlap.
void mishap_other_car(struct mishap *mishap)
{
    const struct car car = mishap_park(mishap);
    const float speed = mishap_launch(mishap, &car, 1, 30);
    const struct mishap_model *model = mishap_any_model(mishap);
    const float heading = mishap_between(mishap, -180, 180);
    const float offset = mishap_between(mishap, -2.2F, 2.2F);
    const float other_speed = mishap_between(mishap, 0, fminf(speed, 8));
    const kp_quat turn = fixture_turn((kp_vec3){0, 1, 0}, heading * DEGREE);
    const uint32_t first = mishap->member_count;
    const struct car other = mishap_spawn(mishap, model, (kp_pose){{0, 0, 0}, turn});

    // All of the other's rig is put 0.3 m ahead.
    double nearest = 0;
    for (uint32_t i = first; i < mishap->member_count; i++) {
        const struct car *part = &mishap->members[i].car;
        for (uint32_t corner = 0; corner < 4 && part->vehicle != 0; corner++) {
            const struct outline outline = car_outline(part);
            const kp_pose pose = car_body(part).pose;
            const kp_vec3 local = {(corner & 1) != 0 ? outline.half_width : -outline.half_width, 0,
                                   (corner & 2) != 0 ? outline.front : outline.back - 0.5F};
            kp_position point;
            kp_pose_to_world(&pose, &local, &point);
            nearest = fmin(nearest, point.z);
        }
    }
    const kp_pose pose = {{offset, 0, car_outline(&car).front + 0.3 - nearest}, turn};
    assert_ok(kp_vehicle_teleport(mishap->world, other.vehicle, &pose, ERR));
    car_set_speed(&other, other_speed);
    mishap_limit_speed(mishap, speed + other_speed, 1);
    // A wheel learns of a blow on its chassis in the next substep, which is up to 1/240 s later.
    mishap->limits.rim_depth += (speed + other_speed) / 240;
    mishap_describe(mishap, "at %.1f m/s; %s at %.1f m/s, heading %.0f degrees, %.2f m to the left",
                    speed, model->name, other_speed, heading, offset);
}

// Any two presets crash, or one and a wall. The first has a dent field, and the other mostly too.
void mishap_crumple(struct mishap *mishap)
{
    (mishap_chance(mishap, 0.75F) ? mishap_other_car : mishap_wall_crash)(mishap);
    const bool both = mishap_chance(mishap, 0.7F);
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        const struct mishap_member *member = &mishap->members[i];
        kp_dent_field_def def = {.size = sizeof def};
        if (member->car.vehicle != 0 && (both || member->family == MISHAP_OWN_FAMILY) &&
            kp_body_get_dent_field(mishap->world, member->car.body, &def, NULL) != KP_OK) {
            assert_ok(
                kp_body_set_dent_field(mishap->world, member->car.body, NULL, NULL, 0, 0, ERR));
        }
    }
}

// Lifts the first vehicle until all of its rig is `gap` m above y = 0. Returns the greatest height.
static double hang_above_ground(struct mishap *mishap, kp_quat rotation, double gap)
{
    const struct car *car = &mishap->members[0].car;
    kp_pose pose = {{0, 0, 0}, rotation};
    assert_ok(kp_vehicle_teleport(mishap->world, car->vehicle, &pose, ERR));
    double lowest = 0;
    double highest = 0;
    for (uint32_t i = 0; i < mishap->member_count; i++) {
        const struct car *part = &mishap->members[i].car;
        if (part->vehicle == 0) {
            continue;
        }
        struct outline outline = car_outline(part);
        const kp_pose own = car_body(part).pose;
        // A trailer's ramps stand up behind it.
        const bool has_ramps = i + 1 < mishap->member_count &&
                               mishap->members[i + 1].car.vehicle == 0 &&
                               mishap->members[i + 1].part == 0;
        outline.top += has_ramps ? 2.2F : 0;
        outline.back -= has_ramps ? 0.5F : 0;
        for (uint32_t corner = 0; corner < 8; corner++) {
            const kp_vec3 local = {(corner & 1) != 0 ? outline.half_width : -outline.half_width,
                                   (corner & 2) != 0 ? outline.top : -0.05F,
                                   (corner & 4) != 0 ? outline.front : outline.back};
            kp_position point;
            kp_pose_to_world(&own, &local, &point);
            lowest = fmin(lowest, point.y);
            highest = fmax(highest, point.y);
        }
    }
    pose.position.y = gap - lowest;
    assert_ok(kp_vehicle_teleport(mishap->world, car->vehicle, &pose, ERR));
    return highest + pose.position.y;
}

// Dropped at any attitude, or thrown along the road as it rolls about its length.
void mishap_rollover(struct mishap *mishap)
{
    const struct car car = mishap_park(mishap);
    const bool rolls = mishap_chance(mishap, 0.5F);
    const kp_quat any = random_rotation(&mishap->random);
    const kp_quat rolled = fixture_turn((kp_vec3){0, 0, 1}, mishap_between(mishap, -3.14F, 3.14F));
    const float gap = mishap_between(mishap, 0.1F, 2);
    const float speed = mishap_launch(mishap, &car, 0, 20);
    const float across = mishap_between(mishap, -12, 12);
    const float roll_rate = mishap_between(mishap, -8, 8);
    const double height = hang_above_ground(mishap, rolls ? rolled : any, gap);
    mishap_throw(mishap, &car, (kp_vec3){across, 0, speed},
                 axis_of(car_body(&car).pose, 0, 0, roll_rate));
    mishap_limit_speed(mishap, hypotf(speed, across) + 2 * fabsf(roll_rate), height);
    mishap->seconds = 2.8;
    mishap_describe(mishap, "from %.2f m at %.1f m/s, %.1f across, rolling at %.1f rad/s", gap,
                    speed, across, roll_rate);
}

// It is eased out, which takes work but must not throw it.
void mishap_spawned_low(struct mishap *mishap)
{
    const float depth = mishap_between(mishap, 0.02F, 0.3F);
    const kp_quat heading = fixture_turn((kp_vec3){0, 1, 0}, mishap_between(mishap, -3.14F, 3.14F));
    mishap_spawn(mishap, mishap->model, (kp_pose){{0, -depth, 0}, heading});
    mishap_limit_speed(mishap, 0, depth);
    mishap->limits.is_driven = true;
    mishap->limits.rim_depth = INFINITY;
    mishap->limits.rise = depth + 0.3;
    mishap_describe(mishap, "%.3f m too low", depth);
}

void mishap_roof_on_fine_mesh(struct mishap *mishap)
{
    mishap_set_ground(mishap, GROUND_FINE_MESH);
    const struct car car = mishap_park(mishap);
    const float roll = mishap_between(mishap, 160, 200);
    const float gap = mishap_between(mishap, 0.05F, 0.5F);
    const float speed = mishap_between(mishap, 0, 3);
    const double height =
        hang_above_ground(mishap, fixture_turn((kp_vec3){0, 0, 1}, roll * DEGREE), gap);
    mishap_throw(mishap, &car, (kp_vec3){0, 0, speed}, (kp_vec3){0, 0, 0});
    mishap_limit_speed(mishap, speed, height);
    mishap->seconds = 1.2;
    mishap_describe(mishap, "from %.2f m at %.1f m/s, rolled %.0f degrees", gap, speed, roll);
}
