/* JSON and the notation are written by one walk of the event table each, with defaults left out. */
#include "log/formats/writer.h"

#include <stdlib.h>

#include "core/ruleset.h"
#include "log/formats/json/json.h"
#include "log/formats/notation/notation.h"
#include "log/formats/packed.h"

static const char *const form_words[] = {
    [FORM_JSONL] = "jsonl", [FORM_DUNE] = "dune", [FORM_MSGPACK] = "msgpack"};

const struct names log_form_names = {"format", form_words, FORM_SLOTS, BIT(FORM_SLOTS) - 1,
                                     NULL,     0};

static void write_number(struct buffer *out, int32_t number)
{
    if (number < 0)
        buffer_add_byte(out, '-');
    number = abs(number);
    if (number >= 10)
        write_number(out, number / 10);
    buffer_add_byte(out, '0' + number % 10);
}

/* A text that the notation can leave unquoted wherever it stands. */
static bool is_bare_word(const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-:";
    return text[0] != '\0' && text[0] != ':' && text[strspn(text, plain)] == '\0';
}

static void write_name(struct buffer *out, enum log_form form, const char *name)
{
    if (form == FORM_JSONL)
        buffer_add_byte(out, '"');
    buffer_add_text(out, name);
    if (form == FORM_JSONL)
        buffer_add_byte(out, '"');
}

static void write_value(struct buffer *out, enum log_form form, const struct field *field,
                        const void *values);
static void write_json_fields(struct buffer *out, const struct record *record, const void *values,
                              bool first);

static void write_item(struct buffer *out, enum log_form form, const struct field *field,
                       const void *values, size_t index)
{
    if (field->kind == FIELD_FACTIONS) {
        const struct faction_list *list = field_in(field, values);
        write_name(out, form, field->names->words[list->items[index]]);
        return;
    }
    const void *row = (const char *)field_list(field, values).items + index * field->record->size;
    if (field->kind == FIELD_MAP) {
        write_value(out, form, &field->record->fields[0], row);
        buffer_add_byte(out, ':');
        write_value(out, form, &field->record->fields[1], row);
    } else {
        buffer_add_byte(out, '{');
        write_json_fields(out, field->record, row, true);
    }
}

static void write_items(struct buffer *out, enum log_form form, const struct field *field,
                        const void *values)
{
    size_t count = field->kind == FIELD_FACTIONS
                       ? ((const struct faction_list *)field_in(field, values))->count
                       : field_list(field, values).count;
    if (form == FORM_JSONL)
        buffer_add_byte(out, field->kind == FIELD_MAP ? '{' : '[');
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            buffer_add_byte(out, ',');
        write_item(out, form, field, values, i);
    }
    if (form == FORM_JSONL)
        buffer_add_byte(out, field->kind == FIELD_MAP ? '}' : ']');
}

/* Rows and nested events come here only in JSON. */
static void write_value(struct buffer *out, enum log_form form, const struct field *field,
                        const void *values)
{
    const void *member = field_in(field, values);
    switch ((enum field_kind)field->kind) {
    case FIELD_NAME:
    case FIELD_PLACE:
        if (field->kind == FIELD_PLACE && field_spot(field, values))
            write_name(out, form, spot_word(field_spot(field, values)).text);
        else
            write_name(out, form, field->names->words[*(const int32_t *)member]);
        break;
    case FIELD_NUMBER:
    case FIELD_MAYBE:
        write_number(out, *(const int32_t *)member);
        break;
    case FIELD_FLAG:
    case FIELD_FLAG_ON:
    case FIELD_MAYBE_FLAG:
        buffer_add_text(out, field_flag(field, values) ? "true" : "false");
        break;
    case FIELD_TEXT:
        if (form == FORM_DUNE && is_bare_word(*(const char *const *)member))
            buffer_add_text(out, *(const char *const *)member);
        else
            json_write_string(out, *(const char *const *)member);
        break;
    case FIELD_FACTIONS:
    case FIELD_ROWS:
    case FIELD_MAP:
        write_items(out, form, field, values);
        break;
    case FIELD_EVENT:
        writer_json(out, *(const struct event *const *)member);
        break;
    }
}

static bool is_written(const struct field *field, const void *values)
{
    return (field->flags & FIELD_REQUIRED) || !field_is_default(field, values);
}

/* Ends the object too. */
static void write_json_fields(struct buffer *out, const struct record *record, const void *values,
                              bool first)
{
    for (size_t i = 0; i < record->field_count; i++) {
        const struct field *field = &record->fields[i];
        if (!is_written(field, values))
            continue;
        if (!first)
            buffer_add_byte(out, ',');
        first = false;
        write_name(out, FORM_JSONL, field->name);
        buffer_add_byte(out, ':');
        write_value(out, FORM_JSONL, field, values);
    }
    buffer_add_byte(out, '}');
}

/* A row that puts no counter at a place reads better with its 0. */
static bool shows_zero(const struct record *record, const struct field *field, const void *values)
{
    if (field->kind != FIELD_NUMBER || field == record->fields || field[-1].names != &place_names)
        return false;
    for (field++; field < record->fields + record->field_count; field++) {
        if (!field_is_default(field, values))
            return false;
    }
    return true;
}

static void write_notation_fields(struct buffer *out, const struct record *record,
                                  const void *values)
{
    const struct field *end = record->fields + record->field_count;
    for (const struct field *field = record->fields; field < end; field++) {
        if (notation_is_positional(field) &&
            (is_written(field, values) || shows_zero(record, field, values))) {
            buffer_add_byte(out, ' ');
            write_value(out, FORM_DUNE, field, values);
        }
    }
    const struct field *last = NULL;
    for (const struct field *field = record->fields; field < end; field++) {
        if (notation_is_positional(field) || field_is_default(field, values))
            continue;
        if (field->kind == FIELD_ROWS || field->kind == FIELD_EVENT) {
            last = field;
            continue;
        }
        buffer_add_byte(out, ' ');
        buffer_add_text(out, field->name);
        buffer_add_byte(out, '=');
        write_value(out, FORM_DUNE, field, values);
    }
    if (last && last->kind == FIELD_EVENT) {
        buffer_add_text(out, " : ");
        writer_notation(out, *(const struct event *const *)field_in(last, values));
    }
    struct list rows =
        last && last->kind == FIELD_ROWS ? field_list(last, values) : (struct list){0};
    for (size_t i = 0; i < rows.count; i++) {
        buffer_add_text(out, " /");
        write_notation_fields(out, last->record, (const char *)rows.items + i * last->record->size);
    }
}

static void write_line(struct buffer *out, enum log_form form, const char *type,
                       const struct record *record, const struct event *event)
{
    if (form == FORM_JSONL)
        buffer_add_text(out, "{\"type\":");
    write_name(out, form, type);
    if (form == FORM_JSONL)
        write_json_fields(out, record, event, false);
    else
        write_notation_fields(out, record, event);
}

static void write_event(struct buffer *out, enum log_form form, const struct event *event)
{
    assert(event->type > 0 && event->type < EVENT_SLOTS);
    write_line(out, form, event_type_names.words[event->type], &event_records[event->type], event);
}

void writer_json(struct buffer *out, const struct event *event)
{
    write_event(out, FORM_JSONL, event);
}

void writer_notation(struct buffer *out, const struct event *event)
{
    write_event(out, FORM_DUNE, event);
}

void writer_plain(struct buffer *out, const struct event *event)
{
    struct event plain = *event;
    struct event supplied;
    plain.key = plain.at = NULL;
    if (event->type == EVENT_CORRECTION && event->correction.event) {
        supplied = *event->correction.event;
        supplied.key = supplied.at = NULL;
        plain.correction.event = &supplied;
    }
    writer_notation(out, &plain);
}

static void write_ruleset(struct buffer *out, enum log_form form,
                          const struct named_answers *ruleset)
{
    int sorted[QUESTION_COUNT];
    struct answer_word words[QUESTION_COUNT];
    struct setting set[QUESTION_COUNT];
    size_t count = ruleset_differences(&ruleset->answers, sorted);
    for (size_t i = 0; i < count; i++) {
        words[i] = answer_word(sorted[i], ruleset->answers.to[sorted[i]]);
        set[i] = (struct setting){questions[sorted[i]].key, words[i].text};
    }
    struct event event = {.ruling = {.rules = ruleset->name, .set = {set, (uint32_t)count}}};
    struct ruleset_line line;
    const struct record *record = ruleset_line_record(&line);
    if (form == FORM_JSONL)
        line.fields[1].flags = FIELD_REQUIRED;
    write_line(out, form, "ruleset", record, &event);
    buffer_add_byte(out, '\n');
}

void writer_game(struct buffer *out, enum log_form form, const struct game_log *log,
                 const struct named_answers *rulesets, size_t ruleset_count)
{
    if (form == FORM_MSGPACK) {
        packed_write(out, log, rulesets, ruleset_count);
        return;
    }
    for (size_t i = 0; i < ruleset_count; i++)
        write_ruleset(out, form, &rulesets[i]);
    for (size_t seq = 0; seq < log->count; seq++) {
        write_event(out, form, &log->events[seq]);
        buffer_add_byte(out, '\n');
    }
}
