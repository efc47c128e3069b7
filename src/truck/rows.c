// The fields of a row, and warnings about it.
#include "truck/reader.h"

#define LARGEST_INTEGER 1e9F

// The length of the separator at `at`, or 0. A no-break space counts, in UTF-8 or Latin-1.
static size_t separator_length(struct kpi_span line, size_t at, const char *separators)
{
    const unsigned char c = (unsigned char)line.start[at];
    if (c == 0xC2 && at + 1 < line.length && (unsigned char)line.start[at + 1] == 0xA0) {
        return 2;
    }
    if (c == 0xA0) {
        return at == 0 || (unsigned char)line.start[at - 1] < 0x80;
    }
    return c <= ' ' || ((c < '0' || c > '9') && strchr(separators, c) != NULL);
}

static bool starts_comment(struct kpi_span line, size_t at)
{
    return line.start[at] == ';' ||
           (line.start[at] == '/' && at + 1 < line.length && line.start[at + 1] == '/');
}

void kpi_row_split(struct kpi_truck_row *row, struct kpi_span line, const char *separators)
{
    row->count = 0;
    size_t at = 0;
    while (at < line.length && row->count < KPI_ROW_FIELDS && !starts_comment(line, at)) {
        const size_t start = at;
        while (at < line.length && separator_length(line, at, separators) == 0 &&
               !starts_comment(line, at)) {
            at++;
        }
        if (at > start) {
            row->fields[row->count++] = (struct kpi_span){line.start + start, at - start};
        } else {
            at += separator_length(line, at, separators);
        }
    }
}

void kpi_truck_warn(struct kpi_truck_reader *reader, const char *format, ...)
{
    struct kpi_array *warnings = &reader->truck->warnings;
    if (reader->quiet) {
        return;
    }
    if (warnings->count == KP_MAX_TRUCK_WARNINGS) {
        reader->truck->unlisted_warnings++;
        return;
    }
    kp_truck_warning warning = {.size = sizeof warning, .line = reader->row.line};
    struct kpi_writer writer = kpi_writer_start(warning.message, sizeof warning.message);
    va_list arguments;
    va_start(arguments, format);
    kpi_write_list(&writer, format, arguments);
    va_end(arguments);
    if (kpi_array_push(warnings, &reader->model->memory) == NULL) {
        reader->fatal = KP_ERROR_NO_MEMORY;
        return;
    }
    kp_truck_warning *list = warnings->items;
    uint32_t at = warnings->count - 1;
    for (; at > 0 && list[at - 1].line > warning.line; at--) {
        list[at] = list[at - 1];
    }
    list[at] = warning;
}

void kpi_truck_settle(struct kpi_truck_reader *reader, kp_result result)
{
    if (reader->fatal != KP_OK || result == KP_OK) {
        return;
    }
    if (result == KP_ERROR_INVALID) {
        kpi_truck_warn(reader, "%s; the row is skipped", reader->error->message);
    } else {
        reader->fatal = result;
    }
}

static size_t skip_digits(struct kpi_span field, size_t at)
{
    while (at < field.length && field.start[at] >= '0' && field.start[at] <= '9') {
        at++;
    }
    return at;
}

static size_t skip_one_of(struct kpi_span field, size_t at, const char *letters)
{
    return at + (at < field.length && strchr(letters, field.start[at]) != NULL);
}

// Reads the number that a field begins with.
static bool leading_number(struct kpi_span field, double *value)
{
    const size_t sign = skip_one_of(field, 0, "+-");
    const size_t mantissa = skip_digits(field, skip_one_of(field, skip_digits(field, sign), "."));
    const size_t exponent =
        skip_digits(field, skip_one_of(field, skip_one_of(field, mantissa, "eE"), "+-"));
    return kpi_span_number((struct kpi_span){field.start, exponent}, value) ||
           kpi_span_number((struct kpi_span){field.start, mantissa}, value) ||
           kpi_span_number(field, value);
}

// As C libraries print such numbers, Microsoft's included.
static bool spells_non_finite(struct kpi_span field)
{
    static const char *const spellings[] = {"nan",      "inf",     "infinity", "nan(ind)",
                                            "1.#inf",   "1.#ind",  "1.#qnan",  "1.#inf00",
                                            "1.#ind00", "1.#qnan0"};
    const size_t sign = skip_one_of(field, 0, "+-");
    for (uint32_t i = 0; i < KPI_COUNT(spellings); i++) {
        if (kpi_span_equals((struct kpi_span){field.start + sign, field.length - sign},
                            spellings[i])) {
            return true;
        }
    }
    return false;
}

bool kpi_truck_is_number(struct kpi_span field)
{
    double value;
    return leading_number(field, &value) || spells_non_finite(field);
}

float kpi_truck_number(struct kpi_truck_reader *reader, struct kpi_span field)
{
    double value = 0;
    const bool whole = kpi_span_number(field, &value);
    if (!whole && !leading_number(field, &value)) {
        value = 0;
    }
    if (fabs(value) > FLT_MAX || (!whole && spells_non_finite(field))) {
        reader->fatal = KP_ERROR_PARSE;
        reader->not_finite = field;
        return 0;
    }
    if (!whole) {
        kpi_truck_warn(reader, "\"%S\" is not a number; it is read as %g", &field, value);
    }
    return (float)value;
}

float kpi_row_number(struct kpi_truck_reader *reader, uint32_t field, float absent)
{
    return field < reader->row.count ? kpi_truck_number(reader, reader->row.fields[field]) : absent;
}

int32_t kpi_row_integer(struct kpi_truck_reader *reader, uint32_t field, int32_t absent)
{
    return (int32_t)kpi_clamp(kpi_row_number(reader, field, (float)absent), -LARGEST_INTEGER,
                              LARGEST_INTEGER);
}

kp_result kpi_row_check_numeric(struct kpi_truck_reader *reader)
{
    if (!kpi_truck_is_number(reader->row.fields[0])) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "\"%S\" is not a number",
                        &reader->row.fields[0]);
    }
    return KP_OK;
}

bool kpi_row_has(const struct kpi_truck_reader *reader, uint32_t field, char letter)
{
    const struct kpi_span *fields = reader->row.fields;
    return field < reader->row.count &&
           memchr(fields[field].start, letter, fields[field].length) != NULL;
}

// The length of the well-formed UTF-8 sequence at `at`, or 0.
static size_t utf8_length(struct kpi_span text, size_t at)
{
    const unsigned char *bytes = (const unsigned char *)text.start + at;
    if (bytes[0] < 0x80) {
        return 1;
    }
    const size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || at + length > text.length) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    // Overlong forms, surrogates, and what lies past the last code point.
    const unsigned lead = (unsigned)bytes[0] << 8 | bytes[1];
    const bool excluded = (lead >= 0xE080 && lead < 0xE0A0) || (lead >= 0xEDA0 && lead < 0xEE00) ||
                          (lead >= 0xF080 && lead < 0xF090) || lead >= 0xF490;
    return excluded ? 0 : length;
}

void kpi_truck_copy_name(char *out, struct kpi_span text)
{
    memset(out, 0, KP_TRUCK_NAME_SIZE);
    size_t used = 0;
    for (size_t at = 0; at < text.length && used + 4 < KP_TRUCK_NAME_SIZE;) {
        const size_t length = utf8_length(text, at);
        if (length == 0) {
            const unsigned char c = (unsigned char)text.start[at++];
            out[used++] = (char)(0xC0 | c >> 6);
            out[used++] = (char)(0x80 | (c & 0x3F));
        }
        memcpy(out + used, text.start + at, length);
        used += length;
        at += length;
    }
}

kp_result kpi_truck_add(struct kpi_truck_reader *reader, enum kpi_part part, const void *def)
{
    union kpi_any_part checked;
    KPI_TRY(kpi_struct_read(&kpi_part_layouts[part], def, &checked, reader->error));
    return kpi_model_add(reader->model, part, &checked, reader->error);
}
