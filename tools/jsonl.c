/* A JSON object for each row. Beyond what JSON demands, every control code is escaped, and a byte
 * that is not UTF-8 (a file's name may hold any) becomes U+FFFD. */
#include "tools/output.h"
#include "tools/render.h"
#include "tools/text.h"

static size_t put_character(const char *text)
{
    if (*text == '"' || *text == '\\') {
        output_byte('\\');
        output_byte(*text);
        return 1;
    }
    struct glyph glyph = text_glyph(text);
    if (glyph.code == REPLACEMENT_CHARACTER)
        output_raw("\\ufffd");
    else if (glyph.escape[0])
        output_raw(glyph.escape); /* which is JSON's own */
    else
        output_bytes(text, glyph.size);
    return glyph.size;
}

static void put_string(const char *text)
{
    output_byte('"');
    while (*(text = output_word(text)))
        text += put_character(text);
    output_byte('"');
}

static void put_value(const dunelog_row *row, const char *column)
{
    char digits[NUMBER_BYTES];
    const char *item = NULL;
    switch (dunelog_row_type(row, column)) {
    case DUNELOG_NUMBER:
        output_raw(text_number(dunelog_row_number(row, column), digits));
        break;
    case DUNELOG_BOOLEAN:
        output_raw(dunelog_row_number(row, column) ? "true" : "false");
        break;
    case DUNELOG_TEXT:
        put_string(dunelog_row_text(row, column));
        break;
    case DUNELOG_LIST:
        output_byte('[');
        for (size_t i = 0; (item = dunelog_row_item(row, column, i)) != NULL; i++) {
            if (i > 0)
                output_byte(',');
            put_string(item);
        }
        output_byte(']');
        break;
    default:
        output_raw("null");
    }
}

void jsonl_row(const struct columns *columns, const dunelog_row *row)
{
    for (size_t i = 0; i < columns->count; i++) {
        output_byte(i == 0 ? '{' : ',');
        put_string(columns->names[i]);
        output_byte(':');
        put_value(row, columns->names[i]);
    }
    output_raw("}\n");
}
