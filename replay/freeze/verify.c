/* The manifest is read and its seal checked first; then every game is replayed from its events, and
 * no stored row is ever read. Logs are taken unchecked, so that one altered into an impossible game
 * is reported as altered. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "log/io/input.h"
#include "replay/freeze/verify_game.h"
#include "replay/games/walk.h"

struct verify_row {
    int32_t status;
    const char *tree;
    int32_t seq;
    const char *message;
};

static const char *const status_words[VERIFICATION_SLOTS] = {[VERIFICATION_EXTENDED] = "extended",
                                                             [VERIFICATION_MISSING] = "missing",
                                                             [VERIFICATION_MISMATCH] = "mismatch"};
static const struct names status_names = {"status",
                                          status_words,
                                          VERIFICATION_SLOTS,
                                          BIT(VERIFICATION_SLOTS) - BIT(VERIFICATION_EXTENDED),
                                          NULL,
                                          0};

static const struct column verify_columns[] = {
    COLUMN(verify_row, status, NAME, &status_names, 0),
    COLUMN(verify_row, tree, TEXT, NULL, 0),
    COLUMN(verify_row, seq, NUMBER, NULL, COLUMN_SEQ),
    COLUMN(verify_row, message, TEXT, NULL, COLUMN_PROSE),
};

static const struct view verify_view = {"verify", ROWS_OF(verify)};

/* What has been seen of a game of the manifest. */
struct sighting {
    struct hash log;
    uint8_t verification; /* the worst, if it came twice */
    bool refused;
};

struct verifying {
    dunelog_request *request;
    struct manifest manifest;
    struct rulesets rules;
    struct sighting *sightings; /* one for each entry */
    int64_t strangers;
};

/* Its message follows, terminated. A game that the manifest lacks has no result. */
struct verified {
    size_t index;
    struct finding finding;
};

static void report(dunelog_request *request, const char *game, struct verify_row row)
{
    if (row.status != VERIFICATION_EXTENDED)
        request_found(request);
    request_row(request, game, &row);
}

static enum status verify_one(const void *context, void *state, struct walk_game *game,
                              struct buffer *result, struct error *error)
{
    const struct verifying *verifying = context;
    const struct manifest *manifest = &verifying->manifest;
    struct trial *trial = state;
    trial->manifest = manifest;
    trial->entry = manifest_find(manifest, game->id);
    if (!trial->entry)
        return STATUS_OK;
    TRY(verify_game(trial, &verifying->rules, game, error));
    struct verified verified = {(size_t)(trial->entry - manifest->entries), trial->finding};
    buffer_add(result, &verified, sizeof verified);
    buffer_add(result, buffer_text(&trial->message), trial->message.size + 1);
    return trial->message.failed ? error_memory(error) : STATUS_OK;
}

static enum status take_one(void *context, const char *id, const char *result, size_t size,
                            struct error *error)
{
    struct verifying *verifying = context;
    if (size == 0) {
        verifying->strangers++;
        return STATUS_OK;
    }
    struct verified verified;
    memcpy(&verified, result, sizeof verified);
    const struct finding *finding = &verified.finding;
    struct sighting *sighting = &verifying->sightings[verified.index];
    if (sighting->verification != VERIFICATION_NONE && !hashes_equal(sighting->log, finding->log)) {
        error_write(error, STATUS_BAD_INPUT,
                    "game `%s` is among the targets twice, with different logs",
                    error_excerpt_of(id).text);
        request_problem(verifying->request, error);
    }
    sighting->log = finding->log;
    if (finding->verification <= sighting->verification)
        return STATUS_OK;
    sighting->verification = (uint8_t)finding->verification;
    if (finding->verification != VERIFICATION_SAME)
        report(verifying->request, id,
               (struct verify_row){finding->verification, finding->tree, finding->seq,
                                   result + sizeof verified});
    return STATUS_OK;
}

static void note_refused(void *context, const char *id)
{
    struct verifying *verifying = context;
    const struct manifest_entry *entry = id ? manifest_find(&verifying->manifest, id) : NULL;
    if (entry)
        verifying->sightings[entry - verifying->manifest.entries].refused = true;
}

static void report_missing(struct verifying *verifying, size_t index)
{
    dunelog_request *request = verifying->request;
    const char *message = "it was frozen, but is not among the targets";
    if (verifying->sightings[index].refused)
        message = "it was frozen, but cannot be read or replayed now";
    else if (request->target_count == 0)
        message = "it was frozen, but is not in the store";
    report(request, verifying->manifest.entries[index].id,
           (struct verify_row){VERIFICATION_MISSING, "log", NO_NUMBER, message});
}

static void count_games(struct verifying *verifying)
{
    static const enum count counted_as[VERIFICATION_SLOTS] = {
        [VERIFICATION_NONE] = COUNT_MISSING,
        [VERIFICATION_SAME] = COUNT_VERIFIED,
        [VERIFICATION_EXTENDED] = COUNT_EXTENDED,
        [VERIFICATION_MISMATCH] = COUNT_MISMATCHED,
    };
    dunelog_request *request = verifying->request;
    const struct manifest *manifest = &verifying->manifest;
    request->counts[COUNT_GAMES] = (int64_t)manifest->count;
    for (size_t i = 0; i < manifest->count; i++) {
        int verification = verifying->sightings[i].verification;
        if (verification != VERIFICATION_NONE)
            request->counts[COUNT_EVENTS] += manifest->entries[i].events;
        else if (request->stopped)
            continue;
        else
            report_missing(verifying, i);
        request->counts[counted_as[verification]]++;
    }
    if (verifying->strangers > 0)
        request_remark(request, "%" PRId64 " other %s not in the manifest, and not verified",
                       verifying->strangers, verifying->strangers == 1 ? "game is" : "games are");
}

static enum status verify_source(struct verifying *verifying, const char *path, struct error *error)
{
    dunelog_request *request = verifying->request;
    const struct source_tree *frozen = &verifying->manifest.source;
    if (!request->options.source) {
        if (verifying->manifest.has_source)
            request_remark(request, "the source tree was not checked; give {--source DIR}");
        return STATUS_OK;
    }
    if (!verifying->manifest.has_source)
        return error_input(error,
                           "%s: a source tree was given, but the manifest was frozen "
                           "without {--source}",
                           path);
    struct source_tree now;
    TRY(host.hash_source ? host.hash_source(&now, request->options.source, error)
                         : host_lacks(error, "git to list a source tree with"));
    if (memcmp(now.tree.bytes, frozen->tree.bytes, SHA_BYTES) == 0)
        return STATUS_OK;
    char message[ERROR_MESSAGE_BYTES];
    snprintf(message, sizeof message,
             "the source tree differs: it was %s (files: %" PRId64
             "%s%s) and is %s (files: %" PRId64 ")",
             sha_text(frozen->tree).text, frozen->files, *frozen->commit ? ", commit " : "",
             frozen->commit, sha_text(now.tree).text, now.files);
    report(request, NULL, (struct verify_row){VERIFICATION_MISMATCH, "source", NO_NUMBER, message});
    return STATUS_OK;
}

/* The recorded answers are replayed, so a later change to a built-in ruleset would pass unseen. */
static enum status remark_on_builtins(struct verifying *verifying, struct error *error)
{
    const struct manifest *manifest = &verifying->manifest;
    const struct rulesets *rules = &manifest->rules;
    int fixed = rules->has_fixed ? ruleset_builtin_find(manifest->rules_name) : -1;
    FOR_EACH_BIT (index, manifest->builtins_named | (fixed >= 0 ? BIT(fixed) : 0)) {
        struct answers now;
        TRY(ruleset_builtin((size_t)index, &now, error));
        if (memcmp(&now, index == fixed ? &rules->fixed : &rules->builtins[index].answers,
                   sizeof now) != 0)
            request_remark(verifying->request,
                           "the built-in ruleset `%s` has other answers than when the manifest was "
                           "frozen; the games are replayed under the frozen ones",
                           rules->builtins[index].name);
    }
    return STATUS_OK;
}

/* The option `rules` replaces all that was recorded, and `set` goes on top of either. */
static enum status choose_rules(struct verifying *verifying, struct error *error)
{
    const struct options *options = &verifying->request->options;
    struct rulesets *rules = &verifying->rules;
    if (options->rules)
        return rulesets_from_options(rules, verifying->request, error);
    *rules = verifying->manifest.rules;
    if (options->has_set) {
        rules->has_overlay = true;
        answers_overlay(&rules->overlay, &options->set);
    }
    return remark_on_builtins(verifying, error);
}

static enum status read_manifest(struct verifying *verifying, const char *path, struct error *error)
{
    const char *key_path = verifying->request->options.key;
    struct seal_key key;
    if (key_path)
        TRY(host.seal.read_key ? host.seal.read_key(&key, key_path, false, error)
                               : host_lacks(error, "reader of keys"));
    struct input *input = NULL;
    TRY(input_open_path(&input, path, "standard input", error));
    enum status status = manifest_read(&verifying->manifest, input, key_path ? &key : NULL, error);
    input_close(input);
    if (status == STATUS_OK && verifying->manifest.plan.sealed && !key_path)
        request_remark(verifying->request,
                       "the manifest is sealed, but without {--key PUBLIC} nothing shows by whom");
    return status;
}

static enum status verify(struct verifying *verifying, const char *path, struct error *error)
{
    if (!path)
        return error_input(error, "name the manifest to verify");
    TRY(read_manifest(verifying, path, error));
    if (verifying->manifest.count == 0)
        return error_input(error, "%s: the manifest holds no game", path);
    TRY(choose_rules(verifying, error));
    TRY(verify_source(verifying, path, error));
    verifying->sightings = calloc(verifying->manifest.count, sizeof *verifying->sightings);
    if (!verifying->sightings)
        return error_memory(error);
    struct walk_plan plan = {.flags = WALK_UNCHECKED | WALK_ALL_IF_NONE | WALK_ALLOW_EMPTY,
                             .context = verifying,
                             .state_size = sizeof(struct trial),
                             .free_state = trial_free,
                             .work = verify_one,
                             .take = take_one,
                             .failed = note_refused};
    TRY(walk(verifying->request, &plan, error));
    count_games(verifying);
    return STATUS_OK;
}

OPERATION(verify, OF_TARGETS OF_RULES "key source", .does = CHECKS | ARCHIVES);

int dunelog_verify(dunelog_request *request, const char *manifest)
{
    if (!request_start(request, &terms_verify, &verify_view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    struct error error;
    struct verifying *verifying = calloc(1, sizeof *verifying);
    if (!verifying)
        return request_end(request, error_memory(&error), &error);
    verifying->request = request;
    enum status status = verify(verifying, manifest, &error);
    manifest_free(&verifying->manifest);
    free(verifying->sightings);
    free(verifying);
    return request_end(request, status, &error);
}
