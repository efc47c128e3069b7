// Wheels are solid all round: they meet kerbs, walls, other wheels and litter.
#include "support/depth.h"
#include "support/energy.h"
#include "support/scenery.h"
#include "support/towing.h"

#include <math.h>

#define TIRE_SINK 0.03 // m

static const double BOTH_RATES[] = {60, 1000};

static struct car preset_on_a_plane(uint32_t preset, kp_body *ground)
{
    kp_world *world = fixture_world();
    *ground = fixture_plane(world, 0);
    const struct car car = car_of_preset(world, preset, fixture_at(0, 0, 0));
    const kp_vehicle_input coast = {.size = sizeof coast, .clutch = 1};
    assert_ok(kp_vehicle_set_input(world, car.vehicle, &coast, ERR));
    return car;
}

// How far the sedan's centre of mass gets above its height on the pavement, in m.
static double rise_at_a_kerb(float height, double speed, double distance, double hz)
{
    kp_body ground;
    const struct car car = preset_on_a_plane(KP_PRESET_SEDAN, &ground);
    scenery_block(car.world, KP_SHAPE_BOX, fixture_at(0, 0, distance + 50),
                  (kp_vec3){10, height, 50});
    const double rest = car_body(&car).center.y + height;
    car_set_speed(&car, speed);
    double rise = -INFINITY;
    for (long i = lround(((distance + 2) / speed + 0.5) * hz); i > 0; i--) {
        fixture_run(car.world, 1 / hz, hz);
        rise = fmax(rise, car_body(&car).center.y - rest);
    }
    assert_above(car_wheel(&car, 3).pose.position.z, distance);
    kp_world_destroy(car.world);
    return rise;
}

// A half car at fine steps rises by 0.01 to 0.17 m. The starts span one step at 60 Hz.
static void a_kerb_lifts_a_car_a_little_wherever_the_step_falls(void **state)
{
    (void)state;
    static const double speeds[] = {5, 15, 30, 50};
    for (uint32_t i = 0; i < COUNT(BOTH_RATES) * 3 * COUNT(speeds); i++) {
        const double hz = BOTH_RATES[i / (3 * COUNT(speeds))];
        const float height = 0.05F * (float)(1 + i / COUNT(speeds) % 3);
        const double speed = speeds[i % COUNT(speeds)];
        double least = INFINITY;
        double most = -INFINITY;
        for (uint32_t start = 0; start < 20; start++) {
            const double rise = rise_at_a_kerb(height, speed, 2 + start * speed / 60 / 19.3, hz);
            least = fmin(least, rise);
            most = fmax(most, rise);
        }
        print_message("%4.0f Hz, %.2f m, %2.0f m/s: %.3f to %.3f m\n", hz, height, speed, least,
                      most);
        assert_below(most, 0.3);
        assert_below(most - least, fmax(0.05, 0.3 * most));
    }
}

struct brush {
    double rise;      // m
    double depth;     // m of a tire in the wall.
    kp_vec3 velocity; // m/s, after a second.
};

static struct brush brush_a_wall(uint32_t preset, enum wall_kind kind, double angle, double speed,
                                 double hz)
{
    kp_body passed[2];
    const struct car car = preset_on_a_plane(preset, &passed[0]);
    const kp_vehicle towed = trailer_state(&car).towed;
    const struct car last = towed != 0 ? car_of_vehicle(car.world, towed) : car;
    struct outline outline = car_outline(&car);
    outline.half_width = fmaxf(outline.half_width, car_outline(&last).half_width);
    const kp_pose wall = wall_pose_beside(outline, 1, angle, 0.02);
    scenery_wall(car.world, kind, wall, 1, (float)speed + 5);
    car_set_speed(&car, speed);
    const double height = car_body(&car).center.y;
    const struct depth_query query = {KP_QUERY_NO_MOVING, passed, 1, 0.01};
    struct brush brush = {0};
    for (uint32_t look = 0; look < 60; look++) {
        fixture_run(car.world, 1.0 / 60, hz);
        brush.rise = fmax(brush.rise, car_body(&car).center.y - height);
        for (uint32_t i = 0; i < car.wheel_count; i++) {
            brush.depth = fmax(brush.depth, tire_depth(&car, i, 1, &query));
        }
        for (uint32_t i = 0; i < last.wheel_count && towed != 0; i++) {
            brush.depth = fmax(brush.depth, tire_depth(&last, i, 1, &query));
        }
    }
    kp_vec3 place;
    const kp_position center = car_body(&car).center;
    kp_pose_to_local(&wall, &center, &place);
    assert_below(place.x, 0);
    brush.velocity = car_body(&car).linear_velocity;
    kp_world_destroy(car.world);
    return brush;
}

static void brush_with_every_preset(enum wall_kind kind)
{
    static const double cases[][2] = {{2, 50}, {5, 20}, {10, 5}, {10, 50}}; // degrees, m/s
    struct brush worst = {0};
    double worst_difference = 0;
    for (uint32_t preset = 0; kp_preset_name(preset) != NULL; preset++) {
        for (uint32_t i = 0; i < COUNT(BOTH_RATES) * COUNT(cases); i++) {
            const double hz = BOTH_RATES[i / COUNT(cases)];
            const double angle = cases[i % COUNT(cases)][0] * DEGREE;
            const double speed = cases[i % COUNT(cases)][1];
            if (kind == WALL_LOW_BARRIER && trips_on_the_barrier(preset, speed * kp_sin(angle))) {
                continue;
            }
            const struct brush brush = brush_a_wall(preset, kind, angle, speed, hz);
            double difference = 0;
            if (kind == WALL_FLUSH_BOXES || kind == WALL_MESH) {
                const kp_vec3 a = brush.velocity;
                const kp_vec3 b = brush_a_wall(preset, WALL_BOX, angle, speed, hz).velocity;
                difference = length_of((kp_vec3){a.x - b.x, a.y - b.y, a.z - b.z}) / speed;
            }
            if (!(brush.rise < 0.3 && brush.depth < TIRE_SINK && difference < 0.1)) {
                print_error("%s at %.0f degrees, %.0f m/s and %.0f Hz: %.3f m up, %.3f m deep, "
                            "%.0f%% from one box\n",
                            kp_preset_name(preset), angle / DEGREE, speed, hz, brush.rise,
                            brush.depth, 100 * difference);
            }
            worst.rise = fmax(worst.rise, brush.rise);
            worst.depth = fmax(worst.depth, brush.depth);
            worst_difference = fmax(worst_difference, difference);
        }
    }
    print_message("%s: %.3f m up, %.3f m deep, %.1f%% from one box\n", WALL_NAMES[kind], worst.rise,
                  worst.depth, 100 * worst_difference);
    assert_below(worst.rise, 0.3);
    assert_below(worst.depth, TIRE_SINK);
    assert_below(worst_difference, 0.1);
}

static void every_preset_glances_off_one_long_box(void **state)
{
    (void)state;
    brush_with_every_preset(WALL_BOX);
}

static void every_preset_glances_off_flush_boxes_as_off_one(void **state)
{
    (void)state;
    brush_with_every_preset(WALL_FLUSH_BOXES);
}

static void every_preset_glances_off_a_mesh_as_off_a_box(void **state)
{
    (void)state;
    brush_with_every_preset(WALL_MESH);
}

static void every_preset_glances_off_a_low_barrier(void **state)
{
    (void)state;
    brush_with_every_preset(WALL_LOW_BARRIER);
}

#define SIDE_KERB 0.2F // m

struct slide {
    double lean;   // rad, at most.
    double travel; // m sideways, in the end.
    double speed;  // m/s, in the end.
};

// The sedan's outer sidewalls are this far from its middle, and its centre of mass this high.
#define SEDAN_HALF_WIDTH 0.89 // m
#define SEDAN_HEIGHT 0.53     // m

static struct slide slide_into_a_kerb(uint32_t kind, double speed, double hz)
{
    kp_body ground;
    const struct car car = preset_on_a_plane(KP_PRESET_SEDAN, &ground);
    scenery_block(car.world, kind, fixture_at(SEDAN_HALF_WIDTH + 0.01 + 50, 0, 0),
                  (kp_vec3){50, SIDE_KERB, 50});
    fixture_set_velocity(car.world, car.body, (kp_vec3){(float)speed, 0, 0}, STILL);
    double upright = 1;
    for (uint32_t step = 0; step < 3 * hz; step++) {
        fixture_run(car.world, 1 / hz, hz);
        upright = fmin(upright, axis_of(car_body(&car).pose, 0, 1, 0).y);
    }
    const struct slide slide = {acos(fmax(upright, -1)), car_body(&car).center.x,
                                car_state(&car).speed};
    kp_world_destroy(car.world);
    return slide;
}

// To roll over, the centre of mass must pass straight above the kerb's edge.
static void a_kerb_stops_a_slow_slide_and_trips_a_fast_one(void **state)
{
    (void)state;
    const double lift =
        hypot(SEDAN_HALF_WIDTH, SEDAN_HEIGHT - SIDE_KERB) + SIDE_KERB - SEDAN_HEIGHT;
    const double critical = sqrt(2 * GRAVITY * lift);
    for (uint32_t i = 0; i < 2 * COUNT(BOTH_RATES); i++) {
        const double hz = BOTH_RATES[i / 2];
        const uint32_t kind = i % 2 == 0 ? KP_SHAPE_BOX : KP_SHAPE_MESH;
        const struct slide slow = slide_into_a_kerb(kind, 1, hz);
        const struct slide short_of_it = slide_into_a_kerb(kind, critical, hz);
        const struct slide fast = slide_into_a_kerb(kind, 12, hz);
        print_message("%4.0f Hz: leans %.0f, %.0f and %.0f degrees at 1, %.2f and 12 m/s\n", hz,
                      slow.lean / DEGREE, short_of_it.lean / DEGREE, fast.lean / DEGREE, critical);
        assert_below(slow.speed, 0.03);
        assert_below(slow.travel, 0.01 + TIRE_SINK);
        assert_below(short_of_it.lean, kp_atan2(SEDAN_HALF_WIDTH, SEDAN_HEIGHT - SIDE_KERB));
        assert_above(fast.lean, 90 * DEGREE);
    }
}

// Its wheels stand out on all sides.
static struct car open_wheeler(kp_world *world, double x, double z, double speed, float across)
{
    struct car_plan plan = car_plan(2);
    plan.shape.half_extents = (kp_vec3){0.3F, 0.2F, 1.2F};
    plan.body.pose = fixture_at(x, CAR_HEIGHT, z);
    const struct car car = car_build(world, &plan);
    car_set_speed(&car, speed);
    fixture_set_velocity(world, car.body, (kp_vec3){across, 0, (float)speed}, STILL);
    return car;
}

// The ground has no friction, so nothing else changes their level momentum.
static void two_cars_touch_by_their_tires_and_keep_their_momentum(void **state)
{
    (void)state;
    static const struct {
        double x, z;           // m: where the second car is.
        float across, forward; // m/s of the first toward it.
        double speed;          // m/s of both.
    } cases[] = {{1.85, 0, 1, 0, 0},
                 {1.85, 0.2, 3, 0, 30},
                 {0, 3.25, 0, 1, 0},
                 {0.1, 3.25, 0, 3, 30},
                 {1.6, 0.7, 0, 2, 20}};
    for (uint32_t i = 0; i < COUNT(BOTH_RATES) * COUNT(cases); i++) {
        const double hz = BOTH_RATES[i / COUNT(cases)];
        const uint32_t k = i % COUNT(cases);
        kp_world *world = fixture_world();
        fixture_plane(world, fixture_material(world, 0, 0, 0));
        const struct car a =
            open_wheeler(world, 0, 0, cases[k].speed + cases[k].forward, cases[k].across);
        const struct car b = open_wheeler(world, cases[k].x, cases[k].z, cases[k].speed, 0);
        const kp_vec3 before[2] = {car_momentum(&a), car_momentum(&b)};
        double overlap = 0;
        for (uint32_t step = 0; step < hz / 2; step++) {
            fixture_run(world, 1 / hz, hz);
            for (uint32_t wheel = 0; wheel < a.wheel_count; wheel++) {
                overlap = fmax(overlap, tire_overlap(&a, wheel, &b));
            }
        }
        const kp_vec3 after[2] = {car_momentum(&a), car_momentum(&b)};
        const double given = hypotf(after[1].x - before[1].x, after[1].z - before[1].z);
        const double lost = hypotf(after[0].x - before[0].x + (after[1].x - before[1].x),
                                   after[0].z - before[0].z + (after[1].z - before[1].z));
        print_message("%4.0f Hz, case %u: %.3f m deep; %.0f N s passed on, %.2f lost\n", hz, k,
                      overlap, given, lost);
        assert_below(overlap, TIRE_SINK);
        // A square blow that does not bounce passes on a half. One that turns or lifts them, less.
        assert_above(given, 0.2 * CAR_MASS * (cases[k].across + cases[k].forward));
        assert_below(lost, 0.01 * given);
        kp_world_destroy(world);
    }
}

// Returns the most force on one of the tank's wheels from the racer's, in N.
static double coast_over_racer(double x, double heading)
{
    kp_body ground;
    const struct car tank = preset_on_a_plane(KP_PRESET_TANK, &ground);
    const kp_pose pose = {{x, 0, 6.5}, fixture_turn((kp_vec3){0, 1, 0}, heading)};
    kp_vehicle vehicle = 0;
    assert_ok(kp_preset_spawn(tank.world, KP_PRESET_RACER, &pose, &vehicle, ERR));
    const struct car racer = car_of_vehicle(tank.world, vehicle);
    car_set_speed(&tank, 5);
    double overlap = 0;
    double force = 0;
    for (uint32_t step = 0; step < 180; step++) {
        fixture_run(tank.world, 1.0 / 60, 60);
        for (uint32_t wheel = 0; wheel < tank.wheel_count; wheel++) {
            overlap = fmax(overlap, tire_overlap(&tank, wheel, &racer));
            force = fmax(force, length_of(car_wheel(&tank, wheel).side_force));
        }
    }
    assert_below(overlap, TIRE_SINK + force / car_wheel(&tank, 0).tire_rate);
    kp_world_destroy(tank.world);
    return force;
}

// Its wheel sinks into the other no further than that force would press it into the ground.
static void a_tank_climbs_over_a_racers_wheels(void **state)
{
    (void)state;
    uint32_t heavy = 0;
    for (uint32_t place = 0; place < 4; place++) {
        for (uint32_t turn = 0; turn < 6; turn++) {
            heavy += coast_over_racer(0.6 + 0.4 * place, (120 + 25 * turn) * DEGREE) > 50e3;
        }
    }
    assert_above(heavy, 12);
}

// Returns the most speed of the piece, over the car's.
static double run_over(kp_shape_def shape, float mass, double speed, double hz)
{
    kp_body ground;
    const struct car car = preset_on_a_plane(KP_PRESET_SEDAN, &ground);
    shape.rotation = fixture_turn(ALONG_Z, 90 * DEGREE);
    const float height = shape.kind == KP_SHAPE_BOX ? shape.half_extents.x : shape.radius;
    const kp_pose pose = {{0.78, height, 2}, fixture_turn(ALONG_Y, 0.3)};
    const kp_body piece = fixture_body(car.world, KP_BODY_DYNAMIC, pose, shape, mass);
    car_set_speed(&car, speed);
    double fastest = 0;
    for (long i = lround((4 / speed + 0.3) * hz); i > 0; i--) {
        fixture_run(car.world, 1 / hz, hz);
        fastest = fmax(fastest, length_of(fixture_state(car.world, piece).linear_velocity));
        assert_below(car_body(&car).linear_velocity.z, 1.001 * speed);
        assert_above(car_wheel(&car, 0).pose.position.y, RIM_SHARE * 0.32);
        assert_above(car_wheel(&car, 2).pose.position.y, RIM_SHARE * 0.32);
    }
    assert_above(fixture_state(car.world, piece).center.y, 0);
    kp_world_destroy(car.world);
    return fastest / speed;
}

// The top of a wheel has twice the car's speed, and so has what bounces off the car.
static void litter_neither_launches_the_car_nor_is_shot_away(void **state)
{
    (void)state;
    const kp_shape_def shapes[] = {
        fixture_round(KP_SHAPE_CYLINDER, 0.033F, 0.06F), fixture_round(KP_SHAPE_SPHERE, 0.04F, 0),
        fixture_box(0.03F, 0.05F, 0.04F), fixture_round(KP_SHAPE_CAPSULE, 0.015F, 0.3F)};
    static const float masses[] = {0.01F, 0.2F, 5};
    static const double speeds[] = {3, 12, 35};
    double fastest = 0;
    for (uint32_t rate = 0; rate < COUNT(BOTH_RATES); rate++) {
        for (uint32_t i = 0; i < COUNT(shapes) * 9; i++) {
            fastest = fmax(fastest, run_over(shapes[i / 9], masses[i / 3 % 3], speeds[i % 3],
                                             BOTH_RATES[rate]));
        }
    }
    print_message("at most %.2f times the car's speed\n", fastest);
    assert_above(fastest, 0.1);
    assert_below(fastest, 3);
}

enum {
    PLANKS = 12
};

#define PLANK_PITCH 0.5F // m

// From z = 3 m on, with its top at y = 0.
static void add_bridge(struct linkage *bridge)
{
    const kp_vec3 bank = {5, 1, 20};
    const kp_vec3 half = {1.5F, 0.03F, PLANK_PITCH / 2 - 0.01F};
    const double end = 3 + PLANKS * PLANK_PITCH;
    kp_body last = scenery_block(bridge->world, KP_SHAPE_BOX, fixture_at(0, -1, 3 - bank.z), bank);
    for (uint32_t i = 0; i <= PLANKS; i++) {
        const kp_position hinge = {0, -half.y, 3 + (double)i * PLANK_PITCH};
        kp_body next;
        if (i < PLANKS) {
            next = linkage_body(bridge, (kp_position){0, hinge.y, hinge.z + PLANK_PITCH / 2}, 40,
                                (kp_vec3){2 * half.x, 2 * half.y, 2 * half.z});
            linkage_box(bridge, next, STILL, half);
        } else {
            next =
                scenery_block(bridge->world, KP_SHAPE_BOX, fixture_at(0, -1, end + bank.z), bank);
        }
        linkage_join(bridge, linkage_def(bridge, KP_JOINT_HINGE, last, next, hinge, ALONG_X), NULL);
        last = next;
    }
}

static void a_bridge_of_hinged_planks_carries_a_car_across(void **state)
{
    (void)state;
    static const double speeds[] = {4, 12, 30};
    for (uint32_t i = 0; i < COUNT(BOTH_RATES) * COUNT(speeds); i++) {
        const double speed = speeds[i % COUNT(speeds)];
        struct linkage bridge = linkage_begin(GRAVITY);
        bridge.hz = BOTH_RATES[i / COUNT(speeds)];
        add_bridge(&bridge);
        const struct car car = reference_car(bridge.world);
        linkage_run(&bridge, 0.3);
        car_set_speed(&car, speed);
        const struct depth_query query = {0, &car.body, 1, 0.01};
        for (long step = lround(14 / speed * bridge.hz); step > 0; step--) {
            linkage_step(&bridge);
            const kp_body_state body = car_body(&car);
            const double fall = fmax(CAR_HEIGHT - body.center.y, 0);
            assert_below(body.linear_velocity.z, 1.001 * sqrt(speed * speed + 2 * GRAVITY * fall));
            for (uint32_t k = 0; k < car.wheel_count; k++) {
                assert_below(tire_depth(&car, k, RIM_SHARE, &query), TIRE_SINK);
            }
            for (uint32_t k = 0; k < bridge.count; k++) {
                assert_below(
                    length_of(fixture_state(bridge.world, bridge.bodies[k]).linear_velocity),
                    3 * speed);
            }
        }
        assert_above(car_wheel(&car, 3).pose.position.z, 3 + PLANKS * PLANK_PITCH);
        assert_above(car_wheel(&car, 3).pose.position.y, RIM_SHARE * CAR_RADIUS);
        linkage_end(&bridge);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kerb_lifts_a_car_a_little_wherever_the_step_falls),
        cmocka_unit_test(every_preset_glances_off_one_long_box),
        cmocka_unit_test(every_preset_glances_off_flush_boxes_as_off_one),
        cmocka_unit_test(every_preset_glances_off_a_mesh_as_off_a_box),
        cmocka_unit_test(every_preset_glances_off_a_low_barrier),
        cmocka_unit_test(a_kerb_stops_a_slow_slide_and_trips_a_fast_one),
        cmocka_unit_test(two_cars_touch_by_their_tires_and_keep_their_momentum),
        cmocka_unit_test(a_tank_climbs_over_a_racers_wheels),
        cmocka_unit_test(litter_neither_launches_the_car_nor_is_shot_away),
        cmocka_unit_test(a_bridge_of_hinged_planks_carries_a_car_across),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
