/* The game that is told of: its corrected log, where each seq stands in it, and its folds. */
#include <stdlib.h>

#include "replay/explain/explainer.h"

static void pass_event(struct place_in_log *now, const struct event *event, int32_t seq)
{
    if (event->type == EVENT_PHASE) {
        now->turn = event->phase.turn;
        now->phase = event->phase.phase;
    } else if (event->type == EVENT_POSITION) {
        now->turn = event->position.turn;
        now->phase = event->position.phase;
    }
    if (event_ruleset(event)) {
        now->rules = event_ruleset(event);
        now->ruled_at = 0;
    }
    if (event->type == EVENT_RULING && event->ruling.set.count > 0)
        now->ruled_at = seq;
}

static enum status place_events(struct explainer *explainer, struct error *error)
{
    const struct game_log *log = &explainer->log;
    TRY(history_build(&explainer->history, log, log->count, error));
    if (!ARRAY_RESERVE(explainer->places, explainer->place_capacity, log->count))
        return error_memory(error);
    memset(explainer->places, 0, log->count * sizeof *explainer->places);
    struct place_in_log now = {.rules = "standard"};
    for (size_t i = 0; i < explainer->history.count; i++) {
        now.entry = &explainer->history.entries[i];
        if (now.entry->event)
            pass_event(&now, now.entry->event, now.entry->seq);
        explainer->places[now.entry->seq] = now;
    }
    return STATUS_OK;
}

enum status explainer_read(struct explainer *explainer, const struct game_log *log, size_t count,
                           struct error *error)
{
    explainer->id = game_log_id(log);
    explainer->parts = 0;
    explainer->log = *log;
    explainer->log.count = explainer->written = count;
    return place_events(explainer, error);
}

enum status explainer_suppose(struct explainer *explainer, struct event event, struct error *error)
{
    struct game_log *log = &explainer->log;
    bool is_copied = log->events == explainer->events;
    if (!ARRAY_RESERVE(explainer->events, explainer->event_capacity, log->count + 1))
        return error_memory(error);
    if (!is_copied)
        memcpy(explainer->events, log->events, log->count * sizeof *log->events);
    log->events = explainer->events;
    log->events[log->count++] = event;
    log->file = NULL; /* it has no line for the new event */
    return place_events(explainer, error);
}

enum status explainer_fold(struct explainer *explainer, struct moment at,
                           struct revival_quote *quote, struct error *error)
{
    explainer->plan = (struct fold_plan){.at = at, .quote = quote};
    explainer->others_folded = 0;
    struct game_rules judged = {&explainer->rulesets, &explainer->log};
    struct fold_plan plan = explainer->plan;
    plan.rules = rulesets_choice(&judged);
    plan.views = BIT(VIEW_POPULATION) | BIT(VIEW_REVIVALS) |
                 (explainer->request->options.faction && !quote ? BIT(VIEW_POSTINGS) : 0);
    return trace_index_fold(&explainer->own, &explainer->log, plan, error);
}

enum status explainer_other(struct explainer *explainer, size_t builtin,
                            const struct trace_index **traced, struct error *error)
{
    /* Only the findings come back to a trace, so otherwise one serves each ruleset in turn. */
    bool is_kept = explainer->request->options.findings;
    struct trace_index *other = &explainer->others[is_kept ? builtin : 0];
    *traced = other;
    other->conclusions_only = true;
    if (is_kept && (explainer->others_folded & BIT(builtin)))
        return STATUS_OK;
    struct fold_plan plan = explainer->plan;
    plan.rules.fixed = &explainer->rulesets.builtins[builtin].answers;
    TRY(trace_index_fold(other, &explainer->log, plan, error));
    projection_free(&other->projection);
    explainer->others_folded |= BIT(builtin);
    return STATUS_OK;
}

/* Stands in for steps when memory ran out. */
static const struct trace_step *lost_step(struct explainer *explainer)
{
    static const struct trace_step lost = {.kind = STEP_CONCLUSION, .text = ""};
    explainer->failed = true;
    return &lost;
}

const struct trace_step *explainer_keep(struct explainer *explainer, struct trace_step step)
{
    struct trace_step *kept = arena_allocate(&explainer->texts, sizeof *kept);
    return kept ? memcpy(kept, &step, sizeof step) : lost_step(explainer);
}

const struct trace_step *explainer_step(struct explainer *explainer, const struct filed *filed)
{
    return filed ? explainer_keep(explainer, trace_index_step(&explainer->own, filed)) : NULL;
}

const struct trace_step *explainer_ruling(struct explainer *explainer,
                                          const struct trace_step *step)
{
    const struct trace_step *steps =
        explainer->failed ? NULL : trace_index_ruling(&explainer->own, step, &explainer->texts);
    return steps ? steps : lost_step(explainer);
}

int32_t explainer_last_by(const struct explainer *explainer, int turn, int phase)
{
    int32_t last = 0;
    for (size_t i = 0; i < explainer->history.count; i++) {
        const struct place_in_log *place = &explainer->places[explainer->history.entries[i].seq];
        if (place->turn > turn || (place->turn == turn && place->phase > phase))
            break;
        if (place->entry->event && place->entry->event->type != EVENT_END)
            last = place->entry->seq;
    }
    return last;
}

const struct history_entry *explainer_entry(const struct explainer *explainer, int32_t seq)
{
    return seq == NO_SEQ ? explainer->history.entries + explainer->history.count
                         : explainer->places[seq].entry;
}

const struct event *explainer_event(const struct explainer *explainer, int32_t seq)
{
    bool stands = seq >= 0 && (size_t)seq < explainer->log.count && explainer->places[seq].entry;
    return stands ? explainer->places[seq].entry->event : NULL;
}

const char *explainer_rules(struct explainer *explainer, int32_t seq)
{
    const struct options *options = &explainer->request->options;
    const struct place_in_log *place = &explainer->places[explainer->places[seq].entry ? seq : 0];
    const char *name = options->rules ? options->rules : place->rules;
    if (ruleset_builtin_find(name) >= 0)
        name = ruleset_builtin_name((size_t)ruleset_builtin_find(name));
    if (!options->rules && place->ruled_at)
        name = explainer_say(explainer, "%s as changed by event %d", name, place->ruled_at);
    return options->has_set ? explainer_say(explainer, "%s with {--set}", name) : name;
}

int explainer_run(dunelog_request *request, const struct operation_terms *terms,
                  const struct view *view, enum status (*work)(struct explainer *, struct error *))
{
    if (!request_start(request, terms, view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    struct error error;
    struct explainer explainer = {.request = request};
    enum status status = work(&explainer, &error);
    trace_index_free(&explainer.own);
    for (size_t i = 0; i < MOST_BUILTIN_RULESETS; i++)
        trace_index_free(&explainer.others[i]);
    free(explainer.events);
    history_free(&explainer.history);
    free(explainer.places);
    free(explainer.selection.items);
    free(explainer.other_selection.items);
    arena_free(&explainer.selection.steps);
    arena_free(&explainer.other_selection.steps);
    free(explainer.lines);
    arena_free(&explainer.texts);
    buffer_free(&explainer.text);
    return request_end(request, status, &error);
}
