/* Saves and backups of the Quintine/Dune engine. A save is a picture of a game, with a history of
 * the worlds alone, so each save is a game of its own and most of what moved has no known cause. */
#ifndef LOG_FORMATS_FOREIGN_QUINTINE_QUINTINE_H
#define LOG_FORMATS_FOREIGN_QUINTINE_QUINTINE_H

#include "core/game_log.h"
#include "log/io/input.h"

/* As archive_read, with the log's `file` set. */
enum status quintine_read(struct input *input, struct game_log *log, struct error *error);

#endif
