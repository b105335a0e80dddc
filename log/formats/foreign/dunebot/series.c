/* Bare snapshots as a chain. They hold no time and no number, so their order is the user's to give:
 * by the files' names, or by their order in one file. It is held against what they do hold. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

#include "core/base/text_map.h"
#include "log/formats/foreign/dunebot/chain.h"

#define DIGITS "0123456789"

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* A dot comes before all else, so that `gamestate.json` is before `gamestate (1).json`. */
static int rank(char letter)
{
    return letter == '.' ? 1 : 2 * (unsigned char)letter;
}

/* Numbers in a name count by their value. */
static int by_name(const void *one, const void *other)
{
    const char *a = *(const char *const *)one;
    const char *b = *(const char *const *)other;
    while (*a && *b) {
        size_t size = 1;
        int order = rank(*a) - rank(*b);
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            size = strspn(a, DIGITS);
            order = size != strspn(b, DIGITS) ? compare_numbers(size, strspn(b, DIGITS))
                                              : memcmp(a, b, size);
        }
        if (order != 0)
            return order;
        a += size;
        b += size;
    }
    return *a != *b ? rank(*a) - rank(*b)
                    : strcmp(*(const char *const *)one, *(const char *const *)other);
}

enum status series_read(struct chain *chain, const char **paths, size_t count, struct error *error)
{
    qsort((void *)paths, count, sizeof *paths, by_name);
    for (size_t i = 0; i < count; i++) {
        struct input *input = NULL;
        size_t first = chain->count;
        TRY(input_open_file(&input, paths[i], error));
        enum status status = chain_read(chain, input, error);
        input_close(input);
        TRY(status);
        for (; first < chain->count; first++) {
            chain->saves[first].file = paths[i];
            chain->saves[first].line = 0;
        }
    }
    return STATUS_OK;
}

/* Above 0 if the one is surely later in play than the other, below if earlier, else 0. */
static int lateness(const struct snapshot *one, const struct snapshot *other)
{
    int order = snapshot_lateness(one, other);
    return order != 0 ? order : compare_numbers(one->mod_commands, other->mod_commands);
}

static bool is_numbered(const struct save *save)
{
    return !save->file || strpbrk(base_name(save->file), DIGITS);
}

/* A rewind posts an earlier state again, which may be of the same phase, or later in play if an
 * earlier rewind undid it. Neighbours that are alike are no rewind. */
static bool mark_rewinds(struct chain *chain)
{
    struct text_map latest = {0}; /* by a digest's hash */
    bool fits = true;
    for (size_t i = 0; fits && i < chain->count; i++) {
        struct save *save = &chain->saves[i];
        XXH128_hash_t hash = XXH3_128bits(save->snapshot, sizeof *save->snapshot);
        const char *key =
            arena_format(&chain->snapshots, "%" PRIx64 " %" PRIx64, hash.high64, hash.low64);
        const size_t *twin = key ? text_map_find(&latest, key) : NULL;
        if (twin && *twin + 1 < i && is_numbered(save)) {
            save->action.deed = DEED_REWIND;
            save->twin = chain->count - 1 - *twin;
        }
        fits = key && text_map_put(&latest, key, i);
    }
    text_map_free(&latest);
    return fits;
}

static enum status refuse_order(const struct save *earlier, const struct save *save,
                                const char *name, const char *problem, struct error *error)
{
    if (!save->file)
        return error_input_at(
            error, name, save->line,
            "this snapshot %s the one before it; give one game's snapshots in the "
            "order of play, oldest first",
            problem);
    return error_input(
        error,
        "%s: `%s` %s `%s`; number one game's files in the order of play, as 1.json, 2.json "
        "and so on, and leave out any that a rewind undid",
        name, error_excerpt_of(base_name(save->file)).text, problem,
        error_excerpt_of(base_name(earlier->file)).text);
}

static enum status check_order(const struct chain *chain, size_t index, const char *name,
                               struct error *error)
{
    const struct save *save = &chain->saves[index];
    const struct save *earlier = save - 1;
    int order = lateness(save->snapshot, earlier->snapshot);
    if (save->action.deed == DEED_REWIND)
        return STATUS_OK;
    if (snapshot_is_of_another_game(order < 0 ? save->snapshot : earlier->snapshot,
                                    order < 0 ? earlier->snapshot : save->snapshot))
        return refuse_order(earlier, save, name, "is of another game than", error);
    if (order < 0 || save->snapshot->mod_commands < earlier->snapshot->mod_commands)
        return refuse_order(earlier, save, name, "is earlier in play than", error);
    if (order == 0 && save->snapshot != earlier->snapshot && !is_numbered(save))
        return refuse_order(earlier, save, name, "may be from before or after", error);
    return STATUS_OK;
}

enum status series_close(struct chain *chain, const char *name, struct error *error)
{
    if (!mark_rewinds(chain))
        return error_memory(error);
    for (size_t i = 1; i < chain->count; i++)
        TRY(check_order(chain, i, name, error));
    for (size_t i = 0; i < chain->count / 2; i++) {
        struct save older = chain->saves[i];
        chain->saves[i] = chain->saves[chain->count - 1 - i];
        chain->saves[chain->count - 1 - i] = older;
    }
    return STATUS_OK;
}
