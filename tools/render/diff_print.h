/* A diff for people: plain text that needs no colour and keeps to the width. */
#ifndef TOOLS_RENDER_DIFF_PRINT_H
#define TOOLS_RENDER_DIFF_PRINT_H

#include "tools/render/prose.h"
#include "tools/render/row.h"

/* Starts as all zeros but for `to`. */
struct diff_printer {
    const struct prose *to;
    char game[NAME_BYTES]; /* of the last row */
};

/* For the rows of a diff, which have too many columns for a table. */
void print_diff_row(struct diff_printer *printer, const dunelog_row *row);

/* Runs the request's diff, prints its summary as prose to post, and returns the status. */
int print_diff_summary(const struct prose *to, dunelog_request *request);

#endif
