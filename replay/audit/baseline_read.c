/* Reading a baseline: the rows that `audit` wrote as JSON Lines or CSV, also after a formatter or a
 * spreadsheet has saved them again. */
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "core/limits.h"
#include "log/formats/json/json.h"
#include "replay/audit/baseline.h"

enum { MOST_CSV_COLUMNS = 64, MOST_LINES_ABOVE_HEADER = 8 };

static const char blanks[] = " \t";

struct baseline_reader {
    struct baseline *baseline;
    struct arena arena;
    struct buffer record; /* the lines of one row so far */
    uint64_t record_line;
    enum { FORM_UNKNOWN, FORM_JSON, FORM_CSV } form;
    bool in_quotes, escaped;
    int depth;         /* of JSON's braces */
    char separator;    /* of CSV, once its header is found */
    int lines_skipped; /* above that */
    int place[BASELINE_COLUMNS];
    size_t width;
};

static enum status refuse_form(struct error *error)
{
    return error_input(error, "this is no baseline; expected the rows of `dunelog audit` with "
                              "--format jsonl or --format csv");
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

static const char *json_word(const struct json *value)
{
    if (json_is(value, JSON_STRING) || json_is(value, JSON_NUMBER))
        return value->text;
    return json_is(value, JSON_TRUE) ? "true" : json_is(value, JSON_FALSE) ? "false" : "";
}

static enum status add_object(struct baseline_reader *reader, struct error *error)
{
    const struct json *object = NULL;
    if (reader->record.failed)
        return error_memory(error);
    arena_clear(&reader->arena);
    TRY(json_parse(reader->record.bytes, reader->record.size, 0, &reader->arena, &object, error));
    buffer_clear(&reader->record);
    struct baseline_row row = {0};
    for (int column = 0; column < BASELINE_REASON; column++)
        row.values[column] = ""; /* null is the same as absent */
    JSON_FOR_EACH (member, object) {
        for (int column = 0; column < BASELINE_COLUMNS; column++) {
            if (strcasecmp(member->key, baseline_columns[column]) == 0)
                row.values[column] = json_word(member);
        }
    }
    return add_row(reader, &row, error);
}

/* Finds where each object ends, so that rows may be pretty-printed or in one array. */
static enum status read_json_line(struct baseline_reader *reader, struct span line, uint64_t number,
                                  struct error *error)
{
    for (size_t i = 0; i < line.size; i++) {
        char byte = line.bytes[i];
        if (reader->depth == 0) {
            reader->record_line = number;
            if (byte != '\0' && strchr(" \t[],", byte))
                continue;
            if (byte != '{')
                return refuse_form(error);
        }
        buffer_add_byte(&reader->record, byte);
        if (reader->in_quotes) {
            reader->in_quotes = reader->escaped || byte != '"';
            reader->escaped = !reader->escaped && byte == '\\';
            continue;
        }
        reader->in_quotes = byte == '"';
        reader->depth += (byte == '{') - (byte == '}');
        if (reader->depth == 0)
            TRY(add_object(reader, error));
    }
    if (reader->depth > 0)
        buffer_add_byte(&reader->record, '\n');
    return STATUS_OK;
}

/* ---- CSV ---- */

/* Cuts one field out of the text, in place, and moves on to the next; to NULL after the last. */
static char *cut_field(char **text, char separator)
{
    char *from = *text + strspn(*text, " ");
    char *field = from;
    char *to = field;
    char *quoted_end = field;
    for (bool in_quotes = false; *from != '\0' && (in_quotes || *from != separator); from++) {
        if (*from != '"' || (in_quotes && from[1] == '"' && from++))
            *to++ = *from;
        else
            in_quotes = !in_quotes;
        quoted_end = in_quotes ? to : quoted_end;
    }
    *text = *from == '\0' ? NULL : from + 1;
    while (to > quoted_end && to[-1] == ' ')
        to--;
    *to = '\0';
    return field;
}

static size_t cut_fields(char *text, char separator, const char *fields[MOST_CSV_COLUMNS])
{
    size_t count = 0;
    while (text && count < MOST_CSV_COLUMNS)
        fields[count++] = cut_field(&text, separator);
    return count;
}

static enum status read_header(struct baseline_reader *reader, struct error *error)
{
    for (const char *separator = ",;\t|"; *separator; separator++) {
        const char *fields[MOST_CSV_COLUMNS];
        char *text = arena_text(&reader->arena, reader->record.bytes, reader->record.size);
        if (!text)
            return error_memory(error);
        size_t count = cut_fields(text, *separator, fields);
        int needed = 0;
        reader->width = 0;
        for (int column = 0; column < BASELINE_COLUMNS; column++) {
            size_t at = 0;
            while (at < count && strcasecmp(fields[at], baseline_columns[column]) != 0)
                at++;
            reader->place[column] = at < count ? (int)at : -1;
            needed += at < count && column < BASELINE_REASON;
            if (at < count && column <= BASELINE_RULE && at >= reader->width)
                reader->width = at + 1;
        }
        if (needed == BASELINE_REASON) {
            reader->separator = *separator;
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
    const char *fields[MOST_CSV_COLUMNS];
    size_t count = cut_fields(reader->record.bytes, reader->separator, fields);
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

static enum status read_csv_line(struct baseline_reader *reader, struct span line, uint64_t number,
                                 struct error *error)
{
    if (!reader->in_quotes) {
        reader->record_line = number;
        buffer_clear(&reader->record);
        arena_clear(&reader->arena);
        if (strspn(line.bytes, " \t,;|\"") == line.size)
            return STATUS_OK;
    }
    for (size_t i = 0; i < line.size; i++)
        reader->in_quotes ^= line.bytes[i] == '"';
    buffer_add(&reader->record, line.bytes, line.size);
    if (reader->in_quotes)
        buffer_add_byte(&reader->record, '\n');
    buffer_text(&reader->record);
    if (reader->record.failed)
        return error_memory(error);
    if (reader->in_quotes)
        return STATUS_OK;
    return reader->separator ? read_csv_row(reader, error) : read_header(reader, error);
}

/* ---- Either ---- */

static enum status read_line(struct baseline_reader *reader, struct span line, uint64_t number,
                             struct error *error)
{
    size_t indent = strspn(line.bytes, blanks);
    bool is_comment = line.bytes[indent] == '#' || strncmp(line.bytes + indent, "//", 2) == 0;
    if (is_comment && !reader->separator && !reader->in_quotes)
        return STATUS_OK;
    if (reader->form == FORM_UNKNOWN && indent < line.size)
        reader->form =
            line.bytes[indent] == '{' || line.bytes[indent] == '[' ? FORM_JSON : FORM_CSV;
    if (reader->record.size > LIMIT_LINE_BYTES)
        return error_input(error, "this row is past the limit of %d bytes", LIMIT_LINE_BYTES);
    return reader->form == FORM_JSON ? read_json_line(reader, line, number, error)
                                     : read_csv_line(reader, line, number, error);
}

static enum status finish(struct baseline_reader *reader, struct error *error)
{
    if (reader->form == FORM_CSV && !reader->separator) {
        reader->record_line = 1;
        return refuse_form(error);
    }
    if (reader->in_quotes || reader->depth > 0)
        return error_input(error, "the file ends inside this row");
    return STATUS_OK;
}

static enum status read_lines(struct baseline_reader *reader, struct input *input,
                              struct error *error)
{
    for (;;) {
        struct span line;
        TRY(input_line(input, LIMIT_SNAPSHOT_BYTES, &line, error));
        if ((line.bytes ? read_line(reader, line, input_line_number(input), error)
                        : finish(reader, error)) != STATUS_OK)
            return error_prefix(error, "%s:%" PRIu64, input_name(input), reader->record_line);
        if (!line.bytes)
            return STATUS_OK;
    }
}

enum status baseline_read(struct baseline *baseline, struct input *input, struct error *error)
{
    struct baseline_reader reader = {.baseline = baseline};
    enum status status = read_lines(&reader, input, error);
    arena_free(&reader.arena);
    buffer_free(&reader.record);
    return status;
}

enum status baseline_read_file(struct baseline *baseline, const char *path, struct error *error)
{
    struct input *input = NULL;
    enum status status = strcmp(path, "-") == 0
                             ? input_open_descriptor(&input, path, STDIN_FILENO, error)
                             : input_open_file(&input, path, error);
    if (status == STATUS_OK)
        status = baseline_read(baseline, input, error);
    input_close(input);
    return status == STATUS_OK ? status : error_prefix(error, "--baseline");
}
