#include "core/history.h"

#include <stdlib.h>

enum { NONE = -1, WORD_BITS = 64 };

/* By seq, but only for the amendments that no rewind undid and their targets: those in `linked`. */
struct history_link {
    int32_t corrector;    /* the correction that wins over this event, or NONE */
    int32_t first_insert; /* the first event inserted after this one, or NONE */
    int32_t next_insert;  /* of an insert: the next one after the same target, or NONE */
    int32_t parent;       /* of an insert: its target; else NONE */
    int32_t resumes;      /* of a rewind's target: that rewind, where the log goes on; else NONE */
    bool placed;          /* it has its place in the corrected log */
};

static struct history_link *link_of(struct history *history, int32_t seq)
{
    uint64_t *word = &history->linked[seq / WORD_BITS];
    if (!(*word & BIT(seq % WORD_BITS)))
        history->links[seq] = (struct history_link){NONE, NONE, NONE, NONE, NONE, false};
    *word |= BIT(seq % WORD_BITS);
    return &history->links[seq];
}

/* The first linked seq from that one on, or `end`. */
static int32_t next_linked(const struct history *history, int32_t seq, int32_t end)
{
    while (seq < end) {
        uint64_t rest = history->linked[seq / WORD_BITS] >> (seq % WORD_BITS);
        if (rest != 0)
            return seq + __builtin_ctzll(rest);
        seq += WORD_BITS - seq % WORD_BITS;
    }
    return end;
}

/* The latest correction of a target wins, unless it is itself corrected. */
static enum status link_correction(struct history *history, const struct game_log *log, int32_t seq,
                                   struct error *error)
{
    const struct correction_event *correction = &log->events[seq].correction;
    if (correction->target == 0 && !correction->insert)
        return error_input(error, "the header cannot be corrected");
    if (log->events[correction->target].type == EVENT_REWIND)
        return error_input(error,
                           "event %d is a rewind, which cannot be corrected; rewind again instead",
                           correction->target);
    struct history_link *link = link_of(history, seq);
    struct history_link *target = link_of(history, correction->target);
    if (correction->insert) {
        link->parent = correction->target;
        link->next_insert = target->first_insert;
        target->first_insert = seq;
    } else if (link->corrector == NONE && target->corrector == NONE) {
        target->corrector = seq;
    }
    return STATUS_OK;
}

/* Walks back from the newest amendment, since a rewind stands for the log after its target. */
static enum status link_amendments(struct history *history, const struct game_log *log,
                                   int32_t newest, struct error *error)
{
    for (size_t i = history->amendment_count; i-- > 0;) {
        int32_t seq = history->amendments[i];
        if (seq > newest)
            continue;
        const struct event *event = &log->events[seq];
        int32_t target = event->type == EVENT_REWIND ? event->rewind.to : event->correction.target;
        if (target >= seq)
            return error_input(error,
                               "there is no event %d yet; the log before this one ends at seq %d",
                               target, seq - 1);
        if (event->type == EVENT_CORRECTION) {
            TRY(link_correction(history, log, seq, error));
        } else {
            link_of(history, seq);
            link_of(history, target)->resumes = seq;
            newest = target;
        }
    }
    return STATUS_OK;
}

static void place(struct history *history, const struct game_log *log, int32_t seq)
{
    struct history_link *link = &history->links[seq];
    int32_t origin = link->corrector == NONE ? seq : link->corrector;
    bool is_slot = origin == seq && link->parent == NONE && event_is_amendment(&log->events[seq]);
    history->runs[history->run_count++] =
        (struct history_run){seq, origin, 1, is_slot || !history_event(log, origin)};
    link->placed = true;
}

/* Places an event, then all that was inserted after it, and after those in turn. */
static void place_with_inserts(struct history *history, const struct game_log *log, int32_t root)
{
    const struct history_link *links = history->links;
    for (int32_t seq = root; seq != NONE;) {
        place(history, log, seq);
        if (links[seq].first_insert != NONE) {
            seq = links[seq].first_insert;
            continue;
        }
        while (seq != root && links[seq].next_insert == NONE)
            seq = links[seq].parent;
        seq = seq == root ? NONE : links[seq].next_insert;
    }
}

static void place_all(struct history *history, const struct game_log *log, int32_t count)
{
    for (int32_t seq = 0; seq < count;) {
        int32_t linked = next_linked(history, seq, count);
        if (linked > seq)
            history->runs[history->run_count++] =
                (struct history_run){seq, seq, linked - seq, false};
        if (linked == count)
            return;
        if (history->links[linked].parent == NONE)
            place_with_inserts(history, log, linked);
        seq = history->links[linked].resumes == NONE ? linked + 1 : history->links[linked].resumes;
    }
}

enum status history_note(struct history *history, size_t seq, struct error *error)
{
    if (!ARRAY_RESERVE(history->amendments, history->amendment_capacity,
                       history->amendment_count + 1))
        return error_memory(error);
    history->amendments[history->amendment_count++] = (int32_t)seq;
    return STATUS_OK;
}

enum status history_plan(struct history *history, const struct game_log *log, size_t count,
                         struct error *error)
{
    size_t words = count / WORD_BITS + 1;
    history->run_count = 0;
    /* An amendment links two events, and each can end a run of others. */
    if (!ARRAY_RESERVE(history->runs, history->run_capacity, 4 * history->amendment_count + 1) ||
        !ARRAY_RESERVE(history->linked, history->linked_capacity, words) ||
        !ARRAY_RESERVE(history->links, history->link_capacity,
                       history->amendment_count > 0 ? count : 0))
        return error_memory(error);
    memset(history->linked, 0, words * sizeof *history->linked);
    TRY(link_amendments(history, log, (int32_t)count - 1, error));
    place_all(history, log, (int32_t)count);
    for (int32_t seq = 0; (seq = next_linked(history, seq, (int32_t)count)) < (int32_t)count;
         seq++) {
        if (!history->links[seq].placed && history->links[seq].parent == NONE)
            return error_input(
                error, "event %d was undone by a rewind, so there is nothing to correct", seq);
    }
    return STATUS_OK;
}

enum status history_build(struct history *history, const struct game_log *log, size_t count,
                          struct error *error)
{
    history->count = history->amendment_count = 0;
    if (!ARRAY_RESERVE(history->entries, history->capacity, count))
        return error_memory(error);
    uint64_t types = 0;
    struct history_entry *entries = history->entries;
    const struct event *events = log->events;
    for (int32_t seq = 0; seq < (int32_t)count; seq++) {
        types |= BIT(events[seq].type);
        entries[seq] = (struct history_entry){&events[seq], seq, seq};
    }
    history->types = types;
    for (size_t seq = 0; (types & (BIT(EVENT_CORRECTION) | BIT(EVENT_REWIND))) && seq < count;
         seq++) {
        if (event_is_amendment(&events[seq]))
            TRY(history_note(history, seq, error));
    }
    if (history->amendment_count == 0) {
        history->count = count;
        return STATUS_OK;
    }
    TRY(history_plan(history, log, count, error));
    for (const struct history_run *run = history->runs; run < history->runs + history->run_count;
         run++) {
        for (int32_t i = 0; i < run->length; i++)
            history->entries[history->count++] =
                (struct history_entry){run->empty ? NULL : history_event(log, run->origin + i),
                                       run->seq + i, run->origin + i};
    }
    return STATUS_OK;
}

void history_free(struct history *history)
{
    free(history->entries);
    free(history->runs);
    free(history->amendments);
    free(history->links);
    free(history->linked);
    *history = (struct history){0};
}
