/* From what a user typed for a ruleset, a name or a file, to its answers. */
#include <stdio.h>
#include <sys/stat.h>

#include "core/base/spelling.h"
#include "log/io/input.h"
#include "replay/games/rulesets.h"

enum { LIMIT_RULESET_BYTES = 1 << 20 };

enum status ruleset_decode(const struct store_ruleset *stored, struct answers *answers,
                           struct error *error)
{
    if (ruleset_read(stored->text, strlen(stored->text), answers, error) == STATUS_OK)
        return STATUS_OK;
    error->status = STATUS_FAILED;
    return error_prefix(error, "the stored ruleset `%s` needs a newer release of dunelog",
                        error_excerpt_of(stored->name).text);
}

enum status ruleset_find_stored(struct store *store, const char *name, struct answers *answers,
                                bool *found, struct error *error)
{
    struct arena arena = {0};
    struct store_ruleset stored = {.name = name};
    enum status status = STATUS_OK;
    if (store && strlen(name) <= LIMIT_ID_BYTES)
        status = host.store.find_ruleset(store, name, &arena, &stored.text, error);
    *found = status == STATUS_OK && stored.text;
    if (*found)
        status = ruleset_decode(&stored, answers, error);
    arena_free(&arena);
    return status;
}

/* Looks among the built-in and the stored names, unless the word can only be a path. */
static enum status find_name(dunelog *ledger, const char *word, struct answers *answers,
                             bool *found, struct error *error)
{
    int builtin = ruleset_builtin_find(word);
    *found = builtin >= 0;
    if (*found)
        return ruleset_builtin((size_t)builtin, answers, error);
    if (word[0] == '/' || strncmp(word, "./", 2) == 0 || strncmp(word, "../", 3) == 0)
        return STATUS_OK;
    struct store *store = NULL;
    TRY(ledger_find_store(ledger, &store, error));
    return ruleset_find_stored(store, word, answers, found, error);
}

static enum status refuse_unknown(dunelog *ledger, const char *word, struct error *error)
{
    struct arena arena = {0};
    struct store_ruleset *stored = NULL;
    size_t count = 0;
    if (ledger->store &&
        host.store.list_rulesets(ledger->store, &arena, &stored, &count, error) != STATUS_OK)
        count = 0;
    struct suggestion suggestion = suggestion_start(word, strlen(word));
    for (size_t i = 0; ruleset_builtin_name(i); i++)
        suggestion_offer(&suggestion, ruleset_builtin_name(i));
    for (size_t i = 0; i < count; i++)
        suggestion_offer(&suggestion, stored[i].name);

    struct excerpt shown = error_excerpt_of(word);
    if (suggestion.word)
        error_write(error, STATUS_BAD_INPUT, "no ruleset or file `%s`; did you mean `%s`?",
                    shown.text, error_excerpt_of(suggestion.word).text);
    else
        error_write(error, STATUS_BAD_INPUT,
                    "no ruleset or file `%s`; `dunelog rules list` gives the names", shown.text);
    arena_free(&arena);
    return STATUS_BAD_INPUT;
}

static enum status read_lines(struct input *input, struct buffer *text, struct error *error)
{
    for (;;) {
        struct span line;
        TRY(input_line(input, LIMIT_RULESET_BYTES, &line, error));
        if (!line.bytes)
            return text->failed ? error_memory(error) : STATUS_OK;
        if (input_offset(input) > LIMIT_RULESET_BYTES)
            return error_input(error, "%s: a ruleset is past the limit of %d bytes",
                               input_name(input), LIMIT_RULESET_BYTES);
        buffer_add(text, line.bytes, line.size);
        buffer_add_byte(text, '\n');
    }
}

static enum status parse_file(const char *path, struct ruleset_file *parsed, struct error *error)
{
    struct input *input = NULL;
    TRY(input_open_path(&input, path, path, error));
    struct buffer text = {0};
    enum status status = read_lines(input, &text, error);
    if (status == STATUS_OK)
        status = ruleset_parse(path, text.size > 0 ? text.bytes : "", text.size, parsed, error);
    buffer_free(&text);
    input_close(input);
    return status;
}

/* The files that lead from the first to its base. */
struct chain {
    char path[RULESET_PATH_BYTES]; /* of the latest */
    struct stat files[LIMIT_EXTENDS + 1];
    size_t count;
};

/* Moves on to the file that the latest one extends, which is named from that one's folder. */
static enum status chain_follow(dunelog *ledger, struct chain *chain, const char *extends,
                                struct error *error)
{
    const char *slash = strrchr(chain->path, '/');
    int folder_size = slash ? (int)(slash + 1 - chain->path) : 0;
    char path[RULESET_PATH_BYTES];
    int size = snprintf(path, sizeof path, "%.*s%s", extends[0] == '/' ? 0 : folder_size,
                        chain->path, extends);
    struct stat file;
    if ((size_t)size >= sizeof path || strcmp(path, "-") == 0 || stat(path, &file) != 0 ||
        !S_ISREG(file.st_mode))
        return refuse_unknown(ledger, extends, error);
    for (size_t i = 0; i < chain->count; i++) {
        if (chain->files[i].st_dev == file.st_dev && chain->files[i].st_ino == file.st_ino)
            return error_input(error, "`extends` goes round in a circle, back to `%s`",
                               error_excerpt_of(extends).text);
    }
    if (chain->count > LIMIT_EXTENDS)
        return error_input(error, "`extends` is past the limit of %d files deep", LIMIT_EXTENDS);
    chain->files[chain->count++] = file;
    memcpy(chain->path, path, (size_t)size + 1);
    return STATUS_OK;
}

enum status ruleset_file_read(dunelog *ledger, const char *path, struct ruleset_file *top,
                              struct answers *answers, struct error *error)
{
    TRY(parse_file(path, top, error));
    struct chain chain = {.count = 1};
    snprintf(chain.path, sizeof chain.path, "%s", path);
    if (stat(path, &chain.files[0]) != 0)
        chain.files[0] = (struct stat){0};

    struct ruleset_file file = *top;
    answers_standard(answers);
    while (file.extends[0] != '\0') {
        bool found = false;
        if (find_name(ledger, file.extends, answers, &found, error) != STATUS_OK ||
            (!found && chain_follow(ledger, &chain, file.extends, error) != STATUS_OK))
            return error_prefix(error, "%s:%d", chain.path, file.extends_line);
        if (found)
            break;
        struct answers above = file.answers;
        TRY(parse_file(chain.path, &file, error));
        answers_overlay(&file.answers, &above);
    }
    answers_overlay(answers, &file.answers);
    top->answers = file.answers;
    return STATUS_OK;
}

enum status rulesets_resolve(dunelog *ledger, const char *name_or_file, struct answers *answers,
                             struct error *error)
{
    bool found = false;
    TRY(find_name(ledger, name_or_file, answers, &found, error));
    if (found)
        return STATUS_OK;
    struct stat file;
    if (strcmp(name_or_file, "-") != 0 && stat(name_or_file, &file) != 0)
        return refuse_unknown(ledger, name_or_file, error);
    struct ruleset_file top;
    return ruleset_file_read(ledger, name_or_file, &top, answers, error);
}
