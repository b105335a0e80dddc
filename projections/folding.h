/* A fold under way, as the projectors share it. fold.c walks the log, the rules are heard, settle.c
 * compares their readings, and each projector turns what is settled or not into its rows. */
#ifndef PROJECTIONS_FOLDING_H
#define PROJECTIONS_FOLDING_H

#include "core/history.h"
#include "core/rules/rules.h"
#include "projections/fold.h"
#include "projections/purses/books.h"

/* A derived receipt of the open phase. */
struct due {
    struct derived_receipt derived;
    struct condition condition;
    int32_t seq;
};

/* An event kept for the phase's close: a recorded receipt, or a share that has to wait. */
struct kept {
    const struct history_entry *entry;
    int32_t ally; /* the sharer's, at the time */
};

struct kept_list {
    struct kept *items;
    size_t count, capacity;
};

/* The open phase's receipts. */
struct reconciler {
    struct due *dues;
    size_t due_count, due_capacity;
    struct kept_list claims, shares;
    bool lost;       /* some dues are not known */
    uint64_t *order; /* working memory for comparing them */
    size_t order_capacity;
};

/* What the rows say of a world so far. */
struct watch {
    uint32_t epoch;
    uint16_t reported[QUALIFICATION_SLOTS];
    uint16_t spans; /* the factions with an open span; bit 0 is an unresolved one */
    uint32_t span_rows[FACTION_NONE];
    struct population_row population;
};

/* What a growing log's fold was before its open phase was provisionally closed. */
struct bookmark {
    const struct event
        *events; /* the log's, which must not have moved; NULL: there is no bookmark */
    size_t event_count;
    size_t rows[VIEW_COUNT];
    size_t dues, claims, shares, terms, doubts;
    bool lost;
    int64_t compared, not_recorded, unchecked;
    struct tally tallies[FACTION_NONE * TALLY_KINDS];
    struct balances balances;
    struct arena texts; /* of the rows made since */
};

struct fold {
    struct game game;
    struct hearing hearing;
    struct history history;
    struct reconciler reconciler;
    struct books books;
    struct buffer text;
    struct bookmark bookmark;
    struct answers own; /* the game's answers, beneath the overlay */

    struct projection *projection;
    const struct fold_plan *plan;
    const struct history_entry *entry; /* where rows are being made */
    size_t term_mark;                  /* the doubts' terms before the hearing under way */
    uint32_t others;                   /* the further factions that the text bears on */
    struct reading_starts readings;    /* in the text */
    bool auditing;                     /* somebody reads the audit, as rows or as a trace */
    bool provisional;                  /* the phase is closing only because the log stops */
    bool unsorted;                     /* an audit row was made out of order */
    bool skips_unsorted;               /* or a row of the unchecked view */
    bool failed;                       /* memory ran out */
    uint32_t watched;
    struct watch watches[WORLD_SLOTS];
};

static inline bool fold_wants(const struct fold *fold, enum view_id view)
{
    return (fold->plan->views & BIT(view)) != 0;
}

/* A row to fill; NULL if the view is not wanted or memory ran out. */
static inline void *fold_row(struct fold *fold, enum view_id view)
{
    if (!fold_wants(fold, view))
        return NULL;
    void *row = rows_add(&fold->projection->rows[view]);
    fold->failed |= !row;
    return row;
}

/* A settled receipt. */
void receipts_add(struct fold *fold, const struct derived_receipt *derived);

/* Lists a skipped check at the fold's entry; and all those of the hearing. */
void unchecked_add(struct fold *fold, struct skipped_check skipped);
void unchecked_settle(struct fold *fold);
/* Before the fold's entry is played: lists it if it is exempt, an edit, or beyond the rules. */
void unchecked_play(struct fold *fold);
void unchecked_sort(struct fold *fold);

/* Whether the fold's entry is an exempt play, of which nothing is checked. What falls due as time
 * passes belongs to no play. */
static inline bool fold_is_exempt(const struct fold *fold)
{
    const struct event *event = fold->entry->event;
    return event && event->exempt && event->type > EVENT_END;
}

/* What to sort a view's row by: its entry's place in the corrected log, then its own. */
static inline int64_t fold_order(const struct fold *fold, size_t row)
{
    return (fold->entry - fold->history.entries) * (INT64_C(1) << 32) + (int64_t)row;
}

/* ---- settle.c ---- */

static inline void hear_event(struct fold *fold, rule_function *rule, const struct event *event,
                              int subject)
{
    struct hearing *hearing = &fold->hearing;
    if (hearing->trace)
        trace_begin_ruling(hearing->trace, fold->entry->seq, fold->game.turn, fold->game.phase);
    hearing->subject = subject;
    hearing->exempt = event && event->exempt;
    fold->term_mark = fold->game.doubts.term_count;
    hear(hearing, rule, &fold->game, event);
}

/* Whether the hearing met nothing that is open. */
static inline bool hearing_is_plain(const struct fold *fold)
{
    return fold->hearing.count == 1 && !fold->hearing.reading.lost;
}

/* A figure of the hearing, or NO_NUMBER if the readings differ on it. */
int64_t settled_figure(const struct fold *fold, enum figure figure);
bool readings_agree(const struct fold *fold, enum figure figure);

void settle_weigh(struct fold *fold, bool claims_covered);

/* Adds the hearing's outcome to the tallies, the receipts and the audit. With `claims_covered`, the
 * caller has already reported that the readings differ on what is recorded. */
static inline void settle_outcome(struct fold *fold, bool claims_covered)
{
    const struct outcome *outcome = fold->hearing.branches;
    if (!hearing_is_plain(fold) || outcome->finding_count > 0 || fold->hearing.trace) {
        settle_weigh(fold, claims_covered);
        return;
    }
    for (size_t i = 0; i < outcome->skipped_count; i++)
        unchecked_add(fold, outcome->skipped[i]);
    for (size_t i = 0; i < outcome->delta_count; i++)
        game_tally(&fold->game, outcome->deltas[i].tally)->certain += outcome->deltas[i].amount;
    for (size_t i = 0; i < outcome->receipt_count; i++)
        receipts_add(fold, &outcome->receipts[i]);
}

/* Ends a hearing whose outcome is not to be kept. */
static inline void settle_dismiss(struct fold *fold)
{
    fold->game.doubts.term_count = fold->term_mark;
}

/* ---- readings.c ---- */

typedef void label_function(const struct outcome *outcome, const void *context,
                            struct buffer *text);

/* Adds " If A: x. If B: y." to the fold's text, for the hearing's readings grouped by their label.
 */
void readings_describe(struct fold *fold, label_function *label, const void *context);

/* ---- audit.c ---- */

/* A row at the fold's entry; the fold supplies its place. Its message is the fold's text. */
void audit_add(struct fold *fold, struct audit_row row);
void audit_findings(struct fold *fold, bool claims_covered);
void audit_sort(struct fold *fold);

/* Gives the ruling under way a conclusion, if there is a trace. It takes the fold's text, with
 * its `others` and `readings`. */
void conclude(struct fold *fold, struct trace_step step);

/* Gives it that sentence, unless it already has a conclusion. */
void conclude_otherwise(struct fold *fold, struct trace_step step, const char *format, ...)
    PRINTF_LIKE(3);

/* Starts the fold's text afresh. */
static inline struct buffer *fold_text(struct fold *fold)
{
    fold->failed |= fold->text.failed;
    buffer_clear(&fold->text);
    fold->others = fold->readings.count = 0;
    return &fold->text;
}

/* ---- receipts.c and reconcile.c ---- */

/* Returns whether it kept any of the hearing's conditions. */
bool receipts_settle(struct fold *fold);
/* For a rule that pays for one reason: if its hearing was lost, that is unresolved even where no
 * reading that it got to paid anything. */
void receipts_doubt(struct fold *fold, int reason, int world);
void receipts_describe(int reason, int world, struct buffer *text); /* "for occupying Caladan" */
void reconcile_keep(struct fold *fold, struct kept_list *list, int ally);
void reconcile_close(struct fold *fold);
void reconcile_free(struct reconciler *reconciler);

/* ---- revivals.c ---- */

void revivals_settle(struct fold *fold, const struct revival_event *revival);
void revivals_quote(struct fold *fold, struct revival_quote *quote);

/* ---- occupation.c and worlds.c ---- */

/* Makes the qualification and occupation rows for whatever has changed on those worlds. */
void occupation_observe(struct fold *fold, uint32_t worlds);
void occupation_new_turn(struct fold *fold);
void population_observe(struct fold *fold);
void worlds_list(struct fold *fold);
void board_list(struct fold *fold);

/* ---- follow_ups.c ---- */

/* As the next battle begins, and as a phase closes for good. */
void follow_up_battle(struct fold *fold);
void follow_up_phase(struct fold *fold);

/* ---- bookmark.c ---- */

/* Closes the open phase provisionally, in such a way that it can be opened again. */
void bookmark_close(struct fold *fold, const struct game_log *log, size_t count);

/* Opens it again, and adds the log's new events to the history. False if it has to start afresh. */
bool bookmark_resume(struct fold *fold, const struct game_log *log, size_t count);

/* ---- plays.c and phases.c ---- */

/* Hears the fold's entry, applies it and settles it, for any event that is not about time. */
enum status play_event(struct fold *fold, struct error *error);

void phase_open(struct fold *fold, int phase);
void phase_close(struct fold *fold);
void turn_end(struct fold *fold);
void turn_start(struct fold *fold);

#endif
