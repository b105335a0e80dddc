/* What the rules know of Arrakis beyond the board's counters: the storm, the piles of spice and who
 * has collected from them, and who holds what. Where the log is vague, all of it is a range. */
#ifndef CORE_RULES_STATE_ARRAKIS_H
#define CORE_RULES_STATE_ARRAKIS_H

#include "core/board.h"

/* What was collected at one spot in one phase. */
struct gathering {
    int32_t turn, phase;
    uint16_t harvesters[HARVEST_SLOTS]; /* by source, a set of factions */
    bool exempt;
    int32_t taken[FACTION_NONE]; /* from the desert, counted up to LIMIT_SPICE */
    int32_t harvested_at[FACTION_NONE];
};

/* A spot that a `pile` or a `harvest` has named. */
struct ground {
    int32_t spot;
    int32_t piled_at;    /* 0: no pile is known */
    int32_t least, most; /* the spice that lies there */
    struct gathering gathering;
};

enum { MOST_GROUNDS = 128 }; /* no fewer than there are spots */

struct arrakis {
    int32_t storm, storm_at; /* its sector, or 0 */
    size_t count;
    struct ground grounds[MOST_GROUNDS]; /* in order of their spots */
};

struct game;

/* Notes a `storm`, a `pile` or a `harvest`. */
void arrakis_apply(struct game *game, const struct event *event);

/* The ground that a harvest's spot stands for: with no sector, the territory's only pile. Or NULL.
 */
const struct ground *ground_at(const struct arrakis *arrakis, int spot);

/* What has been collected there in the open phase; or NULL. */
const struct gathering *gathering_at(const struct game *game, const struct ground *ground);

/* A faction's fighters within a spot: advisors are none, and a No-Field is one normal counter. */
struct headcount fighters_at(const struct game *game, int faction, int spot);

/* How many of its fighters may stand anywhere at all. */
int fighters_unlocated(const struct game *game, int faction);

static inline int whole_territory(int spot)
{
    return spot ? spot_at(spot_territory(spot), 0) : 0;
}

static inline int both_kinds(const int counters[KINDS])
{
    return counters[NORMAL] + counters[ELITE];
}

#endif
