/* The corrected log: what is left of a game's log once its corrections and rewinds are followed.
 * It is worked out from the amendments alone, as runs of events, so that checking each amendment of
 * a long log does not cost a pass over all of it. */
#ifndef CORE_HISTORY_H
#define CORE_HISTORY_H

#include "core/game_log.h"

/* A place in the corrected log. Every event that no rewind undid has one. */
struct history_entry {
    const struct event *event; /* NULL if nothing stands here: a voided event, or an amendment */
    int32_t seq;
    int32_t origin; /* the seq that wrote or voided what stands here; `seq` unless corrected */
};

/* Places that follow each other, from `seq` and `origin` up. An empty one holds no event. */
struct history_run {
    int32_t seq, origin, length;
    bool empty;
};

/* Starts as all zeros. Its entries point into the log, so they hold only until the log grows. */
struct history {
    struct history_entry *entries;
    size_t count, capacity;
    struct history_run *runs;
    size_t run_count, run_capacity;
    uint64_t types; /* of the events that it was built from, amendments too, as a set */

    /* Working memory. */
    int32_t *amendments; /* their seqs, ascending */
    size_t amendment_count, amendment_capacity;
    struct history_link *links;
    size_t link_capacity;
    uint64_t *linked;
    size_t linked_capacity;
};

/* Works out the entries from the first `count` events. Refuses an amendment that points at nothing
 * it may change; the error does not say where, since that is always the newest one in a log that
 * was checked as it grew. */
enum status history_build(struct history *history, const struct game_log *log, size_t count,
                          struct error *error);

/* The same in two steps, and for the runs alone: note each amendment, in order, then plan. */
enum status history_note(struct history *history, size_t seq, struct error *error);
enum status history_plan(struct history *history, const struct game_log *log, size_t count,
                         struct error *error);

void history_free(struct history *history);

static inline bool event_is_amendment(const struct event *event)
{
    return event->type == EVENT_CORRECTION || event->type == EVENT_REWIND;
}

/* The event that an origin supplies. */
static inline const struct event *history_event(const struct game_log *log, int32_t origin)
{
    const struct event *event = &log->events[origin];
    return event->type == EVENT_CORRECTION ? event->correction.event : event;
}

#endif
