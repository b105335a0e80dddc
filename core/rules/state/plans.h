/* Battle plans as sets, so that "can this answer still be reached" and "can this promise still be
 * kept" are intersections. */
#ifndef CORE_RULES_STATE_PLANS_H
#define CORE_RULES_STATE_PLANS_H

#include "core/event.h"

enum { DIAL_HALVES = 2 * MOST_DIAL + 2 };

/* For each dial, counted in halves, the set of amounts of support. */
struct plans {
    uint64_t support[DIAL_HALVES];
};

/* What a counter may add to a plan, in halves: without a spice, and with one (0: it cannot take
 * one). */
struct strength {
    int plain, supported;
};

/* Only the plan that dials nothing. */
#define NO_DIAL ((struct plans){.support = {BIT(0)}})

struct plans plans_any(void);

/* Those of up to that many counters of one strength, which a spice doubles if they take one. */
struct plans plans_of(int counters, struct strength strength);

/* Adds up to that many counters to each plan; or with `all`, just that many. */
void plans_add(struct plans *plans, int counters, struct strength strength, bool all);

/* Those whose dial or support passes the test against the value, itself in halves for a dial. */
struct plans plans_where(int part, int test, int value);
struct plans plans_promised(const struct promise_event *promise);
void plans_keep(struct plans *plans, const struct plans *others);
void plans_join(struct plans *plans, const struct plans *others);
bool plans_meet(const struct plans *a, const struct plans *b);

/* Whether one of them is that plan. If it gives no support, any will do. */
static inline bool plans_have(const struct plans *plans, const struct plan_event *plan)
{
    uint64_t support = plans->support[2 * plan->dial + plan->half];
    return (plan->support.given ? support & BIT(plan->support.value) : support) != 0;
}

#endif
