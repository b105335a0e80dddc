/* The fold: one pass over a game's corrected log that derives every view. It is pure, so the same
 * log and plan give the same rows, and threads may fold at once, each with its own projection. */
#ifndef PROJECTIONS_FOLD_H
#define PROJECTIONS_FOLD_H

#include "core/game_log.h"
#include "core/rules/hearing/trace.h"
#include "projections/views/views.h"

/* Raise it with any change that may alter a row: it makes stored rows stale, and lets `verify` say
 * that the derivation changed. */
enum { PROJECTOR_VERSION = 2 };

/* Which answers a game is judged under. */
struct rule_choice {
    const struct answers *fixed; /* replaces the game's own rules, `ruling` events too; or NULL */
    const struct answers
        *overlay; /* answers set on top of either, the rest ANSWER_UNSET; or NULL */

    /* Looks up a ruleset that the log names. It is not asked for `standard`, nor with `fixed`. */
    enum status (*find)(void *context, const char *name, struct answers *answers,
                        struct error *error);
    void *context;
};

/* Brings a game's own answers past its header or a `ruling`. */
enum status rule_choice_follow(const struct rule_choice *choice, const struct event *event,
                               struct answers *held, struct error *error);

/* Where to stop in the corrected log. All zeros is its end. */
struct moment {
    enum { MOMENT_END, MOMENT_SEQ, MOMENT_PHASE } kind;
    int32_t seq;         /* just after this event */
    int32_t turn, phase; /* just before this phase closes */
    bool as_known;       /* ignore the corrections and rewinds that came later */
};

/* A revival that is only asked about, where the fold stops, as if in the Revival phase. */
struct revival_quote {
    int32_t faction, normal, elite; /* with no counters, all that it may take */
    struct maybe free_elite;

    /* The answer, each NO_NUMBER if unresolved. The trace has its sentences, under NO_SEQ. */
    int32_t most, most_free; /* how many it may revive now, and how many of those free */
    int32_t rate, limit;     /* no limit is NO_NUMBER too */
    int32_t free, cost, bonus;
    int32_t verdict; /* VERDICT_ILLEGAL, VERDICT_UNRESOLVED, or 0 if it is legal and settled */
};

struct fold_plan {
    struct rule_choice rules;
    uint32_t views; /* the set of those wanted; the others come out empty */
    size_t events;  /* how many of the log's events to read; 0 is all */
    struct moment at;
    struct trace *trace;         /* receives the rules' reasoning; or NULL */
    struct revival_quote *quote; /* or NULL */
    bool wordless;               /* nobody reads the rows' messages, so they are left empty */

    /* For a log that is folded again and again as it grows, with no `at`, `trace` or `quote`. The
     * audit's rows then come unsorted, and the fold can be taken up where it stopped. */
    bool growing;
    bool resume; /* the projection's last fold was such a one, of this log and by this plan */
};

/* Starts as all zeros, and is used again from game to game. The rows hold until the next fold. */
struct projection {
    struct rows rows[VIEW_COUNT];
    struct arena texts;
    int64_t compared;     /* recorded rulings held against derived ones */
    int64_t not_recorded; /* derived rulings that the log does not record */
    int64_t unchecked;    /* checks that were skipped */
    bool ended;           /* the corrected log has its `end` */
    int32_t turn, phase;  /* where it stopped */

    /* Of a growing fold: the audit's rows that come before the open phase's close, and the receipts
     * that the close had to compare. */
    size_t lasting_findings, open_receipts;

    bool is_folded;                 /* its rows were not decoded */
    bool consulted[QUESTION_COUNT]; /* if so, no other answer bears on them */

    struct fold *fold; /* working memory */
};

/* The board check is part of the fold, so an impossible corrected log is bad input, with its place
 * named. So is a moment that the log does not have, or a ruleset that `find` refuses. */
enum status projection_fold(struct projection *projection, const struct game_log *log,
                            const struct fold_plan *plan, struct error *error);

/* Frees the working memory, and keeps the rows. */
void projection_trim(struct projection *projection);
void projection_free(struct projection *projection);

#endif
