/* The games of an input that may still get events. Any event may name an earlier game, so a game is
 * not known to be whole at the next header. A small input is simply held to its end. A larger file
 * is looked through first, after which each game is given up as soon as it is whole. A stream can
 * only be held in a window, and its oldest games taken as whole. */
#ifndef LOG_FORMATS_OPEN_GAMES_H
#define LOG_FORMATS_OPEN_GAMES_H

#include "core/limits.h"
#include "log/formats/file_rulesets.h"
#include "log/formats/lookahead.h"

enum {
    SMALL_INPUT_BYTES = 1 << 20,
    STREAM_WINDOW_BYTES = 24 << 20,
    LIMIT_OPEN_GAMES_BYTES = 256 << 20, /* in a file, besides the latest header's game */
    OPEN_GAME_BUCKETS = 1024,
};

struct open_game {
    struct open_game *older, *newer, *same_bucket;
    char id[LIMIT_ID_BYTES + 1]; /* as the input has it; "" if it is not known */
    struct game_log log;
    struct text_map keys;  /* to seqs */
    uint64_t input_bytes;  /* that its entries took */
    size_t passed_over;    /* its entries since it was refused */
    size_t last_entry;     /* the number of its latest */
    size_t strays_before;  /* how many stray entries there had been at its header */
    uint64_t doubted_line; /* of a stray entry that may have been one of its events */
    size_t weight;         /* about the memory that it holds */
    struct ruleset_range rulesets;
    bool ended;
    bool refused; /* it stays, empty, so that its other events are passed over */
    bool whole;
};

/* Starts as all zeros. */
struct open_games {
    struct open_game *oldest, *newest; /* but the whole ones come first */
    struct open_game *current;         /* the latest header's */
    struct open_game *spare;
    size_t weight;
    size_t entries;   /* read so far */
    bool interleaved; /* some event names another game than the current one */
    bool looked_ahead;
    struct lookahead lookahead;
    struct open_game *buckets[OPEN_GAME_BUCKETS];
};

/* An empty game, or NULL if memory ran out. `id` may be NULL. */
struct open_game *open_games_add(struct open_games *games, const char *id, bool is_current);

/* The newest game with that id, or NULL. */
struct open_game *open_games_find(struct open_games *games, const char *id);

/* Takes stock of a game after an entry of its own. */
void open_games_update(struct open_games *games, struct open_game *game);

/* The game to give up now, or NULL. An error means that no more of the input can be read. */
enum status open_games_due(struct open_games *games, const struct input *input,
                           struct open_game **due, struct error *error);

void open_games_remove(struct open_games *games, struct open_game *game);
void open_games_free(struct open_games *games);

#endif
