/* The rules' reasoning, in their own words, for `explain`, `quote` and the report to print.
 *
 * A ruling is one run of one rule: its steps stand together, the conclusions last. An event may
 * have several rulings, and a recorded receipt has its ruling when its phase closes. */
#ifndef CORE_RULES_HEARING_TRACE_H
#define CORE_RULES_HEARING_TRACE_H

#include <stdint.h>

#include "core/base/memory.h"
#include "core/rules/authority.h"

enum { NO_SEQ = -1 };

enum step_kind {
    STEP_FACT,       /* what the log shows */
    STEP_RULE,       /* what `rule` makes of it */
    STEP_CHOICE,     /* what the ruleset's answer to `question` makes of it */
    STEP_ASSUMED,    /* what a `position` left to be assumed */
    STEP_CONCLUSION, /* a whole sentence that stands alone; an audit row's is its message */
};

/* Where a conclusion's text goes on to tell of a reading: at the space before each sentence. */
struct reading_starts {
    uint32_t count, at[7];
};

struct trace_step {
    enum step_kind kind;
    int32_t ruling;
    int32_t seq, turn, phase; /* of the event ruled on; a quote's seq is NO_SEQ */
    int32_t rule;             /* or NO_RULE */
    int32_t question, answer; /* or NO_QUESTION; the answer may be ANSWER_OPEN */
    int32_t basis;            /* the event that the step rests on, or NO_SEQ */
    int32_t world;            /* the world that the step is about, or 0 */
    uint32_t factions;        /* the set that a conclusion is about */
    uint32_t others;          /* the further factions that a finding bears on */
    uint32_t occupiers; /* of a ruling on them: the candidates, and bit 0 if it is unresolved */
    int32_t verdict;    /* an audit row's, on its conclusion; else 0 */
    int32_t reason;     /* a receipt's, on its conclusion; else 0 */
    bool recorded;      /* the ruling is on a recorded or missing receipt, not on its cause */
    bool shares_fault;  /* that receipt is part of a sum that another one's row disputes */
    bool unchecked;     /* a conclusion that its rule was not checked */
    bool general;       /* it only recites its rule, or puts its question and gives the answer */
    int64_t amount;     /* a receipt's, if that is settled */
    struct authority cited; /* the one that this step rests on; zeros for those of its rule */
    const char *text;
    struct reading_starts readings;
    const char *when; /* "X is y" if the step holds only under some readings; else NULL */

    /* The readings, in the order of their runs, fill 2^MOST_DECISIONS, and each decision halves a
     * span. This is how much of that the step holds under, and where its last span ends. */
    uint64_t share, reach;
};

/* Starts as all zeros. */
struct trace {
    struct trace_step *steps;
    size_t count, capacity;
    struct arena texts;
    size_t ruling_start;       /* the first step of the ruling under way */
    struct trace_step context; /* its `ruling`, `seq`, `turn`, `phase` and `recorded` */
    bool failed;               /* memory ran out */

    /* Takes each ruling's steps once it is over, and the trace then forgets them; or NULL, and the
     * trace keeps them all. False if memory ran out. */
    bool (*take)(void *taker, const struct trace_step *steps, size_t count);
    void *taker;
};

/* Each ruling ends the one before it, so only the last needs ending. */
void trace_begin_ruling(struct trace *trace, int seq, int turn, int phase);
void trace_end_ruling(struct trace *trace);

/* Adds a step to the ruling under way, which supplies its context. Its texts must be in the trace's
 * arena. A step that is already there is not repeated: its `when` and `share` are added to that. */
void trace_add(struct trace *trace, struct trace_step step);

void trace_clear(struct trace *trace);
void trace_free(struct trace *trace);

#endif
