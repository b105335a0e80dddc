#include "log/formats/json/json_reader.h"

#include <assert.h>
#include <stdlib.h>
#include <yajl/yajl_parse.h>

#include "core/base/utf8.h"

/* ---- Memory ---- */

/* yajl uses what its allocator returns without looking, so a failure jumps out of it instead, and
 * the reader lists yajl's few blocks, to free them whatever state that left. WASI has no jumps. */
#ifdef __wasi__
#define LEAVE_YAJL(reader) abort()
#else
#include <setjmp.h>
#define LEAVE_YAJL(reader) longjmp(*(jmp_buf *)(reader)->no_memory, 1)
#endif

static void **slot_of(struct json_reader *reader, const void *block)
{
    for (size_t i = 0; i < JSON_PARSER_BLOCKS; i++) {
        if (reader->blocks[i] == block)
            return &reader->blocks[i];
    }
    return NULL;
}

static void *resize_block(void *context, void *block, size_t size)
{
    struct json_reader *reader = context;
    void **slot = slot_of(reader, block);
    void *resized = slot ? realloc(block, size) : NULL;
    if (!resized)
        LEAVE_YAJL(reader);
    *slot = resized;
    return resized;
}

static void *new_block(void *context, size_t size)
{
    return resize_block(context, NULL, size);
}

static void free_block(void *context, void *block)
{
    void **slot = slot_of(context, block);
    if (slot)
        *slot = NULL;
    free(block);
}

/* ---- Building trees ---- */

static enum status copy_text(struct json_reader *reader, const char *bytes, size_t size,
                             const char **text)
{
    assert(size <= UINT32_MAX);
    if (!(reader->flags & (JSON_ANY_TEXT | JSON_UNCHECKED)) && utf8_valid_size(bytes, size) != size)
        return error_input(&reader->error, "a string is not UTF-8");
    *text = arena_text(reader->arena, bytes, size);
    return *text ? STATUS_OK : error_memory(&reader->error);
}

/* The first item to start in a piece turns to the other arena, whose items were taken before this
 * piece. So memory stays bounded even if every piece ends inside an item. */
static enum status start_item(struct json_reader *reader, enum json_kind kind)
{
    if (kind != JSON_OBJECT)
        return error_input(&reader->error, "expected %s, which is an object", reader->item);
    if (!reader->has_turned) {
        reader->arena = &reader->arenas[reader->arena == reader->arenas];
        arena_clear(reader->arena);
    }
    reader->has_turned = true;
    reader->values = 0;
    return STATUS_OK;
}

static void make_ready(struct json_reader *reader, struct json *item)
{
    *(reader->ready ? &reader->last_ready->next : &reader->ready) = item;
    reader->last_ready = item;
}

static enum status add_value(struct json_reader *reader, enum json_kind kind, const char *place,
                             size_t size)
{
    if (reader->depth == 0 && reader->item)
        TRY(start_item(reader, kind));
    if (++reader->values > LIMIT_JSON_VALUES)
        return error_input(&reader->error, "it is past the limit of %d values", LIMIT_JSON_VALUES);
    struct json *value = arena_allocate(reader->arena, sizeof *value);
    if (!value)
        return error_memory(&reader->error);
    *value = reader->member;
    reader->member = (struct json){0};
    value->kind = kind;
    value->size = (uint32_t)size;
    value->place = place;
    if (kind < JSON_ARRAY)
        TRY(copy_text(reader, place, size, &value->text));
    if (reader->depth > 0) {
        struct json *list = reader->open[reader->depth - 1].list;
        struct json **last = &reader->open[reader->depth - 1].last;
        *(list->size++ == 0 ? &list->first : &(*last)->next) = value;
        *last = value;
    }
    if (kind >= JSON_ARRAY)
        reader->open[reader->depth++].list = value;
    else if (reader->depth == 0)
        make_ready(reader, value);
    return STATUS_OK;
}

static enum status open_list(struct json_reader *reader, enum json_kind kind)
{
    if (reader->depth == LIMIT_NESTING || reader->arrays > LIMIT_NESTING)
        return error_input(&reader->error, "the nesting is past the limit of %d", LIMIT_NESTING);
    if (reader->depth > 0 || kind == JSON_OBJECT || !reader->item)
        return add_value(reader, kind, reader->piece + yajl_get_bytes_consumed(reader->handle) - 1,
                         0);
    reader->arrays++;
    return STATUS_OK;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static enum status check_keys(struct json_reader *reader, const struct json *object)
{
    if (object->kind != JSON_OBJECT || object->size < 2 || (reader->flags & JSON_UNCHECKED))
        return STATUS_OK;
    if (!ARRAY_RESERVE(reader->keys, reader->key_capacity, object->size))
        return error_memory(&reader->error);
    size_t count = 0;
    JSON_FOR_EACH (member, object)
        reader->keys[count++] = member->key;
    qsort((void *)reader->keys, count, sizeof *reader->keys, by_text);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(reader->keys[i - 1], reader->keys[i]) == 0)
            return error_input(&reader->error, "the object that ends here has a key twice");
    }
    return STATUS_OK;
}

static int on_null(void *context)
{
    return add_value(context, JSON_NULL, "null", strlen("null")) == STATUS_OK;
}

static int on_boolean(void *context, int value)
{
    const char *word = value ? "true" : "false";
    return add_value(context, value ? JSON_TRUE : JSON_FALSE, word, strlen(word)) == STATUS_OK;
}

static int on_number(void *context, const char *bytes, size_t size)
{
    return add_value(context, JSON_NUMBER, bytes, size) == STATUS_OK;
}

static int on_string(void *context, const unsigned char *bytes, size_t size)
{
    return add_value(context, JSON_STRING, (const char *)bytes, size) == STATUS_OK;
}

static int on_key(void *context, const unsigned char *bytes, size_t size)
{
    struct json_reader *reader = context;
    reader->member.key_place = (const char *)bytes;
    reader->member.key_size = (uint32_t)size;
    if ((reader->flags & JSON_UNCHECKED) || !memchr(bytes, '\0', size))
        return copy_text(reader, (const char *)bytes, size, &reader->member.key) == STATUS_OK;
    return error_input(&reader->error, "a key holds a NUL") == STATUS_OK;
}

static int on_object(void *context)
{
    return open_list(context, JSON_OBJECT) == STATUS_OK;
}

static int on_array(void *context)
{
    return open_list(context, JSON_ARRAY) == STATUS_OK;
}

static int on_close(void *context)
{
    struct json_reader *reader = context;
    if (reader->depth == 0) {
        assert(reader->arrays > 0);
        reader->arrays--;
        return true;
    }
    struct json *list = reader->open[reader->depth - 1].list;
    if (check_keys(reader, list) != STATUS_OK)
        return false;
    if (--reader->depth == 0)
        make_ready(reader, list);
    return true;
}

/* ---- Surrogates, whose halves yajl would turn into other characters ---- */

enum { ESCAPE_NONE, ESCAPE_BEGUN, ESCAPE_FIRST_DIGIT, ESCAPE_LAST_DIGIT = ESCAPE_FIRST_DIGIT + 3 };

/* False if the byte shows that a \u escape is half a surrogate pair. */
static bool follow_escape(struct json_reader *reader, unsigned char byte)
{
    if (reader->escape_state < ESCAPE_FIRST_DIGIT) {
        bool goes_on = byte == (reader->escape_state == ESCAPE_NONE ? '\\' : 'u');
        reader->escape_state = goes_on ? reader->escape_state + 1 : ESCAPE_NONE;
        reader->escape_code = 0;
        return goes_on || !reader->wants_low_surrogate;
    }
    reader->escape_code = reader->escape_code << 4 | ((byte & 0xfU) + (byte > '9' ? 9 : 0));
    if (reader->escape_state++ < ESCAPE_LAST_DIGIT)
        return true;
    reader->escape_state = ESCAPE_NONE;
    bool paired = (reader->escape_code >> 10 == 0xdc00 >> 10) == reader->wants_low_surrogate;
    reader->wants_low_surrogate = reader->escape_code >> 10 == 0xd800 >> 10;
    return paired;
}

/* How many leading bytes come before a lone surrogate shows itself. */
static size_t well_paired_size(struct json_reader *reader, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        if (reader->escape_state == ESCAPE_NONE && !reader->wants_low_surrogate) {
            const char *slash = memchr(bytes + at, '\\', size - at);
            if (!slash)
                break;
            at = (size_t)(slash - bytes);
        }
        if (!follow_escape(reader, (unsigned char)bytes[at]))
            return at;
    }
    return size;
}

/* ---- Feeding ---- */

/* A parser that starts again after an error is first led into the arrays that were open. */
static void start_parser(struct json_reader *reader)
{
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_key,
                                             on_close,  on_array,   on_close};
    yajl_alloc_funcs allocator = {new_block, resize_block, free_block, reader};
    reader->handle = yajl_alloc(&callbacks, &allocator, reader);
    yajl_config(reader->handle, yajl_dont_validate_strings, 1);
    yajl_config(reader->handle, yajl_allow_multiple_values, reader->item != NULL);
    size_t arrays = reader->arrays < LIMIT_NESTING ? reader->arrays : 0;
    for (reader->arrays = 0; arrays > 0; arrays--)
        yajl_parse(reader->handle, (const unsigned char *)"[", 1);
}

static enum status feed(struct json_reader *reader, const char *bytes, size_t size)
{
    if (!reader->handle)
        start_parser(reader);
    size_t good = reader->flags & JSON_ANY_TEXT ? size : well_paired_size(reader, bytes, size);
    yajl_status status = bytes ? yajl_parse(reader->handle, (const unsigned char *)bytes, good)
                               : yajl_complete_parse(reader->handle);
    reader->consumed = status == yajl_status_ok ? good : yajl_get_bytes_consumed(reader->handle);
    if (status == yajl_status_ok && good < size)
        return error_input(&reader->error, "a \\u escape is half a surrogate pair");
    if (status != yajl_status_error)
        return status == yajl_status_ok ? STATUS_OK : reader->error.status;
    /* The terse form is "parse error: WHAT\n", sometimes with a full stop. */
    const char *words = (const char *)yajl_get_error(reader->handle, 0, NULL, 0);
    const char *colon = strstr(words, ": ");
    words = colon ? colon + 2 : words;
    size_t length = strcspn(words, "\n");
    length -= length > 0 && words[length - 1] == '.';
    return error_input(&reader->error, "%.*s", (int)length, words);
}

enum status json_feed(struct json_reader *reader, const char *bytes, size_t size)
{
    assert(reader->item ? !reader->ready : reader->arena != NULL);
    reader->piece = bytes;
    reader->has_turned = false;
#ifndef __wasi__
    jmp_buf no_memory;
    reader->no_memory = &no_memory;
    if (setjmp(no_memory) != 0) {
        reader->no_memory = NULL;
        return error_memory(&reader->error);
    }
#endif
    enum status status = feed(reader, bytes, size);
    reader->no_memory = NULL;
    return status;
}

void json_reset(struct json_reader *reader)
{
    for (size_t i = 0; i < JSON_PARSER_BLOCKS; i++) {
        free(reader->blocks[i]);
        reader->blocks[i] = NULL;
    }
    reader->handle = NULL;
    reader->ready = NULL;
    reader->member = (struct json){0};
    reader->depth = reader->escape_state = reader->wants_low_surrogate = 0;
}

void json_reader_free(struct json_reader *reader)
{
    json_reset(reader);
    arena_free(&reader->arenas[0]);
    arena_free(&reader->arenas[1]);
    free((void *)reader->keys);
}
