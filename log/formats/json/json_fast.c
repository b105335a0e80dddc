/* Each function takes the place to read at and gives the place after, or NULL to give up. The line
 * ends in `}`, at `last`, which stops every scan but a string's. */
#include "log/formats/json/json_fast.h"

enum { MOST_DIGITS = 8 };

struct tidy_line {
    struct parsing *parsing;
    const char *last;
};

static int search_exact_name(const void *set, struct span word)
{
    const struct names *names = set;
    int value = names_find(names, word.bytes, word.size, NAME_WHOLE);
    const char *name = names_word(names, value);
    return name && strlen(name) == word.size && memcmp(name, word.bytes, word.size) == 0 ? value
                                                                                         : -1;
}

static int search_exact_field(const void *set, struct span word)
{
    const struct record *record = set;
    for (size_t i = 0; i < record->field_count; i++) {
        const char *name = record->fields[i].name;
        if (strlen(name) == word.size && memcmp(name, word.bytes, word.size) == 0)
            return (int)i;
    }
    return -1;
}

/* A colon or a comma, and the one space that some libraries put after it. */
static inline const char *take_mark(const char *at, char mark)
{
    return *at == mark ? at + 1 + (at[1] == ' ') : NULL;
}

static inline const char *take_string(const struct tidy_line *line, const char *at,
                                      struct span *word)
{
    const char *quote = *at == '"' ? memchr(at + 1, '"', (size_t)(line->last - at)) : NULL;
    if (!quote)
        return NULL;
    *word = (struct span){at + 1, (size_t)(quote - at - 1)};
    return quote + 1;
}

static inline const char *take_name(const struct tidy_line *line, const char *at,
                                    const struct names *names, int32_t *value)
{
    struct span word;
    at = take_string(line, at, &word);
    *value = at ? word_meaning(&line->parsing->exact_words, names, word, search_exact_name) : -1;
    return *value >= 0 ? at : NULL;
}

static int search_exact_spot(const void *set, struct span word)
{
    (void)set;
    int32_t spot = 0;
    struct error unread;
    return spot_parse(word.bytes, word.size, NAME_WHOLE, &spot, &unread) == STATUS_OK &&
                   strlen(spot_word(spot).text) == word.size &&
                   memcmp(spot_word(spot).text, word.bytes, word.size) == 0
               ? spot
               : -1;
}

static const char *take_place(const struct tidy_line *line, const char *at,
                              const struct field *field, void *values)
{
    const char *after = take_name(line, at, field->names, field_at(field, values));
    struct span word;
    if (after || !(after = take_string(line, at, &word)))
        return after;
    int spot = word_meaning(&line->parsing->exact_words, &territory_names, word, search_exact_spot);
    field_set_spot(field, values, spot);
    return spot > 0 ? after : NULL;
}

static const char *take_number(const char *at, const struct field *field, int32_t *value)
{
    const char *start = at;
    for (*value = 0; *at >= '0' && *at <= '9' && at - start < MOST_DIGITS; at++)
        *value = *value * 10 + (*at - '0');
    bool plain = at == start + 1 || (at > start && *start != '0');
    return plain && *value >= field->least && *value <= field->most ? at : NULL;
}

/* Texts, flags and factions are rare enough to be set in the general way. */
static const char *take_word(const struct tidy_line *line, const char *at,
                             const struct field *field, void *values)
{
    struct span word = {at, *at == 't' ? strlen("true") : strlen("false")};
    if (field->kind == FIELD_TEXT || field->kind == FIELD_FACTIONS)
        at = take_string(line, at, &word);
    else if (word.size <= (size_t)(line->last - at) &&
             memcmp(at, *at == 't' ? "true" : "false", word.size) == 0)
        at += word.size;
    else
        return NULL;
    for (size_t i = 0; at && i < word.size; i++) {
        if ((unsigned char)word.bytes[i] < ' ' || word.bytes[i] == '\\')
            return NULL;
    }
    return at && fields_set(line->parsing, field, values, word, NAME_WHOLE) == STATUS_OK ? at
                                                                                         : NULL;
}

static const char *take_members(const struct tidy_line *line, const char *at, struct scope *scopes,
                                size_t scope_count);

static const char *take_row(const struct tidy_line *line, const char *at, const struct field *field)
{
    struct scope row = {.record = field->record};
    if (*at != '{' ||
        fields_add_row(line->parsing, field, &line->parsing->rows, &row.values) != STATUS_OK)
        return NULL;
    return take_members(line, at + 1, &row, 1);
}

static const char *take_list(const struct tidy_line *line, const char *at,
                             const struct field *field, void *values)
{
    struct parsing *parsing = line->parsing;
    if (*at++ != '[')
        return NULL;
    buffer_clear(&parsing->rows);
    for (bool first = true; at && *at != ']'; first = false) {
        at = first ? at : take_mark(at, ',');
        if (at)
            at = field->kind == FIELD_ROWS ? take_row(line, at, field)
                                           : take_word(line, at, field, values);
        if (at && at > line->last)
            return NULL;
    }
    if (at && field->kind == FIELD_ROWS &&
        fields_keep_rows(parsing, field, &parsing->rows, values) != STATUS_OK)
        return NULL;
    return at ? at + 1 : NULL;
}

static inline const char *take_value(const struct tidy_line *line, const char *at,
                                     const struct field *field, void *values)
{
    void *member = field_at(field, values);
    switch (field->kind) {
    case FIELD_NAME:
        return take_name(line, at, field->names, member);
    case FIELD_PLACE:
        return take_place(line, at, field, values);
    case FIELD_NUMBER:
        return take_number(at, field, member);
    case FIELD_MAYBE:
        ((struct maybe *)member)->given = true;
        return take_number(at, field, &((struct maybe *)member)->value);
    case FIELD_FLAG:
    case FIELD_FLAG_ON:
    case FIELD_MAYBE_FLAG:
    case FIELD_TEXT:
        return take_word(line, at, field, values);
    case FIELD_FACTIONS:
    case FIELD_ROWS:
        return take_list(line, at, field, values);
    default:
        return NULL;
    }
}

/* From a key to past the `}` that ends the object. */
static const char *take_members(const struct tidy_line *line, const char *at, struct scope *scopes,
                                size_t scope_count)
{
    for (;;) {
        struct span key;
        at = take_string(line, at, &key);
        at = at ? take_mark(at, ':') : NULL;
        struct scope *scope = scopes;
        int index = -1;
        for (size_t i = 0; at && index < 0 && i < scope_count; i++) {
            scope = &scopes[i];
            index =
                word_meaning(&line->parsing->exact_words, scope->record, key, search_exact_field);
        }
        if (index < 0 || (scope->seen & BIT(index)))
            return NULL;
        scope->seen |= BIT(index);
        at = take_value(line, at, &scope->record->fields[index], scope->values);
        if (at && *at == '}')
            return fields_check_given(scopes, line->parsing->error) == STATUS_OK ? at + 1 : NULL;
        at = at ? take_mark(at, ',') : NULL;
        if (!at)
            return NULL;
    }
}

bool json_fast_read(struct parsing *parsing, struct span text, struct entry *entry)
{
    static const char opening[] = "{\"type\"";
    if (text.size <= sizeof opening || memcmp(text.bytes, opening, sizeof opening - 1) != 0)
        return false;
    struct tidy_line line = {parsing, text.bytes + text.size - 1};
    line.last -= *line.last == '\n' || *line.last == '\r';
    const char *at = *line.last == '}' ? take_mark(text.bytes + sizeof opening - 1, ':') : NULL;
    at = at ? take_name(&line, at, &event_type_names, &entry->event.type) : NULL;
    if (!at)
        return false;
    struct scope scopes[] = {{&event_records[entry->event.type], &entry->event, 0},
                             {&envelope_record, entry, 0}};
    if (*at == ',')
        at = take_members(&line, take_mark(at, ','), scopes, LENGTH(scopes));
    else
        at = fields_check_given(scopes, parsing->error) == STATUS_OK ? at + 1 : NULL;
    return at == line.last + 1 && fields_finish(parsing, entry) == STATUS_OK;
}
