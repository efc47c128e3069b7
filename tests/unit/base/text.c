#include "support/test.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

static struct kpi_span span_of(const char *text)
{
    return (struct kpi_span){text, strlen(text)};
}

static void lines_split_at_any_line_end(void **state)
{
    (void)state;
    const char text[] = "\xEF\xBB\xBFone\r\ntwo\rthree\n\nfive";
    const char *const expected[] = {"one", "two", "three", "", "five"};
    struct kpi_lines lines = kpi_lines_start(text, sizeof text - 1);
    struct kpi_span line;
    for (uint32_t i = 0; i < COUNT(expected); i++) {
        assert_true(kpi_lines_next(&lines, &line));
        assert_true(kpi_span_equals(line, expected[i]));
        assert_int_equal(lines.number, i + 1);
    }
    assert_false(kpi_lines_next(&lines, &line));
}

static void numbers_read_as_the_c_library_reads_them(void **state)
{
    (void)state;
    struct random random = {1};
    for (int i = 0; i < 1000; i++) {
        const float mantissa = random_between(&random, -10, 10);
        char text[64];
        snprintf(text, sizeof text, "%.6fe%+04d", mantissa, (int)random_below(&random, 60) - 30);
        double number = 0;
        assert_true(kpi_span_number(span_of(text), &number));
        assert_within_percent(number, strtod(text, NULL), 1e-12);
    }
}

static void words_are_not_numbers(void **state)
{
    (void)state;
    const char *const words[] = {"", "-", ".", "1e", "1.2.3", "1 2", "12m", "nan"};
    for (uint32_t i = 0; i < COUNT(words); i++) {
        double number = 0;
        assert_false(kpi_span_number(span_of(words[i]), &number));
    }
}

static void a_full_buffer_stays_ended_and_goes_on_counting(void **state)
{
    (void)state;
    char buffer[8];
    struct kpi_writer writer = kpi_writer_start(buffer, sizeof buffer);
    kpi_write(&writer, "%s %u", "wheel", 1234U);
    assert_string_equal(buffer, "wheel 1");
    assert_int_equal(writer.length, strlen("wheel 1234"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_split_at_any_line_end),
        cmocka_unit_test(numbers_read_as_the_c_library_reads_them),
        cmocka_unit_test(words_are_not_numbers),
        cmocka_unit_test(a_full_buffer_stays_ended_and_goes_on_counting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
