#include "tools/layout.h"

static size_t line_width(const struct layout *layout, size_t gap)
{
    size_t width = 0;
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->columns[i].placing == PLACING_COLUMN)
            width += (width > 0 ? gap : 0) + layout->columns[i].width;
    }
    return width;
}

/* Numbers are read down a column, so texts go first; of those, the one that frees the most width
 * for the fewest notes. */
static bool is_better_note(const struct column_layout *a, const struct column_layout *b)
{
    bool a_stays = a->has_number && a->telling > 0;
    bool b_stays = b->has_number && b->telling > 0;
    if (a_stays != b_stays)
        return b_stays;
    return a->telling * b->width <= b->telling * a->width;
}

void layout_fit(struct layout *layout, size_t width)
{
    while (line_width(layout, 1) > width) {
        struct column_layout *best = NULL;
        for (size_t i = layout->kept; i < layout->count; i++) {
            struct column_layout *column = &layout->columns[i];
            if (column->placing == PLACING_COLUMN && (!best || is_better_note(column, best)))
                best = column;
        }
        if (!best)
            break;
        best->placing = PLACING_NOTE;
    }
    layout->gap = line_width(layout, 2) <= width ? 2 : 1;
}
