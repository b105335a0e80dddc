/* A sink that writes prose as the Markdown that Discord renders: bold and lists, and no table.
 * All markup comes from a passage's style and lead, so nothing in any text comes alive. */
#ifndef TOOLS_RENDER_MARKDOWN_H
#define TOOLS_RENDER_MARKDOWN_H

#include "core/base/memory.h"
#include "tools/render/prose.h"

/* Starts as all zeros. The caller may empty `text` between passages, and frees it. */
struct markdown {
    struct buffer text;
    bool in_line, after_space;
};

/* The `put` of a struct prose whose context is a struct markdown. */
void markdown_put(void *context, struct passage passage, const char *text);

#endif
