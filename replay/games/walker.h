/* A walk under way, as a host's pool of threads sees it. A pool gives targets_list a sink of its
 * own, has workers of its own, and hands in what they found, in order and on the calling thread. */
#ifndef REPLAY_GAMES_WALKER_H
#define REPLAY_GAMES_WALKER_H

#include "replay/games/origins.h"

/* One thread's part. Starts as all zeros. */
struct worker {
    struct origin_reader reader; /* first, so that its callbacks find the worker */
    struct walker *walker;
    void *state;
    struct buffer *results; /* where `work` adds */
};

struct walker {
    struct origin_sink sink; /* first, so that its callbacks find the walker */
    dunelog_request *request;
    const struct walk_plan *plan;
    struct walk_setting setting;
    walk_visitor *visit; /* of walk_each */
    uint64_t games_done;
    struct error error; /* that ends the walk, unless it has STATUS_OK */
    struct worker own;  /* the calling thread */
    struct buffer result;
    struct pool *pool;
};

/* False if memory ran out. */
bool worker_start(struct worker *worker, struct walker *walker);
void worker_free(struct worker *worker);

static inline bool walker_goes_on(const struct walker *walker)
{
    return walker->error.status == STATUS_OK && !walker->request->stopped;
}

/* Hands in what `work` added, or what an origin_reader's `on_failure` was given. */
void walker_take(struct walker *walker, const char *id, const char *result, size_t size);
void walker_refuse(struct walker *walker, const char *id, const struct error *problem);

/* The sink of a walk without threads: it hands in each game of an origin as soon as it is read. */
enum status walker_give(struct origin_sink *sink, const struct origin *origin, struct error *error);
enum status walker_settle(struct origin_sink *sink, struct error *error);

#endif
