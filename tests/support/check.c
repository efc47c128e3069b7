#include "support/check.h"

#include <math.h>
#include <string.h>

kp_error test_error;

void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line)
{
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%s is %.9g; expected %.9g within %.3g\n", what, value, expected, tolerance);
        _fail(file, line);
    }
}

void check_within_percent(double value, double expected, double percent, const char *what,
                          const char *file, int line)
{
    check_near(value, expected, fabs(expected) * percent / 100, what, file, line);
}

void check_below(double value, double limit, const char *what, const char *file, int line)
{
    if (!(value < limit)) {
        print_error("%s is %.9g; expected below %.9g\n", what, value, limit);
        _fail(file, line);
    }
}

void check_above(double value, double limit, const char *what, const char *file, int line)
{
    if (!(value > limit)) {
        print_error("%s is %.9g; expected above %.9g\n", what, value, limit);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *words, const char *file, int line)
{
    if (strstr(text, words) == NULL) {
        print_error("\"%s\" lacks \"%s\"\n", text, words);
        _fail(file, line);
    }
}

void check_clear_error(void)
{
    memset(&test_error, 0, sizeof test_error);
}

void check_ok(kp_result result, const char *call, const char *file, int line)
{
    if (result != KP_OK) {
        print_error("%s failed with code %d: %s\n", call, result, test_error.message);
        _fail(file, line);
    }
}

void check_fails(kp_result result, kp_result code, const char *words, const char *call,
                 const char *file, int line)
{
    if (result != code || test_error.code != code) {
        print_error("%s returned %d and reported %d (%s); expected %d\n", call, result,
                    test_error.code, test_error.message, code);
        _fail(file, line);
    }
    check_contains(test_error.message, words, file, line);
}
