#include "tools/report/sheet.h"

static const struct cell *find_cell(record row, const char *column)
{
    while (row->column && strcmp(row->column, column) != 0)
        row++;
    return row;
}

bool cell_has(record row, const char *column)
{
    return find_cell(row, column)->type != DUNELOG_NULL;
}

int64_t cell_number(record row, const char *column)
{
    return find_cell(row, column)->number;
}

const char *cell_text(record row, const char *column)
{
    const char *text = find_cell(row, column)->text;
    return text ? text : "";
}

bool cell_is(record row, const char *column, const char *text)
{
    return strcmp(cell_text(row, column), text) == 0;
}

record sheet_find(const struct sheet *sheet, const char *column, const char *text)
{
    FOR_RECORDS (row, sheet, column, text)
        return row;
    return NULL;
}

/* NULL if memory ran out. The columns' names are the library's constants. */
static record copy_row(struct arena *arena, const dunelog_row *row)
{
    size_t count = 0;
    while (dunelog_row_column(row, count))
        count++;
    struct cell *cells = arena_allocate(arena, (count + 1) * sizeof *cells);
    for (size_t i = 0; cells && i < count; i++) {
        struct cell *cell = &cells[i];
        const char *text = NULL;
        cell->column = dunelog_row_column(row, i);
        cell->type = dunelog_row_at(row, i, &cell->number, &text);
        if (cell->type == DUNELOG_LIST)
            text = dunelog_row_item(row, cell->column, 0);
        for (size_t item = 1; text; text = dunelog_row_item(row, cell->column, item++)) {
            cell->text = cell->text ? arena_format(arena, "%s,%s", cell->text, text)
                                    : arena_text(arena, text, strlen(text));
            if (!cell->text)
                return NULL;
        }
    }
    return cells;
}

static bool make_room(struct sheet *sheet)
{
    size_t capacity = 2 * sheet->capacity + 1;
    record *records = arena_allocate(sheet->arena, capacity * sizeof(record));
    if (!records)
        return false;
    for (size_t i = 0; i < sheet->count; i++)
        records[i] = sheet->records[i];
    sheet->records = records;
    sheet->capacity = capacity;
    return true;
}

int sheet_add(void *context, const dunelog_row *row)
{
    struct sheet *sheet = context;
    bool counts = !sheet->counts || sheet->counts(row);
    sheet->offered += counts;
    if (counts && sheet->most > 0 && sheet->offered > sheet->most)
        return sheet->stops;
    bool has_room = sheet->count < sheet->capacity || make_room(sheet);
    record copy = has_room ? copy_row(sheet->arena, row) : NULL;
    if (copy)
        sheet->records[sheet->count++] = copy;
    sheet->failed |= !copy;
    return sheet->failed;
}
