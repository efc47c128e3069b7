#include "support/test.h"

#include "driveline/driver.h"

#include <math.h>

static void drive(struct kpi_driver *driver, kp_vehicle_input input, float speed, float dt)
{
    const struct kpi_driver_senses senses = {.forward_speed = speed, .planar_speed = fabsf(speed)};
    kpi_driver_set_input(driver, &input);
    kpi_driver_step(driver, NULL, &senses, dt);
}

static void the_steering_curves_follow_their_table(void **state)
{
    (void)state;
    static const float table[][3] = {
        {0, 1, 1},         {9, 1, 1},         {20.25F, 0.8875F, 0.85F}, {31.5F, 0.775F, 0.7F},
        {54, 0.55F, 0.4F}, {150, 0.55F, 0.4F}};
    kp_driver_def def;
    kp_driver_def_init(&def, sizeof def);
    assert_near(kp_steering_shape(&def, 0.5F, 100), 0.5, 0);
    for (uint32_t i = 0; i < COUNT(table); i++) {
        def.curve = KP_STEERING_ARCADE;
        assert_near(kp_steering_shape(&def, 7, table[i][0]), table[i][1], 1e-6);
        def.curve = KP_STEERING_SIMULATION;
        assert_near(kp_steering_shape(&def, -0.5F, table[i][0]), -0.5 * table[i][2], 1e-6);
    }
}

static void the_steering_curve_can_be_replaced(void **state)
{
    (void)state;
    kp_driver_def def = {.size = sizeof def,
                         .stop_speed = 1,
                         .curve = KP_STEERING_ARCADE,
                         .curve_count = 2,
                         .curve_speeds = {10, 20},
                         .curve_shares = {0.8F, 0.2F}};
    assert_near(kp_steering_shape(&def, 1, 0), 0.8, 1e-6);
    assert_near(kp_steering_shape(&def, 1, 15), 0.5, 1e-6);
    assert_near(kp_steering_shape(&def, 1, 99), 0.2, 1e-6);
    def.curve_speeds[1] = 5;
    assert_near(kp_steering_shape(&def, 1, 0), 0, 0);
}

static void nonsense_gives_no_steering(void **state)
{
    (void)state;
    kp_driver_def def;
    kp_driver_def_init(&def, sizeof def);
    assert_near(kp_steering_shape(&def, 1, -1), 0, 0);
    assert_near(kp_steering_shape(&def, 1, NAN), 0, 0);
    assert_near(kp_steering_shape(&def, 1, INFINITY), 0, 0);
    assert_near(kp_steering_shape(&def, NAN, 1), 0, 0);
    assert_near(kp_steering_shape(&def, -INFINITY, 1), 0, 0);
    assert_near(kp_steering_shape(NULL, 1, 1), 0, 0);
}

static void direction_needs_a_request_and_no_roll_against_it(void **state)
{
    (void)state;
    static const float table[][3] = {{1, 0, 1},    {1, 5, 1},  {1, -0.5F, 1},
                                     {1, -5, 0},   {0, 5, 0},  {-1, 0, -1},
                                     {-1, -5, -1}, {-1, 5, 0}, {0, 0, 0}};
    struct kpi_driver driver;
    kpi_driver_init(&driver);
    for (uint32_t i = 0; i < COUNT(table); i++) {
        drive(&driver, (kp_vehicle_input){.throttle = table[i][0]}, table[i][1], 0.01F);
        assert_near(driver.direction, table[i][2], 0);
        assert_near(driver.throttle, table[i][0], 0);
    }
}

static void one_axis_brakes_until_stopped_and_then_reverses(void **state)
{
    (void)state;
    struct kpi_driver driver;
    kpi_driver_init(&driver);
    driver.def.one_axis = 1;
    drive(&driver, (kp_vehicle_input){.throttle = -0.75F}, 10, 0.01F);
    assert_near(driver.brake, 0.75, 0);
    assert_near(driver.throttle, 0, 0);
    drive(&driver, (kp_vehicle_input){.throttle = -0.75F}, 0.1F, 0.01F);
    assert_near(driver.brake, 0, 0);
    assert_near(driver.throttle, -0.75, 0);
    drive(&driver, (kp_vehicle_input){.throttle = 3}, -4, 0.01F);
    assert_near(driver.brake, 1, 0);
}

static void steering_is_clamped_smoothed_and_then_shaped_alike_at_any_rate(void **state)
{
    (void)state;
    static const int steps[] = {1, 3, 30, 500};
    for (uint32_t i = 0; i < COUNT(steps); i++) {
        struct kpi_driver driver;
        kpi_driver_init(&driver);
        driver.def.curve = KP_STEERING_SIMULATION;
        driver.def.steer_rate = 2;
        driver.def.return_rate = 4;
        driver.def.throttle_rate = 1;
        drive(&driver, (kp_vehicle_input){.steer = 9}, 54, 1);
        assert_near(driver.steering, 0.4, 1e-6);
        for (int k = 0; k < steps[i]; k++) {
            drive(&driver, (kp_vehicle_input){.steer = -9, .throttle = 1}, 54,
                  0.5F / (float)steps[i]);
        }
        // A quarter of a second back to the middle, and as long on the way out.
        assert_near(driver.steering, -0.5 * 0.4, 1e-4);
        assert_near(driver.throttle, 0.5, 1e-4);
        kpi_driver_release(&driver);
        kpi_driver_step(&driver, NULL, &(struct kpi_driver_senses){0}, 1e-3F);
        assert_near(driver.steering, 0, 0);
        assert_near(driver.throttle, 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_steering_curves_follow_their_table),
        cmocka_unit_test(the_steering_curve_can_be_replaced),
        cmocka_unit_test(nonsense_gives_no_steering),
        cmocka_unit_test(direction_needs_a_request_and_no_roll_against_it),
        cmocka_unit_test(one_axis_brakes_until_stopped_and_then_reverses),
        cmocka_unit_test(steering_is_clamped_smoothed_and_then_shaped_alike_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
