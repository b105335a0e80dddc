/* Text as a terminal shows it. Anything that a terminal would obey, and any byte that is not UTF-8,
 * is shown as an escape; measuring counts that escape, so no cleaned copy is ever made. */
#ifndef TOOLS_RENDER_TEXT_H
#define TOOLS_RENDER_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct glyph {
    size_t size;     /* in bytes */
    size_t width;    /* in columns */
    char escape[12]; /* what stands for it, or "" if it is shown as it is */
};

/* Call once, first: the C library knows the widths of characters only in a UTF-8 locale. */
void text_start(void);

/* The first character of a text that is not empty. */
struct glyph text_glyph(const char *text);

static inline bool text_is_plain(char byte)
{
    return byte >= ' ' && byte <= '~';
}

/* How many of the leading bytes are plain; for JSON, a quote and a backslash are not. */
size_t text_plain_size(const char *text, size_t size, bool for_json);

size_t text_width(const char *text);

/* The bytes of the first line when the text is wrapped to `width`: whole words if it can be, and
 * at least one character. */
size_t text_first_line(const char *text, size_t width);

enum { NUMBER_BYTES = 24 };

/* Writes the number at the end of `digits` and returns its start. printf would be the greater part
 * of the time that a row takes. */
const char *text_number(int64_t number, char digits[NUMBER_BYTES]);

/* Steps through a list such as "one two", or lines: gives the next item's size and leaves *list at
 * its start. Call as `for (size_t size = 0; (size = text_next(&list, size, " ")) > 0;)`. */
size_t text_next(const char **list, size_t last_size, const char *separators);

/* Adds an item to the list in `room` bytes, after the separator unless it is the first. */
void text_join(char *list, size_t room, const char *separator, const char *item);

/* Whether the word is in a list of words between spaces, which may be NULL. */
bool text_has_word(const char *list, const char *word);

#endif
