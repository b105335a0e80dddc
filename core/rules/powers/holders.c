/* Who has a power that a world gives, takes away or hands to its occupier, and who is safe from
 * one. */
#include "core/rules/powers/powers.h"

/* Who has a power. */
enum holder {
    OWN_RULE,
    NATIVE_WHILE_HIGH,
    NATIVE_SIDE_WHILE_HIGH, /* the native or its ally */
    NATIVE_UNLESS_HIGH,
    NATIVE_UNLESS_PENALISED,
    NATIVE_WHILE_LOW_AND_FREE,
    NATIVE_AND_OCCUPIER,
    OCCUPIER_INSTEAD,
    OCCUPYING_SIDE_INSTEAD, /* the occupier or its ally */
    ONLY_OCCUPYING_SIDE_IF_OCCUPIED,
    OPPONENT_IF_PENALISED,
};

static const struct governed {
    int world;
    enum holder holder;
    const char *deed;
    const char *says;
} powers[POWER_SLOTS] = {
    [POWER_TERROR_CHANGE] = {PLACE_GRUMMAN, NATIVE_WHILE_HIGH,
                             "change a Terror token in Collection",
                             "Moritani may, while Grumman is High"},
    [POWER_SPICE_LOOK] = {PLACE_CALADAN, NATIVE_UNLESS_PENALISED, "look at the spice deck",
                          "Atreides may, but not under Caladan's Low penalty"},
    [POWER_BIDDING_LOOK] = {PLACE_CALADAN, NATIVE_AND_OCCUPIER, "look at the card up for bid",
                            "Atreides and Caladan's occupier may"},
    [POWER_EXTRA_CARD] = {PLACE_GIEDI_PRIME, OCCUPYING_SIDE_INSTEAD, "take the extra card",
                          "it is Harkonnen's, or else for Giedi Prime's occupier or its ally"},
    [POWER_CARD_DISCARD] = {PLACE_KAITAIN, NATIVE_WHILE_HIGH, "pay to discard a card",
                            "the Emperor may, while Kaitain is High"},
    [POWER_CARD_PICK] = {PLACE_RICHESE, OCCUPIER_INSTEAD, "pick Richese's card",
                         "Richese picks, or else its world's occupier"},
    [POWER_BIDDING_POWER] = {PLACE_IX, OCCUPIER_INSTEAD, "use the Ixian bidding power",
                             "it is the Ixians', or else Ix's occupier's"},
    [POWER_STRONGHOLD_MOVE] = {PLACE_IX, NATIVE_UNLESS_PENALISED,
                               "move the Hidden Mobile Stronghold",
                               "the Ixians may, but not under Ix's Low penalty"},
    [POWER_WORTHLESS_SALE] = {PLACE_TUPILE, NATIVE_UNLESS_HIGH, "sell a Worthless card",
                              "CHOAM may, but not while Tupile is High"},
    [POWER_TUPILE_QUESTION] = {PLACE_TUPILE, NATIVE_WHILE_LOW_AND_FREE, "put Tupile's question",
                               "CHOAM may, while Tupile is Low and not occupied"},
    [POWER_NO_FIELD_MOVE] = {PLACE_RICHESE, NATIVE_UNLESS_PENALISED, "move a No-Field",
                             "Richese may, but not under its world's Low penalty"},
    [POWER_ALLY_CHOICE] = {PLACE_ECAZ, OPPONENT_IF_PENALISED, "pick which ally fights",
                           "Ecaz picks, or under its world's Low penalty the opponent"},
    [POWER_DUKE_VIDAL] =
        {PLACE_ECAZ, ONLY_OCCUPYING_SIDE_IF_OCCUPIED, "hold Duke Vidal",
         "while the world of Ecaz is occupied, he is its occupier's or that ally's"},
    [POWER_HOMEWORLD_VICTORY] = {PLACE_ECAZ, NATIVE_SIDE_WHILE_HIGH, "claim Ecaz's way to win",
                                 "Ecaz or its ally may, while Ecaz's world is High"},
};

static bool has_power(const struct game *game, const struct governed *power, int faction,
                      struct hearing *hearing)
{
    const struct standing *standing = &game->standings[power->world];
    bool native = world_facts[power->world].native == faction;
    switch (power->holder) {
    case NATIVE_WHILE_HIGH:
        return native && has_high_advantage(standing, hearing);
    case NATIVE_SIDE_WHILE_HIGH:
        return (with_ally(game, faction) & BIT(world_facts[power->world].native)) &&
               has_high_advantage(standing, hearing);
    case NATIVE_UNLESS_HIGH:
        return native && !has_high_advantage(standing, hearing);
    case NATIVE_UNLESS_PENALISED:
        return native && !has_low_penalty(standing, hearing);
    case NATIVE_WHILE_LOW_AND_FREE:
        return native && is_low(standing, hearing) && !is_occupied(standing, hearing);
    case NATIVE_AND_OCCUPIER:
        return native || occupier_in(standing, BIT(faction), hearing);
    case OCCUPIER_INSTEAD:
        return is_occupied(standing, hearing) ? occupier_in(standing, BIT(faction), hearing)
                                              : native;
    case OCCUPYING_SIDE_INSTEAD:
        return is_occupied(standing, hearing) ? side_occupies(game, power->world, faction, hearing)
                                              : native;
    case ONLY_OCCUPYING_SIDE_IF_OCCUPIED:
        return !is_occupied(standing, hearing) ||
               side_occupies(game, power->world, faction, hearing);
    case OPPONENT_IF_PENALISED:
        return has_low_penalty(standing, hearing) ? !(with_ally(game, faction) & BIT(FACTION_ECAZ))
                                                  : native;
    case OWN_RULE:
        break;
    }
    return true;
}

bool check_holder(const struct game *game, const struct power_event *use, struct hearing *hearing)
{
    const struct governed *power = &powers[use->power];
    SAY_RULE(hearing, RULE_POWER_USE, NO_SEQ, "As to who may %s: %s.", power->deed, power->says);
    if (has_power(game, power, use->faction, hearing))
        return true;
    breach_against(hearing, RULE_POWER_USE, use->faction, BIT(world_facts[power->world].native),
                   power->world, "%s may not %s: %s.", faction_title(use->faction), power->deed,
                   power->says);
    return false;
}

bool check_native_call(int faction, int site, const char *called, struct hearing *hearing)
{
    if (!is_world(site) || is_own_world(faction, site))
        return true;
    breach_against(hearing, RULE_BATTLE_NATIVE_CALL, faction, BIT(world_facts[site].native), site,
                   "On %s only %s may call a %s.", place_title(site),
                   faction_title(world_facts[site].native), called);
    return false;
}

bool check_protection(const struct game *game, int world, int user, int target, const char *power,
                      struct hearing *hearing)
{
    const struct standing *standing = &game->standings[world];
    SAY_RULE(hearing, RULE_POWER_PROTECTION, NO_SEQ,
             "%s cannot be used against %s's occupier or its ally.", power, place_title(world));
    if (!names_allow(&faction_names, target)) {
        if (is_occupied(standing, hearing))
            not_checked(hearing, RULE_POWER_PROTECTION, "the power's `target`");
        return true;
    }
    if (!side_occupies(game, world, target, hearing))
        return true;
    breach_against(hearing, RULE_POWER_PROTECTION, user, BIT(target), world,
                   "%s cannot be used against %s, whom the occupation of %s protects.", power,
                   faction_title(target), place_title(world));
    return false;
}
