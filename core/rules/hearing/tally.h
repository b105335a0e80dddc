/* Counts that later rules build on. State never forks, so when an outcome is unresolved a tally
 * keeps each amount with the readings that give it, and a rule that reads it is run for each. */
#ifndef CORE_RULES_HEARING_TALLY_H
#define CORE_RULES_HEARING_TALLY_H

#include "core/rules/hearing/reading.h"

/* All of some terms, which stand in the doubts' pool. No terms: always. */
struct condition {
    uint32_t first, count;
};

/* All zeros is 0. A copy keeps its value, since doubts are only ever added in front. */
struct tally {
    int64_t certain;
    uint32_t newest; /* its newest doubt, counted from 1 */
    uint32_t doubts;
};

/* One game's conditions and conditional amounts. */
struct doubts {
    struct term *terms;
    size_t term_count, term_capacity;
    struct doubt *amounts;
    size_t count, capacity;
};

bool condition_holds(const struct doubts *doubts, struct condition condition,
                     struct reading *reading);

int64_t tally_doubtful(const struct doubts *doubts, struct tally tally, struct reading *reading);

static inline int64_t tally_read(const struct doubts *doubts, struct tally tally,
                                 struct reading *reading)
{
    return tally.certain + (tally.doubts ? tally_doubtful(doubts, tally, reading) : 0);
}

/* False if memory ran out. */
bool tally_add_doubt(struct doubts *doubts, struct tally *tally, int64_t amount,
                     struct condition condition);

/* Gives up on a tally: whatever reads it is unresolved. */
void tally_lose(struct tally *tally);

void doubts_free(struct doubts *doubts);

#endif
