/* A reading is one way to settle what is open: an answer to each open question, and an occupier for
 * each unresolved world. It is chosen lazily, by yes-or-no decisions as a rule asks, so running a
 * rule once for each reading visits only the combinations that it meets. */
#ifndef CORE_RULES_HEARING_READING_H
#define CORE_RULES_HEARING_READING_H

#include "core/base/memory.h"
#include "core/questions.h"

enum { MOST_DECISIONS = 48 };

/* "The unknown `key`, which could be any of `options`, is one of `chosen`." A question's key is its
 * number, and its options are bits by the order of its answers. An occupier's options are factions
 * and FACTION_NONE. */
struct term {
    uint32_t key;
    uint16_t options, chosen;
};

/* `epoch` tells apart occupiers of one world that need not be the same; it is never 0. */
static inline uint32_t occupier_key(uint32_t epoch, int lifecycle, int world)
{
    assert(epoch < 1 << 24 && lifecycle < 16);
    return epoch << 8 | (uint32_t)lifecycle << 4 | (uint32_t)world;
}

static_assert(QUESTION_COUNT <= 1 << 8, "the keys of questions and occupiers must differ");
static_assert(WORLD_SLOTS <= 16, "an occupier's key has 4 bits for its world");
static_assert(MOST_ANSWERS <= 16, "a term has 16 bits for its options");
static_assert(MOST_DECISIONS < 64, "a step's share of the readings is halved that often");

struct reading {
    int depth;   /* decisions made in this run */
    int planned; /* decisions that this run repeats from the one before */
    bool lost;   /* there was too much to follow, so nothing here is settled */
    struct term terms[MOST_DECISIONS];
    uint16_t untried[MOST_DECISIONS];
};

static inline void reading_start(struct reading *reading)
{
    reading->depth = reading->planned = 0;
    reading->lost = false;
}

/* Moves on to the next reading; false after the last. */
bool reading_next(struct reading *reading);

/* Whether, in this reading, the term holds. */
bool reading_holds(struct reading *reading, struct term term);

/* What a run's decisions leave of an unknown. */
uint16_t terms_chosen(const struct term *terms, size_t count, struct term unknown);

/* Writes "X is a or b and Y's occupier is c". */
void terms_describe(const struct term *terms, size_t count, struct buffer *text);

/* Writes "A, B or C" for a set of factions, which may hold FACTION_NONE. */
void factions_describe(uint32_t set, const char *conjunction, struct buffer *text);

#endif
