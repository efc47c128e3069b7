// What this CPU can do, and its floating-point modes.
#ifndef KPI_MATH_CPU_H
#define KPI_MATH_CPU_H

#include "base/platform.h"

#if defined(__x86_64__) || defined(_M_X64)
#define KPI_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define KPI_AARCH64 1
#endif

bool kpi_cpu_has_avx2(void);
bool kpi_cpu_has_avx512(void); // F and DQ.

// False if the compiler fused a multiplication and an addition.
bool kpi_arithmetic_is_strict(void);

// Rounds to nearest and keeps subnormals, whatever the host has set. Returns the host's modes.
uint64_t kpi_float_modes_enter(void);
void kpi_float_modes_leave(uint64_t modes);

#endif
