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
    const char *file;                /* of a folder's snapshot, borrowed; else NULL */
    uint64_t line;
    struct action action;
    bool survives;
    char at[TIME_BYTES]; /* RFC 3339, or "" */
};

/* Starts as all zeros. Bare snapshots come oldest first, until series_close turns them round. */
struct chain {
    struct save *saves; /* newest first, as in the file */
    size_t count, capacity;
    struct arena snapshots;
    bool bare; /* snapshots as the bot posts them to moderators, with no action or time */
};

/* Reads all the input, which holds at least one save if it succeeds. An error says where. */
enum status chain_read(struct chain *chain, struct input *input, struct error *error);

/* A rewind with no target becomes an upload. */
void chain_mark_survivors(struct chain *chain);
void chain_free(struct chain *chain);

/* ---- series.c ---- */

/* Reads a folder's bare snapshots, in the order of their names, into which it sorts the paths. */
enum status series_read(struct chain *chain, const char **paths, size_t count, struct error *error);

/* Makes a chain of all the bare snapshots read, or refuses an order that play cannot have had. */
enum status series_close(struct chain *chain, const char *name, struct error *error);

#endif
