#include "runner/telemetry.h"

#include <stdlib.h>

struct telemetry *telemetry_create(const kp_world *world, const char *csv_path)
{
    struct telemetry *telemetry = must_allocate(1, sizeof *telemetry);
    telemetry->world = world;
    telemetry->csv_path = csv_path;
    telemetry->records_per_sample = 1;
    return telemetry;
}

void telemetry_destroy(struct telemetry *telemetry)
{
    free(telemetry);
}

// Returns the index of a new item in a list.
static uint32_t next_index(uint32_t *count, uint32_t most, const char *what)
{
    if (*count == most) {
        give_up("a run records at most %u %s", most, what);
    }
    return (*count)++;
}

static void add_channel(struct telemetry *telemetry, const char *name, const char *column,
                        const char *plot, const char *legend, const double *source)
{
    struct channel *channel =
        &telemetry->channels[next_index(&telemetry->channel_count, MOST_CHANNELS, "numbers")];
    const bool named = name[0] != '\0';
    snprintf(channel->column, sizeof channel->column, "%s%s%s", name, named ? "_" : "", column);
    snprintf(channel->legend, sizeof channel->legend, "%s%s%s", name, named ? " " : "", legend);
    channel->plot = plot;
    channel->source = source;
}

void watch_number(struct telemetry *telemetry, const char *column, const char *plot,
                  const char *legend, const double *source)
{
    add_channel(telemetry, "", column, plot, legend, source);
}

// A null `motion` means the path's own.
static struct path *add_path(struct telemetry *telemetry, const char *name,
                             const struct motion *motion)
{
    struct path *path = &telemetry->paths[next_index(&telemetry->path_count, MOST_PATHS, "paths")];
    *path = (struct path){.name = name, .first_channel = telemetry->channel_count};
    motion = motion != NULL ? motion : &path->own;
    add_channel(telemetry, name, "x_m", NULL, "", &motion->x);
    add_channel(telemetry, name, "y_m", NULL, "", &motion->y);
    add_channel(telemetry, name, "z_m", NULL, "", &motion->z);
    add_channel(telemetry, name, "heading_rad", NULL, "", &motion->heading);
    add_channel(telemetry, name, "speed_mps", "Speed, m/s", "", &motion->speed);
    return path;
}

void watch_motion(struct telemetry *telemetry, const char *name, const struct motion *motion)
{
    add_path(telemetry, name, motion);
}

void watch_body(struct telemetry *telemetry, const char *name, kp_body body)
{
    add_path(telemetry, name, NULL)->body = body;
}

void watch_vehicle(struct telemetry *telemetry, const char *name, kp_vehicle vehicle)
{
    const kp_vehicle_state state = vehicle_state(telemetry->world, vehicle);
    struct path *path = add_path(telemetry, name, NULL);
    path->vehicle = vehicle;
    path->body = state.chassis;
    add_channel(telemetry, name, "yaw_rate_degps", "Yaw rate, deg/s", "", &path->own.yaw_rate);
    for (uint32_t i = 0; i < state.wheel_count; i++) {
        char column[LONGEST_NAME];
        snprintf(column, sizeof column, "load_%u_n", i);
        char legend[LONGEST_NAME];
        const kp_vec3 hub = wheel_def(telemetry->world, vehicle, i).position;
        if (state.wheel_count == 4) {
            snprintf(legend, sizeof legend, "%s %s", hub.z > 0 ? "front" : "rear",
                     hub.x > 0 ? "left" : "right");
        } else {
            snprintf(legend, sizeof legend, "wheel %u", i);
        }

        // The loads of several vehicles would bury each other.
        const char *plot = path == &telemetry->paths[0] ? "Tire loads, N" : NULL;
        add_channel(telemetry, name, column, plot, legend, &path->own.loads[i]);
    }
}

void watch_terrain(struct telemetry *telemetry, const struct terrain *terrain)
{
    telemetry->terrains[next_index(&telemetry->terrain_count, MOST_TERRAINS, "terrains")] =
        *terrain;
}

static void read_motion(const kp_world *world, struct path *path)
{
    struct motion *motion = &path->own;
    if (kp_handle_is_valid(world, path->body)) {
        const kp_body_state state = body_state(world, path->body);
        const kp_vec3 forward = rotated(state.pose.rotation, AXIS_Z);
        motion->x = state.center.x;
        motion->y = state.center.y;
        motion->z = state.center.z;
        motion->heading = kp_atan2(forward.x, forward.z);
        motion->speed = magnitude(state.linear_velocity);
    }
    if (kp_handle_is_valid(world, path->vehicle)) {
        const kp_vehicle_state state = vehicle_state(world, path->vehicle);
        motion->yaw_rate = state.yaw_rate / DEGREE;
        for (uint32_t i = 0; i < state.wheel_count; i++) {
            motion->loads[i] = wheel_state(world, path->vehicle, i).load;
        }
    }
}

static void write_row(struct telemetry *telemetry, double time)
{
    if (telemetry->csv == NULL) {
        telemetry->csv = must_create_file(telemetry->csv_path);
        fputs("time_s", telemetry->csv);
        for (uint32_t i = 0; i < telemetry->channel_count; i++) {
            fprintf(telemetry->csv, ",%s", telemetry->channels[i].column);
        }
        fputc('\n', telemetry->csv);
    }
    fprintf(telemetry->csv, "%.9g", time);
    for (uint32_t i = 0; i < telemetry->channel_count; i++) {
        fprintf(telemetry->csv, ",%.9g", *telemetry->channels[i].source);
    }
    fputc('\n', telemetry->csv);
}

static void drop_every_other_sample(struct telemetry *telemetry)
{
    telemetry->sample_count /= 2;
    telemetry->records_per_sample *= 2;
    for (uint32_t k = 0; k < telemetry->sample_count; k++) {
        telemetry->times[k] = telemetry->times[2 * k];
        for (uint32_t i = 0; i < telemetry->channel_count; i++) {
            telemetry->channels[i].samples[k] = telemetry->channels[i].samples[2 * k];
        }
    }
}

void telemetry_record(struct telemetry *telemetry, double time)
{
    for (uint32_t i = 0; i < telemetry->path_count; i++) {
        read_motion(telemetry->world, &telemetry->paths[i]);
    }
    if (telemetry->csv_path != NULL) {
        write_row(telemetry, time);
    }
    if (telemetry->records++ % telemetry->records_per_sample != 0) {
        return;
    }
    if (telemetry->sample_count == MOST_SAMPLES) {
        drop_every_other_sample(telemetry);
    }
    const uint32_t sample = telemetry->sample_count++;
    telemetry->times[sample] = time;
    for (uint32_t i = 0; i < telemetry->channel_count; i++) {
        telemetry->channels[i].samples[sample] = *telemetry->channels[i].source;
    }
}

void telemetry_close_csv(struct telemetry *telemetry)
{
    if (telemetry->csv != NULL) {
        must_close_file(telemetry->csv, telemetry->csv_path);
        telemetry->csv = NULL;
    }
}
