#include "tools/render/row.h"

#include <assert.h>
#include <string.h>

#include "core/base/numbers.h"

void columns_add(struct columns *columns, const char *name)
{
    assert(columns->count < MOST_COLUMNS);
    columns->names[columns->count] = name;
    columns->sizes[columns->count++] = strlen(name);
}

bool row_is(const dunelog_row *row, const char *column, const char *word)
{
    const char *text = dunelog_row_text(row, column);
    return text && strcmp(text, word) == 0;
}

const char *row_value_text(const dunelog_row *row, const char *column, char digits[NUMBER_BYTES])
{
    switch (dunelog_row_type(row, column)) {
    case DUNELOG_TEXT:
        return dunelog_row_text(row, column);
    case DUNELOG_BOOLEAN:
        return dunelog_row_number(row, column) ? "yes" : "no";
    case DUNELOG_NUMBER:
        return text_number(dunelog_row_number(row, column), digits);
    case DUNELOG_AND_A_HALF:
        snprintf(digits, NUMBER_BYTES, "%s", half_text(dunelog_row_number(row, column)).text);
        return digits;
    default:
        return "-";
    }
}
