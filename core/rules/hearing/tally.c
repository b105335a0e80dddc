#include "core/rules/hearing/tally.h"

#include <stdlib.h>

/* Past this many, following a tally's doubts would cost more than the events that caused them. */
enum { MOST_DOUBTS = 128 };

struct doubt {
    int64_t amount;
    struct condition condition;
    uint32_t older;
};

bool condition_holds(const struct doubts *doubts, struct condition condition,
                     struct reading *reading)
{
    for (uint32_t i = 0; i < condition.count; i++) {
        if (!reading_holds(reading, doubts->terms[condition.first + i]))
            return false;
    }
    return true;
}

int64_t tally_doubtful(const struct doubts *doubts, struct tally tally, struct reading *reading)
{
    if (tally.doubts > MOST_DOUBTS) {
        reading->lost = true;
        return 0;
    }
    int64_t sum = 0;
    for (uint32_t at = tally.newest; at != 0; at = doubts->amounts[at - 1].older) {
        if (condition_holds(doubts, doubts->amounts[at - 1].condition, reading))
            sum += doubts->amounts[at - 1].amount;
    }
    return sum;
}

bool tally_add_doubt(struct doubts *doubts, struct tally *tally, int64_t amount,
                     struct condition condition)
{
    if (tally->doubts >= MOST_DOUBTS) {
        tally_lose(tally);
        return true;
    }
    if (!ARRAY_RESERVE(doubts->amounts, doubts->capacity, doubts->count + 1))
        return false;
    doubts->amounts[doubts->count++] = (struct doubt){amount, condition, tally->newest};
    tally->newest = (uint32_t)doubts->count;
    tally->doubts++;
    return true;
}

void tally_lose(struct tally *tally)
{
    tally->doubts = MOST_DOUBTS + 1;
}

void doubts_free(struct doubts *doubts)
{
    free(doubts->terms);
    free(doubts->amounts);
    *doubts = (struct doubts){0};
}
