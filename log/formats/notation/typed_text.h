/* Words, blanks and quotes as keyboards, phones and word processors make them. */
#ifndef LOG_FORMATS_NOTATION_TYPED_TEXT_H
#define LOG_FORMATS_NOTATION_TYPED_TEXT_H

#include "core/base/memory.h"
#include "core/base/spelling.h"
#include "log/io/input.h"

static inline bool typed_spells(struct span word, const char *name)
{
    return spelling_compare(word.bytes, word.size, name) == SPELLING_SAME;
}

static inline bool typed_is_letter(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/* Each gives the width of that thing at `at`, or 0. */
size_t typed_blank(const char *at, const char *end);
size_t typed_curly_quote(const char *at, const char *end); /* a double one, facing either way */

static inline const char *typed_skip_blanks(const char *at, const char *end)
{
    for (size_t width = 1; width > 0; at += width)
        width = typed_blank(at, end);
    return at;
}

/* Whether only a comment, or nothing, starts here. */
bool typed_is_comment(const char *at, const char *end);

/* Whether a line opens or closes a block of Markdown, as a log copied from a chat has. */
bool typed_is_fence(const char *at, const char *end);

/* Adds a line of JSON with straight quotes for the curly ones that enclose strings, and plain
 * blanks between its tokens. Valid JSON comes out as it went in. */
void typed_straighten_json(struct span line, struct buffer *straight);

#endif
