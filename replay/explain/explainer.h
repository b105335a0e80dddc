/* What `explain` and `quote` share. An explanation is told from the trace alone: select.c chooses
 * the conclusions that a subject is about, steps.c the reasoning that bears on them, and others.c
 * what the other built-in rulesets conclude. explainer.c puts those in order as rows. */
#ifndef REPLAY_EXPLAIN_EXPLAINER_H
#define REPLAY_EXPLAIN_EXPLAINER_H

#include "core/history.h"
#include "replay/explain/trace_index.h"
#include "replay/games/rulesets.h"

enum line_kind {
    LINE_VERDICT = 1, /* the one sentence that comes first */
    LINE_READING,     /* what one reading gives, of the conclusion before it */
    LINE_ALSO,        /* a further conclusion, with no steps of its own */
    LINE_NOTE,
    LINE_RESULT, /* a further conclusion, with its steps after it */
    LINE_FACT,
    LINE_PRINTED,
    LINE_CHOICE,
    LINE_RULESET,
    LINE_ASSUMED,
    LINE_SLOTS
};

/* A row of an explanation. */
struct line {
    int32_t part; /* which of the game's explanations, from 1 */
    int32_t kind, seq, turn, phase, verdict, rule, faction, world;
    const char *text, *event, *when, *authority, *authority_kind, *source, *question;
    struct value answer, follows_print;
    const char *ruleset, *group;
    struct value agrees;
    struct revival_quote quote;

    const struct trace_step *step; /* that it tells; or NULL */
};

extern const struct view explanation_view, quote_view;

struct subject {
    enum { ABOUT_EVENT, ABOUT_MATTER, ABOUT_WORLD, ABOUT_FACTION, ABOUT_QUOTE } kind;
    int32_t seq; /* an event's or a matter's; otherwise the event whose rules are named */
    int32_t turn, world, faction;
    const struct trace_step *matter;
    bool only_spice; /* of a world: only what it pays in Collection */

    const char *headline; /* comes first in place of the main conclusion; or NULL */
    const char *preface;  /* goes before the main conclusion, on its line; or NULL */
    const char *note, *assumed;
    bool supposed; /* its steps rest on events that nobody wrote, so it cites none */
};

/* The main one first. */
struct selection {
    const struct trace_step **items;
    size_t count, capacity;
    struct arena steps; /* until the next selection */
};

/* Where a seq stands in the corrected log. */
struct place_in_log {
    const struct history_entry *entry; /* NULL if a rewind undid it */
    int32_t turn, phase;
    const char *rules; /* the ruleset that the log names there */
    int32_t ruled_at;  /* the `ruling` that last set answers on top of it, or 0 */
};

struct explainer {
    dunelog_request *request;
    struct rulesets rulesets;
    struct trace_index own, others[MOST_BUILTIN_RULESETS];

    const char *id;
    struct game_log log; /* borrowed, but for `events` if explainer_suppose added to them */
    size_t written;      /* how many of its events are real */
    struct event *events;
    size_t event_capacity;
    struct history history;
    struct place_in_log *places; /* by seq */
    size_t place_capacity;
    struct fold_plan plan;
    uint32_t others_folded;
    int32_t parts;

    /* The explanation under way. */
    struct selection selection, other_selection;
    struct line *lines;
    size_t line_count, line_capacity;
    struct line spare; /* stands in for a line when memory ran out */
    struct arena texts;
    struct buffer text;
    bool failed;
};

/* ---- context.c: the game that is explained ---- */

/* A whole operation, from request_start to request_end. */
int explainer_run(dunelog_request *request, const struct operation_terms *terms,
                  const struct view *view, enum status (*work)(struct explainer *, struct error *));

/* Takes the first `count` events of a log, which must outlast its explanations. */
enum status explainer_read(struct explainer *explainer, const struct game_log *log, size_t count,
                           struct error *error);

/* Adds an event that nobody wrote. Its texts and lists are borrowed. */
enum status explainer_suppose(struct explainer *explainer, struct event event, struct error *error);

/* Judges the log under the request's rules, up to `at`. `quote` may be NULL. */
enum status explainer_fold(struct explainer *explainer, struct moment at,
                           struct revival_quote *quote, struct error *error);

/* The same fold under a built-in ruleset, which holds until the next call. */
enum status explainer_other(struct explainer *explainer, size_t builtin,
                            const struct trace_index **traced, struct error *error);

/* Steps that last until `explain_subject` returns: a copy; a conclusion of the request's own fold,
 * or NULL for none; and the steps of the ruling that one belongs to, up to its first conclusion. */
const struct trace_step *explainer_keep(struct explainer *explainer, struct trace_step step);
const struct trace_step *explainer_step(struct explainer *explainer, const struct filed *filed);
const struct trace_step *explainer_ruling(struct explainer *explainer,
                                          const struct trace_step *step);

/* The last event that stands in the corrected log at the end of that phase. */
int32_t explainer_last_by(const struct explainer *explainer, int turn, int phase);

/* A seq's place in the corrected log, or its end for NO_SEQ. */
const struct history_entry *explainer_entry(const struct explainer *explainer, int32_t seq);

/* What stands under a seq in the corrected log; or NULL. */
const struct event *explainer_event(const struct explainer *explainer, int32_t seq);

/* The rules that judge an event, in words. */
const char *explainer_rules(struct explainer *explainer, int32_t seq);

/* ---- explainer.c ---- */

/* Hands out one explanation's rows, and then forgets the texts that were made for it. */
enum status explain_subject(struct explainer *explainer, const struct subject *subject,
                            struct error *error);

/* These texts last until `explain_subject` returns. */
const char *explainer_say(struct explainer *explainer, const char *format, ...) PRINTF_LIKE(2);
const char *explainer_take_text(struct explainer *explainer); /* empties the explainer's `text` */
const char *explainer_notation(struct explainer *explainer, const struct event *event);

/* Where a conclusion's sentence ends: 0 is its point, and each further one tells of a reading. */
int sentence_end(const struct trace_step *conclusion, size_t sentence);

/* The line holds until the next is added. */
struct line *explainer_add(struct explainer *explainer, enum line_kind kind, const char *text);
void explainer_add_conclusion(struct explainer *explainer, enum line_kind kind,
                              const struct trace_step *conclusion);

/* ---- citations.c ---- */

/* These give a line the authority of its step: the rule's, or that of the ruleset's answer. */
void cite_rule(struct explainer *explainer, struct line *line, const struct trace_step *step);
void cite_choice(struct explainer *explainer, struct line *line, const struct trace_step *choice);

/* Adds an answer's caveat to the first line that relies on it. */
void add_caveats(struct explainer *explainer);

/* ---- turn_sum.c ---- */

/* Gives a faction's turn, whose conclusions are selected, the note on its spice; and a headline,
 * unless a finding leads. */
void sum_up_faction(struct explainer *explainer, struct subject *subject);

/* ---- select.c, steps.c, dues.c and others.c ---- */

void select_conclusions(struct explainer *explainer, const struct trace_index *traced,
                        const struct subject *subject, struct selection *selection);

/* Returns the new line, or NULL if the explanation has it already or is full. */
struct line *add_step(struct explainer *explainer, const struct trace_step *step, const char *text);

/* The steps of a conclusion's ruling that bear on a receipt for `reason`, or on the subject if that
 * is 0; and how any occupier in them came about. */
void add_ruling(struct explainer *explainer, const struct subject *subject,
                const struct trace_step *conclusion, int reason);

/* The same for the conclusion's own reason; for a recorded receipt, the rulings that make it due.
 */
void add_steps(struct explainer *explainer, const struct subject *subject,
               const struct trace_step *conclusion);

/* Drops the steps that another says better. */
void prune_steps(struct explainer *explainer);

enum status add_other_rulesets(struct explainer *explainer, const struct subject *subject,
                               struct error *error);

#endif
