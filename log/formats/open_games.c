#include "log/formats/open_games.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum { LEAST_WEIGHT = 6 << 10, MOST_SPARE_EVENTS = 4096 };

static struct open_game **bucket_of(struct open_games *games, const char *id)
{
    return &games->buckets[XXH3_64bits(id, strlen(id)) % OPEN_GAME_BUCKETS];
}

static void unlink_game(struct open_games *games, struct open_game *game)
{
    *(game->older ? &game->older->newer : &games->oldest) = game->newer;
    *(game->newer ? &game->newer->older : &games->newest) = game->older;
}

static void link_game(struct open_games *games, struct open_game *game, struct open_game *older,
                      struct open_game *newer)
{
    game->older = older;
    game->newer = newer;
    *(older ? &older->newer : &games->oldest) = game;
    *(newer ? &newer->older : &games->newest) = game;
}

/* Moves a game to the front once no later entry can be its own. */
static void note_if_whole(struct open_games *games, struct open_game *game)
{
    const struct lookahead *lookahead = &games->lookahead;
    if (!lookahead->known || game == games->current)
        return;
    const size_t *last = text_map_find(&lookahead->last_named, game->id);
    if ((last && *last > games->entries) ||
        (games->interleaved && !game->ended && lookahead->last_stray > games->entries))
        return;
    game->whole = true;
    unlink_game(games, game);
    link_game(games, game, NULL, games->oldest);
}

void open_games_update(struct open_games *games, struct open_game *game)
{
    assert(game->weight <= games->weight);
    games->weight -= game->weight;
    game->weight = LEAST_WEIGHT + game->log.capacity * (sizeof(struct event) + sizeof(uint64_t)) +
                   (game->refused ? 0 : (size_t)game->input_bytes);
    games->weight += game->weight;
    game->last_entry = games->entries;
    if (game != games->current)
        note_if_whole(games, game);
}

struct open_game *open_games_add(struct open_games *games, const char *id, bool is_current)
{
    struct open_game *game = games->spare ? games->spare : calloc(1, sizeof *game);
    if (!game)
        return NULL;
    games->spare = NULL;
    *game = (struct open_game){.log = game->log, .keys = game->keys};
    snprintf(game->id, sizeof game->id, "%s", id ? id : "");
    link_game(games, game, games->newest, NULL);
    struct open_game **bucket = bucket_of(games, game->id);
    game->same_bucket = *bucket;
    *bucket = game;
    struct open_game *before = games->current;
    if (is_current)
        games->current = game;
    if (is_current && before)
        note_if_whole(games, before);
    return game;
}

struct open_game *open_games_find(struct open_games *games, const char *id)
{
    if (games->current && strcmp(games->current->id, id) == 0)
        return games->current;
    struct open_game *game = *bucket_of(games, id);
    while (game && strcmp(game->id, id) != 0)
        game = game->same_bucket;
    return game;
}

static enum status look_ahead(struct open_games *games, const struct input *input,
                              struct error *error)
{
    games->looked_ahead = true;
    TRY(lookahead_read(&games->lookahead, input, error));
    games->interleaved |= games->lookahead.last_named.count > 0;
    for (struct open_game *game = games->newest, *older = NULL; game && !game->whole;
         game = older) {
        older = game->older;
        note_if_whole(games, game);
    }
    return STATUS_OK;
}

/* Among interleaved games, one that has ended goes first, then the one that is quiet longest. */
static struct open_game *likeliest_whole(const struct open_games *games)
{
    struct open_game *quietest = NULL;
    for (struct open_game *game = games->oldest; game; game = game->newer) {
        if (game == games->current)
            continue;
        if (!games->interleaved || game->ended)
            return game;
        if (!quietest || game->last_entry < quietest->last_entry)
            quietest = game;
    }
    return quietest;
}

enum status open_games_due(struct open_games *games, const struct input *input,
                           struct open_game **due, struct error *error)
{
    size_t held = games->weight - (games->current ? games->current->weight : 0);
    if (held > SMALL_INPUT_BYTES && !games->looked_ahead)
        TRY(look_ahead(games, input, error));
    *due = games->oldest && games->oldest->whole ? games->oldest : NULL;
    if (*due || held <= STREAM_WINDOW_BYTES)
        return STATUS_OK;
    if (!games->lookahead.known)
        *due = likeliest_whole(games);
    else if (held > LIMIT_OPEN_GAMES_BYTES)
        return error_input(
            error,
            "the games that are interleaved here are past the limit of %s in memory, "
            "so none of them is read; put each game's events together",
            input_size_words(LIMIT_OPEN_GAMES_BYTES).text);
    return STATUS_OK;
}

static void free_game(struct open_game *game)
{
    if (!game)
        return;
    game_log_free(&game->log);
    text_map_free(&game->keys);
    free(game);
}

void open_games_remove(struct open_games *games, struct open_game *game)
{
    unlink_game(games, game);
    struct open_game **link = bucket_of(games, game->id);
    while (*link != game)
        link = &(*link)->same_bucket;
    *link = game->same_bucket;
    if (games->current == game)
        games->current = NULL;
    assert(game->weight <= games->weight);
    games->weight -= game->weight;
    if (games->spare || game->log.capacity > MOST_SPARE_EVENTS) {
        free_game(game);
        return;
    }
    game_log_clear(&game->log);
    text_map_clear(&game->keys);
    games->spare = game;
}

void open_games_free(struct open_games *games)
{
    for (struct open_game *game = games->oldest, *newer = NULL; game; game = newer) {
        newer = game->newer;
        free_game(game);
    }
    free_game(games->spare);
    lookahead_free(&games->lookahead);
}
