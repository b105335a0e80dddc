/* Threads hash the games and write their lines; the lines are spooled as they come and put in order
 * at the end. A manifest that lacked one of the games asked for would vouch for less than its maker
 * thinks, so none is written after any error. */
#include <stdlib.h>
#include <sys/stat.h>

#include "core/base/text_map.h"
#include "log/formats/reader.h"
#include "log/host/whole_file.h"
#include "replay/freeze/manifest.h"
#include "replay/games/walk.h"

enum { OUTPUT_BYTES = 64 << 10 };

struct freeze_row {
    const char *manifest;
    int64_t games, events;
    const char *root, *sha256, *source;
};

static const struct column freeze_columns[] = {
    COLUMN(freeze_row, manifest, TEXT, NULL, 0), COLUMN(freeze_row, games, WIDE, NULL, 0),
    COLUMN(freeze_row, events, WIDE, NULL, 0),   COLUMN(freeze_row, root, TEXT, NULL, 0),
    COLUMN(freeze_row, sha256, TEXT, NULL, 0),   COLUMN(freeze_row, source, TEXT, NULL, 0),
};

static const struct view freeze_view = {"freeze", freeze_columns, LENGTH(freeze_columns),
                                        sizeof(struct freeze_row)};

struct freezing {
    dunelog_request *request;
    struct manifest manifest;
    struct seal_key key;

    /* For writing. */
    bool to_output;
    struct whole_file file;
    struct buffer line, pending;
    struct merkle checksum;
    struct sha256 digest;
};

struct freezer {
    struct frozen_game game;
    struct text_map names;
    struct named_answers *rulesets; /* the user's that the game names */
    size_t ruleset_count, ruleset_capacity;
};

/* The game's line follows. */
struct frozen_result {
    struct manifest_entry entry;
    uint32_t builtins_named;
};

static void free_freezer(void *state)
{
    struct freezer *freezer = state;
    frozen_game_free(&freezer->game);
    text_map_free(&freezer->names);
    free(freezer->rulesets);
}

/* In the order in which the events name them, so that it does not matter where the log came from.
 * A name that is not known is in a voided event, or the fold would have refused it. */
static enum status gather_rulesets(struct freezer *freezer, const struct game_log *log,
                                   struct rule_choice rules, uint32_t *builtins,
                                   struct error *error)
{
    freezer->ruleset_count = 0;
    text_map_clear(&freezer->names);
    for (size_t seq = 0; !rules.fixed && seq < log->count; seq++) {
        const char *name = event_ruleset(&log->events[seq]);
        if (!name || text_map_find(&freezer->names, name))
            continue;
        if (!text_map_put(&freezer->names, name, 0) ||
            !ARRAY_RESERVE(freezer->rulesets, freezer->ruleset_capacity,
                           freezer->ruleset_count + 1))
            return error_memory(error);
        int builtin = ruleset_builtin_find(name);
        struct named_answers *ruleset = &freezer->rulesets[freezer->ruleset_count];
        ruleset->name = name;
        if (builtin >= 0)
            *builtins |= (uint32_t)BIT(builtin);
        else if (rules.find(rules.context, name, &ruleset->answers, error) == STATUS_OK)
            freezer->ruleset_count++;
    }
    return STATUS_OK;
}

static enum status freeze_game(const void *context, void *state, struct walk_game *game,
                               struct buffer *result, struct error *error)
{
    const struct manifest *manifest = &((const struct freezing *)context)->manifest;
    struct freezer *freezer = state;
    const struct game_log *log = NULL;
    TRY(frozen_load(&freezer->game, game, &log, error));
    struct game_rules rules = {&manifest->rules, log};
    TRY(frozen_hash_log(&freezer->game, &manifest->plan, log->count, error));
    TRY(frozen_hash_views(&freezer->game, &manifest->plan, &freezer->game.trees[LOG_TREE], log,
                          rulesets_choice(&rules), error));

    struct frozen_result frozen = {.entry = {.roots = freezer->game.roots}};
    frozen.entry.events = (uint32_t)log->count;
    TRY(gather_rulesets(freezer, log, rulesets_choice(&rules), &frozen.builtins_named, error));
    buffer_add(result, &frozen, sizeof frozen);
    size_t start = result->size;
    manifest_write_game(&manifest->plan, game->id, &freezer->game, freezer->rulesets,
                        freezer->ruleset_count, result);
    if (result->size - start <= LIMIT_MANIFEST_LINE_BYTES)
        return STATUS_OK;
    return error_input(error,
                       "game `%s` has so many rows that its line is past the limit of %d bytes",
                       error_excerpt_of(game->id).text, LIMIT_MANIFEST_LINE_BYTES);
}

static enum status take_game(void *context, const char *id, const char *result, size_t size,
                             struct error *error)
{
    struct manifest *manifest = &((struct freezing *)context)->manifest;
    struct frozen_result frozen;
    memcpy(&frozen, result, sizeof frozen);
    frozen.entry.id = id;
    manifest->builtins_named |= frozen.builtins_named;
    return manifest_add(manifest, frozen.entry, result + sizeof frozen, size - sizeof frozen,
                        error);
}

static int by_id(const void *a, const void *b)
{
    return strcmp(((const struct manifest_entry *)a)->id, ((const struct manifest_entry *)b)->id);
}

static enum status require_same(struct freezing *freezing, const struct manifest_entry *a,
                                const struct manifest_entry *b, struct error *error)
{
    TRY(spool_read(&freezing->manifest.lines, a->line, &freezing->line, error));
    TRY(spool_read(&freezing->manifest.lines, b->line, &freezing->pending, error));
    if (strcmp(buffer_text(&freezing->line), buffer_text(&freezing->pending)) != 0)
        return error_input(error,
                           "game `%s` is among the targets twice, with different logs or rules; "
                           "freeze only one of them",
                           error_excerpt_of(a->id).text);
    buffer_clear(&freezing->pending);
    return STATUS_OK;
}

/* Sorts the games, keeps one of each, and counts what is left. */
static enum status settle_games(struct freezing *freezing, struct error *error)
{
    struct manifest *manifest = &freezing->manifest;
    struct manifest_entry *entries = manifest->entries;
    int64_t *counts = freezing->request->counts;
    if (manifest->count == 0)
        return error_input(error, "there is no game to freeze");
    qsort(entries, manifest->count, sizeof *entries, by_id);
    size_t kept = 0;
    for (size_t i = 0; i < manifest->count; i++) {
        if (kept > 0 && by_id(&entries[kept - 1], &entries[i]) == 0) {
            TRY(require_same(freezing, &entries[kept - 1], &entries[i], error));
            continue;
        }
        counts[COUNT_EVENTS] += entries[i].events;
        entries[kept++] = entries[i];
    }
    manifest->count = kept;
    counts[COUNT_GAMES] = (int64_t)kept;
    return manifest_close(manifest, error);
}

static enum status flush(struct freezing *freezing, struct error *error)
{
    struct buffer *pending = &freezing->pending;
    if (freezing->to_output)
        request_output(freezing->request, pending->bytes, pending->size);
    else
        TRY(whole_file_write(&freezing->file, pending->bytes, pending->size, error));
    buffer_clear(pending);
    return STATUS_OK;
}

/* Sends on what `line` holds, adding it to the checksum and, if `sealing`, to the seal's digest. */
static enum status end_line(struct freezing *freezing, bool sealing, struct error *error)
{
    struct buffer *line = &freezing->line;
    merkle_add(&freezing->checksum, line->bytes, line->size);
    buffer_add_byte(line, '\n');
    if (sealing)
        sha256_add(&freezing->digest, line->bytes, line->size);
    buffer_add(&freezing->pending, line->bytes, line->size);
    if (line->failed || freezing->pending.failed)
        return error_memory(error);
    buffer_clear(line);
    return freezing->pending.size >= OUTPUT_BYTES ? flush(freezing, error) : STATUS_OK;
}

static enum status write_seal(struct freezing *freezing, struct error *error)
{
    struct sha digest = sha256_end(&freezing->digest);
    if (freezing->digest.failed)
        return error_memory(error);
    struct seal seal;
    TRY(seal_make(&seal, &freezing->key, digest, error));
    manifest_write_seal(&seal, &freezing->line);
    return end_line(freezing, false, error);
}

static enum status write_lines(struct freezing *freezing, struct error *error)
{
    const struct manifest *manifest = &freezing->manifest;
    bool sealed = manifest->plan.sealed;
    if (sealed)
        sha256_begin(&freezing->digest);
    buffer_clear(&freezing->line);
    manifest_write_header(manifest, &freezing->line);
    TRY(end_line(freezing, sealed, error));
    for (size_t i = 0; i < manifest->count; i++) {
        TRY(spool_read(&manifest->lines, manifest->entries[i].line, &freezing->line, error));
        TRY(end_line(freezing, sealed, error));
    }
    manifest_write_trailer(manifest, &freezing->checksum, &freezing->line);
    TRY(end_line(freezing, sealed, error));
    if (sealed)
        TRY(write_seal(freezing, error));
    return flush(freezing, error);
}

static enum status write_manifest(struct freezing *freezing, const char *path, struct error *error)
{
    if (freezing->to_output)
        return write_lines(freezing, error);
    TRY(whole_file_open(&freezing->file, path, "it", error));
    TRY(whole_file_close(&freezing->file, write_lines(freezing, error), error));

    const struct manifest *manifest = &freezing->manifest;
    struct hash_text root = hash_text(manifest->roots.fast);
    struct sha_text strong = sha_text(manifest->roots.strong);
    struct sha_text source = sha_text(manifest->source.tree);
    struct freeze_row row = {.manifest = path,
                             .games = (int64_t)manifest->count,
                             .events = freezing->request->counts[COUNT_EVENTS],
                             .root = root.text,
                             .sha256 = manifest->plan.sealed ? strong.text : NULL,
                             .source = manifest->has_source ? source.text : NULL};
    request_row(freezing->request, NULL, &row);
    return STATUS_OK;
}

static bool is_same_file(const struct stat *facts, const char *path)
{
    struct stat other;
    return path && stat(path, &other) == 0 && other.st_dev == facts->st_dev &&
           other.st_ino == facts->st_ino;
}

static bool holds_a_game(const char *path)
{
    struct input *input = NULL;
    struct reader *reader = NULL;
    struct game_log log = {0};
    struct error ignored;
    bool holds = input_open_file(&input, path, &ignored) == STATUS_OK &&
                 reader_open(&reader, input, NULL, &ignored) == STATUS_OK &&
                 reader_next(reader, &log, &ignored) == STATUS_OK && log.count > 0;
    game_log_free(&log);
    reader_close(reader);
    input_close(input);
    return holds;
}

/* A slip of the hand must not cost a log, a ruleset or the key. */
static enum status check_destination(const dunelog_request *request, const char *path,
                                     struct error *error)
{
    TRY(whole_file_check(path, error));
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return STATUS_OK;
    if (holds_a_game(path))
        return error_input(error, "%s: the manifest would replace a game's log", path);
    bool is_input =
        is_same_file(&facts, request->options.sign) || is_same_file(&facts, request->options.rules);
    for (size_t i = 0; i < request->target_count; i++)
        is_input |= !request->targets[i].bytes && is_same_file(&facts, request->targets[i].name);
    return is_input
               ? error_input(error, "%s: the manifest would replace one of its own inputs", path)
               : STATUS_OK;
}

/* A built-in ruleset's own spelling; else the name, or the file's without its folder and `.ini`. */
static const char *name_rules(const char *given, struct arena *arena)
{
    int builtin = ruleset_builtin_find(given);
    if (builtin >= 0)
        return ruleset_builtin_name((size_t)builtin);
    const char *name = strrchr(given, '/') ? strrchr(given, '/') + 1 : given;
    const char *dot = strrchr(name, '.');
    bool is_ini = dot && strcmp(dot, ".ini") == 0;
    return arena_text(arena, name, is_ini ? (size_t)(dot - name) : strlen(name));
}

static enum status prepare(struct freezing *freezing, struct error *error)
{
    const struct options *options = &freezing->request->options;
    struct manifest *manifest = &freezing->manifest;
    if (options->key && !options->sign)
        return error_input(error, "{--key} only checks a seal; to make one, give {--sign}");
    manifest->projector = PROJECTOR_VERSION;
    answers_standard(&manifest->standard);
    TRY(rulesets_from_options(&manifest->rules, freezing->request, error));
    manifest->rules_name = options->rules ? name_rules(options->rules, &manifest->arena) : "";
    manifest->plan.sealed = options->sign != NULL;
    if (!manifest->rules_name || !frozen_plan_all(&manifest->plan))
        return error_memory(error);
    if (options->sign)
        TRY(seal_key_read(&freezing->key, options->sign, true, error));
    manifest->has_source = options->source != NULL;
    return options->source ? source_tree_hash(&manifest->source, options->source, error)
                           : STATUS_OK;
}

static enum status freeze(struct freezing *freezing, const char *path, struct error *error)
{
    dunelog_request *request = freezing->request;
    if (!path || *path == '\0')
        return error_input(error, "name the manifest to write");
    freezing->to_output = strcmp(path, "-") == 0;
    if (!freezing->to_output)
        TRY(check_destination(request, path, error));
    TRY(prepare(freezing, error));
    struct walk_plan plan = {.context = freezing,
                             .state_size = sizeof(struct freezer),
                             .free_state = free_freezer,
                             .work = freeze_game,
                             .take = take_game};
    TRY(walk(request, &plan, error));
    if (request->status != STATUS_OK || request->stopped)
        return error_input(error, "%s was not written, since not every game could be frozen",
                           freezing->to_output ? "the manifest" : path);
    TRY(settle_games(freezing, error));
    return write_manifest(freezing, path, error);
}

OPERATION(freeze, OF_TARGETS OF_RULES "sign source", .does = WRITES | ARCHIVES, .heeds = "key");

int dunelog_freeze(dunelog_request *request, const char *manifest)
{
    if (!request_start(request, &terms_freeze, &freeze_view, 0))
        return DUNELOG_BAD_INPUT;
    struct error error;
    struct freezing freezing = {.request = request};
    enum status status = freeze(&freezing, manifest, &error);
    seal_key_forget(&freezing.key);
    manifest_free(&freezing.manifest);
    buffer_free(&freezing.line);
    buffer_free(&freezing.pending);
    sha256_free(&freezing.digest);
    return request_end(request, status, &error);
}
