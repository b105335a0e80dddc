/* Noticing that an import stores a game which is there already under another id. */
#ifndef REPLAY_INGEST_TWINS_H
#define REPLAY_INGEST_TWINS_H

#include "core/base/text_map.h"
#include "replay/api/handle.h"
#include "replay/api/request.h"

/* Starts as all zeros. */
struct twins {
    bool knows_store;
    int found;
    struct text_map openings; /* to places in `ids` */
    const char **ids;
    size_t count, capacity;
    struct game_log log;
    struct buffer likenesses[2], scratch;
    struct arena arena;
};

/* The opening to file it under; 0 if it is not to be compared. */
uint64_t twins_opening(struct twins *twins, const struct game_log *log);

/* Call before the import first adds a game. */
void twins_learn(struct twins *twins, struct store *store);

/* Remarks on a game that was just added if another has its likeness. It is only advice, so a
 * failure is passed over. */
void twins_check(struct twins *twins, dunelog_request *request, const char *id, uint64_t opening);

void twins_free(struct twins *twins);

#endif
