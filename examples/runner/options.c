#include "runner/options.h"

#include "common/build.h"

#include <math.h>
#include <string.h>

#define HIGHEST_RATE 100000.0 // Hz

// The numbers of `drive`.
static const struct drive_number {
    const char *name;
    const char *value;
    size_t offset;
    double low;
    double high;
    const char *help;
} drive_numbers[] = {
#define AT(member) offsetof(struct drive_options, member)
    {"--slope", "DEG", AT(slope), -89, 89, "of the plane"},
    {"--heading", "DEG", AT(heading), -360, 360, "0 is straight downhill; positive turns left"},
    {"--friction", "MU", AT(friction), 0, 100, "the peak friction of every tire"},
    {"--speed", "M/S", AT(speed), -1000, 1000, "at the start, with wheels rolling"},
    {"--throttle", "X", AT(throttle), -1, 1, "from -1, full reverse, to 1"},
    {"--brake", "X", AT(brake), 0, 1, "from 0 to 1"},
    {"--steer", "X", AT(steer), -1, 1, "from -1, left, to 1"},
    {"--drive-torque", "NM", AT(drive_torque), -1e8, 1e8, "in all, shared by the driven wheels"},
    {"--brake-torque", "NM", AT(brake_torque), 0, 1e9, "in all, shared by all wheels"},
    {"--settle", "S", AT(settle), 0, 3600, "held by its brakes before the start (default 3)"},
    {"--seconds", "S", AT(seconds), 0, 86400, "to drive (default 10)"},
};

void options_print_help(void)
{
    puts("usage: examples/run [COMMAND] [OPTION...]\n\n"
         "commands:\n"
         "  (none)             run the showcase, and write a picture of it\n"
         "  list               name the scenes and vehicles\n"
         "  SCENE              run one scene\n"
         "  netplay            two processes play by rollback, with lag and loss\n"
         "  validate           measure two published cars against calculated results\n"
         "  drive VEHICLE      drive a named vehicle, or a file, on an endless plane\n"
         "  playground         drive in the browser; see playground --help\n\n"
         "options:\n"
         "  --json             print one JSON value and nothing else\n"
         "  --csv FILE         write telemetry, a row for each step\n"
         "  --svg FILE         write a picture of the path, with plots\n"
         "  --hz N             steps a second (default 60; for validate, 1000)\n"
         "  --lanes SET        scalar, sse2, avx2, avx512 or neon (default: the widest)\n"
         "  --threads N        from 1, the default, to 64; the results are the same\n"
         "  --help\n\n"
         "options of drive:\n"
         "  --tire FILE        a .tir file for all wheels\n"
         "  --save FILE        write the vehicle as a vehicle file, to edit");
    for (uint32_t i = 0; i < LENGTH(drive_numbers); i++) {
        const struct drive_number *number = &drive_numbers[i];
        printf("  %s %-*s %s\n", number->name, 17 - (int)strlen(number->name), number->value,
               number->help);
    }
}

static bool take_drive_option(struct arguments *arguments, struct drive_options *drive)
{
    if (argument_is(arguments, "--tire")) {
        drive->tire = argument_text(arguments);
        return true;
    }
    if (argument_is(arguments, "--save")) {
        drive->save = argument_text(arguments);
        return true;
    }
    for (uint32_t i = 0; i < LENGTH(drive_numbers); i++) {
        const struct drive_number *number = &drive_numbers[i];
        if (argument_is(arguments, number->name)) {
            *(double *)((char *)drive + number->offset) =
                argument_number(arguments, number->low, number->high);
            return true;
        }
    }
    return false;
}

static bool take_common_option(struct arguments *arguments, struct options *options)
{
    if (argument_is(arguments, "--help") || argument_is(arguments, "-h")) {
        options->help = true;
    } else if (argument_is(arguments, "--json")) {
        options->json = true;
    } else if (argument_is(arguments, "--csv")) {
        options->csv = argument_text(arguments);
    } else if (argument_is(arguments, "--svg")) {
        options->svg = argument_text(arguments);
    } else if (argument_is(arguments, "--hz")) {
        options->hz = argument_number(arguments, 1, HIGHEST_RATE);
    } else if (argument_is(arguments, "--lanes")) {
        options->lanes = argument_lanes(arguments);
    } else if (argument_is(arguments, "--threads")) {
        use_threads(argument_whole_number(arguments, 1, MOST_THREADS));
    } else {
        return false;
    }
    return true;
}

static bool is_driving(const struct options *options)
{
    return options->command != NULL && strcmp(options->command, "drive") == 0;
}

static void take_word(const char *word, struct options *options)
{
    if (options->command == NULL) {
        options->command = word;
    } else if (is_driving(options) && options->vehicle == NULL) {
        options->vehicle = word;
    } else {
        give_up("'%s' is one argument too many; see --help", word);
    }
}

struct options options_parse(char **argv)
{
    struct options options = {.drive = {.friction = NAN, .settle = 3, .seconds = 10}};
    struct arguments arguments = {.rest = argv + 1};
    const char *of_drive = NULL;
    while (argument_next(&arguments)) {
        if (!argument_is_option(&arguments)) {
            take_word(arguments.current, &options);
        } else if (take_drive_option(&arguments, &options.drive)) {
            of_drive = arguments.current;
        } else if (!take_common_option(&arguments, &options)) {
            give_up("there is no option %s; --help lists them", arguments.current);
        }
    }
    if (of_drive != NULL && !is_driving(&options) && !options.help) {
        give_up("%s is an option of drive only", of_drive);
    }
    if (options.csv != NULL && options.svg != NULL && strcmp(options.csv, options.svg) == 0) {
        give_up("--csv and --svg both name %s", options.csv);
    }
    return options;
}
