#include "log/formats/json/json_entry.h"

#include "core/base/spelling.h"

static enum status read_event(struct parsing *parsing, const struct json *object,
                              struct event *event, struct entry *entry);
static enum status read_members(struct parsing *parsing, const struct json *object,
                                const struct json *type, struct scope *scopes, size_t scope_count);

static struct span key_of(const struct json *member)
{
    return (struct span){member->key, member->key_size};
}

static enum status wrong_kind(struct parsing *parsing, const char *name, const struct json *value,
                              const char *expected)
{
    if (value->kind >= JSON_ARRAY)
        return error_input(parsing->error, "`%s` holds %s; expected %s", name,
                           value->kind == JSON_ARRAY ? "a list" : "an object", expected);
    parsing->culprit = value->place;
    return error_input(parsing->error, "`%s` holds `%s`; expected %s", name,
                       error_excerpt(value->text, value->size).text, expected);
}

static enum status refuse(struct parsing *parsing, const struct field *field,
                          const struct json *value)
{
    return wrong_kind(parsing, field->name, value, fields_expectation(field).text);
}

static enum status read_scalar(struct parsing *parsing, const struct field *field,
                               const struct json *value, void *values)
{
    if (value->kind >= JSON_ARRAY)
        return refuse(parsing, field, value);
    parsing->culprit = value->place;
    return fields_set(parsing, field, values, (struct span){value->text, value->size}, NAME_WHOLE);
}

static enum status allocate_rows(struct parsing *parsing, const struct field *field,
                                 const struct json *list, char **rows)
{
    TRY(fields_check_rows(field, list->size, parsing->error));
    *rows = arena_allocate(parsing->arena, list->size * field->record->size);
    return *rows ? STATUS_OK : error_memory(parsing->error);
}

static enum status read_rows(struct parsing *parsing, const struct field *field,
                             const struct json *array, void *values)
{
    char *rows = NULL;
    TRY(allocate_rows(parsing, field, array, &rows));
    uint32_t count = 0;
    JSON_FOR_EACH (row, array) {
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
                            const struct json *object, void *values)
{
    char *rows = NULL;
    TRY(allocate_rows(parsing, field, object, &rows));
    const struct field *pair = field->record->fields;
    uint32_t count = 0;
    JSON_FOR_EACH (member, object) {
        if (member->kind == JSON_NULL || field_is_engines_own(key_of(member)))
            continue;
        char *row = rows + count++ * field->record->size;
        parsing->culprit = member->key_place;
        if (fields_set(parsing, &pair[0], row, key_of(member), NAME_WHOLE) != STATUS_OK ||
            read_scalar(parsing, &pair[1], member, row) != STATUS_OK)
            return error_prefix(parsing->error, "`%s`", field->name);
    }
    field_set_list(field, values, (struct list){rows, count});
    return STATUS_OK;
}

static enum status read_nested(struct parsing *parsing, const struct field *field,
                               const struct json *object, void *values)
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
                              const struct json *value, void *values)
{
    bool is_list = field->kind == FIELD_FACTIONS || field->kind == FIELD_ROWS;
    bool is_object = field->kind == FIELD_MAP || field->kind == FIELD_EVENT;
    if (is_list != (value->kind == JSON_ARRAY) || is_object != (value->kind == JSON_OBJECT) ||
        (field->kind == FIELD_TEXT && (value->kind == JSON_TRUE || value->kind == JSON_FALSE)))
        return refuse(parsing, field, value);
    switch ((enum field_kind)field->kind) {
    case FIELD_FACTIONS:
        JSON_FOR_EACH (item, value)
            TRY(read_scalar(parsing, field, item, values));
        return STATUS_OK;
    case FIELD_ROWS:
        return read_rows(parsing, field, value, values);
    case FIELD_MAP:
        return read_map(parsing, field, value, values);
    case FIELD_EVENT:
        return read_nested(parsing, field, value, values);
    default:
        return read_scalar(parsing, field, value, values);
    }
}

static bool is_type(const struct json *member)
{
    return (member->key_size == 4 && memcmp(member->key, "type", 4) == 0) ||
           spelling_compare(member->key, member->key_size, "type") == SPELLING_SAME;
}

/* `type` is the member that was read already, or NULL in a row. */
static enum status read_members(struct parsing *parsing, const struct json *object,
                                const struct json *type, struct scope *scopes, size_t scope_count)
{
    uint32_t nulls = 0;
    JSON_FOR_EACH (member, object) {
        if (member == type || field_is_engines_own(key_of(member)))
            continue;
        const struct field *field = NULL;
        struct scope *scope = NULL;
        parsing->culprit = member->key_place;
        if (fields_choose(parsing, key_of(member), NAME_WHOLE, scopes, scope_count, &field,
                          &scope) != STATUS_OK)
            return type && is_type(member) ? error_input(parsing->error, "`type` is given twice")
                                           : STATUS_BAD_INPUT;
        if (member->kind != JSON_NULL)
            TRY(read_value(parsing, field, member, scope->values));
        else if (scope == scopes)
            nulls |= BIT(field - scope->record->fields);
    }
    parsing->culprit = NULL;
    scopes->seen &= ~nulls;
    return fields_check_given(scopes, parsing->error);
}

/* `entry` is NULL for a nested event, which has no `game` or `seq`. */
static enum status read_event(struct parsing *parsing, const struct json *object,
                              struct event *event, struct entry *entry)
{
    const struct json *type = object->first;
    while (type && !is_type(type))
        type = type->next;
    if (!type || type->kind == JSON_NULL)
        return error_input(parsing->error, "`type` is missing; every event has one");
    if (type->kind != JSON_STRING)
        return wrong_kind(parsing, "type", type, "a name such as `phase`");
    struct scope scopes[] = {{0}, {&envelope_record, entry, 0}};
    parsing->culprit = type->place;
    TRY(fields_start(parsing, (struct span){type->text, type->size}, NAME_WHOLE, event, scopes));
    return read_members(parsing, object, type, scopes, entry ? 2 : 1);
}

enum status json_entry_read(struct parsing *parsing, const struct json *object, struct entry *entry)
{
    parsing->culprit = NULL;
    TRY(read_event(parsing, object, &entry->event, entry));
    return fields_finish(parsing, entry);
}
