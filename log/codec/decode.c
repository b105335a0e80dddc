/* The decoder reads every event of every replay, so the table of fields is compiled once into
 * plans. Nearly every field is a tag byte and a value byte; for those a plan holds the set of good
 * values and where to put one, and no kind is looked at. All else takes the general road.
 *
 * msgpack-c's unpacker is not used: it accepts long forms of short values, and these bytes are
 * hashed, so each event must have just one spelling. */
#include <assert.h>

#include "core/base/utf8.h"
#include "core/event_table.h"
#include "core/limits.h"
#include "log/codec/codec.h"

enum { QUICK_VALUES = 64, MOST_LIST_FIELDS = 24 };
enum {
    BYTE_NIL = 0xc0,
    BYTE_FALSE = 0xc2,
    BYTE_TRUE = 0xc3,
    BYTE_INT8 = 0xd0,
    BYTE_LEAST_NEGATIVE = 0xe0
};

#define STEP(expression)                                                                           \
    do {                                                                                           \
        enum decoding step_ = (expression);                                                        \
        if (step_ != DECODING_DONE)                                                                \
            return step_;                                                                          \
    } while (0)

struct slot {
    const struct field *field; /* NULL if the tag is unknown */
    const struct plan *rows;   /* of a list */
};

struct plan {
    /* By tag and value: 1 + where the value goes, or 0 if it needs another look. */
    uint8_t places[TAG_SLOTS][QUICK_VALUES];
    uint8_t given_places[TAG_SLOTS]; /* of a maybe's `given`; for other fields, the value's */
    uint32_t needed;                 /* the tags of the fields whose default is no good value */
    struct slot slots[TAG_SLOTS];
};

static_assert(sizeof(struct event) < UINT8_MAX, "a place in an event fits a byte");

/* Written as the program loads, and only read after that. */
static struct {
    struct plan events[EVENT_SLOTS];
    struct plan lists[MOST_LIST_FIELDS];
    size_t list_count;
} plans;

static bool holds_number(const struct field *field)
{
    return field->kind <= FIELD_PLACE;
}

static bool number_fits(const struct field *field, int64_t value)
{
    if (field->names)
        return names_allow(field->names, value);
    return value >= field->least && value <= field->most;
}

static bool is_needed(const struct field *field)
{
    bool required = field->flags & FIELD_REQUIRED;
    if (field->kind == FIELD_NAME || field->kind == FIELD_PLACE)
        return required && !names_allow(field->names, 0);
    return field->kind == FIELD_TEXT ? required : field->least > 0;
}

static void plan_record(struct plan *plan, const struct record *record)
{
    for (size_t i = 0; i < record->field_count; i++) {
        const struct field *field = &record->fields[i];
        assert(field->tag < TAG_SLOTS && field->offset < UINT8_MAX);
        struct slot *slot = &plan->slots[field->tag];
        bool maybe = field->kind == FIELD_MAYBE;
        slot->field = field;
        plan->given_places[field->tag] =
            (uint8_t)(field->offset + (maybe ? offsetof(struct maybe, given) : 0));
        for (int value = maybe ? 0 : 1; holds_number(field) && value < QUICK_VALUES; value++)
            plan->places[field->tag][value] =
                number_fits(field, value) ? (uint8_t)(1 + field->offset) : 0;
        plan->needed |= (uint32_t)is_needed(field) << field->tag;
        if (field->record) {
            assert(plans.list_count < MOST_LIST_FIELDS);
            struct plan *rows = &plans.lists[plans.list_count++];
            plan_record(rows, field->record);
            slot->rows = rows;
        }
    }
}

/* The priority puts it before a user's own constructors. */
__attribute__((constructor(101))) static void plan_events(void)
{
    for (int type = 1; type < EVENT_SLOTS; type++)
        plan_record(&plans.events[type], &event_records[type]);
}

struct cursor {
    const unsigned char *at, *end;
    struct arena *arena;
};

/* How MessagePack writes a number, or the size of a text, an array or a map: in the first byte if
 * it is below `small`, else in 1, 2 or 4 bytes after a marker. A marker of 0 is a form not had. */
struct form {
    unsigned char first, small;
    unsigned char markers[3];
};
static const struct form number_form = {0x00, 128, {0xcc, 0xcd, 0xce}};
static const struct form text_form = {0xa0, 32, {0xd9, 0xda, 0xdb}};
static const struct form array_form = {0x90, 16, {0, 0xdc, 0xdd}};
static const struct form map_form = {0x80, 16, {0, 0xde, 0xdf}};

static enum decoding take_long_head(struct cursor *cursor, const struct form *form, uint32_t *value)
{
    uint64_t least = form->small;
    for (size_t i = 0; i < LENGTH(form->markers); i++) {
        size_t width = (size_t)1 << i;
        if (form->markers[i] == 0)
            continue;
        if (form->markers[i] != *cursor->at) {
            least = UINT64_C(1) << (8 * width);
            continue;
        }
        if ((size_t)(cursor->end - cursor->at) <= width)
            return DECODING_SHORT;
        *value = 0;
        for (size_t j = 1; j <= width; j++)
            *value = *value << 8 | cursor->at[j];
        cursor->at += 1 + width;
        return *value >= least ? DECODING_DONE : DECODING_MALFORMED;
    }
    return DECODING_MALFORMED;
}

static inline enum decoding take_head(struct cursor *cursor, const struct form *form,
                                      uint32_t *value)
{
    if (cursor->at == cursor->end)
        return DECODING_SHORT;
    *value = (uint32_t)*cursor->at - form->first;
    if (*value >= form->small)
        return take_long_head(cursor, form, value);
    cursor->at++;
    return DECODING_DONE;
}

/* A limit may rise, so a size past it is taken for a newer release's. */
static inline enum decoding take_size(struct cursor *cursor, const struct form *form,
                                      const struct field *field, uint32_t *size)
{
    STEP(take_head(cursor, form, size));
    if (*size > (uint32_t)field->most)
        return DECODING_NEWER;
    bool is_default = *size == 0 && field->kind != FIELD_TEXT;
    return is_default || *size < (uint32_t)field->least ? DECODING_MALFORMED : DECODING_DONE;
}

/* No number is below -128, so a negative one has two forms. */
static enum decoding take_negative(struct cursor *cursor, const struct field *field,
                                   int32_t *number)
{
    bool is_long = *cursor->at == BYTE_INT8;
    if (cursor->end - cursor->at <= is_long)
        return DECODING_SHORT;
    cursor->at += is_long;
    int byte = *cursor->at++;
    *number = byte - (UINT8_MAX + 1);
    bool shortest =
        is_long ? byte > INT8_MAX && byte < BYTE_LEAST_NEGATIVE : byte >= BYTE_LEAST_NEGATIVE;
    return shortest && *number >= field->least ? DECODING_DONE : DECODING_MALFORMED;
}

static enum decoding take_number(struct cursor *cursor, const struct field *field, int32_t *number)
{
    if (field->least < 0 && cursor->at < cursor->end && *cursor->at >= BYTE_INT8)
        return take_negative(cursor, field, number);
    uint32_t value = 0;
    STEP(take_head(cursor, &number_form, &value));
    if (number_fits(field, value)) {
        *number = (int32_t)value;
        return DECODING_DONE;
    }
    int32_t most = field->names ? field->names->count - 1 : field->most;
    return value > (uint32_t)most ? DECODING_NEWER : DECODING_MALFORMED;
}

/* A place's number, or a spot's, which is higher than any of those. */
static enum decoding take_place(struct cursor *cursor, const struct field *field, void *values)
{
    static_assert((int)PLACE_SLOTS <= SPOT_STRIDE, "no place has a spot's number");
    struct cursor ahead = *cursor;
    uint32_t number = 0;
    STEP(take_head(&ahead, &number_form, &number));
    if (!is_spot(number))
        return take_number(cursor, field, field_at(field, values));
    *cursor = ahead;
    field_set_spot(field, values, (int32_t)number);
    return DECODING_DONE;
}

static enum decoding take_maybe_flag(struct cursor *cursor, struct maybe *flag)
{
    if (cursor->at == cursor->end)
        return DECODING_SHORT;
    int byte = *cursor->at++;
    *flag = given(byte == BYTE_TRUE);
    return byte == BYTE_TRUE || byte == BYTE_FALSE ? DECODING_DONE : DECODING_MALFORMED;
}

static enum decoding take_flag(struct cursor *cursor, const struct field *field, bool *flag)
{
    if (cursor->at == cursor->end)
        return DECODING_SHORT;
    *flag = true;
    int expected = field->kind == FIELD_FLAG ? BYTE_TRUE : BYTE_FALSE;
    return *cursor->at++ == expected ? DECODING_DONE : DECODING_MALFORMED;
}

static enum decoding take_text(struct cursor *cursor, const struct field *field, const char **text)
{
    uint32_t size = 0;
    STEP(take_size(cursor, &text_form, field, &size));
    if ((size_t)(cursor->end - cursor->at) < size)
        return DECODING_SHORT;
    const char *bytes = (const char *)cursor->at;
    if (memchr(bytes, 0, size) || utf8_valid_size(bytes, size) != size)
        return DECODING_MALFORMED;
    cursor->at += size;
    *text = arena_text(cursor->arena, bytes, size);
    return *text ? DECODING_DONE : DECODING_NO_MEMORY;
}

static enum decoding take_factions(struct cursor *cursor, const struct field *field,
                                   struct faction_list *list)
{
    uint32_t count = 0;
    STEP(take_size(cursor, &array_form, field, &count));
    uint64_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t faction = 0;
        STEP(take_head(cursor, &number_form, &faction));
        if (faction >= (uint32_t)field->names->count)
            return DECODING_NEWER;
        if (!names_allow(field->names, faction) || (seen & BIT(faction)))
            return DECODING_MALFORMED;
        seen |= BIT(faction);
        assert(list->count < LENGTH(list->items));
        list->items[list->count++] = (uint8_t)faction;
    }
    return DECODING_DONE;
}

/* Stores a value of one byte if the plan knows it to be good. Where there is no `given`, the value
 * overwrites the byte that was set for it. */
static inline bool store_quick(const struct plan *plan, size_t tag, size_t byte, char *values)
{
    size_t place = byte < QUICK_VALUES ? plan->places[tag][byte] : 0;
    if (__builtin_expect(place == 0, 0))
        return false;
    int32_t value = (int32_t)byte;
    values[plan->given_places[tag]] = true;
    memcpy(values + place - 1, &value, sizeof value);
    return true;
}

static enum decoding take_value(struct cursor *cursor, const struct slot *slot, void *values);
static enum decoding take_list(struct cursor *cursor, const struct slot *slot, void *values);
static enum decoding take_event(struct cursor *cursor, struct event *event);

/* A value in a place where the default is left out. */
static enum decoding take_present(struct cursor *cursor, const struct slot *slot, void *values)
{
    if (!slot->field)
        return DECODING_NEWER;
    if (slot->rows)
        return take_list(cursor, slot, values);
    STEP(take_value(cursor, slot, values));
    return field_is_default(slot->field, values) ? DECODING_MALFORMED : DECODING_DONE;
}

static inline enum decoding take_row(struct cursor *cursor, const struct plan *plan, char *row)
{
    uint32_t count = 0;
    STEP(take_head(cursor, &array_form, &count));
    if (count >= TAG_SLOTS)
        return DECODING_NEWER;
    const unsigned char *at = cursor->at;
    const unsigned char *end = cursor->end;
    uint32_t absent = ~UINT32_C(1) << count;
    for (size_t tag = 1; tag <= count; tag++) {
        if (at == end)
            return DECODING_SHORT;
        if (store_quick(plan, tag, *at, row)) {
            at++;
        } else if (*at == BYTE_NIL && tag < count) {
            at++;
            absent |= UINT32_C(1) << tag;
        } else {
            cursor->at = at;
            STEP(take_present(cursor, &plan->slots[tag], row));
            at = cursor->at;
        }
    }
    cursor->at = at;
    return plan->needed & absent ? DECODING_MALFORMED : DECODING_DONE;
}

static enum decoding take_pair(struct cursor *cursor, const struct plan *plan, char *row,
                               const char *before)
{
    STEP(take_value(cursor, &plan->slots[1], row));
    STEP(take_value(cursor, &plan->slots[2], row));
    if (!before)
        return DECODING_DONE;
    const struct field *key = plan->slots[1].field;
    const void *a = field_in(key, before);
    const void *b = field_in(key, row);
    bool ascends = key->kind == FIELD_TEXT
                       ? strcmp(*(const char *const *)a, *(const char *const *)b) < 0
                       : *(const int32_t *)a < *(const int32_t *)b;
    return ascends ? DECODING_DONE : DECODING_MALFORMED;
}

static enum decoding take_list(struct cursor *cursor, const struct slot *slot, void *values)
{
    const struct field *field = slot->field;
    bool is_map = field->kind == FIELD_MAP;
    uint32_t count = 0;
    STEP(take_size(cursor, is_map ? &map_form : &array_form, field, &count));
    if ((size_t)(cursor->end - cursor->at) < count)
        return DECODING_SHORT;
    size_t size = field->record->size;
    char *rows = arena_allocate(cursor->arena, count * size);
    if (!rows)
        return DECODING_NO_MEMORY;
    field_set_list(field, values, (struct list){rows, count});
    for (char *row = rows; row < rows + count * size; row += size) {
        STEP(is_map ? take_pair(cursor, slot->rows, row, row > rows ? row - size : NULL)
                    : take_row(cursor, slot->rows, row));
    }
    return DECODING_DONE;
}

/* The type is looked at before going in, so that nesting never gets deeper than one. */
static enum decoding take_nested(struct cursor *cursor, const struct event **nested)
{
    struct cursor ahead = *cursor;
    uint32_t number = 0;
    STEP(take_head(&ahead, &map_form, &number));
    STEP(take_head(&ahead, &number_form, &number));
    STEP(take_head(&ahead, &number_form, &number));
    if (number == EVENT_GAME || number == EVENT_CORRECTION || number == EVENT_REWIND)
        return DECODING_MALFORMED;
    struct event *event = arena_allocate(cursor->arena, sizeof *event);
    *nested = event;
    return event ? take_event(cursor, event) : DECODING_NO_MEMORY;
}

static enum decoding take_value(struct cursor *cursor, const struct slot *slot, void *values)
{
    const struct field *field = slot->field;
    void *member = field_at(field, values);
    switch ((enum field_kind)field->kind) {
    case FIELD_NAME:
    case FIELD_NUMBER:
        return take_number(cursor, field, member);
    case FIELD_MAYBE:
        ((struct maybe *)member)->given = true;
        return take_number(cursor, field, &((struct maybe *)member)->value);
    case FIELD_PLACE:
        return take_place(cursor, field, values);
    case FIELD_MAYBE_FLAG:
        return take_maybe_flag(cursor, member);
    case FIELD_FLAG:
    case FIELD_FLAG_ON:
        return take_flag(cursor, field, member);
    case FIELD_TEXT:
        return take_text(cursor, field, member);
    case FIELD_FACTIONS:
        return take_factions(cursor, field, member);
    case FIELD_ROWS:
    case FIELD_MAP:
        return take_list(cursor, slot, values);
    case FIELD_EVENT:
        return take_nested(cursor, member);
    }
    return DECODING_MALFORMED;
}

/* In two parts, which compilers turn into plain stores; for the whole, GCC picks `rep stos`, which
 * is slow to start. */
static inline void clear_event(struct event *event)
{
    enum { FIRST_PART = 64 };
    memset(event, 0, FIRST_PART);
    memset((char *)event + FIRST_PART, 0, sizeof *event - FIRST_PART);
}

/* For a type or a tag that this release does not have. */
static enum decoding unknown_number(size_t byte)
{
    return byte != 0 && byte < number_form.small ? DECODING_NEWER : DECODING_MALFORMED;
}

/* Inlined in the loop over a run. Each pair takes two bytes at least, so the bounds are checked
 * once, and again only after a longer value. */
__attribute__((always_inline)) static inline enum decoding take_event_inline(struct cursor *cursor,
                                                                             struct event *event)
{
    uint32_t count = 0;
    STEP(take_head(cursor, &map_form, &count));
    const unsigned char *at = cursor->at;
    size_t pairs = count;
    if (pairs == 0 || pairs > INT8_MAX)
        return DECODING_MALFORMED;
    if ((size_t)(cursor->end - at) < 2 * pairs)
        return DECODING_SHORT;
    size_t type = at[1];
    if (at[0] != 0)
        return DECODING_MALFORMED;
    if (type == 0 || type >= EVENT_SLOTS)
        return unknown_number(type);
    clear_event(event);
    event->type = (int32_t)type;

    const struct plan *plan = &plans.events[type];
    uint32_t seen = 1;
    for (at += 2; --pairs > 0;) {
        size_t tag = at[0];
        if (tag >= TAG_SLOTS)
            return unknown_number(tag);
        uint32_t bit = UINT32_C(1) << tag;
        if (bit <= seen)
            return DECODING_MALFORMED;
        seen |= bit;
        if (store_quick(plan, tag, at[1], (char *)event)) {
            at += 2;
            continue;
        }
        cursor->at = at + 1;
        STEP(take_present(cursor, &plan->slots[tag], event));
        at = cursor->at;
        if ((size_t)(cursor->end - at) < 2 * (pairs - 1))
            return DECODING_SHORT;
    }
    cursor->at = at;
    return plan->needed & ~seen ? DECODING_MALFORMED : DECODING_DONE;
}

static enum decoding take_event(struct cursor *cursor, struct event *event)
{
    return take_event_inline(cursor, event);
}

enum decoding event_decode(struct event *event, const void *bytes, size_t size, size_t *used,
                           struct arena *arena)
{
    *used = 0;
    if (size == 0)
        return DECODING_SHORT;
    const unsigned char *start = bytes;
    struct cursor cursor = {start, start + size, arena};
    STEP(take_event(&cursor, event));
    *used = (size_t)(cursor.at - start);
    return DECODING_DONE;
}

/* Takes events until the log is as full as it may be without growing. */
static enum decoding take_events(struct cursor *cursor, struct game_log *log,
                                 const unsigned char *start, size_t *ends)
{
    size_t room = log->capacity < LIMIT_EVENTS ? log->capacity : LIMIT_EVENTS;
    struct event *event = log->events + log->count;
    const struct event *full = log->events + room;
    size_t *end = ends ? ends + log->count : NULL;
    enum decoding decoding = DECODING_DONE;
    for (; event < full && cursor->at < cursor->end; event++) {
        decoding = take_event_inline(cursor, event);
        if (decoding != DECODING_DONE)
            break;
        if (end)
            *end++ = (size_t)(cursor->at - start);
    }
    log->count = (size_t)(event - log->events);
    if (log->count == 0 || log->events[0].type == EVENT_GAME)
        return decoding;
    log->count = 0;
    return DECODING_MALFORMED;
}

enum decoding events_decode_ends(struct game_log *log, const void *bytes, size_t size, size_t *ends)
{
    if (size == 0)
        return DECODING_DONE;
    const unsigned char *start = bytes;
    struct cursor cursor = {start, start + size, &log->arena};
    while (cursor.at < cursor.end) {
        if (log->count >= LIMIT_EVENTS)
            return DECODING_MALFORMED;
        if (!ARRAY_RESERVE(log->events, log->capacity, log->count + 1))
            return DECODING_NO_MEMORY;
        STEP(take_events(&cursor, log, start, ends));
    }
    return DECODING_DONE;
}

enum decoding events_decode(struct game_log *log, const void *bytes, size_t size)
{
    return events_decode_ends(log, bytes, size, NULL);
}

enum status decoding_status(enum decoding decoding, enum status blame, struct error *error)
{
    static const char *const problems[] = {
        [DECODING_SHORT] = "the bytes end in the middle of an event",
        [DECODING_MALFORMED] = "the bytes are not an event in dunelog's MessagePack form",
        [DECODING_NEWER] = "an event has a type, field or value that this release does not know: "
                           "it was written by a newer release of dunelog",
    };
    if (decoding == DECODING_DONE)
        return STATUS_OK;
    if (decoding == DECODING_NO_MEMORY)
        return error_memory(error);
    if (blame == STATUS_FAILED && decoding != DECODING_NEWER)
        return error_damage(error, "%s", problems[decoding]);
    error_write(error, blame, "%s", problems[decoding]);
    return blame;
}
