#include "common/json.h"

#include <math.h>
#include <stdio.h>

static int depth;
static bool is_first = true; // In the innermost object or array.

size_t utf8_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    const unsigned lead = bytes[0];
    if (lead < 0x80) {
        return 1;
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return 0;
    }
    const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;

    // The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF.
    const unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length; i++) {
        if (bytes[i] < (i == 1 ? low : 0x80) || bytes[i] > (i == 1 ? high : 0xBF)) {
            return 0;
        }
    }
    return length;
}

static void write_string(const char *text)
{
    putchar('"');
    while (*text != '\0') {
        const size_t length = utf8_length(text);
        if (length == 0) {
            fputs("\\ufffd", stdout);
        } else if ((unsigned char)*text < ' ') {
            printf("\\u%04x", (unsigned)*text);
        } else if (*text == '"' || *text == '\\') {
            printf("\\%c", *text);
        } else {
            fwrite(text, 1, length, stdout);
        }
        text += length > 0 ? length : 1;
    }
    putchar('"');
}

static void begin_value(const char *key)
{
    if (depth > 0) {
        printf("%s\n%*s", is_first ? "" : ",", 2 * depth, "");
    }
    is_first = false;
    if (key != NULL) {
        write_string(key);
        fputs(": ", stdout);
    }
}

static void open_bracket(const char *key, char bracket)
{
    begin_value(key);
    putchar(bracket);
    depth++;
    is_first = true;
}

static void close_bracket(char bracket)
{
    depth--;
    if (!is_first) {
        printf("\n%*s", 2 * depth, "");
    }
    is_first = false;
    printf("%c%s", bracket, depth == 0 ? "\n" : "");
}

void json_begin_object(const char *key)
{
    open_bracket(key, '{');
}

void json_end_object(void)
{
    close_bracket('}');
}

void json_begin_array(const char *key)
{
    open_bracket(key, '[');
}

void json_end_array(void)
{
    close_bracket(']');
}

void json_number(const char *key, double value)
{
    begin_value(key);
    if (isfinite(value)) {
        printf("%.9g", value);
    } else {
        fputs("null", stdout);
    }
}

void json_boolean(const char *key, bool value)
{
    begin_value(key);
    fputs(value ? "true" : "false", stdout);
}

void json_text(const char *key, const char *text)
{
    begin_value(key);
    write_string(text);
}
