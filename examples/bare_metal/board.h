// What the program needs of the machine that it runs on.
#ifndef EXAMPLES_BARE_METAL_BOARD_H
#define EXAMPLES_BARE_METAL_BOARD_H

#include <stdint.h>

void board_print(const char *text);

// The most bytes of stack used so far, or 0 where that is not known.
uint32_t board_stack_used(void);

#endif
