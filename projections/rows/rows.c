#include "projections/rows/rows.h"

#include <stdlib.h>

static struct value value_halves(int32_t halves)
{
    if (halves == NO_NUMBER || halves % 2 == 0)
        return value_number(halves == NO_NUMBER ? NO_NUMBER : halves / 2);
    return (struct value){.kind = VALUE_AND_A_HALF, .number = (halves - 1) / 2};
}

struct value column_value(const struct column *column, const void *row)
{
    const void *member = (const char *)row + column->offset;
    switch (column->kind) {
    case COLUMN_NUMBER:
        return value_number(*(const int32_t *)member);
    case COLUMN_WIDE:
        return value_number(*(const int64_t *)member);
    case COLUMN_FLAG:
        return (struct value){.kind = VALUE_FLAG, .number = *(const bool *)member};
    case COLUMN_NAME:
        return value_text(names_word(column->names, *(const int32_t *)member));
    case COLUMN_SET:
        return (struct value){.kind = VALUE_LIST,
                              .number = (int64_t) * (const uint64_t *)member,
                              .names = column->names};
    case COLUMN_TEXT:
        return value_text(*(const char *const *)member);
    case COLUMN_HALVES:
        return value_halves(*(const int32_t *)member);
    case COLUMN_VALUE:
        break;
    }
    return *(const struct value *)member;
}

const struct column *view_column(const struct view *view, const char *name)
{
    for (size_t i = 0; i < view->column_count; i++) {
        const char *known = view->columns[i].name;
        if (known[0] == name[0] && strcmp(known, name) == 0)
            return &view->columns[i];
    }
    return NULL;
}

bool values_equal(struct value a, struct value b)
{
    if (a.kind != b.kind)
        return false;
    return a.kind == VALUE_NULL ||
           (a.kind == VALUE_TEXT ? strcmp(a.text, b.text) == 0 : a.number == b.number);
}

void rows_free(struct rows *rows)
{
    free(rows->data);
    *rows = (struct rows){.view = rows->view};
}
