/* The one way to yajl: JSON, fed in pieces, comes out as trees. It adds what yajl lets through:
 * duplicate keys, bad UTF-8, lone surrogates, any depth, and a failed allocation. No message from
 * here quotes the document, so it is safe for files that hold private data. */
#ifndef LOG_FORMATS_JSON_JSON_READER_H
#define LOG_FORMATS_JSON_JSON_READER_H

#include "core/limits.h"
#include "log/formats/json/json.h"

enum { JSON_PARSER_BLOCKS = 16 };

/* Starts as all zeros but for the first three members, and must not move once it is fed. */
struct json_reader {
    unsigned flags;
    /* With an `item`, such as "an event", the input is any number of objects, and arrays around
     * them are passed over. Without, it is one value of any kind, which goes into `arena`. */
    const char *item;
    struct arena *arena;

    size_t arrays; /* that are open around the items */
    size_t depth;  /* inside an item */
    struct {
        struct json *list, *last;
    } open[LIMIT_NESTING];
    struct json member; /* has a `key` while the value for it is still to come */
    size_t consumed;    /* of the last piece, when feeding failed */
    struct error error; /* why it did */

    /* The rest is the reader's own. */
    const char *piece;
    const struct json *ready; /* the complete items that are not taken, as a list */
    struct json *last_ready;
    size_t values;
    struct arena arenas[2];
    bool has_turned;   /* to the other arena, in this piece */
    const char **keys; /* room to sort one object's */
    size_t key_capacity;
    uint32_t escape_code;
    uint8_t escape_state;
    bool wants_low_surrogate;
    struct yajl_handle_t *handle;
    void *blocks[JSON_PARSER_BLOCKS];
    void *no_memory; /* where to jump to */
};

/* Parses a piece, or with NULL the end of the input. The items of earlier pieces must have been
 * taken, and are gone. After a failure the items before it can be taken, and then the reader can
 * only be reset or freed. */
enum status json_feed(struct json_reader *reader, const char *bytes, size_t size);

/* The next complete item, or NULL. */
static inline const struct json *json_take(struct json_reader *reader)
{
    const struct json *item = reader->ready;
    reader->ready = item ? item->next : NULL;
    return item;
}

/* Forgets an unfinished item and the parser's state, but not `arrays`. */
void json_reset(struct json_reader *reader);

void json_reader_free(struct json_reader *reader);

#endif
