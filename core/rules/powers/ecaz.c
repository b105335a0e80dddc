/* The card of Ecaz's world: which ally fights, Duke Vidal, and the further way to win. */
#include "core/rules/powers/powers.h"

enum { WORLDS_TO_WIN = 2 };

void check_ally_choice(const struct game *game, const struct power_event *use,
                       struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const struct aftermath *after = &game->this_phase.uses.aftermath;
    int ally = game->board.ally[FACTION_ECAZ];
    bool under_way = is_at_battle(game, use->place, use->spot) && !battle->over;
    int place = use->place ? use->place : under_way ? battle->place : 0;
    int spot = use->spot || !under_way ? use->spot : after->spot;
    /* Richese may stand there as a No-Field. */
    bool ally_absent =
        ally && place && ally != FACTION_RICHESE && counters_at(game, ally, place, spot).most == 0;
    if (!ally)
        breach(hearing, RULE_POWER_CONDITION, use->faction, PLACE_ECAZ,
               "Ecaz has no ally, so there is no choice of who fights.");
    else if (use->target && !(with_ally(game, FACTION_ECAZ) & BIT(use->target)))
        breach(hearing, RULE_POWER_CONDITION, use->faction, PLACE_ECAZ,
               "The choice is between Ecaz and %s.", faction_title(ally));
    else if (ally_absent || (place && counters_at(game, FACTION_ECAZ, place, spot).most == 0))
        breach(hearing, RULE_POWER_CONDITION, use->faction, PLACE_ECAZ,
               "Ecaz and %s are not both at the battle's site.", faction_title(ally));
    else if (!under_way)
        not_checked(hearing, RULE_POWER_CONDITION, "the `battle`, written before the choice");
    else if (side_with(game, FACTION_ECAZ) < 0 || side_with(game, use->faction) < 0)
        breach(hearing, RULE_POWER_CONDITION, use->faction, PLACE_ECAZ,
               "The battle under way is not one between Ecaz's side and whoever chose.");
    else if (after->choice_at || battle->sealed_at)
        breach(hearing, RULE_POWER_CONDITION, use->faction, PLACE_ECAZ,
               "Who fights is chosen once, before a plan is sealed.");
}

void check_duke(const struct game *game, const struct power_event *use, struct hearing *hearing)
{
    int faction = use->faction;
    bool under_way = is_at_battle(game, use->place, use->spot) && !game->battle.over;
    uint32_t rivals =
        under_way ? game->this_phase.uses.aftermath.duke_holders & ~with_ally(game, faction) : 0;
    if (rivals) {
        breach_against(hearing, RULE_POWER_CONDITION, faction, rivals, PLACE_ECAZ,
                       "There is one Duke Vidal, and in this battle he is held by %s.",
                       list_factions(hearing, rivals, "and"));
        return;
    }
    if (faction == FACTION_ECAZ || is_occupied(&game->standings[PLACE_ECAZ], hearing))
        return;
    /* Moritani earn him, and Ecaz's Ambassador lends him to an ally, who keeps him if they part. */
    bool earned = faction == FACTION_MORITANI || game->board.ally[faction] == FACTION_ECAZ;
    if (!(game->board.factions & (BIT(FACTION_ECAZ) | BIT(FACTION_MORITANI))))
        breach(hearing, RULE_POWER_CONDITION, faction, 0,
               "Duke Vidal is in play only with Ecaz or Moritani.");
    else if (!earned && (game->uses.held_ecaz & with_ally(game, faction)))
        breach_against(hearing, RULE_POWER_CONDITION, faction, BIT(FACTION_ECAZ), PLACE_ECAZ,
                       "Duke Vidal left %s when the occupation of Ecaz ended.",
                       faction_title(faction));
    else
        not_checked(hearing, RULE_POWER_CONDITION, "a judge's word on how it came by Duke Vidal");
}

/* Bounds on how many of a faction's counters hold a stronghold. */
static struct bounds holding(const struct game *game, int faction, int territory)
{
    struct headcount there = fighters_at(game, faction, spot_at(territory, 0));
    return (struct bounds){.least = both_kinds(there.least),
                           .most = is_known_on_arrakis(game, faction) ? both_kinds(there.most)
                                                                      : COUNTERS};
}

static int occupied_by(const struct game *game, uint32_t allies, struct hearing *hearing)
{
    uint32_t natives = allies;
    int count = 0;
    FOR_EACH_BIT (world, game->active) {
        uint32_t native = BIT(world_facts[world].native);
        if (count == WORLDS_TO_WIN || (allies & native) ||
            !occupier_in(&game->standings[world], allies, hearing))
            continue;
        count += !(natives & native) || ask(hearing, Q_VICTORY_EMPEROR_COUNTS_TWICE) == A_YES;
        natives |= native;
    }
    return count;
}

void check_victory(const struct game *game, const struct power_event *use, struct hearing *hearing)
{
    int ally = game->board.ally[FACTION_ECAZ];
    if (!ally) {
        breach(hearing, RULE_POWER_CONDITION, use->faction, PLACE_ECAZ,
               "This way to win is an alliance's, and Ecaz has no ally.");
        return;
    }
    bool possible = false;
    bool certain = false;
    for (int territory = 1; territory < TERRITORY_SLOTS; territory++) {
        if (territory_facts[territory].terrain != TERRAIN_STRONGHOLD &&
            territory != TERRITORY_JACURUTU_SIETCH && territory != TERRITORY_SHIELD_WALL)
            continue;
        struct bounds own = holding(game, FACTION_ECAZ, territory);
        struct bounds allied = holding(game, ally, territory);
        possible |= own.most > 0 && allied.most > 0;
        /* The Shield Wall is one only in a variant. */
        certain |= own.least > 0 && allied.least > 0 && territory != TERRITORY_SHIELD_WALL;
    }
    int worlds = occupied_by(game, with_ally(game, FACTION_ECAZ), hearing);
    if (worlds < WORLDS_TO_WIN)
        breach(hearing, RULE_POWER_CONDITION, use->faction, PLACE_ECAZ,
               "Ecaz and %s must occupy the worlds of %d other factions, and occupy those of %d.",
               faction_title(ally), WORLDS_TO_WIN, worlds);
    else if (!possible)
        breach(hearing, RULE_POWER_CONDITION, use->faction, PLACE_ECAZ,
               "Ecaz and %s must hold a stronghold together.", faction_title(ally));
    else if (!certain)
        not_checked(hearing, RULE_POWER_CONDITION, "the stronghold in which both allies stand");
}
