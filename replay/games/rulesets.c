#include "replay/games/rulesets.h"

#include <stdlib.h>

#include "core/base/spelling.h"
#include "core/base/text_map.h"

struct value answer_value(int question, int32_t answer, struct answer_word *word)
{
    *word = answer_word(question, answer);
    return questions[question].answer_count == 0 ? value_number(answer) : value_text(word->text);
}

enum status rulesets_open(struct rulesets *rulesets, dunelog *ledger, const char *rules,
                          const struct answers *set, struct error *error)
{
    *rulesets = (struct rulesets){.has_fixed = rules != NULL, .has_overlay = set != NULL};
    answers_standard(&rulesets->fixed);
    answers_unset(&rulesets->overlay);
    if (set)
        rulesets->overlay = *set;
    for (size_t i = 0; i < MOST_BUILTIN_RULESETS && ruleset_builtin_name(i); i++) {
        rulesets->builtins[i].name = ruleset_builtin_name(i);
        TRY(ruleset_builtin(i, &rulesets->builtins[i].answers, error));
        rulesets->builtin_count++;
    }
    return rules ? rulesets_resolve(ledger, rules, &rulesets->fixed, error) : STATUS_OK;
}

enum status rulesets_from_options(struct rulesets *rulesets, const dunelog_request *request,
                                  struct error *error)
{
    const struct options *options = &request->options;
    return rulesets_open(rulesets, request->ledger, options->rules,
                         options->has_set ? &options->set : NULL, error);
}

static const struct answers *find_carried(const struct game_log *log, const char *name)
{
    for (size_t i = 0; i < log->ruleset_count; i++) {
        if (strcmp(name, log->rulesets[i].name) == 0)
            return &log->rulesets[i].answers;
    }
    return NULL;
}

static enum status find_for_game(void *context, const char *name, struct answers *answers,
                                 struct error *error)
{
    const struct game_rules *rules = context;
    int builtin = ruleset_builtin_find(name);
    const struct answers *found =
        builtin >= 0 ? &rules->rulesets->builtins[builtin].answers : find_carried(rules->log, name);
    if (builtin >= 0 || found) {
        *answers = *found;
        return STATUS_OK;
    }
    struct suggestion suggestion = suggestion_start(name, strlen(name));
    for (size_t i = 0; i < rules->rulesets->builtin_count; i++)
        suggestion_offer(&suggestion, rules->rulesets->builtins[i].name);
    return error_input(
        error,
        "unknown ruleset `%s`%s%s%s; choose one with {--rules NAME}, or store it with "
        "`dunelog rules add FILE`",
        error_excerpt_of(name).text, suggestion.word ? " (did you mean `" : "",
        suggestion.word ? suggestion.word : "", suggestion.word ? "`?)" : "");
}

struct rule_choice rulesets_choice(struct game_rules *rules)
{
    const struct rulesets *rulesets = rules->rulesets;
    return (struct rule_choice){.fixed = rulesets->has_fixed ? &rulesets->fixed : NULL,
                                .overlay = rulesets->has_overlay ? &rulesets->overlay : NULL,
                                .find = find_for_game,
                                .context = rules};
}

/* Refuses a ruleset whose name is taken by other answers, or is not one for a user to take. */
static enum status check_claim(struct store *store, const struct named_answers *claim, bool *taken,
                               struct error *error)
{
    struct answers held;
    int builtin = ruleset_builtin_find(claim->name);
    *taken = builtin >= 0;
    if (*taken) {
        TRY(ruleset_builtin((size_t)builtin, &held, error));
    } else {
        TRY(ruleset_check_name(claim->name, error));
        TRY(ruleset_find_stored(store, claim->name, &held, taken, error));
    }
    for (int question = 0; *taken && question < QUESTION_COUNT; question++) {
        if (held.to[question] != claim->answers.to[question])
            return error_input(error,
                               "conflict: the %s ruleset `%s` answers `%s` with `%s`, not `%s`; a "
                               "name never changes its answers, so give these a new name",
                               builtin >= 0 ? "built-in" : "stored",
                               error_excerpt_of(claim->name).text, questions[question].key,
                               answer_word(question, held.to[question]).text,
                               answer_word(question, claim->answers.to[question]).text);
    }
    return STATUS_OK;
}

/* A log's rulesets as they grow, and every name that was looked up. */
struct attaching {
    struct named_answers *rulesets;
    size_t count, capacity;
    struct text_map seen;
};

static enum status attach_one(struct attaching *attaching, const struct named_answers *ruleset,
                              struct error *error)
{
    if (!ARRAY_RESERVE(attaching->rulesets, attaching->capacity, attaching->count + 1) ||
        !text_map_put(&attaching->seen, ruleset->name, 0))
        return error_memory(error);
    attaching->rulesets[attaching->count++] = *ruleset;
    return STATUS_OK;
}

static enum status attach_stored(struct store *store, struct game_log *log, size_t first,
                                 struct attaching *attaching, struct error *error)
{
    for (size_t i = 0; i < log->ruleset_count; i++)
        TRY(attach_one(attaching, &log->rulesets[i], error));
    for (size_t seq = first; seq < log->count; seq++) {
        struct named_answers ruleset = {.name = event_ruleset(&log->events[seq])};
        if (!ruleset.name || ruleset_builtin_find(ruleset.name) >= 0 ||
            text_map_find(&attaching->seen, ruleset.name))
            continue;
        bool found = false;
        TRY(ruleset_find_stored(store, ruleset.name, &ruleset.answers, &found, error));
        if (found)
            TRY(attach_one(attaching, &ruleset, error));
    }
    if (attaching->count == log->ruleset_count)
        return STATUS_OK;
    size_t size = attaching->count * sizeof *attaching->rulesets;
    struct named_answers *kept = arena_allocate(&log->arena, size);
    if (!kept)
        return error_memory(error);
    memcpy(kept, attaching->rulesets, size);
    log->rulesets = kept;
    log->ruleset_count = attaching->count;
    return STATUS_OK;
}

static bool is_lacking(const struct game_log *log, const char *name)
{
    return name && ruleset_builtin_find(name) < 0 && !find_carried(log, name);
}

size_t rulesets_first_lacking(const struct game_log *log)
{
    const uint64_t naming = BIT(EVENT_GAME) | BIT(EVENT_RULING) | BIT(EVENT_CORRECTION);
    const struct event *events = log->events;
    for (size_t seq = 0, count = log->count; seq < count; seq++) {
        if ((naming >> events[seq].type & 1) && is_lacking(log, event_ruleset(&events[seq])))
            return seq;
    }
    return log->count;
}

enum status rulesets_attach(struct store *store, struct game_log *log, struct error *error)
{
    for (size_t i = 0; i < log->ruleset_count; i++) {
        bool taken = false;
        TRY(check_claim(store, &log->rulesets[i], &taken, error));
    }
    size_t first = store ? rulesets_first_lacking(log) : log->count;
    if (first == log->count)
        return STATUS_OK;
    struct attaching attaching = {0};
    enum status status = attach_stored(store, log, first, &attaching, error);
    free(attaching.rulesets);
    text_map_free(&attaching.seen);
    return status;
}

/* The canonical text in the arena; NULL if memory ran out. */
static const char *canonical_text(const struct answers *answers, struct arena *arena)
{
    struct buffer text = {0};
    ruleset_write(answers, &text);
    const char *kept = text.failed ? NULL : arena_text(arena, buffer_text(&text), text.size);
    buffer_free(&text);
    return kept;
}

enum status rulesets_for_store(const struct game_log *log, struct arena *arena,
                               struct store_ruleset **rulesets, size_t *count, struct error *error)
{
    *rulesets = NULL;
    *count = 0;
    if (log->ruleset_count == 0)
        return STATUS_OK;
    *rulesets = arena_allocate(arena, log->ruleset_count * sizeof **rulesets);
    if (!*rulesets)
        return error_memory(error);
    for (size_t i = 0; i < log->ruleset_count; i++) {
        const struct named_answers *ruleset = &log->rulesets[i];
        bool builtin = false;
        TRY(check_claim(NULL, ruleset, &builtin, error));
        if (builtin)
            continue;
        const char *text = canonical_text(&ruleset->answers, arena);
        if (!text)
            return error_memory(error);
        (*rulesets)[(*count)++] = (struct store_ruleset){ruleset->name, text};
    }
    return STATUS_OK;
}

enum status rulesets_register(dunelog *ledger, const struct named_answers *ruleset, bool *added,
                              struct error *error)
{
    struct store *store = NULL;
    bool taken = false;
    if (added)
        *added = false;
    TRY(ledger_find_store(ledger, &store, error));
    TRY(check_claim(store, ruleset, &taken, error));
    if (taken)
        return STATUS_OK;

    TRY(ledger_make_store(ledger, &store, error));
    struct arena arena = {0};
    struct store_ruleset stored = {ruleset->name, canonical_text(&ruleset->answers, &arena)};
    enum store_outcome outcome = STORE_UNCHANGED;
    enum status status =
        stored.text ? host.store.add_ruleset(store, &stored, &outcome, error) : error_memory(error);
    arena_free(&arena);
    if (added)
        *added = status == STATUS_OK && outcome == STORE_WRITTEN;
    /* Another process may have taken the name meanwhile. */
    return status == STATUS_OK && outcome == STORE_TAKEN
               ? check_claim(store, ruleset, &taken, error)
               : status;
}
