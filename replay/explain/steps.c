/* The steps behind a conclusion, each with its authority. A ruling says all that its rule looked
 * at, and only that; so some of its steps are left out, and those of other rulings brought in. */
#include "core/rules/hearing/reading.h"
#include "core/worlds.h"
#include "replay/explain/explainer.h"

enum { MOST_STEPS = 60 }; /* in one explanation */

static bool is_step(const struct line *line)
{
    return line->kind >= LINE_FACT && line->kind <= LINE_CHOICE;
}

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

struct line *add_step(struct explainer *explainer, const struct trace_step *step, const char *text)
{
    static const enum line_kind kinds[] = {[STEP_FACT] = LINE_FACT,
                                           [STEP_RULE] = LINE_PRINTED,
                                           [STEP_CHOICE] = LINE_CHOICE,
                                           [STEP_ASSUMED] = LINE_ASSUMED};
    size_t steps = 0;
    for (size_t i = 0; i < explainer->line_count; i++) {
        const struct line *line = &explainer->lines[i];
        steps += is_step(line);
        if (line->kind >= LINE_FACT && strcmp(line->text, text) == 0 &&
            (line->kind == LINE_ASSUMED || !line->step || line->step->basis == step->basis) &&
            (!line->when || (step->when && strcmp(line->when, step->when) == 0)))
            return NULL;
    }
    if (steps == MOST_STEPS)
        explainer_add(explainer, LINE_FACT, "Further steps are left out.");
    if (steps >= MOST_STEPS)
        return NULL;
    struct line *line = explainer_add(explainer, kinds[step->kind], text);
    line->step = step;
    line->seq = step->basis == NO_SEQ ? NO_NUMBER : step->basis;
    line->rule = step->kind == STEP_FACT ? NO_RULE : step->rule;
    line->world = step->world;
    line->when = step->when;
    if (step->kind == STEP_CHOICE && step->question != NO_QUESTION)
        cite_choice(explainer, line, step);
    else if (step->kind == STEP_RULE || step->kind == STEP_CHOICE)
        cite_rule(explainer, line, step);
    return line;
}

/* ---- Who occupies a world ---- */

/* How a world last stood before a ruling; or NULL. */
static const struct population_row *population_before(const struct explainer *explainer, int world,
                                                      const struct trace_step *ruling)
{
    const struct rows *rows = &explainer->own.projection.rows[VIEW_POPULATION];
    const struct history_entry *entry = explainer_entry(explainer, ruling->seq);
    size_t low = 0;
    for (size_t high = rows->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const struct population_row *row = rows_at(rows, middle);
        if (explainer_entry(explainer, row->seq) <= entry && row->turn <= ruling->turn)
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

static void add_population(struct explainer *explainer, const struct population_row *row,
                           const char *opening)
{
    buffer_format(&explainer->text, "%s%s holds %d %s counter%s", opening, place_title(row->world),
                  row->population, faction_title(world_facts[row->world].native),
                  row->population == 1 ? "" : "s");
    if (row->side)
        buffer_format(&explainer->text, " (%s)", row->side == SIDE_HIGH ? "High" : "Low");
    buffer_add_text(&explainer->text, row->foreigners ? " and forces of " : " and no foreigner");
    factions_describe((uint32_t)row->foreigners, "and", &explainer->text);
    buffer_add_byte(&explainer->text, '.');
    struct line *line = explainer_add(explainer, LINE_FACT, explainer_take_text(explainer));
    line->seq = row->seq > 0 ? row->seq : NO_NUMBER;
    line->world = row->world;
}

static bool lasts_until_departure(const struct trace_step *step)
{
    while (step->kind != STEP_CONCLUSION && step->kind != STEP_CHOICE)
        step++;
    return step->kind == STEP_CHOICE && step->answer == A_UNTIL_DEPARTURE;
}

/* The ruling on which a step's word about an occupier rests. An occupier that lasts until it leaves
 * was made once; any other is decided anew, so the latest ruling is the one that counts. */
static const struct trace_step *find_tenure(struct explainer *explainer,
                                            const struct trace_step *step)
{
    const struct trace_step *latest =
        explainer_step(explainer, trace_index_tenure(&explainer->own, step));
    if (!latest || step->basis == NO_SEQ ||
        !lasts_until_departure(explainer_ruling(explainer, latest)))
        return latest;
    struct step_range made = trace_index_at(&explainer->own, step->basis);
    for (; made.first < made.end; made.first++) {
        struct trace_step tenure = trace_index_step(&explainer->own, made.first);
        if (is_tenure(&tenure) && tenure.world == step->world &&
            tenure.occupiers == latest->occupiers)
            return explainer_keep(explainer, tenure);
    }
    return latest;
}

static bool tells_presence(const struct explainer *explainer, int world)
{
    for (size_t i = 0; i < explainer->line_count; i++) {
        if (explainer->lines[i].kind == LINE_FACT && explainer->lines[i].world == world)
            return true;
    }
    return false;
}

/* Brings in how the occupier came about. `in_full` also tells what has happened there since. */
static void add_tenure(struct explainer *explainer, const struct trace_step *step, bool in_full)
{
    if (tells_presence(explainer, step->world) || (step->basis == NO_SEQ && !in_full))
        return;
    const struct trace_step *tenure = find_tenure(explainer, step);
    const struct population_row *now =
        in_full ? population_before(explainer, step->world, step) : NULL;
    if (tenure && step->basis == NO_SEQ && tenure->turn < step->turn && now && !now->foreigners)
        tenure = NULL;
    const struct trace_step *first = tenure ? explainer_ruling(explainer, tenure) : NULL;
    for (const struct trace_step *at = first; tenure && at->kind != STEP_CONCLUSION; at++) {
        struct line *line = add_step(
            explainer, at,
            at == first ? explainer_say(explainer, "Turn %d: %s", at->turn, at->text) : at->text);
        if (line && at == first)
            line->seq = at->seq;
    }
    if (now &&
        (!tenure || explainer_entry(explainer, now->seq) > explainer_entry(explainer, tenure->seq)))
        add_population(explainer, now, tenure ? "Since then, " : "");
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

static bool bears_on(const struct trace_step *step, const struct trace_step *conclusion,
                     const struct subject *subject, int reason)
{
    int served = reason_served(asks_who_occupies(step) ? step + 1 : step, conclusion);
    if (reason && step->rule == RULE_SHIPMENT_ROUTE)
        return false;
    if (served == REASON_HEIGHLINERS && step->kind == STEP_CHOICE)
        return reason == served;
    return !served || reason || subject->kind == ABOUT_EVENT || subject->kind == ABOUT_FACTION;
}

static bool names_occupier(const struct trace_step *step)
{
    return step->kind == STEP_FACT && step->rule == RULE_OCCUPATION_OCCUPIER;
}

void add_ruling(struct explainer *explainer, const struct subject *subject,
                const struct trace_step *conclusion, int reason)
{
    const struct trace_step *number = NULL; /* one that stands in place of a printed number */
    for (const struct trace_step *step = explainer_ruling(explainer, conclusion);
         step->kind != STEP_CONCLUSION; step++) {
        if (!bears_on(step, conclusion, subject, reason))
            continue;
        if (names_occupier(step))
            add_tenure(explainer, step,
                       step->world == conclusion->world &&
                           (!conclusion->reason || conclusion->reason == REASON_OCCUPATION));
        struct line *line = add_step(explainer, step, step->text);
        if (step->kind == STEP_CHOICE && rule_of_number(step->question)) {
            number = step;
        } else if (line && number && step->rule == rule_of_number(number->question)) {
            cite_choice(explainer, line, number);
            number = NULL;
        }
    }
}

/* ---- Pruning ---- */

/* Whether it only puts a question and gives the ruleset's answer. */
static bool is_bare_answer(const struct line *line)
{
    return line->step && line->step->general && line->step->rule == NO_RULE;
}

/* Whether it only gives a rule in general. */
static bool is_bare_rule(const struct line *line)
{
    return line->step && line->step->general && line->rule && line->text == line->step->text;
}

static bool says_better(const struct line *other, const struct line *line)
{
    if (line->kind == LINE_ASSUMED)
        return other->kind == LINE_ASSUMED && other > line && other->world == line->world;
    if (other == line || !is_step(line) || !is_step(other))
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

void prune_steps(struct explainer *explainer)
{
    for (size_t i = 0; i < explainer->line_count; i++) {
        struct line *line = &explainer->lines[i];
        for (size_t other = 0; line->step && other < explainer->line_count; other++) {
            if (says_better(&explainer->lines[other], line))
                line->kind = 0;
        }
        /* Its authority says whose answer it is. */
        if (is_bare_answer(line))
            line->text =
                explainer_say(explainer, "%s Answer: %s.", questions[line->step->question].asks,
                              answer_word(line->step->question, line->step->answer).text);
    }
    add_caveats(explainer);
}
