/* How words that people type are matched: any letter case, and spaces or hyphens for underscores.
 */
#ifndef CORE_BASE_SPELLING_H
#define CORE_BASE_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

enum spelling_match { SPELLING_DIFFERENT, SPELLING_PREFIX, SPELLING_SAME };

/* Compares typed bytes with a word, ignoring case, spaces, hyphens and underscores. */
enum spelling_match spelling_compare(const char *typed, size_t size, const char *word);

/* Finds the word nearest to what was typed: start one, offer it each word, then read `word`, which
 * stays NULL if none is near enough to suggest. */
struct suggestion {
    const char *typed;
    size_t size;
    const char *word;
    size_t distance;
    const char *nearest; /* the nearest word, however far */
};

static inline struct suggestion suggestion_start(const char *typed, size_t size)
{
    return (struct suggestion){.typed = typed, .size = size};
}

void suggestion_offer(struct suggestion *suggestion, const char *word);

#endif
