/* The uses of powers that a world gives, takes away, hands to its occupier or protects against. */
#include "core/rules/rules.h"

enum { TERROR_ENTRY = 3, GRUMMAN_SPICE = 4, POISON_SPICE = 3 };

/* Who has a power. */
enum holder {
    OWN_RULE,
    NATIVE_WHILE_HIGH,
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
    [POWER_HOMEWORLD_VICTORY] = {PLACE_ECAZ, NATIVE_WHILE_HIGH, "claim Ecaz's way to win",
                                 "Ecaz may, while its world is High"},
};

static bool has_power(const struct game *game, const struct governed *power, int faction,
                      struct hearing *hearing)
{
    const struct standing *standing = &game->standings[power->world];
    bool native = world_facts[power->world].native == faction;
    switch (power->holder) {
    case NATIVE_WHILE_HIGH:
        return native && has_high_advantage(standing, hearing);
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
        return is_occupied(standing, hearing)
                   ? occupier_in(standing, with_ally(game, faction), hearing)
                   : native;
    case ONLY_OCCUPYING_SIDE_IF_OCCUPIED:
        return !is_occupied(standing, hearing) ||
               occupier_in(standing, with_ally(game, faction), hearing);
    case OPPONENT_IF_PENALISED:
        return has_low_penalty(standing, hearing) ? !(with_ally(game, faction) & BIT(FACTION_ECAZ))
                                                  : native;
    case OWN_RULE:
        break;
    }
    return true;
}

static bool check_holder(const struct game *game, const struct power_event *use,
                         struct hearing *hearing)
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

void check_native_call(int faction, int site, const char *called, struct hearing *hearing)
{
    if (is_world(site) && !is_own_world(faction, site))
        breach_against(hearing, RULE_BATTLE_NATIVE_CALL, faction, BIT(world_facts[site].native),
                       site, "On %s only %s may call a %s.", place_title(site),
                       faction_title(world_facts[site].native), called);
}

void check_protection(const struct game *game, int world, int user, int target, const char *power,
                      struct hearing *hearing)
{
    SAY_RULE(hearing, RULE_POWER_PROTECTION, NO_SEQ,
             "%s cannot be used against %s's occupier or its ally.", power, place_title(world));
    if (names_allow(&faction_names, target) &&
        occupier_in(&game->standings[world], with_ally(game, target), hearing))
        breach_against(hearing, RULE_POWER_PROTECTION, user, BIT(target), world,
                       "%s cannot be used against %s, whom the occupation of %s protects.", power,
                       faction_title(target), place_title(world));
}

/* Voice, a Traitor or a Face Dancer, whose site and target may be those of the latest battle. */
static void judge_battle_power(const struct game *game, const struct power_event *use,
                               struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    bool in_battle = battle->place && (!use->place || use->place == battle->place);
    int site = in_battle ? battle->place : use->place;
    int side = in_battle ? (int)most_of(battle_side(battle, use->faction),
                                        battle_side(battle, game->board.ally[use->faction]))
                         : -1;
    if (use->power == POWER_VOICE) {
        int opponent = side < 0 || battle->over ? 0 : battle->sides[1 - side].faction;
        check_protection(game, PLACE_WALLACH_IX, use->faction, use->target ? use->target : opponent,
                         "Voice", hearing);
    } else if (use->power == POWER_TRAITOR) {
        SAY_IN_GENERAL(hearing, RULE_BATTLE_NATIVE_CALL);
        check_native_call(use->faction, site, "Traitor", hearing);
        if (side >= 0 && (battle->decided_at || battle->face_dancer_at))
            breach(hearing, RULE_BATTLE_ORDER, use->faction, site,
                   "%s called a Traitor after the battle was decided.",
                   faction_title(use->faction));
    } else if (use->faction != FACTION_TLEILAXU) {
        breach(hearing, RULE_BATTLE_FACE_DANCE, use->faction, site,
               "Only Tleilaxu have Face Dancers.");
    } else if (!use->target && in_battle && battle->winner == FACTION_TLEILAXU) {
        breach(hearing, RULE_BATTLE_FACE_DANCE, use->faction, site,
               "A Face Dancer follows another faction's victory, not Tleilaxu's own.");
    } else {
        check_native_call(use->faction, site, "Face Dancer", hearing);
        check_protection(game, PLACE_TLEILAX, use->faction,
                         use->target || !in_battle ? use->target : battle->winner, "A Face Dancer",
                         hearing);
    }
}

static void judge_terror(const struct game *game, const struct power_event *use,
                         struct hearing *hearing)
{
    check_protection(game, PLACE_GRUMMAN, use->faction, use->target, "Terror", hearing);
    if (use->count.given && use->count.value < TERROR_ENTRY &&
        has_low_penalty(&game->standings[PLACE_GRUMMAN], hearing))
        breach(hearing, RULE_POWER_USE, use->faction, PLACE_GRUMMAN,
               "Under Grumman's Low penalty Terror needs %d entering counters, not %d.",
               TERROR_ENTRY, use->count.value);
}

/* Outside Collection a Terror token is placed by Moritani's ordinary advantage, which earns
 * nothing. */
static void judge_terror_change(const struct game *game, const struct power_event *use,
                                struct hearing *hearing)
{
    SAY_IN_GENERAL(hearing, RULE_RECEIPT_GRUMMAN_TERROR);
    if (game->phase != PHASE_COLLECTION || !check_holder(game, use, hearing))
        return;
    if (game->this_turn.terror_changes > 0)
        breach(hearing, RULE_POWER_USE, use->faction, PLACE_GRUMMAN,
               "Moritani already changed a Terror token in this Collection.");
    else
        derive_receipt(hearing, REASON_GRUMMAN_TERROR, 0, FACTION_BANK, FACTION_MORITANI,
                       GRUMMAN_SPICE);
}

void judge_power(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct power_event *use = &event->power;
    switch (use->power) {
    case POWER_VOICE:
    case POWER_TRAITOR:
    case POWER_FACE_DANCER:
        judge_battle_power(game, use, hearing);
        break;
    case POWER_TERROR:
        judge_terror(game, use, hearing);
        break;
    case POWER_TERROR_CHANGE:
        judge_terror_change(game, use, hearing);
        break;
    case POWER_POISON_DISCARD:
        SAY_IN_GENERAL(hearing, RULE_RECEIPT_ECAZ_POISON);
        if (has_high_advantage(&game->standings[PLACE_ECAZ], hearing))
            derive_receipt(hearing, REASON_ECAZ_POISON, 0, FACTION_BANK, FACTION_ECAZ,
                           (int64_t)POISON_SPICE * (use->count.given ? use->count.value : 1));
        break;
    default:
        if (check_holder(game, use, hearing) && use->power == POWER_TUPILE_QUESTION &&
            (game->asked_by_tupile & BIT(use->target)))
            breach_against(hearing, RULE_POWER_USE, use->faction, BIT(use->target), PLACE_TUPILE,
                           "CHOAM already put its one question to %s.", faction_title(use->target));
        break;
    }
}

int hand_limit(const struct game *game, int faction, struct hearing *hearing)
{
    return faction_facts[faction].hand_limit +
           occupier_in(&game->standings[PLACE_TUPILE], with_ally(game, faction), hearing);
}

void judge_hand(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct hand_event *hand = &event->hand;
    int usual = faction_facts[hand->faction].hand_limit;
    SAY_RULE(hearing, RULE_POWER_HAND_LIMIT, NO_SEQ,
             "The hand limit of %s is %d, and one more for Tupile's occupier and its ally.",
             faction_title(hand->faction), usual);
    int limit = hand->cards > usual ? hand_limit(game, hand->faction, hearing) : usual;
    if (hand->cards > limit)
        breach(hearing, RULE_POWER_HAND_LIMIT, hand->faction, game->standings[PLACE_TUPILE].world,
               "%s may hold %d cards, not %d, so %d must go.", faction_title(hand->faction), limit,
               hand->cards, hand->cards - limit);
}
