#include "base/text.h"

enum {
    LONGEST_QUOTATION = 48, // bytes
    MESSAGE_DIGITS = 6,
    FLOAT_DIGITS = 9, // Enough to tell any two floats apart.
    LARGEST_EXPONENT = 400
};

static double scale_by_ten(double value, int32_t exponent)
{
    // Powers of ten up to 1e22 are exact.
    while (exponent != 0) {
        const int32_t magnitude = exponent < 0 ? -exponent : exponent;
        const int32_t step = magnitude < 22 ? magnitude : 22;
        double power = 1;
        for (int32_t i = 0; i < step; i++) {
            power *= 10;
        }
        value = exponent < 0 ? value / power : value * power;
        exponent += exponent < 0 ? step : -step;
    }
    return value;
}

struct kpi_writer kpi_writer_start(char *buffer, uint64_t capacity)
{
    if (buffer != NULL && capacity > 0) {
        buffer[0] = '\0';
    }
    const size_t room = capacity < SIZE_MAX ? (size_t)capacity : SIZE_MAX;
    return (struct kpi_writer){buffer, buffer != NULL ? room : 0, 0};
}

static void write_char(struct kpi_writer *writer, char c)
{
    if (writer->length + 1 < writer->capacity) {
        writer->buffer[writer->length] = c;
        writer->buffer[writer->length + 1] = '\0';
    }
    writer->length++;
}

static void write_string(struct kpi_writer *writer, const char *text)
{
    for (; *text != '\0'; text++) {
        write_char(writer, *text);
    }
}

// Writes `digits` with a point before its last `decimals` digits.
static void write_digits(struct kpi_writer *writer, uint64_t digits, int32_t decimals)
{
    char reversed[32];
    int32_t count = 0;
    do {
        reversed[count++] = (char)('0' + digits % 10);
        digits /= 10;
    } while (digits != 0 || count <= decimals);
    while (count > 0) {
        if (count == decimals) {
            write_char(writer, '.');
        }
        write_char(writer, reversed[--count]);
    }
}

// Writes digits * 10^exponent, in scientific form where that is easier to read.
static void write_decimal(struct kpi_writer *writer, uint64_t digits, int32_t exponent)
{
    for (; digits % 10 == 0; digits /= 10) {
        exponent++;
    }
    int32_t decimals = 0;
    for (uint64_t rest = digits / 10; rest != 0; rest /= 10) {
        decimals++;
    }
    const int32_t magnitude = exponent + decimals;
    if (magnitude < -4 || magnitude > 8) {
        write_digits(writer, digits, decimals);
        write_string(writer, magnitude < 0 ? "e-" : "e");
        write_digits(writer, (uint64_t)(magnitude < 0 ? -magnitude : magnitude), 0);
        return;
    }
    for (; exponent > 0; exponent--) {
        digits *= 10;
    }
    write_digits(writer, digits, -exponent);
}

static void write_number(struct kpi_writer *writer, double value, bool exact_float)
{
    if (value < 0) {
        write_char(writer, '-');
        value = -value;
    }
    if (!(value > 0 && value <= DBL_MAX)) {
        const char *not_finite = value > 0 ? "infinity" : "NaN";
        write_string(writer, value == 0 ? "0" : not_finite);
        return;
    }
    int32_t magnitude = 0;
    while (scale_by_ten(value, -magnitude) >= 10) {
        magnitude++;
    }
    while (scale_by_ten(value, -magnitude) < 1) {
        magnitude--;
    }
    for (int32_t count = MESSAGE_DIGITS;; count++) {
        const int32_t exponent = magnitude - count + 1;
        const uint64_t digits = (uint64_t)(2 * scale_by_ten(value, -exponent) + 1) / 2;
        if (!exact_float || count == FLOAT_DIGITS ||
            (float)scale_by_ten((double)digits, exponent) == (float)value) {
            write_decimal(writer, digits, exponent);
            return;
        }
    }
}

static void write_quotation(struct kpi_writer *writer, const struct kpi_span *span)
{
    for (size_t i = 0; i < span->length && i < LONGEST_QUOTATION; i++) {
        const unsigned char c = (unsigned char)span->start[i];
        write_char(writer, (char)(c >= ' ' && c <= '~' ? c : '?'));
    }
    if (span->length > LONGEST_QUOTATION) {
        write_string(writer, "...");
    }
}

void kpi_write_list(struct kpi_writer *writer, const char *format, va_list arguments)
{
    for (; *format != '\0'; format++) {
        if (*format != '%') {
            write_char(writer, *format);
            continue;
        }
        format++;
        if (*format == 's') {
            write_string(writer, va_arg(arguments, const char *));
        } else if (*format == 'u') {
            write_digits(writer, va_arg(arguments, uint32_t), 0);
        } else if (*format == 'S') {
            write_quotation(writer, va_arg(arguments, const struct kpi_span *));
        } else {
            write_number(writer, va_arg(arguments, double), *format == 'f');
        }
    }
}

void kpi_write(struct kpi_writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    kpi_write_list(writer, format, arguments);
    va_end(arguments);
}

static bool span_starts_with(struct kpi_span span, const char *prefix)
{
    return span.length >= strlen(prefix) && memcmp(span.start, prefix, strlen(prefix)) == 0;
}

static struct kpi_span span_skip(struct kpi_span span, size_t count)
{
    return (struct kpi_span){span.start + count, span.length - count};
}

struct kpi_lines kpi_lines_start(const char *text, size_t length)
{
    const struct kpi_span all = {text, length};
    return (struct kpi_lines){span_skip(all, span_starts_with(all, "\xEF\xBB\xBF") ? 3 : 0), 0};
}

bool kpi_lines_next(struct kpi_lines *lines, struct kpi_span *line)
{
    if (lines->rest.start == NULL) {
        return false;
    }
    *line = kpi_span_split(&lines->rest, "\r\n");
    if (lines->rest.length > 0 && lines->rest.start[-1] == '\r' && lines->rest.start[0] == '\n') {
        lines->rest = span_skip(lines->rest, 1);
    }
    lines->number++;
    return true;
}

bool kpi_text_is_binary(const char *text, size_t length)
{
    // A host may well count the zero that ends its string.
    return length > 1 && memchr(text, 0, length - 1) != NULL;
}

// The length of the blank that starts at `at`: a control byte, a space or a no-break space.
static size_t blank_length(struct kpi_span span, size_t at)
{
    if ((unsigned char)span.start[at] <= ' ') {
        return 1;
    }
    return span_starts_with(span_skip(span, at), "\xC2\xA0") ? 2 : 0;
}

struct kpi_span kpi_span_trim(struct kpi_span span)
{
    while (span.length > 0 && blank_length(span, 0) > 0) {
        span = span_skip(span, blank_length(span, 0));
    }
    for (;;) {
        if (span.length > 0 && blank_length(span, span.length - 1) == 1) {
            span.length--;
        } else if (span.length > 1 && blank_length(span, span.length - 2) == 2) {
            span.length -= 2;
        } else {
            return span;
        }
    }
}

struct kpi_span kpi_span_split(struct kpi_span *rest, const char *separators)
{
    struct kpi_span head = *rest;
    *rest = (struct kpi_span){NULL, 0};
    for (size_t i = 0; i < head.length; i++) {
        if (head.start[i] != '\0' && strchr(separators, head.start[i]) != NULL) {
            *rest = span_skip(head, i + 1);
            head.length = i;
        }
    }
    return kpi_span_trim(head);
}

struct kpi_span kpi_span_unquote(struct kpi_span span)
{
    // Word processors turn plain quotes into these.
    static const char *const pairs[][2] = {{"'", "'"},
                                           {"\"", "\""},
                                           {"\xE2\x80\x98", "\xE2\x80\x99"},
                                           {"\xE2\x80\x9C", "\xE2\x80\x9D"}};
    for (uint32_t i = 0; i < KPI_COUNT(pairs); i++) {
        const size_t width = strlen(pairs[i][0]);
        if (span.length >= 2 * width && span_starts_with(span, pairs[i][0]) &&
            span_starts_with(span_skip(span, span.length - width), pairs[i][1])) {
            return kpi_span_trim((struct kpi_span){span.start + width, span.length - 2 * width});
        }
    }
    return span;
}

static int lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool kpi_span_equals(struct kpi_span span, const char *word)
{
    for (size_t i = 0; i < span.length; i++) {
        if (word[i] == '\0' || lower_case(span.start[i]) != lower_case(word[i])) {
            return false;
        }
    }
    return word[span.length] == '\0';
}

// Takes an optional sign, and returns whether it was a minus, plain or typographic.
static bool take_sign(struct kpi_span *span)
{
    if (span_starts_with(*span, "\xE2\x88\x92")) {
        *span = span_skip(*span, 3);
        return true;
    }
    const bool minus = span_starts_with(*span, "-");
    if (minus || span_starts_with(*span, "+")) {
        *span = span_skip(*span, 1);
    }
    return minus;
}

// Takes digits into `digits` while it has room. Returns how many there were, and counts in `kept`
// those that fitted.
static int32_t take_digits(struct kpi_span *span, uint64_t *digits, int32_t *kept)
{
    int32_t count = 0;
    *kept = 0;
    for (; span->length > 0 && span->start[0] >= '0' && span->start[0] <= '9'; count++) {
        if (*digits < UINT64_MAX / 100) {
            *digits = *digits * 10 + (uint64_t)(span->start[0] - '0');
            ++*kept;
        }
        *span = span_skip(*span, 1);
    }
    return count;
}

bool kpi_span_number(struct kpi_span span, double *out)
{
    const bool negative = take_sign(&span);
    uint64_t digits = 0;
    int32_t kept = 0;
    int32_t count = take_digits(&span, &digits, &kept);
    int32_t exponent = count - kept;
    if (span_starts_with(span, ".")) {
        span = span_skip(span, 1);
        count += take_digits(&span, &digits, &kept);
        exponent -= kept;
    }
    // Fortran programs write D for E.
    if (span.length > 0 && (lower_case(span.start[0]) == 'e' || lower_case(span.start[0]) == 'd')) {
        span = span_skip(span, 1);
        const bool down = take_sign(&span);
        uint64_t power = 0;
        if (take_digits(&span, &power, &kept) == 0) {
            return false;
        }
        const int32_t bounded = power > LARGEST_EXPONENT ? LARGEST_EXPONENT : (int32_t)power;
        exponent += down ? -bounded : bounded;
    }
    if (count == 0 || span.length > 0) {
        return false;
    }
    const double value = scale_by_ten((double)digits, exponent);
    *out = negative ? -value : value;
    return true;
}
