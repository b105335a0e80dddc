#include "replay/games/projector.h"

#include <xxhash.h>

#include "projections/rows/row_codec.h"

/* A game's own rules follow from its log, since a name never changes its answers. So they are
 * stamped without loading it, as the built-in rulesets and whatever is set on top. */
static void describe_rules(const struct rulesets *rulesets, struct buffer *description)
{
    if (rulesets->has_fixed) {
        struct answers answers = rulesets->fixed;
        answers_overlay(&answers, &rulesets->overlay);
        buffer_add_text(description, "fixed\n");
        ruleset_write(&answers, description);
        return;
    }
    for (size_t i = 0; i < rulesets->builtin_count; i++) {
        buffer_format(description, "[%s]\n", rulesets->builtins[i].name);
        ruleset_write(&rulesets->builtins[i].answers, description);
    }
    for (int question = 0; question < QUESTION_COUNT; question++) {
        if (rulesets->overlay.to[question] != ANSWER_UNSET)
            buffer_format(description, "set %s=%s\n", questions[question].key,
                          answer_word(question, rulesets->overlay.to[question]).text);
    }
}

enum status projecting_open(struct projecting *projecting, dunelog *ledger, const char *rules,
                            const struct answers *set, struct moment at, struct error *error)
{
    if (at.as_known && at.kind == MOMENT_END)
        return error_input(error, "{--as-known} needs {--at}, to say as known when");
    TRY(rulesets_open(&projecting->rulesets, ledger, rules, set, error));
    projecting->at = at;
    projecting->wordless = false;
    projecting->slot = rules || set ? STORE_OTHER_RULES : STORE_OWN_RULES;

    struct buffer description = {0};
    text_encode(dunelog_version(), &description);
    row_codec_describe(&description);
    describe_rules(&projecting->rulesets, &description);
    XXH128_canonical_t digest;
    XXH128_canonicalFromHash(&digest, XXH3_128bits(description.bytes, description.size));
    memcpy(projecting->digest, digest.digest, sizeof projecting->digest);
    bool failed = description.failed;
    buffer_free(&description);
    return failed ? error_memory(error) : STATUS_OK;
}

enum status projecting_from_options(struct projecting *projecting, const dunelog_request *request,
                                    struct error *error)
{
    const struct options *options = &request->options;
    return projecting_open(projecting, request->ledger, options->rules,
                           options->has_set ? &options->set : NULL, options->at, error);
}

struct store_stamp projecting_stamp(const struct projecting *projecting,
                                    const struct store_game *game)
{
    struct store_stamp stamp = {.game = *game, .projector = PROJECTOR_VERSION};
    memcpy(stamp.rules, projecting->digest, sizeof stamp.rules);
    return stamp;
}

enum status projector_fold(struct projector *projector, const struct projecting *projecting,
                           struct walk_game *game, uint32_t wanted, struct moment at,
                           struct error *error)
{
    struct game_rules rules = {.rulesets = &projecting->rulesets};
    TRY(walk_log(game, &rules.log, error));
    struct fold_plan plan = {.rules = rulesets_choice(&rules),
                             .views = wanted,
                             .at = at,
                             .wordless = projecting->wordless};
    return projection_fold(&projector->projection, rules.log, &plan, error);
}

enum status projector_run(struct projector *projector, const struct projecting *projecting,
                          struct walk_game *game, uint32_t wanted, struct error *error)
{
    if (game->store && game->stored.count > 0 && projecting->at.kind == MOMENT_END &&
        !(wanted & ~(uint32_t)STORED_VIEWS)) {
        struct store_stamp stamp = projecting_stamp(projecting, &game->stored);
        if (host.store.rows(game->store, game->id, projecting->slot, &stamp, &projector->stored)) {
            struct cursor cursor = cursor_over(projector->stored.bytes, projector->stored.size);
            if (projection_decode(&projector->projection, wanted, &cursor))
                return STATUS_OK;
        }
    }
    return projector_fold(projector, projecting, game, wanted, projecting->at, error);
}

void projector_free(void *projector)
{
    projection_free(&((struct projector *)projector)->projection);
    buffer_free(&((struct projector *)projector)->stored);
}
