// What the library demands of the compiler. Every source file reaches this header before it does
// any arithmetic.
#ifndef KPI_BASE_PLATFORM_H
#define KPI_BASE_PLATFORM_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Kingpin needs IEEE arithmetic: build it without fast-math"
#endif
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2
#error "Kingpin needs floats without excess precision: on x86, build with -msse2 -mfpmath=sse"
#endif

// A fused multiply-add rounds once, not twice, and so gives other bits.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && !defined(KPI_CONTRACTION_IS_OFF)
#pragma GCC optimize("fp-contract=off")
#endif

#include "kingpin/types.h"

// Without optimisation, forced inlining would triple the time that it takes to compile.
#if defined(__OPTIMIZE_SIZE__) || (defined(__GNUC__) && !defined(__OPTIMIZE__))
#define KPI_INLINE static inline __attribute__((unused))
#elif defined(__GNUC__)
#define KPI_INLINE static inline __attribute__((always_inline, unused))
#elif defined(_MSC_VER)
#include <intrin.h>
#define KPI_INLINE static __forceinline
#else
#define KPI_INLINE static inline
#endif

// Before a loop of a few turns whose count is a constant.
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define KPI_UNROLLED _Pragma("GCC unroll 20")
#else
#define KPI_UNROLLED
#endif

#define KPI_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// Declares a table of kernels for every instruction set. A build defines those of its processor.
#define KPI_ON_ALL_LANES(name)                                                                     \
    name##_scalar, name##_sse2, name##_avx2, name##_avx512, name##_neon, name##_wasm

#define KPI_LANE_SETS 7 // Of a table by KP_LANES_ value.

// For declarations that a macro makes, which src/package/amalgamate.py cannot find and rewrite.
#ifndef KPI_EXTERN
#define KPI_EXTERN extern
#endif

// The index that names nothing.
#define KPI_NONE UINT32_MAX

// Returns from the calling function if `call` fails.
#define KPI_TRY(call)                                                                              \
    do {                                                                                           \
        const kp_result kpi_tried = (call);                                                        \
        if (kpi_tried != KP_OK) {                                                                  \
            return kpi_tried;                                                                      \
        }                                                                                          \
    } while (0)

// The position of the lowest set bit; `bits` is not 0.
KPI_INLINE uint32_t kpi_lowest_bit(uint32_t bits)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(bits);
#else
    uint32_t position = 0;
    while (((bits >> position) & 1U) == 0) {
        position++;
    }
    return position;
#endif
}

KPI_INLINE uint32_t kpi_bit_count(uint32_t bits)
{
    uint32_t count = 0;
    for (; bits != 0; bits &= bits - 1) {
        count++;
    }
    return count;
}

// Starts to fetch memory that will soon be read.
KPI_INLINE void kpi_prefetch(const void *address)
{
#if defined(__GNUC__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

// Also takes it from the caches of other cores. On x86 the builtin would need a compiler flag.
KPI_INLINE void kpi_prefetch_to_write(const void *address)
{
#if defined(__GNUC__) && defined(__x86_64__)
    __asm__("prefetchw %0" : : "m"(*(const char *)address));
#elif defined(__GNUC__)
    __builtin_prefetch(address, 1);
#else
    (void)address;
#endif
}

KPI_INLINE uint32_t kpi_min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

KPI_INLINE uint32_t kpi_max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

#endif
