/* The games that `append` is writing, kept with their board and their keys, so that an event costs
 * the same however long its game is. They are a cache: the store's count decides each commit. */
#ifndef REPLAY_INGEST_LIVE_GAMES_H
#define REPLAY_INGEST_LIVE_GAMES_H

#include "core/checker.h"
#include "replay/ingest/strict.h"

struct live_game {
    char id[LIMIT_ID_BYTES + 1];
    struct game_log log; /* what is stored, then what waits for a commit */
    size_t stored;       /* how many of its events are */
    uint64_t number;     /* the store's for it, which changes if it is replaced */
    struct checker checker;
    struct text_map keys; /* to seqs */
    struct strict_judge strict;
    bool is_behind;  /* the strict check of its newest events was put off */
    bool is_current; /* it has been held against the store since the last commit */
    size_t weight;   /* about how many bytes its events take */
};

/* Starts as all zeros. */
struct live_games {
    struct live_game **games; /* in the order of their first use */
    size_t count, capacity;
    struct text_map places;
    struct buffer scratch;
};

/* Those that the ledger keeps; NULL if memory ran out. */
struct live_games *live_games_of(dunelog *ledger);

/* The game as the store has it, and with what has been added since. Its log is empty if there is no
 * such game. `store` is NULL where there is none. */
enum status live_games_get(struct live_games *live, struct store *store, const char *id,
                           struct live_game **game, struct error *error);

/* Adds a copy of the event if it passes the board check; else the game stays as it was. */
enum status live_game_add(struct live_game *game, const struct event *event, struct error *error);

/* Takes back the events from `count` on, if it has any, none of which may be stored. */
enum status live_game_cut(struct live_game *game, size_t count, struct error *error);

/* Notes that all that was added is now stored, and drops games if too much is held. */
void live_games_committed(struct live_games *live);

/* Drops every game, and leaves all zeros. */
void live_games_free(struct live_games *live);

#endif
