/* Rows kept after their callback, since a page says first what an operation finds out last; and the
 * input that the operations run on, which must bear being read several times. */
#ifndef TOOLS_REPORT_SHEET_H
#define TOOLS_REPORT_SHEET_H

#include "tools/cli/cli.h"

/* A list is its items between commas. */
struct cell {
    const char *column;
    int type;
    int64_t number;
    const char *text;
};

/* A record is its cells, ended by one with no column. */
typedef const struct cell *record;

/* Starts as all zeros, but for what should limit it. */
struct sheet {
    size_t most;                         /* rows to keep; 0 for all */
    bool (*counts)(const dunelog_row *); /* which rows count towards `most`; NULL for all */
    bool stops;                          /* whether the operation ends once the sheet is full */
    record *records;
    size_t count, capacity;
    size_t offered; /* rows that counted, kept or not */
    bool failed;
};

bool cell_has(record row, const char *column);
int64_t cell_number(record row, const char *column);
const char *cell_text(record row, const char *column); /* "" for null */
bool cell_is(record row, const char *column, const char *text);

/* A row callback, with the sheet as its context. */
int sheet_add(void *context, const dunelog_row *row);
void sheet_free(struct sheet *sheet);

/* Starts as all zeros but for `cli`, whose words are the targets. */
struct report_input {
    struct cli *cli;
    char *bytes; /* the games, once held; they stand for the targets */
    size_t size, capacity;
    bool is_held;
    int status;   /* the highest error so far */
    int64_t lost; /* games that could not be held */

    /* Of the last operation. */
    int64_t games, unread, compared, not_recorded, faults, unresolved;
};

/* One of `operation` and `view`, and one of `sheet` and `on_row`. */
struct query {
    int (*operation)(dunelog_request *);
    const char *view;
    const char *options; /* those of the command line to pass on */
    const char *option;  /* one more to set; or NULL */
    const char *value;
    bool quiet; /* another operation reports the games that are refused */
    struct sheet *sheet;
    dunelog_row_callback *on_row;
    void *context;
};

/* Does nothing once the system has failed. */
void input_ask(struct report_input *input, struct query query);

/* Reads the targets into memory: a pipe can be read only once, and a live game may grow. */
void input_hold(struct report_input *input);

#endif
