#include "replay/api/row.h"

/* The columns that stand around a view's own. */
static const char *const outer_names[] = {"game", "file", "line"};
enum { OUTER_GAME, OUTER_FILE, OUTER_LINE, NO_COLUMN };

/* The view's column at that index; or NULL, and `*outer` says which other one it is. */
static const struct column *column_at(struct row_shape shape, size_t index, size_t *outer)
{
    *outer = OUTER_GAME;
    if ((shape.has & ROW_HAS_GAME) && index-- == 0)
        return NULL;
    size_t shown = shape.view->column_count;
    while (shown > 0 && (shape.view->columns[shown - 1].flags & COLUMN_HIDDEN))
        shown--;
    if (index < shown)
        return &shape.view->columns[index];
    *outer =
        (shape.has & ROW_HAS_LINE) && index - shown < 2 ? OUTER_FILE + index - shown : NO_COLUMN;
    return NULL;
}

const char *row_shape_column(struct row_shape shape, size_t index)
{
    size_t outer = NO_COLUMN;
    const struct column *column = shape.view ? column_at(shape, index, &outer) : NULL;
    return column ? column->name : outer < NO_COLUMN ? outer_names[outer] : NULL;
}

static struct value outer_value(const dunelog_row *row, size_t outer)
{
    if (outer == OUTER_LINE && row->line > 0)
        return value_number((int64_t)row->line);
    return value_text(outer == OUTER_GAME ? row->game : outer == OUTER_FILE ? row->file : NULL);
}

static struct value row_value(const dunelog_row *row, const char *name)
{
    const struct column *column = view_column(row->shape.view, name);
    if (column && !(column->flags & COLUMN_HIDDEN))
        return column_value(column, row->values);
    size_t outer = OUTER_GAME;
    while (outer < NO_COLUMN && strcmp(name, outer_names[outer]) != 0)
        outer++;
    return outer_value(row, outer);
}

static_assert(DUNELOG_NULL == (int)VALUE_NULL && DUNELOG_NUMBER == (int)VALUE_NUMBER &&
                  DUNELOG_BOOLEAN == (int)VALUE_FLAG && DUNELOG_TEXT == (int)VALUE_TEXT &&
                  DUNELOG_LIST == (int)VALUE_LIST && DUNELOG_AND_A_HALF == (int)VALUE_AND_A_HALF,
              "a value's kind is public as it is");

static int64_t number_of(struct value value)
{
    return value.kind == VALUE_NUMBER || value.kind == VALUE_FLAG || value.kind == VALUE_AND_A_HALF
               ? value.number
               : 0;
}

static const char *text_of(struct value value)
{
    return value.kind == VALUE_TEXT ? value.text : NULL;
}

const char *dunelog_row_view(const dunelog_row *row)
{
    return row->shape.view->name;
}

const char *dunelog_row_column(const dunelog_row *row, size_t index)
{
    return row_shape_column(row->shape, index);
}

int dunelog_row_type(const dunelog_row *row, const char *column)
{
    return (int)row_value(row, column).kind;
}

int64_t dunelog_row_number(const dunelog_row *row, const char *column)
{
    return number_of(row_value(row, column));
}

const char *dunelog_row_text(const dunelog_row *row, const char *column)
{
    return text_of(row_value(row, column));
}

int dunelog_row_at(const dunelog_row *row, size_t index, int64_t *number, const char **text)
{
    size_t outer = NO_COLUMN;
    const struct column *column = column_at(row->shape, index, &outer);
    struct value value = column ? column_value(column, row->values) : outer_value(row, outer);
    *number = number_of(value);
    *text = text_of(value);
    return (int)value.kind;
}

const char *dunelog_row_item(const dunelog_row *row, const char *column, size_t index)
{
    struct value value = row_value(row, column);
    for (int member = 0; value.kind == VALUE_LIST && member < value.names->count; member++) {
        if (((uint64_t)value.number & BIT(member)) && index-- == 0)
            return value.names->words[member];
    }
    return NULL;
}
