/* Voice and Traitors: who may use them in a battle, on whom, when, and how often. */
#include "core/rules/powers/powers.h"

/* The user's opponent in the latest battle. Finds fault, and gives 0, if the battle under way has
 * no side of its own or the target is another; gives 0 too if the log describes no such battle. */
static int opponent_of(const struct game *game, const struct power_event *use, const char *power,
                       struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    bool described = is_at_battle(game, use->place, use->spot);
    int side = described ? side_with(game, use->faction) : -1;
    int opponent = side < 0 ? 0 : battle->sides[1 - side].faction;
    bool fits = opponent && (!use->target || (fighting_as(game, opponent) & BIT(use->target)));
    if (fits)
        return opponent;
    if (use->target && (with_ally(game, use->faction) & BIT(use->target)))
        breach(hearing, RULE_BATTLE_CALL, use->faction, use->place, "%s used %s on its own side.",
               faction_title(use->faction), power);
    else if (!described || battle->over)
        not_checked(hearing, RULE_BATTLE_CALL, "the `battle` in which it was used");
    else if (!opponent)
        breach(hearing, RULE_BATTLE_CALL, use->faction, battle->place,
               "%s used %s in a battle of neither its own nor its ally's.",
               faction_title(use->faction), power);
    else
        breach_against(hearing, RULE_BATTLE_CALL, use->faction, BIT(use->target), battle->place,
                       "%s used %s on %s, but the opponent is %s.", faction_title(use->faction),
                       power, faction_title(use->target), faction_title(opponent));
    return 0;
}

void check_voice(const struct game *game, const struct power_event *use, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    int faction = use->faction;
    if (!(with_ally(game, faction) & BIT(FACTION_BENE_GESSERIT))) {
        breach(hearing, RULE_BATTLE_CALL, faction, 0,
               "Voice is Bene Gesserit's, for their own battles and their ally's.");
        return;
    }
    /* After a battle, a Voice that names nobody is the next one's. */
    if (battle->place && battle->over && !use->target) {
        not_checked(hearing, RULE_BATTLE_CALL, "the `battle` in which it was used");
        check_protection(game, PLACE_WALLACH_IX, faction, 0, "Voice", hearing);
        return;
    }
    int opponent = opponent_of(game, use, "Voice", hearing);
    if (!check_protection(game, PLACE_WALLACH_IX, faction, use->target ? use->target : opponent,
                          "Voice", hearing) ||
        !opponent)
        return;
    if (battle->over || battle->sides[battle_side(battle, opponent)].sealed)
        breach_against(hearing, RULE_BATTLE_CALL, faction, BIT(opponent), battle->place,
                       "Voice comes before the plan of %s is sealed.", faction_title(opponent));
    else if (game->this_phase.uses.aftermath.voice_at)
        breach_against(hearing, RULE_BATTLE_CALL, faction, BIT(opponent), battle->place,
                       "Voice was already used in this battle.");
}

void check_traitor(const struct game *game, const struct power_event *use, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const struct aftermath *after = &game->this_phase.uses.aftermath;
    int faction = use->faction;
    const char *who = faction_title(faction);
    bool described = is_at_battle(game, use->place, use->spot);
    int site = described ? battle->place : use->place;
    SAY_IN_GENERAL(hearing, RULE_BATTLE_NATIVE_CALL);
    bool native = check_native_call(faction, site, "Traitor", hearing);
    if (described && side_with(game, faction) >= 0 &&
        (battle->decided_at || battle->face_dancer_at)) {
        breach(hearing, RULE_BATTLE_ORDER, faction, site,
               "%s called a Traitor after the battle was decided.", who);
        return;
    }
    int opponent = native ? opponent_of(game, use, "a Traitor", hearing) : 0;
    if (!opponent)
        return;
    if (battle_side(battle, faction) < 0 && faction != FACTION_HARKONNEN)
        breach(hearing, RULE_BATTLE_CALL, faction, site,
               "Only Harkonnen call a Traitor for an ally, and %s did not fight.", who);
    else if (after->traitor_callers & BIT(faction))
        breach(hearing, RULE_BATTLE_CALL, faction, site,
               "%s already called a Traitor in this battle.", who);
    else if (after->with_haderach & BIT(opponent))
        breach_against(hearing, RULE_BATTLE_CALL, faction, BIT(opponent), site,
                       "A leader with the Kwisatz Haderach cannot turn Traitor.");
    else if (faction == FACTION_TLEILAXU)
        not_checked(hearing, RULE_BATTLE_CALL, "how Tleilaxu, who are dealt none, had a Traitor");
}
