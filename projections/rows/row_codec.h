/* Rows as bytes, driven by their view's columns: for the store, and for the way from a thread that
 * folds to the one that reports. docs/rulesets.md gives the bytes. */
#ifndef PROJECTIONS_ROWS_ROW_CODEC_H
#define PROJECTIONS_ROWS_ROW_CODEC_H

#include "projections/fold.h"

enum { BIGGEST_ROW = 256, MOST_CODED_COLUMNS = 30 }; /* of any view that is encoded */

/* Bytes still to be read. Past their end every read gives 0 and sets `failed`. */
struct cursor {
    const char *at, *end;
    bool failed;
};

static inline struct cursor cursor_over(const char *bytes, size_t size)
{
    return (struct cursor){.at = bytes, .end = size > 0 ? bytes + size : bytes};
}

void number_encode(uint64_t number, struct buffer *bytes);
uint64_t number_decode(struct cursor *cursor);

/* A text may be NULL. A decoded one points into the bytes. */
void text_encode(const char *text, struct buffer *bytes);
const char *text_decode(struct cursor *cursor);

void rows_encode(const struct rows *rows, struct buffer *bytes);

/* Replaces the rows, whose texts then point into the bytes. False if those are no rows of that view
 * or memory ran out. */
bool rows_decode(struct rows *rows, struct cursor *cursor);

/* A projection's counts, where it stopped, and its wanted views. */
void projection_encode(const struct projection *projection, uint32_t wanted, struct buffer *bytes);

/* Views that are not wanted, or were not encoded, come out empty. */
bool projection_decode(struct projection *projection, uint32_t wanted, struct cursor *cursor);

/* Adds all that the meaning of stored rows depends on: the views, their columns and their names.
 */
void row_codec_describe(struct buffer *description);

#endif
