/* A first pass over an input that can be read twice, to learn which games get events after another
 * game's header, and how late. Most inputs have no `game` field at all, and a search for that word
 * shows it at a small fraction of the cost of parsing. */
#ifndef LOG_FORMATS_LOOKAHEAD_H
#define LOG_FORMATS_LOOKAHEAD_H

#include "core/base/memory.h"
#include "core/base/text_map.h"
#include "log/formats/entries.h"

/* Starts as all zeros. Entries are counted from 1, bad ones too. */
struct lookahead {
    bool known;                 /* false if the input can be read only once */
    struct text_map last_named; /* the ids named out of turn, each to the last entry that does */
    size_t last_stray;          /* the last entry for which entry_is_stray holds, or 0 */
    struct arena ids;
};

/* Whether a bad entry is too broken to tell its game. */
static inline bool entry_is_stray(const struct entry *entry)
{
    return entry->malformed && !entry->game && entry->event.type != EVENT_GAME;
}

/* Leaves the input where it is. Fails only if the system does. */
enum status lookahead_read(struct lookahead *lookahead, const struct input *input,
                           struct error *error);

void lookahead_free(struct lookahead *lookahead);

#endif
