#include "base/error.h"

void kpi_error_set(kp_error *error, kp_result code, const char *format, ...)
{
    if (error == NULL) {
        return;
    }
    error->code = code;
    error->line = 0;
    struct kpi_writer writer = kpi_writer_start(error->message, sizeof error->message);
    va_list arguments;
    va_start(arguments, format);
    kpi_write_list(&writer, format, arguments);
    va_end(arguments);
}

void kpi_error_prefix(kp_error *error, const char *what, uint32_t index)
{
    if (error != NULL) {
        const kp_error inner = *error;
        kpi_error_set(error, inner.code, "%s %u: %s", what, index, inner.message);
    }
}

kp_result kpi_error_on_line(kp_result result, uint32_t line, kp_error *error)
{
    if (result == KP_OK) {
        return KP_OK;
    }
    if (error != NULL) {
        kpi_error_prefix(error, "line", line);
        error->code = KP_ERROR_PARSE;
        error->line = line;
    }
    return KP_ERROR_PARSE;
}
