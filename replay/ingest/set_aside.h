/* A game that leaves the store is first written to a file, so that nothing is lost. */
#ifndef REPLAY_INGEST_SET_ASIDE_H
#define REPLAY_INGEST_SET_ASIDE_H

#include <limits.h>

#include "replay/api/handle.h"

struct aside {
    char path[PATH_MAX];
};

/* Writes a stored log, with its rulesets, durably into the folder `removed` of the ledger's store.
 * The name holds the log's root, so no other log is ever overwritten. */
enum status set_aside(const dunelog *ledger, struct game_log *log, const struct store_game *game,
                      struct aside *aside, struct error *error);

#endif
