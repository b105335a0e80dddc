/* A game's frozen trees: one over its events, one over each view's rows, and a root over those.
 * `freeze` and `verify` both make them here, so they cannot disagree. docs/frozen.md has the bytes.
 */
#ifndef REPLAY_FREEZE_FROZEN_H
#define REPLAY_FREEZE_FROZEN_H

#include "log/hash/sha256.h"
#include "projections/fold.h"
#include "projections/rows/row_bytes.h"
#include "replay/games/walk.h"

enum { LOG_TREE = 0, MOST_TREES = 1 + VIEW_COUNT };

/* What is hashed. Starts as all zeros; once made, threads may share it. */
struct frozen_plan {
    bool sealed; /* SHA-256 roots too */
    size_t view_count;
    struct row_coder coders[VIEW_COUNT]; /* coders[i] makes the leaves of tree 1 + i */
    struct arena arena;
};

/* Chooses every column that this release would freeze. False if memory ran out. */
bool frozen_plan_all(struct frozen_plan *plan);

/* `log`, or the view's name. */
const char *frozen_tree_name(const struct frozen_plan *plan, size_t tree);

struct roots {
    struct hash fast;
    struct sha strong; /* zeros unless sealed */
};

bool roots_equal(const struct roots *a, const struct roots *b);

/* One stream of leaves under both hashes. Starts as all zeros but for `hasher`. */
struct twin_tree {
    struct sha256 *hasher; /* NULL unless sealed */
    struct merkle fast;
    struct sha_merkle strong;
};

struct roots twin_tree_roots(const struct twin_tree *tree);

/* Adds a leaf of each root's bytes followed by the text, which is "" or a game's id. */
void twin_tree_add_roots(struct twin_tree *tree, const struct roots *roots, const char *text);

struct frozen_tree {
    struct roots roots;
    struct buffer locators; /* the first LOCATOR_BYTES of each leaf's hash */
};

static inline size_t frozen_tree_count(const struct frozen_tree *tree)
{
    return tree->locators.size / LOCATOR_BYTES;
}

/* The first leaf whose locators differ or that only one tree has; SIZE_MAX if there is none. */
size_t frozen_first_difference(const struct frozen_tree *a, const struct frozen_tree *b);

/* A game's trees and the means to make them. Starts as all zeros, and is used again. */
struct frozen_game {
    struct frozen_tree trees[MOST_TREES];
    struct roots roots;
    struct projection projection;
    struct leaves events, rows;
    struct game_log stored;
    struct buffer work;
    struct sha256 hasher;
};

/* Gives a walk's game as walk_log would, and keeps its events' bytes. Those of a stored game are
 * the stored ones, which the decoder accepts only if encoding would give them again. */
enum status frozen_load(struct frozen_game *game, struct walk_game *source,
                        const struct game_log **log, struct error *error);

/* Makes the tree of the first `events` of those. */
enum status frozen_hash_log(struct frozen_game *game, const struct frozen_plan *plan, size_t events,
                            struct error *error);

/* Folds the events of `log_tree`, and makes the views' trees and the game's root. */
enum status frozen_hash_views(struct frozen_game *game, const struct frozen_plan *plan,
                              const struct frozen_tree *log_tree, const struct game_log *log,
                              struct rule_choice rules, struct error *error);

void frozen_game_free(struct frozen_game *game);

#endif
