/* The rows of audit, explain, quote, replay, statement and stats as prose with no table, to post
 * in a chat. */
#ifndef TOOLS_RENDER_POSTS_H
#define TOOLS_RENDER_POSTS_H

#include "core/base/memory.h"
#include "tools/render/explanation.h"
#include "tools/render/retelling.h"

struct post {
    struct explanation explanation;
    struct retelling headings;
};

struct post post_start(const struct prose *to);

/* A row callback, with a struct post as its context. */
int post_row(void *context, const dunelog_row *row);

/* Runs one of those operations, or "diff" for its summary, and adds its rows to `out` as Markdown.
 * It takes over the request's row callback. Returns the operation's status. */
int post_markdown(dunelog_request *request, const char *operation, struct buffer *out);

#endif
