// From 30 to 10 m/s against the resistance A + B v^2, with A = 0.01 m g and B = 0.48 kg/m.
#include "runner/manoeuvres.h"

#define LONGEST_COAST 200.0 // s

static void add_resistance(struct track *track)
{
    kp_tire_def tire = sample_tire_symmetric();
    tire.rolling_resistance = 0.01F;
    must(kp_tire_set_def(track->world, wheel_def(track->world, track->car, 0).tire, &tire, WHY));
    kp_vehicle_def def = {.size = sizeof def};
    must(kp_vehicle_get_def(track->world, track->car, &def, WHY));
    def.drag_area = 0.8F;
    must(kp_vehicle_set_def(track->world, track->car, &def, WHY));
}

// The distance is me / (2 B) ln((A + 900 B) / (A + 100 B)).
void measure_coast_down(const struct trial *trial)
{
    struct track track = level_track(trial);
    add_resistance(&track);
    start_rolling(track.world, track.car, 30);
    const kp_position start = track_chassis(&track).center;
    uint64_t steps = 0;
    for (; steps < steps_in(LONGEST_COAST, trial->dt) && track_car(&track).speed > 10; steps++) {
        track_step(&track);
    }
    expect_percent(trial, "distance, m", distance(start, track_chassis(&track).center),
                   for_car(trial, 1589, 1493), 1);
    expect_percent(trial, "time, s", (double)steps * trial->dt, for_car(trial, 88.1, 83.2), 1);
    track_destroy(&track);
}
