/* What `stats` counts of one game, for each faction, each world and the whole. Beside a figure
 * stands the count of what it leaves out for being unknown or unresolved. */
#ifndef REPLAY_STATS_FIGURES_H
#define REPLAY_STATS_FIGURES_H

#include "core/history.h"
#include "projections/fold.h"

// clang-format off
#define FIGURES(X) \
    X(games) X(wins) X(undecided) X(games_occupied) X(turns) \
    X(battles) X(battles_won) X(battles_lost) X(battles_unknown) \
    X(turns_occupier) X(turns_occupied) X(turns_unresolved) \
    X(income) X(income_unresolved) X(games_without_purse) \
    X(revived_free) X(revived_paid) X(revived_unresolved) \
    X(faults) X(unresolved) X(unchecked)
// clang-format on

struct stats_row {
    int32_t faction, world, native;
    uint64_t winners;
#define FIGURE_MEMBER(name) int64_t name;
    FIGURES(FIGURE_MEMBER)
#undef FIGURE_MEMBER
};

struct game_figures {
    struct stats_row whole, factions[FACTION_SLOTS], worlds[WORLD_SLOTS];
};

enum {
    COUNTED_VIEWS = 1 << VIEW_OCCUPATION | 1 << VIEW_REVIVALS | 1 << VIEW_RECEIPTS |
                    1 << VIEW_POSTINGS | 1 << VIEW_PURSES | 1 << VIEW_AUDIT | 1 << VIEW_WORLDS |
                    1 << VIEW_BATTLES
};

/* From the corrected log and its COUNTED_VIEWS. */
void figures_count(struct game_figures *figures, const struct history *history,
                   const struct projection *projection);

/* The battles' part of that. */
void figures_count_battles(struct game_figures *figures, const struct history *history,
                           const struct rows *battles);

void figures_add(struct stats_row *sum, const struct stats_row *part);

/* The factions that the corrected log's `end` names. */
uint64_t history_winners(const struct history *history);

#endif
