/* The encoder walks the table of fields. An event is a map by tag, so that a new field leaves old
 * events' bytes alone. The rows of a list are arrays by position, which keeps the same promise and
 * saves a byte for each of their fields. The decoder is in log/codec/decode.c. */
#include "log/codec/codec.h"

#include <assert.h>

#include "core/event_table.h"
#include "log/codec/pack.h"

/* Room for a record's head and for every field of it that holds no text, list or event. */
enum { RECORD_ROOM = TAG_SLOTS * (1 + PACK_HEAD_BYTES + FACTION_NONE) };

static void encode_bulk(const struct field *field, const void *values, struct buffer *bytes);

/* Where to write next, with room for a record and `more`; NULL if memory ran out. */
static inline char *open_room(struct buffer *bytes, size_t more)
{
    return buffer_reserve(bytes, RECORD_ROOM + more) ? bytes->bytes + bytes->size : NULL;
}

static inline void close_room(struct buffer *bytes, const char *at)
{
    assert(at >= bytes->bytes + bytes->size && at < bytes->bytes + bytes->capacity);
    bytes->size = (size_t)(at - bytes->bytes);
}

static inline bool is_plain(const struct field *field)
{
    return field->kind == FIELD_NAME || field->kind == FIELD_NUMBER;
}

static inline bool is_present(const struct field *field, const void *values)
{
    if (is_plain(field))
        return *(const int32_t *)field_in(field, values) != 0;
    return !field_is_default(field, values);
}

/* Writes a field's value and returns where the next goes, or NULL if memory ran out. */
static inline char *encode_value(const struct field *field, const void *values, char *at,
                                 struct buffer *bytes)
{
    const void *member = field_in(field, values);
    if (is_plain(field) || field->kind == FIELD_MAYBE) {
        pack_int32(&at, *(const int32_t *)member);
    } else if (field->kind == FIELD_PLACE) {
        int32_t spot = field_spot(field, values);
        pack_int32(&at, spot ? spot : *(const int32_t *)member);
    } else if (field_is_flag(field)) {
        if (field_flag(field, values))
            pack_true(&at);
        else
            pack_false(&at);
    } else if (field->kind == FIELD_FACTIONS) {
        const struct faction_list *list = member;
        pack_array(&at, list->count);
        for (size_t i = 0; i < list->count; i++)
            pack_uint8(&at, list->items[i]);
    } else {
        close_room(bytes, at);
        encode_bulk(field, values, bytes);
        at = open_room(bytes, 0);
    }
    return at;
}

/* An array up to the last field that is present, with nil for those before it that are not. */
static char *encode_row(const struct record *record, const void *row, char *at,
                        struct buffer *bytes)
{
    size_t count = record->field_count;
    while (count > 0 && !is_present(&record->fields[count - 1], row))
        count--;
    pack_array(&at, count);
    for (size_t i = 0; at && i < count; i++) {
        if (is_present(&record->fields[i], row))
            at = encode_value(&record->fields[i], row, at, bytes);
        else
            pack_nil(&at);
    }
    return at;
}

static char *encode_pair(const struct record *record, const void *row, char *at,
                         struct buffer *bytes)
{
    at = encode_value(&record->fields[0], row, at, bytes);
    return at ? encode_value(&record->fields[1], row, at, bytes) : NULL;
}

static void encode_list(const struct field *field, struct list list, struct buffer *bytes)
{
    char *at = open_room(bytes, 0);
    if (!at)
        return;
    if (field->kind == FIELD_MAP)
        pack_map(&at, list.count);
    else
        pack_array(&at, list.count);
    close_room(bytes, at);
    for (size_t i = 0; i < list.count && (at = open_room(bytes, 0)) != NULL; i++) {
        const void *row = (const char *)list.items + i * field->record->size;
        at = field->kind == FIELD_MAP ? encode_pair(field->record, row, at, bytes)
                                      : encode_row(field->record, row, at, bytes);
        if (at)
            close_room(bytes, at);
    }
}

static void encode_text(const char *text, struct buffer *bytes)
{
    size_t size = strlen(text);
    char *at = open_room(bytes, size);
    if (!at)
        return;
    pack_str(&at, size);
    pack_str_body(&at, text, size);
    close_room(bytes, at);
}

static void encode_bulk(const struct field *field, const void *values, struct buffer *bytes)
{
    const void *member = field_in(field, values);
    if (field->kind == FIELD_TEXT)
        encode_text(*(const char *const *)member, bytes);
    else if (field->kind == FIELD_EVENT)
        event_encode(*(const struct event *const *)member, bytes);
    else
        encode_list(field, field_list(field, values), bytes);
}

void event_encode(const struct event *event, struct buffer *bytes)
{
    assert(event->type > 0 && event->type < EVENT_SLOTS);
    const struct record *record = &event_records[event->type];
    const struct field *fields = record->fields;
    size_t count = record->field_count;
    if (event_is_bare(event))
        count -= ENVELOPE_FIELDS;

    uint32_t present = 0;
    size_t pairs = 1;
    for (size_t i = 0; i < count; i++) {
        bool has = is_present(&fields[i], event);
        present |= (uint32_t)has << i;
        pairs += has;
    }

    char *at = open_room(bytes, 0);
    if (!at)
        return;
    pack_map(&at, pairs);
    pack_uint8(&at, 0);
    pack_uint32(&at, (uint32_t)event->type);
    for (; at && present != 0; present &= present - 1) {
        const struct field *field = &fields[__builtin_ctz(present)];
        pack_uint8(&at, field->tag);
        at = encode_value(field, event, at, bytes);
    }
    if (at)
        close_room(bytes, at);
}
