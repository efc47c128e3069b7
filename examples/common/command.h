// What command-line programs need: arguments, files, progress, and giving up with one line.
#ifndef COMMON_COMMAND_H
#define COMMON_COMMAND_H

#include "kingpin/kingpin.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define LENGTH(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

#if defined(__GNUC__)
#define LIKE_PRINTF(at) __attribute__((format(printf, (at), (at) + 1)))
#else
#define LIKE_PRINTF(at)
#endif

// Prints one line on stderr, and exits with status 2.
_Noreturn void give_up(const char *format, ...) LIKE_PRINTF(1);

// Gives up with the library's message if a call fails: must(kp_world_step(world, dt, WHY));
void must(kp_result result);
extern kp_error last_error;
#define WHY (&last_error)

// Zeroed memory, which the caller frees.
void *must_allocate(size_t count, size_t size);

// A whole file with a zero after it, which the caller frees.
char *must_read_file(const char *path, size_t *length);

FILE *must_create_file(const char *path);

// Gives up if anything written to the file was lost.
void must_close_file(FILE *file, const char *path);

// Walks through a command line. An option's value follows it after a space or "=".
struct arguments {
    char **rest;         // Ended by null, as argv is.
    const char *current; // The argument reached, up to any "=" of an option.
    const char *joined;  // What followed that "=", or null.
};

bool argument_next(struct arguments *arguments);
bool argument_is(const struct arguments *arguments, const char *name);
bool argument_is_option(const struct arguments *arguments);

// Each of these takes the current option's value.
const char *argument_text(struct arguments *arguments);
double argument_number(struct arguments *arguments, double low, double high);
uint32_t argument_whole_number(struct arguments *arguments, uint32_t low, uint32_t high);
uint32_t argument_lanes(struct arguments *arguments);

const char *lanes_name(uint32_t lanes);

// Shows how far a job has come, from 0 to 1, if stderr is a terminal.
void progress_show(const char *job, double share);
void progress_clear(void);

#endif
