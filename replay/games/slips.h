/* Slips of typing: where a `position` is possible, but likely says what its writer did not mean.
 * They are remarks, and the log means what it says. Nobody typed another program's archive. */
#ifndef REPLAY_GAMES_SLIPS_H
#define REPLAY_GAMES_SLIPS_H

#include "core/game_log.h"
#include "replay/api/request.h"

/* Adds a line for each slip of a log that has passed the board check. On any thread. */
void slips_find(const struct game_log *log, struct buffer *lines);

/* Makes a remark of each such line. */
void slips_remark(dunelog_request *request, const char *lines, size_t size);

/* Both at once. */
enum status slips_report(dunelog_request *request, const struct game_log *log, struct error *error);

#endif
