/* Reading a baseline: the rows that `audit` wrote as JSON Lines or CSV, also after a formatter or a
 * spreadsheet has saved them again. */
#include <csv.h>
#include <inttypes.h>
#include <strings.h>

#include "core/base/utf8.h"
#include "log/formats/json/json_reader.h"
#include "replay/audit/baseline.h"

enum { MOST_CSV_COLUMNS = 64, MOST_LINES_ABOVE_HEADER = 64, JSON_PIECE_BYTES = 64 << 10 };

static const char separators[] = ",;\t|";
enum { SEPARATORS = sizeof separators - 1 };

/* The file as read with one separator, and the row in hand. */
struct csv_reading {
    struct csv_parser parser;
    struct arena arena;
    const char *fields[MOST_CSV_COLUMNS];
    size_t count;
    bool inside_row, failed;
};

struct baseline_reader {
    struct baseline *baseline;
    struct arena arena;
    uint64_t row_line;
    size_t row_bytes; /* before the line in hand */
    size_t quotes;    /* in the rows of CSV so far */
    enum { FORM_UNKNOWN, FORM_JSON, FORM_CSV } form;
    struct json_reader json;
    struct csv_reading readings[SEPARATORS];
    struct csv_reading *csv; /* the one that found a header */
    int lines_skipped;       /* above that */
    int place[BASELINE_COLUMNS];
    size_t width;
};

static enum status refuse_form(struct error *error)
{
    return error_input(error, "this is no baseline; expected the rows of `dunelog audit` with "
                              "{--format jsonl} or {--format csv}");
}

/* Writes a number that may be 2.0, or a name that may be in capitals, as `audit` does. */
static enum status tidy_value(struct baseline_reader *reader, int column, const char **value,
                              struct error *error)
{
    const struct column *own = view_column(&views[VIEW_AUDIT], baseline_columns[column]);
    size_t size = *value ? strlen(*value) : 0;
    int64_t number = 0;
    int32_t name = 0;
    if (size == 0 || !own)
        return STATUS_OK;
    if (own->kind != COLUMN_NAME && json_whole_number(*value, size, &number)) {
        *value = arena_format(&reader->arena, "%" PRId64, number);
        return *value ? STATUS_OK : error_memory(error);
    }
    if (own->kind == COLUMN_NUMBER)
        return error_input(error, "`%s` is no %s; expected a whole number",
                           error_excerpt(*value, size).text, own->name);
    /* Another release may have other rules and reasons; such a row just matches none. */
    if (own->kind == COLUMN_NAME && column != BASELINE_RULE && column != BASELINE_REASON) {
        TRY(names_parse(own->names, *value, size, NAME_WHOLE, &name, error));
        *value = names_word(own->names, name);
    }
    return STATUS_OK;
}

static enum status add_row(struct baseline_reader *reader, struct baseline_row *row,
                           struct error *error)
{
    arena_clear(&reader->arena);
    for (int column = 0; column < BASELINE_COLUMNS; column++) {
        const char *value = row->values[column];
        if ((column < BASELINE_REASON && !value) || (column <= BASELINE_RULE && *value == '\0'))
            return error_input(error, "this row has no `%s`; expected a row of `dunelog audit`",
                               baseline_columns[column]);
        TRY(tidy_value(reader, column, &row->values[column], error));
    }
    return baseline_add(reader->baseline, row) ? STATUS_OK : error_memory(error);
}

/* ---- JSON ---- */

static enum status add_object(struct baseline_reader *reader, const struct json *object,
                              struct error *error)
{
    struct baseline_row row = {0};
    for (int column = 0; column < BASELINE_REASON; column++)
        row.values[column] = ""; /* null is the same as absent */
    JSON_FOR_EACH (member, object) {
        for (int column = 0; column < BASELINE_COLUMNS; column++) {
            if (strcasecmp(member->key, baseline_columns[column]) == 0)
                row.values[column] =
                    member->kind == JSON_NULL || member->kind >= JSON_ARRAY ? "" : member->text;
        }
    }
    return add_row(reader, &row, error);
}

/* Rows may be pretty-printed or in arrays. Lines get cut from those and pasted together, so where
 * brackets or commas between rows are amiss, the JSON just starts afresh. */
static enum status read_json_line(struct baseline_reader *reader, struct span line, uint64_t number,
                                  struct error *error)
{
    struct json_reader *json = &reader->json;
    for (size_t at = 0; at < line.size; at += json->consumed) {
        size_t size = line.size - at < JSON_PIECE_BYTES ? line.size - at : JSON_PIECE_BYTES;
        enum status status = json_feed(json, line.bytes + at, size);
        for (const struct json *object = NULL; (object = json_take(json));) {
            TRY(add_object(reader, object, error));
            reader->row_line = number;
            reader->row_bytes = 0;
        }
        if (status == STATUS_FAILED)
            return error_memory(error);
        if (status == STATUS_OK)
            continue;
        if (json->depth > 0)
            return error_input(error, "bad JSON at line %" PRIu64 ", byte %zu: %s", number,
                               at + json->consumed, json->error.message);
        const char *mark = line.bytes + at + json->consumed - (json->consumed > 0);
        if (*mark == '\0' || !strchr("[],{", *mark))
            return refuse_form(error);
        json->consumed = (size_t)(mark - line.bytes) - at + (*mark != '{');
        json->arrays = 0;
        json_reset(json);
    }
    enum status status = json_feed(json, "\n", 1);
    if (status != STATUS_BAD_INPUT)
        return status == STATUS_OK ? STATUS_OK : error_memory(error);
    return json->depth > 0 ? error_input(error, "this row is cut short") : refuse_form(error);
}

/* ---- CSV ---- */

static void on_field(void *bytes, size_t size, void *context)
{
    struct csv_reading *csv = context;
    if (csv->count < MOST_CSV_COLUMNS) {
        csv->fields[csv->count] = arena_text(&csv->arena, bytes, size);
        csv->failed |= !csv->fields[csv->count++];
    }
}

static void on_row_end(int ending, void *context)
{
    (void)ending;
    ((struct csv_reading *)context)->inside_row = false;
}

/* Unless a quote is left open, the fields are then a whole row. */
static enum status feed_csv(struct csv_reading *csv, struct span line, struct error *error)
{
    if (!csv->inside_row) {
        csv->count = 0;
        arena_clear(&csv->arena);
    }
    csv->inside_row = true;
    csv_parse(&csv->parser, line.bytes, line.size, on_field, on_row_end, csv);
    csv_parse(&csv->parser, "\n", 1, on_field, on_row_end, csv);
    return csv->failed || csv_error(&csv->parser) != CSV_SUCCESS ? error_memory(error) : STATUS_OK;
}

static bool take_header(struct baseline_reader *reader, const struct csv_reading *csv)
{
    reader->width = 0;
    for (int column = 0; column < BASELINE_COLUMNS; column++) {
        size_t at = 0;
        while (at < csv->count && strcasecmp(csv->fields[at], baseline_columns[column]) != 0)
            at++;
        if (at == csv->count && column < BASELINE_REASON)
            return false;
        reader->place[column] = at < csv->count ? (int)at : -1;
        if (column <= BASELINE_RULE && at >= reader->width)
            reader->width = at + 1;
    }
    return true;
}

static enum status find_header(struct baseline_reader *reader, struct span line,
                               struct error *error)
{
    for (struct csv_reading *csv = reader->readings; csv < reader->readings + SEPARATORS; csv++) {
        TRY(feed_csv(csv, line, error));
        if (!csv->inside_row && take_header(reader, csv)) {
            reader->csv = csv;
            return STATUS_OK;
        }
    }
    return ++reader->lines_skipped > MOST_LINES_ABOVE_HEADER ? refuse_form(error) : STATUS_OK;
}

/* CSV is written with an apostrophe before a text that a spreadsheet would take for a formula. */
static const char *without_guard(const char *field)
{
    if (field[0] != '\'')
        return field;
    char first = field[1 + strspn(field + 1, " ")];
    return first != '\0' && strchr("=+-@\t\r\n", first) ? field + 1 : field;
}

static enum status read_csv_row(struct baseline_reader *reader, struct error *error)
{
    const char *const *fields = reader->csv->fields;
    size_t count = reader->csv->count;
    if (count < reader->width)
        return error_input(error, "this row has %zu %s; expected those of the header", count,
                           count == 1 ? "value" : "values");
    struct baseline_row row = {0};
    for (int column = 0; column < BASELINE_COLUMNS; column++) {
        int place = reader->place[column];
        if (place >= 0)
            row.values[column] = (size_t)place < count ? without_guard(fields[place]) : "";
    }
    /* Several audits' files, joined, repeat the header. */
    if (strcasecmp(row.values[BASELINE_VERDICT], baseline_columns[BASELINE_VERDICT]) == 0)
        return STATUS_OK;
    return add_row(reader, &row, error);
}

/* ---- Either ---- */

static bool is_inside_row(const struct baseline_reader *reader)
{
    return reader->json.depth > 0 || (reader->csv && reader->csv->inside_row);
}

static enum status read_line(struct baseline_reader *reader, struct span line, uint64_t number,
                             struct error *error)
{
    const char *first = line.bytes + strspn(line.bytes, " \t");
    if (!reader->csv && (*first == '#' || strncmp(first, "//", 2) == 0))
        return STATUS_OK;
    if (reader->form == FORM_UNKNOWN && first < line.bytes + line.size)
        reader->form = *first == '{' || *first == '[' ? FORM_JSON : FORM_CSV;
    if (!is_inside_row(reader)) {
        reader->row_line = reader->form == FORM_JSON || reader->csv ? number : 1;
        reader->row_bytes = 0;
        if (reader->form != FORM_JSON && strspn(line.bytes, " \t,;|\"") == line.size)
            return STATUS_OK;
    }
    if (memchr(line.bytes, '\0', line.size))
        return error_input(error, "this is no baseline: " NOT_UNICODE);
    if (reader->row_bytes > LIMIT_LINE_BYTES)
        return error_input(error, "this row is past the limit of %d bytes", LIMIT_LINE_BYTES);
    reader->row_bytes += line.size + 1;
    if (reader->form == FORM_JSON)
        return read_json_line(reader, line, number, error);
    if (!reader->csv)
        return find_header(reader, line, error);
    TRY(feed_csv(reader->csv, line, error));
    /* Strict libcsv refuses quotes in a bare note, and lax libcsv lets a lost one swallow a row. */
    for (size_t i = 0; i < line.size; i++)
        reader->quotes += line.bytes[i] == '"';
    if (reader->csv->inside_row != (reader->quotes % 2 == 1))
        return error_input(error, "a quote in this row is missing or out of place");
    return reader->csv->inside_row ? STATUS_OK : read_csv_row(reader, error);
}

static enum status finish(const struct baseline_reader *reader, struct error *error)
{
    if (reader->form == FORM_CSV && !reader->csv)
        return refuse_form(error);
    return is_inside_row(reader) ? error_input(error, "the file ends inside this row") : STATUS_OK;
}

static enum status read_lines(struct baseline_reader *reader, struct input *input,
                              struct error *error)
{
    for (;;) {
        struct span line;
        TRY(input_line(input, LIMIT_SNAPSHOT_BYTES, &line, error));
        if ((line.bytes ? read_line(reader, line, input_line_number(input), error)
                        : finish(reader, error)) != STATUS_OK)
            return error_prefix(error, "%s:%" PRIu64, input_name(input), reader->row_line);
        if (!line.bytes)
            return STATUS_OK;
    }
}

enum status baseline_read(struct baseline *baseline, struct input *input, struct error *error)
{
    struct baseline_reader reader = {.baseline = baseline, .json.item = "a row"};
    for (size_t i = 0; i < SEPARATORS; i++) {
        csv_init(&reader.readings[i].parser, 0);
        csv_set_delim(&reader.readings[i].parser, (unsigned char)separators[i]);
    }
    enum status status = read_lines(&reader, input, error);
    for (size_t i = 0; i < SEPARATORS; i++) {
        csv_free(&reader.readings[i].parser);
        arena_free(&reader.readings[i].arena);
    }
    json_reader_free(&reader.json);
    arena_free(&reader.arena);
    return status;
}

enum status baseline_read_file(struct baseline *baseline, const char *path, struct error *error)
{
    struct input *input = NULL;
    enum status status = input_open_path(&input, path, path, error);
    if (status == STATUS_OK)
        status = baseline_read(baseline, input, error);
    input_close(input);
    return status == STATUS_OK ? status : error_prefix(error, "{--baseline}");
}
