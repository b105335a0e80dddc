/* `append --strict`: whether a game's newest events add a fault to its audit. */
#ifndef REPLAY_INGEST_STRICT_H
#define REPLAY_INGEST_STRICT_H

#include "replay/games/rulesets.h"

/* Faults, as hashes. */
struct known_faults {
    uint64_t *hashes;
    size_t count, capacity;
};

/* One game's. Its fold goes on from event to event. Starts as all zeros; set `events` to 0 when the
 * rules change, or the log is cut short. */
struct strict_judge {
    size_t events; /* that the projection is of */
    struct projection projection;
    struct known_faults open;   /* those of its rows that the open phase may yet change */
    struct known_faults before; /* working memory */
    const char *rule;           /* of the fault that was last found */
};

/* STATUS_FOUND, with a message that names the fault, if the log's events from `from` to before `to`
 * leave one that was not there. */
enum status strict_check(struct strict_judge *judge, const struct game_log *log, size_t from,
                         size_t to, const struct rulesets *rulesets, struct error *error);

/* Whether checking that event next would cost a pass over a long game, or a crowded phase. */
bool strict_is_costly(const struct strict_judge *judge, const struct event *event);

void strict_judge_free(struct strict_judge *judge);

#endif
