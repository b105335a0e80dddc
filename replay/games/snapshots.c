/* DuneBot's bare snapshots in a folder's walk. Those that lie side by side are one game. */
#include <stdlib.h>
#include <strings.h>

#include "core/base/numbers.h"
#include "log/formats/foreign/archive.h"
#include "replay/games/walker.h"

/* Only these are looked into here, so that a folder of logs is read on the workers alone. */
static bool is_named_as_json(const char *path)
{
    for (const char *at = strrchr(path, '/'); at; at = strchr(at + 1, '.')) {
        if (strncasecmp(at, ".json", 5) == 0 && at[5] != 'l' && at[5] != 'L')
            return true;
    }
    return false;
}

enum status snapshots_offer(struct snapshots *snapshots, const char *path, bool *taken,
                            struct error *error)
{
    *taken = is_named_as_json(path) && archive_is_snapshot(path);
    if (!*taken)
        return STATUS_OK;
    const char *copy = arena_text(&snapshots->arena, path, strlen(path));
    if (!copy || !ARRAY_RESERVE(snapshots->paths, snapshots->capacity, snapshots->count + 1))
        return error_memory(error);
    snapshots->paths[snapshots->count++] = copy;
    return STATUS_OK;
}

static size_t folder_size(const char *path)
{
    return (size_t)(strrchr(path, '/') - path);
}

static int by_folder(const void *one, const void *other)
{
    const char *a = *(const char *const *)one;
    const char *b = *(const char *const *)other;
    int order = memcmp(a, b, folder_size(a) < folder_size(b) ? folder_size(a) : folder_size(b));
    return order != 0 ? order : compare_numbers(folder_size(a), folder_size(b));
}

enum status snapshots_give(struct snapshots *snapshots, struct walker *walker, struct error *error)
{
    const char **paths = snapshots->paths;
    if (snapshots->count > 0)
        qsort((void *)paths, snapshots->count, sizeof *paths, by_folder);
    for (size_t first = 0, end = 0; first < snapshots->count; first = end) {
        while (end < snapshots->count &&
               by_folder((const void *)&paths[first], (const void *)&paths[end]) == 0)
            end++;
        struct origin origin = {
            .name = arena_text(&snapshots->arena, paths[first], folder_size(paths[first])),
            .size = SIZE_MAX,
            .snapshots = &paths[first],
            .snapshot_count = end - first};
        if (!origin.name)
            return error_memory(error);
        if (walker->id && end < snapshots->count)
            return error_input(
                error, "{--id} names one game, but %s is one of several folders of snapshots",
                origin.name);
        TRY(walker->give(walker, &origin, error));
    }
    return walker->settle(walker, error);
}

void snapshots_clear(struct snapshots *snapshots)
{
    free((void *)snapshots->paths);
    arena_free(&snapshots->arena);
    *snapshots = (struct snapshots){0};
}
