#include "base/sort.h"

enum {
    LONGEST_INSERTION_SORT = 24
};

static void sift_down(uint64_t *keys, uint32_t root, uint32_t count)
{
    const uint64_t key = keys[root];
    while (root < count / 2) {
        uint32_t child = 2 * root + 1;
        child += child + 1 < count && keys[child + 1] > keys[child];
        if (keys[child] <= key) {
            break;
        }
        keys[root] = keys[child];
        root = child;
    }
    keys[root] = key;
}

void kpi_sort(uint64_t *keys, uint32_t count)
{
    if (count <= LONGEST_INSERTION_SORT) {
        for (uint32_t i = 1; i < count; i++) {
            const uint64_t key = keys[i];
            uint32_t place = i;
            for (; place > 0 && keys[place - 1] > key; place--) {
                keys[place] = keys[place - 1];
            }
            keys[place] = key;
        }
        return;
    }
    for (uint32_t i = count / 2; i-- > 0;) {
        sift_down(keys, i, count);
    }
    while (count-- > 1) {
        const uint64_t largest = keys[0];
        keys[0] = keys[count];
        keys[count] = largest;
        sift_down(keys, 0, count);
    }
}
