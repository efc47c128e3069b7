#include "support/test.h"

#include "cues/cues.h"

#include <math.h>

struct show {
    struct kpi_cues cues;
    struct kpi_driver driver;
    kp_cues_state state;
};

static struct show new_show(void)
{
    struct show show = {.cues.flame_charge = 1};
    kp_cues_def_init(&show.cues.def, sizeof show.cues.def);
    kpi_driver_init(&show.driver);
    return show;
}

static void play(struct show *show, float throttle, struct kpi_cue_senses senses, float seconds,
                 int steps)
{
    const kp_pose pose = {{0, 0, 0}, {0, 0, 0, 1}};
    const float dt = seconds / (float)steps;
    show->driver.input.throttle = throttle;
    for (int i = 0; i < steps; i++) {
        kpi_driver_step(&show->driver, NULL,
                        &(struct kpi_driver_senses){.forward_speed = senses.speed}, dt);
        senses.speed = fabsf(senses.speed);
        kpi_cues_step(&show->cues, &show->driver, &senses, dt);
    }
    kpi_cues_read(&show->cues, &show->driver, NULL, &pose, &show->state);
}

static void fake_gears_follow_the_rear_wheels(void **state)
{
    (void)state;
    // Spin, gear, pitch and volume.
    static const float table[][4] = {
        {0, 1, 30, 255},     {14.5F, 1, 80, 255},      {-14.5F, 1, 80, 255},
        {29, 2, 60, 64},     {29.47F, 2, 61.134F, 64}, {29.49F, 2, 61.183F, 255},
        {43.5F, 2, 95, 255}, {58.2F, 3, 60.298F, 64},  {153, 4, 95, 255},
        {201, 4, 130, 255},  {400, 4, 130, 255},
    };
    struct show show = new_show();
    for (uint32_t i = 0; i < COUNT(table); i++) {
        play(&show, 0, (struct kpi_cue_senses){.rear_spin = table[i][0]}, 0.01F, 1);
        assert_near(show.state.gear, table[i][1], 0);
        assert_near(show.state.engine_pitch, table[i][2], 1e-3);
        assert_near(show.state.engine_ratio, 0.5 * pow(4, table[i][2] / 127), 1e-4);
        assert_near(show.state.engine_volume, table[i][3], 0);
        assert_near(show.state.engine_gain, table[i][3] / 255, 1e-6);
    }
}

static void the_shake_follows_the_pitch_and_all_but_stops_without_a_driver(void **state)
{
    (void)state;
    struct show show = new_show();
    show.cues.def.shake_rate = 3;
    play(&show, 0, (struct kpi_cue_senses){.rear_spin = 14.5F}, 0.01F, 1);
    assert_near(show.state.shake_rate, 3 * 0.5 * pow(4, 80.0 / 127), 1e-5);
    show.driver.switches = KPI_SWITCH_UNOCCUPIED;
    play(&show, 0, (struct kpi_cue_senses){.rear_spin = 0}, 0.01F, 1);
    assert_near(show.state.shake_rate, 0, 0.03);
}

static void flames_burn_a_charge_by_the_first_rule_that_fits(void **state)
{
    (void)state;
    // Throttle, speed and seconds; then flames and charge.
    static const float table[][5] = {
        {1, 0.9F, 1, 0, 1}, {1, 5, 0.75F, 1, 0.25F}, {-1, 5, 1, 0, 0.25F}, {1, 5, 0.5F, 0, 0},
        {0, 5, 1, 0, 0.5F}, {0, 5, 2, 0, 1},         {1, 5, 2, 0, 0},      {1, 0.5F, 0.1F, 0, 1},
    };
    struct show show = new_show();
    for (uint32_t i = 0; i < COUNT(table); i++) {
        play(&show, table[i][0], (struct kpi_cue_senses){.speed = table[i][1]}, table[i][2], 50);
        assert_near(show.state.flames, table[i][3], 0);
        assert_near(show.state.flame_charge, table[i][4], 1e-4);
    }
    play(&show, 1, (struct kpi_cue_senses){.speed = -5}, 0.1F, 1);
    assert_int_equal(show.state.flames, 0);
}

static void squeal_ramps_to_its_target_at_any_rate_and_never_past_it(void **state)
{
    (void)state;
    // Sliding and seconds; then pitch and volume.
    static const float table[][4] = {
        {6, 0.1F, 42.5F, 50}, {6, 1, 42.5F, 127.5F}, {20, 1, 60, 254},
        {400, 1, 80, 254},    {4, 0.2F, 80, 154},    {0, 1, 80, 0},
    };
    for (int steps = 1; steps <= 1000; steps *= 10) {
        struct show show = new_show();
        for (uint32_t i = 0; i < COUNT(table); i++) {
            play(&show, 0, (struct kpi_cue_senses){.rear_sliding = table[i][0]}, table[i][1],
                 steps);
            assert_near(show.state.squeal_pitch, table[i][2], 1e-4);
            assert_near(show.state.squeal_ratio, 0.5 * pow(4, table[i][2] / 127), 1e-5);
            assert_near(show.state.squeal_volume, table[i][3], 0.02);
            assert_near(show.state.squeal_gain, table[i][3] / 255, 1e-4);
        }
    }
}

static void the_reverse_light_stays_on_until_the_direction_is_forward(void **state)
{
    (void)state;
    // Throttle, speed and light.
    static const float table[][3] = {{0, 0, 0},  {-1, 5, 0}, {-1, 0, 1}, {0, -5, 1},
                                     {1, -5, 1}, {0, 0, 1},  {1, 0, 0}};
    struct show show = new_show();
    for (uint32_t i = 0; i < COUNT(table); i++) {
        play(&show, table[i][0], (struct kpi_cue_senses){.speed = table[i][1]}, 0.01F, 1);
        assert_near(show.state.reverse_light, table[i][2], 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fake_gears_follow_the_rear_wheels),
        cmocka_unit_test(the_shake_follows_the_pitch_and_all_but_stops_without_a_driver),
        cmocka_unit_test(flames_burn_a_charge_by_the_first_rule_that_fits),
        cmocka_unit_test(squeal_ramps_to_its_target_at_any_rate_and_never_past_it),
        cmocka_unit_test(the_reverse_light_stays_on_until_the_direction_is_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
