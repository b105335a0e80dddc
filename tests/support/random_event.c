#include "tests/support/random_event.h"

#include <stdlib.h>

#include "core/questions.h"

enum { MOST_PARTS = 5, MOST_ROWS = 4, MOST_TRIES = 10000 };

static void fill_record(struct random *random, const struct record *record, void *values,
                        struct arena *arena);

static void *must(void *allocated)
{
    if (!allocated)
        abort();
    return allocated;
}

static const char *random_text(struct random *random, const struct field *field,
                               struct arena *arena)
{
    static const char *const parts[] = {
        "word",   "7",      " ",          "\"",      "\\",     "#",      "/",
        "//",     ":",      ",",          "=",       "\n",     "\r",     "\t",
        "\x1b",   "\x7f",   "'",          "-",       "{",      "[",      "null",
        "prime",  "seq=1",  "\u00e9",     "\u00a0",  "\u201c", "\u201d", "\u2018",
        "\u2028", "\ufeff", "\U0001f3dc", "request", "```"};
    if (field->tag == TAG_AT)
        return random_one_in(random, 2) ? "2026-03-01T09:30:05.123Z" : "2026-03-01 09:30:05+01:00";
    const char *text = "";
    for (int left = random_below(random, MOST_PARTS) + (field->least > 0); left > 0; left--)
        text = must(arena_format(arena, "%s%s", text, parts[random_below(random, LENGTH(parts))]));
    return text;
}

static int32_t random_name(struct random *random, const struct names *names)
{
    int value = 0;
    do
        value = random_below(random, names->count);
    while (!names_allow(names, value));
    return value;
}

static int32_t random_spot(struct random *random)
{
    int spot = 0;
    while (!is_spot(spot))
        spot = random_below(random, SPOT_SLOTS);
    return spot;
}

static int32_t random_number(struct random *random, int32_t least, int32_t most)
{
    if (random_one_in(random, 2))
        return random_one_in(random, 2) ? least : most;
    return least + random_below(random, most - least + 1);
}

static void fill_setting(struct random *random, struct setting *setting, struct arena *arena)
{
    int question = random_below(random, QUESTION_COUNT);
    const struct question *asked = &questions[question];
    int32_t answer = asked->answer_count == 0
                         ? random_number(random, 0, asked->most)
                         : asked->answers[random_below(random, asked->answer_count)];
    setting->question = asked->key;
    setting->answer = must(arena_format(arena, "%s", answer_word(question, answer).text));
}

static void fill_list(struct random *random, const struct field *field, void *values,
                      struct arena *arena)
{
    int32_t count =
        random_number(random, field->least, field->most < MOST_ROWS ? field->most : MOST_ROWS);
    char *rows = must(arena_allocate(arena, (size_t)count * field->record->size));
    for (int32_t i = 0; i < count; i++) {
        void *row = rows + (size_t)i * field->record->size;
        if (field->record->fields[0].kind == FIELD_TEXT)
            fill_setting(random, row, arena);
        else
            fill_record(random, field->record, row, arena);
    }
    field_set_list(field, values, (struct list){rows, (uint32_t)count});
}

static void fill_factions(struct random *random, const struct field *field,
                          struct faction_list *list)
{
    for (int32_t count = random_number(random, field->least, field->most); list->count < count;) {
        int32_t faction = random_name(random, field->names);
        if (!memchr(list->items, faction, list->count))
            list->items[list->count++] = (uint8_t)faction;
    }
}

static void fill_field(struct random *random, const struct field *field, void *values,
                       struct arena *arena)
{
    void *member = field_at(field, values);
    switch ((enum field_kind)field->kind) {
    case FIELD_NAME:
        *(int32_t *)member = random_name(random, field->names);
        break;
    case FIELD_PLACE:
        *(int32_t *)member = random_name(random, field->names);
        if (*(int32_t *)member == field->least && !random_one_in(random, 3))
            field_set_spot(field, values, random_spot(random));
        break;
    case FIELD_NUMBER:
        *(int32_t *)member = random_number(random, field->least, field->most);
        break;
    case FIELD_MAYBE:
    case FIELD_MAYBE_FLAG:
        *(struct maybe *)member = given(random_number(random, field->least, field->most));
        break;
    case FIELD_FLAG:
    case FIELD_FLAG_ON:
        *(bool *)member = true;
        break;
    case FIELD_TEXT:
        *(const char **)member = random_text(random, field, arena);
        break;
    case FIELD_FACTIONS:
        fill_factions(random, field, member);
        break;
    case FIELD_ROWS:
    case FIELD_MAP:
        fill_list(random, field, values, arena);
        break;
    case FIELD_EVENT: {
        struct event *nested = must(arena_allocate(arena, sizeof *nested));
        *nested = random_event(random, random_name(random, &event_type_names), arena);
        *(const struct event **)member = nested;
        break;
    }
    }
}

static void fill_record(struct random *random, const struct record *record, void *values,
                        struct arena *arena)
{
    for (size_t i = 0; i < record->field_count; i++) {
        if ((record->fields[i].flags & FIELD_REQUIRED) || random_one_in(random, 2))
            fill_field(random, &record->fields[i], values, arena);
    }
}

struct event random_event(struct random *random, int type, struct arena *arena)
{
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        struct event event = {.type = type};
        struct error error;
        fill_record(random, &event_records[type], &event, arena);
        if (event_finish(&event, arena, &error) == STATUS_OK)
            return event;
    }
    abort();
}
