#include "replay/frozen.h"

#include "core/limits.h"
#include "log/codec.h"

bool frozen_plan_all(struct frozen_plan *plan)
{
    FOR_EACH_BIT (id, KEPT_VIEWS) {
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

void twin_tree_begin(struct twin_tree *tree, struct sha256 *hasher)
{
    tree->hasher = hasher;
    tree->fast.count = 0;
    tree->strong.count = 0;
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

/* The leaves are rows, or with no coder, events. */
static enum status hash_leaves(struct frozen_game *game, struct frozen_tree *made, bool sealed,
                               const struct row_coder *coder, const char *items, size_t count,
                               struct error *error)
{
    size_t item_size = coder ? views[coder->view].row_size : sizeof(struct event);
    struct buffer *leaf = &game->leaf;
    struct twin_tree tree;
    twin_tree_begin(&tree, sealed ? &game->hasher : NULL);
    buffer_clear(&made->locators);
    for (size_t i = 0; i < count; i++) {
        const void *item = items + i * item_size;
        leaf->size = 0;
        if (coder)
            row_encode(coder, item, leaf);
        else
            event_encode(item, leaf);
        struct hash hash = merkle_add(&tree.fast, leaf->bytes, leaf->size);
        buffer_add(&made->locators, hash.bytes, LOCATOR_BYTES);
        if (sealed)
            sha_merkle_add(&tree.strong, tree.hasher, leaf->bytes, leaf->size);
    }
    made->roots = twin_tree_roots(&tree);
    bool failed = leaf->failed || made->locators.failed || game->hasher.failed;
    buffer_clear(leaf);
    return failed ? error_memory(error) : STATUS_OK;
}

enum status frozen_hash_log(struct frozen_game *game, const struct frozen_plan *plan,
                            const struct game_log *log, size_t events, struct error *error)
{
    return hash_leaves(game, &game->trees[LOG_TREE], plan->sealed, NULL, (const char *)log->events,
                       events, error);
}

enum status frozen_hash_views(struct frozen_game *game, const struct frozen_plan *plan,
                              const struct game_log *log, struct rule_choice rules,
                              struct error *error)
{
    struct fold_plan fold = {.rules = rules, .events = frozen_tree_count(&game->trees[LOG_TREE])};
    for (size_t i = 0; i < plan->view_count; i++)
        fold.views |= (uint32_t)BIT(plan->coders[i].view);
    TRY(projection_fold(&game->projection, log, &fold, error));

    for (size_t i = 0; i < plan->view_count; i++) {
        const struct rows *rows = &game->projection.rows[plan->coders[i].view];
        TRY(hash_leaves(game, &game->trees[1 + i], plan->sealed, &plan->coders[i], rows->data,
                        rows->count, error));
    }
    struct twin_tree top;
    twin_tree_begin(&top, plan->sealed ? &game->hasher : NULL);
    for (size_t i = 0; i <= plan->view_count; i++)
        twin_tree_add_roots(&top, &game->trees[i].roots, "");
    game->roots = twin_tree_roots(&top);
    return game->hasher.failed ? error_memory(error) : STATUS_OK;
}

void frozen_game_free(struct frozen_game *game)
{
    for (size_t i = 0; i < MOST_TREES; i++)
        buffer_free(&game->trees[i].locators);
    projection_free(&game->projection);
    buffer_free(&game->leaf);
    sha256_free(&game->hasher);
}
