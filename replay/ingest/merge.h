/* Importing another store. */
#ifndef REPLAY_INGEST_MERGE_H
#define REPLAY_INGEST_MERGE_H

#include "replay/games/walk.h"

/* Registers its rulesets, and hands each of its games to `visit` as if a file had held it. One that
 * fails is reported, and the others are still done. */
enum status merge_store(dunelog_request *request, const char *folder, walk_visitor *visit,
                        void *context, struct error *error);

#endif
