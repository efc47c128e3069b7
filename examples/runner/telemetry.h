// What is recorded of a run: every step in the CSV file, and an even sample for the picture.
#ifndef RUNNER_TELEMETRY_H
#define RUNNER_TELEMETRY_H

#include "common/terrain.h"

enum {
    MOST_CHANNELS = 256,
    MOST_PATHS = 16,
    MOST_TERRAINS = 4,
    MOST_SAMPLES = 2048,
    LONGEST_NAME = 64
};

// One number over time.
struct channel {
    char column[LONGEST_NAME]; // In the CSV file, with its unit: "speed_mps".
    char legend[LONGEST_NAME];
    const char *plot;     // The title of the plot that it is drawn in, or null.
    const double *source; // Read at each step.
    double samples[MOST_SAMPLES];
};

// What is known of a thing that moves. Its channels follow this order.
struct motion {
    double x, y, z;              // m
    double heading;              // rad from +Z toward +X.
    double speed;                // m/s
    double yaw_rate;             // deg/s
    double loads[KP_MAX_WHEELS]; // N
};

enum {
    PATH_X,
    PATH_Y,
    PATH_Z,
    PATH_HEADING,
    PATH_SPEED
};

struct path {
    const char *name;
    uint32_t first_channel;
    kp_vehicle vehicle; // Or 0.
    kp_body body;       // Or 0.
    struct motion own;  // Of the vehicle or body.
};

struct telemetry {
    const kp_world *world;
    const char *csv_path;
    FILE *csv;
    struct channel channels[MOST_CHANNELS];
    uint32_t channel_count;
    struct path paths[MOST_PATHS];
    uint32_t path_count;
    struct terrain terrains[MOST_TERRAINS];
    uint32_t terrain_count;
    double times[MOST_SAMPLES]; // s
    uint32_t sample_count;
    uint64_t records;
    uint64_t records_per_sample;
};

// `csv_path` may be null.
struct telemetry *telemetry_create(const kp_world *world, const char *csv_path);
void telemetry_destroy(struct telemetry *telemetry);

// A name is one plain word, which starts its columns; "" if there is only one thing to name.
// A vehicle gets a path on the map, and plots of its speed, yaw rate and tire loads.
void watch_vehicle(struct telemetry *telemetry, const char *name, kp_vehicle vehicle);
void watch_body(struct telemetry *telemetry, const char *name, kp_body body);

// For what is neither. The caller keeps the place, heading and speed in `motion` up to date.
void watch_motion(struct telemetry *telemetry, const char *name, const struct motion *motion);

// Any other number. Those with the same `plot`, such as "Hitch angle, deg", are drawn together.
void watch_number(struct telemetry *telemetry, const char *column, const char *plot,
                  const char *legend, const double *source);

// Draws the terrain under the paths.
void watch_terrain(struct telemetry *telemetry, const struct terrain *terrain);

void telemetry_record(struct telemetry *telemetry, double time);
void telemetry_close_csv(struct telemetry *telemetry);

#endif
