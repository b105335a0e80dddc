/* What the rules of a shipment's route and of its price share. */
#ifndef CORE_RULES_CARGO_H
#define CORE_RULES_CARGO_H

#include "core/rules/rules.h"

/* A shipment, summed up. */
struct cargo {
    const struct shipment_event *shipment;
    int faction, to, spot, counters;
    uint32_t origins;
    uint32_t own_worlds;
    bool guild_ally;
};

struct cargo cargo_of(const struct game *game, const struct shipment_event *shipment);

static inline bool is_fremen_arrival(const struct cargo *cargo)
{
    return cargo->faction == FACTION_FREMEN && cargo->to == PLACE_ARRAKIS &&
           !(cargo->origins & ~cargo->own_worlds);
}

/* fare.c: holds `paid` against the price, and sets the figures. Returns the shipper's own part, as
 * far as that is certain. */
int64_t judge_fare(const struct game *game, const struct cargo *cargo, struct hearing *hearing);

/* routes.c: whether the faction may make this shipment now, and by this route. */
void check_route(const struct game *game, const struct cargo *cargo, struct hearing *hearing);

#endif
