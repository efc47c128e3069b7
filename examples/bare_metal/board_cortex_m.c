// A Cortex-M4F from reset, with no operating system and no heap. It talks by semihosting.
#include "board.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEMIHOSTING_WRITE = 0x04,
    SEMIHOSTING_EXIT = 0x18,
    EXIT_REASON_DONE = 0x20026,
    EXIT_REASON_ERROR = 0x20023,
    FPU_FULL_ACCESS = 0xF << 20,
    STACK_PAINT = 0x57ACC0DE,
    RESET_FRAME_WORDS = 16 // Left unpainted, since they are in use.
};

#define COPROCESSOR_ACCESS (*(volatile uint32_t *)0xE000ED88)

// From cortex_m.ld.
extern uint32_t stack_bottom[], stack_top[];
extern char data_image[], data_start[], data_end[], bss_start[], bss_end[];

int main(void);
void board_reset(void);

static void semihost(uint32_t operation, uintptr_t argument)
{
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void board_print(const char *text)
{
    semihost(SEMIHOSTING_WRITE, (uintptr_t)text);
}

static void stop_on_fault(void)
{
    board_print("fault\n");
    semihost(SEMIHOSTING_EXIT, EXIT_REASON_ERROR);
}

// Kingpin names these as its default allocator. A world in one block never calls them.
void *malloc(size_t size)
{
    (void)size;
    stop_on_fault();
    return NULL;
}

void free(void *block)
{
    (void)block;
    stop_on_fault();
}

uint32_t board_stack_used(void)
{
    const uint32_t *word = stack_bottom;
    while (*word == STACK_PAINT) {
        word++;
    }
    return (uint32_t)((uintptr_t)stack_top - (uintptr_t)word);
}

void board_reset(void)
{
    COPROCESSOR_ACCESS |= FPU_FULL_ACCESS;
    __asm__ volatile("dsb\n isb");
    const uintptr_t words = ((uintptr_t)stack_top - (uintptr_t)stack_bottom) / sizeof(uint32_t);
    for (uintptr_t i = 0; i < words - RESET_FRAME_WORDS; i++) {
        ((volatile uint32_t *)stack_bottom)[i] = STACK_PAINT;
    }
    memcpy(data_start, data_image, (uintptr_t)data_end - (uintptr_t)data_start);
    memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
    semihost(SEMIHOSTING_EXIT, main() == 0 ? EXIT_REASON_DONE : EXIT_REASON_ERROR);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void); // Reset, non-maskable interrupt, hard fault.
} VECTORS = {stack_top, {board_reset, stop_on_fault, stop_on_fault}};
