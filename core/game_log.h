/* One game's whole log in memory, as a file or the store gives it: events[seq], nothing corrected.
 * It starts as all zeros and is cleared and used again from game to game. */
#ifndef CORE_GAME_LOG_H
#define CORE_GAME_LOG_H

#include "core/base/memory.h"
#include "core/event.h"
#include "core/questions.h"

/* A user's ruleset, from the `ruleset` line before a game that names it. */
struct named_answers {
    const char *name;
    struct answers answers;
};

struct game_log {
    struct event *events;
    size_t count, capacity;
    struct arena arena; /* the events' texts and lists */

    /* What only a log read from a file has. */
    const char *file; /* NULL for a stored game */
    uint64_t *lines;  /* by seq, when `file` is set; 0 where there is no line to name */
    size_t line_capacity;
    const struct named_answers *rulesets;
    size_t ruleset_count;
    bool keyed; /* another program's archive: every event has a key, and import matches by it */
    /* Of a keyed log: how many saves its archive holds, undone ones too. Each key starts with the
     * number, from 1, of the save that gave it, and a hyphen. */
    uint32_t edition;
    bool is_sample;  /* of the game's saves: any may be missing, so fewer need not be older */
    bool whole;      /* it is to hold the map and the purses too; set before the archive is read */
    size_t unproven; /* events that are an edit or a note because the source proves no more */
};

static inline const char *game_log_id(const struct game_log *log)
{
    return log->events[0].game.id;
}

/* Adds a shallow copy of a finished event, whose texts and lists must live as long as the log.
 * Refuses one past the limit of events. */
enum status game_log_add(struct game_log *log, const struct event *event, uint64_t line,
                         struct error *error);

/* Prefixes an error with where an event stands: its file and line, if any, its game and its seq. */
enum status game_log_locate(const struct game_log *log, size_t seq, struct error *error);

void game_log_clear(struct game_log *log);
void game_log_free(struct game_log *log);

#endif
