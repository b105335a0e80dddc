#include "replay/ingest/twins.h"

#include <inttypes.h>
#include <stdlib.h>

#include "replay/games/likeness.h"

/* The limits keep the advice cheap beside the import itself. */
enum { MOST_GAMES = 20000, MOST_FOUND = 20, MOST_ALIKE = 8 };

uint64_t twins_opening(struct twins *twins, const struct game_log *log)
{
    return twins->found < MOST_FOUND && twins->count < MOST_GAMES
               ? likeness_opening(log, &twins->scratch)
               : 0;
}

static bool load(struct twins *twins, struct store *store, const char *id, struct game_log *log)
{
    struct store_game game;
    struct error ignored;
    game_log_clear(log);
    return store_load(store, id, log, &game, &twins->scratch, &ignored) == STATUS_OK &&
           log->count > 0;
}

static bool are_twins(struct twins *twins, struct store *store, const char *id, const char *other)
{
    struct buffer *sides = twins->likenesses;
    for (int i = 0; i < 2; i++) {
        if (!load(twins, store, i == 0 ? id : other, &twins->log))
            return false;
        buffer_clear(&sides[i]);
        likeness_write(&sides[i], &twins->log, &twins->scratch);
    }
    return !sides[0].failed && !sides[1].failed &&
           likeness_matches((const void *)sides[0].bytes, (const void *)sides[1].bytes);
}

/* Files the game under its opening, and with a store returns a twin that was filed before it. */
static const char *file_game(struct twins *twins, struct store *store, const char *id,
                             uint64_t opening)
{
    for (int alike = 0; opening != 0 && alike < MOST_ALIKE; alike++) {
        const char *key = arena_format(&twins->arena, "%" PRIx64 ":%d", opening, alike);
        const size_t *place = key ? text_map_find(&twins->openings, key) : NULL;
        if (place && store && strcmp(twins->ids[*place], id) != 0 &&
            are_twins(twins, store, id, twins->ids[*place]))
            return twins->ids[*place];
        if (place)
            continue;
        const char *kept = arena_text(&twins->arena, id, strlen(id));
        if (key && kept && ARRAY_RESERVE(twins->ids, twins->capacity, twins->count + 1) &&
            text_map_put(&twins->openings, key, twins->count))
            twins->ids[twins->count++] = kept;
        break;
    }
    return NULL;
}

void twins_learn(struct twins *twins, struct store *store)
{
    struct store_list *list = twins->knows_store || !store ? NULL : calloc(1, sizeof *list);
    struct error ignored;
    twins->knows_store = true;
    for (size_t seen = 0; list && seen < MOST_GAMES / 2; seen += STORE_LIST_GAMES) {
        if (store_list_next(store, list, &ignored) != STATUS_OK || list->count == 0)
            break;
        for (size_t i = 0; i < list->count; i++) {
            if (load(twins, store, list->entries[i].id, &twins->log))
                file_game(twins, NULL, list->entries[i].id, twins_opening(twins, &twins->log));
        }
    }
    free(list);
}

void twins_check(struct twins *twins, dunelog_request *request, const char *id, uint64_t opening)
{
    const char *twin =
        twins->found < MOST_FOUND ? file_game(twins, request->ledger->store, id, opening) : NULL;
    if (!twin)
        return;
    request_remark(request,
                   "game `%s` repeats the events of `%s`; if they are one game, `dunelog remove` "
                   "one of them%s",
                   error_excerpt_of(id).text, error_excerpt_of(twin).text,
                   ++twins->found == MOST_FOUND ? " (no more such pairs are sought)" : "");
}

void twins_free(struct twins *twins)
{
    text_map_free(&twins->openings);
    free((void *)twins->ids);
    game_log_free(&twins->log);
    buffer_free(&twins->likenesses[0]);
    buffer_free(&twins->likenesses[1]);
    buffer_free(&twins->scratch);
    arena_free(&twins->arena);
}
