/* From a request's targets to games, one at a time and in order, whatever the number of threads.
 *
 * A target is a stored game's id, else a file, a folder, `-` or bytes; else, for an operation that
 * only reads, the start of one stored id. The option `all` is every stored game, by id.
 * A target or game that fails goes to request_problem and adds to
 * COUNT_REFUSED, and the others are still done; each other game adds to COUNT_GAMES. A walk reports
 * progress, ends early once the request is stopped, and never creates a store. What it returns is
 * an error that ended it, for request_end. */
#ifndef REPLAY_GAMES_WALK_H
#define REPLAY_GAMES_WALK_H

#include "log/host.h"
#include "replay/api/request.h"

enum {
    WALK_UNCHECKED = 1,    /* a file's games get no board check, and no look-up of rulesets */
    WALK_FILES_ONLY = 2,   /* a target is never a stored id */
    WALK_STORED_ONLY = 4,  /* a target is never a file */
    WALK_ALL_IF_NONE = 8,  /* no target means every stored game, rather than bad usage */
    WALK_ALLOW_EMPTY = 16, /* a store with no game is no error */
};

/* ---- On the calling thread ---- */

/* May use the request, and write to the store. An error fails that game;
 * to end the walk, set the request's `stopped`. The log holds until the call returns. */
typedef enum status walk_visitor(void *context, struct game_log *log, struct error *error);

enum status walk_each(dunelog_request *request, unsigned flags, walk_visitor *visit, void *context,
                      struct error *error);

/* ---- On as many threads as the option `jobs` says ---- */

/* A game in the hands of `work`. A stored one is not loaded until walk_log asks for it. */
struct walk_game {
    const char *id;
    struct store *store;      /* NULL for a file's game */
    struct store_game stored; /* how it stands there: as listed, or as loaded by walk_log */

    /* The walk's own. */
    struct worker *worker;
    bool loaded;
};

/* The game's log, with the user's rulesets that it names. It holds until `work` returns. */
enum status walk_log(struct walk_game *game, const struct game_log **log, struct error *error);

struct walk_plan {
    unsigned flags;
    const struct target *targets; /* in place of the request's targets and `all`; or NULL */
    size_t target_count;
    void *context;

    /* Takes a target that is another store, on the calling thread. Without it that is refused. */
    enum status (*take_store)(void *context, const char *folder, struct error *error);

    /* Each thread has a state of this size, which starts as all zeros and lasts the walk. */
    size_t state_size;
    void (*free_state)(void *state); /* or NULL */

    /* Runs on any thread, so it only reads the context and never touches the request. It adds what
     * it found to the end of `result`, which holds other games' results before it; the walk checks
     * `failed`. An error fails that game. */
    enum status (*work)(const void *context, void *state, struct walk_game *game,
                        struct buffer *result, struct error *error);

    /* Runs on the calling thread, in the games' order. `result` is
     * what `work` added, aligned for any type. An error ends the walk. */
    enum status (*take)(void *context, const char *id, const char *result, size_t size,
                        struct error *error);

    /* Runs in place of `take` for a game that failed, after it was reported; or NULL. */
    void (*failed)(void *context, const char *id);

    walk_visitor *visit; /* of walk_each, in place of those three */
};

enum status walk(dunelog_request *request, const struct walk_plan *plan, struct error *error);

#endif
