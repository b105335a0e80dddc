/* Rows are plain structs, and a view describes one as columns. That one description drives the
 * table, JSONL, CSV, the stored rows and the hashes. `game` is no column here: see
 * replay/api/row.h. */
#ifndef PROJECTIONS_ROWS_ROWS_H
#define PROJECTIONS_ROWS_ROWS_H

#include <stddef.h>
#include <stdint.h>

#include "core/base/memory.h"
#include "core/names.h"

/* A number that does not apply or is unresolved. */
#define NO_NUMBER INT32_MIN

enum value_kind { VALUE_NULL, VALUE_NUMBER, VALUE_FLAG, VALUE_TEXT, VALUE_LIST, VALUE_AND_A_HALF };

struct value {
    enum value_kind kind;
    int64_t number; /* a number, rounded down; a flag; or a list's set of names */
    union {
        const char *text;
        const struct names *names; /* of a list */
    };
};

/* What a column holds, and the C type of its member. */
enum column_kind {
    COLUMN_NUMBER, /* int32_t, or NO_NUMBER */
    COLUMN_WIDE,   /* int64_t, or NO_NUMBER */
    COLUMN_FLAG,   /* bool */
    COLUMN_NAME,   /* int32_t: one of `names`, or null if it is none of them */
    COLUMN_SET,    /* uint64_t: a set of `names`, shown as a list */
    COLUMN_TEXT,   /* const char *, or NULL */
    COLUMN_VALUE,  /* struct value: null, a number, a flag or a text */
    COLUMN_HALVES, /* int32_t that counts halves, or NO_NUMBER */
};

enum {
    COLUMN_PROSE = 1,  /* for people: its wording may change, so it is never hashed or compared */
    COLUMN_SEQ = 2,    /* a place in the log, which an added event shifts */
    COLUMN_HIDDEN = 4, /* last in its view: kept with the row, never shown or hashed */

    /* For `diff`, which compares every other column that is neither prose nor hidden. */
    COLUMN_KEY = 1 << 3,      /* rows that agree in these are about the same thing */
    COLUMN_ASIDE = 1 << 4,    /* reported with another difference, never alone */
    COLUMN_HEADLINE = 1 << 5, /* what an added or removed row is reported by */
    COLUMN_TURN = 1 << 6,     /* these four give a change its `turn`, */
    COLUMN_WHO = 1 << 7,      /* its `faction`, */
    COLUMN_WHERE = 1 << 8,    /* its `world`, which may be any place, */
    COLUMN_ABOUT = 1 << 9,    /* and its `about` */
};

struct column {
    const char *name;
    size_t offset;
    const struct names *names;
    enum column_kind kind;
    unsigned flags;
};

/* A line of a view's table: the column has its member's name. */
#define COLUMN(row, member, kind, names, flags)                                                    \
    {                                                                                              \
#member, offsetof(struct row, member), names, COLUMN_##kind, flags                         \
    }

struct view {
    const char *name;
    const struct column *columns;
    size_t column_count;
    size_t row_size;
};

/* What a view holds after its name, for `struct NAME_row` and the table `NAME_columns`. */
#define ROWS_OF(name) name##_columns, LENGTH(name##_columns), sizeof(struct name##_row)

/* Starts as all zeros but for `view`. */
struct rows {
    const struct view *view;
    char *data;
    size_t count, capacity;
};

struct value column_value(const struct column *column, const void *row);
const struct column *view_column(const struct view *view, const char *name); /* or NULL */
bool values_equal(struct value a, struct value b);

/* The member of a column of numbers or names. */
static inline int32_t column_number(const struct column *column, const void *row)
{
    assert(column->kind == COLUMN_NUMBER || column->kind == COLUMN_NAME);
    return *(const int32_t *)(const void *)((const char *)row + column->offset);
}

static inline struct value value_number(int64_t number)
{
    return (struct value){.kind = number == NO_NUMBER ? VALUE_NULL : VALUE_NUMBER,
                          .number = number};
}

static inline struct value value_text(const char *text)
{
    return (struct value){.kind = text ? VALUE_TEXT : VALUE_NULL, .text = text};
}

static inline void *rows_at(const struct rows *rows, size_t index)
{
    return rows->data + index * rows->view->row_size;
}

/* Room for one more row, for the caller to fill; NULL if memory ran out. */
static inline void *rows_add(struct rows *rows)
{
    if (rows->count == rows->capacity &&
        !array_grow(&rows->data, &rows->capacity, rows->count + 1, rows->view->row_size))
        return NULL;
    return rows_at(rows, rows->count++);
}

void rows_free(struct rows *rows);

#endif
