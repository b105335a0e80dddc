/* The advisors that follow another faction's shipment. */
#include "core/rules/rules.h"

/* Another faction's shipment from off Arrakis to it; the Fremen's reserves are already there. */
static bool invites_advisors(const struct shipment_event *shipment)
{
    int from = shipment->moves.count > 0 ? shipment->moves.items[0].from : 0;
    return shipment_destination(shipment) == PLACE_ARRAKIS &&
           shipment->faction != FACTION_BENE_GESSERIT && from != PLACE_ARRAKIS &&
           !(shipment->faction == FACTION_FREMEN && from == PLACE_SOUTHERN_HEMISPHERE);
}

static bool check_advisor_count(const struct game *game, int advisors, struct hearing *hearing)
{
    const struct standing *wallach = &game->standings[PLACE_WALLACH_IX];
    if (has_low_penalty(wallach, hearing)) {
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, PLACE_WALLACH_IX,
               "No advisor may go under Wallach IX's Low penalty.");
        return false;
    }
    int most = advisors > 1 && has_high_advantage(wallach, hearing) ? 2 : 1;
    if (advisors > most)
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, PLACE_WALLACH_IX,
               "%d advisors followed one shipment; %d may.", advisors, most);
    return advisors <= most;
}

/* Any go to the Polar Sink. In Advanced a single one may join the shipment instead. */
static void check_advisor_site(const struct game *game, const struct forces_event *forces,
                               int advisors, struct hearing *hearing)
{
    const struct shipment_event *shipment = game->this_turn.latest_shipment;
    int shipped_to = spot_territory(shipment_spot(shipment));
    bool may_join =
        game->board.advanced && advisors == 1 && shipment_destination(shipment) == PLACE_ARRAKIS;
    for (size_t i = 0; i < forces->moves.count; i++) {
        int territory = spot_territory(forces->moves.items[i].to_spot);
        if (territory)
            check_storm(game, FACTION_BENE_GESSERIT, forces->moves.items[i].to_spot, hearing);
        if (!territory || territory == TERRITORY_POLAR_SINK ||
            (may_join && (!shipped_to || shipped_to == territory ||
                          ask(hearing, Q_SHIPMENT_ADVISORS_FOLLOW) == A_ANY)))
            continue;
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, 0,
               "Advisors go to the Polar Sink, or in Advanced one alone to the shipment's "
               "territory; not to %s.",
               territory_facts[territory].title);
        return;
    }
}

void judge_advisors(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct turn_state *turn = &game->this_turn;
    struct party party = party_of(&event->forces);
    if (!party.first)
        return;
    SAY_IN_GENERAL(hearing, RULE_SHIPMENT_ADVISORS);
    if (turn->latest_shipment)
        SAY_FACT(hearing, turn->shipped_at, 0, "The latest shipment was by %s, to %s.",
                 faction_title(turn->latest_shipment->faction),
                 place_title(shipment_destination(turn->latest_shipment)));
    if (party.factions != BIT(FACTION_BENE_GESSERIT) || party.origins != BIT(PLACE_WALLACH_IX) ||
        party.destinations != BIT(PLACE_ARRAKIS))
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, 0,
               "Advisors are Bene Gesserit counters, and go only from Wallach IX to Arrakis.");
    else if (!turn->latest_shipment || turn->uses.shipment_phase != game->phase)
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, 0,
               "There was no shipment in this phase for advisors to follow.");
    else if (!invites_advisors(turn->latest_shipment) &&
             ask(hearing, Q_SHIPMENT_ADVISORS_FOLLOW) == A_ARRAKIS)
        breach(hearing, RULE_SHIPMENT_ADVISORS, FACTION_BENE_GESSERIT, 0,
               "Advisors follow only another faction's shipment from off Arrakis to it.");
    else if (check_advisor_count(game, turn->advisors + party.counters, hearing))
        check_advisor_site(game, &event->forces, turn->advisors + party.counters, hearing);
}
