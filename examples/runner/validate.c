#include "runner/validate.h"

#include "common/json.h"
#include "runner/manoeuvres.h"
#include "runner/svg.h"

#include <math.h>

#define VALIDATION_RATE 1000.0 // Hz: the tolerances assume it.

enum {
    MOST_RESULTS = 256,
    LONGEST_RESULT_NAME = 128
};

struct result {
    char name[LONGEST_RESULT_NAME];
    double measured;
    double expected;
    double low;
    double high;
    bool is_relative; // Its error reads best as a share.
};

struct results {
    struct result items[MOST_RESULTS];
    uint32_t count;
};

#define LIST_MANOEUVRE(name, title, cars) {measure_##name, title, (cars) == EACH_CAR},
static const struct manoeuvre {
    void (*measure)(const struct trial *trial);
    const char *title;
    bool each_car;
} manoeuvres[] = {MANOEUVRES(LIST_MANOEUVRE)};

double for_car(const struct trial *trial, double escort, double bmw)
{
    return trial->car == &escort_data ? escort : bmw;
}

static void add_result(const struct trial *trial, const char *what, struct result result)
{
    struct results *results = trial->results;
    if (results->count == MOST_RESULTS) {
        give_up("validate holds at most %d results", MOST_RESULTS);
    }
    snprintf(result.name, sizeof result.name, "%s%s%s: %s", trial->title,
             trial->car != NULL ? ", " : "", trial->car != NULL ? trial->car->name : "", what);
    results->items[results->count++] = result;
}

void expect_between(const struct trial *trial, const char *what, double measured, double expected,
                    double low, double high)
{
    add_result(trial, what, (struct result){"", measured, expected, low, high, false});
}

void expect_within(const struct trial *trial, const char *what, double measured, double expected,
                   double tolerance)
{
    expect_between(trial, what, measured, expected, expected - tolerance, expected + tolerance);
}

void expect_percent(const struct trial *trial, const char *what, double measured, double expected,
                    double percent)
{
    const double tolerance = fabs(expected) * percent / 100;
    add_result(
        trial, what,
        (struct result){"", measured, expected, expected - tolerance, expected + tolerance, true});
}

struct track level_track(const struct trial *trial)
{
    kp_world *world = world_awake(trial->lanes, NULL, NULL);
    const kp_tire_def tire = sample_tire_symmetric();
    struct track track = track_create(world, trial->dt, trial->car, &tire, add_slope(world, 0, 0));
    track_run(&track, SETTLING_TIME);
    return track;
}

static bool is_ok(const struct result *result)
{
    return result->measured >= result->low && result->measured <= result->high;
}

static uint32_t count_ok(const struct results *results)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < results->count; i++) {
        count += is_ok(&results->items[i]);
    }
    return count;
}

static void print_json(const struct results *results)
{
    json_begin_array(NULL);
    for (uint32_t i = 0; i < results->count; i++) {
        const struct result *result = &results->items[i];
        json_begin_object(NULL);
        json_text("name", result->name);
        json_number("expected", result->expected);
        json_number("measured", result->measured);
        json_boolean("ok", is_ok(result));
        json_number("low", result->low);
        json_number("high", result->high);
        json_end_object();
    }
    json_end_array();
}

static void print_table(const struct results *results, double rate)
{
    printf("%-68s %9s %10s %9s  %s\n", "", "expected", "measured", "error", "allowed");
    for (uint32_t i = 0; i < results->count; i++) {
        const struct result *result = &results->items[i];
        const double error = result->measured - result->expected;
        const double tolerance = result->high - result->expected;
        char allowed[64];
        printf("%-68s %9.5g %10.5g ", result->name, result->expected, result->measured);
        if (result->is_relative) {
            printf("%+8.2f%%", 100 * error / fabs(result->expected));
            snprintf(allowed, sizeof allowed, "%.3g%%", 100 * tolerance / fabs(result->expected));
        } else if (fabs(result->expected - result->low - tolerance) < 1e-9) {
            printf("%+9.2g", error);
            snprintf(allowed, sizeof allowed, "%.3g", tolerance);
        } else {
            printf("%+9.2g", error);
            snprintf(allowed, sizeof allowed, "%.3g to %.3g", result->low, result->high);
        }
        printf("  %-13s %s\n", allowed, is_ok(result) ? "ok" : "MISS");
    }
    printf("\n%u of %u within tolerance at %g Hz.%s\n", count_ok(results), results->count, rate,
           rate < VALIDATION_RATE ? " The tolerances are meant for 1000 Hz." : "");
}

static void write_csv(const char *path, const struct results *results)
{
    FILE *csv = must_create_file(path);
    fputs("name,expected,measured,low,high,ok\n", csv);
    for (uint32_t i = 0; i < results->count; i++) {
        const struct result *result = &results->items[i];
        fprintf(csv, "\"%s\",%.9g,%.9g,%.9g,%.9g,%s\n", result->name, result->expected,
                result->measured, result->low, result->high, is_ok(result) ? "true" : "false");
    }
    must_close_file(csv, path);
}

// A bar for each result: its error as a share of its tolerance.
static void write_chart(const char *path, const struct results *results, double rate)
{
    const double pitch = 16; // Pixels between rows.
    const double middle = 740;
    const double reach = 140; // Pixels for a whole tolerance.
    const double top = SVG_TOP + pitch;
    char title[64];
    snprintf(title, sizeof title, "Error as a share of the tolerance, at %g Hz", rate);
    FILE *svg = svg_begin(path, middle + 2 * reach + SVG_MARGIN,
                          top + pitch * results->count + SVG_MARGIN, title);
    svg_rectangle(svg, middle - reach, top, 2 * reach, pitch * results->count, "#eaf4ee");
    for (int side = -1; side <= 1; side++) {
        svg_text(svg, middle + side * reach, top - 6, "note middle", "%d%%", 100 * side);
    }
    for (uint32_t i = 0; i < results->count; i++) {
        const struct result *result = &results->items[i];
        const double error = result->measured - result->expected;
        const double room =
            error > 0 ? result->high - result->expected : result->expected - result->low;
        const double share = isnan(error) ? 2 : error == 0 ? 0 : limited(error / room, 2);
        const double y = top + pitch * (i + 0.5);
        svg_text(svg, SVG_MARGIN, y + 4, "", "%s", result->name);
        svg_line(svg, middle, y, middle + share * reach, y, svg_colour(is_ok(result) ? 0 : 1), 9);
    }
    svg_line(svg, middle, top, middle, top + pitch * results->count, "#888", 1);
    svg_end(svg, path);
}

bool validate(const struct options *options)
{
    static const struct car_data *const cars[] = {&escort_data, &bmw_data};
    static struct results results;
    const double rate = options->hz > 0 ? options->hz : VALIDATION_RATE;
    for (uint32_t i = 0; i < LENGTH(manoeuvres); i++) {
        const struct manoeuvre *manoeuvre = &manoeuvres[i];
        for (uint32_t car = 0; car < (manoeuvre->each_car ? LENGTH(cars) : 1); car++) {
            progress_show(manoeuvre->title, (double)i / LENGTH(manoeuvres));
            manoeuvre->measure(&(struct trial){1 / rate, options->lanes,
                                               manoeuvre->each_car ? cars[car] : NULL,
                                               manoeuvre->title, &results});
        }
    }
    progress_clear();
    if (options->csv != NULL) {
        write_csv(options->csv, &results);
    }
    if (options->svg != NULL) {
        write_chart(options->svg, &results, rate);
    }
    if (options->json) {
        print_json(&results);
    } else {
        print_table(&results, rate);
    }
    return rate < VALIDATION_RATE || count_ok(&results) == results.count;
}
