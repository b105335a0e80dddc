/* A game's rows under the rules that were asked for: the stored ones if their stamp says that a
 * fold would give the same, else a fold. So stored rows can save time, but never change an answer.
 */
#ifndef REPLAY_GAMES_PROJECTOR_H
#define REPLAY_GAMES_PROJECTOR_H

#include "projections/rows/row_filter.h"
#include "replay/games/rulesets.h"
#include "replay/games/walk.h"

/* What an operation's folds have in common. It owns no memory, and threads may share it. */
struct projecting {
    struct rulesets rulesets;
    struct moment at;
    bool wordless; /* as in a fold's plan */
    enum store_slot slot;
    uint8_t digest[STORE_HASH_BYTES]; /* of the rules, and of how rows are encoded */
};

/* `rules` and `set` are as for rulesets_open. */
enum status projecting_open(struct projecting *projecting, dunelog *ledger, const char *rules,
                            const struct answers *set, struct moment at, struct error *error);

/* The same from the request's options `rules`, `set`, `at` and `as-known`. */
enum status projecting_from_options(struct projecting *projecting, const dunelog_request *request,
                                    struct error *error);

/* The stamp of rows that are current for a game that stands so. */
struct store_stamp projecting_stamp(const struct projecting *projecting,
                                    const struct store_game *game);

/* One thread's memory. It starts as all zeros. */
struct projector {
    struct projection projection;
    struct buffer stored; /* which the texts of stored rows point into */
};

/* Leaves the wanted views, all of them kept ones, in `projection`. */
enum status projector_run(struct projector *projector, const struct projecting *projecting,
                          struct walk_game *game, uint32_t wanted, struct error *error);

/* The same by a fold, to that moment. */
enum status projector_fold(struct projector *projector, const struct projecting *projecting,
                           struct walk_game *game, uint32_t wanted, struct moment at,
                           struct error *error);

void projector_free(void *projector);

static inline struct row_filter filter_from(const struct options *options)
{
    return (struct row_filter){options->turn, options->faction, options->world};
}

#endif
