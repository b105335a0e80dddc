/* Pairing two sets of a view's rows by what they mean, and saying how a pair differs. */
#ifndef REPLAY_DIFF_MATCH_H
#define REPLAY_DIFF_MATCH_H

#include "projections/rows/row_codec.h"

#define NO_PARTNER UINT32_MAX

struct column_list {
    const struct column *items[MOST_CODED_COLUMNS];
    size_t count;
};

/* How one view is compared, from its columns' flags. */
struct meaning {
    struct column_list key, compared, aside, headline;
    const struct column *seq, *turn, *phase, *faction, *world, *about; /* each may be NULL */
};

/* Fills in one for each compared view. A seq names an event only within one log. */
void meanings_make(struct meaning meanings[VIEW_COUNT], bool same_log);

/* A quick test that spares most views their pairing. Equal rows may fail it, as their texts do. */
static inline bool rows_are_identical(const struct rows *a, const struct rows *b)
{
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->data, b->data, a->count * a->view->row_size) == 0);
}

/* One side of a pairing. It starts as all zeros, and is used again. */
struct match_side {
    const struct rows *rows;
    struct match_entry *entries; /* sorted by key */
    uint32_t *partners;          /* by row: its place on the other side, or NO_PARTNER */
    size_t entry_capacity, partner_capacity;
};

/* False if memory ran out. */
bool match_side_load(struct match_side *side, const struct meaning *meaning,
                     const struct rows *rows);
void match_side_free(struct match_side *side);

/* Sets both sides' partners. Among rows with one key, equal ones pair first, then the rest in
 * order.
 */
void match_sides(struct match_side *a, struct match_side *b);

/* The row's partner after match_sides, or NULL. */
const void *match_partner(const struct match_side *side, size_t row,
                          const struct match_side *other);

/* A column's value; null for a missing row. */
static inline struct value value_in(const struct column *column, const void *row)
{
    return row && column ? column_value(column, row) : value_text(NULL);
}

/* Stands for a value after its text is gone. */
uint64_t value_hash(struct value value);

/* The columns to report for a pair, of which either row may be NULL; none if they do not differ. */
struct column_list pair_differences(const struct meaning *meaning, const void *before,
                                    const void *after);

#endif
