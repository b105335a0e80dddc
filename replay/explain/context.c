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

static enum status place_events(struct teller *teller, struct error *error)
{
    const struct game_log *log = &teller->log;
    TRY(history_build(&teller->history, log, log->count, error));
    if (!ARRAY_RESERVE(teller->places, teller->place_capacity, log->count))
        return error_memory(error);
    memset(teller->places, 0, log->count * sizeof *teller->places);
    struct place_in_log now = {.rules = "standard"};
    for (size_t i = 0; i < teller->history.count; i++) {
        now.entry = &teller->history.entries[i];
        if (now.entry->event)
            pass_event(&now, now.entry->event, now.entry->seq);
        teller->places[now.entry->seq] = now;
    }
    return STATUS_OK;
}

enum status teller_read(struct teller *teller, const struct game_log *log, size_t count,
                        struct error *error)
{
    teller->id = game_log_id(log);
    teller->log = *log;
    teller->log.count = teller->written = count;
    return place_events(teller, error);
}

enum status teller_suppose(struct teller *teller, struct event event, struct error *error)
{
    struct game_log *log = &teller->log;
    bool is_copied = log->events == teller->events;
    if (!ARRAY_RESERVE(teller->events, teller->event_capacity, log->count + 1))
        return error_memory(error);
    if (!is_copied)
        memcpy(teller->events, log->events, log->count * sizeof *log->events);
    log->events = teller->events;
    log->events[log->count++] = event;
    log->file = NULL; /* it has no line for the new event */
    return place_events(teller, error);
}

enum status teller_fold(struct teller *teller, struct moment at, struct revival_quote *quote,
                        struct error *error)
{
    teller->plan = (struct fold_plan){.at = at, .quote = quote};
    teller->others_folded = 0;
    struct game_rules judged = {&teller->rulesets, &teller->log};
    struct fold_plan plan = teller->plan;
    plan.rules = rulesets_choice(&judged);
    plan.views = BIT(VIEW_POPULATION) | BIT(VIEW_REVIVALS);
    return account_fold(&teller->own, &teller->log, plan, error);
}

enum status teller_other(struct teller *teller, size_t builtin, const struct account **account,
                         struct error *error)
{
    /* Only the findings come back to an account, so otherwise one serves each ruleset in turn. */
    bool is_kept = teller->request->options.findings;
    struct account *other = &teller->others[is_kept ? builtin : 0];
    *account = other;
    if (is_kept && (teller->others_folded & BIT(builtin)))
        return STATUS_OK;
    struct fold_plan plan = teller->plan;
    plan.rules.fixed = &teller->rulesets.builtins[builtin].answers;
    TRY(account_fold(other, &teller->log, plan, error));
    teller->others_folded |= BIT(builtin);
    return STATUS_OK;
}

int32_t teller_last_by(const struct teller *teller, int turn, int phase)
{
    int32_t last = 0;
    for (size_t i = 0; i < teller->history.count; i++) {
        const struct place_in_log *place = &teller->places[teller->history.entries[i].seq];
        if (place->turn > turn || (place->turn == turn && place->phase > phase))
            break;
        if (place->entry->event && place->entry->event->type != EVENT_END)
            last = place->entry->seq;
    }
    return last;
}

const struct history_entry *teller_entry(const struct teller *teller, int32_t seq)
{
    return seq == NO_SEQ ? teller->history.entries + teller->history.count
                         : teller->places[seq].entry;
}

const struct event *teller_event(const struct teller *teller, int32_t seq)
{
    bool stands = seq >= 0 && (size_t)seq < teller->log.count && teller->places[seq].entry;
    return stands ? teller->places[seq].entry->event : NULL;
}

const char *teller_rules(struct teller *teller, int32_t seq)
{
    const struct options *options = &teller->request->options;
    const struct place_in_log *place = &teller->places[teller->places[seq].entry ? seq : 0];
    const char *name = options->rules ? options->rules : place->rules;
    if (ruleset_builtin_find(name) >= 0)
        name = ruleset_builtin_name((size_t)ruleset_builtin_find(name));
    if (!options->rules && place->ruled_at)
        name = teller_say(teller, "%s as changed by event %d", name, place->ruled_at);
    return options->has_set ? teller_say(teller, "%s with --set", name) : name;
}

void teller_free(struct teller *teller)
{
    account_free(&teller->own);
    for (size_t i = 0; i < MOST_BUILTIN_RULESETS; i++)
        account_free(&teller->others[i]);
    free(teller->events);
    history_free(&teller->history);
    free(teller->places);
    free(teller->picks.items);
    free(teller->other_picks.items);
    free(teller->lines);
    arena_free(&teller->texts);
    buffer_free(&teller->text);
}
