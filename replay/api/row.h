/* A row as the public header shows it: a view's own columns, after `game` and before `file` and
 * `line` where the operation's rows have those. */
#ifndef REPLAY_API_ROW_H
#define REPLAY_API_ROW_H

#include "projections/rows/rows.h"
#include "replay/dunelog.h"

enum { ROW_HAS_GAME = 1, ROW_HAS_LINE = 2 };

struct row_shape {
    const struct view *view;
    unsigned has;
};

struct dunelog_row {
    struct row_shape shape;
    const void *values;
    const char *game;
    const char *file;
    uint64_t line; /* 0: none */
};

const char *row_shape_column(struct row_shape shape, size_t index);

#endif
