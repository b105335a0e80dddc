/* Seeded random numbers (SplitMix64), the same on every machine: `struct random r = {seed};`. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}

/* From 0 to bound - 1. */
static inline int random_below(struct random *random, int bound)
{
    return (int)(random_next(random) % (uint64_t)bound);
}

static inline bool random_one_in(struct random *random, int count)
{
    return random_below(random, count) == 0;
}

#endif
