#include "replay/row_bytes.h"

#include <assert.h>
#include <inttypes.h>

#include "log/pack.h"

/* A word is copied as a whole block and then stepped over by its size. */
enum { WORD_BLOCK_BYTES = 63, SET_MEMBERS = 64 };
enum { ROW_ROOM = PACK_HEAD_BYTES + MOST_HASHED_COLUMNS * (WORD_BLOCK_BYTES + 1) };

struct packed_word {
    char bytes[WORD_BLOCK_BYTES];
    uint8_t size;
};

static const struct packed_word *pack_words(const struct names *names, struct arena *arena)
{
    struct packed_word *words = arena_allocate(arena, (size_t)names->count * sizeof *words);
    for (int i = 0; words && i < names->count; i++) {
        char *at = words[i].bytes;
        if (names->words[i]) {
            size_t size = strlen(names->words[i]);
            assert(size + 2 <= WORD_BLOCK_BYTES);
            pack_str(&at, size);
            pack_str_body(&at, names->words[i], size);
        } else {
            pack_nil(&at);
        }
        words[i].size = (uint8_t)(at - words[i].bytes);
    }
    return words;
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
    if (column->kind != COLUMN_NAME && column->kind != COLUMN_SET)
        return true;
    hashed->words = pack_words(column->names, arena);
    hashed->order = sort_words(column->names, arena);
    return hashed->words && hashed->order;
}

static inline char *add_word(char *at, const struct packed_word *word)
{
    memcpy(at, word, sizeof *word);
    return at + word->size;
}

static void add_set(const struct hashed_column *hashed, uint64_t set, char **at)
{
    uint8_t members[SET_MEMBERS];
    size_t count = 0;
    for (const uint8_t *next = hashed->order; set != 0 && *next != SET_MEMBERS; next++) {
        members[count] = *next;
        count += set >> *next & 1;
    }
    pack_array(at, count);
    for (size_t i = 0; i < count; i++)
        *at = add_word(*at, &hashed->words[members[i]]);
}

/* Any column at all. Returns where to go on, with a row's room; NULL if memory ran out. */
static char *add_value(const struct hashed_column *hashed, const void *row, char *at,
                       struct buffer *bytes)
{
    struct value value = column_value(hashed->column, row);
    size_t size = value.kind == VALUE_TEXT ? strlen(value.text) : 0;
    bytes->size = (size_t)(at - bytes->bytes);
    if (!buffer_reserve(bytes, ROW_ROOM + SET_MEMBERS * sizeof(struct packed_word) + size))
        return NULL;
    at = bytes->bytes + bytes->size;
    if (value.kind == VALUE_NUMBER) {
        pack_int64(&at, value.number);
    } else if (value.kind == VALUE_FLAG) {
        (value.number ? pack_true : pack_false)(&at);
    } else if (value.kind == VALUE_TEXT) {
        pack_str(&at, size);
        pack_str_body(&at, value.text, size);
    } else if (value.kind == VALUE_LIST) {
        add_set(hashed, (uint64_t)value.number, &at);
    } else {
        pack_nil(&at);
    }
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
        const struct column *column = hashed->column;
        const void *member = (const char *)row + column->offset;
        if (column->kind == COLUMN_NAME &&
            *(const uint32_t *)member < (uint32_t)column->names->count) {
            at = add_word(at, &hashed->words[*(const uint32_t *)member]);
        } else if (column->kind == COLUMN_NUMBER && *(const int32_t *)member >= 0) {
            pack_uint32(&at, *(const uint32_t *)member);
        } else if (column->kind == COLUMN_WIDE && *(const int64_t *)member >= 0) {
            pack_uint64(&at, *(const uint64_t *)member);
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
