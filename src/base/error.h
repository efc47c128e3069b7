// Failing with a sentence. The formats are those of kpi_write().
#ifndef KPI_BASE_ERROR_H
#define KPI_BASE_ERROR_H

#include "base/text.h"

void kpi_error_set(kp_error *error, kp_result code, const char *format, ...);

// Fills `error`, if there is one, and evaluates to `code`.
#define KPI_FAIL(error, code, ...) (kpi_error_set((error), (code), __VA_ARGS__), (code))

// Returns from the calling function, naming the argument, if it is null.
#define KPI_NEED(pointer, error)                                                                   \
    KPI_TRY((pointer) != NULL ? KP_OK : KPI_FAIL((error), KP_ERROR_NULL, "%s is null", #pointer))

void kpi_error_prefix(kp_error *error, const char *what, uint32_t index);

// Passes `result` on. A failure's message gains a prefix such as "wheel 2: ".
KPI_INLINE kp_result kpi_error_within(kp_result result, const char *what, uint32_t index,
                                      kp_error *error)
{
    if (result != KP_OK) {
        kpi_error_prefix(error, what, index);
    }
    return result;
}

// Passes `result` on. A failure becomes a parse error on that line of a file.
kp_result kpi_error_on_line(kp_result result, uint32_t line, kp_error *error);

KPI_INLINE kp_result kpi_error_no_memory(const char *what, kp_error *error)
{
    return KPI_FAIL(error, KP_ERROR_NO_MEMORY, "the allocator refused memory for %s", what);
}

#endif
