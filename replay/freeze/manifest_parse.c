/* Unknown members are passed over, so that a later release may add some without a new version. */
#include "replay/freeze/manifest_parse.h"

#include <inttypes.h>
#include <stdio.h>

#include "log/codec/base64.h"

#define NEWER_OR_EDITED "the manifest was written by a newer release of dunelog, or edited"

static enum status expected(const char *what, struct error *error)
{
    return error_input(error, MANIFEST_EDITED ": expected %s", what);
}

static enum status parse_roots(const struct json *object, bool sealed, struct roots *roots,
                               struct error *error)
{
    *roots = (struct roots){0};
    if (!hex_read(roots->fast.bytes, HASH_BYTES, json_text_of(object, "root")))
        return expected("a `root` of 32 hex digits", error);
    if (sealed && !hex_read(roots->strong.bytes, SHA_BYTES, json_text_of(object, "sha256")))
        return expected("a `sha256` of 64 hex digits", error);
    return STATUS_OK;
}

/* Sets the object's answers on top of those there. */
static enum status parse_answers(const struct json *object, struct answers *answers,
                                 struct error *error)
{
    if (!json_is(object, JSON_OBJECT))
        return expected("an object of answers", error);
    JSON_FOR_EACH (member, object) {
        if (!json_text(member))
            return expected("an answer as a string", error);
        if (answers_set(answers, member->key, json_text(member), error) != STATUS_OK)
            return error_prefix(error, NEWER_OR_EDITED);
    }
    return STATUS_OK;
}

static enum status parse_ruleset(const struct manifest *manifest, const struct json *object,
                                 struct named_answers *ruleset, struct error *error)
{
    *ruleset = (struct named_answers){json_text_of(object, "name"), manifest->standard};
    if (!ruleset->name)
        return expected("a ruleset's `name`", error);
    return parse_answers(json_member(object, "answers"), &ruleset->answers, error);
}

static enum status parse_rules(struct manifest *manifest, const struct json *header,
                               struct error *error)
{
    struct rulesets *rules = &manifest->rules;
    TRY(rulesets_open(rules, NULL, NULL, NULL, error));
    answers_standard(&manifest->standard);
    TRY(parse_answers(json_member(header, "standard"), &manifest->standard, error));

    struct named_answers ruleset;
    JSON_FOR_EACH (member, json_member(header, "rulesets")) {
        TRY(parse_ruleset(manifest, member, &ruleset, error));
        int index = ruleset_builtin_find(ruleset.name);
        if (index < 0)
            return error_input(error, NEWER_OR_EDITED ": `%s` is no built-in ruleset",
                               error_excerpt_of(ruleset.name).text);
        rules->builtins[index].answers = ruleset.answers;
        manifest->builtins_named |= (uint32_t)BIT(index);
    }
    rules->has_overlay = json_member(header, "set") != NULL;
    answers_unset(&rules->overlay);
    if (rules->has_overlay)
        TRY(parse_answers(json_member(header, "set"), &rules->overlay, error));
    rules->has_fixed = json_member(header, "rules") != NULL;
    if (!rules->has_fixed)
        return STATUS_OK;
    TRY(parse_ruleset(manifest, json_member(header, "rules"), &ruleset, error));
    rules->fixed = ruleset.answers;
    manifest->rules_name = arena_text(&manifest->arena, ruleset.name, strlen(ruleset.name));
    return manifest->rules_name ? STATUS_OK : error_memory(error);
}

static enum status parse_view(struct frozen_plan *plan, const struct json *columns,
                              struct error *error)
{
    size_t id = 0;
    while (id < VIEW_COUNT && strcmp(views[id].name, columns->key) != 0)
        id++;
    if (id == VIEW_COUNT || plan->view_count == VIEW_COUNT)
        return error_input(error, NEWER_OR_EDITED ": there is no view `%s`",
                           error_excerpt_of(columns->key).text);
    if (!json_is(columns, JSON_ARRAY) || columns->size > MOST_HASHED_COLUMNS)
        return expected("a view's list of columns", error);
    struct row_coder *coder = &plan->coders[plan->view_count++];
    coder->view = (enum view_id)id;
    JSON_FOR_EACH (member, columns) {
        const char *name = json_text(member) ? json_text(member) : "";
        const struct column *column = view_column(&views[id], name);
        if (!column || !column_is_hashable(column))
            return error_input(error, NEWER_OR_EDITED ": `%s` has no column `%s` to hash",
                               views[id].name, error_excerpt_of(name).text);
        if (!row_coder_add(coder, column, &plan->arena))
            return error_memory(error);
    }
    return STATUS_OK;
}

static enum status parse_source(struct source_tree *source, const struct json *object,
                                struct error *error)
{
    const char *commit = json_text_of(object, "commit") ? json_text_of(object, "commit") : "";
    snprintf(source->commit, sizeof source->commit, "%.*s", (int)strspn(commit, "0123456789abcdef"),
             commit);
    if (!hex_read(source->tree.bytes, SHA_BYTES, json_text_of(object, "tree")) ||
        !json_within(json_member(object, "files"), 0, INT64_MAX, &source->files))
        return expected("the source's `tree` and `files`", error);
    return STATUS_OK;
}

enum status manifest_parse_header(struct manifest *manifest, const struct json *header,
                                  struct error *error)
{
    int64_t version = 0;
    if (!json_says(header, "manifest", "dunelog") ||
        !json_within(json_member(header, "version"), 1, INT64_MAX, &version))
        return expected("the header of a dunelog manifest, with its `version`", error);
    if (version > MANIFEST_VERSION)
        return error_input(error,
                           "the manifest has version %" PRId64 ", and this release reads up to %d; "
                           "verify it with a newer release of dunelog",
                           version, MANIFEST_VERSION);
    if (!json_within(json_member(header, "projector"), 0, INT32_MAX, &manifest->projector))
        return expected("the number of the `projector`", error);
    manifest->plan.sealed = json_flag(header, "sealed");
    manifest->has_source = json_member(header, "source") != NULL;
    if (manifest->has_source)
        TRY(parse_source(&manifest->source, json_member(header, "source"), error));
    TRY(parse_rules(manifest, header, error));
    if (!json_is(json_member(header, "columns"), JSON_OBJECT))
        return expected("the `columns` that were hashed", error);
    JSON_FOR_EACH (columns, json_member(header, "columns")) {
        TRY(parse_view(&manifest->plan, columns, error));
    }
    return STATUS_OK;
}

enum status manifest_parse_entry(const struct manifest *manifest, const struct json *start,
                                 struct manifest_entry *entry, struct error *error)
{
    int64_t events = 0;
    entry->id = json_text_of(start, "game");
    if (!entry->id || *entry->id == '\0' || strlen(entry->id) > LIMIT_ID_BYTES ||
        !json_within(json_member(start, "events"), 1, LIMIT_EVENTS, &events))
        return expected("a game's id and its count of `events`", error);
    entry->events = (uint32_t)events;
    return parse_roots(start, manifest->plan.sealed, &entry->roots, error);
}

static enum status parse_tree(const struct json *object, bool sealed, struct frozen_tree *tree,
                              struct error *error)
{
    TRY(parse_roots(object, sealed, &tree->roots, error));
    int64_t count = 0;
    const char *text = json_text_of(object, "locators");
    if (!text || !json_within(json_member(object, "count"), 0, LIMIT_MANIFEST_LINE_BYTES, &count))
        return expected("a tree's `count` and `locators`", error);
    buffer_clear(&tree->locators);
    if (!base64_decode(text, strlen(text), &tree->locators))
        return expected("`locators` in base64", error);
    if (tree->locators.failed)
        return error_memory(error);
    if (tree->locators.size != (size_t)count * LOCATOR_BYTES)
        return expected("a locator for each leaf", error);
    return STATUS_OK;
}

enum status manifest_load(const struct manifest *manifest, const struct manifest_entry *entry,
                          struct manifest_game *game, struct error *error)
{
    const struct frozen_plan *plan = &manifest->plan;
    game->holder.ruleset_count = 0;
    arena_clear(&game->arena);
    TRY(spool_read(&manifest->lines, entry->line, &game->line, error));
    const struct json *line = NULL;
    enum status status =
        json_parse(game->line.bytes, game->line.size, 0, &game->arena, &line, error);
    if (status != STATUS_OK)
        return status == STATUS_BAD_INPUT ? error_prefix(error, MANIFEST_EDITED) : status;

    for (size_t i = 0; i <= plan->view_count; i++) {
        const struct json *tree =
            json_member(json_member(line, "trees"), frozen_tree_name(plan, i));
        TRY(parse_tree(tree, plan->sealed, &game->trees[i], error));
    }
    if (frozen_tree_count(&game->trees[LOG_TREE]) != entry->events)
        return expected("a leaf for each event", error);

    const struct json *rulesets = json_member(line, "rulesets");
    if (!json_is(rulesets, JSON_ARRAY) || rulesets->size == 0)
        return STATUS_OK;
    if (rulesets->size > entry->events)
        return expected("no more rulesets than events", error);
    struct named_answers *parsed = arena_allocate(&game->arena, rulesets->size * sizeof *parsed);
    game->holder.rulesets = parsed;
    if (!parsed)
        return error_memory(error);
    JSON_FOR_EACH (member, rulesets) {
        TRY(parse_ruleset(manifest, member, &parsed[game->holder.ruleset_count++], error));
    }
    return STATUS_OK;
}
