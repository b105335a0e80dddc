#include "replay/ingest/live_games.h"

#include <stdlib.h>

#include "core/event_table.h"

enum {
    MOST_KEPT_GAMES = 1024,
    MOST_KEPT_WEIGHT = 24 << 20,
    EVENT_WEIGHT = 256, /* an event, its lists, its key's slot and its place in the history */
};

static enum status add_game(struct live_games *live, const char *id, struct error *error)
{
    struct live_game *game = calloc(1, sizeof *game);
    if (game)
        strncpy(game->id, id, LIMIT_ID_BYTES);
    if (!game ||
        !(live->count < live->capacity ||
          array_grow((void *)&live->games, &live->capacity, live->count + 1, sizeof(void *))) ||
        !text_map_put(&live->places, game->id, live->count)) {
        free(game);
        return error_memory(error);
    }
    live->games[live->count++] = game;
    return STATUS_OK;
}

static enum status note_event(struct live_game *game, size_t seq, struct error *error)
{
    const struct event *event = &game->log.events[seq];
    game->weight += EVENT_WEIGHT + (event->text ? strlen(event->text) : 0);
    return !event->key || text_map_put(&game->keys, event->key, seq) ? STATUS_OK
                                                                     : error_memory(error);
}

/* Leaves only its id. */
static void forget(struct live_game *game)
{
    game_log_free(&game->log);
    checker_free(&game->checker);
    text_map_free(&game->keys);
    strict_judge_free(&game->strict);
    memset(&game->log, 0, sizeof *game - offsetof(struct live_game, log));
}

static enum status catch_up(struct live_game *game, struct store *store, struct buffer *scratch,
                            struct error *error)
{
    struct store_game found = {0};
    if (game->stored > 0)
        TRY(store_find(store, game->id, &found, error));
    if (game->stored > 0 && (found.count == 0 || found.number != game->number))
        forget(game);
    if (game->stored == 0 || found.count != game->stored)
        TRY(store_load(store, game->id, &game->log, &found, scratch, error));
    game->number = found.number;
    bool amended = false;
    for (; game->stored < found.count; game->stored++) {
        amended |= event_is_amendment(&game->log.events[game->stored]);
        TRY(note_event(game, game->stored, error));
    }
    return (amended ? checker_resume : checker_advance)(&game->checker, &game->log, error);
}

enum status live_games_get(struct live_games *live, struct store *store, const char *id,
                           struct live_game **game, struct error *error)
{
    if (strlen(id) > LIMIT_ID_BYTES)
        return error_input(error, "the game's id is past the limit of %d bytes", LIMIT_ID_BYTES);
    const size_t *place = text_map_find(&live->places, id);
    if (!place)
        TRY(add_game(live, id, error));
    *game = live->games[place ? *place : live->count - 1];
    if (store && !(*game)->is_current)
        TRY(catch_up(*game, store, &live->scratch, error));
    (*game)->is_current = true;
    return STATUS_OK;
}

enum status live_game_add(struct live_game *game, const struct event *event, struct error *error)
{
    struct event copy;
    if (!event_copy(&copy, event, &game->log.arena))
        return error_memory(error);
    TRY(game_log_add(&game->log, &copy, 0, error));
    if (checker_advance(&game->checker, &game->log, error) == STATUS_OK)
        return note_event(game, game->log.count - 1, error);
    game->log.count--;
    return error->status;
}

enum status live_game_cut(struct live_game *game, size_t count, struct error *error)
{
    if (count >= game->log.count)
        return STATUS_OK;
    game->log.count = count;
    game->strict.events = game->weight = 0;
    game->is_behind = false;
    text_map_clear(&game->keys);
    for (size_t seq = 0; seq < count; seq++)
        TRY(note_event(game, seq, error));
    checker_clear(&game->checker);
    return count > 0 ? checker_resume(&game->checker, &game->log, error) : STATUS_OK;
}

void live_games_committed(struct live_games *live)
{
    size_t weight = 0;
    for (size_t i = 0; i < live->count; i++) {
        struct live_game *game = live->games[i];
        game->stored = game->log.count;
        game->is_current = false;
        weight += game->weight;
    }
    if (live->count > MOST_KEPT_GAMES || (live->count > 1 && weight > MOST_KEPT_WEIGHT))
        live_games_free(live);
}

void live_games_free(struct live_games *live)
{
    for (size_t i = 0; i < live->count; i++) {
        forget(live->games[i]);
        free(live->games[i]);
    }
    free((void *)live->games);
    text_map_free(&live->places);
    buffer_free(&live->scratch);
    *live = (struct live_games){0};
}

static void free_kept(void *live)
{
    live_games_free(live);
    free(live);
}

struct live_games *live_games_of(dunelog *ledger)
{
    if (!ledger->kept)
        ledger->kept = calloc(1, sizeof(struct live_games));
    ledger->free_kept = free_kept;
    return ledger->kept;
}
