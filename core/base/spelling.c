#include "core/base/spelling.h"

#include <assert.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

static bool is_gap(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '-' || letter == '_';
}

static char lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/* Copies the letters that count, in lower case. Returns their number, which may pass the room. */
static size_t fold(const char *bytes, size_t size, char folded[LONGEST_WORD])
{
    size_t count = 0;
    for (size_t i = 0; i < size && count <= LONGEST_WORD; i++) {
        if (is_gap(bytes[i]))
            continue;
        if (count < LONGEST_WORD)
            folded[count] = lower(bytes[i]);
        count++;
    }
    return count;
}

enum spelling_match spelling_compare(const char *typed, size_t size, const char *word)
{
    const char *start = word;
    for (size_t i = 0; i < size; i++) {
        if (is_gap(typed[i]))
            continue;
        while (is_gap(*word))
            word++;
        if (*word == '\0' || lower(*word++) != lower(typed[i]))
            return SPELLING_DIFFERENT;
    }
    if (word == start)
        return SPELLING_DIFFERENT;
    while (is_gap(*word))
        word++;
    return *word == '\0' ? SPELLING_SAME : SPELLING_PREFIX;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edit distance, in which swapping two neighbours is one edit. */
static size_t distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    assert(a_size <= LONGEST_WORD && b_size <= LONGEST_WORD);
    unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (size_t)(a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_size][b_size];
}

void suggestion_offer(struct suggestion *suggestion, const char *word)
{
    char a[LONGEST_WORD];
    char b[LONGEST_WORD];
    size_t a_size = least(fold(suggestion->typed, suggestion->size, a), LONGEST_WORD);
    size_t b_size = least(fold(word, strlen(word), b), LONGEST_WORD);
    bool begins_it = a_size >= 3 && a_size <= b_size && memcmp(a, b, a_size) == 0;
    size_t edits = begins_it ? (size_t)(a_size < b_size) : distance(a, a_size, b, b_size);
    if (suggestion->nearest && edits >= suggestion->distance)
        return;
    suggestion->nearest = word;
    suggestion->distance = edits;
    suggestion->word = edits <= 1 + b_size / 4 ? word : NULL;
}
