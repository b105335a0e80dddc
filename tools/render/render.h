/* The three ways to print rows. Each reads a row through the public header alone. */
#ifndef TOOLS_RENDER_RENDER_H
#define TOOLS_RENDER_RENDER_H

#include "tools/cli/cli.h"

enum { MOST_COLUMNS = 32 };

struct columns {
    const char *names[MOST_COLUMNS];
    size_t sizes[MOST_COLUMNS]; /* of the names */
    size_t count;
};

/* All of a row's, in order. */
void columns_read(struct columns *columns, const dunelog_row *row);

void jsonl_row(const struct columns *columns, const dunelog_row *row);

void csv_header(const struct columns *columns);
void csv_row(const struct columns *columns, const dunelog_row *row);

/* A table holds rows back to measure them, up to a bound, and prints them when that is reached or
 * at table_flush. Starting one prints what the last one held. */
void table_start(const struct columns *columns, bool game_column);
void table_row(const dunelog_row *row);
void table_flush(void);

/* Whether any table has had a row. */
bool table_has_rows(void);

#endif
