/* Counters that leave a world without a shipment: advisors, Caladan's reinforcement, and the
 * Emperor's move between his worlds. */
#include "core/rules/rules.h"

/* How many counters move, or -1 if any is another faction's or comes from outside `origins`. */
static int count_from(const struct forces_event *forces, int faction, uint32_t origins,
                      uint32_t *destinations)
{
    int counters = 0;
    *destinations = 0;
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        if (move->normal + move->elite == 0)
            continue;
        if (move->faction != faction || !(origins & BIT(move->from)))
            return -1;
        counters += move->normal + move->elite;
        *destinations |= BIT(move->to);
    }
    return counters;
}

/* Another faction's shipment from off Arrakis to it; the Fremen's reserves are already there. */
static bool invites_advisors(const struct shipment_event *shipment)
{
    int from = shipment->moves.count > 0 ? shipment->moves.items[0].from : 0;
    return shipment_destination(shipment) == PLACE_ARRAKIS &&
           shipment->faction != FACTION_BENE_GESSERIT && from != PLACE_ARRAKIS &&
           !(shipment->faction == FACTION_FREMEN && from == PLACE_SOUTHERN_HEMISPHERE);
}

static void check_advisor_count(const struct game *game, int advisors, struct hearing *hearing)
{
    const struct standing *wallach = &game->standings[PLACE_WALLACH_IX];
    if (has_low_penalty(wallach, hearing)) {
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, PLACE_WALLACH_IX,
               "No advisor may go under Wallach IX's Low penalty.");
        return;
    }
    int most = advisors > 1 && has_high_advantage(wallach, hearing) ? 2 : 1;
    if (advisors > most)
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, PLACE_WALLACH_IX,
               "%d advisors followed one shipment; %d may.", advisors, most);
}

void judge_advisors(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct turn_state *turn = &game->this_turn;
    uint32_t destinations = 0;
    int advisors =
        count_from(&event->forces, FACTION_BENE_GESSERIT, BIT(PLACE_WALLACH_IX), &destinations);
    if (advisors == 0)
        return;
    SAY_IN_GENERAL(hearing, RULE_SHIPMENT_ADVISORS);
    if (turn->latest_shipment)
        SAY_FACT(hearing, turn->shipped_at, 0, "The latest shipment was by %s, to %s.",
                 faction_title(turn->latest_shipment->faction),
                 place_title(shipment_destination(turn->latest_shipment)));
    if (advisors < 0 || destinations != BIT(PLACE_ARRAKIS))
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, 0,
               "Advisors are Bene Gesserit counters, and go only from Wallach IX to Arrakis.");
    else if (!turn->latest_shipment)
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, 0,
               "There was no shipment in this turn for advisors to follow.");
    else if (!invites_advisors(turn->latest_shipment) &&
             ask(hearing, Q_SHIPMENT_ADVISORS_FOLLOW) == A_ARRAKIS)
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, 0,
               "Advisors follow only another faction's shipment from off Arrakis to it.");
    else
        check_advisor_count(game, turn->advisors + advisors, hearing);
}

void judge_reinforcement(const struct game *game, const struct event *event,
                         struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    uint32_t destinations = 0;
    int counters = count_from(&event->forces, FACTION_ATREIDES, BIT(PLACE_CALADAN), &destinations);
    int site = set_only(destinations);
    bool after_battle =
        battle->place && battle->place == site && battle_side(battle, FACTION_ATREIDES) >= 0;
    if (counters == 0)
        return;
    SAY_IN_GENERAL(hearing, RULE_BATTLE_REINFORCE);
    if (counters != 1 || (after_battle && battle->reinforced))
        breach(hearing, RULE_BATTLE_REINFORCE, FACTION_ATREIDES, PLACE_CALADAN,
               "One Atreides counter may reinforce after a battle, from Caladan.");
    else if (!has_high_advantage(&game->standings[PLACE_CALADAN], hearing))
        breach(hearing, RULE_BATTLE_REINFORCE, FACTION_ATREIDES, PLACE_CALADAN,
               "Atreides may reinforce only while Caladan is High.");
    else if (after_battle && battle->winner && battle->winner != FACTION_ATREIDES)
        breach(hearing, RULE_BATTLE_REINFORCE, FACTION_ATREIDES, PLACE_CALADAN,
               "Atreides reinforced after a battle that they did not win.");
    else if (is_world(site) && board_count(&game->board, FACTION_ATREIDES, site) == 0)
        breach(hearing, RULE_BATTLE_REINFORCE, FACTION_ATREIDES, site,
               "No Atreides counter survives on %s to be joined.", place_title(site));
}

void judge_transfer(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)game;
    const uint32_t his_worlds = BIT(PLACE_KAITAIN) | BIT(PLACE_SALUSA_SECUNDUS);
    uint32_t destinations = 0;
    SAY_IN_GENERAL(hearing, RULE_SHIPMENT_TRANSFER);
    if (count_from(&event->forces, FACTION_EMPEROR, his_worlds, &destinations) < 0 ||
        (destinations & ~his_worlds))
        breach(hearing, RULE_SHIPMENT_TRANSFER, event->forces.moves.items[0].faction, 0,
               "A transfer is the Emperor's, between Kaitain and Salusa Secundus.");
}
