#include "log/formats/json/json_entry.h"

#include "core/base/spelling.h"

static enum status read_event(struct parsing *parsing, const struct json_token *object,
                              struct event *event, struct entry *entry);
static enum status read_members(struct parsing *parsing, const struct json_token *object,
                                const struct json_token *type, struct scope *scopes,
                                size_t scope_count);

static enum status wrong_kind(struct parsing *parsing, const char *name,
                              const struct json_token *value, const char *expected)
{
    if (value->kind >= JSON_ARRAY)
        return error_input(parsing->error, "`%s` holds %s; expected %s", name,
                           value->kind == JSON_ARRAY ? "a list" : "an object", expected);
    parsing->culprit = value->bytes;
    return error_input(parsing->error, "`%s` holds `%s`; expected %s", name,
                       error_excerpt(value->bytes, value->size).text, expected);
}

static enum status refuse(struct parsing *parsing, const struct field *field,
                          const struct json_token *value)
{
    return wrong_kind(parsing, field->name, value, fields_expectation(field).text);
}

static enum status read_scalar(struct parsing *parsing, const struct field *field,
                               const struct json_token *value, void *values)
{
    if (value->kind >= JSON_ARRAY)
        return refuse(parsing, field, value);
    parsing->culprit = value->bytes;
    return fields_set(parsing, field, values, token_text(value), NAME_WHOLE);
}

/* Room for a list's rows, or for a map's if `per_row` is 2. */
static enum status allocate_rows(struct parsing *parsing, const struct field *field,
                                 const struct json_token *list, size_t per_row, char **rows)
{
    size_t count = 0;
    for (const struct json_token *item = list + 1; item < token_after(list);
         item = token_after(item))
        count++;
    TRY(fields_check_rows(field, count / per_row, parsing->error));
    *rows = arena_allocate(parsing->arena, count / per_row * field->record->size);
    return *rows ? STATUS_OK : error_memory(parsing->error);
}

static enum status read_rows(struct parsing *parsing, const struct field *field,
                             const struct json_token *array, void *values)
{
    char *rows = NULL;
    TRY(allocate_rows(parsing, field, array, 1, &rows));
    uint32_t count = 0;
    for (const struct json_token *row = array + 1; row < token_after(array);
         row = token_after(row)) {
        if (row->kind != JSON_OBJECT)
            return wrong_kind(parsing, field->name, row, "an object for each row");
        struct scope scope = {field->record, rows + count++ * field->record->size, 0};
        if (read_members(parsing, row, NULL, &scope, 1) != STATUS_OK)
            return error_prefix(parsing->error, "`%s`, row %u", field->name, count);
    }
    field_set_list(field, values, (struct list){rows, count});
    return STATUS_OK;
}

static enum status read_map(struct parsing *parsing, const struct field *field,
                            const struct json_token *object, void *values)
{
    char *rows = NULL;
    TRY(allocate_rows(parsing, field, object, 2, &rows));
    const struct field *pair = field->record->fields;
    uint32_t count = 0;
    for (const struct json_token *key = object + 1; key < token_after(object);
         key = token_after(key + 1)) {
        if (key[1].kind == JSON_NULL || field_is_engines_own(token_text(key)))
            continue;
        char *row = rows + count++ * field->record->size;
        if (read_scalar(parsing, &pair[0], key, row) != STATUS_OK ||
            read_scalar(parsing, &pair[1], key + 1, row) != STATUS_OK)
            return error_prefix(parsing->error, "`%s`", field->name);
    }
    field_set_list(field, values, (struct list){rows, count});
    return STATUS_OK;
}

static enum status read_nested(struct parsing *parsing, const struct field *field,
                               const struct json_token *object, void *values)
{
    struct event *nested = arena_allocate(parsing->arena, sizeof *nested);
    if (!nested)
        return error_memory(parsing->error);
    *(const struct event **)field_at(field, values) = nested;
    if (read_event(parsing, object, nested, NULL) != STATUS_OK)
        return error_prefix(parsing->error, "`%s`", field->name);
    return STATUS_OK;
}

static enum status read_value(struct parsing *parsing, const struct field *field,
                              const struct json_token *value, void *values)
{
    switch ((enum field_kind)field->kind) {
    case FIELD_TEXT:
        if (value->kind == JSON_TRUE || value->kind == JSON_FALSE)
            break;
        return read_scalar(parsing, field, value, values);
    case FIELD_FACTIONS:
        if (value->kind != JSON_ARRAY)
            break;
        for (const struct json_token *item = value + 1; item < token_after(value); item++)
            TRY(read_scalar(parsing, field, item, values));
        return STATUS_OK;
    case FIELD_ROWS:
        if (value->kind != JSON_ARRAY)
            break;
        return read_rows(parsing, field, value, values);
    case FIELD_MAP:
        if (value->kind != JSON_OBJECT)
            break;
        return read_map(parsing, field, value, values);
    case FIELD_EVENT:
        if (value->kind != JSON_OBJECT)
            break;
        return read_nested(parsing, field, value, values);
    default:
        return read_scalar(parsing, field, value, values);
    }
    return refuse(parsing, field, value);
}

static bool is_type_key(const struct json_token *key)
{
    return (key->size == 4 && memcmp(key->bytes, "type", 4) == 0) ||
           spelling_compare(key->bytes, key->size, "type") == SPELLING_SAME;
}

/* `type` is the key that was read already, or NULL in a row. */
static enum status read_members(struct parsing *parsing, const struct json_token *object,
                                const struct json_token *type, struct scope *scopes,
                                size_t scope_count)
{
    uint32_t nulls = 0;
    const struct json_token *end = token_after(object);
    for (const struct json_token *key = object + 1; key < end; key = token_after(key + 1)) {
        if (key == type || field_is_engines_own(token_text(key)))
            continue;
        const struct field *field = NULL;
        struct scope *scope = NULL;
        parsing->culprit = key->bytes;
        if (fields_choose(parsing, token_text(key), NAME_WHOLE, scopes, scope_count, &field,
                          &scope) != STATUS_OK)
            return type && is_type_key(key) ? error_input(parsing->error, "`type` is given twice")
                                            : STATUS_BAD_INPUT;
        if (key[1].kind != JSON_NULL)
            TRY(read_value(parsing, field, key + 1, scope->values));
        else if (scope == scopes)
            nulls |= BIT(field - scope->record->fields);
    }
    parsing->culprit = NULL;
    scopes->seen &= ~nulls;
    return fields_check_given(scopes, parsing->error);
}

/* `entry` is NULL for a nested event, which has no `game` or `seq`. */
static enum status read_event(struct parsing *parsing, const struct json_token *object,
                              struct event *event, struct entry *entry)
{
    const struct json_token *end = token_after(object);
    const struct json_token *key = object + 1;
    while (key < end && !is_type_key(key))
        key = token_after(key + 1);
    if (key == end || key[1].kind == JSON_NULL)
        return error_input(parsing->error, "`type` is missing; every event has one");
    if (key[1].kind != JSON_STRING)
        return wrong_kind(parsing, "type", key + 1, "a name such as `phase`");
    struct scope scopes[] = {{0}, {&envelope_record, entry, 0}};
    parsing->culprit = key[1].bytes;
    TRY(fields_start(parsing, token_text(key + 1), NAME_WHOLE, event, scopes));
    return read_members(parsing, object, key, scopes, entry ? 2 : 1);
}

enum status json_entry_read(struct parsing *parsing, const struct json_token *object,
                            struct entry *entry)
{
    parsing->culprit = NULL;
    TRY(read_event(parsing, object, &entry->event, entry));
    return fields_finish(parsing, entry);
}
