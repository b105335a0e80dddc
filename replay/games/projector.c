#include "replay/games/projector.h"

#include <xxhash.h>

#include "core/worlds.h"
#include "projections/rows/row_codec.h"

/* A game's own rules follow from its log, since a name never changes its answers. So they are
 * stamped without loading it, as the built-in rulesets and whatever is set on top. */
static void describe_rules(const struct rulesets *rulesets, struct buffer *description)
{
    if (rulesets->has_fixed) {
        struct answers answers = rulesets->fixed;
        if (rulesets->has_overlay)
            answers_overlay(&answers, &rulesets->overlay);
        buffer_add_text(description, "fixed\n");
        ruleset_write(&answers, description);
        return;
    }
    for (size_t i = 0; i < rulesets->builtin_count; i++) {
        buffer_format(description, "[%s]\n", rulesets->builtins[i].name);
        ruleset_write(&rulesets->builtins[i].answers, description);
    }
    for (int question = 0; rulesets->has_overlay && question < QUESTION_COUNT; question++) {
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
    struct fold_plan plan = {.rules = rulesets_choice(&rules), .views = wanted, .at = at};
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

/* ---- Filters ---- */

static bool is_one_of(const struct column *column, const struct names *names)
{
    return column->names && column->names->words == names->words;
}

/* Whether any column names that faction or place: as payer, payee, native, occupier or candidate.
 */
static bool row_names(const struct view *view, const char *row, const struct names *names, int name)
{
    for (size_t i = 0; i < view->column_count; i++) {
        const struct column *column = &view->columns[i];
        const void *member = row + column->offset;
        if (is_one_of(column, names) &&
            (column->kind == COLUMN_SET ? (*(const uint64_t *)member & BIT(name)) != 0
                                        : *(const int32_t *)member == name))
            return true;
    }
    return false;
}

static bool is_in_turn(const struct view *view, const void *row, int32_t turn)
{
    if (view == &views[VIEW_OCCUPATION]) {
        const struct occupation_row *span = row;
        return span->from_turn <= turn && (span->to_turn == NO_NUMBER || turn <= span->to_turn);
    }
    const struct column *column = view_column(view, "turn");
    return !column || column_value(column, row).number == turn;
}

/* A revival concerns its faction's worlds. */
static bool is_on_world(const struct view *view, const void *row, int32_t world)
{
    if (view == &views[VIEW_REVIVALS])
        return ((const struct revival_row *)row)->faction == world_facts[world].native;
    return row_names(view, row, &world_names, world);
}

bool row_passes(const struct view *view, const void *row, const struct options *options)
{
    return (!options->turn.given || is_in_turn(view, row, options->turn.value)) &&
           (!options->faction || row_names(view, row, &faction_names, options->faction)) &&
           (!options->world || is_on_world(view, row, options->world));
}

void rows_filter(struct rows *rows, const struct options *options)
{
    if (!options->turn.given && !options->faction && !options->world)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (row_passes(rows->view, rows_at(rows, i), options))
            memmove(rows_at(rows, kept++), rows_at(rows, i), rows->view->row_size);
    }
    rows->count = kept;
}
