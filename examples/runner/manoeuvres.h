// What `validate` measures. Each manoeuvre is a function measure_NAME, in a file of manoeuvres/.
#ifndef RUNNER_MANOEUVRES_H
#define RUNNER_MANOEUVRES_H

#include "common/sample_tire.h"
#include "runner/track.h"

// What a manoeuvre is given.
struct trial {
    double dt; // s
    uint32_t lanes;
    const struct car_data *car; // Null unless it is run for each car.
    const char *title;
    struct results *results;
};

enum {
    ONCE,
    EACH_CAR
};

// clang-format off
#define MANOEUVRES(X) \
    X(tire_table, "tire", ONCE) \
    X(static_loads, "1 static loads", EACH_CAR) \
    X(ride, "2 ride", EACH_CAR) \
    X(braking, "3 braking", EACH_CAR) \
    X(load_transfer, "4 load transfer", EACH_CAR) \
    X(ackermann_circle, "5 Ackermann circle", EACH_CAR) \
    X(steady_cornering, "6 steady cornering", EACH_CAR) \
    X(step_steer, "7 step steer", EACH_CAR) \
    X(coast_down, "8 coast-down", EACH_CAR) \
    X(slope_holding, "9 slope holding", EACH_CAR) \
    X(split_friction, "10 split friction", EACH_CAR) \
    X(airborne_pitch, "11 airborne pitch", EACH_CAR) \
    X(off_tracking, "12 off-tracking", EACH_CAR) \
    X(snaking, "13 snaking", EACH_CAR) \
    X(planar_snaking, "13 snaking, planar example", ONCE) \
    X(hinged_rod, "14 hinged rod", ONCE) \
    X(free_body, "14 free body", ONCE) \
    X(rolling_sphere, "14 sphere on a slope", ONCE) \
    /* A new manoeuvre goes above this line. */
// clang-format on

#define DECLARE_MANOEUVRE(name, title, cars) void measure_##name(const struct trial *trial);
MANOEUVRES(DECLARE_MANOEUVRE)

// Picks the value for the car on trial.
double for_car(const struct trial *trial, double escort, double bmw);

// Each adds one result. `what` ends with the unit: "stopping distance, m".
void expect_percent(const struct trial *trial, const char *what, double measured, double expected,
                    double percent);
void expect_within(const struct trial *trial, const char *what, double measured, double expected,
                   double tolerance);
void expect_between(const struct trial *trial, const char *what, double measured, double expected,
                    double low, double high);

// The car on trial, on the symmetric sample tire, settled on level ground.
struct track level_track(const struct trial *trial);

#endif
