#include <string.h>

#include "tools/render/render.h"

void columns_read(struct columns *columns, const dunelog_row *row)
{
    const char *name = NULL;
    for (columns->count = 0;
         columns->count < MOST_COLUMNS && (name = dunelog_row_column(row, columns->count)) != NULL;
         columns->count++) {
        columns->names[columns->count] = name;
        columns->sizes[columns->count] = strlen(name);
    }
}
