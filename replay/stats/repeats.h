/* Noticing that `stats` counts one game twice. */
#ifndef REPLAY_STATS_REPEATS_H
#define REPLAY_STATS_REPEATS_H

#include "replay/api/request.h"
#include "replay/games/likeness.h"

/* So many games are compared, from the first: more than a league has, and few enough to keep. */
enum { REPEATS_GAMES = 1000 };

/* Starts as all zeros. */
struct repeats {
    struct seen_game *games;
    size_t count, capacity;
    size_t offered, marks;
    int found;
    struct arena arena;
};

/* Takes the games in order, and remarks on one that came before. It is only advice, so a failure is
 * passed over. */
void repeats_check(struct repeats *repeats, dunelog_request *request, const char *id,
                   const struct likeness *likeness);

void repeats_free(struct repeats *repeats);

#endif
