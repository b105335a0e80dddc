/* A table for people. Rows are measured a batch at a time in fixed memory. Columns only ever widen,
 * and the names are printed again when they do, so the output never depends on timing. */
#include <assert.h>

#include "core/base/numbers.h"
#include "tools/render/layout.h"
#include "tools/render/output.h"
#include "tools/render/text.h"

enum {
    BATCH_ROWS = 2048,
    BATCH_BYTES = 1 << 20,
    CELL_BYTES = 64 << 10, /* the longest text that a log may hold */
    HEADING_BYTES = 8 << 10,
    INDENT = 4,
};

struct cell {
    const char *text;
    uint32_t width;
    bool telling; /* whether a note must give it: it is not null, empty, false or the usual */
};

static struct table {
    struct columns columns;
    struct layout layout;
    const char *usual[MOST_COLUMNS];
    bool coloured[MOST_COLUMNS];
    bool names_due, printed, has_rows;
    char heading[HEADING_BYTES];
    size_t row_count, text_size;
} table;

static struct cell cells[BATCH_ROWS][MOST_COLUMNS];

/* A batch ends once it has BATCH_BYTES, so there is always room for one more row. */
static char texts[BATCH_BYTES + MOST_COLUMNS * (CELL_BYTES + 1)];

void table_start(const struct columns *columns, bool game_column)
{
    table_flush();
    table = (struct table){.columns = *columns,
                           .layout = {.count = columns->count},
                           .names_due = true,
                           .printed = table.printed,
                           .has_rows = table.has_rows};
    for (size_t i = 0; i < columns->count; i++) {
        const char *name = columns->names[i];
        struct column_layout *column = &table.layout.columns[i];
        column->width = strlen(name);
        if (!game_column && text_has_word("game file", name))
            column->placing = PLACING_HEADING;
        else if (text_has_word("message", name))
            column->placing = PLACING_PROSE;
        else if (text_has_word("candidates open_effects", name)) /* long, and nearly always empty */
            column->placing = PLACING_NOTE;
        if (table.layout.lead == i && column->placing != PLACING_COLUMN && i + 1 < columns->count)
            table.layout.lead++;
        if (text_has_word("verdict status faction to column", name))
            column->rank = RANK_ESSENTIAL;
        else if (text_has_word("rule phase", name))
            column->rank = RANK_USEFUL;
        table.coloured[i] = output_has_colour() && text_has_word("verdict status", name);
        table.usual[i] = strcmp(name, "source") == 0 ? "normal" : NULL;
    }
}

/* Adds to the cell whose text starts at `start`. */
static void add_text(size_t start, const char *text)
{
    size_t size = strnlen(text, CELL_BYTES - (table.text_size - start));
    memcpy(texts + table.text_size, text, size);
    table.text_size += size;
}

static struct cell read_cell(const dunelog_row *row, size_t index)
{
    const char *name = table.columns.names[index];
    struct column_layout *column = &table.layout.columns[index];
    size_t start = table.text_size;
    char digits[NUMBER_BYTES];
    const char *item = NULL;
    int64_t number = 0;
    const char *word = NULL;
    switch (dunelog_row_at(row, index, &number, &word)) {
    case DUNELOG_NULL:
        break;
    case DUNELOG_BOOLEAN:
        return number ? (struct cell){"yes", 3, true} : (struct cell){"no", 2, false};
    case DUNELOG_NUMBER:
        column->has_number = true;
        add_text(start, text_number(number, digits));
        break;
    case DUNELOG_AND_A_HALF:
        column->has_number = true;
        add_text(start, half_text(number).text);
        break;
    case DUNELOG_TEXT:
        column->has_text = true;
        add_text(start, word);
        break;
    default:
        for (size_t i = 0; (item = dunelog_row_item(row, name, i)) != NULL; i++) {
            add_text(start, i > 0 ? ", " : "");
            add_text(start, item);
        }
    }
    if (table.text_size == start)
        return (struct cell){"-", 1, false};
    texts[table.text_size++] = '\0';
    const char *text = texts + start;
    return (struct cell){text, (uint32_t)text_width(text),
                         !table.usual[index] || strcmp(text, table.usual[index]) != 0};
}

void table_row(const dunelog_row *row)
{
    assert(table.row_count < BATCH_ROWS && table.text_size < BATCH_BYTES);
    for (size_t i = 0; i < table.columns.count; i++) {
        struct cell cell = read_cell(row, i);
        struct column_layout *column = &table.layout.columns[i];
        cells[table.row_count][i] = cell;
        column->telling += cell.telling;
        if (cell.width > column->width && column->placing == PLACING_COLUMN) {
            column->width = cell.width;
            table.names_due = true;
        }
    }
    table.has_rows = true;
    if (++table.row_count == BATCH_ROWS || table.text_size >= BATCH_BYTES)
        table_flush();
}

static enum style style_of(const char *word)
{
    if (text_has_word("wrong missing illegal mismatch damaged refused conflict", word))
        return STYLE_BAD;
    return text_has_word("unresolved provisional", word) ? STYLE_DOUBT : STYLE_PLAIN;
}

/* Prints the columns' names if `row` is NULL. Padding waits for a text, so no line ends in it. */
static void print_columns(const struct cell *row)
{
    size_t padding = 0;
    for (size_t i = 0; i < table.columns.count; i++) {
        const struct column_layout *column = &table.layout.columns[i];
        if (column->placing != PLACING_COLUMN)
            continue;
        const char *text = row ? row[i].text : table.columns.names[i];
        size_t size = strlen(text);
        size_t spare = column->width - (row ? row[i].width : size);
        bool to_right = column->has_number && !column->has_text;
        enum style style = row ? STYLE_PLAIN : STYLE_DIM;
        output_spaces(padding + (to_right ? spare : 0));
        output_shown(row && table.coloured[i] ? style_of(text) : style, text, size);
        padding = table.layout.gap + (to_right ? 0 : spare);
    }
    output_byte('\n');
}

/* Short notes share a line; a long one is wrapped on lines of its own. */
static void print_notes(const struct cell *row)
{
    size_t used = 0;
    for (size_t i = 0; i < table.columns.count; i++) {
        if (table.layout.columns[i].placing != PLACING_NOTE || !row[i].telling)
            continue;
        size_t label = strlen(table.columns.names[i]) + 2;
        if (used > 0 && used + 2 + label + row[i].width > output_width()) {
            output_byte('\n');
            used = 0;
        }
        size_t space = used > 0 ? 2 : INDENT;
        output_spaces(space);
        output_shown(STYLE_DIM, table.columns.names[i], label - 2);
        output_raw(": ");
        used += space + label + row[i].width;
        if (used <= output_width()) {
            output_shown(STYLE_PLAIN, row[i].text, strlen(row[i].text));
        } else {
            output_wrapped(STYLE_PLAIN, INDENT + label, row[i].text);
            used = 0;
        }
    }
    if (used > 0)
        output_byte('\n');
}

static void print_prose(const struct cell *row)
{
    for (size_t i = 0; i < table.columns.count; i++) {
        if (table.layout.columns[i].placing == PLACING_PROSE && row[i].telling) {
            output_spaces(INDENT);
            output_wrapped(STYLE_PLAIN, INDENT, row[i].text);
        }
    }
}

static bool share_heading(const struct cell *a, const struct cell *b)
{
    for (size_t i = 0; i < table.columns.count; i++) {
        if (table.layout.columns[i].placing == PLACING_HEADING && strcmp(a[i].text, b[i].text) != 0)
            return false;
    }
    return true;
}

/* "GAME" or "GAME in FILE", where it is not the last row's. */
static void print_heading(const struct cell *row)
{
    char heading[HEADING_BYTES];
    heading[0] = '\0';
    for (size_t i = 0; i < table.columns.count; i++) {
        if (table.layout.columns[i].placing == PLACING_HEADING && row[i].telling)
            text_join(heading, sizeof heading, " in ", row[i].text);
    }
    if (strcmp(heading, table.heading) == 0)
        return;
    memcpy(table.heading, heading, strlen(heading) + 1);
    if (table.printed)
        output_byte('\n');
    if (*heading)
        output_wrapped(STYLE_BOLD, 0, heading);
    table.names_due = true;
}

void table_flush(void)
{
    if (table.row_count == 0)
        return;
    layout_fit(&table.layout, output_width());
    for (size_t i = 0; i < table.row_count; i++) {
        if (i == 0 || !share_heading(cells[i - 1], cells[i]))
            print_heading(cells[i]);
        if (table.names_due)
            print_columns(NULL);
        print_columns(cells[i]);
        print_notes(cells[i]);
        print_prose(cells[i]);
        table.names_due = false;
        table.printed = true;
    }
    table.row_count = table.text_size = 0;
}

bool table_has_rows(void)
{
    return table.has_rows;
}
