// Text in and out, without stdio or the locale.
#ifndef KPI_BASE_TEXT_H
#define KPI_BASE_TEXT_H

#include "base/platform.h"

#include <stdarg.h>

// A run of bytes that need not end in zero.
struct kpi_span {
    const char *start;
    size_t length;
};

// Appends to a buffer, which stays zero-ended. `length` goes on counting once it is full.
struct kpi_writer {
    char *buffer;
    size_t capacity;
    size_t length;
};

struct kpi_writer kpi_writer_start(char *buffer, uint64_t capacity);

// Formats: %s string, %u uint32_t, %g double to six digits, %f a float to as few digits as read
// back exactly, and %S a `const struct kpi_span *` of the user's, cut short and made printable.
void kpi_write(struct kpi_writer *writer, const char *format, ...);
void kpi_write_list(struct kpi_writer *writer, const char *format, va_list arguments);

// Splits a file into lines, whatever its line ends and with or without a byte order mark.
struct kpi_lines {
    struct kpi_span rest;
    uint32_t number; // Of the line last returned, from 1.
};

struct kpi_lines kpi_lines_start(const char *text, size_t length);
bool kpi_lines_next(struct kpi_lines *lines, struct kpi_span *line);

// Whether the bytes are UTF-16 or binary, which no reader takes.
bool kpi_text_is_binary(const char *text, size_t length);

struct kpi_span kpi_span_trim(struct kpi_span span);

// Returns what precedes the first of `separators`, trimmed, and leaves what follows it in `rest`.
// Where there is none, returns all and sets `rest->start` to null.
struct kpi_span kpi_span_split(struct kpi_span *rest, const char *separators);

// Takes off one pair of quotes, if there is one.
struct kpi_span kpi_span_unquote(struct kpi_span span);

// Ignores letter case.
bool kpi_span_equals(struct kpi_span span, const char *word);

// Reads a decimal number that fills the whole span. One too large for a double reads as infinite.
bool kpi_span_number(struct kpi_span span, double *out);

#endif
