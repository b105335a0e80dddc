/* A game's traced fold under one ruleset, with its conclusions filed so that explaining
 * every finding of a long game does not read the trace again for each. */
#ifndef REPLAY_EXPLAIN_TRACE_INDEX_H
#define REPLAY_EXPLAIN_TRACE_INDEX_H

#include "core/rules/catalogue.h"
#include "projections/fold.h"
#include "replay/explain/packed_trace.h"

/* A conclusion, by its place in the packed trace. */
struct filed {
    uint64_t key;
    uint32_t ruling, step;
};

/* Conclusions, in the order of the trace. */
struct step_range {
    const struct filed *first, *end;
};

/* Starts as all zeros, and is used again from game to game. */
struct trace_index {
    struct projection projection;
    bool conclusions_only; /* nobody will ask for its steps, dues or tenures */
    struct trace trace;    /* of the ruling under way */
    struct packed_trace packed;
    struct revival_quote quote; /* the answer, if the plan asked for one */
    struct filed *index;
    size_t count, capacity;
};

enum status trace_index_fold(struct trace_index *traced, const struct game_log *log,
                             struct fold_plan plan, struct error *error);
void trace_index_free(struct trace_index *traced);

static inline struct trace_step trace_index_step(const struct trace_index *traced,
                                                 const struct filed *filed)
{
    return packed_trace_step(&traced->packed, filed->ruling, filed->step);
}

static inline int32_t trace_index_seq(const struct trace_index *traced, const struct filed *filed)
{
    return traced->packed.rulings[filed->ruling].seq;
}

/* Moves `at`, which starts as all zeros, to a turn's next conclusion; false after the last. */
bool trace_index_next_in_turn(const struct trace_index *traced, int turn, struct filed *at);

/* All that was concluded at an event, or of a quote at NO_SEQ. */
struct step_range trace_index_at(const struct trace_index *traced, int32_t seq);

/* What this trace concludes on the matter of a conclusion, which may be another trace's. */
struct step_range trace_index_on(const struct trace_index *traced,
                                 const struct trace_step *conclusion);

/* What the rules derive for a reason in a phase, whether or not it pays. */
struct step_range trace_index_dues(const struct trace_index *traced, int turn, int phase,
                                   int reason);

/* The last change of the qualifiers or occupier of a step's world before its ruling; or NULL. */
const struct filed *trace_index_tenure(const struct trace_index *traced,
                                       const struct trace_step *step);

/* The steps of the ruling that a step belongs to, up to its first conclusion, copied to the arena;
 * NULL if memory ran out. */
const struct trace_step *trace_index_ruling(const struct trace_index *traced,
                                            const struct trace_step *step, struct arena *arena);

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
