/* What a chat puts around a log that is copied from it: each message's author and time, code
 * fences, and the mark of an edited message. */
#ifndef LOG_FORMATS_NOTATION_CHAT_H
#define LOG_FORMATS_NOTATION_CHAT_H

#include "log/io/input.h"

/* What the lines so far have shown. Starts as all zeros. */
struct chat {
    bool has_author, in_fence;
};

/* The part of the next line that is the log's, which may be nothing. */
struct span chat_unwrap(struct chat *chat, struct span line);

enum { CHAT_AHEAD_BYTES = 128 };

/* Whether the line before these bytes is an author's name, whose badge and time follow on lines of
 * their own. */
bool chat_follows_name(struct span ahead);

#endif
