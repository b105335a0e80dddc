/* A row is mostly like the one before it, so it is written as the set of columns that differ, then
 * those columns. Numbers take seven bits to a byte. */
#include "projections/rows/row_codec.h"

enum { ROW_CODEC_VERSION = 3, NUMBER_BYTES = 10, SIZE_BYTES = 4 };

/* What a view's first row is compared with. */
static const max_align_t blank_row[BIGGEST_ROW / sizeof(max_align_t)];

static char *put_number(char *at, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at++ = (char)number;
    return at;
}

void number_encode(uint64_t number, struct buffer *bytes)
{
    if (buffer_reserve(bytes, NUMBER_BYTES))
        bytes->size = (size_t)(put_number(bytes->bytes + bytes->size, number) - bytes->bytes);
}

uint64_t number_decode(struct cursor *cursor)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && cursor->at != cursor->end; shift += 7) {
        unsigned char byte = (unsigned char)*cursor->at++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    cursor->failed = true;
    return 0;
}

void text_encode(const char *text, struct buffer *bytes)
{
    size_t size = text ? strlen(text) + 1 : 0;
    number_encode(size, bytes);
    buffer_add(bytes, text, size);
}

/* Steps over that many bytes, and gives their start. */
static const char *cursor_take(struct cursor *cursor, uint64_t size)
{
    const char *start = cursor->at;
    if (size > (uint64_t)(cursor->end - start))
        cursor->failed = true;
    else if (size > 0)
        cursor->at += size;
    return cursor->failed ? NULL : start;
}

const char *text_decode(struct cursor *cursor)
{
    uint64_t size = number_decode(cursor);
    const char *text = size > 0 ? cursor_take(cursor, size) : NULL;
    if (text && text[size - 1] != '\0')
        cursor->failed = true;
    return cursor->failed ? NULL : text;
}

/* NO_NUMBER is 0, and the sign is the lowest bit of the rest, so that small numbers stay short. */
static uint64_t fold_sign(int64_t number)
{
    if (number == NO_NUMBER)
        return 0;
    return (number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1) + 1;
}

static int64_t unfold_sign(uint64_t code)
{
    if (code-- == 0)
        return NO_NUMBER;
    return (int64_t)(code & 1 ? ~(code >> 1) : code >> 1);
}

/* Most columns are one int32_t. Those are compared and written without a look at their kind. */
struct narrow_columns {
    uint32_t set;
    uint32_t offsets[MOST_CODED_COLUMNS];
};

static struct narrow_columns find_narrow(const struct view *view)
{
    assert(view->column_count <= MOST_CODED_COLUMNS && view->row_size <= BIGGEST_ROW);
    struct narrow_columns narrow = {0};
    for (size_t i = 0; i < view->column_count; i++) {
        enum column_kind kind = view->columns[i].kind;
        narrow.set |=
            (uint32_t)(kind == COLUMN_NUMBER || kind == COLUMN_NAME || kind == COLUMN_HALVES) << i;
        narrow.offsets[i] = (uint32_t)view->columns[i].offset;
    }
    return narrow;
}

static int32_t narrow_at(const char *row, uint32_t offset)
{
    return *(const int32_t *)(const void *)(row + offset);
}

static bool wide_differs(const struct column *column, const char *row, const char *before)
{
    if (column->kind == COLUMN_WIDE || column->kind == COLUMN_SET)
        return memcmp(row + column->offset, before + column->offset, sizeof(int64_t)) != 0;
    return !values_equal(column_value(column, row), column_value(column, before));
}

static void encode_wide(const struct column *column, const char *row, struct buffer *bytes)
{
    struct value value = column_value(column, row);
    if (column->kind == COLUMN_VALUE)
        number_encode(value.kind, bytes);
    if (column->kind == COLUMN_TEXT || value.kind == VALUE_TEXT)
        text_encode(value.text, bytes);
    else if (column->kind == COLUMN_SET)
        number_encode((uint64_t)value.number, bytes);
    else if (column->kind != COLUMN_VALUE || value.kind != VALUE_NULL)
        number_encode(fold_sign(value.number), bytes);
}

static void encode_row(const struct view *view, const struct narrow_columns *narrow,
                       const char *row, const char *before, struct buffer *bytes)
{
    if (!buffer_reserve(bytes, (size_t)(MOST_CODED_COLUMNS + 1) * NUMBER_BYTES))
        return;
    uint32_t changed = 0;
    FOR_EACH_BIT (i, narrow->set)
        changed |=
            (uint32_t)(narrow_at(row, narrow->offsets[i]) != narrow_at(before, narrow->offsets[i]))
            << i;
    FOR_EACH_BIT (i, (BIT(view->column_count) - 1) & ~narrow->set)
        changed |= (uint32_t)wide_differs(&view->columns[i], row, before) << i;

    char *at = put_number(bytes->bytes + bytes->size, changed);
    FOR_EACH_BIT (i, changed & narrow->set)
        at = put_number(at, fold_sign(narrow_at(row, narrow->offsets[i])));
    bytes->size = (size_t)(at - bytes->bytes);
    FOR_EACH_BIT (i, changed & ~narrow->set)
        encode_wide(&view->columns[i], row, bytes);
}

static struct value decode_value(struct cursor *cursor)
{
    uint64_t kind = number_decode(cursor);
    if (kind == VALUE_TEXT)
        return value_text(text_decode(cursor));
    if (kind == VALUE_NUMBER || kind == VALUE_FLAG)
        return (struct value){.kind = (enum value_kind)kind,
                              .number = unfold_sign(number_decode(cursor))};
    cursor->failed |= kind != VALUE_NULL;
    return value_text(NULL);
}

static void decode_wide(const struct column *column, char *row, struct cursor *cursor)
{
    void *member = row + column->offset;
    switch (column->kind) {
    case COLUMN_WIDE:
        *(int64_t *)member = unfold_sign(number_decode(cursor));
        break;
    case COLUMN_FLAG:
        *(bool *)member = unfold_sign(number_decode(cursor)) != 0;
        break;
    case COLUMN_SET:
        *(uint64_t *)member = number_decode(cursor);
        break;
    case COLUMN_TEXT:
        *(const char **)member = text_decode(cursor);
        break;
    default:
        *(struct value *)member = decode_value(cursor);
        break;
    }
}

void rows_encode(const struct rows *rows, struct buffer *bytes)
{
    number_encode(rows->count, bytes);
    if (rows->count == 0)
        return;
    struct narrow_columns narrow = find_narrow(rows->view);
    for (size_t i = 0; i < rows->count; i++)
        encode_row(rows->view, &narrow, rows_at(rows, i),
                   i > 0 ? rows_at(rows, i - 1) : (const void *)blank_row, bytes);
}

bool rows_decode(struct rows *rows, struct cursor *cursor)
{
    const struct view *view = rows->view;
    struct narrow_columns narrow = find_narrow(view);
    rows->count = 0;
    for (uint64_t left = number_decode(cursor); left > 0 && !cursor->failed; left--) {
        uint64_t changed = number_decode(cursor);
        char *row = changed < BIT(view->column_count) ? rows_add(rows) : NULL;
        if (!row)
            return false;
        memcpy(row, rows->count > 1 ? row - view->row_size : (const char *)blank_row,
               view->row_size);
        FOR_EACH_BIT (i, changed & narrow.set)
            *(int32_t *)(void *)(row + narrow.offsets[i]) =
                (int32_t)unfold_sign(number_decode(cursor));
        FOR_EACH_BIT (i, changed & ~narrow.set)
            decode_wide(&view->columns[i], row, cursor);
    }
    return !cursor->failed;
}

/* Each view starts with its size, so that a reader can step over it. */
static void encode_view(const struct rows *rows, struct buffer *bytes)
{
    size_t start = bytes->size;
    buffer_add(bytes, blank_row, SIZE_BYTES);
    rows_encode(rows, bytes);
    size_t size = bytes->size - start - SIZE_BYTES;
    bytes->failed |= size > UINT32_MAX;
    for (size_t i = 0; i < SIZE_BYTES && !bytes->failed; i++)
        bytes->bytes[start + i] = (char)(size >> (8 * i));
}

static struct cursor take_view(struct cursor *cursor)
{
    const char *head = cursor_take(cursor, SIZE_BYTES);
    size_t size = 0;
    for (size_t i = 0; head && i < SIZE_BYTES; i++)
        size |= (size_t)(unsigned char)head[i] << (8 * i);
    const char *start = cursor_take(cursor, size);
    return cursor_over(start, start ? size : 0);
}

void projection_encode(const struct projection *projection, uint32_t wanted, struct buffer *bytes)
{
    uint32_t present = 0;
    FOR_EACH_BIT (view, wanted)
        present |= (uint32_t)(projection->rows[view].count > 0) << view;
    const int64_t head[] = {projection->compared,
                            projection->not_recorded,
                            projection->unchecked,
                            projection->ended,
                            projection->turn,
                            projection->phase,
                            present};
    for (size_t i = 0; i < LENGTH(head); i++)
        number_encode((uint64_t)head[i], bytes);
    FOR_EACH_BIT (view, present)
        encode_view(&projection->rows[view], bytes);
}

bool projection_decode(struct projection *projection, uint32_t wanted, struct cursor *cursor)
{
    projection->is_folded = false;
    projection->compared = (int64_t)number_decode(cursor);
    projection->not_recorded = (int64_t)number_decode(cursor);
    projection->unchecked = (int64_t)number_decode(cursor);
    projection->ended = number_decode(cursor) != 0;
    projection->turn = (int32_t)number_decode(cursor);
    projection->phase = (int32_t)number_decode(cursor);
    uint64_t present = number_decode(cursor);
    for (int view = 0; view < VIEW_COUNT; view++) {
        struct rows *rows = &projection->rows[view];
        rows->view = &views[view];
        rows->count = 0;
        if (!(present & BIT(view)))
            continue;
        struct cursor part = take_view(cursor);
        if ((wanted & BIT(view)) && !rows_decode(rows, &part))
            return false;
    }
    return !cursor->failed;
}

void row_codec_describe(struct buffer *description)
{
    number_encode(ROW_CODEC_VERSION, description);
    FOR_EACH_BIT (view, STORED_VIEWS) {
        text_encode(views[view].name, description);
        for (size_t i = 0; i < views[view].column_count; i++) {
            const struct column *column = &views[view].columns[i];
            text_encode(column->name, description);
            number_encode(column->kind, description);
            for (int name = 0; column->names && name < column->names->count; name++)
                text_encode(column->names->words[name], description);
        }
    }
}
