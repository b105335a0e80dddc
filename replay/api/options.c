#include "replay/api/options.h"

#include "core/base/spelling.h"
#include "core/event_table.h"
#include "core/limits.h"
#include "replay/api/request.h"

enum { MOST_JOBS = 256 };

enum option_kind {
    SWITCH,
    PART_SWITCH = SWITCH,
    NUMBER,
    NAME,
    NAMES,
    TEXT,
    MOMENT,
    ANSWER,
    FAIL_ON
};
enum option_state { UNSET, GIVEN, USED };

struct option_entry {
    dunelog_option shown;
    size_t offset;
    const struct names *names; /* of a NAME or NAMES */
    enum option_kind kind;
    int32_t least, most; /* of a NUMBER */
    unsigned guards;     /* an operation that does any of this must take it or refuse it */
    bool until_used;     /* but not once another has taken it, as it was meant for that one */
    bool general;        /* every operation takes it */
};

#define VALUE(word) .shown.value = (word)
#define CHOICE(word, words) VALUE(word), .shown.choices = (words)
#define ONE_OF(word, kind) CHOICE(word, #kind), .names = &kind##_names
#define COUNTED VALUE("N"), .most = COUNTERS
#define OPTION(word, member, what, ...)                                                            \
    {.shown.name = (word),                                                                         \
     .offset = offsetof(struct options, member),                                                   \
     .kind = (what),                                                                               \
     .shown.help = __VA_ARGS__},

static const char *const grouping_words[GROUPINGS] = {"faction", "world", "game"};
static const struct names grouping_names = {"grouping",         grouping_words, GROUPINGS,
                                            BIT(GROUPINGS) - 1, NULL,           0};

static const struct option_entry table[] = {
#include "replay/api/options.def"
};

_Static_assert(LENGTH(table) <= MOST_LIBRARY_OPTIONS, "raise MOST_LIBRARY_OPTIONS");

const dunelog_option *dunelog_option_at(size_t index)
{
    return index < LENGTH(table) ? &table[index].shown : NULL;
}

static enum status read_number(const char *text, size_t size, int32_t least, int32_t most,
                               int32_t *number, struct error *error)
{
    size_t at = 0;
    int32_t value = 0;
    while (at < size && text[at] >= '0' && text[at] <= '9' && value <= most)
        value = value * 10 + (text[at++] - '0');
    if (size == 0 || at < size || value < least || value > most)
        return error_input(error, "`%s` is not a whole number from %d to %d",
                           error_excerpt(text, size).text, least, most);
    *number = value;
    return STATUS_OK;
}

static enum status read_switch(const char *value, bool *flag, struct error *error)
{
    bool is_on = spelling_compare(value, strlen(value), "true") == SPELLING_SAME;
    if (!is_on && spelling_compare(value, strlen(value), "false") != SPELLING_SAME)
        return error_input(error, "`%s` is neither `true` nor `false`",
                           error_excerpt_of(value).text);
    *flag = is_on;
    return STATUS_OK;
}

static enum status read_names(const char *value, const struct names *names, uint32_t *set,
                              struct error *error)
{
    for (;; value++) {
        size_t size = strcspn(value, ",");
        int32_t member = 0;
        TRY(names_parse(names, value, size, NAME_PREFIX, &member, error));
        *set |= BIT(member);
        value += size;
        if (*value == '\0')
            return STATUS_OK;
    }
}

/* A fault always fails, so it is no member. */
static enum status read_levels(const char *value, uint32_t *levels, struct error *error)
{
    static const char *const words[FAIL_LEVELS] = {"fault", "unresolved", "unchecked", "changed"};
    static const struct names names = {"level", words, FAIL_LEVELS, BIT(FAIL_LEVELS) - 1, NULL, 0};
    uint32_t read = 0;
    TRY(read_names(value, &names, &read, error));
    *levels = read & ~(uint32_t)BIT(FAIL_ON_FAULT);
    return STATUS_OK;
}

static enum status read_moment(const char *value, struct moment *moment, struct error *error)
{
    struct moment read = {.kind = MOMENT_SEQ, .as_known = moment->as_known};
    const char *colon = strchr(value, ':');
    if (colon) {
        read.kind = MOMENT_PHASE;
        TRY(read_number(value, (size_t)(colon - value), 0, LIMIT_TURN, &read.turn, error));
        TRY(names_parse(&phase_names, colon + 1, strlen(colon + 1), NAME_PREFIX, &read.phase,
                        error));
    } else if (read_number(value, strlen(value), 0, LIMIT_EVENTS - 1, &read.seq, error) !=
               STATUS_OK) {
        return error_input(error,
                           "`%s` is no moment; expected a seq, or TURN:PHASE such as 4:revival",
                           error_excerpt_of(value).text);
    }
    *moment = read;
    return STATUS_OK;
}

static enum status read_answer(const char *value, struct options *options, struct error *error)
{
    const char *equals = strchr(value, '=');
    if (!equals)
        return error_input(error,
                           "`%s` has no answer; expected QUESTION=ANSWER, such as revival.limit=4",
                           error_excerpt_of(value).text);
    int question = 0;
    int32_t answer = 0;
    const char *word = equals + 1 + strspn(equals + 1, " ");
    TRY(question_parse(value, (size_t)(equals - value), &question, error));
    TRY(answer_parse(question, word, strlen(word), &answer, error));
    if (!options->has_set)
        answers_unset(&options->set);
    options->has_set = true;
    options->set.to[question] = answer;
    return STATUS_OK;
}

static enum status read_value(struct options *options, const struct option_entry *entry,
                              const char *value, struct arena *arena, struct error *error)
{
    void *member = (char *)options + entry->offset;
    if (!value && entry->kind != SWITCH)
        return error_input(error, "it needs a value");
    switch (entry->kind) {
    case SWITCH:
        return read_switch(value ? value : "true", member, error);
    case FAIL_ON:
        return read_levels(value, member, error);
    case NUMBER:
        TRY(read_number(value, strlen(value), entry->least, entry->most,
                        &((struct maybe *)member)->value, error));
        ((struct maybe *)member)->given = true;
        return STATUS_OK;
    case NAME:
        return names_parse(entry->names, value, strlen(value), NAME_PREFIX, member, error);
    case NAMES:
        return read_names(value, entry->names, member, error);
    case MOMENT:
        return read_moment(value, member, error);
    case ANSWER:
        return read_answer(value, options, error);
    case TEXT:
        break;
    }
    const char *copy = arena_text(arena, value, strlen(value));
    if (!copy)
        return error_memory(error);
    *(const char **)member = copy;
    return STATUS_OK;
}

static const struct option_entry *entry_named(const char *name)
{
    for (size_t i = 0; i < LENGTH(table); i++) {
        if (strcmp(name, table[i].shown.name) == 0)
            return &table[i];
    }
    return NULL;
}

static enum status options_set(struct options *options, const char *name, const char *value,
                               struct arena *arena, struct error *error)
{
    const struct option_entry *entry = entry_named(name);
    if (!entry)
        return error_input(error, "unknown option `%s`", error_excerpt_of(name).text);
    if (read_value(options, entry, value, arena, error) != STATUS_OK)
        return error_prefix(error, "{--%s}", name);
    bool is_off = entry->kind == FAIL_ON
                      ? options->fail_on == 0
                      : entry->kind == SWITCH && !*(bool *)((char *)options + entry->offset);
    options->states[entry - table] = is_off ? UNSET : GIVEN;
    return STATUS_OK;
}

int dunelog_request_set(dunelog_request *request, const char *option, const char *value)
{
    request->error = (struct error){0};
    bool had_flags = wording_has_flags;
    wording_has_flags = request->options.flags;
    enum status status =
        options_set(&request->options, option, value, &request->arena, &request->error);
    wording_has_flags = had_flags;
    return (int)status;
}

static bool is_listed(const char *list, const char *name)
{
    for (const char *at = list; at && (at = strstr(at, name)); at++) {
        if ((at == list || at[-1] == ' ') && strchr(" ", at[strlen(name)]))
            return true;
    }
    return false;
}

bool operation_takes(const struct operation_terms *terms, const char *option)
{
    const struct option_entry *entry = entry_named(option);
    return entry && (entry->general || is_listed(terms->takes, option));
}

bool request_meets(dunelog_request *request, const struct operation_terms *terms)
{
    uint8_t *states = request->options.states;
    for (size_t i = 0; i < LENGTH(table); i++) {
        const char *name = table[i].shown.name;
        if (states[i] == UNSET || operation_takes(terms, name) || is_listed(terms->heeds, name))
            continue;
        if (table[i].guards & terms->does && !(table[i].until_used && states[i] == USED)) {
            struct error error;
            error_write(&error, STATUS_BAD_INPUT,
                        "`%s` does not take {--%s}, which is not safe to ignore; nothing was done",
                        terms->name, name);
            request_problem(request, &error);
        } else {
            request_remark(request, "`%s` does not take {--%s}, and ignores it", terms->name, name);
        }
    }
    for (size_t i = 0; i < LENGTH(table) && request->status == STATUS_OK; i++) {
        if (states[i] == GIVEN && is_listed(terms->takes, table[i].shown.name))
            states[i] = USED;
    }
    return request->status == STATUS_OK;
}
