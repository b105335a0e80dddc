/* CSV as RFC 4180 has it. A text that a spreadsheet would run as a formula gets an apostrophe
 * first; a number never does, so negative ones stay numbers. */
#include "core/base/numbers.h"
#include "tools/render/output.h"
#include "tools/render/render.h"

static bool is_formula(const char *text)
{
    char first = text[strspn(text, " ")];
    return first != '\0' && strchr("=+-@\t\r\n", first);
}

static void put_text(const char *text)
{
    /* Some spreadsheets split at a semicolon or a tab, which would start a cell of their choosing.
     */
    bool quoted = text[strcspn(text, ",\"\n;\t")] != '\0';
    if (quoted)
        output_byte('"');
    if (is_formula(text))
        output_byte('\'');
    for (;; text++) {
        size_t size = strcspn(text, "\"\n\t");
        output_shown(STYLE_PLAIN, text, size);
        text += size;
        if (*text == '\0')
            break;
        if (*text == '"')
            output_byte('"');
        output_byte(*text);
    }
    if (quoted)
        output_byte('"');
}

static void put_list(const dunelog_row *row, const char *column)
{
    bool quoted = dunelog_row_item(row, column, 1) != NULL;
    const char *item = NULL;
    if (quoted)
        output_byte('"');
    for (size_t i = 0; (item = dunelog_row_item(row, column, i)) != NULL; i++) {
        if (i > 0)
            output_byte(',');
        output_raw(item);
    }
    if (quoted)
        output_byte('"');
}

void csv_header(const struct columns *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        output_raw(columns->names[i]);
        output_raw(i + 1 < columns->count ? "," : "\r\n");
    }
}

void csv_row(const struct columns *columns, const dunelog_row *row)
{
    for (size_t i = 0; i < columns->count; i++) {
        int64_t number = 0;
        const char *text = NULL;
        int type = dunelog_row_at(row, i, &number, &text);
        if (i > 0)
            output_byte(',');
        if (type == DUNELOG_NUMBER)
            output_number(number);
        else if (type == DUNELOG_AND_A_HALF)
            output_raw(half_text(number).text);
        else if (type == DUNELOG_BOOLEAN)
            output_raw(number ? "true" : "false");
        else if (type == DUNELOG_TEXT)
            put_text(text);
        else if (type == DUNELOG_LIST)
            put_list(row, columns->names[i]);
    }
    output_raw("\r\n");
}
