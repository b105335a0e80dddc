/* Nothing here depends on the time, the machine or the way in which the games came. */
#include <inttypes.h>

#include "log/codec/base64.h"
#include "log/formats/json/json.h"
#include "replay/freeze/manifest.h"

/* The answers that are not those of `beneath`, or with NULL there, all that are set. */
static void write_answers(const struct answers *answers, const struct answers *beneath,
                          struct buffer *line)
{
    const char *separator = "";
    buffer_add_byte(line, '{');
    for (int question = 0; question < QUESTION_COUNT; question++) {
        int32_t answer = answers->to[question];
        if (answer == (beneath ? beneath->to[question] : ANSWER_UNSET))
            continue;
        buffer_format(line, "%s\"%s\":\"%s\"", separator, questions[question].key,
                      answer_word(question, answer).text);
        separator = ",";
    }
    buffer_add_byte(line, '}');
}

static void write_ruleset(const char *name, const struct answers *answers, struct buffer *line)
{
    struct answers standard;
    answers_standard(&standard);
    buffer_add_text(line, "{\"name\":");
    json_write_string(line, name);
    buffer_add_text(line, ",\"answers\":");
    write_answers(answers, &standard, line);
    buffer_add_byte(line, '}');
}

static void write_rules(const struct manifest *manifest, struct buffer *line)
{
    const struct rulesets *rules = &manifest->rules;
    if (rules->has_fixed) {
        buffer_add_text(line, ",\"rules\":");
        write_ruleset(manifest->rules_name, &rules->fixed, line);
    }
    if (rules->has_overlay) {
        buffer_add_text(line, ",\"set\":");
        write_answers(&rules->overlay, NULL, line);
    }
    const char *separator = MANIFEST_RULESETS_START "[";
    FOR_EACH_BIT (index, manifest->builtins_named) {
        buffer_add_text(line, separator);
        write_ruleset(rules->builtins[index].name, &rules->builtins[index].answers, line);
        separator = ",";
    }
    buffer_add_text(line, manifest->builtins_named ? "],\"standard\":" : ",\"standard\":");
    write_answers(&manifest->standard, NULL, line);
}

static void write_columns(const struct frozen_plan *plan, struct buffer *line)
{
    buffer_add_text(line, ",\"columns\":{");
    for (size_t i = 0; i < plan->view_count; i++) {
        const struct row_coder *coder = &plan->coders[i];
        buffer_format(line, "%s\"%s\":[", i > 0 ? "," : "", views[coder->view].name);
        for (size_t j = 0; j < coder->count; j++)
            buffer_format(line, "%s\"%s\"", j > 0 ? "," : "", coder->columns[j].column->name);
        buffer_add_byte(line, ']');
    }
    buffer_add_byte(line, '}');
}

static void write_source(const struct source_tree *source, struct buffer *line)
{
    buffer_format(line, ",\"source\":{\"tree\":\"%s\",\"files\":%" PRId64,
                  sha_text(source->tree).text, source->files);
    if (*source->commit)
        buffer_format(line, ",\"commit\":\"%s\"", source->commit);
    buffer_add_byte(line, '}');
}

void manifest_write_header(const struct manifest *manifest, struct buffer *line)
{
    buffer_format(
        line, "{\"manifest\":\"dunelog\",\"version\":%d,\"projector\":%" PRId64 ",\"sealed\":%s",
        MANIFEST_VERSION, manifest->projector, manifest->plan.sealed ? "true" : "false");
    if (manifest->has_source)
        write_source(&manifest->source, line);
    write_rules(manifest, line);
    write_columns(&manifest->plan, line);
    buffer_add_byte(line, '}');
}

static void write_roots(const struct roots *roots, bool sealed, struct buffer *line)
{
    buffer_add_text(line, ",\"root\":\"");
    buffer_add_text(line, hash_text(roots->fast).text);
    if (sealed) {
        buffer_add_text(line, "\",\"sha256\":\"");
        buffer_add_text(line, sha_text(roots->strong).text);
    }
    buffer_add_byte(line, '"');
}

void manifest_write_game(const struct frozen_plan *plan, const char *id,
                         const struct frozen_game *game, const struct named_answers *rulesets,
                         size_t ruleset_count, struct buffer *line)
{
    buffer_add_text(line, MANIFEST_GAME_START);
    json_write_string(line, id);
    buffer_format(line, ",\"events\":%zu", frozen_tree_count(&game->trees[LOG_TREE]));
    write_roots(&game->roots, plan->sealed, line);
    for (size_t i = 0; i < ruleset_count; i++) {
        buffer_add_text(line, i == 0 ? MANIFEST_RULESETS_START "[" : ",");
        write_ruleset(rulesets[i].name, &rulesets[i].answers, line);
    }
    buffer_add_text(line, ruleset_count > 0 ? "]" MANIFEST_TREES_START : MANIFEST_TREES_START);
    for (size_t i = 0; i <= plan->view_count; i++) {
        const struct frozen_tree *tree = &game->trees[i];
        buffer_format(line, "%c\"%s\":{\"count\":%zu", i == 0 ? '{' : ',',
                      frozen_tree_name(plan, i), frozen_tree_count(tree));
        write_roots(&tree->roots, plan->sealed, line);
        buffer_add_text(line, ",\"locators\":\"");
        base64_encode(tree->locators.bytes, tree->locators.size, line);
        buffer_add_text(line, "\"}");
    }
    buffer_add_text(line, "}}");
}

void manifest_write_trailer(const struct manifest *manifest, const struct merkle *lines,
                            struct buffer *line)
{
    buffer_format(line, "{\"games\":%zu", manifest->count);
    write_roots(&manifest->roots, manifest->plan.sealed, line);
    buffer_format(line, ",\"checksum\":\"%s\"}", hash_text(merkle_root(lines)).text);
}

void manifest_write_seal(const struct seal *seal, struct buffer *line)
{
    char key[2 * SEAL_KEY_BYTES + 1];
    char signature[2 * SEAL_SIGNATURE_BYTES + 1];
    hex_write(key, seal->key, SEAL_KEY_BYTES);
    hex_write(signature, seal->signature, SEAL_SIGNATURE_BYTES);
    buffer_format(line, "{\"seal\":\"ed25519\",\"key\":\"%s\",\"signature\":\"%s\"}", key,
                  signature);
}
