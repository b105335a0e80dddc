/* The one description of event types and fields. JSON, the notation, MessagePack, the schema and
 * validation all walk it, so a new field is a member in core/event.h and a line in the table. */
#ifndef CORE_EVENT_TABLE_H
#define CORE_EVENT_TABLE_H

#include "core/base/memory.h"
#include "core/event.h"

/* What a field holds, and the C type of its member. */
enum field_kind {
    FIELD_NAME,    /* int32_t, one of `names` */
    FIELD_NUMBER,  /* int32_t, from `least` to `most` */
    FIELD_MAYBE,   /* struct maybe, from `least` to `most` */
    FIELD_PLACE,   /* as a name; a territory is the name numbered `least`, with its spot `beside` */
    FIELD_FLAG,    /* bool, false by default */
    FIELD_FLAG_ON, /* bool, true by default and kept inverted */
    FIELD_MAYBE_FLAG, /* struct maybe, of 0 or 1 */
    FIELD_TEXT,       /* const char *, from `least` to `most` bytes */
    FIELD_FACTIONS,   /* struct faction_list, of `least` to `most` distinct `names` */
    FIELD_ROWS,       /* a list of `least` to `most` `record`s */
    FIELD_MAP,        /* a list of `record`s of two fields, key and value, sorted by key */
    FIELD_EVENT,      /* const struct event * */
};

enum {
    /* Must be written in JSON and the notation, and is positional there (rows follow `/`). A
     * required number may be 0, and a required list empty, which the canonical bytes leave out. */
    FIELD_REQUIRED = 1,
    FIELD_POSITIONAL = 2, /* optional, but may follow the required fields without its name */
    FIELD_ADDED = 4, /* since the first release, so a shortened name means an older field first */
};

/* Tags are permanent, below TAG_SLOTS, and ascend in a record; 0 is kept for the event's type. */
enum { TAG_EXEMPT = 27, TAG_TEXT, TAG_KEY, TAG_AT, TAG_BY, TAG_SLOTS };

/* Every event's record ends with those fields, and few events have any. */
enum { ENVELOPE_FIELDS = TAG_SLOTS - TAG_EXEMPT };

static inline bool event_is_bare(const struct event *event)
{
    return !event->exempt && !event->text && !event->key && !event->at && !event->by;
}

struct field {
    const char *name;
    uint8_t tag;
    uint8_t kind;
    uint8_t flags;
    uint16_t offset; /* in the record's struct */
    uint16_t beside; /* the same, of a place's spot or of the flag that adds a half to a number */
    int32_t least, most;
    const struct names *names;
    const struct record *record;
    const char *meaning;
};

/* An event type, whose struct is `struct event`, or the rows of a list. */
struct record {
    const struct field *fields;
    size_t field_count;
    size_t size;
    const char *meaning;
};

extern const struct names event_type_names;
extern const struct record event_records[EVENT_SLOTS];

static inline void *field_at(const struct field *field, void *record)
{
    return (char *)record + field->offset;
}

static inline const void *field_in(const struct field *field, const void *record)
{
    return (const char *)record + field->offset;
}

static inline bool field_is_flag(const struct field *field)
{
    return field->kind >= FIELD_FLAG && field->kind <= FIELD_MAYBE_FLAG;
}

/* A flag of any kind, as it is written. */
static inline bool field_flag(const struct field *field, const void *record)
{
    if (field->kind == FIELD_MAYBE_FLAG)
        return ((const struct maybe *)field_in(field, record))->value != 0;
    return *(const bool *)field_in(field, record) == (field->kind == FIELD_FLAG);
}

static inline int32_t field_spot(const struct field *field, const void *record)
{
    return *(const int32_t *)((const char *)record + field->beside);
}

static inline void field_set_spot(const struct field *field, void *record, int32_t spot)
{
    *(int32_t *)field_at(field, record) = field->least;
    *(int32_t *)((char *)record + field->beside) = spot;
}

static inline struct list field_list(const struct field *field, const void *record)
{
    struct list list;
    memcpy(&list, field_in(field, record), sizeof list);
    return list;
}

static inline void field_set_list(const struct field *field, void *record, struct list list)
{
    memcpy(field_at(field, record), &list, sizeof list);
}

/* Whether the field holds its default, and so is left out of the canonical bytes. */
bool field_is_default(const struct field *field, const void *record);

/* Whatever makes an event from outside input calls this last, a nested event included. It checks
 * each field's range and all that can be checked without the game, then makes the event canonical:
 * spelled-out defaults go, maps are sorted, answers take their proper spelling. */
enum status event_finish(struct event *event, struct arena *arena, struct error *error);

/* The name of the first field in which two finished events differ, or NULL if they are the same. */
const char *event_difference(const struct event *a, const struct event *b);

/* A deep copy, with its texts and lists in the arena. False if memory ran out. */
bool event_copy(struct event *copy, const struct event *event, struct arena *arena);

/* The set of factions that the event names anywhere, a nested event included. */
uint32_t event_factions(const struct event *event);

#endif
