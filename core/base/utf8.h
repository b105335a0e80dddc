/* Strict UTF-8: no overlong forms, no surrogates, nothing past U+10FFFF. */
#ifndef CORE_BASE_UTF8_H
#define CORE_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NOT_UNICODE                                                                                \
    "it is neither UTF-8 nor UTF-16 text; in your editor's Save As, choose the encoding UTF-8"

/* The width in bytes of the character that starts the bytes, or 0 if none does. */
size_t utf8_decode(const char *bytes, size_t size, uint32_t *code);

/* How many leading bytes are valid. */
size_t utf8_valid_size(const char *bytes, size_t size);

/* How many leading bytes are valid and no NUL, of which text in a wider encoding is full. */
size_t utf8_text_size(const char *bytes, size_t size);

/* Whether a terminal would obey the character rather than show it: C0 and C1 codes, line
 * separators, and the marks that reorder what follows them. */
bool utf8_is_control(uint32_t code);

/* How a JSON string holds the first character of some bytes. Quotes, backslashes and all controls
 * are escaped, and a byte that is not UTF-8 becomes U+FFFD. */
struct json_escape {
    size_t size;                 /* of the character, at least 1 */
    char text[sizeof "\\u0000"]; /* "" if it stands as it is */
};
struct json_escape utf8_json_escape(const char *bytes, size_t size);

#endif
