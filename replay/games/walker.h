/* A walk under way. Two halves know nothing of threads: from targets to origins, on the calling
 * thread, and from an origin to its games, on any. A host's pool of threads replaces `give` and
 * `settle`, has workers of its own, and hands in what they found, in order on the calling thread.
 */
#ifndef REPLAY_GAMES_WALKER_H
#define REPLAY_GAMES_WALKER_H

#include "core/checker.h"
#include "replay/games/walk.h"

/* What holds games. */
struct origin {
    bool is_stored;
    const char *name;  /* an id, a path, or "-" */
    const char *bytes; /* NULL unless it is these bytes */
    size_t size;       /* of a file or bytes; SIZE_MAX if it is not known */
    bool in_folder;    /* so that it is passed over if it is no log */
    struct store_game stored;
    const char **snapshots; /* the paths of a folder's bare snapshots, if it is those */
    size_t snapshot_count;
};

/* The bare snapshots that a folder's walk has met. Starts as all zeros. */
struct snapshots {
    const char **paths;
    size_t count, capacity;
    struct arena arena;
};

/* One thread's part. Starts as all zeros. */
struct worker {
    struct walker *walker;
    void *state;
    struct buffer *results; /* where `work` adds */

    /* Each returns whether to go on. `id` is NULL where no game can be named, and then an error
     * with STATUS_OK is only a remark. */
    bool (*on_game)(struct worker *worker, struct walk_game *game);
    bool (*on_failure)(struct worker *worker, const char *id, const struct error *error);

    struct game_log log;
    struct checker checker;
    struct buffer scratch;
};

struct walker {
    /* These hold for the whole walk, so any thread may read them. */
    const struct walk_plan *plan;
    const char *id;           /* the option */
    struct store *store;      /* NULL if there is none, or if it would not open */
    struct error store_error; /* why it would not; an error only for what needs the store */

    /* Takes the next origin, which holds only during the call. An error ends the walk. */
    enum status (*give)(struct walker *walker, const struct origin *origin, struct error *error);

    /* Reports all that was given, so that what is reported next comes after it. */
    enum status (*settle)(struct walker *walker, struct error *error);

    dunelog_request *request;
    struct store_list *list;
    struct snapshots snapshots;
    uint64_t total; /* of games, once it is known */
    uint64_t games_done;
    struct error error; /* that ends the walk, unless it has STATUS_OK */
    struct worker own;  /* the calling thread */
    struct buffer result;
    struct pool *pool;
};

/* Finds the store, then gives every origin of the plan's targets or the request's. */
enum status targets_list(struct walker *walker, struct error *error);
void origin_read_games(struct worker *worker, const struct origin *origin);

/* Keeps the file back if it is a bare snapshot; then gives and settles each folder's as one game.
 */
enum status snapshots_offer(struct snapshots *snapshots, const char *path, bool *taken,
                            struct error *error);
enum status snapshots_give(struct snapshots *snapshots, struct walker *walker, struct error *error);
void snapshots_clear(struct snapshots *snapshots);

/* False if memory ran out. */
bool worker_start(struct worker *worker, struct walker *walker);
void worker_free(struct worker *worker);

static inline bool walker_goes_on(const struct walker *walker)
{
    return walker->error.status == STATUS_OK && !walker->request->stopped;
}

/* Hands in what `work` added, or what a worker's `on_failure` was given. */
void walker_take(struct walker *walker, const char *id, const char *result, size_t size);
void walker_refuse(struct walker *walker, const char *id, const struct error *problem);

/* Without threads, each game of an origin is handed in as soon as it is read. */
enum status walker_give(struct walker *walker, const struct origin *origin, struct error *error);
enum status walker_settle(struct walker *walker, struct error *error);

#endif
