#include "log/formats/fields.h"

#include <assert.h>
#include <stdio.h>

#include "core/base/spelling.h"
#include "core/base/utf8.h"
#include "core/limits.h"
#include "core/ruleset.h"
#include "log/formats/json/json.h"
#include "log/formats/notation/typed_text.h"

static const struct field envelope_fields[] = {
    {.name = "game",
     .kind = FIELD_TEXT,
     .offset = offsetof(struct entry, game),
     .least = 1,
     .most = LIMIT_ID_BYTES,
     .meaning = "The game's id; by default the latest header's."},
    {.name = "seq",
     .kind = FIELD_MAYBE,
     .offset = offsetof(struct entry, seq),
     .most = LIMIT_EVENTS - 1,
     .meaning = "Its place in the game, which is checked."},
};

const struct record envelope_record = {envelope_fields, LENGTH(envelope_fields),
                                       sizeof(struct entry), "Where an event stands."};

const struct record *ruleset_line_record(struct ruleset_line *line)
{
    memcpy(line->fields, event_records[EVENT_RULING].fields, sizeof line->fields);
    line->fields[0].name = "name";
    line->fields[0].flags = FIELD_REQUIRED;
    line->fields[0].meaning = "The ruleset's name.";
    line->fields[1].name = "answers";
    line->fields[1].meaning = "Its answers; the others are those of standard.";
    line->record =
        (struct record){line->fields, LENGTH(line->fields), sizeof(struct event),
                        "A user's ruleset, before a game that names it. It is no event."};
    return &line->record;
}

void parsing_free(struct parsing *parsing)
{
    buffer_free(&parsing->rows);
    buffer_free(&parsing->pairs);
    buffer_free(&parsing->scratch);
}

static int search_names(const void *names, struct span word)
{
    return names_find(names, word.bytes, word.size, NAME_WHOLE);
}

static int search_fields(const void *set, struct span word)
{
    const struct record *record = set;
    for (size_t i = 0; i < record->field_count; i++) {
        if (typed_spells(word, record->fields[i].name))
            return (int)i;
    }
    return -1;
}

int fields_find_name(struct parsing *parsing, const struct names *names, struct span word)
{
    return word_meaning(&parsing->words, names, word, search_names);
}

static enum status read_name(struct parsing *parsing, const struct names *names, struct span word,
                             enum name_style style, int32_t *value)
{
    int found = fields_find_name(parsing, names, word);
    if (found < 0)
        return names_parse(names, word.bytes, word.size, style, value, parsing->error);
    *value = found;
    return STATUS_OK;
}

/* A place comes before a territory, so that `arrak` is `arrakis`. */
static enum status read_place(struct parsing *parsing, const struct field *field, struct span word,
                              enum name_style style, void *values)
{
    const struct names *names = field->names;
    bool is_place = fields_find_name(parsing, names, word) >= 0;
    bool is_territory = memchr(word.bytes, '@', word.size) ||
                        (!is_place && fields_find_name(parsing, &territory_names, word) >= 0 &&
                         !names_could_be(names, word.bytes, word.size, style));
    if (!is_place && !is_territory) {
        int nearness = names_nearness(names, word.bytes, word.size, style);
        is_place = nearness >= names_nearness(&territory_names, word.bytes, word.size, style) &&
                   names != &arrakis_names;
        is_place |= names_find(names, word.bytes, word.size, style) >= 0;
    }
    if (is_place)
        return read_name(parsing, names, word, style, field_at(field, values));
    int32_t spot = 0;
    TRY(spot_parse(word.bytes, word.size, style, &spot, parsing->error));
    field_set_spot(field, values, spot);
    return STATUS_OK;
}

enum status fields_start(struct parsing *parsing, struct span word, enum name_style style,
                         struct event *event, struct scope *scope)
{
    *scope = (struct scope){.values = event};
    event->type = fields_find_name(parsing, &event_type_names, word);
    if (event->type < 0 && typed_spells(word, "ruleset")) {
        event->type = TYPE_RULESET;
        scope->record = ruleset_line_record(&parsing->ruleset_line);
        return STATUS_OK;
    }
    if (event->type < 0)
        TRY(read_name(parsing, &event_type_names, word, style, &event->type));
    scope->record = &event_records[event->type];
    return STATUS_OK;
}

struct name_list {
    char text[ERROR_MESSAGE_BYTES / 4];
    size_t size, count;
};

static void list_name(struct name_list *list, const char *name)
{
    if (list->size < sizeof list->text)
        list->size += (size_t)snprintf(list->text + list->size, sizeof list->text - list->size,
                                       "%s%s", list->count > 0 ? ", " : "", name);
    list->count++;
}

static enum status choose_by_prefix(struct span name, enum name_style style, struct scope *scopes,
                                    size_t scope_count, const struct field **field,
                                    struct scope **scope, struct error *error)
{
    struct name_list all = {0};
    struct name_list begun = {0};
    struct suggestion suggestion = suggestion_start(name.bytes, name.size);
    for (struct scope *in = scopes; in < scopes + scope_count; in++) {
        for (size_t i = 0; i < in->record->field_count; i++) {
            const struct field *offered = &in->record->fields[i];
            list_name(&all, offered->name);
            suggestion_offer(&suggestion, offered->name);
            if (style != NAME_PREFIX ||
                spelling_compare(name.bytes, name.size, offered->name) != SPELLING_PREFIX)
                continue;
            int age = begun.count == 0
                          ? 0
                          : ((*field)->flags & FIELD_ADDED) - (offered->flags & FIELD_ADDED);
            if (age > 0)
                begun = (struct name_list){0};
            if (age >= 0) {
                list_name(&begun, offered->name);
                *field = offered;
                *scope = in;
            }
        }
    }
    if (begun.count == 1)
        return STATUS_OK;
    struct excerpt shown = error_excerpt(name.bytes, name.size);
    if (begun.count > 1)
        return error_input(error, "ambiguous field `%s`: it could be %s", shown.text, begun.text);
    if (suggestion.word)
        return error_input(error, "unknown field `%s`; did you mean `%s`?", shown.text,
                           suggestion.word);
    return error_input(error, "unknown field `%s`; expected one of %s", shown.text, all.text);
}

enum status fields_choose(struct parsing *parsing, struct span name, enum name_style style,
                          struct scope *scopes, size_t scope_count, const struct field **field,
                          struct scope **scope)
{
    int index = -1;
    for (size_t i = 0; index < 0 && i < scope_count; i++) {
        *scope = &scopes[i];
        index = word_meaning(&parsing->words, scopes[i].record, name, search_fields);
    }
    if (index < 0) {
        TRY(choose_by_prefix(name, style, scopes, scope_count, field, scope, parsing->error));
        index = (int)(*field - (*scope)->record->fields);
    }
    *field = &(*scope)->record->fields[index];
    assert((size_t)index < (*scope)->record->field_count &&
           (size_t)index < 8 * sizeof(*scope)->seen);
    if ((*scope)->seen & BIT(index))
        return error_input(parsing->error, "`%s` is given twice", (*field)->name);
    (*scope)->seen |= BIT(index);
    return STATUS_OK;
}

struct expectation fields_expectation(const struct field *field)
{
    static const char *const plain[] = {
        [FIELD_FLAG] = "true or false",
        [FIELD_FLAG_ON] = "true or false",
        [FIELD_TEXT] = "a text",
        [FIELD_FACTIONS] = "a list of factions",
        [FIELD_MAYBE_FLAG] = "true or false",
        [FIELD_ROWS] = "a list of rows",
        [FIELD_EVENT] = "an event",
    };
    struct expectation words;
    if (field->kind == FIELD_NUMBER || field->kind == FIELD_MAYBE)
        snprintf(words.text, sizeof words.text, "a whole number from %d to the limit of %d",
                 field->least, field->most);
    else if (field->names == &arrakis_names)
        snprintf(words.text, sizeof words.text, "a territory such as `cielago_north@2`");
    else if (field->kind == FIELD_NAME && set_size(field->names->allowed) == 2)
        snprintf(words.text, sizeof words.text, "`%s` or `%s`",
                 field->names->words[set_least(field->names->allowed)],
                 field->names->words[set_most(field->names->allowed)]);
    else if (field->kind == FIELD_NAME || field->kind == FIELD_PLACE)
        snprintf(words.text, sizeof words.text, "a name such as `%s`",
                 field->names->words[set_least(field->names->allowed)]);
    else if (field->kind == FIELD_MAP)
        snprintf(words.text, sizeof words.text, "a map from %s to %s",
                 field->record->fields[0].name, field->record->fields[1].name);
    else
        snprintf(words.text, sizeof words.text, "%s", plain[field->kind]);
    return words;
}

static enum status refuse(const struct field *field, struct span word, struct error *error)
{
    return error_input(error, "`%s` is `%s`; expected %s", field->name,
                       error_excerpt(word.bytes, word.size).text, fields_expectation(field).text);
}

static struct span trimmed(struct span word)
{
    for (; word.size > 0 && word.bytes[0] == ' '; word.size--)
        word.bytes++;
    while (word.size > 0 && word.bytes[word.size - 1] == ' ')
        word.size--;
    return word;
}

static enum status read_number(const struct field *field, struct span word, int32_t *number,
                               struct error *error)
{
    int64_t value = word.size == 1 ? word.bytes[0] - '0' : -1;
    if (value < 0 || value > 9) {
        struct span digits = trimmed(word);
        if (!json_whole_number(digits.bytes, digits.size, &value))
            return refuse(field, word, error);
    }
    if (value < field->least || value > field->most)
        return refuse(field, word, error);
    *number = (int32_t)value;
    return STATUS_OK;
}

/* A dial may be written with its half, as `5.5`. */
static enum status read_dial(const struct field *field, struct span word, void *values,
                             struct error *error)
{
    static const char *const halves[] = {".5", "\xc2\xbd"};
    for (size_t i = 0; i < LENGTH(halves); i++) {
        size_t size = strlen(halves[i]);
        if (word.size < size || memcmp(word.bytes + word.size - size, halves[i], size) != 0 ||
            word.bytes[0] == '-')
            continue;
        *((bool *)values + field->beside) = true;
        word =
            word.size > size ? (struct span){word.bytes, word.size - size} : (struct span){"0", 1};
        break;
    }
    return read_number(field, word, field_at(field, values), error);
}

static enum status read_flag(const struct field *field, struct span word, void *member,
                             struct error *error)
{
    bool on = typed_spells(word, "true") || typed_spells(word, "yes");
    if (!on && !typed_spells(word, "false") && !typed_spells(word, "no"))
        return refuse(field, word, error);
    if (field->kind == FIELD_MAYBE_FLAG)
        *(struct maybe *)member = given(on);
    else if (on == (field->kind == FIELD_FLAG))
        *(bool *)member = true;
    else if (*(bool *)member)
        return error_input(error, "`%s` is false, but the number has a half", field->name);
    return STATUS_OK;
}

static enum status read_text(struct parsing *parsing, const struct field *field, struct span word,
                             const char **text)
{
    if (word.size > (size_t)field->most)
        return error_input(parsing->error, "`%s` has %zu bytes, past the limit of %s", field->name,
                           word.size, input_size_words((uint64_t)field->most).text);
    if (word.size < (size_t)field->least)
        return error_input(parsing->error, "`%s` is empty", field->name);
    if (memchr(word.bytes, '\0', word.size))
        return error_input(parsing->error, "`%s` holds a NUL, which no text may", field->name);
    size_t valid = utf8_valid_size(word.bytes, word.size);
    if (valid < word.size)
        return error_input(parsing->error, "`%s` is not UTF-8 from `%s` on; save the file as UTF-8",
                           field->name, error_excerpt(word.bytes + valid, word.size - valid).text);
    *text = arena_text(parsing->arena, word.bytes, word.size);
    return *text ? STATUS_OK : error_memory(parsing->error);
}

static enum status add_faction(struct parsing *parsing, const struct field *field, struct span word,
                               enum name_style style, struct faction_list *list)
{
    int32_t faction = 0;
    TRY(read_name(parsing, field->names, word, style, &faction));
    if (memchr(list->items, faction, list->count))
        return error_input(parsing->error, "`%s` names `%s` twice", field->name,
                           field->names->words[faction]);
    assert(list->count < LENGTH(list->items));
    list->items[list->count++] = (uint8_t)faction;
    return STATUS_OK;
}

enum status fields_set(struct parsing *parsing, const struct field *field, void *values,
                       struct span word, enum name_style style)
{
    void *member = field_at(field, values);
    switch ((enum field_kind)field->kind) {
    case FIELD_NAME:
        return read_name(parsing, field->names, word, style, member);
    case FIELD_PLACE:
        return read_place(parsing, field, word, style, values);
    case FIELD_MAYBE:
    case FIELD_NUMBER:
        if (field->kind == FIELD_MAYBE)
            ((struct maybe *)member)->given = true;
        return field->beside ? read_dial(field, word, values, parsing->error)
                             : read_number(field, word, member, parsing->error);
    case FIELD_MAYBE_FLAG:
    case FIELD_FLAG:
    case FIELD_FLAG_ON:
        return read_flag(field, word, member, parsing->error);
    case FIELD_TEXT:
        return read_text(parsing, field, word, member);
    case FIELD_FACTIONS:
        return add_faction(parsing, field, word, style, member);
    default:
        return refuse(field, word, parsing->error);
    }
}

enum status fields_check_rows(const struct field *field, size_t count, struct error *error)
{
    if (count > (size_t)field->most)
        return error_input(error, "`%s` is past the limit of %d rows", field->name, field->most);
    return STATUS_OK;
}

enum status fields_add_row(struct parsing *parsing, const struct field *field, struct buffer *rows,
                           void **row)
{
    size_t size = field->record->size;
    TRY(fields_check_rows(field, rows->size / size + 1, parsing->error));
    if (!buffer_reserve(rows, size))
        return error_memory(parsing->error);
    *row = memset(rows->bytes + rows->size, 0, size);
    rows->size += size;
    return STATUS_OK;
}

enum status fields_keep_rows(struct parsing *parsing, const struct field *field,
                             const struct buffer *rows, void *values)
{
    const char *kept = arena_text(parsing->arena, rows->bytes, rows->size);
    field_set_list(field, values,
                   (struct list){kept, (uint32_t)(rows->size / field->record->size)});
    return kept ? STATUS_OK : error_memory(parsing->error);
}

enum status fields_check_given(const struct scope *scope, struct error *error)
{
    for (size_t i = 0; i < scope->record->field_count; i++) {
        const struct field *field = &scope->record->fields[i];
        if ((field->flags & FIELD_REQUIRED) && !(scope->seen & BIT(i)))
            return error_input(error, "`%s` is missing; expected %s", field->name,
                               fields_expectation(field).text);
    }
    return STATUS_OK;
}

static enum status finish_ruleset(struct parsing *parsing, struct entry *entry)
{
    const struct ruling_event *line = &entry->event.ruling;
    if (entry->game || entry->seq.given)
        return error_input(parsing->error, "a `ruleset` line is no event, and has no `%s`",
                           entry->game ? "game" : "seq");
    entry->event.type = EVENT_RULING;
    TRY(event_finish(&entry->event, parsing->arena, parsing->error));
    TRY(ruleset_check_name(line->rules, parsing->error));
    struct named_answers *ruleset = arena_allocate(parsing->arena, sizeof *ruleset);
    if (!ruleset)
        return error_memory(parsing->error);
    ruleset->name = line->rules;
    answers_standard(&ruleset->answers);
    for (size_t i = 0; i < line->set.count; i++)
        TRY(answers_set(&ruleset->answers, line->set.items[i].question, line->set.items[i].answer,
                        parsing->error));
    entry->kind = ENTRY_RULESET;
    entry->ruleset = ruleset;
    return STATUS_OK;
}

enum status fields_finish(struct parsing *parsing, struct entry *entry)
{
    struct event *event = &entry->event;
    if (event->type == TYPE_RULESET)
        return finish_ruleset(parsing, entry);
    if (event->type == EVENT_CORRECTION && event->correction.event &&
        event->correction.event->type == TYPE_RULESET)
        return error_input(parsing->error, "a correction cannot supply a `ruleset` line");
    TRY(event_finish(event, parsing->arena, parsing->error));
    entry->kind = ENTRY_EVENT;
    if (event->type == EVENT_GAME && entry->game && strcmp(entry->game, event->game.id) != 0)
        return error_input(parsing->error, "`game` is `%s`, but this header's `id` is `%s`",
                           error_excerpt_of(entry->game).text,
                           error_excerpt_of(event->game.id).text);
    return STATUS_OK;
}
