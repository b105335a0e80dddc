/* JSON as trees, and its numbers and strings. log/formats/json/json_reader.h builds the trees. */
#ifndef LOG_FORMATS_JSON_JSON_H
#define LOG_FORMATS_JSON_JSON_H

#include <stdint.h>

#include "core/base/memory.h"

enum { LIMIT_JSON_VALUES = 1 << 20 }; /* in one tree */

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
    uint32_t key_size;
    const struct json *next;
    union {
        const char *text;         /* a string, or another scalar as written; followed by a NUL */
        const struct json *first; /* an array or object */
    };
    /* Where the value and its key stood in the bytes that were fed, for a message to point at. They
     * lie elsewhere for a literal, and for a text that had escapes or began in an earlier piece. */
    const char *place, *key_place;
};

enum {
    /* For other programs' files, where a name cut in half must not cost the game: lets bad UTF-8
     * and lone surrogates through. No text of such a tree may be kept unchecked. */
    JSON_ANY_TEXT = 1,
    /* For a caller that checks just what it keeps: lets bad UTF-8 through, and keys that are given
     * twice or hold a NUL. */
    JSON_UNCHECKED = 2,
};

/* Parses one whole document into the arena. An error says where, but not in which file. */
enum status json_parse(const char *bytes, size_t size, unsigned flags, struct arena *arena,
                       const struct json **root, struct error *error);

/* These all accept NULL, and a value of another kind, as absent. */

const struct json *json_member(const struct json *object, const char *key); /* NULL for null too */
const char *json_text(const struct json *string);             /* NULL if it has a NUL */
bool json_integer(const struct json *number, int64_t *value); /* also 2.0 and "2" */
bool json_within(const struct json *number, int64_t least, int64_t most, int64_t *value);

/* An object's member as a text, whether it is just that text, and whether it is `true`. */
const char *json_text_of(const struct json *object, const char *key);
bool json_says(const struct json *object, const char *key, const char *text);
bool json_flag(const struct json *object, const char *key);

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

#endif
