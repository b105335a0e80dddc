#include "replay/freeze/manifest.h"

#include <stdlib.h>

void manifest_free(struct manifest *manifest)
{
    arena_free(&manifest->plan.arena);
    free(manifest->entries);
    spool_free(&manifest->lines);
    arena_free(&manifest->arena);
}

enum status manifest_add(struct manifest *manifest, struct manifest_entry entry, const char *line,
                         size_t size, struct error *error)
{
    entry.id = arena_text(&manifest->arena, entry.id, strlen(entry.id));
    if (!entry.id || !ARRAY_RESERVE(manifest->entries, manifest->capacity, manifest->count + 1))
        return error_memory(error);
    TRY(spool_add(&manifest->lines, line, size, &entry.line, error));
    manifest->entries[manifest->count++] = entry;
    return STATUS_OK;
}

static int against_id(const void *id, const void *entry)
{
    return strcmp(id, ((const struct manifest_entry *)entry)->id);
}

const struct manifest_entry *manifest_find(const struct manifest *manifest, const char *id)
{
    if (manifest->count == 0)
        return NULL;
    return bsearch(id, manifest->entries, manifest->count, sizeof *manifest->entries, against_id);
}

enum status manifest_close(struct manifest *manifest, struct error *error)
{
    struct sha256 hasher = {0};
    struct twin_tree tree = {.hasher = manifest->plan.sealed ? &hasher : NULL};
    for (size_t i = 0; i < manifest->count; i++)
        twin_tree_add_roots(&tree, &manifest->entries[i].roots, manifest->entries[i].id);
    manifest->roots = twin_tree_roots(&tree);
    bool failed = hasher.failed;
    sha256_free(&hasher);
    return failed ? error_memory(error) : STATUS_OK;
}

void manifest_game_free(struct manifest_game *game)
{
    for (size_t i = 0; i < MOST_TREES; i++)
        buffer_free(&game->trees[i].locators);
    buffer_free(&game->line);
    arena_free(&game->arena);
}
