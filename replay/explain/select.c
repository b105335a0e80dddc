/* Which of a trace's conclusions a subject is about. The same choice is made of every ruleset's
 * trace, so that they can be compared. */
#include "core/worlds.h"
#include "replay/explain/explainer.h"

struct selecting {
    struct explainer *explainer;
    const struct subject *subject;
    struct selection *selection;
    const char *tenures[WORLD_SLOTS]; /* what was last said of each world's occupier */
};

static int type_at(const struct selecting *selecting, const struct trace_step *step)
{
    const struct event *event = explainer_event(selecting->explainer, step->seq);
    return event ? event->type : 0;
}

/* Time passing, and an open phase seen as if it closed, are ruled on at whatever event is there. */
static bool falls_due_at_close(const struct trace_step *step)
{
    return !step->recorded &&
           (step->reason == REASON_GIEDI_BONUS ||
            (step->reason == REASON_OCCUPIER_SHARE && step->world == PLACE_SOUTHERN_HEMISPHERE) ||
            (step->reason >= REASON_AXLOTL_TANKS && step->reason <= REASON_SPICE_PRODUCTION));
}

static bool approves_record(const struct selecting *selecting, const struct trace_step *step)
{
    int type = type_at(selecting, step);
    return !step->verdict &&
           (step->recorded || (!step->reason && (type == EVENT_OCCUPIER || type == EVENT_PURSE ||
                                                 type == EVENT_QUALIFICATION)));
}

/* It says only that one rule found nothing. */
static bool is_bare_approval(const struct trace_step *step)
{
    return step->rule == NO_RULE && !step->unchecked;
}

static bool repeats_tenure(struct selecting *selecting, const struct trace_step *step)
{
    if (!is_tenure(step))
        return false;
    const char *last = selecting->tenures[step->world];
    selecting->tenures[step->world] = step->text;
    return last && strcmp(last, step->text) == 0;
}

/* A battle's result is told at each of its events. */
static bool is_result(const struct trace_step *step)
{
    return step->rule == RULE_BATTLE_WINNER && !step->verdict && !step->unchecked;
}

static bool is_about_event(struct selecting *selecting, const struct trace_step *step)
{
    int type = type_at(selecting, step);
    bool passes_time = type == EVENT_PHASE || type == EVENT_END || type == EVENT_POSITION;
    return !pays_nothing(step) && (passes_time || !falls_due_at_close(step)) &&
           !repeats_tenure(selecting, step);
}

static bool is_about_faction(const struct trace_step *step, int faction)
{
    return ((step->factions | step->others) & BIT(faction)) ||
           (is_tenure(step) && world_facts[step->world].native == faction);
}

static bool is_worlds_spice(const struct trace_step *step, const struct subject *subject)
{
    return subject->kind == ABOUT_WORLD && step->reason == REASON_OCCUPATION && !step->recorded &&
           step->world == subject->world;
}

static bool is_about_turn(struct selecting *selecting, const struct trace_step *step)
{
    const struct subject *subject = selecting->subject;
    int world = step->reason == REASON_GIEDI_BONUS ? PLACE_GIEDI_PRIME : step->world;
    bool is_supposed = (size_t)step->seq >= selecting->explainer->written;
    if (is_worlds_spice(step, subject))
        return true;
    if (subject->only_spice && !falls_due_at_close(step))
        return false;
    if (is_result(step) && type_at(selecting, step) != EVENT_BATTLE)
        return false;
    if (is_supposed || pays_nothing(step) || is_bare_approval(step) ||
        approves_record(selecting, step) || (subject->world && world != subject->world) ||
        (subject->faction && !is_about_faction(step, subject->faction)))
        return false;
    /* A world's spice already says who occupies it. */
    return !(is_tenure(step) && subject->kind == ABOUT_WORLD && step->phase < PHASE_COLLECTION &&
             !subject->headline) &&
           !repeats_tenure(selecting, step);
}

static bool is_wanted(struct selecting *selecting, const struct trace_step *step)
{
    switch (selecting->subject->kind) {
    case ABOUT_EVENT:
        return is_about_event(selecting, step);
    case ABOUT_MATTER:
        return !is_tenure(step) || type_at(selecting, step) == EVENT_OCCUPIER;
    case ABOUT_QUOTE:
        return true;
    default:
        return is_about_turn(selecting, step);
    }
}

static void offer(struct selecting *selecting, struct trace_step step)
{
    struct selection *selection = selecting->selection;
    if (!is_wanted(selecting, &step))
        return;
    struct trace_step *kept = arena_allocate(&selection->steps, sizeof *kept);
    if (kept &&
        array_grow(&selection->items, &selection->capacity, selection->count + 1, sizeof(void *)))
        selection->items[selection->count++] = memcpy(kept, &step, sizeof step);
    else
        selecting->explainer->failed = true;
}

/* The highest comes first, and of equals the earliest. */
static int rank(const struct selecting *selecting, const struct trace_step *step)
{
    enum { PLAIN, ASKED_FOR, SKIPPED, RESULT, DOUBT, FAULT, SPICE };
    const struct selection *selection = selecting->selection;
    if (is_worlds_spice(step, selecting->subject))
        return SPICE;
    if (step->verdict)
        return is_fault(step) ? FAULT : DOUBT;
    if (is_result(step) && selecting->subject->kind == ABOUT_EVENT)
        return RESULT;
    if (step->unchecked && selecting->subject->kind == ABOUT_EVENT)
        return SKIPPED;
    /* A quote concludes what may be revived, and then the terms of what was asked for. */
    if (selecting->subject->kind == ABOUT_QUOTE)
        return step == selection->items[0] ? PLAIN : ASKED_FOR;
    /* Where there is a purse, that it could pay says the price too. A plan is about its battle. */
    if (step->rule == RULE_PURSE_AFFORD && selecting->subject->kind == ABOUT_EVENT &&
        !step->unchecked && type_at(selecting, step) != EVENT_PLAN &&
        type_at(selecting, step) != EVENT_CHARITY)
        return ASKED_FOR;
    return step->reason && type_at(selecting, step) == EVENT_PHASE ? ASKED_FOR : PLAIN;
}

static void put_main_first(const struct selecting *selecting)
{
    const struct trace_step **items = selecting->selection->items;
    size_t best = 0;
    for (size_t i = 1; i < selecting->selection->count; i++)
        best = rank(selecting, items[i]) > rank(selecting, items[best]) ? i : best;
    for (; best > 0; best--) {
        const struct trace_step *before = items[best - 1];
        items[best - 1] = items[best];
        items[best] = before;
    }
}

/* One rule's approval does not speak for an event that another faults, doubts or did not check. */
static void drop_hollow_approvals(struct selection *selection)
{
    bool is_clean = true;
    for (size_t i = 0; i < selection->count; i++)
        is_clean &= !selection->items[i]->unchecked && !selection->items[i]->verdict;
    size_t kept = 0;
    for (size_t i = 0; i < selection->count; i++) {
        if (is_clean || !is_bare_approval(selection->items[i]))
            selection->items[kept++] = selection->items[i];
    }
    selection->count = kept;
}

void select_conclusions(struct explainer *explainer, const struct trace_index *traced,
                        const struct subject *subject, struct selection *selection)
{
    struct selecting selecting = {explainer, subject, selection, {0}};
    selection->count = 0;
    arena_clear(&selection->steps);
    if (subject->kind == ABOUT_WORLD || subject->kind == ABOUT_FACTION) {
        for (struct filed at = {0}; trace_index_next_in_turn(traced, subject->turn, &at);)
            offer(&selecting, trace_index_step(traced, &at));
    } else {
        struct step_range range =
            subject->kind == ABOUT_MATTER
                ? trace_index_on(traced, subject->matter)
                : trace_index_at(traced, subject->kind == ABOUT_QUOTE ? NO_SEQ : subject->seq);
        for (; range.first < range.end; range.first++)
            offer(&selecting, trace_index_step(traced, range.first));
    }
    drop_hollow_approvals(selection);
    put_main_first(&selecting);
}
