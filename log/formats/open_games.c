#include "log/formats/open_games.h"

#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    WINDOW_BYTES = 16 << 20,
    INTERLEAVED_WINDOW_BYTES = 48 << 20,
    MOST_SPARES = 8,
    MOST_SPARE_EVENTS = 4096,
};

static uint64_t hash_of(const char *id)
{
    return XXH3_64bits(id, strlen(id));
}

struct open_game *open_games_add(struct open_games *games, const char *id)
{
    struct open_game *game = games->spare ? games->spare : calloc(1, sizeof *game);
    if (!game)
        return NULL;
    games->spare_count -= games->spare != NULL;
    games->spare = game->newer;
    *game = (struct open_game){.log = game->log, .keys = game->keys};
    snprintf(game->id, sizeof game->id, "%s", id ? id : "");
    game->id_hash = hash_of(game->id);
    *(games->newest ? &games->newest->newer : &games->oldest) = game;
    games->newest = game;
    open_games_weigh(games, game);
    return game;
}

struct open_game *open_games_find(const struct open_games *games, const char *id)
{
    if (games->current && strcmp(games->current->id, id) == 0)
        return games->current;
    uint64_t hash = hash_of(id);
    struct open_game *found = NULL;
    for (struct open_game *game = games->oldest; game; game = game->newer) {
        if (game->id_hash == hash && strcmp(game->id, id) == 0)
            found = game;
    }
    return found;
}

/* Among interleaved games, one that has ended goes first, then the one that has been quiet longest.
 */
struct open_game *open_games_due(const struct open_games *games, bool all)
{
    if (all)
        return games->oldest;
    size_t window = games->interleaved ? INTERLEAVED_WINDOW_BYTES : WINDOW_BYTES;
    if (games->weight - (games->current ? games->current->weight : 0) <= window)
        return NULL;
    struct open_game *quietest = NULL;
    for (struct open_game *game = games->oldest; game; game = game->newer) {
        if (game == games->current)
            continue;
        if (!games->interleaved || game->ended)
            return game;
        if (!quietest || game->last_offset < quietest->last_offset)
            quietest = game;
    }
    return quietest;
}

static void free_game(struct open_game *game)
{
    game_log_free(&game->log);
    text_map_free(&game->keys);
    free(game);
}

void open_games_remove(struct open_games *games, struct open_game *game)
{
    struct open_game *older = NULL;
    for (struct open_game *other = games->oldest; other != game; other = other->newer)
        older = other;
    *(older ? &older->newer : &games->oldest) = game->newer;
    if (games->newest == game)
        games->newest = older;
    if (games->current == game)
        games->current = NULL;
    games->weight -= game->weight;
    if (games->spare_count == MOST_SPARES || game->log.capacity > MOST_SPARE_EVENTS) {
        free_game(game);
        return;
    }
    game_log_clear(&game->log);
    text_map_clear(&game->keys);
    game->newer = games->spare;
    games->spare = game;
    games->spare_count++;
}

static void free_list(struct open_game *game)
{
    while (game) {
        struct open_game *newer = game->newer;
        free_game(game);
        game = newer;
    }
}

void open_games_free(struct open_games *games)
{
    free_list(games->oldest);
    free_list(games->spare);
    *games = (struct open_games){0};
}
