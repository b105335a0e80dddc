#include "replay/stats/repeats.h"

#include <stdlib.h>

enum { MOST_MARKS = 1 << 20, MOST_FOUND = 20 };

struct seen_game {
    const char *id;
    const struct likeness *likeness;
};

static void keep(struct repeats *repeats, const char *id, const struct likeness *likeness)
{
    if (repeats->marks + likeness->count > MOST_MARKS)
        return;
    repeats->marks += likeness->count;
    size_t size = sizeof *likeness + likeness->count * sizeof *likeness->marks;
    void *copy = arena_allocate(&repeats->arena, size);
    const char *kept = arena_text(&repeats->arena, id, strlen(id));
    if (copy && kept && ARRAY_RESERVE(repeats->games, repeats->capacity, repeats->count + 1))
        repeats->games[repeats->count++] = (struct seen_game){kept, memcpy(copy, likeness, size)};
}

void repeats_check(struct repeats *repeats, dunelog_request *request, const char *id,
                   const struct likeness *likeness)
{
    if (repeats->offered++ >= REPEATS_GAMES || repeats->found == MOST_FOUND)
        return;
    const struct seen_game *twin = NULL;
    for (size_t i = 0; !twin && i < repeats->count; i++)
        twin = likeness_matches(likeness, repeats->games[i].likeness) ? &repeats->games[i] : NULL;
    if (!twin) {
        keep(repeats, id, likeness);
        return;
    }
    const char *last = ++repeats->found == MOST_FOUND ? " (no more such pairs are sought)" : "";
    if (strcmp(id, twin->id) == 0)
        request_remark(request, "game `%s` was given again, and is counted again%s",
                       error_excerpt_of(id).text, last);
    else
        request_remark(request,
                       "game `%s` repeats the events of `%s`; if they are one game, it is counted "
                       "twice%s",
                       error_excerpt_of(id).text, error_excerpt_of(twin->id).text, last);
}

void repeats_free(struct repeats *repeats)
{
    free(repeats->games);
    arena_free(&repeats->arena);
}
