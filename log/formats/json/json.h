/* What JSON readers and writers share. yajl does the parsing; this adds what it lets through:
 * duplicate keys, bad UTF-8, lone surrogates, any depth, and numbers that are not what they seem.
 * No message from here quotes the document, so it is safe for files that hold private data. */
#ifndef LOG_FORMATS_JSON_JSON_H
#define LOG_FORMATS_JSON_JSON_H

#include <setjmp.h>
#include <stdint.h>
#include <yajl/yajl_parse.h>

#include "core/base/memory.h"

enum { LIMIT_JSON_VALUES = 1 << 20 }; /* in one document */

enum json_kind {
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
};

struct json {
    enum json_kind kind;
    uint32_t size;   /* bytes of `text`, or members of an array or object */
    const char *key; /* of an object's member */
    const struct json *next;
    union {
        const char *text;         /* a string, or a number as written; followed by a NUL */
        const struct json *first; /* an array or object */
    };
};

enum {
    /* For other programs' files, where a name cut in half must not cost the game: lets bad UTF-8
     * and lone surrogates through. No text of such a tree may be kept unchecked. */
    JSON_ANY_TEXT = 1,
};

/* Parses one whole document into the arena. An error says where, but not in which file. */
enum status json_parse(const char *bytes, size_t size, unsigned flags, struct arena *arena,
                       const struct json **root, struct error *error);

/* These all accept NULL, and a value of another kind, as absent. */

const struct json *json_member(const struct json *object, const char *key); /* NULL for null too */
const char *json_text(const struct json *string);             /* NULL if it has a NUL */
bool json_integer(const struct json *number, int64_t *value); /* also 2.0 and "2" */

static inline bool json_is(const struct json *value, enum json_kind kind)
{
    return value && value->kind == kind;
}

static inline const struct json *json_first(const struct json *list)
{
    return list && (list->kind == JSON_ARRAY || list->kind == JSON_OBJECT) ? list->first : NULL;
}

#define JSON_FOR_EACH(member, list)                                                                \
    for (const struct json *(member) = json_first(list); (member) != NULL;                         \
         (member) = (member)->next)

/* Reads a number whose value is exactly whole, such as 2, 2.0 or 2e0, of at most 18 digits. */
bool json_whole_number(const char *bytes, size_t size, int64_t *value);

/* Writes a string with its quotes. Control codes are escaped, and bad UTF-8 becomes U+FFFD. */
void json_write_string(struct buffer *buffer, const char *text);

/* ---- Streaming ---- */

enum { JSON_SEVERAL = 2 }; /* a flag: one value may follow another */

enum json_outcome {
    JSON_FED,
    JSON_STOPPED, /* by a callback */
    JSON_MALFORMED,
    JSON_NO_MEMORY,
};

enum { JSON_PARSER_BLOCKS = 16 };

/* A yajl handle that survives a failed allocation, which yajl itself does not, and that refuses
 * lone surrogates unless JSON_ANY_TEXT is set. UTF-8 and depth are left to the callbacks. It must
 * not move while it is open, and after any outcome but JSON_FED it can only be closed. */
struct json_parser {
    yajl_handle handle;
    size_t consumed;  /* of the last piece, when feeding stopped */
    char problem[96]; /* what was malformed; it quotes nothing */

    unsigned flags;
    uint32_t escape_code;
    uint8_t escape_state;
    bool wants_low_surrogate;
    void *blocks[JSON_PARSER_BLOCKS];
    jmp_buf no_memory;
};

/* False if memory ran out. Close the parser either way; closing one of all zeros does nothing. */
bool json_parser_open(struct json_parser *parser, const yajl_callbacks *callbacks, void *context,
                      unsigned flags);
enum json_outcome json_parser_feed(struct json_parser *parser, const char *bytes, size_t size);
enum json_outcome json_parser_finish(struct json_parser *parser);
void json_parser_close(struct json_parser *parser);

#endif
