/* Strict UTF-8: no overlong forms, no surrogates, nothing past U+10FFFF. */
#ifndef CORE_BASE_UTF8_H
#define CORE_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The width in bytes of the character that starts the bytes, or 0 if none does. */
size_t utf8_decode(const char *bytes, size_t size, uint32_t *code);

/* Writes a character and returns its width. */
size_t utf8_encode(uint32_t code, char bytes[4]);

/* How many leading bytes are valid. */
size_t utf8_valid_size(const char *bytes, size_t size);

/* Whether a terminal would obey the character rather than show it: C0, C1 and bidi controls. */
bool utf8_is_control(uint32_t code);

#endif
