#include "replay/freeze/frozen.h"

#include <stdlib.h>

#include "log/codec/codec.h"
#include "replay/games/rulesets.h"

bool frozen_plan_all(struct frozen_plan *plan)
{
    FOR_EACH_BIT (id, FROZEN_VIEWS) {
        struct row_coder *coder = &plan->coders[plan->view_count++];
        coder->view = (enum view_id)id;
        for (size_t i = 0; i < views[id].column_count; i++) {
            const struct column *column = &views[id].columns[i];
            if (column_is_hashable(column) && !row_coder_add(coder, column, &plan->arena))
                return false;
        }
    }
    return true;
}

const char *frozen_tree_name(const struct frozen_plan *plan, size_t tree)
{
    return tree == LOG_TREE ? "log" : views[plan->coders[tree - 1].view].name;
}

bool roots_equal(const struct roots *a, const struct roots *b)
{
    return hashes_equal(a->fast, b->fast) &&
           memcmp(a->strong.bytes, b->strong.bytes, SHA_BYTES) == 0;
}

struct roots twin_tree_roots(const struct twin_tree *tree)
{
    struct roots roots = {.fast = merkle_root(&tree->fast)};
    if (tree->hasher)
        roots.strong = sha_merkle_root(&tree->strong, tree->hasher);
    return roots;
}

void twin_tree_add_roots(struct twin_tree *tree, const struct roots *roots, const char *text)
{
    unsigned char leaf[SHA_BYTES + LIMIT_ID_BYTES];
    size_t size = strnlen(text, LIMIT_ID_BYTES);
    memcpy(leaf, roots->fast.bytes, HASH_BYTES);
    memcpy(leaf + HASH_BYTES, text, size);
    merkle_add(&tree->fast, leaf, HASH_BYTES + size);
    if (tree->hasher) {
        memcpy(leaf, roots->strong.bytes, SHA_BYTES);
        memcpy(leaf + SHA_BYTES, text, size);
        sha_merkle_add(&tree->strong, tree->hasher, leaf, SHA_BYTES + size);
    }
}

size_t frozen_first_difference(const struct frozen_tree *a, const struct frozen_tree *b)
{
    size_t shared = a->locators.size < b->locators.size ? a->locators.size : b->locators.size;
    size_t at = 0;
    while (at < shared && a->locators.bytes[at] == b->locators.bytes[at])
        at++;
    return at == shared && a->locators.size == b->locators.size ? SIZE_MAX : at / LOCATOR_BYTES;
}

static enum status load_stored(struct frozen_game *game, struct walk_game *source,
                               struct error *error)
{
    struct leaves *events = &game->events;
    struct game_log *log = &game->stored;
    game_log_clear(log);
    if (!ARRAY_RESERVE(events->ends, events->capacity, LIMIT_EVENTS))
        return error_memory(error);
    TRY(host.store.load_bytes(source->store, source->id, &events->bytes, &source->stored, error));
    enum decoding decoding =
        events_decode_ends(log, events->bytes.bytes, events->bytes.size, events->ends);
    if (decoding == DECODING_DONE && (log->count == 0 || log->count != source->stored.count ||
                                      strcmp(game_log_id(log), source->id) != 0))
        decoding = DECODING_MALFORMED;
    if (decoding_status(decoding, STATUS_FAILED, error) != STATUS_OK)
        return error_prefix(error, "stored game `%s`", error_excerpt_of(source->id).text);
    events->count = log->count;
    return rulesets_attach(source->store, log, error) == STATUS_OK ? STATUS_OK
                                                                   : game_log_locate(log, 0, error);
}

/* The items are rows, or with no coder, events. */
static enum status encode_leaves(struct leaves *leaves, const struct row_coder *coder,
                                 const char *items, size_t count, struct error *error)
{
    size_t item_size = coder ? views[coder->view].row_size : sizeof(struct event);
    buffer_clear(&leaves->bytes);
    if (!ARRAY_RESERVE(leaves->ends, leaves->capacity, count))
        return error_memory(error);
    for (size_t i = 0; i < count; i++) {
        const void *item = items + i * item_size;
        if (coder)
            row_encode(coder, item, &leaves->bytes);
        else
            event_encode(item, &leaves->bytes);
        leaves->ends[i] = leaves->bytes.size;
    }
    leaves->count = count;
    return leaves->bytes.failed ? error_memory(error) : STATUS_OK;
}

enum status frozen_load(struct frozen_game *game, struct walk_game *source,
                        const struct game_log **log, struct error *error)
{
    *log = &game->stored;
    if (source->store)
        return load_stored(game, source, error);
    TRY(walk_log(source, log, error));
    return encode_leaves(&game->events, NULL, (const char *)(*log)->events, (*log)->count, error);
}

static enum status hash_leaves(struct frozen_game *game, bool sealed, struct leaves *leaves,
                               size_t count, struct frozen_tree *made, struct error *error)
{
    made->roots = (struct roots){0};
    if (!merkle_of_leaves(leaves, count, &made->roots.fast, &made->locators, &game->work))
        return error_memory(error);
    if (!sealed)
        return STATUS_OK;
    struct sha_merkle tree = {0};
    for (size_t i = 0, start = 0; i < count; start = leaves->ends[i++])
        sha_merkle_add(&tree, &game->hasher, leaves->bytes.bytes + start, leaves->ends[i] - start);
    made->roots.strong = sha_merkle_root(&tree, &game->hasher);
    return game->hasher.failed ? error_memory(error) : STATUS_OK;
}

enum status frozen_hash_log(struct frozen_game *game, const struct frozen_plan *plan, size_t events,
                            struct error *error)
{
    return hash_leaves(game, plan->sealed, &game->events, events, &game->trees[LOG_TREE], error);
}

enum status frozen_hash_views(struct frozen_game *game, const struct frozen_plan *plan,
                              const struct frozen_tree *log_tree, const struct game_log *log,
                              struct rule_choice rules, struct error *error)
{
    struct fold_plan fold = {.rules = rules, .events = frozen_tree_count(log_tree)};
    for (size_t i = 0; i < plan->view_count; i++)
        fold.views |= (uint32_t)BIT(plan->coders[i].view);
    TRY(projection_fold(&game->projection, log, &fold, error));

    struct twin_tree top = {.hasher = plan->sealed ? &game->hasher : NULL};
    twin_tree_add_roots(&top, &log_tree->roots, "");
    for (size_t i = 0; i < plan->view_count; i++) {
        const struct rows *rows = &game->projection.rows[plan->coders[i].view];
        struct frozen_tree *tree = &game->trees[1 + i];
        TRY(encode_leaves(&game->rows, &plan->coders[i], rows->data, rows->count, error));
        TRY(hash_leaves(game, plan->sealed, &game->rows, rows->count, tree, error));
        twin_tree_add_roots(&top, &tree->roots, "");
    }
    game->roots = twin_tree_roots(&top);
    return game->hasher.failed ? error_memory(error) : STATUS_OK;
}

void frozen_game_free(struct frozen_game *game)
{
    for (size_t i = 0; i < MOST_TREES; i++)
        buffer_free(&game->trees[i].locators);
    projection_free(&game->projection);
    buffer_free(&game->events.bytes);
    free(game->events.ends);
    buffer_free(&game->rows.bytes);
    free(game->rows.ends);
    game_log_free(&game->stored);
    buffer_free(&game->work);
    sha256_free(&game->hasher);
}
