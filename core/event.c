/* What can be done with any event by walking the table: comparing, copying, searching. */
#include "core/event_table.h"

static const void *row_of(const struct field *field, struct list list, size_t index)
{
    return (const char *)list.items + index * field->record->size;
}

bool field_is_default(const struct field *field, const void *record)
{
    const void *member = field_in(field, record);
    switch ((enum field_kind)field->kind) {
    case FIELD_NAME:
    case FIELD_NUMBER:
        return *(const int32_t *)member == 0;
    case FIELD_PLACE:
        return *(const int32_t *)member == 0 && field_spot(field, record) == 0;
    case FIELD_MAYBE:
    case FIELD_MAYBE_FLAG:
        return !((const struct maybe *)member)->given;
    case FIELD_FLAG:
    case FIELD_FLAG_ON:
        return !*(const bool *)member;
    case FIELD_TEXT:
        return *(const char *const *)member == NULL;
    case FIELD_FACTIONS:
        return ((const struct faction_list *)member)->count == 0;
    case FIELD_ROWS:
    case FIELD_MAP:
        return field_list(field, record).count == 0;
    case FIELD_EVENT:
        return *(const struct event *const *)member == NULL;
    }
    return true;
}

static const char *record_difference(const struct record *record, const void *a, const void *b);

static bool lists_equal(const struct field *field, struct list a, struct list b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++) {
        if (record_difference(field->record, row_of(field, a, i), row_of(field, b, i)))
            return false;
    }
    return a.count == b.count;
}

static bool fields_equal(const struct field *field, const void *a, const void *b)
{
    if (field_is_default(field, a) || field_is_default(field, b))
        return field_is_default(field, a) && field_is_default(field, b);
    const void *x = field_in(field, a);
    const void *y = field_in(field, b);
    switch ((enum field_kind)field->kind) {
    case FIELD_NAME:
    case FIELD_NUMBER:
    case FIELD_MAYBE:
    case FIELD_MAYBE_FLAG:
        return *(const int32_t *)x == *(const int32_t *)y;
    case FIELD_PLACE:
        return *(const int32_t *)x == *(const int32_t *)y &&
               field_spot(field, a) == field_spot(field, b);
    case FIELD_FLAG:
    case FIELD_FLAG_ON:
        return true;
    case FIELD_TEXT:
        return strcmp(*(const char *const *)x, *(const char *const *)y) == 0;
    case FIELD_FACTIONS:
        return memcmp(x, y, 1U + ((const struct faction_list *)x)->count) == 0;
    case FIELD_ROWS:
    case FIELD_MAP:
        return lists_equal(field, field_list(field, a), field_list(field, b));
    case FIELD_EVENT:
        return !event_difference(*(const struct event *const *)x, *(const struct event *const *)y);
    }
    return false;
}

static const char *record_difference(const struct record *record, const void *a, const void *b)
{
    for (size_t i = 0; i < record->field_count; i++) {
        if (!fields_equal(&record->fields[i], a, b))
            return record->fields[i].name;
    }
    return NULL;
}

const char *event_difference(const struct event *a, const struct event *b)
{
    return a->type != b->type ? "type" : record_difference(&event_records[a->type], a, b);
}

static bool record_adopt(const struct record *record, void *copy, struct arena *arena);

static bool list_adopt(const struct field *field, void *copy, struct arena *arena)
{
    struct list list = field_list(field, copy);
    size_t size = field->record->size;
    char *rows = arena_allocate(arena, list.count * size);
    if (!rows)
        return false;
    memcpy(rows, list.items, list.count * size);
    field_set_list(field, copy, (struct list){rows, list.count});
    for (size_t i = 0; i < list.count; i++) {
        if (!record_adopt(field->record, rows + i * size, arena))
            return false;
    }
    return true;
}

/* Replaces what a shallow copy points to with copies in the arena. */
static bool record_adopt(const struct record *record, void *copy, struct arena *arena)
{
    bool done = true;
    for (size_t i = 0; done && i < record->field_count; i++) {
        const struct field *field = &record->fields[i];
        if (field_is_default(field, copy))
            continue;
        if (field->kind == FIELD_TEXT) {
            const char **text = field_at(field, copy);
            *text = arena_text(arena, *text, strlen(*text));
            done = *text != NULL;
        } else if (field->kind == FIELD_ROWS || field->kind == FIELD_MAP) {
            done = list_adopt(field, copy, arena);
        } else if (field->kind == FIELD_EVENT) {
            const struct event **nested = field_at(field, copy);
            struct event *event = arena_allocate(arena, sizeof *event);
            done = event && event_copy(event, *nested, arena);
            *nested = event;
        }
    }
    return done;
}

bool event_copy(struct event *copy, const struct event *event, struct arena *arena)
{
    *copy = *event;
    return record_adopt(&event_records[copy->type], copy, arena);
}

static uint32_t record_factions(const struct record *record, const void *values)
{
    uint32_t set = 0;
    for (size_t i = 0; i < record->field_count; i++) {
        const struct field *field = &record->fields[i];
        const void *member = field_in(field, values);
        if (field->kind == FIELD_NAME && field->names->words == faction_names.words) {
            set |= BIT(*(const int32_t *)member);
        } else if (field->kind == FIELD_FACTIONS) {
            const struct faction_list *list = member;
            for (size_t j = 0; j < list->count; j++)
                set |= BIT(list->items[j]);
        } else if (field->kind == FIELD_ROWS || field->kind == FIELD_MAP) {
            struct list list = field_list(field, values);
            for (size_t j = 0; j < list.count; j++)
                set |= record_factions(field->record, row_of(field, list, j));
        } else if (field->kind == FIELD_EVENT && !field_is_default(field, values)) {
            set |= event_factions(*(const struct event *const *)member);
        }
    }
    return set & ALL_FACTIONS;
}

uint32_t event_factions(const struct event *event)
{
    return record_factions(&event_records[event->type], event);
}
