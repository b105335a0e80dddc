/* A log without what a player may not know while the game runs. */
#ifndef REPLAY_QUERY_PUBLIC_LOG_H
#define REPLAY_QUERY_PUBLIC_LOG_H

#include "core/game_log.h"

/* Replaces what `shown` holds with the public part of a log that has passed the board check. Its
 * events borrow from that log. */
enum status public_log_make(const struct game_log *log, struct game_log *shown,
                            struct error *error);

/* Whether that event of the log has a secret amount, and is public but for that. */
bool public_log_masks(const struct game_log *log, const struct event *event);

#endif
