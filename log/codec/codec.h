/* An event's canonical bytes: the one MessagePack form that is both stored and hashed. Each event
 * has exactly one, and the decoder accepts no other, so equal bytes mean equal events and the
 * reverse. docs/frozen.md specifies them. An event starts with a byte from 0x81 to 0x8f, or 0xde,
 * and its first key is the integer 0. */
#ifndef LOG_CODEC_CODEC_H
#define LOG_CODEC_CODEC_H

#include "core/game_log.h"

/* Adds a finished event's bytes to the buffer, whose `failed` tells if memory ran out. */
void event_encode(const struct event *event, struct buffer *bytes);

enum decoding {
    DECODING_DONE,
    DECODING_SHORT,     /* the bytes end inside the event: more of them may complete it */
    DECODING_MALFORMED, /* no event's canonical bytes */
    DECODING_NEWER,     /* an unknown type, tag or name: written by a newer release */
    DECODING_NO_MEMORY,
};

/* Decodes the event that starts the bytes, copying its texts and lists to the arena, and sets
 * `*used` to its size. Any bytes are safe, at any alignment. The event then keeps all that
 * core/event_table.h says of its fields: ranges, required fields, UTF-8, sorted maps. Checks across
 * fields are event_finish's, which bytes from outside the store must still go through. */
enum decoding event_decode(struct event *event, const void *bytes, size_t size, size_t *used,
                           struct arena *arena);

/* Adds a run of whole events, back to back, to a log that has no `file`. A log's first event must
 * be a header, and one past the limit of events is malformed. On failure the log holds the events
 * before the bad one, so `log->count` is its seq. */
enum decoding events_decode(struct game_log *log, const void *bytes, size_t size);

/* The same, and sets ends[seq] to where each event ends in the bytes. `ends` has LIMIT_EVENTS. */
enum decoding events_decode_ends(struct game_log *log, const void *bytes, size_t size,
                                 size_t *ends);

/* Words a failure. Its status is `blame` (bad input for a file, failed for the store), unless
 * memory ran out. DECODING_DONE gives STATUS_OK and leaves the error alone. */
enum status decoding_status(enum decoding decoding, enum status blame, struct error *error);

#endif
