/* The line is not cut into tokens first, since what ends a value depends on its field: a name may
 * be several words and stops at a comma, while a text may hold commas, colons and slashes. */
#include "log/formats/notation/notation.h"

#include "log/formats/json/json.h"
#include "log/formats/notation/typed_text.h"

enum { MOST_NAME_WORDS = 4 };

static const char value_ends[] = ",/:=#";
static const char opening_single_quote[] = "\xe2\x80\x98";
static const char closing_single_quote[] = "\xe2\x80\x99";

struct cursor {
    struct parsing *parsing;
    const char *at, *end;
};

/* An event that is being read. Its scopes are the open row's, its own, and where it stands. */
enum { ROW, OWN, ENVELOPE, SCOPES };

struct draft {
    struct scope scopes[SCOPES];
    size_t first, last; /* of the scopes in use */
    const struct field *list;
};

static enum status read_event(struct cursor *cursor, struct event *event, struct entry *entry);

static size_t match(const struct cursor *cursor, const char *at, const char *text)
{
    size_t size = strlen(text);
    return (size_t)(cursor->end - at) >= size && memcmp(at, text, size) == 0 ? size : 0;
}

/* Moves to what comes next, and makes that the place of any error. */
static void advance(struct cursor *cursor)
{
    cursor->at = typed_skip_blanks(cursor->at, cursor->end);
    cursor->parsing->culprit = cursor->at;
}

static bool take(struct cursor *cursor, const char *mark)
{
    const char *at = typed_skip_blanks(cursor->at, cursor->end);
    if (!match(cursor, at, mark))
        return false;
    cursor->at = at + 1;
    return true;
}

static bool at_end(const struct cursor *cursor)
{
    return typed_is_comment(cursor->at, cursor->end);
}

/* `ends` has no letter. */
static struct span word_at(const struct cursor *cursor, const char *start, const char *ends)
{
    const char *at = start;
    while (at < cursor->end &&
           (typed_is_letter(*at) || (!typed_blank(at, cursor->end) && !(*at && strchr(ends, *at)))))
        at++;
    return (struct span){start, (size_t)(at - start)};
}

static size_t double_quote(const struct cursor *cursor, const char *at)
{
    return match(cursor, at, "\"") + typed_curly_quote(at, cursor->end);
}

static size_t opening_quote(const struct cursor *cursor)
{
    return double_quote(cursor, cursor->at) + match(cursor, cursor->at, opening_single_quote);
}

static size_t closing_quote(const struct cursor *cursor, const char *at)
{
    return match(cursor, cursor->at, opening_single_quote) ? match(cursor, at, closing_single_quote)
                                                           : double_quote(cursor, at);
}

/* Straight quotes pair as in JSON. Any others close where a word ends, to leave apostrophes alone.
 */
static const char *find_closing_quote(const struct cursor *cursor)
{
    const char *start = cursor->at + opening_quote(cursor);
    for (const char *at = start; *cursor->at == '"' && at < cursor->end; at++) {
        if (*at == '"')
            return at;
        at += *at == '\\' && at + 1 < cursor->end;
    }
    size_t inner = 0;
    for (const char *at = start; at < cursor->end; at++) {
        size_t width = closing_quote(cursor, at);
        bool ends_word = width > 0 && word_at(cursor, at + width, ",/:").size == 0;
        if (ends_word && inner == 0)
            return at;
        if (width > 0 && at[-1] == ' ' && !ends_word)
            inner++;
        else if (width > 0 && inner > 0)
            inner--;
        at += *at == '\\' && at + 1 < cursor->end;
    }
    return NULL;
}

static enum status unescape(struct parsing *parsing, struct span *text)
{
    struct buffer *string = &parsing->scratch;
    buffer_clear(string);
    buffer_add_byte(string, '"');
    for (size_t i = 0; i < text->size; i++) {
        if (text->bytes[i] == '"' || text->bytes[i] == '\t') {
            buffer_add_text(string, text->bytes[i] == '"' ? "\\\"" : "\\t");
        } else {
            size_t width = text->bytes[i] == '\\' && i + 1 < text->size ? 2 : 1;
            buffer_add(string, text->bytes + i, width);
            i += width - 1;
        }
    }
    buffer_add_byte(string, '"');
    if (string->failed)
        return error_memory(parsing->error);
    const struct json *value = NULL;
    if (json_parse(string->bytes, string->size, 0, parsing->arena, &value, parsing->error) !=
        STATUS_OK)
        return error_prefix(parsing->error, "in quoted text, where a backslash is written twice");
    *text = (struct span){value->text, value->size};
    return STATUS_OK;
}

static enum status read_quoted(struct cursor *cursor, struct span *text)
{
    const char *start = cursor->at + opening_quote(cursor);
    const char *closing = find_closing_quote(cursor);
    if (!closing)
        return error_input(cursor->parsing->error, "this quote is never closed");
    cursor->at = closing + closing_quote(cursor, closing);
    *text = (struct span){start, (size_t)(closing - start)};
    return memchr(text->bytes, '\\', text->size) ? unescape(cursor->parsing, text) : STATUS_OK;
}

/* The most words from `first` on that make one whole name, such as `Giedi Prime`; else `first`. */
static struct span longest_name(const struct cursor *cursor, const struct field *field,
                                struct span first)
{
    struct span name = first;
    const char *end = first.bytes + first.size;
    for (int words = 1; words < MOST_NAME_WORDS; words++) {
        if (memchr(first.bytes, '@', (size_t)(end - first.bytes)))
            break; /* a sector ends a name */
        struct span next = word_at(cursor, typed_skip_blanks(end, cursor->end), value_ends);
        end = next.bytes + next.size;
        if (next.size == 0 || !typed_is_letter(next.bytes[0]) || match(cursor, end, "="))
            break;
        struct span joined = {first.bytes, (size_t)(end - first.bytes)};
        if (fields_find_name(cursor->parsing, field->names, joined) >= 0 ||
            (field->kind == FIELD_PLACE &&
             territory_find(joined.bytes, joined.size, NAME_WHOLE) >= 0))
            name = joined;
    }
    return name;
}

/* `field` is NULL for a word that is passed over. */
static enum status read_word(struct cursor *cursor, const struct field *field, const char *ends,
                             struct span *word)
{
    if (opening_quote(cursor) > 0)
        return read_quoted(cursor, word);
    *word = word_at(cursor, cursor->at, ends);
    if (field && field->names && word->size > 0)
        *word = longest_name(cursor, field, *word);
    cursor->at += word->size;
    return STATUS_OK;
}

static enum status read_scalar(struct cursor *cursor, const struct field *field, const char *ends,
                               void *values)
{
    advance(cursor);
    if (opening_quote(cursor) == 0 && (at_end(cursor) || !word_at(cursor, cursor->at, ends).size))
        return error_input(cursor->parsing->error, "`%s` has no value; expected %s", field->name,
                           fields_expectation(field).text);
    struct span word;
    TRY(read_word(cursor, field, ends, &word));
    return fields_set(cursor->parsing, field, values, word, NAME_PREFIX);
}

static enum status read_map(struct cursor *cursor, const struct field *field, void *values)
{
    struct parsing *parsing = cursor->parsing;
    const struct field *pair = field->record->fields;
    buffer_clear(&parsing->pairs);
    do {
        void *row = NULL;
        TRY(fields_add_row(parsing, field, &parsing->pairs, &row));
        TRY(read_scalar(cursor, &pair[0], value_ends, row));
        if (!take(cursor, ":") && !take(cursor, "="))
            return error_input(parsing->error, "`%s` takes pairs, as %s:%s,%s:%s", field->name,
                               pair[0].name, pair[1].name, pair[0].name, pair[1].name);
        TRY(read_scalar(cursor, &pair[1], value_ends, row));
    } while (take(cursor, ","));
    return fields_keep_rows(parsing, field, &parsing->pairs, values);
}

static enum status read_value(struct cursor *cursor, const struct field *field, void *values)
{
    switch ((enum field_kind)field->kind) {
    case FIELD_TEXT:
        return read_scalar(cursor, field, "", values);
    case FIELD_FACTIONS:
        do
            TRY(read_scalar(cursor, field, value_ends, values));
        while (take(cursor, ","));
        return STATUS_OK;
    case FIELD_MAP:
        return read_map(cursor, field, values);
    case FIELD_ROWS:
        return error_input(cursor->parsing->error, "each row of `%s` follows a `/`", field->name);
    case FIELD_EVENT:
        return error_input(cursor->parsing->error, "`%s` follows a `:`", field->name);
    default:
        return read_scalar(cursor, field, "/:#", values);
    }
}

/* Takes `name=` if that comes next. */
static bool take_field_name(struct cursor *cursor, struct span *name)
{
    struct cursor ahead = *cursor;
    *name = word_at(cursor, cursor->at, "=,/:\"");
    ahead.at += name->size;
    if (name->size == 0 || !typed_is_letter(name->bytes[0]) || !take(&ahead, "="))
        return false;
    *cursor = ahead;
    return true;
}

/* What players call a faction's kind of counter. Only the whole word is known, so that a shortened
 * name means what it always has. */
static const struct counter_word {
    const char *word, *field;
    int faction;
} counter_words[] = {
    {"sardaukar", "elite", FACTION_EMPEROR}, {"fedaykin", "elite", FACTION_FREMEN},
    {"cyborgs", "elite", FACTION_IXIANS},    {"cyborg", "elite", FACTION_IXIANS},
    {"suboids", "normal", FACTION_IXIANS},   {"suboid", "normal", FACTION_IXIANS},
};

static const struct field *field_named(const struct record *record, const char *name)
{
    for (size_t i = 0; i < record->field_count; i++) {
        if (strcmp(record->fields[i].name, name) == 0)
            return &record->fields[i];
    }
    return NULL;
}

/* The faction that the open row or else the event has named so far; or 0. */
static int faction_so_far(const struct draft *draft)
{
    for (const struct scope *scope = &draft->scopes[draft->first]; scope <= &draft->scopes[OWN];
         scope++) {
        const struct field *field = field_named(scope->record, "faction");
        if (field)
            return *(const int32_t *)field_in(field, scope->values);
    }
    return 0;
}

static enum status translate_counters(const struct draft *draft, struct span *name,
                                      struct error *error)
{
    for (const struct counter_word *known = counter_words;
         known < counter_words + LENGTH(counter_words); known++) {
        if (!typed_spells(*name, known->word) ||
            !field_named(draft->scopes[draft->first].record, known->field))
            continue;
        int faction = faction_so_far(draft);
        if (faction && faction != known->faction)
            return error_input(error, "`%s` counts counters of `%s`; for `%s` write `%s`",
                               known->word, faction_names.words[known->faction],
                               faction_names.words[faction], known->field);
        *name = (struct span){known->field, strlen(known->field)};
        break;
    }
    return STATUS_OK;
}

static enum status read_named(struct cursor *cursor, struct draft *draft, struct span name)
{
    if (field_is_engines_own(name)) {
        cursor->at = typed_skip_blanks(cursor->at, cursor->end);
        return read_word(cursor, NULL, "", &name);
    }
    const struct field *field = NULL;
    struct scope *scope = NULL;
    TRY(translate_counters(draft, &name, cursor->parsing->error));
    TRY(fields_choose(cursor->parsing, name, NAME_PREFIX, draft->scopes + draft->first,
                      draft->last + 1 - draft->first, &field, &scope));
    return read_value(cursor, field, scope->values);
}

static enum status read_unnamed(struct cursor *cursor, struct scope *scope)
{
    const char *hint = "any other field is written name=value";
    for (size_t i = 0; i < scope->record->field_count; i++) {
        const struct field *field = &scope->record->fields[i];
        if (notation_is_positional(field) && !(scope->seen & BIT(i))) {
            scope->seen |= BIT(i);
            return read_value(cursor, field, scope->values);
        }
        if (field->kind == FIELD_ROWS)
            hint = "a row follows a `/`, and any other field is written name=value";
        if (field->kind == FIELD_FACTIONS && (scope->seen & BIT(i)))
            hint = "factions are joined by commas, and any other field is written name=value";
        if (field->kind == FIELD_TEXT && field->tag == TAG_TEXT && (scope->seen & BIT(i)))
            hint = "a text of several words goes in double quotes";
    }
    struct span word = word_at(cursor, cursor->at, "");
    return error_input(cursor->parsing->error, "`%s` is one word too many; %s",
                       error_excerpt(word.bytes, word.size).text, hint);
}

static const struct field *field_of_kind(const struct record *record, enum field_kind kind)
{
    for (size_t i = 0; i < record->field_count; i++) {
        if (record->fields[i].kind == kind)
            return &record->fields[i];
    }
    return NULL;
}

static enum status close_row(struct parsing *parsing, const struct draft *draft)
{
    return draft->first == ROW ? fields_check_given(&draft->scopes[ROW], parsing->error)
                               : STATUS_OK;
}

static enum status open_row(struct parsing *parsing, struct draft *draft)
{
    if (!draft->list)
        return error_input(parsing->error, "`/` starts a row, but this event has no list");
    TRY(close_row(parsing, draft));
    draft->first = ROW;
    draft->scopes[ROW] = (struct scope){.record = draft->list->record};
    return fields_add_row(parsing, draft->list, &parsing->rows, &draft->scopes[ROW].values);
}

static enum status close_draft(struct parsing *parsing, struct draft *draft)
{
    struct scope *own = &draft->scopes[OWN];
    TRY(close_row(parsing, draft));
    if (draft->list) {
        own->seen |= BIT(draft->list - own->record->fields);
        TRY(fields_keep_rows(parsing, draft->list, &parsing->rows, own->values));
    }
    return fields_check_given(own, parsing->error);
}

static enum status read_nested(struct cursor *cursor, const struct scope *scope, bool may_nest)
{
    struct parsing *parsing = cursor->parsing;
    const struct field *field = field_of_kind(scope->record, FIELD_EVENT);
    if (!field || !may_nest)
        return error_input(parsing->error, "`:` starts the event that a correction supplies, and "
                                           "none can stand here");
    struct event *nested = arena_allocate(parsing->arena, sizeof *nested);
    if (!nested)
        return error_memory(parsing->error);
    *(const struct event **)field_at(field, scope->values) = nested;
    return read_event(cursor, nested, NULL);
}

/* `entry` is NULL for a nested event, which has no `game` or `seq`. */
static enum status read_event(struct cursor *cursor, struct event *event, struct entry *entry)
{
    struct parsing *parsing = cursor->parsing;
    struct draft draft = {.first = OWN, .last = entry ? ENVELOPE : OWN};
    draft.scopes[ENVELOPE] = (struct scope){&envelope_record, entry, 0};
    advance(cursor);
    if (at_end(cursor))
        return error_input(parsing->error, "expected an event after the `:`");
    if (!typed_is_letter(*cursor->at))
        return error_input(parsing->error, "an event starts with its type%s, not with `%s`",
                           entry ? " or, in JSON, with `{`" : "",
                           error_excerpt(cursor->at, 1).text);
    struct span word;
    TRY(read_word(cursor, &(struct field){.names = &event_type_names}, value_ends, &word));
    TRY(fields_start(parsing, word, NAME_PREFIX, event, &draft.scopes[OWN]));
    draft.list = field_of_kind(draft.scopes[OWN].record, FIELD_ROWS);
    buffer_clear(&parsing->rows);
    for (advance(cursor); !at_end(cursor) && *cursor->at != ':'; advance(cursor)) {
        if (take(cursor, "/"))
            TRY(open_row(parsing, &draft));
        else if (take_field_name(cursor, &word))
            TRY(read_named(cursor, &draft, word));
        else
            TRY(read_unnamed(cursor, &draft.scopes[draft.first]));
    }
    TRY(close_draft(parsing, &draft));
    return take(cursor, ":") ? read_nested(cursor, &draft.scopes[OWN], entry != NULL) : STATUS_OK;
}

enum status notation_read(struct parsing *parsing, struct span line, struct entry *entry)
{
    struct cursor cursor = {parsing, line.bytes, line.bytes + line.size};
    TRY(read_event(&cursor, &entry->event, entry));
    parsing->culprit = typed_skip_blanks(line.bytes, cursor.end);
    return fields_finish(parsing, entry);
}
