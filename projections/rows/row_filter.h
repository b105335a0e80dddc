/* Whether a row concerns a turn, a faction and a world; and leaving only those that do. */
#ifndef PROJECTIONS_ROWS_ROW_FILTER_H
#define PROJECTIONS_ROWS_ROW_FILTER_H

#include "core/event.h"
#include "projections/rows/rows.h"

/* All zeros lets every row pass. */
struct row_filter {
    struct maybe turn;
    int32_t faction, world;
};

bool row_passes(const struct view *view, const void *row, struct row_filter filter);
void rows_filter(struct rows *rows, struct row_filter filter);

#endif
