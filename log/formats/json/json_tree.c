/* A whole JSON document as a tree in an arena. */
#include <stdlib.h>

#include "core/base/utf8.h"
#include "core/limits.h"
#include "log/formats/json/json.h"

struct builder {
    struct arena *arena;
    struct error *error;
    unsigned flags;
    const struct json *root;
    const char *key;
    size_t values, depth;
    struct {
        struct json *list, *last;
    } open[LIMIT_NESTING];
    const char **keys; /* room to sort one object's */
    size_t key_capacity;
};

static enum status copy_text(struct builder *builder, const void *bytes, size_t size,
                             const char **text)
{
    if (!(builder->flags & JSON_ANY_TEXT) && utf8_valid_size(bytes, size) != size)
        return error_input(builder->error, "a string is not UTF-8");
    *text = arena_text(builder->arena, bytes, size);
    return *text ? STATUS_OK : error_memory(builder->error);
}

static enum status add_value(struct builder *builder, enum json_kind kind, const void *bytes,
                             size_t size)
{
    bool opens = kind == JSON_ARRAY || kind == JSON_OBJECT;
    if (++builder->values > LIMIT_JSON_VALUES)
        return error_input(builder->error, "it is past the limit of %d values", LIMIT_JSON_VALUES);
    if (opens && builder->depth == LIMIT_NESTING)
        return error_input(builder->error, "its nesting is past the limit of %d", LIMIT_NESTING);
    struct json *value = arena_allocate(builder->arena, sizeof *value);
    if (!value)
        return error_memory(builder->error);
    *value = (struct json){.kind = kind, .size = (uint32_t)size, .key = builder->key};
    builder->key = NULL;
    if (builder->depth == 0) {
        builder->root = value;
    } else {
        struct json *list = builder->open[builder->depth - 1].list;
        struct json **last = &builder->open[builder->depth - 1].last;
        *(list->size++ == 0 ? &list->first : &(*last)->next) = value;
        *last = value;
    }
    if (opens)
        builder->open[builder->depth++].list = value;
    return bytes ? copy_text(builder, bytes, size, &value->text) : STATUS_OK;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static enum status check_keys(struct builder *builder, const struct json *object)
{
    if (object->size < 2)
        return STATUS_OK;
    if (!ARRAY_RESERVE(builder->keys, builder->key_capacity, object->size))
        return error_memory(builder->error);
    size_t count = 0;
    JSON_FOR_EACH (member, object)
        builder->keys[count++] = member->key;
    qsort((void *)builder->keys, count, sizeof *builder->keys, by_text);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(builder->keys[i - 1], builder->keys[i]) == 0)
            return error_input(builder->error, "the object that ends here has a key twice");
    }
    return STATUS_OK;
}

static int on_null(void *context)
{
    return add_value(context, JSON_NULL, NULL, 0) == STATUS_OK;
}

static int on_boolean(void *context, int value)
{
    return add_value(context, value ? JSON_TRUE : JSON_FALSE, NULL, 0) == STATUS_OK;
}

static int on_number(void *context, const char *bytes, size_t size)
{
    return add_value(context, JSON_NUMBER, bytes, size) == STATUS_OK;
}

static int on_string(void *context, const unsigned char *bytes, size_t size)
{
    return add_value(context, JSON_STRING, bytes, size) == STATUS_OK;
}

static int on_key(void *context, const unsigned char *bytes, size_t size)
{
    struct builder *builder = context;
    if (!memchr(bytes, '\0', size))
        return copy_text(builder, bytes, size, &builder->key) == STATUS_OK;
    error_write(builder->error, STATUS_BAD_INPUT, "a key holds a NUL");
    return false;
}

static int on_object(void *context)
{
    return add_value(context, JSON_OBJECT, NULL, 0) == STATUS_OK;
}

static int on_array(void *context)
{
    return add_value(context, JSON_ARRAY, NULL, 0) == STATUS_OK;
}

static int on_close(void *context)
{
    struct builder *builder = context;
    const struct json *list = builder->open[--builder->depth].list;
    return list->kind == JSON_ARRAY || check_keys(builder, list) == STATUS_OK;
}

static enum status locate(const char *bytes, size_t at, struct error *error)
{
    size_t line = 1;
    size_t start = 0;
    for (size_t i = 0; i + 1 < at; i++) {
        if (bytes[i] == '\n') {
            line++;
            start = i + 1;
        }
    }
    if (line == 1)
        return error_prefix(error, "bad JSON at byte %zu", at);
    return error_prefix(error, "bad JSON at line %zu, byte %zu", line, at - start);
}

enum status json_parse(const char *bytes, size_t size, unsigned flags, struct arena *arena,
                       const struct json **root, struct error *error)
{
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_key,
                                             on_close,  on_array,   on_close};
    struct builder builder = {.arena = arena, .error = error, .flags = flags};
    struct json_parser parser;
    enum json_outcome outcome = JSON_NO_MEMORY;
    if (json_parser_open(&parser, &callbacks, &builder, flags & JSON_ANY_TEXT))
        outcome = json_parser_feed(&parser, bytes, size);
    size_t at = outcome != JSON_FED && parser.consumed < size ? parser.consumed : size;
    if (outcome == JSON_FED)
        outcome = json_parser_finish(&parser);
    json_parser_close(&parser);
    free((void *)builder.keys);
    *root = outcome == JSON_FED ? builder.root : NULL;
    if (outcome == JSON_FED)
        return STATUS_OK;
    if (outcome == JSON_NO_MEMORY)
        return error_memory(error);
    if (outcome == JSON_MALFORMED)
        error_write(error, STATUS_BAD_INPUT, "%s", parser.problem);
    return error->status == STATUS_FAILED ? STATUS_FAILED : locate(bytes, at, error);
}

const struct json *json_member(const struct json *object, const char *key)
{
    if (!json_is(object, JSON_OBJECT))
        return NULL;
    JSON_FOR_EACH (member, object) {
        if (strcmp(member->key, key) == 0)
            return member->kind == JSON_NULL ? NULL : member;
    }
    return NULL;
}

const char *json_text(const struct json *string)
{
    return json_is(string, JSON_STRING) && strlen(string->text) == string->size ? string->text
                                                                                : NULL;
}

bool json_integer(const struct json *number, int64_t *value)
{
    return (json_is(number, JSON_NUMBER) || json_is(number, JSON_STRING)) &&
           json_whole_number(number->text, number->size, value);
}
