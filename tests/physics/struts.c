// What a strut carries, what a wheel does to its chassis, and that no setting makes either
// unstable.
#include "support/energy.h"
#include "support/scenery.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

#define UNSPRUNG 40.0F // kg

static const double BOTH_RATES[] = {60, 1000};

static uint64_t first_seed = 1;
static uint64_t seed_count = 400;

static struct car_plan plan_with_unsprung_mass(void)
{
    struct car_plan plan = car_plan(2);
    for (uint32_t i = 0; i < plan.wheel_count; i++) {
        plan.wheels[i].unsprung_mass = UNSPRUNG;
    }
    return plan;
}

// One rear wheel hangs over a hole, with springs k, a bar a and wheels of weight w. For that wheel
// k x + a (x - y) = -w, and for the other, with the load N, k y + a (y - x) = N - w.
static void an_anti_roll_bar_lifts_the_wheel_that_hangs(void **state)
{
    (void)state;
    const double k = 35000;
    const double a = 35000;
    for (uint32_t rate = 0; rate < COUNT(BOTH_RATES); rate++) {
        kp_world *world = fixture_world();
        struct car_plan plan = plan_with_unsprung_mass();
        plan.mass.center = (kp_vec3){-0.3F, 0, 0.3F};
        for (uint32_t i = 0; i < plan.wheel_count; i++) {
            const kp_vec3 hub = plan.wheels[i].position;
            plan.wheels[i].travel = 0.3F;
            plan.wheels[i].anti_roll = i < 2 ? 0 : (float)a;
            plan.wheels[i].partner = (int32_t)(i ^ 1);
            if (i != 2) {
                scenery_block(world, KP_SHAPE_BOX, fixture_at(hub.x, -0.5, hub.z),
                              (kp_vec3){0.5F, 0.5F, 0.5F});
            }
        }
        const struct car car = car_build(world, &plan);
        car_input(&car, 0, 1, 0, 0);
        fixture_run(world, 6, BOTH_RATES[rate]);
        const kp_vec3 up = axis_of(car_body(&car).pose, 0, 1, 0);
        const double load = dot_of(car_wheel(&car, 3).force, up);
        const double sum = (load - 2 * UNSPRUNG * GRAVITY * up.y) / k;
        const double difference = load / (k + 2 * a);
        assert_false(car_wheel(&car, 2).grounded);
        assert_within_percent(car_wheel(&car, 3).compression, (sum + difference) / 2, 1);
        assert_within_percent(car_wheel(&car, 2).compression, (sum - difference) / 2, 1);
        kp_world_destroy(world);
    }
}

// The front wheels are braked on a wedge of 30 degrees, and the rear ones roll freely on the level.
// The ground's force on a front wheel is then upright, and a quarter of it is friction's. The
// spring carries all that lies along the strut, less the wheel's weight.
static void a_spring_carries_the_friction_that_lies_along_its_strut(void **state)
{
    (void)state;
    for (uint32_t rate = 0; rate < COUNT(BOTH_RATES); rate++) {
        kp_world *world = fixture_world();
        const kp_vec3 half = {2, 0.5F, 0.5F};
        const kp_pose wedge = {{0, -0.48, 1.55}, fixture_turn((kp_vec3){-1, 0, 0}, 30 * DEGREE)};
        scenery_block(world, KP_SHAPE_BOX, fixture_at(0, -0.5, -1.3), half);
        scenery_block(world, KP_SHAPE_BOX, wedge, half);
        struct car_plan plan = plan_with_unsprung_mass();
        plan.shape.half_extents.z = 1;
        for (uint32_t i = 0; i < plan.wheel_count; i++) {
            plan.wheels[i].brake_torque = i < 2 ? 5000 : 0;
        }
        const struct car car = car_build(world, &plan);
        car_input(&car, 0, 1, 0, 0);
        fixture_run(world, 6, BOTH_RATES[rate]);
        const kp_vec3 up = axis_of(car_body(&car).pose, 0, 1, 0);
        const kp_wheel_state wheel = car_wheel(&car, 0);
        assert_near(wheel.ground_normal.y, kp_cos(30 * DEGREE), 1e-3);
        assert_within_percent(wheel.force.y, length_of(wheel.force), 0.1);
        assert_within_percent(plan.wheels[0].spring * wheel.compression,
                              dot_of(wheel.force, up) - UNSPRUNG * GRAVITY * up.y, 1);
        kp_world_destroy(world);
    }
}

static kp_vec3 angular_momentum_of(const struct car *car)
{
    kp_vec3 sum = car_body(car).angular_momentum;
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        const kp_wheel_state wheel = car_wheel(car, i);
        const kp_vec3 own = axis_of(wheel.pose, car_wheel_def(car, i).inertia * wheel.spin, 0, 0);
        sum = (kp_vec3){sum.x + own.x, sum.y + own.y, sum.z + own.z};
    }
    return sum;
}

// The four wheels have 600 kg m^2/s. Steering turns half of that by 0.6 rad, and yawing all of it
// by 3 rad.
static void in_flight_steering_and_yawing_keep_the_angular_momentum(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 2 * COUNT(BOTH_RATES); i++) {
        const double hz = BOTH_RATES[i / 2];
        const bool steers = i % 2 == 0;
        kp_world *world = fixture_world();
        fixture_gravity(world, (kp_vec3){0, 0, 0});
        const struct car car = reference_car(world);
        car_set_speed(&car, 45);
        fixture_set_velocity(world, car.body, (kp_vec3){0, 0, 0}, (kp_vec3){0, steers ? 0 : 1, 0});
        const kp_vec3 a = angular_momentum_of(&car);
        for (uint32_t step = 0; step < 3 * hz; step++) {
            car_input(&car, 0, 0, 0, steers ? (float)fmin(step / hz, 1) : 0);
            fixture_run(world, 1 / hz, hz);
        }
        const kp_vec3 b = angular_momentum_of(&car);
        assert_below(length_of((kp_vec3){b.x - a.x, b.y - a.y, b.z - a.z}), 0.03 * 600);
        kp_world_destroy(world);
    }
}

// Even in its logarithm.
static float scale_between(struct random *random, double low, double high)
{
    return (float)(low * pow(high / low, random_between(random, 0, 1)));
}

// One time in four it is 0.
static float zero_or_between(struct random *random, double low, double high)
{
    return random_below(random, 4) == 0 ? 0 : scale_between(random, low, high);
}

// With `damped`, strut and tire have at least a third of critical damping under a quarter of the
// car.
static kp_wheel_def any_wheel(struct random *random, kp_wheel_def wheel, bool damped)
{
    wheel.cast = random_below(random, 3);
    wheel.width = zero_or_between(random, 0.01, 0.6);
    wheel.inertia = scale_between(random, 0.01, 20);
    wheel.unsprung_mass = random_below(random, 4) == 0 ? 0.2499F * (float)CAR_MASS
                                                       : zero_or_between(random, 0.001, 374);
    wheel.travel = zero_or_between(random, 0.001, 0.4);
    wheel.preload = zero_or_between(random, 10, 1e5);
    wheel.spring = zero_or_between(random, 1e3, 1e9);
    wheel.anti_roll = zero_or_between(random, 1e2, 1e8);
    wheel.bump_damping = zero_or_between(random, 1, 1e6);
    wheel.rebound_damping = zero_or_between(random, 1, 1e6);
    wheel.tire_rate = zero_or_between(random, 1e4, 1e12);
    wheel.tire_damping = zero_or_between(random, 1, 1e6);
    wheel.pressure = scale_between(random, 0.05, 4);
    if (damped) {
        const float mass = (float)CAR_MASS / 4;
        const float strut = sqrtf((wheel.spring + 2 * wheel.anti_roll + 1e5F) * mass) * 2 / 3;
        const float tire = sqrtf((wheel.tire_rate + 1e6F) * wheel.pressure * mass) * 2 / 3;
        wheel.bump_damping = fmaxf(wheel.bump_damping, strut);
        wheel.rebound_damping = fmaxf(wheel.rebound_damping, strut);
        wheel.tire_damping = fmaxf(wheel.tire_damping, fminf(tire, 1e6F));
    }
    return wheel;
}

// Its axles differ. It hangs above the ground, with its springs unloaded.
static struct car any_car(kp_world *world, struct random *random, bool damped)
{
    struct car_plan plan = car_plan(2);
    plan.body.pose.position.y += random_between(random, 0.2F, 0.5F);
    const kp_vec3 axis = random_direction(random);
    plan.body.pose.rotation = fixture_turn(axis, random_between(random, 0, 0.04F));
    for (uint32_t i = 0; i < plan.wheel_count; i += 2) {
        plan.wheels[i] = any_wheel(random, plan.wheels[i], damped);
        plan.wheels[i + 1] = plan.wheels[i];
        plan.wheels[i + 1].position.x *= -1;
        plan.wheels[i].partner = (int32_t)i + 1;
        plan.wheels[i + 1].partner = (int32_t)i;
    }
    return car_build(world, &plan);
}

static double energy_without_springs(const struct car *car)
{
    return car_energy(car).kinetic + CAR_MASS * GRAVITY * car_body(car).center.y;
}

// The most that the speed of a strut, or the chassis' there, changes in one step, in m/s.
static double shaking_of(const struct car *car, double hz)
{
    double speeds[2][8];
    for (uint32_t step = 0; step < 2; step++) {
        fixture_run(car->world, 1 / hz, hz);
        const kp_body_state body = car_body(car);
        for (uint32_t i = 0; i < 4; i++) {
            const kp_wheel_state wheel = car_wheel(car, i);
            speeds[step][i] = wheel.compression_speed;
            speeds[step][4 + i] = velocity_at(&body, wheel.pose.position).y;
        }
    }
    double most = 0;
    for (uint32_t i = 0; i < 8; i++) {
        most = fmax(most, fabs(speeds[1][i] - speeds[0][i]));
    }
    return most;
}

// Springs can only give back what they took. So motion and height never have more than at the
// start, but for the weight over 1 cm; and a car with dampers stops shaking.
static bool is_stable(uint64_t seed)
{
    // At 80 Hz a step has an odd number of substeps, which shows a shaking from one to the next.
    static const double rates[] = {30, 60, 80, 144, 1000};
    struct random random = {seed};
    const double hz = rates[random_below(&random, COUNT(rates))];
    const bool damped = random_below(&random, 2) == 0;
    kp_world *world = fixture_world();
    fixture_plane(world, 0);
    const struct car car = any_car(world, &random, damped);
    car_set_speed(&car, zero_or_between(&random, 0.1, 3));
    car_input(&car, 0, (float)random_below(&random, 2), 0, 0);
    const double ceiling = energy_without_springs(&car) + 0.01 * CAR_MASS * GRAVITY;
    double excess = -INFINITY;
    uint32_t stops = 0;
    for (uint32_t step = 0; step < 4 * hz; step++) {
        fixture_run(world, 1 / hz, hz);
        const double over = energy_without_springs(&car) - ceiling;
        excess = over <= excess ? excess : over;
        stops += car_state(&car).ready == 0;
    }
    const double shaking = damped ? shaking_of(&car, hz) : 0;
    const bool stable = excess < 0 && stops == 0 && shaking < 0.01;
    if (!stable) {
        print_error("seed %llu at %.0f Hz: %.4g J too much, %u stops, shakes by %.3g m/s\n",
                    (unsigned long long)seed, hz, excess, stops, shaking);
    }
    for (uint32_t i = 0; i < car.wheel_count && !stable; i += 2) {
        const kp_wheel_def w = car_wheel_def(&car, i);
        print_error("  cast %u, width %.2g, inertia %.2g, mass %.3g, travel %.2g, preload %.2g, "
                    "spring %.2g, bar %.2g, dampers %.2g %.2g, tire %.2g %.2g, pressure %.2g\n",
                    w.cast, w.width, w.inertia, w.unsprung_mass, w.travel, w.preload, w.spring,
                    w.anti_roll, w.bump_damping, w.rebound_damping, w.tire_rate, w.tire_damping,
                    w.pressure);
    }
    kp_world_destroy(world);
    return stable;
}

static void no_setting_that_is_accepted_makes_a_wheel_unstable(void **state)
{
    (void)state;
    uint32_t unstable = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        unstable += !is_stable(seed);
    }
    assert_int_equal(unstable, 0);
}

// Without grip, each front tire takes half of the force that leans the car on a huge loose block.
static void a_tire_against_a_body_gives_by_its_pressure(void **state)
{
    (void)state;
    static const float pressures[] = {0.3F, 1, 2};
    double touches[COUNT(pressures)]; // m: where the hub is when the tire first touches.
    for (uint32_t i = 0; i < COUNT(pressures); i++) {
        kp_world *world = fixture_world();
        kp_shape_def wall = fixture_box(3, 1, 1);
        wall.material = fixture_material(world, 0, 0, 0);
        fixture_plane(world, wall.material);
        const kp_body block =
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 1.05, 2.62), wall, 1e11F);
        kp_body_def def = {.size = sizeof def};
        assert_ok(kp_body_get_def(world, block, &def, ERR));
        def.gravity_scale = 0;
        assert_ok(kp_body_set_def(world, block, &def, ERR));
        struct car_plan plan = car_plan(2);
        plan.shape.half_extents.z = 1;
        for (uint32_t j = 0; j < plan.wheel_count; j++) {
            plan.wheels[j].pressure = pressures[i];
        }
        const struct car car = car_build(world, &plan);
        fixture_gravity(world, (kp_vec3){0, -9.81F, 1});
        fixture_run(world, 12, 60);
        const kp_wheel_state wheel = car_wheel(&car, 0);
        touches[i] = wheel.pose.position.z - CAR_MASS / 2 / wheel.tire_rate;
        assert_near(touches[i], touches[0], 1e-4);
        kp_world_destroy(world);
    }
}

// physics_struts [COUNT [FIRST_SEED]] tries another range of settings.
int main(int argc, char **argv)
{
    seed_count = argc > 1 ? strtoull(argv[1], NULL, 10) : seed_count;
    first_seed = argc > 2 ? strtoull(argv[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_anti_roll_bar_lifts_the_wheel_that_hangs),
        cmocka_unit_test(a_spring_carries_the_friction_that_lies_along_its_strut),
        cmocka_unit_test(in_flight_steering_and_yawing_keep_the_angular_momentum),
        cmocka_unit_test(a_tire_against_a_body_gives_by_its_pressure),
        cmocka_unit_test(no_setting_that_is_accepted_makes_a_wheel_unstable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
