/* `append --strict`: whether a game's newest event adds a fault to its audit. */
#ifndef REPLAY_INGEST_STRICT_H
#define REPLAY_INGEST_STRICT_H

#include "replay/games/rulesets.h"

/* The faults of a log's first `events` events, as sorted hashes. Starts as all zeros; set `events`
 * to 0 when the rules change. */
struct known_faults {
    uint64_t *hashes;
    size_t count, capacity;
    size_t events;
};

/* One game's. Its fold goes on from event to event. Starts as all zeros. */
struct strict_judge {
    struct known_faults known;
    struct projection projection;
};

/* STATUS_FOUND, with a message that names the fault, if the log's last event adds one. */
enum status strict_check(struct strict_judge *judge, const struct game_log *log,
                         const struct rulesets *rulesets, struct error *error);

void strict_judge_free(struct strict_judge *judge);

#endif
