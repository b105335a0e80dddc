#include "core/history.h"

#include <stdlib.h>

enum { NONE = -1 };

/* By seq. The corrected log is a list through `next`. */
struct history_link {
    int32_t next;
    int32_t last;      /* the end of what was inserted after this event, or itself */
    int32_t parent;    /* the event that this one was inserted after, or NONE */
    int32_t corrector; /* the correction that wins over this event, or NONE */
    bool live;         /* no rewind undid it */
};

/* Walks back from the newest event, since a rewind stands for the log after its target, and the
 * latest correction of a target wins unless it is itself corrected. */
static enum status mark_live(struct history_link *links, const struct game_log *log, int32_t newest,
                             struct error *error)
{
    for (int32_t seq = newest; seq >= 0;) {
        const struct event *event = &log->events[seq];
        links[seq].live = true;
        if (!event_is_amendment(event)) {
            seq--;
            continue;
        }
        int32_t target = event->type == EVENT_REWIND ? event->rewind.to : event->correction.target;
        if (target >= seq)
            return error_input(error,
                               "there is no event %d yet; the log before this one ends at seq %d",
                               target, seq - 1);
        if (event->type == EVENT_CORRECTION && !event->correction.insert &&
            links[seq].corrector == NONE && links[target].corrector == NONE)
            links[target].corrector = seq;
        seq = event->type == EVENT_REWIND ? target : seq - 1;
    }
    return STATUS_OK;
}

static enum status check_target(const struct history_link *links, const struct game_log *log,
                                const struct correction_event *correction, struct error *error)
{
    if (correction->target == 0 && !correction->insert)
        return error_input(error, "the header cannot be corrected");
    if (log->events[correction->target].type == EVENT_REWIND)
        return error_input(error,
                           "event %d is a rewind, which cannot be corrected; rewind again instead",
                           correction->target);
    if (!links[correction->target].live)
        return error_input(error, "event %d was undone by a rewind, so there is nothing to correct",
                           correction->target);
    return STATUS_OK;
}

/* Puts `seq` after `target` and after all that was inserted there before. */
static void link_insert(struct history_link *links, int32_t seq, int32_t target, int32_t *tail)
{
    int32_t after = links[target].last;
    links[seq].next = links[after].next;
    links[seq].parent = target;
    links[after].next = seq;
    for (int32_t outer = target; outer != NONE && links[outer].last == after;
         outer = links[outer].parent)
        links[outer].last = seq;
    if (*tail == after)
        *tail = seq;
}

static enum status link_in_order(struct history_link *links, const struct game_log *log,
                                 int32_t count, struct error *error)
{
    int32_t tail = 0;
    for (int32_t seq = 1; seq < count; seq++) {
        const struct event *event = &log->events[seq];
        if (!links[seq].live)
            continue;
        if (event->type == EVENT_CORRECTION)
            TRY(check_target(links, log, &event->correction, error));
        if (event->type == EVENT_CORRECTION && event->correction.insert) {
            link_insert(links, seq, event->correction.target, &tail);
        } else {
            links[tail].next = seq;
            tail = seq;
        }
    }
    return STATUS_OK;
}

static struct history_entry entry_for(const struct history_link *links, const struct game_log *log,
                                      int32_t seq)
{
    int32_t corrector = links[seq].corrector;
    if (corrector != NONE)
        return (struct history_entry){log->events[corrector].correction.event, seq, corrector};
    const struct event *event = &log->events[seq];
    if (event_is_amendment(event))
        event = links[seq].parent != NONE ? event->correction.event : NULL;
    return (struct history_entry){event, seq, seq};
}

static enum status follow_amendments(struct history *history, const struct game_log *log,
                                     int32_t count, struct error *error)
{
    history->count = 0;
    if (!ARRAY_RESERVE(history->links, history->link_capacity, (size_t)count))
        return error_memory(error);
    struct history_link *links = history->links;
    for (int32_t seq = 0; seq < count; seq++)
        links[seq] =
            (struct history_link){.next = NONE, .last = seq, .parent = NONE, .corrector = NONE};
    TRY(mark_live(links, log, count - 1, error));
    TRY(link_in_order(links, log, count, error));
    for (int32_t seq = 0; seq != NONE; seq = links[seq].next)
        history->entries[history->count++] = entry_for(links, log, seq);
    return STATUS_OK;
}

enum status history_build(struct history *history, const struct game_log *log, size_t count,
                          struct error *error)
{
    if (!ARRAY_RESERVE(history->entries, history->capacity, count))
        return error_memory(error);
    for (int32_t seq = 0; seq < (int32_t)count; seq++) {
        if (event_is_amendment(&log->events[seq]))
            return follow_amendments(history, log, (int32_t)count, error);
        history->entries[seq] = (struct history_entry){&log->events[seq], seq, seq};
    }
    history->count = count;
    return STATUS_OK;
}

void history_free(struct history *history)
{
    free(history->entries);
    free(history->links);
    *history = (struct history){0};
}
