/* Rows kept after their callback, since a page says first what an operation finds out last. */
#ifndef TOOLS_REPORT_SHEET_H
#define TOOLS_REPORT_SHEET_H

#include "core/base/text_map.h"
#include "replay/dunelog.h"

/* A list is its items between commas, and a number with a half is a text. */
typedef const struct record *record;

/* What holds the records of many sheets, and each of their texts once. It starts as all zeros. */
struct sheet_memory {
    struct arena arena;
    struct text_map texts;
};

/* Starts as all zeros, but for what should limit it. */
struct sheet {
    size_t most;                         /* rows to keep; 0 for all */
    bool (*counts)(const dunelog_row *); /* which rows count towards `most`; NULL for all */
    bool stops;                          /* whether the operation ends once the sheet is full */
    struct sheet_memory *memory;
    const char **columns; /* ended by NULL */
    record *records;
    size_t count, capacity;
    size_t offered; /* rows that counted, kept or not */
    bool failed;
};

bool cell_has(record row, const char *column);
int64_t cell_number(record row, const char *column);
const char *cell_text(record row, const char *column); /* "" for null */
bool cell_is(record row, const char *column, const char *text);

/* The first record with that text in the column; or NULL. */
record sheet_find(const struct sheet *sheet, const char *column, const char *text);

/* Each such record. It is two loops, so `break` does not end it. */
#define FOR_RECORDS(row, sheet, column, text)                                                      \
    for (size_t at_ = 0; at_ < (sheet)->count; at_++)                                              \
        for (record row = (sheet)->records[at_]; (row) && cell_is(row, column, text); (row) = NULL)

/* A row callback, with the sheet as its context. */
int sheet_add(void *context, const dunelog_row *row);

#endif
