/* Running git for its output. */
#ifndef REPLAY_HOST_SOURCE_TREE_GIT_H
#define REPLAY_HOST_SOURCE_TREE_GIT_H

#include "core/base/memory.h"

enum git_question { GIT_FILES, GIT_HEAD };

/* Replaces the buffer with what git prints. `*answered` is false if git ran and refused. */
enum status git_ask(const char *folder, enum git_question question, struct buffer *output,
                    bool *answered, struct error *error);

#endif
