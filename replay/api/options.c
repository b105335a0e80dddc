#include "replay/api/options.h"

#include "core/base/spelling.h"
#include "core/event_table.h"
#include "core/limits.h"

enum { MOST_JOBS = 256 };

enum option_kind { SWITCH, NUMBER, NAME, NAMES, TEXT, MOMENT, ANSWER, FAIL_ON };

struct option_entry {
    const char *name;
    size_t offset;
    enum option_kind kind;
    int32_t least, most;
    const struct names *names;
};

#define OPTION(word, member, what)                                                                 \
    .name = (word), .offset = offsetof(struct options, member), .kind = (what)

static const struct option_entry table[] = {
    {OPTION("all", all, SWITCH)},
    {OPTION("turn", turn, NUMBER), .most = LIMIT_TURN},
    {OPTION("since", since, NUMBER), .most = LIMIT_EVENTS},
    {OPTION("seq", seq, NUMBER), .most = LIMIT_EVENTS - 1},
    {OPTION("faction", faction, NAME), .names = &faction_names},
    {OPTION("world", world, NAME), .names = &world_names},
    {OPTION("type", type, NAME), .names = &event_type_names},
    {OPTION("at", at, MOMENT)},
    {OPTION("as-known", at.as_known, SWITCH)},
    {OPTION("rules", rules, TEXT)},
    {OPTION("from", from, TEXT)},
    {OPTION("to", to, TEXT)},
    {OPTION("set", set, ANSWER)},
    {OPTION("jobs", jobs, NUMBER), .least = 1, .most = MOST_JOBS},
    {OPTION("id", id, TEXT)},
    {OPTION("format", format, TEXT)},
    {OPTION("follow", follow, SWITCH)},
    {OPTION("strict", strict, SWITCH)},
    {OPTION("dry-run", dry_run, SWITCH)},
    {OPTION("require-end", require_end, SWITCH)},
    {OPTION("fail-on", fail_on_unresolved, FAIL_ON)},
    {OPTION("baseline", baseline, TEXT)},
    {OPTION("summary", summary, SWITCH)},
    {OPTION("base", base, TEXT)},
    {OPTION("name", name, TEXT)},
    {OPTION("sign", sign, TEXT)},
    {OPTION("key", key, TEXT)},
    {OPTION("source", source, TEXT)},
    {OPTION("findings", findings, SWITCH)},
    {OPTION("normal", normal, NUMBER), .most = COUNTERS},
    {OPTION("elite", elite, NUMBER), .most = COUNTERS},
    {OPTION("free-elite", free_elite, NUMBER), .most = COUNTERS},
    {OPTION("home", home, NUMBER), .most = COUNTERS},
    {OPTION("salusa", salusa, NUMBER), .most = COUNTERS},
    {OPTION("mode", mode, NAME), .names = &mode_names},
    {OPTION("effect", effects, NAMES), .names = &effect_names},
    {OPTION("with", with, NAMES), .names = &faction_names},
};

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

static enum status read_either(const char *value, const char *off, const char *on, bool *flag,
                               struct error *error)
{
    bool is_on = spelling_compare(value, strlen(value), on) == SPELLING_SAME;
    if (!is_on && spelling_compare(value, strlen(value), off) != SPELLING_SAME)
        return error_input(error, "`%s` is neither `%s` nor `%s`", error_excerpt_of(value).text, on,
                           off);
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
        return read_either(value ? value : "true", "false", "true", member, error);
    case FAIL_ON:
        return read_either(value, "fault", "unresolved", member, error);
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

enum status options_set(struct options *options, const char *name, const char *value,
                        struct arena *arena, struct error *error)
{
    for (size_t i = 0; i < LENGTH(table); i++) {
        if (strcmp(name, table[i].name) != 0)
            continue;
        if (read_value(options, &table[i], value, arena, error) != STATUS_OK)
            return error_prefix(error, "--%s", name);
        return STATUS_OK;
    }
    return error_input(error, "unknown option `%s`", error_excerpt_of(name).text);
}
