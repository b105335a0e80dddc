/* A diff for people: plain text that needs no colour and keeps to the width. */
#ifndef TOOLS_RENDER_DIFF_PRINT_H
#define TOOLS_RENDER_DIFF_PRINT_H

#include "tools/cli/cli.h"

/* A number, a boolean or a text as it is printed, with null as `-`. It may live in `room`. */
const char *row_value_text(const dunelog_row *row, const char *column, struct counted *room);

/* A command's print_row for the rows of a diff, which have too many columns for a table. */
void print_diff_row(struct cli *cli, const dunelog_row *row);

/* Runs the request's diff, prints its summary as prose to post, and returns the exit code. */
int print_diff_summary(struct cli *cli);

#endif
