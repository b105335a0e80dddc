#include "tools/report/sheet.h"

#include <stdlib.h>
#include <string.h>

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

/* Returns the size of a column's text or list with its ending, and copies it unless `to` is NULL.
 */
static size_t copy_text(const dunelog_row *row, const char *column, char *to)
{
    const char *text = dunelog_row_text(row, column);
    size_t size = 0;
    text = text ? text : dunelog_row_item(row, column, 0);
    for (size_t i = 0; text; text = dunelog_row_item(row, column, ++i)) {
        if (to && i > 0)
            to[size - 1] = ',';
        if (to)
            memcpy(to + size, text, strlen(text) + 1);
        size += strlen(text) + 1;
    }
    return size;
}

/* One allocation: the cells, then their texts. The columns' names are the library's constants. */
static record copy_row(const dunelog_row *row)
{
    size_t count = 0;
    size_t size = 0;
    for (; dunelog_row_column(row, count); count++)
        size += copy_text(row, dunelog_row_column(row, count), NULL);
    struct cell *cells = calloc(1, (count + 1) * sizeof *cells + size);
    if (!cells)
        return NULL;
    char *texts = (char *)(cells + count + 1);
    for (size_t i = 0; i < count; i++) {
        const char *column = dunelog_row_column(row, i);
        size = copy_text(row, column, texts);
        cells[i] = (struct cell){column, dunelog_row_type(row, column),
                                 dunelog_row_number(row, column), size > 0 ? texts : NULL};
        texts += size;
    }
    return cells;
}

/* NULL if memory ran out, which leaves the items as they were. */
static void *make_room(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return items;
    void *grown = realloc(items, 2 * needed * item_size);
    *capacity = grown ? 2 * needed : *capacity;
    return grown;
}

int sheet_add(void *context, const dunelog_row *row)
{
    struct sheet *sheet = context;
    bool counts = !sheet->counts || sheet->counts(row);
    sheet->offered += counts;
    if (counts && sheet->most > 0 && sheet->offered > sheet->most)
        return sheet->stops;
    record *records = make_room(sheet->records, &sheet->capacity, sheet->count + 1, sizeof(void *));
    sheet->records = records ? records : sheet->records;
    record copy = records ? copy_row(row) : NULL;
    if (copy)
        sheet->records[sheet->count++] = copy;
    sheet->failed |= !copy;
    return sheet->failed;
}

void sheet_free(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++)
        free((void *)sheet->records[i]);
    free((void *)sheet->records);
    *sheet = (struct sheet){0};
}

/* ---- The input ---- */

static void note_status(struct report_input *input, int status)
{
    if (status > DUNELOG_FOUND && status > input->status)
        input->status = status;
}

/* NULL if it fails, which has then been said. */
static dunelog_request *new_request(struct report_input *input, const char *options)
{
    struct cli *cli = input->cli;
    dunelog_request *request = NULL;
    if (input->status == DUNELOG_FAILED)
        return NULL;
    int status = cli_new_request(cli, &request, options);
    if (status == DUNELOG_OK && input->is_held) {
        const char *name = cli->word_count == 1 ? cli->words[0] : "the games";
        if (dunelog_request_add_bytes(request, name, input->bytes, input->size) != DUNELOG_OK)
            status = cli_error(DUNELOG_FAILED, "out of memory");
    } else if (status == DUNELOG_OK) {
        status = cli_add_targets(cli, request);
        if (status == DUNELOG_OK && cli_option(cli, "all"))
            status = cli_set(request, "all", NULL);
        if (status == DUNELOG_OK && cli_option(cli, "id"))
            status = cli_set(request, "id", cli_option(cli, "id"));
    }
    note_status(input, status);
    if (status == DUNELOG_OK)
        return request;
    dunelog_request_free(request);
    return NULL;
}

void input_ask(struct report_input *input, struct query query)
{
    dunelog_request *request = new_request(input, query.options ? query.options : "");
    if (!request)
        return;
    if (query.quiet)
        dunelog_request_on_problem(request, NULL, NULL);
    dunelog_request_on_row(request, query.sheet ? sheet_add : query.on_row,
                           query.sheet ? query.sheet : query.context);
    int status = query.option ? cli_set(request, query.option, query.value) : DUNELOG_OK;
    if (status == DUNELOG_OK)
        status = query.view ? dunelog_show(request, query.view) : query.operation(request);
    if (query.sheet && query.sheet->failed)
        note_status(input, cli_error(DUNELOG_FAILED, "out of memory"));
    else if (query.quiet && status == DUNELOG_FAILED)
        note_status(input, cli_error(status, "%s", dunelog_request_message(request)));
    else if (!query.quiet)
        note_status(input, status);
    input->games = dunelog_request_count(request, "games");
    input->unread = dunelog_request_count(request, "refused");
    input->compared = dunelog_request_count(request, "compared");
    input->not_recorded = dunelog_request_count(request, "not_recorded");
    input->faults = dunelog_request_count(request, "faults");
    input->unresolved = dunelog_request_count(request, "unresolved");
    dunelog_request_free(request);
}

static int keep_bytes(void *context, const void *bytes, size_t size)
{
    struct report_input *input = context;
    char *kept = make_room(input->bytes, &input->capacity, input->size + size, 1);
    if (!kept) {
        note_status(input, cli_error(DUNELOG_FAILED, "out of memory"));
        return 1;
    }
    input->bytes = kept;
    memcpy(kept + input->size, bytes, size);
    input->size += size;
    return 0;
}

void input_hold(struct report_input *input)
{
    dunelog_request *request = input->is_held ? NULL : new_request(input, "jobs");
    if (!request)
        return;
    dunelog_request_on_output(request, keep_bytes, input);
    int status = cli_set(request, "format", "msgpack");
    note_status(input, status == DUNELOG_OK ? dunelog_export(request) : status);
    input->lost = dunelog_request_count(request, "refused");
    input->is_held = true;
    dunelog_request_free(request);
}
