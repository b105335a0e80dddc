/* The three ways to print rows. Each reads a row through the public header alone. */
#ifndef TOOLS_RENDER_RENDER_H
#define TOOLS_RENDER_RENDER_H

#include "tools/render/row.h"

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
