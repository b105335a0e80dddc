#include "replay/row.h"

const char *row_shape_column(struct row_shape shape, size_t index)
{
    if (!shape.view)
        return NULL;
    if ((shape.has & ROW_HAS_GAME) && index-- == 0)
        return "game";
    for (size_t i = 0; i < shape.view->column_count; i++) {
        if (!(shape.view->columns[i].flags & COLUMN_HIDDEN) && index-- == 0)
            return shape.view->columns[i].name;
    }
    if (!(shape.has & ROW_HAS_LINE) || index > 1)
        return NULL;
    return index == 0 ? "file" : "line";
}

static struct value row_value(const dunelog_row *row, const char *name)
{
    const struct column *column = view_column(row->shape.view, name);
    if (column && !(column->flags & COLUMN_HIDDEN))
        return column_value(column, row->values);
    if (strcmp(name, "game") == 0)
        return value_text(row->game);
    if (strcmp(name, "file") == 0)
        return value_text(row->file);
    return value_number(strcmp(name, "line") == 0 && row->line > 0 ? (int64_t)row->line
                                                                   : NO_NUMBER);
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
    static const int types[] = {[VALUE_NULL] = DUNELOG_NULL,
                                [VALUE_NUMBER] = DUNELOG_NUMBER,
                                [VALUE_FLAG] = DUNELOG_BOOLEAN,
                                [VALUE_TEXT] = DUNELOG_TEXT,
                                [VALUE_LIST] = DUNELOG_LIST};
    return types[row_value(row, column).kind];
}

int64_t dunelog_row_number(const dunelog_row *row, const char *column)
{
    struct value value = row_value(row, column);
    return value.kind == VALUE_NUMBER || value.kind == VALUE_FLAG ? value.number : 0;
}

const char *dunelog_row_text(const dunelog_row *row, const char *column)
{
    struct value value = row_value(row, column);
    return value.kind == VALUE_TEXT ? value.text : NULL;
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
