#include "tools/report/sheet.h"

#include <assert.h>

#include "core/base/numbers.h"

union cell {
    int64_t number;
    const char *text;
};

struct record {
    const char *const *columns;
    uint32_t numbers, texts; /* the sets of the cells that hold one; the others are null */
    union cell cells[];
};

enum { MOST_CELLS = 31 }; /* so that the sets have a bit for a column that is not there */

static int find_column(record row, const char *column)
{
    int at = 0;
    while (row->columns[at] &&
           (*row->columns[at] != *column || strcmp(row->columns[at], column) != 0))
        at++;
    return at;
}

bool cell_has(record row, const char *column)
{
    return (row->numbers | row->texts) >> find_column(row, column) & 1;
}

int64_t cell_number(record row, const char *column)
{
    int at = find_column(row, column);
    return row->numbers >> at & 1 ? row->cells[at].number : 0;
}

const char *cell_text(record row, const char *column)
{
    int at = find_column(row, column);
    return row->texts >> at & 1 ? row->cells[at].text : "";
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

/* The columns' names are the library's constants. */
static bool note_columns(struct sheet *sheet, const dunelog_row *row)
{
    sheet->columns = arena_allocate(&sheet->memory->arena, (MOST_CELLS + 1) * sizeof(char *));
    for (size_t i = 0; sheet->columns && i < MOST_CELLS; i++)
        sheet->columns[i] = dunelog_row_column(row, i);
    assert(!dunelog_row_column(row, MOST_CELLS));
    return sheet->columns != NULL;
}

static const char *share_list(struct sheet_memory *memory, const dunelog_row *row,
                              const char *column)
{
    struct buffer list = {0};
    const char *item = NULL;
    for (size_t i = 0; (item = dunelog_row_item(row, column, i)) != NULL; i++)
        buffer_format(&list, "%s%s", i > 0 ? "," : "", item);
    const char *text =
        list.failed ? NULL : text_map_share(&memory->texts, &memory->arena, buffer_text(&list));
    buffer_free(&list);
    return text;
}

/* NULL if memory ran out. */
static record copy_row(const struct sheet *sheet, const dunelog_row *row)
{
    struct sheet_memory *memory = sheet->memory;
    size_t count = 0;
    while (sheet->columns[count])
        count++;
    struct record *copy =
        arena_allocate(&memory->arena, sizeof *copy + count * sizeof *copy->cells);
    if (!copy)
        return NULL;
    copy->columns = sheet->columns;
    for (size_t i = 0; i < count; i++) {
        const char *text = NULL;
        int type = dunelog_row_at(row, i, &copy->cells[i].number, &text);
        struct half_text half;
        if (type == DUNELOG_AND_A_HALF) {
            half = half_text(copy->cells[i].number);
            text = half.text;
        }
        if (type != DUNELOG_LIST && !text) {
            copy->numbers |= (uint32_t)(type != DUNELOG_NULL) << i;
            continue;
        }
        copy->texts |= UINT32_C(1) << i;
        copy->cells[i].text = type == DUNELOG_LIST
                                  ? share_list(memory, row, sheet->columns[i])
                                  : text_map_share(&memory->texts, &memory->arena, text);
        if (!copy->cells[i].text)
            return NULL;
    }
    return copy;
}

static bool make_room(struct sheet *sheet)
{
    size_t capacity = 2 * sheet->capacity + 1;
    record *records = arena_allocate(&sheet->memory->arena, capacity * sizeof(record));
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
    bool has_room = (sheet->columns || note_columns(sheet, row)) &&
                    (sheet->count < sheet->capacity || make_room(sheet));
    record copy = has_room ? copy_row(sheet, row) : NULL;
    if (copy)
        sheet->records[sheet->count++] = copy;
    sheet->failed |= !copy;
    return sheet->failed;
}
