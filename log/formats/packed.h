/* The MessagePack export, whose bytes docs/formats.md gives. Each game is one array that holds its
 * own size and checksums, so games can be joined, and damage costs only the game that it is in. */
#ifndef LOG_FORMATS_PACKED_H
#define LOG_FORMATS_PACKED_H

#include "log/formats/entries.h"

void packed_write(struct buffer *out, const struct game_log *log,
                  const struct named_answers *rulesets, size_t ruleset_count);

/* Whether an input that starts with these bytes is an export, or a damaged one. */
bool packed_recognise(struct span start);

/* Starts as all zeros. */
struct packed_reader {
    struct span left; /* of the game in hand, which the input still holds */
    size_t game_size; /* 0 between games */
    uint32_t rulesets, events;
    bool has_header;
    bool lost; /* after a damaged head, until the next game's */
};

/* As entries_next, into a zeroed entry. */
enum status packed_next(struct packed_reader *reader, struct input *input, struct arena *arena,
                        struct entry *entry, struct error *error);

#endif
