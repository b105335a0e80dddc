/* DuneBot's `gamestate-aggregate.jsonl.gz`: the bot's whole state after each action, newest first.
 * chain.c boils each save down as it streams by, and infer_events.c tells what adjacent ones prove.
 */
#ifndef LOG_FORMATS_FOREIGN_DUNEBOT_DUNEBOT_H
#define LOG_FORMATS_FOREIGN_DUNEBOT_DUNEBOT_H

#include "core/game_log.h"
#include "log/io/input.h"

/* As archive_read, with the log's `file` set. */
enum status dunebot_read(struct input *input, struct game_log *log, struct error *error);

#endif
