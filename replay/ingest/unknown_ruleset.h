/* A game may be stored before its ruleset is. But a header cannot be corrected, so a slip in that
 * name is worth a word at once rather than at the first audit. */
#ifndef REPLAY_INGEST_UNKNOWN_RULESET_H
#define REPLAY_INGEST_UNKNOWN_RULESET_H

#include "replay/api/request.h"

/* Remarks if that ruleset of the game is neither built in nor stored. `name` may be NULL. */
void remark_unknown_ruleset(dunelog_request *request, const char *game, const char *name);

#endif
