// An ordinary computer, to compare with.
#include "board.h"

#include <stdio.h>

void board_print(const char *text)
{
    fputs(text, stdout);
}

uint32_t board_stack_used(void)
{
    return 0;
}
