// Writes one JSON value to stdout. A key is null inside an array and at the top.
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include <stdbool.h>
#include <stddef.h>

void json_begin_object(const char *key);
void json_end_object(void);
void json_begin_array(const char *key);
void json_end_array(void);

// A number that is not finite is written as null.
void json_number(const char *key, double value);
void json_boolean(const char *key, bool value);
void json_text(const char *key, const char *text);

// The bytes of the UTF-8 character that `text` starts with, or 0 if it is not one.
size_t utf8_length(const char *text);

#endif
