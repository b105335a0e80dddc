/* The games of an input that may still get events. Any event may name an earlier game, so a game is
 * not known to be whole at the next header: it is held, and given up only when the input ends or
 * the games held outgrow a window. That keeps memory bounded for any number of games. */
#ifndef LOG_FORMATS_OPEN_GAMES_H
#define LOG_FORMATS_OPEN_GAMES_H

#include "core/limits.h"
#include "core/text_map.h"
#include "log/formats/entries.h"

struct open_game {
    struct open_game *newer;
    char id[LIMIT_ID_BYTES + 1]; /* as the input has it; "" if it is not known */
    uint64_t id_hash;
    struct game_log log;
    struct text_map keys;  /* to seqs */
    uint64_t input_bytes;  /* that its entries took */
    uint64_t last_offset;  /* in the input, of its latest entry */
    uint64_t doubted_line; /* a broken line that may have been one of its events */
    size_t weight;         /* what it counts for in the window */
    bool ended;
    bool refused; /* it stays, empty, so that its other events are passed over */
};

/* Starts as all zeros. */
struct open_games {
    struct open_game *oldest, *newest;
    struct open_game *current; /* the latest header's */
    struct open_game *spare;
    size_t spare_count;
    size_t weight;
    bool interleaved; /* an event has named another game than the current one */
};

/* An empty game, or NULL if memory ran out. `id` may be NULL. */
struct open_game *open_games_add(struct open_games *games, const char *id);

/* The newest game with that id, or NULL. */
struct open_game *open_games_find(const struct open_games *games, const char *id);

/* Counts a game anew after it has grown or shrunk. */
static inline void open_games_weigh(struct open_games *games, struct open_game *game)
{
    enum { LEAST_BYTES = 4096 };
    games->weight -= game->weight;
    game->weight = LEAST_BYTES + game->log.capacity * (sizeof(struct event) + sizeof(uint64_t)) +
                   (game->refused ? 0 : (size_t)game->input_bytes);
    games->weight += game->weight;
}

/* The game to give up next, or NULL if all may stay. With `all`, none may. */
struct open_game *open_games_due(const struct open_games *games, bool all);

void open_games_remove(struct open_games *games, struct open_game *game);
void open_games_free(struct open_games *games);

#endif
