/* How a rule is run. A rule is a pure function from the game and an event to an outcome. It reads
 * an answer only through ask(), at the point where it matters; if that answer is open, the hearing
 * runs the rule again for each reading, and leaves a branch for each to be compared. */
#ifndef CORE_RULES_HEARING_HEARING_H
#define CORE_RULES_HEARING_HEARING_H

#include "core/event.h"
#include "core/rules/catalogue.h"
#include "core/rules/hearing/rulebook.h"
#include "core/rules/hearing/tally.h"
#include "core/rules/hearing/trace.h"

/* A receipt that the rules derive. */
struct derived_receipt {
    int32_t reason, world, from, to;
    int64_t amount;
};

/* A rule that a play breaks, or a recorded ruling that differs. */
struct finding {
    bool claim;
    bool missing; /* a claim that a complete log should have made */
    int32_t rule, faction, world;
    uint32_t others;           /* the further factions that it bears on */
    int64_t recorded, derived; /* of a claim */
    const struct names *names; /* if those two are names */
    const char *message;
};

/* A check that the log does not describe enough for. */
struct skipped_check {
    int32_t rule;
    const char *needs; /* a literal, which ends "The rule needs ...": "both plans' leaders" */
};

/* An amount to add to one of the game's tallies. */
struct tally_delta {
    int32_t tally;
    int64_t amount;
};

enum figure {
    FIGURE_FREE,
    FIGURE_COST,
    FIGURE_BONUS,
    FIGURE_RATE,
    FIGURE_LIMIT,
    FIGURE_FREE_USED,
    FIGURE_MOST,      /* of a quote: how many may be revived */
    FIGURE_MOST_FREE, /* and how many of those free */
    FIGURE_COUNT
};

/* A figure that does not apply. */
#define NO_FIGURE INT32_MIN

/* No rule pays or tallies more than once for each faction. Findings past the last are dropped. */
enum {
    MOST_RECEIPTS = FACTION_NONE,
    MOST_FINDINGS = 12,
    MOST_DELTAS = FACTION_NONE,
    MOST_SKIPPED = 10
};

struct outcome {
    uint8_t receipt_count, finding_count, delta_count, skipped_count;
    struct condition condition;    /* the readings that give it */
    int64_t figures[FIGURE_COUNT]; /* set only by the rules that have them */
    const char *told;              /* and so is this sentence */
    struct derived_receipt receipts[MOST_RECEIPTS];
    struct tally_delta deltas[MOST_DELTAS];
    struct skipped_check skipped[MOST_SKIPPED];
    struct finding findings[MOST_FINDINGS];
};

/* Past these a hearing gives up and is unresolved, so that no log can make the fold slow or large.
 */
enum { MOST_BRANCHES = 512, MOST_TERMS = 1 << 20 };

struct hearing {
    const struct rulebook *answers;
    struct doubts *doubts;
    struct trace *trace;     /* or NULL */
    struct arena *texts;     /* for messages; NULL if nobody reads them */
    int subject;             /* the world, faction or token that a rule with no event is about */
    const void *context;     /* or whatever else it needs */
    bool exempt;             /* its event pays as written, and its findings will be dropped */
    struct outcome *outcome; /* of the run under way */
    struct outcome *branches;
    size_t count, capacity;
    bool failed; /* memory ran out */
    struct buffer scratch;
    struct reading reading;
};

struct game;
typedef void rule_function(const struct game *game, const struct event *event,
                           struct hearing *hearing);

/* There is always a first branch, unless this fails. */
bool hearing_prepare(struct hearing *hearing);
void hearing_free(struct hearing *hearing);

void hearing_branch(struct hearing *hearing, rule_function *rule, const struct game *game,
                    const struct event *event);

static inline void hearing_open_branch(struct hearing *hearing, struct outcome *outcome)
{
    outcome->receipt_count = outcome->finding_count = outcome->delta_count =
        outcome->skipped_count = 0;
    outcome->condition.count = 0;
    hearing->outcome = outcome;
}

/* Runs the rule under every reading that it meets. The branches' conditions are added to the
 * doubts. */
static inline void hear(struct hearing *hearing, rule_function *rule, const struct game *game,
                        const struct event *event)
{
    reading_start(&hearing->reading);
    hearing->count = 1;
    hearing_open_branch(hearing, hearing->branches);
    rule(game, event, hearing);
    if (hearing->reading.depth > 0)
        hearing_branch(hearing, rule, game, event);
}

/* ---- For the rules ---- */

int32_t ask_aloud(struct hearing *hearing, int question);

static inline int32_t ask(struct hearing *hearing, int question)
{
    int32_t answer = answer_to(hearing->answers, question);
    return answer != ANSWER_OPEN && !hearing->trace ? answer : ask_aloud(hearing, question);
}

/* An amount of 0 is no receipt. */
static inline void derive_receipt(struct hearing *hearing, int reason, int world, int from, int to,
                                  int64_t amount)
{
    struct outcome *outcome = hearing->outcome;
    if (amount <= 0)
        return;
    assert(outcome->receipt_count < MOST_RECEIPTS && (!world || is_world(world)));
    outcome->receipts[outcome->receipt_count++] =
        (struct derived_receipt){reason, world, from, to, amount};
}

static inline void add_to_tally(struct hearing *hearing, int tally, int64_t amount)
{
    struct outcome *outcome = hearing->outcome;
    assert(amount == 0 || outcome->delta_count < MOST_DELTAS);
    if (amount != 0)
        outcome->deltas[outcome->delta_count++] = (struct tally_delta){tally, amount};
}

/* The rule could not be checked, in whole or in part. Its first call for a rule stands. */
static inline void not_checked(struct hearing *hearing, int rule, const char *needs)
{
    struct outcome *outcome = hearing->outcome;
    for (size_t i = 0; i < outcome->skipped_count; i++) {
        if (outcome->skipped[i].rule == rule)
            return;
    }
    assert(outcome->skipped_count < MOST_SKIPPED);
    outcome->skipped[outcome->skipped_count++] = (struct skipped_check){rule, needs};
}

/* The faction's play breaks a rule, in a way that bears on the set `others` too. */
SELDOM void breach_against(struct hearing *hearing, int rule, int faction, uint32_t others,
                           int world, const char *format, ...) PRINTF_LIKE(6);
#define breach(hearing, rule, faction, ...) breach_against(hearing, rule, faction, 0, __VA_ARGS__)

/* A recorded ruling differs from the derived one. */
SELDOM void dispute(struct hearing *hearing, struct finding finding, const char *format, ...)
    PRINTF_LIKE(3);

/* "A, B or C", until the next call. */
const char *list_factions(struct hearing *hearing, uint32_t set, const char *conjunction);

SELDOM void hearing_say(struct hearing *hearing, struct trace_step step, const char *format, ...)
    PRINTF_LIKE(3);

/* These add a step to the trace. Without one they cost a branch, and evaluate nothing. */
#define SAY(hearing, step, ...)                                                                    \
    (__builtin_expect((hearing)->trace != NULL, 0) ? hearing_say(hearing, step, __VA_ARGS__)       \
                                                   : (void)0)
#define STEP(step_kind, step_rule, asked, ...)                                                     \
    ((struct trace_step){                                                                          \
        .kind = (step_kind), .rule = (step_rule), .question = (asked), __VA_ARGS__})
#define SAY_FACT(hearing, seq, about, ...)                                                         \
    SAY(hearing, STEP(STEP_FACT, NO_RULE, NO_QUESTION, .basis = (seq), .world = (about)),          \
        __VA_ARGS__)
/* The fact of who occupies a world, behind which an explanation can tell how that came about. */
#define SAY_OCCUPIER(hearing, seq, about, ...)                                                     \
    SAY(hearing,                                                                                   \
        STEP(STEP_FACT, RULE_OCCUPATION_OCCUPIER, NO_QUESTION, .basis = (seq), .world = (about)),  \
        __VA_ARGS__)
#define SAY_RULE(hearing, id, seq, ...)                                                            \
    SAY(hearing, STEP(STEP_RULE, id, NO_QUESTION, .basis = (seq)), __VA_ARGS__)
/* A step that rests on one of its rule's authorities, such as a faction's own book. */
#define CITE(...) ((struct authority)__VA_ARGS__)
#define SAY_CITING(hearing, id, authority, seq, ...)                                               \
    SAY(hearing, STEP(STEP_RULE, id, NO_QUESTION, .basis = (seq), .cited = (authority)),           \
        __VA_ARGS__)
#define SAY_IN_GENERAL(hearing, id)                                                                \
    SAY(hearing, STEP(STEP_RULE, id, NO_QUESTION, .basis = NO_SEQ, .general = true), "%s",         \
        rules[id].says)
#define SAY_CHOICE(hearing, asked, ...)                                                            \
    SAY(hearing, STEP(STEP_CHOICE, NO_RULE, asked, .basis = NO_SEQ), __VA_ARGS__)
#define SAY_ASSUMED(hearing, seq, about, ...)                                                      \
    SAY(hearing, STEP(STEP_ASSUMED, NO_RULE, NO_QUESTION, .basis = (seq), .world = (about)),       \
        __VA_ARGS__)

#endif
