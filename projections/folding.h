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
    int32_t battle; /* the one whose receipts it is held against alone; or 0 */
    bool allowed;   /* it is not checked, and may have been anything up to its amount */
};

/* An event kept for the phase's close: a recorded receipt, or a share that has to wait. */
struct kept {
    const struct history_entry *entry;
    int32_t ally;   /* the sharer's, at the time */
    int32_t battle; /* a receipt's, as a due's; or UNCHECKED_BATTLE */
    bool of_battle; /* the receipt was written in a battle, whose close sets that */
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

enum { UNCHECKED_BATTLE = LIMIT_EVENTS };

/* One of the two reasons for which a battle pays. */
struct battle_reason {
    uint32_t claimants; /* the recipients of the latest battle's recorded receipts, */
    int64_t claimed[FACTION_NONE];
    uint32_t apart;   /* and those whose receipts are held against that battle's alone */
    uint32_t awaited; /* those to whom an earlier battle of the phase paid what is not written */
};

struct battle_receipts {
    struct battle_reason reasons[2];
    size_t first_claim; /* the latest battle's, among the reconciler's */
    bool checked;
    int64_t
        untold_support[2]; /* the most that each side paid, if its plan needs some and gives none */
};

static inline bool is_battle_reason(int reason)
{
    return reason == REASON_SUPPORT_SHARE || reason == REASON_LEADER_BOUNTY;
}

static inline struct battle_reason *battle_reason(struct battle_receipts *receipts, int reason)
{
    return &receipts->reasons[reason == REASON_LEADER_BOUNTY];
}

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
    struct battle_receipts battle_receipts; /* read only once a battle has begun */
    struct buffer text;
    struct arena said; /* the hearings' sentences, which a row has to copy */
    struct bookmark bookmark;
    struct answers own; /* the game's answers, beneath the overlay */

    struct projection *projection;
    const struct fold_plan *plan;
    const struct history_entry *entry;  /* where rows are being made */
    const struct history_entry *latest; /* the last that was played */
    size_t term_mark;                   /* the doubts' terms before the hearing under way */
    uint32_t others;                    /* the further factions that the text bears on */
    struct reading_starts readings;     /* in the text */
    bool auditing;                      /* somebody reads the audit, as rows or as a trace */
    bool tells_skips;                   /* skipped checks are not only counted */
    bool provisional;                   /* the phase is closing only because the log stops */
    bool unsorted;                      /* an audit row was made out of order */
    bool skips_unsorted;                /* or a row of the unchecked view */
    bool failed;                        /* memory ran out */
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

/* A receipt that is not checked: the log may record it, or any part of it. */
void receipts_allow(struct fold *fold, const struct derived_receipt *most);

/* The `battle` of a receipt of the battle that is closing, recorded or derived; 0 for any other. */
static inline int32_t battle_of_receipt(struct fold *fold, int reason, int to)
{
    if (!is_battle_reason(reason) ||
        !(battle_reason(&fold->battle_receipts, reason)->apart & BIT(to)))
        return 0;
    return fold->battle_receipts.checked ? fold->game.battle.seq : UNCHECKED_BATTLE;
}

/* Whether the fold's entry is a receipt of the battle under way. */
static inline bool is_claim_of_battle(const struct fold *fold)
{
    const struct event *event = fold->entry->event;
    return event->type == EVENT_RECEIPT && is_battle_reason(event->receipt.reason) &&
           fold->game.battle.place;
}

/* Its `battle` to begin with. One that is written in no battle stays unchecked. */
static inline int32_t battle_of_claim(const struct fold *fold)
{
    const struct event *event = fold->entry->event;
    return event->type == EVENT_RECEIPT && is_battle_reason(event->receipt.reason)
               ? UNCHECKED_BATTLE
               : 0;
}

/* Moves the fold's entry back to a recent event, so that rows are made there. The caller puts it
 * back. */
static inline void fold_return_to(struct fold *fold, int32_t seq)
{
    const struct history_entry *entry = fold->latest;
    while (entry->seq != seq || !entry->event)
        entry--;
    fold->entry = entry;
}

/* Lists a skipped check at the fold's entry; and all those of the hearing. */
void unchecked_add(struct fold *fold, struct skipped_check skipped);
void unchecked_settle(struct fold *fold);
/* Before the fold's entry is played: lists it if it is exempt, an edit, or beyond the rules. */
void unchecked_play(struct fold *fold, int type);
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

static inline void begin_ruling(struct fold *fold)
{
    if (fold->hearing.trace)
        trace_begin_ruling(fold->hearing.trace, fold->entry->seq, fold->game.turn,
                           fold->game.phase);
}

static inline void hear_event(struct fold *fold, rule_function *rule, const struct event *event,
                              int subject)
{
    struct hearing *hearing = &fold->hearing;
    begin_ruling(fold);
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
    if (!hearing_is_plain(fold) || outcome->finding_count > 0 || fold->tells_skips) {
        settle_weigh(fold, claims_covered);
        return;
    }
    fold->projection->unchecked += fold_is_exempt(fold) ? 0 : outcome->skipped_count;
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
/* Gives the recorded receipts of the battle that is closing their `battle`. */
void reconcile_sort_claims(struct fold *fold);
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

/* As the next battle begins, as a phase closes, and as Collection closes for good. */
void follow_up_battle(struct fold *fold);
void follow_up_phase(struct fold *fold);
void follow_up_harvests(struct fold *fold);

/* ---- battles.c and map.c ---- */

void battle_open(struct fold *fold); /* before its event is applied */
void battle_note_claim(struct fold *fold, const struct receipt_event *claim);
void battle_close(struct fold *fold);
void map_list(struct fold *fold);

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
