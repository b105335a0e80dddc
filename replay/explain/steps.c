/* The steps behind a conclusion, each with its authority. A ruling says all that its rule looked
 * at, and only that; so some of its steps are left out, and those of other rulings brought in. */
#include "core/rules/reading.h"
#include "core/worlds.h"
#include "replay/explain/teller.h"

enum {
    MOST_STEPS = 60, /* in one explanation */
    MOST_DUES = 6,   /* shown under a recorded receipt */
    FEW_DUES = 2,    /* up to so many, each has its steps */
    NEAR = 256,      /* how far from a receipt its causes are looked for */
};

static bool is_step(const struct line *line)
{
    return line->kind >= LINE_FACT && line->kind <= LINE_CHOICE;
}

/* ---- Authority ---- */

/* The printed rule that a number fills in. */
static int rule_of_number(int question)
{
    if (question >= Q_FIRST_SPICE)
        return RULE_RECEIPT_OCCUPATION;
    if (question >= Q_FIRST_HIGH)
        return RULE_WORLD_SIDE;
    if (question >= Q_FIRST_FREE_RATE)
        return RULE_REVIVAL_FREE;
    return question == Q_REVIVAL_LIMIT   ? RULE_REVIVAL_LIMIT
           : question == Q_REVIVAL_PRICE ? RULE_REVIVAL_PRICE
                                         : NO_RULE;
}

static void name_choice(struct teller *teller, struct line *line, const struct trace_step *choice)
{
    const struct answers *in_print =
        &teller->rulesets.builtins[ruleset_builtin_find("publisher")].answers;
    int32_t printed = in_print->to[choice->question];
    bool is_open = choice->answer == ANSWER_OPEN;
    bool follows = !is_open && printed == choice->answer;
    struct answer_word word;
    line->kind = LINE_CHOICE;
    line->question = questions[choice->question].key;
    line->answer = answer_value(choice->question, choice->answer, &word);
    if (line->answer.kind == VALUE_TEXT)
        line->answer.text = teller_say(teller, "%s", word.text);
    line->follows_print = (struct value){.kind = VALUE_FLAG, .number = follows};
    line->authority =
        teller_say(teller, "%s: %s = %s",
                   is_open                  ? "Left open by this ruleset"
                   : follows                ? "This ruleset's choice, which follows from print"
                   : printed == ANSWER_OPEN ? "This ruleset's choice, where print is silent"
                                            : "This ruleset's choice",
                   line->question, word.text);
}

/* Returns the new line, or NULL if the explanation has it already or is full. */
static struct line *add_step(struct teller *teller, const struct trace_step *step, const char *text)
{
    static const enum line_kind kinds[] = {[STEP_FACT] = LINE_FACT,
                                           [STEP_RULE] = LINE_PRINTED,
                                           [STEP_CHOICE] = LINE_CHOICE,
                                           [STEP_ASSUMED] = LINE_ASSUMED};
    size_t steps = 0;
    for (size_t i = 0; i < teller->line_count; i++) {
        const struct line *line = &teller->lines[i];
        steps += is_step(line);
        if (line->kind >= LINE_FACT && strcmp(line->text, text) == 0 &&
            (line->kind == LINE_ASSUMED || !line->step || line->step->basis == step->basis) &&
            (!line->when || (step->when && strcmp(line->when, step->when) == 0)))
            return NULL;
    }
    if (steps == MOST_STEPS)
        teller_add(teller, LINE_FACT, "Further steps are left out.");
    if (steps >= MOST_STEPS)
        return NULL;
    struct line *line = teller_add(teller, kinds[step->kind], text);
    line->step = step;
    line->seq = step->basis == NO_SEQ ? NO_NUMBER : step->basis;
    line->rule = step->rule;
    line->world = step->world;
    line->when = step->when;
    if (step->kind == STEP_RULE) {
        line->source = rules[step->rule].printed;
        line->authority = teller_say(teller, "Printed: %s", line->source);
    } else if (step->kind == STEP_CHOICE && step->question != NO_QUESTION) {
        name_choice(teller, line, step);
    }
    return line;
}

/* ---- Who occupies a world ---- */

static const struct history_entry *entry_of(const struct teller *teller, int32_t seq)
{
    return seq == NO_SEQ ? teller->history.entries + teller->history.count
                         : teller->places[seq].entry;
}

/* How a world last stood before a ruling; or NULL. */
static const struct population_row *population_before(const struct teller *teller, int world,
                                                      const struct trace_step *ruling)
{
    const struct rows *rows = &teller->own.projection.rows[VIEW_POPULATION];
    const struct history_entry *entry = entry_of(teller, ruling->seq);
    size_t low = 0;
    for (size_t high = rows->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const struct population_row *row = rows_at(rows, middle);
        if (entry_of(teller, row->seq) <= entry && row->turn <= ruling->turn)
            low = middle + 1;
        else
            high = middle;
    }
    while (low > 0) {
        const struct population_row *row = rows_at(rows, --low);
        if (row->world == world)
            return row;
    }
    return NULL;
}

static void add_population(struct teller *teller, const struct population_row *row,
                           const char *opening)
{
    buffer_format(&teller->text, "%s%s holds %d %s counter%s", opening, place_title(row->world),
                  row->population, faction_title(world_facts[row->world].native),
                  row->population == 1 ? "" : "s");
    if (row->side)
        buffer_format(&teller->text, " (%s)", row->side == SIDE_HIGH ? "High" : "Low");
    buffer_add_text(&teller->text, row->foreigners ? " and forces of " : " and no foreigner");
    factions_describe((uint32_t)row->foreigners, "and", &teller->text);
    buffer_add_byte(&teller->text, '.');
    struct line *line = teller_add(teller, LINE_FACT, teller_take_text(teller));
    line->seq = row->seq > 0 ? row->seq : NO_NUMBER;
    line->world = row->world;
}

static bool lasts_until_departure(const struct trace_step *first, const struct trace_step *tenure)
{
    while (first < tenure && first->kind != STEP_CHOICE)
        first++;
    return first < tenure && first->answer == A_UNTIL_DEPARTURE;
}

/* The ruling on which a step's word about an occupier rests. An occupier that lasts until it leaves
 * was made once; any other is decided anew, so the latest ruling is the one that counts. */
static const struct trace_step *find_tenure(const struct teller *teller,
                                            const struct trace_step *step)
{
    struct shelf shelf = account_tenures(&teller->own, step->world);
    const struct filed *latest = shelf_before(shelf, account_ruling(&teller->own, step));
    if (!latest)
        return NULL;
    if (step->basis == NO_SEQ ||
        !lasts_until_departure(account_ruling(&teller->own, latest->step), latest->step))
        return latest->step;
    struct shelf made = account_at(&teller->own, step->basis);
    for (; made.first < made.end; made.first++) {
        if (is_tenure(made.first->step) && made.first->step->world == step->world &&
            strcmp(made.first->step->text, latest->step->text) == 0)
            return made.first->step;
    }
    return latest->step;
}

static bool tells_presence(const struct teller *teller, int world)
{
    for (size_t i = 0; i < teller->line_count; i++) {
        if (teller->lines[i].kind == LINE_FACT && teller->lines[i].world == world)
            return true;
    }
    return false;
}

/* Brings in how the occupier came about. `in_full` also tells what has happened there since. */
static void add_tenure(struct teller *teller, const struct trace_step *step, bool in_full)
{
    if (tells_presence(teller, step->world) || (step->basis == NO_SEQ && !in_full))
        return;
    const struct trace_step *tenure = find_tenure(teller, step);
    const struct population_row *now =
        in_full ? population_before(teller, step->world, step) : NULL;
    if (tenure && step->basis == NO_SEQ && tenure->turn < step->turn && now && !now->foreigners)
        tenure = NULL;
    const struct trace_step *first = tenure ? account_ruling(&teller->own, tenure) : NULL;
    for (const struct trace_step *at = first; tenure && at->kind != STEP_CONCLUSION; at++) {
        struct line *line = add_step(
            teller, at,
            at == first ? teller_say(teller, "Turn %d: %s", at->turn, at->text) : at->text);
        if (line && at == first)
            line->seq = at->seq;
    }
    if (now && (!tenure || entry_of(teller, now->seq) > entry_of(teller, tenure->seq)))
        add_population(teller, now, tenure ? "Since then, " : "");
}

/* ---- A ruling's steps ---- */

/* The reason whose receipt alone a step is there to decide, or 0. */
static int reason_served(const struct trace_step *step, const struct trace_step *conclusion)
{
    bool is_revival =
        conclusion->rule >= RULE_REVIVAL_FREE && conclusion->rule < RULE_SHIPMENT_ONCE;
    if (is_revival && step->world == PLACE_TLEILAX &&
        !(conclusion->factions & BIT(FACTION_TLEILAXU)))
        return REASON_TLEILAXU_FREE;
    if (step->question == Q_SHIPMENT_HEIGHLINERS_ON_ARRAKIS)
        return REASON_HEIGHLINERS;
    for (int reason = 1; reason < REASON_SLOTS; reason++) {
        int rule = RULE_OF_REASON(reason);
        if (step->rule == rule || (step->question != NO_QUESTION && reason != REASON_REFUND &&
                                   step->question == rules[rule].question))
            return reason;
    }
    return 0;
}

static bool asks_who_occupies(const struct trace_step *step)
{
    return step->question == Q_OCCUPATION_BASIC || step->question == Q_OCCUPATION_ADVANCED;
}

/* `reason` is that of the receipt being explained, or 0. */
static bool bears_on(const struct trace_step *step, const struct trace_step *conclusion,
                     const struct subject *subject, int reason)
{
    int served = reason_served(asks_who_occupies(step) ? step + 1 : step, conclusion);
    if (served == REASON_HEIGHLINERS && step->kind == STEP_CHOICE)
        return reason == served;
    return !served || reason || subject->kind == ABOUT_EVENT || subject->kind == ABOUT_FACTION;
}

static bool names_occupier(const struct trace_step *step, const struct trace_step *conclusion)
{
    if (step->kind != STEP_FACT || !step->world)
        return false;
    return strstr(step->text, " occupie") ||
           (step->basis != NO_SEQ && conclusion->reason && strstr(step->text, " qualified on "));
}

static void add_ruling(struct teller *teller, const struct subject *subject,
                       const struct trace_step *conclusion, int reason)
{
    const struct trace_step *number = NULL; /* one that stands in place of a printed number */
    for (const struct trace_step *step = account_ruling(&teller->own, conclusion);
         step->kind != STEP_CONCLUSION; step++) {
        if (!bears_on(step, conclusion, subject, reason))
            continue;
        if (names_occupier(step, conclusion))
            add_tenure(teller, step,
                       step->world == conclusion->world &&
                           (!conclusion->reason || conclusion->reason == REASON_OCCUPATION));
        struct line *line = add_step(teller, step, step->text);
        if (step->kind == STEP_CHOICE && rule_of_number(step->question)) {
            number = step;
        } else if (line && number && step->rule == rule_of_number(number->question)) {
            name_choice(teller, line, number);
            number = NULL;
        }
    }
}

/* ---- What a recorded receipt is held against ---- */

struct dues {
    const struct trace_step *items[MOST_DUES];
    size_t count;
    bool more;
};

static size_t distance(const struct teller *teller, const struct trace_step *due,
                       const struct trace_step *claim)
{
    /* A receipt is usually written just after its cause. */
    ptrdiff_t gap = entry_of(teller, claim->seq) - entry_of(teller, due->seq);
    return gap >= 0 ? (size_t)gap : teller->history.count + (size_t)-gap;
}

/* Keeps the nearest, nearest first. */
static void keep_due(const struct teller *teller, struct dues *dues, const struct trace_step *due,
                     const struct trace_step *claim)
{
    size_t at = dues->count;
    dues->more |= at == MOST_DUES;
    dues->count += at < MOST_DUES;
    for (; at > 0 && distance(teller, dues->items[at - 1], claim) > distance(teller, due, claim);
         at--) {
        if (at < MOST_DUES)
            dues->items[at] = dues->items[at - 1];
    }
    if (at < MOST_DUES)
        dues->items[at] = due;
}

/* The part of a phase's dues that lies around a claim. */
static struct shelf dues_near(const struct teller *teller, const struct trace_step *claim)
{
    struct shelf all = account_dues(&teller->own, claim->turn, claim->phase, claim->reason);
    struct shelf after = all;
    while (after.first < after.end) {
        const struct filed *middle = after.first + (after.end - after.first) / 2;
        if (entry_of(teller, middle->step->seq) < entry_of(teller, claim->seq))
            after.first = middle + 1;
        else
            after.end = middle;
    }
    return (struct shelf){after.first - all.first > NEAR ? after.first - NEAR : all.first,
                          all.end - after.first > NEAR ? after.first + NEAR : all.end};
}

static struct dues find_dues(const struct teller *teller, const struct trace_step *claim)
{
    const struct event *event = teller_event(teller, claim->seq);
    bool is_missing = claim->verdict == VERDICT_MISSING;
    struct dues all = {0};
    struct dues own = {0};
    struct dues equal = {0};
    for (struct shelf shelf = dues_near(teller, claim); shelf.first < shelf.end; shelf.first++) {
        const struct trace_step *due = shelf.first->step;
        if (claim->world && due->world && due->world != claim->world)
            continue;
        keep_due(teller, &all, due, claim);
        if (due->factions != claim->factions)
            continue;
        keep_due(teller, &own, due, claim);
        if (!is_missing && due->amount == event->receipt.amount)
            keep_due(teller, &equal, due, claim);
    }
    if (!claim->verdict && equal.count > 0)
        return (struct dues){{equal.items[0]}, 1, false};
    return own.count > 0 && (is_missing || !claim->verdict || all.count > FEW_DUES) ? own : all;
}

static int cause_of(int reason)
{
    static const int types[REASON_SLOTS] = {
        [REASON_ALLY_SHARE] = EVENT_SHARE,          [REASON_SALE_INCOME] = EVENT_PURCHASE,
        [REASON_SHIPPING_INCOME] = EVENT_SHIPMENT,  [REASON_CHARITY] = EVENT_CHARITY,
        [REASON_CHOAM_INCOME] = EVENT_CHOAM_INCOME, [REASON_CHARITY_BONUS] = EVENT_CHARITY,
        [REASON_TLEILAXU_FREE] = EVENT_REVIVAL,     [REASON_TLEILAXU_PAYMENT] = EVENT_REVIVAL,
        [REASON_TLEILAXU_GHOLA] = EVENT_REVIVAL,    [REASON_HEIGHLINERS] = EVENT_SHIPMENT,
        [REASON_GRUMMAN_TERROR] = EVENT_POWER,      [REASON_ECAZ_POISON] = EVENT_POWER};
    return types[reason];
}

/* The ruling on the last play before a claim that might have paid it; or NULL. */
static const struct trace_step *find_cause(const struct teller *teller,
                                           const struct trace_step *claim)
{
    int type = claim->reason != REASON_OCCUPIER_SHARE ? cause_of(claim->reason)
               : claim->world == PLACE_JUNCTION       ? EVENT_SHIPMENT
                                                      : EVENT_PURCHASE;
    const struct history_entry *entry = entry_of(teller, claim->seq);
    for (int steps = 0; entry > teller->history.entries && steps < NEAR; steps++) {
        const struct event *event = (--entry)->event;
        if (event && event->type == EVENT_PHASE)
            break;
        struct shelf shelf = account_at(&teller->own, entry->seq);
        if (event && event->type == type && shelf.first < shelf.end)
            return shelf.first->step;
    }
    return NULL;
}

static bool pays_any(const struct dues *dues, int32_t seq)
{
    for (size_t i = 0; i < dues->count; i++) {
        if (dues->items[i]->seq == seq)
            return true;
    }
    return false;
}

static void add_dues(struct teller *teller, const struct subject *subject,
                     const struct trace_step *claim)
{
    const struct trace_step *rule = account_ruling(&teller->own, claim);
    struct dues dues = find_dues(teller, claim);
    if (rule != claim)
        add_step(teller, rule, rule->text);
    if (dues.count == 0)
        teller_add(teller, LINE_FACT, "Nothing in this phase makes such a receipt due.");
    for (size_t i = 0; i < dues.count; i++) {
        teller_add_conclusion(teller, LINE_RESULT, dues.items[i]);
        if (i == 0 || dues.count <= FEW_DUES)
            add_ruling(teller, subject, dues.items[i], claim->reason);
    }
    if (dues.more)
        teller_add(teller, LINE_RESULT, "More is due in this phase; `show receipts` lists it.");
    bool is_doubted = claim->verdict && claim->verdict != VERDICT_MISSING;
    const struct trace_step *cause = is_doubted ? find_cause(teller, claim) : NULL;
    if (cause && !pays_any(&dues, cause->seq) &&
        (dues.count == 0 || claim->reason != REASON_HEIGHLINERS)) {
        teller_add_conclusion(teller, LINE_RESULT, cause);
        add_ruling(teller, subject, cause, claim->reason);
    }
}

void add_steps(struct teller *teller, const struct subject *subject,
               const struct trace_step *conclusion)
{
    if (conclusion->recorded)
        add_dues(teller, subject, conclusion);
    else
        add_ruling(teller, subject, conclusion, conclusion->reason);
}

/* ---- Pruning ---- */

/* Whether it only puts a question and gives the ruleset's answer. */
static bool is_bare_answer(const struct line *line)
{
    const struct trace_step *step = line->step;
    return step && step->kind == STEP_CHOICE && step->question != NO_QUESTION &&
           strncmp(step->text, questions[step->question].asks,
                   strlen(questions[step->question].asks)) == 0;
}

/* Whether it only gives a rule in general. */
static bool is_bare_rule(const struct line *line)
{
    return line->step && line->rule && strcmp(line->text, rules[line->rule].says) == 0;
}

static bool says_better(const struct line *other, const struct line *line)
{
    if (other == line || !is_step(other))
        return false;
    if (is_bare_answer(line))
        return line->step->answer != ANSWER_OPEN && other->question == line->question &&
               !is_bare_answer(other);
    if (!is_bare_rule(line) || is_bare_rule(other))
        return false;
    if (line->rule == RULE_REVIVAL_LIMIT)
        return other->rule == line->rule || other->rule == RULE_REVIVAL_RECRUITS;
    return other->rule == line->rule && line->rule >= RULE_OF_REASON(1) &&
           line->rule < RULE_OF_REASON(REASON_SLOTS);
}

void prune_steps(struct teller *teller)
{
    for (size_t i = 0; i < teller->line_count; i++) {
        struct line *line = &teller->lines[i];
        for (size_t other = 0; is_step(line) && other < teller->line_count; other++) {
            if (says_better(&teller->lines[other], line))
                line->kind = 0;
        }
    }
}
