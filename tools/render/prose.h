/* Where the renderers of prose write. A sink wraps, colours and escapes as its medium needs. */
#ifndef TOOLS_RENDER_PROSE_H
#define TOOLS_RENDER_PROSE_H

#include "core/base/error.h"

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_DOUBT, STYLE_BAD };

struct passage {
    enum style style;
    enum { PASSAGE_PIECE, PASSAGE_LINE, PASSAGE_PARAGRAPH } kind;
    const char *lead; /* of a paragraph, such as "  1. "; further lines are indented to match */
};

struct prose {
    void (*put)(void *context, struct passage passage, const char *text); /* NULL: no memory */
    void *context;
};

void prose_put(const struct prose *to, struct passage passage, const char *format, ...)
    PRINTF_LIKE(3);

/* A piece of a line; a whole line or the end of one; text to wrap; an empty line. */
#define prose_print(to, style, ...)                                                                \
    prose_put(to, (struct passage){style, PASSAGE_PIECE, ""}, __VA_ARGS__)
#define prose_line(to, style, ...)                                                                 \
    prose_put(to, (struct passage){style, PASSAGE_LINE, ""}, __VA_ARGS__)
#define prose_paragraph(to, style, lead, ...)                                                      \
    prose_put(to, (struct passage){style, PASSAGE_PARAGRAPH, lead}, __VA_ARGS__)
#define prose_blank_line(to) prose_line(to, STYLE_PLAIN, "%s", "")

#endif
