// How long a step of one car takes at 1 kHz, in a world of fixed memory, over a minute of driving.
//
// The drive is repeated, and does the same work each time. So the least time of each step over all
// runs is the library's own, without the operating system's interruptions.
#include <kingpin/kingpin.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    RATE = 1000, // Hz
    STEPS = 60 * RATE,
    RUNS = 5
};

static double microseconds_since(const struct timespec *start)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec - start->tv_sec) * 1e6 +
           (double)(now.tv_nsec - start->tv_nsec) / 1e3;
}

static kp_result build(kp_world *world, kp_vehicle *car, kp_error *error)
{
    kp_body ground = 0;
    kp_body_def body;
    kp_shape_def plane;
    kp_body_def_init(&body, sizeof body);
    kp_shape_def_init(&plane, sizeof plane);
    plane.kind = KP_SHAPE_PLANE;
    if (kp_body_create(world, &body, &ground, error) != KP_OK ||
        kp_shape_create(world, ground, &plane, NULL, NULL, error) != KP_OK) {
        return error->code;
    }
    return kp_preset_spawn(world, KP_PRESET_SEDAN, NULL, car, error);
}

// It weaves, and brakes hard for three seconds in every fifteen.
static kp_result drive(double *times, kp_error *error)
{
    static uint8_t block[1 << 20];
    kp_world *world = NULL;
    kp_vehicle car = 0;
    kp_result result = kp_world_create_in(NULL, NULL, block, sizeof block, &world, error);
    result = result == KP_OK ? build(world, &car, error) : result;
    for (int step = 0; step < STEPS && result == KP_OK; step++) {
        const float brake = step / RATE % 15 >= 12 ? 1 : 0;
        const kp_vehicle_input input = {.size = sizeof input,
                                        .throttle = 1 - brake,
                                        .brake = brake,
                                        .steer = 0.3F * (float)kp_sin((double)step / RATE)};
        struct timespec start;
        timespec_get(&start, TIME_UTC);
        result = kp_vehicle_set_input(world, car, &input, error);
        result = result == KP_OK ? kp_world_step(world, 1.0 / RATE, error) : result;
        times[step] = microseconds_since(&start);
    }
    kp_world_destroy(world);
    return result;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, double *times, size_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    printf("%-16s median %.1f us, 99.9th percentile %.1f us, worst %.1f us\n", name,
           times[count / 2], times[count - count / 1000 - 1], times[count - 1]);
}

int main(void)
{
    static double times[RUNS * STEPS];
    static double least[STEPS];
    for (int run = 0; run < RUNS; run++) {
        kp_error error;
        double *these = &times[run * STEPS];
        if (drive(these, &error) != KP_OK) {
            fprintf(stderr, "error: %s\n", error.message);
            return 1;
        }
        for (int step = 0; step < STEPS; step++) {
            least[step] = run == 0 || these[step] < least[step] ? these[step] : least[step];
        }
    }
    report("as it ran:", times, RUNS * STEPS);
    report("uninterrupted:", least, STEPS);
    return 0;
}
