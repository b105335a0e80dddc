/* `rules list`, `rules show` and `rules add`. */
#include <stdio.h>

#include "core/answer_meanings.h"
#include "core/rules/answer_authority.h"
#include "log/hash/merkle.h"
#include "replay/games/rulesets.h"

enum { ABOUT_BYTES = 256, CHOICES_BYTES = 256 };

struct ruleset_row {
    const char *name;
    const char *status; /* built-in or stored; from `add`, added or unchanged */
    int32_t differences, open;
    const char *digest, *about;
};

struct answer_row {
    const char *question;
    struct value answer, standard;
    bool differs;
    const char *choices, *asks, *authority_kind, *source, *meanings;
};

static const struct column ruleset_columns[] = {
    COLUMN(ruleset_row, name, TEXT, NULL, 0),
    COLUMN(ruleset_row, status, TEXT, NULL, 0),
    COLUMN(ruleset_row, differences, NUMBER, NULL, 0),
    COLUMN(ruleset_row, open, NUMBER, NULL, 0),
    COLUMN(ruleset_row, digest, TEXT, NULL, 0),
    COLUMN(ruleset_row, about, TEXT, NULL, COLUMN_PROSE),
};

static const struct column answer_columns[] = {
    COLUMN(answer_row, question, TEXT, NULL, 0),
    COLUMN(answer_row, answer, VALUE, NULL, 0),
    COLUMN(answer_row, standard, VALUE, NULL, 0),
    COLUMN(answer_row, differs, FLAG, NULL, 0),
    COLUMN(answer_row, choices, TEXT, NULL, 0),
    COLUMN(answer_row, asks, TEXT, NULL, COLUMN_PROSE),
    COLUMN(answer_row, authority_kind, TEXT, NULL, 0),
    COLUMN(answer_row, source, TEXT, NULL, COLUMN_PROSE),
    COLUMN(answer_row, meanings, TEXT, NULL, COLUMN_PROSE),
};

static const struct view ruleset_view = {"rulesets", ROWS_OF(ruleset)};
static const struct view answer_view = {"answers", ROWS_OF(answer)};

static void report_ruleset(dunelog_request *request, const struct named_answers *ruleset,
                           const char *status, const char *about)
{
    struct ruleset_digest digest = ruleset_digest(&ruleset->answers);
    char hex[2 * sizeof digest.bytes + 1];
    hex_write(hex, digest.bytes, sizeof digest.bytes);
    struct ruleset_row row = {ruleset->name, status, .digest = hex, .about = about};
    for (int question = 0; question < QUESTION_COUNT; question++) {
        row.differences += ruleset->answers.to[question] != questions[question].standard;
        row.open += ruleset->answers.to[question] == ANSWER_OPEN;
    }
    request_row(request, NULL, &row);
}

static enum status list(dunelog_request *request, struct arena *arena, struct error *error)
{
    struct named_answers ruleset;
    for (size_t i = 0; (ruleset.name = ruleset_builtin_name(i)) != NULL; i++) {
        size_t size = 0;
        const char *comment = ruleset_builtin_about(i, &size);
        char about[ABOUT_BYTES];
        snprintf(about, sizeof about, "%.*s", (int)size, comment);
        TRY(ruleset_builtin(i, &ruleset.answers, error));
        report_ruleset(request, &ruleset, "built-in", about);
    }

    struct store *store = NULL;
    struct store_ruleset *stored = NULL;
    size_t count = 0;
    TRY(ledger_find_store(request->ledger, &store, error));
    if (store)
        TRY(host.store.list_rulesets(store, arena, &stored, &count, error));
    for (size_t i = 0; i < count; i++) {
        ruleset.name = stored[i].name;
        if (ruleset_decode(&stored[i], &ruleset.answers, error) == STATUS_OK)
            report_ruleset(request, &ruleset, "stored", NULL);
        else
            request_problem(request, error);
    }
    return STATUS_OK;
}

OPERATION(rules_list, "");

int dunelog_rules_list(dunelog_request *request)
{
    if (!request_start(request, &terms_rules_list, &ruleset_view, 0))
        return DUNELOG_BAD_INPUT;
    struct arena arena = {0};
    struct error error;
    enum status status = list(request, &arena, &error);
    arena_free(&arena);
    return request_end(request, status, &error);
}

static enum status report_answer(dunelog_request *request, int question, int32_t answer,
                                 struct error *error)
{
    const struct question *asked = &questions[question];
    char choices[CHOICES_BYTES];
    struct buffer meanings = {0};
    snprintf(choices, sizeof choices, "0 to %d", asked->most);
    for (size_t i = 0, used = 0; i < asked->answer_count; i++) {
        snprintf(choices + used, sizeof choices - used, "%s%s", i > 0 ? ", " : "",
                 answer_word(question, asked->answers[i]).text);
        used = strlen(choices);
        const char *meaning = answer_meaning(question, asked->answers[i]);
        buffer_format(&meanings, "%s%s", i > 0 ? "; " : "",
                      meaning ? meaning : answer_word(question, asked->answers[i]).text);
    }
    struct authority authority = answer_authority(question, answer);
    struct buffer source = {0};
    if (authority.title)
        authority_cite(&authority, &source);
    struct answer_word words[2];
    struct answer_row row = {asked->key,
                             answer_value(question, answer, &words[0]),
                             answer_value(question, asked->standard, &words[1]),
                             answer != asked->standard,
                             choices,
                             asked->asks,
                             authority_words[authority.kind],
                             authority.title ? buffer_text(&source) : NULL,
                             asked->answer_count > 0 ? buffer_text(&meanings) : NULL};
    enum status status = source.failed || meanings.failed ? error_memory(error) : STATUS_OK;
    if (status == STATUS_OK)
        request_row(request, NULL, &row);
    buffer_free(&source);
    buffer_free(&meanings);
    return status;
}

OPERATION(rules_show, "set");

int dunelog_rules_show(dunelog_request *request, const char *name_or_file)
{
    if (!request_start(request, &terms_rules_show, &answer_view, 0))
        return DUNELOG_BAD_INPUT;
    struct answers answers;
    struct error error;
    enum status status = rulesets_resolve(request->ledger, name_or_file, &answers, &error);
    if (status == STATUS_OK && request->options.has_set)
        answers_overlay(&answers, &request->options.set);
    for (int question = 0; status == STATUS_OK && question < QUESTION_COUNT; question++)
        status = report_answer(request, question, answers.to[question], &error);
    return request_end(request, status, &error);
}

/* The file's name without its folder and ending, as far as fits. */
static void file_stem(const char *path, char *stem, size_t room)
{
    const char *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    const char *dot = strrchr(base, '.');
    snprintf(stem, room, "%.*s", (int)(dot && dot > base ? (size_t)(dot - base) : strlen(base)),
             base);
}

static bool says_nothing(const struct ruleset_file *file)
{
    struct answers none;
    answers_unset(&none);
    return file->extends[0] == '\0' && memcmp(&file->answers, &none, sizeof none) == 0;
}

/* A file that was stored before its built-in ruleset gained answers is still the stored ruleset. */
static enum status keep_stored_answers(dunelog_request *request, const struct answers *written,
                                       struct named_answers *ruleset, struct error *error)
{
    struct store *store = NULL;
    struct answers stored;
    bool found = false;
    TRY(ledger_find_store(request->ledger, &store, error));
    TRY(ruleset_find_stored(store, ruleset->name, &stored, &found, error));
    if (!found)
        return STATUS_OK;
    struct answers earlier = ruleset->answers;
    for (const int *later = later_answers; later < later_answers + LATER_ANSWERS; later++) {
        if (written->to[*later] == ANSWER_UNSET && stored.to[*later] == questions[*later].standard)
            earlier.to[*later] = stored.to[*later];
    }
    if (memcmp(&stored, &earlier, sizeof stored) != 0 ||
        memcmp(&stored, &ruleset->answers, sizeof stored) == 0)
        return STATUS_OK;
    request_remark(request,
                   "`%s` was stored before the ruleset that it extends gained answers, and keeps "
                   "its own; to take those, give it a new name",
                   error_excerpt_of(ruleset->name).text);
    ruleset->answers = stored;
    return STATUS_OK;
}

static enum status add(dunelog_request *request, const char *path, struct error *error)
{
    struct ruleset_file file;
    struct named_answers ruleset = {.name = request->options.name};
    TRY(ruleset_file_read(request->ledger, path, &file, &ruleset.answers, error));
    if (says_nothing(&file))
        return error_input(error,
                           "%s: it gives no answer, and a name is taken for good; if it is "
                           "meant to equal `standard`, write `extends = standard`",
                           path);

    char stem[LIMIT_ID_BYTES + 2]; /* one byte too many, so that a long one is refused */
    file_stem(path, stem, sizeof stem);
    bool is_stream = strcmp(path, "-") == 0 || strncmp(path, "/dev/", strlen("/dev/")) == 0;
    if (!ruleset.name && file.name[0] == '\0' && is_stream)
        return error_input(error, "%s: this ruleset needs a name; give it with {--name}", path);
    if (!ruleset.name)
        ruleset.name = file.name[0] != '\0' ? file.name : stem;

    TRY(keep_stored_answers(request, &file.answers, &ruleset, error));
    bool added = false;
    if (rulesets_register(request->ledger, &ruleset, &added, error) != STATUS_OK)
        return error->status == STATUS_BAD_INPUT ? error_prefix(error, "%s", path) : error->status;
    request->counts[added ? COUNT_ADDED : COUNT_UNCHANGED]++;
    report_ruleset(request, &ruleset, added ? "added" : "unchanged", NULL);
    return STATUS_OK;
}

OPERATION(rules_add, "name", .does = WRITES);

int dunelog_rules_add(dunelog_request *request, const char *file)
{
    if (!request_start(request, &terms_rules_add, &ruleset_view, 0))
        return DUNELOG_BAD_INPUT;
    struct error error;
    return request_end(request, add(request, file, &error), &error);
}
