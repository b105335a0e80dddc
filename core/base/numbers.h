/* Comparing numbers. */
#ifndef CORE_BASE_NUMBERS_H
#define CORE_BASE_NUMBERS_H

#include <inttypes.h>
#include <stdio.h>

static inline int least(int a, int b)
{
    return a < b ? a : b;
}

static inline int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* For qsort and bsearch over uint64_t. */
static inline int by_number(const void *a, const void *b)
{
    return compare_numbers(*(const uint64_t *)a, *(const uint64_t *)b);
}

struct half_text {
    char text[24];
};

/* A number and a half, with a point whatever the locale: "7.5", and "-0.5" for -1. */
static inline struct half_text half_text(int64_t whole)
{
    struct half_text said;
    snprintf(said.text, sizeof said.text, "%s%" PRId64 ".5", whole < 0 ? "-" : "",
             whole < 0 ? -(whole + 1) : whole);
    return said;
}

#endif
