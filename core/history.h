/* The corrected log: what is left of a game's log once its corrections and rewinds are followed. */
#ifndef CORE_HISTORY_H
#define CORE_HISTORY_H

#include "core/game_log.h"

/* A place in the corrected log. Every event that no rewind undid has one. */
struct history_entry {
    const struct event *event; /* NULL if nothing stands here: a voided event, or an amendment */
    int32_t seq;
    int32_t origin; /* the seq that wrote or voided what stands here; `seq` unless corrected */
};

/* Starts as all zeros, and points into the log, so it holds only until the log grows. */
struct history {
    struct history_entry *entries;
    size_t count, capacity;
    struct history_link *links;
    size_t link_capacity;
};

/* Works out the corrected log from the first `count` events. Refuses an amendment that points at
 * nothing it may change; the error does not say where, since that is always the newest one in a log
 * that was checked as it grew. */
enum status history_build(struct history *history, const struct game_log *log, size_t count,
                          struct error *error);

void history_free(struct history *history);

static inline bool event_is_amendment(const struct event *event)
{
    return event->type == EVENT_CORRECTION || event->type == EVENT_REWIND;
}

#endif
