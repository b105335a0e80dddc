/* Telling that two logs are of one game, whatever their ids: one begins with all the other's events
 * or, of DuneBot's, passes through the other's last position. */
#ifndef REPLAY_GAMES_LIKENESS_H
#define REPLAY_GAMES_LIKENESS_H

#include "core/game_log.h"

struct likeness {
    uint64_t opening;
    uint64_t ends[2]; /* the marks of all its events and of its last position; 0 if too early */
    size_t count;
    uint64_t marks[]; /* a hash of each start of the log, and of each position */
};

/* A hash of how a game begins, which its twins share; 0 for one too short to tell. */
uint64_t likeness_opening(const struct game_log *log, struct buffer *scratch);

/* Adds the log's likeness to `out`, where it must start aligned. */
void likeness_write(struct buffer *out, const struct game_log *log, struct buffer *scratch);

bool likeness_matches(const struct likeness *one, const struct likeness *other);

#endif
