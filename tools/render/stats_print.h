/* The rows of `stats` for people. They have too many columns for a table, so what a figure leaves
 * out is written beside it, and only where there is any. */
#ifndef TOOLS_RENDER_STATS_PRINT_H
#define TOOLS_RENDER_STATS_PRINT_H

#include "tools/render/prose.h"
#include "tools/render/row.h"

/* An item of a list, in words. */
void print_stats_item(const struct prose *to, const dunelog_row *row);

/* Starts as all zeros but for `to`. */
struct stats_table {
    const struct prose *to;
    bool has_header, has_doubt, lacks_purse;
};

/* A line of a table by faction or by world; a game's row is an item, as its id may be long. */
void print_stats_line(struct stats_table *table, const dunelog_row *row);

/* What the table's marks mean, if it has any. */
void print_stats_key(const struct stats_table *table);

#endif
