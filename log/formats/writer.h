/* Logs in the three forms that dunelog writes. Each reads back as the same events. All of these add
 * to a buffer, whose `failed` the caller checks. */
#ifndef LOG_FORMATS_WRITER_H
#define LOG_FORMATS_WRITER_H

#include "core/game_log.h"

enum log_form { FORM_JSONL, FORM_DUNE, FORM_MSGPACK, FORM_SLOTS };

extern const struct names log_form_names;

/* A whole game, after a `ruleset` line for each of `rulesets`. Games may follow one another. */
void writer_game(struct buffer *out, enum log_form form, const struct game_log *log,
                 const struct named_answers *rulesets, size_t ruleset_count);

/* One event, with no line ending. */
void writer_json(struct buffer *out, const struct event *event);
void writer_notation(struct buffer *out, const struct event *event);

/* The notation without keys and times, for people to read. */
void writer_plain(struct buffer *out, const struct event *event);

#endif
