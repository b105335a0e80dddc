/* The games that a report is about, which must bear being read several times. */
#ifndef TOOLS_REPORT_INPUT_H
#define TOOLS_REPORT_INPUT_H

#include "tools/report/report.h"
#include "tools/report/sheet.h"

/* Starts as all zeros but for `report`. */
struct report_input {
    const struct report *report;
    struct sheet_memory memory; /* every sheet, until the page is made */
    struct buffer held;         /* the games, once held; they stand for the targets */
    bool is_held;
    size_t most_held; /* bytes; 0 for any */
    int status;       /* the highest error so far */
    int64_t lost;     /* games that could not be held */
};

/* One of `operation` and `view`, and one of `sheet` and `on_row`. */
struct query {
    int (*operation)(dunelog_request *);
    const char *view;
    const char *options; /* those of the report to pass on */
    const char *option;  /* one more to set; or NULL */
    const char *value;
    bool quiet; /* another operation reports the games that are refused */
    struct sheet *sheet;
    dunelog_row_callback *on_row;
    void *context;
};

struct counts {
    int64_t games, left_out, compared, not_recorded, faults, unresolved, unchecked;
};

/* Checks the options and holds a pipe. False if there is nothing to go on with. */
bool input_open(struct report_input *input);

/* Does nothing once the system has failed. */
struct counts input_ask(struct report_input *input, struct query query);

/* Reads the targets into memory: a pipe can be read only once, and a live game may grow. */
void input_hold(struct report_input *input);

/* The same, unless they take much memory: another program's files are slow to read. For after
 * an operation that has reported the games that are refused. */
void input_hold_if_small(struct report_input *input);

const char *input_option(const struct report_input *input, const char *name); /* or NULL */
void *input_allocate(struct report_input *input, size_t size); /* NULL fails the report */
void input_fail(struct report_input *input, int status, const char *message);

#endif
