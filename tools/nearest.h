/* The word to suggest for a mistyped one. */
#ifndef TOOLS_NEAREST_H
#define TOOLS_NEAREST_H

#include <string.h>

#include "core/spelling.h"

static inline const char *nearest_word(const char *typed, const char *const *words)
{
    struct suggestion suggestion = suggestion_start(typed, strlen(typed));
    for (; *words; words++)
        suggestion_offer(&suggestion, *words);
    return suggestion.word;
}

#endif
