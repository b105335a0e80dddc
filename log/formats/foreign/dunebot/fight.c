/* The current battle's part of a digest. Leaders and cards leave only their strength and kind. */
#include "log/formats/foreign/dunebot/snapshot.h"

enum { REINFORCEMENTS_BONUS = 2 };

static const char *name_of(const struct json *plan, const char *key)
{
    return snapshot_text(json_member(plan, key), "name");
}

static bool lists(const struct json *list, const char *name)
{
    JSON_FOR_EACH (item, list) {
        if (*name && json_says(item, "name", name))
            return true;
    }
    return false;
}

static bool plays(const struct json *plan, const char *card)
{
    return strcmp(name_of(plan, "weapon"), card) == 0 ||
           strcmp(name_of(plan, "defense"), card) == 0;
}

static int weapon_of(const struct json *plan)
{
    return json_flag(plan, "inactivePoisonTooth") ? 0 : bot_weapon(name_of(plan, "weapon"));
}

/* Zoal is as strong as the leader that he meets. */
static void read_plan(const struct json *state, const struct json *plan, const struct json *other,
                      struct fighter *side)
{
    const char *leader = name_of(plan, "leader");
    const struct json *valued = strcmp(leader, "Zoal") == 0 ? other : plan;
    side->leader = (uint8_t)snapshot_number(json_member(valued, "leader"), "value", MOST_STRENGTH);
    side->leader_killed = lists(json_member(state, "leaderTanks"), leader);
    side->dial = (uint8_t)snapshot_number(plan, "wholeNumberDial", MOST_DIAL);
    side->half = json_flag(plan, "plusHalfDial");
    side->support = (uint8_t)snapshot_number(plan, "spice", COUNTERS);
    side->banked = (uint8_t)snapshot_number(plan, "spiceBankerSupport", COUNTERS);
    side->elites_dialled = (uint8_t)snapshot_number(plan, "specialDialed", COUNTERS);
    side->weapon = (uint8_t)weapon_of(plays(plan, "Mirror Weapon") ? other : plan);
    side->defense = (uint8_t)bot_defense(name_of(plan, "defense"));
    side->haderach = json_flag(plan, "kwisatzHaderach");
    side->wins_ties = json_flag(plan, "juiceOfSapho");
    side->bonus = (uint8_t)((snapshot_number(plan, "ecazTroopsForAlly", COUNTERS) + 1) / 2 +
                            (plays(plan, "Reinforcements") ? REINFORCEMENTS_BONUS : 0));
    side->calls_traitor =
        json_flag(other, "leaderIsTraitor") &&
        (json_flag(plan, "willCallTraitor") || json_flag(plan, "harkWillCallTraitor"));
}

static void read_effects(const struct json *battle, struct fighter *side)
{
    static const struct {
        const char *cancelled, *cunning;
    } keys[FACTION_NONE] = {[FACTION_EMPEROR] = {"sardaukarNegated", "emperorCunning"},
                            [FACTION_FREMEN] = {"fedaykinNegated", NULL},
                            [FACTION_IXIANS] = {"cyborgsNegated", "ixCunning"}};
    int faction = side->faction;
    side->elites_cancelled = keys[faction].cancelled && json_flag(battle, keys[faction].cancelled);
    side->cunning = keys[faction].cunning && json_flag(battle, keys[faction].cunning);
    side->must_pay = faction == FACTION_FREMEN && json_flag(battle, "fremenMustPay");
}

static bool is_skilled(const struct json *plan)
{
    return json_first(json_member(plan, "leaderSkillsInFront")) ||
           json_member(json_member(plan, "leader"), "skillCard");
}

static bool has_stronghold_card(const struct json *state, const char *site, int faction)
{
    JSON_FOR_EACH (entry, json_member(state, "factions")) {
        if (snapshot_faction(entry, "name") == faction &&
            lists(json_member(entry, "strongholdCards"), site))
            return true;
    }
    return false;
}

void snapshot_read_fight(const struct json *state, struct fight *fight)
{
    const struct json *battle = json_member(json_member(state, "battles"), "currentBattle");
    const struct json *plans[] = {json_member(battle, "aggressorBattlePlan"),
                                  json_member(battle, "defenderBattlePlan")};
    const char *site = snapshot_text(battle, "wholeTerritoryName");
    const struct json *named = json_first(json_member(battle, "factionNames"));
    fight->place = (uint8_t)bot_place(site);
    fight->spot = (uint16_t)bot_spot(site, 0);
    fight->planned = plans[0] && plans[1];
    fight->published = fight->planned && json_flag(battle, "resolutionPublished");
    if (spot_territory(fight->spot) == TERRITORY_JACURUTU_SIETCH)
        fight->oddity = ODDITY_DISCOVERY;
    for (int i = 0; i < 2 && json_text(named); i++, named = named->next) {
        struct fighter *side = &fight->sides[i];
        side->faction = (uint8_t)bot_faction(named->text, named->size);
        if (!fight->planned)
            continue;
        read_plan(state, plans[i], plans[!i], side);
        read_effects(battle, side);
        if (has_stronghold_card(state, site, side->faction))
            fight->oddity = ODDITY_STRONGHOLD_CARD;
        if (is_skilled(plans[i]))
            fight->oddity = ODDITY_SKILL;
    }
}
