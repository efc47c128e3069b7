// cmocka, and assertions about numbers and about calls of the library.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

// cmocka needs these first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "kingpin/types.h"

#include <stdbool.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// Give this to a call as its last argument, and assert_ok() and assert_fails() read it.
extern kp_error test_error;
#define ERR (&test_error)

// Each of these fails on NaN.
#define assert_near(value, expected, tolerance)                                                    \
    check_near((value), (expected), (tolerance), #value, __FILE__, __LINE__)
#define assert_within_percent(value, expected, percent)                                            \
    check_within_percent((value), (expected), (percent), #value, __FILE__, __LINE__)
#define assert_below(value, limit) check_below((value), (limit), #value, __FILE__, __LINE__)
#define assert_above(value, limit) check_above((value), (limit), #value, __FILE__, __LINE__)

#define assert_contains(text, words) check_contains((text), (words), __FILE__, __LINE__)

// assert_ok(kp_world_step(world, dt, ERR));
#define assert_ok(call) check_ok((check_clear_error(), (call)), #call, __FILE__, __LINE__)

// assert_fails(kp_world_step(world, -1, ERR), KP_ERROR_INVALID, "dt is -1");
#define assert_fails(call, code, words)                                                            \
    check_fails((check_clear_error(), (call)), (code), (words), #call, __FILE__, __LINE__)

void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line);
void check_within_percent(double value, double expected, double percent, const char *what,
                          const char *file, int line);
void check_below(double value, double limit, const char *what, const char *file, int line);
void check_above(double value, double limit, const char *what, const char *file, int line);
void check_contains(const char *text, const char *words, const char *file, int line);
void check_clear_error(void);
void check_ok(kp_result result, const char *call, const char *file, int line);
void check_fails(kp_result result, kp_result code, const char *words, const char *call,
                 const char *file, int line);

#endif
