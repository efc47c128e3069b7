#include "support/random.h"

#include <math.h>

#define SHORTEST_DRAW 0.1F // Shorter vectors would show the grid of the floats once scaled up.

// SplitMix64 (Steele, Lea and Flood, 2014).
uint64_t random_bits(struct random *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

uint32_t random_below(struct random *random, uint32_t count)
{
    return (uint32_t)(((random_bits(random) >> 32U) * count) >> 32U);
}

float random_between(struct random *random, float low, float high)
{
    const double share = (double)(random_bits(random) >> 11U) * 0x1p-53;
    return (float)(low + share * ((double)high - low));
}

kp_vec3 random_vector(struct random *random, float limit)
{
    const float x = random_between(random, -limit, limit);
    const float y = random_between(random, -limit, limit);
    const float z = random_between(random, -limit, limit);
    return (kp_vec3){x, y, z};
}

// Draws from a ball of three dimensions, or of four if `reach` is 1, and scales to its surface.
static kp_quat on_unit_sphere(struct random *random, float reach)
{
    for (;;) {
        const kp_vec3 v = random_vector(random, 1);
        const float w = random_between(random, -reach, reach);
        const float length = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z + w * w);
        if (length > SHORTEST_DRAW && length <= 1) {
            return (kp_quat){v.x / length, v.y / length, v.z / length, w / length};
        }
    }
}

kp_vec3 random_direction(struct random *random)
{
    const kp_quat point = on_unit_sphere(random, 0);
    return (kp_vec3){point.x, point.y, point.z};
}

kp_quat random_rotation(struct random *random)
{
    return on_unit_sphere(random, 1);
}
