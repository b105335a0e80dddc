/* A JSON object for each row. Beyond what JSON demands, every control code is escaped, and a byte
 * that is not UTF-8 (a file's name may hold any) becomes U+FFFD. */
#include "core/base/numbers.h"
#include "core/base/utf8.h"
#include "tools/render/output.h"
#include "tools/render/render.h"
#include "tools/render/text.h"

static void put_string(const char *text)
{
    output_byte('"');
    for (const char *end = text + strlen(text);;) {
        size_t plain = text_plain_size(text, (size_t)(end - text), true);
        output_bytes(text, plain);
        text += plain;
        if (text == end)
            break;
        struct json_escape escape = utf8_json_escape(text, (size_t)(end - text));
        if (*escape.text)
            output_raw(escape.text);
        else if (strncmp(text, "\xef\xbf\xbd", 3) == 0)
            output_raw("\\ufffd"); /* as where it replaces a byte */
        else
            output_bytes(text, escape.size);
        text += escape.size;
    }
    output_byte('"');
}

static void put_list(const dunelog_row *row, const char *column)
{
    const char *item = NULL;
    output_byte('[');
    for (size_t i = 0; (item = dunelog_row_item(row, column, i)) != NULL; i++) {
        if (i > 0)
            output_byte(',');
        put_string(item);
    }
    output_byte(']');
}

void jsonl_row(const struct columns *columns, const dunelog_row *row)
{
    for (size_t i = 0; i < columns->count; i++) {
        int64_t number = 0;
        const char *text = NULL;
        int type = dunelog_row_at(row, i, &number, &text);
        /* A column's name needs no escape. */
        output_bytes(i == 0 ? "{\"" : ",\"", 2);
        output_bytes(columns->names[i], columns->sizes[i]);
        output_bytes("\":", 2);
        if (type == DUNELOG_TEXT)
            put_string(text);
        else if (type == DUNELOG_NUMBER)
            output_number(number);
        else if (type == DUNELOG_AND_A_HALF)
            output_raw(half_text(number).text);
        else if (type == DUNELOG_BOOLEAN)
            output_raw(number ? "true" : "false");
        else if (type == DUNELOG_LIST)
            put_list(row, columns->names[i]);
        else
            output_bytes("null", 4);
    }
    output_bytes("}\n", 2);
}
