/* A `power` event: its phase, then who has the power, then the rest of its text. */
#include "core/rules/powers/powers.h"

enum { TERROR_ENTRY = 3, GRUMMAN_SPICE = 4, POISON_SPICE = 3 };

static bool check_times(const struct game *game, const struct power_event *use, int most,
                        const char *deed, struct hearing *hearing)
{
    if (game->this_turn.uses.powers[use->power] < most)
        return true;
    if (game->phase)
        breach(hearing, RULE_POWER_CONDITION, use->faction, 0, "%s %s in a turn.", deed,
               most == 1 ? "once" : "twice");
    return !game->phase;
}

/* Finds fault with a Terror token anywhere but in a stronghold that stays put. */
static bool check_terror_site(const struct power_event *use, struct hearing *hearing)
{
    int territory = spot_territory(use->spot);
    bool stronghold = territory_facts[territory].terrain == TERRAIN_STRONGHOLD ||
                      territory == TERRITORY_JACURUTU_SIETCH || territory == TERRITORY_SHIELD_WALL;
    if (!use->place ||
        (use->place == PLACE_ARRAKIS &&
         (!territory || (stronghold && territory != TERRITORY_HIDDEN_MOBILE_STRONGHOLD))))
        return true;
    breach(hearing, RULE_POWER_CONDITION, use->faction, use->place,
           "Terror lies only in the fixed strongholds of Arrakis, and %s is none.",
           territory ? territory_facts[territory].title : place_title(use->place));
    return false;
}

static void check_terror(const struct game *game, const struct power_event *use,
                         struct hearing *hearing)
{
    const struct standing *grumman = &game->standings[PLACE_GRUMMAN];
    if (use->faction != FACTION_MORITANI) {
        breach(hearing, RULE_POWER_CONDITION, use->faction, 0, "Only Moritani have Terror.");
        return;
    }
    if (!check_terror_site(use, hearing))
        return;
    if (with_ally(game, FACTION_MORITANI) & BIT(use->target))
        breach(hearing, RULE_POWER_CONDITION, use->faction, 0,
               "Terror answers no entry by Moritani or their ally.");
    check_protection(game, PLACE_GRUMMAN, use->faction, use->target, "Terror", hearing);
    if (use->count.given && use->count.value < TERROR_ENTRY && has_low_penalty(grumman, hearing))
        breach(hearing, RULE_POWER_USE, use->faction, PLACE_GRUMMAN,
               "Under Grumman's Low penalty Terror needs %d entering counters, not %d.",
               TERROR_ENTRY, use->count.value);
    else if (!use->count.given && has_low_penalty(grumman, hearing))
        not_checked(hearing, RULE_POWER_USE, "the `count` of counters that entered");
}

static bool may_change_terror(const struct game *game, const struct power_event *use,
                              struct hearing *hearing)
{
    if (!check_holder(game, use, hearing) || !check_terror_site(use, hearing))
        return false;
    if (game->this_turn.terror_changes > 0)
        breach(hearing, RULE_POWER_USE, use->faction, PLACE_GRUMMAN,
               "Moritani already changed a Terror token in this Collection.");
    return game->this_turn.terror_changes == 0;
}

static void check_question(const struct game *game, const struct power_event *use,
                           struct hearing *hearing)
{
    uint32_t met = board_present(&game->board, PLACE_TUPILE);
    FOR_EACH_BIT (world, game->homeworlds) {
        if (board_count(&game->board, FACTION_CHOAM, world) > 0)
            met |= BIT(world_facts[world].native);
    }
    met &= ~BIT(FACTION_CHOAM);
    if (game->asked_by_tupile & BIT(use->target))
        breach_against(hearing, RULE_POWER_USE, use->faction, BIT(use->target), PLACE_TUPILE,
                       "CHOAM already put its one question to %s.", faction_title(use->target));
    else if (!(met & (use->target ? BIT(use->target) : ~game->asked_by_tupile)))
        breach_against(hearing, RULE_POWER_CONDITION, use->faction, BIT(use->target), PLACE_TUPILE,
                       "CHOAM may question only a faction that is on Tupile, or on whose world it "
                       "stands.");
    else if (!use->target)
        not_checked(hearing, RULE_POWER_CONDITION, "the `target` that was questioned");
}

static void check_stronghold_move(const struct game *game, const struct power_event *use,
                                  struct hearing *hearing)
{
    struct bounds aboard = counters_at(game, FACTION_IXIANS, PLACE_ARRAKIS,
                                       spot_at(TERRITORY_HIDDEN_MOBILE_STRONGHOLD, 0));
    if (use->place && use->place != PLACE_ARRAKIS)
        breach(hearing, RULE_POWER_CONDITION, use->faction, use->place,
               "The Hidden Mobile Stronghold never leaves Arrakis.");
    else if (game->phase == PHASE_SHIPMENT && (!game->board.advanced || game->uses.ixian_karama))
        breach(hearing, RULE_POWER_CONDITION, use->faction, 0,
               "After the Storm phase only the Ixians' Karama moves the Hidden Mobile Stronghold, "
               "once in an Advanced game.");
    else if (game->phase != PHASE_SHIPMENT &&
             !check_times(game, use, 1, "The Hidden Mobile Stronghold moves", hearing))
        return;
    else if (aboard.most == 0)
        breach(hearing, RULE_POWER_CONDITION, use->faction, 0,
               "The Hidden Mobile Stronghold moves only with Ixians in it.");
    else if (aboard.least == 0)
        not_checked(hearing, RULE_POWER_CONDITION, "the Ixians' counters in that stronghold");
}

static void check_no_field_move(const struct game *game, const struct power_event *use,
                                struct hearing *hearing)
{
    if (is_world(game->board.no_field) || (use->place && use->place != PLACE_ARRAKIS))
        breach(hearing, RULE_POWER_CONDITION, use->faction, use->place,
               "A No-Field moves only on Arrakis.");
    else if (check_times(game, use, 1, "A No-Field moves", hearing) && !game->board.no_field)
        not_checked(hearing, RULE_POWER_CONDITION, "the `no_field` event that placed it");
}

static void check_card_pick(const struct game *game, const struct power_event *use,
                            struct hearing *hearing)
{
    check_times(game, use, 1, "Richese's card is picked", hearing);
}

/* Advanced adds the swap of a card up for bid to the choice of those on sale. */
static void check_bidding_power(const struct game *game, const struct power_event *use,
                                struct hearing *hearing)
{
    check_times(game, use, game->board.advanced ? 2 : 1, "The Ixian bidding power is used at most",
                hearing);
}

static const struct {
    condition_function *check;
    bool for_anyone; /* no world's card says who has it */
} conditions[POWER_SLOTS] = {
    [POWER_VOICE] = {check_voice, true},
    [POWER_TRAITOR] = {check_traitor, true},
    [POWER_FACE_DANCER] = {check_face_dancer, true},
    [POWER_TERROR] = {check_terror, true},
    [POWER_EXTRA_CARD] = {check_extra_card, false},
    [POWER_CARD_DISCARD] = {check_discard, false},
    [POWER_CARD_PICK] = {check_card_pick, false},
    [POWER_BIDDING_POWER] = {check_bidding_power, false},
    [POWER_STRONGHOLD_MOVE] = {check_stronghold_move, false},
    [POWER_WORTHLESS_SALE] = {check_discard, false},
    [POWER_TUPILE_QUESTION] = {check_question, false},
    [POWER_NO_FIELD_MOVE] = {check_no_field_move, false},
    [POWER_ALLY_CHOICE] = {check_ally_choice, false},
    [POWER_DUKE_VIDAL] = {check_duke, false},
    [POWER_HOMEWORLD_VICTORY] = {check_victory, false},
};

void judge_power(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct power_event *use = &event->power;
    bool timely = check_phase(game, event, use->faction, hearing);
    if (use->power == POWER_TERROR_CHANGE) {
        SAY_IN_GENERAL(hearing, RULE_RECEIPT_GRUMMAN_TERROR);
        if (game->phase == PHASE_COLLECTION &&
            (hearing->exempt || may_change_terror(game, use, hearing)))
            derive_receipt(hearing, REASON_GRUMMAN_TERROR, 0, FACTION_BANK, FACTION_MORITANI,
                           GRUMMAN_SPICE);
    } else if (use->power == POWER_POISON_DISCARD) {
        SAY_IN_GENERAL(hearing, RULE_RECEIPT_ECAZ_POISON);
        not_checked(hearing, RULE_RECEIPT_ECAZ_POISON,
                    "a look at the discards, for how many were poison weapons");
        if (has_high_advantage(&game->standings[PLACE_ECAZ], hearing))
            derive_receipt(hearing, REASON_ECAZ_POISON, 0, FACTION_BANK, FACTION_ECAZ,
                           (int64_t)POISON_SPICE * (use->count.given ? use->count.value : 1));
    } else if ((conditions[use->power].for_anyone || check_holder(game, use, hearing)) && timely &&
               conditions[use->power].check) {
        conditions[use->power].check(game, use, hearing);
    }
}
