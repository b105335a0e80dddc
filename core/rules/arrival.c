/* Where on Arrakis a shipment or a deployment may end. */
#include "core/rules/rules.h"

enum { CROWD = 2 };

void check_storm(const struct game *game, int faction, int spot, struct hearing *hearing)
{
    const struct arrakis *arrakis = &game->arrakis;
    uint32_t sectors = !spot               ? UINT32_MAX
                       : spot_sector(spot) ? BIT(spot_sector(spot))
                                           : territory_facts[spot_territory(spot)].sectors;
    if (!sectors || (faction == FACTION_FREMEN && game->board.advanced) ||
        (arrakis->storm && !(sectors & BIT(arrakis->storm))))
        return;
    if (!arrakis->storm || !spot_sector(spot)) {
        not_checked(hearing, RULE_ARRIVAL_STORM,
                    "this turn's `storm`, and the territory and sector entered");
        return;
    }
    SAY_FACT(hearing, arrakis->storm_at, 0, "The storm stands in sector %d.", arrakis->storm);
    breach(hearing, RULE_ARRIVAL_STORM, faction, 0, "%s may not enter %s, which is in the storm.",
           faction_title(faction), spot_title(spot).text);
}

/* How many factions a set counts as. */
static int parties_in(const struct game *game, uint32_t factions)
{
    uint32_t pair = with_ally(game, FACTION_ECAZ);
    return set_size(factions) - (set_size(factions & pair) == 2);
}

static void check_crowd(const struct game *game, int faction, int spot, struct hearing *hearing)
{
    const struct map *map = &game->board.map;
    int territory = spot_territory(spot);
    if (spot && (territory_facts[territory].terrain != TERRAIN_STRONGHOLD ||
                 (faction == FACTION_BENE_GESSERIT && (map->advisors & BIT(territory)))))
        return;
    uint32_t possible = board_present(&game->board, PLACE_ARRAKIS) & ~fighting_as(game, faction);
    uint32_t certain = 0;
    FOR_EACH_BIT (other, spot ? possible : 0) {
        struct headcount there = fighters_at(game, other, spot);
        certain |= both_kinds(there.least) > 0 ? BIT(other) : 0;
        possible &= both_kinds(there.most) > 0 ? UINT32_MAX : ~BIT(other);
    }
    bool may_advise = faction == FACTION_BENE_GESSERIT && (map->maybe_advisors & BIT(territory));
    if (parties_in(game, certain) >= CROWD && !may_advise)
        breach_against(hearing, RULE_ARRIVAL_STRONGHOLD, faction, certain, 0,
                       "%s may not enter %s, which %s hold.", faction_title(faction),
                       territory_facts[territory].title, list_factions(hearing, certain, "and"));
    else if (parties_in(game, possible) >= CROWD)
        not_checked(hearing, RULE_ARRIVAL_STRONGHOLD,
                    "the territory entered, and where the others stand");
}

void check_arrival(const struct game *game, int faction, int spot, struct hearing *hearing)
{
    check_storm(game, faction, spot, hearing);
    check_crowd(game, faction, spot, hearing);
}

void check_fedaykin(const struct game *game, const struct move *move, struct hearing *hearing)
{
    int territory = whole_territory(move->to_spot);
    struct headcount there = board_headcount(&game->board, FACTION_FREMEN, territory);
    bool known = territory ? is_known_on_arrakis(game, FACTION_FREMEN) : game->complete;
    if (move->to != PLACE_ARRAKIS)
        breach(hearing, RULE_ARRIVAL_FEDAYKIN, FACTION_FREMEN, move->to,
               "A Fedaykin deploys to a territory, and %s is none.", place_title(move->to));
    else if (known && both_kinds(there.most) == 0)
        breach(hearing, RULE_ARRIVAL_FEDAYKIN, FACTION_FREMEN, 0,
               "A Fedaykin deploys where Fremen stand, and none stands %s %s.",
               territory ? "in" : "on", site_title(PLACE_ARRAKIS, territory).text);
    else if (!known || (territory && both_kinds(there.least) == 0))
        not_checked(hearing, RULE_ARRIVAL_FEDAYKIN,
                    "the territory entered, and where the Fremen stand");
}
