#include "projections/rows/row_bytes.h"

#include <assert.h>
#include <inttypes.h>

#include "core/base/numbers.h"
#include "log/codec/pack.h"

enum { SMALL_NUMBERS = 128, SET_MEMBERS = 64 };

/* It is copied as a whole, and then stepped over by its size. */
struct packed_value {
    char bytes[31];
    uint8_t size;
};

enum { ROW_ROOM = PACK_HEAD_BYTES + MOST_HASHED_COLUMNS * sizeof(struct packed_value) };

/* Packs a name's or a number's values from 0 up, as far as they are short. */
static bool pack_values(struct hashed_column *hashed, struct arena *arena)
{
    const struct names *names = hashed->column->kind == COLUMN_NAME ? hashed->column->names : NULL;
    uint32_t count = names ? (uint32_t)names->count : SMALL_NUMBERS;
    struct packed_value *packed = arena_allocate(arena, count * sizeof *packed);
    hashed->packed = packed;
    for (uint32_t i = 0; packed && i < count; hashed->packed_count = ++i) {
        char *at = packed[i].bytes;
        size_t size = names && names->words[i] ? strlen(names->words[i]) : 0;
        if (size >= sizeof packed->bytes)
            break;
        if (!names) {
            pack_uint32(&at, i);
        } else if (!names->words[i]) {
            pack_nil(&at);
        } else {
            pack_str(&at, size);
            pack_str_body(&at, names->words[i], size);
        }
        packed[i].size = (uint8_t)(at - packed[i].bytes);
    }
    return packed != NULL;
}

/* Ends with SET_MEMBERS. */
static const uint8_t *sort_words(const struct names *names, struct arena *arena)
{
    uint8_t *order = arena_allocate(arena, SET_MEMBERS + 1);
    if (!order)
        return NULL;
    size_t count = 0;
    for (int i = 0; i < names->count && i < SET_MEMBERS; i++) {
        if (!names->words[i])
            continue;
        size_t place = count++;
        for (; place > 0 && strcmp(names->words[order[place - 1]], names->words[i]) > 0; place--)
            order[place] = order[place - 1];
        order[place] = (uint8_t)i;
    }
    order[count] = SET_MEMBERS;
    return order;
}

bool row_coder_add(struct row_coder *coder, const struct column *column, struct arena *arena)
{
    assert(coder->count < MOST_HASHED_COLUMNS);
    struct hashed_column *hashed = &coder->columns[coder->count++];
    *hashed = (struct hashed_column){.column = column};
    if (column->kind == COLUMN_NAME || column->kind == COLUMN_NUMBER) {
        hashed->offset = column->offset;
        return pack_values(hashed, arena);
    }
    if (column->kind == COLUMN_SET)
        hashed->order = sort_words(column->names, arena);
    return column->kind != COLUMN_SET || hashed->order;
}

/* These two take and give where to go on, with a row's room; NULL if memory ran out. */
static char *add_text(const char *text, char *at, struct buffer *bytes)
{
    size_t size = strlen(text);
    bytes->size = (size_t)(at - bytes->bytes);
    if (!buffer_reserve(bytes, PACK_HEAD_BYTES + size + ROW_ROOM))
        return NULL;
    at = bytes->bytes + bytes->size;
    pack_str(&at, size);
    pack_str_body(&at, text, size);
    return at;
}

static char *add_set(const struct hashed_column *hashed, uint64_t set, char *at,
                     struct buffer *bytes)
{
    uint8_t members[SET_MEMBERS];
    size_t count = 0;
    for (const uint8_t *next = hashed->order; set != 0 && *next != SET_MEMBERS; next++) {
        members[count] = *next;
        count += set >> *next & 1;
    }
    pack_array(&at, count);
    for (size_t i = 0; at && i < count; i++)
        at = add_text(hashed->column->names->words[members[i]], at, bytes);
    return at;
}

static inline char *add_value(const struct hashed_column *hashed, const void *row, char *at,
                              struct buffer *bytes)
{
    struct value value = column_value(hashed->column, row);
    if (value.kind == VALUE_NUMBER)
        pack_int64(&at, value.number);
    else if (value.kind == VALUE_AND_A_HALF)
        pack_double(&at, (double)value.number + 0.5);
    else if (value.kind == VALUE_NULL)
        pack_nil(&at);
    else if (value.kind == VALUE_FLAG && value.number)
        pack_true(&at);
    else if (value.kind == VALUE_FLAG)
        pack_false(&at);
    else if (value.kind == VALUE_TEXT)
        return add_text(value.text, at, bytes);
    else
        return add_set(hashed, (uint64_t)value.number, at, bytes);
    return at;
}

void row_encode(const struct row_coder *coder, const void *row, struct buffer *bytes)
{
    if (!buffer_reserve(bytes, ROW_ROOM))
        return;
    char *at = bytes->bytes + bytes->size;
    pack_array(&at, coder->count);
    const struct hashed_column *end = coder->columns + coder->count;
    for (const struct hashed_column *hashed = coder->columns; hashed < end; hashed++) {
        /* A column with nothing packed has an offset of 0, so this reads within any row. */
        uint32_t number = 0;
        memcpy(&number, (const char *)row + hashed->offset, sizeof number);
        if (number < hashed->packed_count) {
            const struct packed_value *packed = &hashed->packed[number];
            memcpy(at, packed, sizeof *packed);
            at += packed->size;
        } else {
            at = add_value(hashed, row, at, bytes);
            if (!at)
                return;
        }
    }
    bytes->size = (size_t)(at - bytes->bytes);
}

static void describe_set(const struct hashed_column *hashed, uint64_t set, struct buffer *text)
{
    const char *separator = "";
    for (const uint8_t *next = hashed->order; *next != SET_MEMBERS; next++) {
        if (set & BIT(*next)) {
            buffer_format(text, "%s%s", separator, hashed->column->names->words[*next]);
            separator = ",";
        }
    }
}

void row_describe(const struct row_coder *coder, const void *row, struct buffer *text)
{
    const char *separator = "";
    for (size_t i = 0; i < coder->count; i++) {
        const struct hashed_column *hashed = &coder->columns[i];
        struct value value = column_value(hashed->column, row);
        if (value.kind == VALUE_NULL || (value.kind == VALUE_LIST && value.number == 0))
            continue;
        buffer_format(text, "%s%s=", separator, hashed->column->name);
        separator = " ";
        if (value.kind == VALUE_NUMBER)
            buffer_format(text, "%" PRId64, value.number);
        else if (value.kind == VALUE_AND_A_HALF)
            buffer_add_text(text, half_text(value.number).text);
        else if (value.kind == VALUE_FLAG)
            buffer_add_text(text, value.number ? "true" : "false");
        else if (value.kind == VALUE_TEXT)
            buffer_add_text(text, value.text);
        else
            describe_set(hashed, (uint64_t)value.number, text);
    }
}

int32_t row_seq(const struct row_coder *coder, const void *row)
{
    const struct view *view = &views[coder->view];
    for (size_t i = 0; i < view->column_count; i++) {
        if (view->columns[i].flags & COLUMN_SEQ)
            return (int32_t)column_value(&view->columns[i], row).number;
    }
    return NO_NUMBER;
}
