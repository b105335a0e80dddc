/* A row's canonical bytes, which are the leaves of a view's tree: a MessagePack array of chosen
 * columns. Names go in as words, since the numbers behind some of them are free to change. Words
 * and small numbers are packed once, when a column is chosen, so that a row is only a few copies.
 */
#ifndef PROJECTIONS_ROWS_ROW_BYTES_H
#define PROJECTIONS_ROWS_ROW_BYTES_H

#include "projections/views/views.h"

enum { MOST_HASHED_COLUMNS = 32 };

struct hashed_column {
    size_t offset;
    uint32_t packed_count; /* the member's values below this are in `packed` */
    const struct packed_value *packed;
    const struct column *column;
    const uint8_t *order; /* a set's numbers, in the order of their words */
};

/* Starts as all zeros but for `view`. Once made, threads may share it. */
struct row_coder {
    enum view_id view;
    size_t count;
    struct hashed_column columns[MOST_HASHED_COLUMNS];
};

/* Prose may be reworded and hidden columns may go, so neither is ever hashed. */
static inline bool column_is_hashable(const struct column *column)
{
    return (column->flags & (COLUMN_PROSE | COLUMN_HIDDEN)) == 0;
}

/* Chooses one more column of the view, of at most MOST_HASHED_COLUMNS. False if memory ran out. */
bool row_coder_add(struct row_coder *coder, const struct column *column, struct arena *arena);

/* These add to the buffer: the canonical bytes, and the same columns as `name=value` words. */
void row_encode(const struct row_coder *coder, const void *row, struct buffer *bytes);
void row_describe(const struct row_coder *coder, const void *row, struct buffer *text);

/* The seq at which a row stands or starts, or NO_NUMBER in a view that has none. */
int32_t row_seq(const struct row_coder *coder, const void *row);

#endif
