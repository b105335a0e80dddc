#include "core/rules/state/plans.h"

#include <assert.h>

#define ANY_SUPPORT (BIT(MOST_DIAL + 1) - 1)

struct plans plans_any(void)
{
    return plans_where(PART_SUPPORT, TEST_AT_LEAST, 0);
}

struct plans plans_of(int counters, struct strength strength)
{
    assert(!strength.supported || strength.supported == 2 * strength.plain);
    struct plans plans = {{0}};
    int most = strength.supported ? 2 * counters : counters;
    for (int steps = 0; steps <= most && steps * strength.plain < DIAL_HALVES; steps++) {
        int least_support = steps > counters ? steps - counters : 0;
        int most_support = strength.supported ? steps / 2 : 0;
        plans.support[steps * strength.plain] = BIT(most_support + 1) - BIT(least_support);
    }
    return plans;
}

void plans_add(struct plans *plans, int counters, struct strength strength, bool all)
{
    int top = DIAL_HALVES - 1;
    while (counters > 0 && top > 0 && !plans->support[top])
        top--;
    for (int counter = 0; counter < counters; counter++) {
        top += strength.supported ? strength.supported : strength.plain;
        for (int dial = top < DIAL_HALVES ? top : DIAL_HALVES - 1; dial >= 0; dial--) {
            uint64_t support = all ? 0 : plans->support[dial];
            if (dial >= strength.plain)
                support |= plans->support[dial - strength.plain];
            if (strength.supported && dial >= strength.supported)
                support |= plans->support[dial - strength.supported] << 1;
            plans->support[dial] = support;
        }
    }
}

struct plans plans_where(int part, int test, int value)
{
    struct plans plans;
    for (int dial = 0; dial < DIAL_HALVES; dial++) {
        if (part == PART_DIAL) {
            bool passes = test == TEST_IS         ? dial == value
                          : test == TEST_AT_LEAST ? dial >= value
                                                  : dial <= value;
            plans.support[dial] = passes ? ANY_SUPPORT : 0;
        } else {
            uint64_t below = BIT(value) - 1;
            plans.support[dial] = test == TEST_IS         ? BIT(value)
                                  : test == TEST_AT_LEAST ? ANY_SUPPORT & ~below
                                                          : below | BIT(value);
        }
    }
    return plans;
}

struct plans plans_promised(const struct promise_event *promise)
{
    struct plans plans = promise->join == JOIN_AND ? plans_any() : (struct plans){{0}};
    for (size_t i = 0; i < promise->claims.count; i++) {
        const struct claim *claim = &promise->claims.items[i];
        struct plans passing =
            plans_where(claim->part, claim->test,
                        claim->part == PART_DIAL ? 2 * claim->value + claim->half : claim->value);
        for (int dial = 0; dial < DIAL_HALVES; dial++)
            plans.support[dial] = promise->join == JOIN_AND
                                      ? plans.support[dial] & passing.support[dial]
                                      : plans.support[dial] | passing.support[dial];
    }
    for (int dial = 0; promise->reply == REPLY_NO && dial < DIAL_HALVES; dial++)
        plans.support[dial] ^= ANY_SUPPORT;
    return plans;
}

void plans_keep(struct plans *plans, const struct plans *others)
{
    for (int dial = 0; dial < DIAL_HALVES; dial++)
        plans->support[dial] &= others->support[dial];
}

void plans_join(struct plans *plans, const struct plans *others)
{
    for (int dial = 0; dial < DIAL_HALVES; dial++)
        plans->support[dial] |= others->support[dial];
}

bool plans_meet(const struct plans *a, const struct plans *b)
{
    uint64_t shared = 0;
    for (int dial = 0; dial < DIAL_HALVES; dial++)
        shared |= a->support[dial] & b->support[dial];
    return shared != 0;
}
