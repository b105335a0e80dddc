/* An archive's saves as digests, and the chain of those that no rewind undid. The file is newest
 * first and may be a pipe, so each save is boiled down as it goes by and only then put in order. */
#ifndef LOG_FORMATS_FOREIGN_DUNEBOT_CHAIN_H
#define LOG_FORMATS_FOREIGN_DUNEBOT_CHAIN_H

#include "log/formats/foreign/dunebot/action.h"
#include "log/formats/foreign/dunebot/snapshot.h"
#include "log/io/input.h"

enum {
    LIMIT_SAVES = 200000, /* more than the limit on a game's input holds, at a real save's size */
    TIME_BYTES = 40,
};

struct save {
    const struct snapshot *snapshot; /* NULL for an upload that is no state of a game */
    size_t twin;                     /* the latest older save with the same payload, or 0 */
    uint64_t line;
    struct action action;
    bool survives;
    char at[TIME_BYTES]; /* RFC 3339, or "" */
};

/* Starts as all zeros. Its user frees `saves` and `snapshots`. */
struct chain {
    struct save *saves; /* newest first, as in the file */
    size_t count, capacity;
    struct arena snapshots;
};

/* Reads all the input, which holds at least one save if it succeeds. An error says where. */
enum status chain_read(struct chain *chain, struct input *input, struct error *error);

#endif
