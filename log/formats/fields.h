/* From written words to the fields of an event: all that JSON and the notation have in common. */
#ifndef LOG_FORMATS_FIELDS_H
#define LOG_FORMATS_FIELDS_H

#include "core/event_table.h"
#include "log/formats/entries.h"
#include "log/formats/word_cache.h"

/* A `ruleset` line is read and written as a `ruling` event whose fields have other names. */
enum { TYPE_RULESET = EVENT_SLOTS };

struct ruleset_line {
    struct field fields[2];
    struct record record;
};

const struct record *ruleset_line_record(struct ruleset_line *line);

/* `game` and `seq`, whose struct is `struct entry`. */
extern const struct record envelope_record;

/* What a parser works with. It starts as all zeros but for `arena` and `error`. */
struct parsing {
    struct arena *arena;
    struct error *error;
    const char *culprit; /* after an error: where in the text it lies */
    struct ruleset_line ruleset_line;
    struct buffer rows, pairs, scratch;
    struct word_cache words, exact_words;
};

void parsing_free(struct parsing *parsing);

/* A record that is being filled in. */
struct scope {
    const struct record *record;
    void *values;
    uint32_t seen; /* by index: the fields that were written */
};

static inline bool field_is_engines_own(struct span name)
{
    return name.size >= 2 && (name.bytes[0] == 'x' || name.bytes[0] == 'X') && name.bytes[1] == '_';
}

/* names_find with NAME_WHOLE, through the cache. */
int fields_find_name(struct parsing *parsing, const struct names *names, struct span word);

/* Starts an event of the type that the word names. */
enum status fields_start(struct parsing *parsing, struct span word, enum name_style style,
                         struct event *event, struct scope *scope);

/* Finds a field in the first scope that has it, or by a prefix that only one field in any has, and
 * marks it as written. */
enum status fields_choose(struct parsing *parsing, struct span name, enum name_style style,
                          struct scope *scopes, size_t scope_count, const struct field **field,
                          struct scope **scope);

/* Sets a name, number, flag or text from the way it is written, or adds one faction to a list. */
enum status fields_set(struct parsing *parsing, const struct field *field, void *values,
                       struct span word, enum name_style style);

/* Refuses a list that has more rows than it may. */
enum status fields_check_rows(const struct field *field, size_t count, struct error *error);

/* For a list whose length is not known: adds a zeroed row to those gathered in a buffer, and at
 * last makes them the field's. */
enum status fields_add_row(struct parsing *parsing, const struct field *field, struct buffer *rows,
                           void **row);
enum status fields_keep_rows(struct parsing *parsing, const struct field *field,
                             const struct buffer *rows, void *values);

/* Refuses a record that lacks a required field. */
enum status fields_check_given(const struct scope *scope, struct error *error);

/* What a field takes, for a message: "a whole number from 0 to 20". */
struct expectation {
    char text[96];
};
struct expectation fields_expectation(const struct field *field);

/* Finishes an entry whose event has been filled in, as an event or as a ruleset. */
enum status fields_finish(struct parsing *parsing, struct entry *entry);

#endif
