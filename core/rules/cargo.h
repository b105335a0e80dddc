/* What the rules of a shipment's route and of its price share. */
#ifndef CORE_RULES_CARGO_H
#define CORE_RULES_CARGO_H

#include "core/rules/rules.h"

/* A shipment, summed up. */
struct cargo {
    const struct shipment_event *shipment;
    int faction, to, counters;
    uint32_t origins;
    uint32_t own_worlds;
    bool guild_ally;
};

/* routes.c: whether the faction may make this shipment now, and by this route. */
void check_route(const struct game *game, const struct cargo *cargo, struct hearing *hearing);

#endif
