#include "tools/render/layout.h"

#include <assert.h>

static size_t line_width(const struct layout *layout, size_t gap)
{
    size_t width = 0;
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->columns[i].placing == PLACING_COLUMN)
            width += (width > 0 ? gap : 0) + layout->columns[i].width;
    }
    return width;
}

/* Numbers are read down a column, so they stay as long as any. */
static enum rank rank_of(const struct column_layout *column)
{
    if (column->telling == 0)
        return RANK_ORDINARY;
    return column->has_number ? RANK_ESSENTIAL : column->rank;
}

/* Within a rank, the better note frees more width for fewer lines. */
static bool is_better_note(const struct column_layout *a, const struct column_layout *b)
{
    if (rank_of(a) != rank_of(b))
        return rank_of(a) < rank_of(b);
    return a->telling * b->width <= b->telling * a->width;
}

static struct column_layout *best_note(struct layout *layout)
{
    struct column_layout *best = NULL;
    for (size_t i = layout->lead + 1; i < layout->count; i++) {
        struct column_layout *column = &layout->columns[i];
        if (column->placing == PLACING_COLUMN && (!best || is_better_note(column, best)))
            best = column;
    }
    return best;
}

void layout_fit(struct layout *layout, size_t width)
{
    assert(layout->lead < layout->count && layout->count <= MOST_COLUMNS);
    struct column_layout *lead = &layout->columns[layout->lead];
    if (lead->width > width * 2 / 3)
        lead->placing = PLACING_HEADING;

    struct column_layout *moved[MOST_COLUMNS];
    size_t count = 0;
    while (line_width(layout, 1) > width && (moved[count] = best_note(layout)) != NULL)
        moved[count++]->placing = PLACING_NOTE;

    /* A wide column that went last may have made room for those that went before it. */
    while (count-- > 0) {
        moved[count]->placing = PLACING_COLUMN;
        if (line_width(layout, moved[count]->telling > 0 ? 1 : 2) > width)
            moved[count]->placing = PLACING_NOTE;
    }
    layout->gap = line_width(layout, 2) <= width ? 2 : 1;
}
