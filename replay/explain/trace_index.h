/* One ruleset's account of a game: a traced fold, with its conclusions filed so that explaining
 * every finding of a long game does not read the trace again for each. */
#ifndef REPLAY_EXPLAIN_TRACE_INDEX_H
#define REPLAY_EXPLAIN_TRACE_INDEX_H

#include "core/rules/catalogue.h"
#include "projections/fold.h"

struct filed {
    uint64_t key;
    const struct trace_step *step;
};

/* Conclusions, in the order of the trace. */
struct shelf {
    const struct filed *first, *end;
};

/* Starts as all zeros, and is used again from game to game. */
struct account {
    struct projection projection;
    struct trace trace;
    struct revival_quote quote; /* the answer, if the plan asked for one */
    struct filed *index;
    size_t count, capacity;
};

enum status account_fold(struct account *account, const struct game_log *log, struct fold_plan plan,
                         struct error *error);
void account_free(struct account *account);

/* All that was concluded at an event, or of a quote at NO_SEQ. */
struct shelf account_at(const struct account *account, int32_t seq);

/* What this account concludes on the matter of a conclusion, which may be another account's. */
struct shelf account_on(const struct account *account, const struct trace_step *conclusion);

/* What the rules derive for a reason in a phase, whether or not it pays. */
struct shelf account_dues(const struct account *account, int turn, int phase, int reason);

/* Each time that a world's qualifiers or occupier changed. */
struct shelf account_tenures(const struct account *account, int world);

/* The last on the shelf that the trace has before `step`; or NULL. */
const struct filed *shelf_before(struct shelf shelf, const struct trace_step *step);

/* The first step of the ruling that a step belongs to. */
const struct trace_step *account_ruling(const struct account *account,
                                        const struct trace_step *step);

static inline bool is_fault(const struct trace_step *conclusion)
{
    return conclusion->verdict && conclusion->verdict != VERDICT_UNRESOLVED;
}

static inline bool pays_nothing(const struct trace_step *conclusion)
{
    return conclusion->reason && !conclusion->verdict && !conclusion->factions;
}

/* Whether it is about who occupies a world, and no finding. */
static inline bool is_tenure(const struct trace_step *conclusion)
{
    return conclusion->rule == RULE_OCCUPATION_OCCUPIER && !conclusion->verdict;
}

#endif
