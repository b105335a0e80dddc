/* Who may ship, how often, and by which route. */
#include "core/rules/cargo.h"

enum { MOST_BY_AMBASSADOR = 4 };

static bool junction_may_offer(const struct game *game, struct hearing *hearing)
{
    return has_high_advantage(&game->standings[PLACE_JUNCTION], hearing) ||
           (game->junction_when_high.world && ask(hearing, Q_SHIPMENT_JUNCTION_OFFER) == A_PHASE &&
            has_high_advantage(&game->junction_when_high, hearing));
}

/* Whether the shipper may take the route with nobody's offer. */
static bool has_route(const struct game *game, const struct cargo *cargo, int from,
                      struct hearing *hearing)
{
    bool from_home = cargo->own_worlds & BIT(from);
    bool to_home = cargo->own_worlds & BIT(cargo->to);
    bool guild = cargo->faction == FACTION_GUILD && !in_force(game, EFFECT_CANCEL_GUILD_ROUTES);
    if (from_home)
        return !to_home;
    if (from == PLACE_ARRAKIS && cargo->to == PLACE_ARRAKIS)
        return guild || cargo->guild_ally;
    if (from == PLACE_ARRAKIS || to_home)
        return guild ||
               (cargo->guild_ally && ask(hearing, Q_SHIPMENT_GUILD_ALLY_ROUTES) == A_WORLDS);
    if (cargo->to != PLACE_ARRAKIS)
        return true;
    return ((guild || cargo->guild_ally) &&
            ask(hearing, Q_SHIPMENT_GUILD_ALLY_ROUTES) == A_WORLDS) ||
           ask(hearing, Q_SHIPMENT_GARRISON_TO_ARRAKIS) == A_ALLOWED;
}

static void check_leave(const struct game *game, const struct cargo *cargo, struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    const char *who = faction_title(cargo->faction);
    SAY_IN_GENERAL(hearing, RULE_SHIPMENT_ROUTE);
    bool offered = shipment->via == VIA_JUNCTION;
    bool own_offer = offered && cargo->faction == FACTION_GUILD;
    if (offered && !own_offer && junction_may_offer(game, hearing))
        return;
    int closed = 0;
    FOR_EACH_BIT (from, cargo->origins) {
        if (!closed && !has_route(game, cargo, from, hearing))
            closed = from;
    }
    bool half = shipment->rate == RATE_HALF;
    if (closed && (shipment->via == VIA_OTHER || shipment->special == SPECIAL_NEXUS))
        not_checked(hearing, RULE_SHIPMENT_ROUTE,
                    "a judge's word on the card or leave that opened it");
    else if (own_offer && (closed || (half && in_force(game, EFFECT_CANCEL_GUILD_RATE))))
        breach(hearing, RULE_SHIPMENT_JUNCTION, cargo->faction, PLACE_JUNCTION,
               "Junction's offer is for other factions, not for Guild itself.");
    else if (offered && !own_offer && (closed || half))
        breach(hearing, RULE_SHIPMENT_JUNCTION, cargo->faction, PLACE_JUNCTION,
               "%s shipped on Junction's offer, which needs Junction to be High.", who);
    else if (closed)
        breach(hearing, RULE_SHIPMENT_ROUTE, cargo->faction,
               is_world(cargo->to) ? cargo->to : closed, "%s may not ship from %s to %s.", who,
               place_title(closed), place_title(cargo->to));
}

void check_invasion(const struct game *game, int faction, int place, struct hearing *hearing)
{
    if (!is_world(place) || is_own_world(faction, place))
        return;
    if (!game->board.module)
        breach(hearing, RULE_SHIPMENT_ROUTE, faction, place,
               "Without the Homeworlds module, %s cannot be shipped to.", place_title(place));
    else if (is_own_world(game->board.ally[faction], place) &&
             ask(hearing, Q_SHIPMENT_ALLY_WORLD) == A_CLOSED)
        breach(hearing, RULE_SHIPMENT_ALLY_WORLD, faction, place,
               "%s may not ship to %s, an ally's world.", faction_title(faction),
               place_title(place));
}

static void check_once(const struct game *game, const struct cargo *cargo, struct hearing *hearing)
{
    int faction = cargo->faction;
    const char *who = faction_title(faction);
    const struct usage *usage = &game->this_turn.usage[faction];
    bool cunning =
        faction == FACTION_GUILD && (game->this_phase.targeted[faction] & BIT(EFFECT_CUNNING));
    if (usage->shipments > cunning) {
        SAY_FACT(hearing, usage->shipped_at, 0, "%s shipped earlier in this turn.", who);
        breach(hearing, RULE_SHIPMENT_ONCE, faction, 0, "%s already shipped%s in this turn.", who,
               cunning ? " twice" : "");
    } else if ((cargo->origins & (cargo->origins - 1)) && (cargo->origins & ~cargo->own_worlds)) {
        breach(hearing, RULE_SHIPMENT_ONCE, faction, 0, "%s shipped from more than one place.",
               who);
    }
}

static void check_ambassador(const struct game *game, const struct cargo *cargo,
                             struct hearing *hearing)
{
    SAY_IN_GENERAL(hearing, RULE_SHIPMENT_AMBASSADOR);
    if (!(with_ally(game, cargo->faction) & BIT(FACTION_ECAZ)))
        breach(hearing, RULE_SHIPMENT_AMBASSADOR, cargo->faction, 0,
               "Guild's Ambassador ships only for Ecaz or its ally.");
    else if (cargo->to != PLACE_ARRAKIS || (cargo->origins & ~cargo->own_worlds))
        breach(hearing, RULE_SHIPMENT_AMBASSADOR, cargo->faction, cargo->to,
               "Guild's Ambassador ships only from home to Arrakis.");
    else if (cargo->counters > MOST_BY_AMBASSADOR)
        breach(hearing, RULE_SHIPMENT_AMBASSADOR, cargo->faction, 0,
               "Guild's Ambassador ships up to %d, not %d.", MOST_BY_AMBASSADOR, cargo->counters);
}

static void check_no_field(const struct game *game, const struct cargo *cargo,
                           struct hearing *hearing)
{
    int faction = cargo->faction;
    if (!(with_ally(game, faction) & BIT(FACTION_RICHESE)))
        breach(hearing, RULE_SHIPMENT_NO_FIELD, faction, 0,
               "Only Richese and its ally ship with a No-Field.");
    else if (faction == FACTION_RICHESE && cargo->counters > 0 &&
             !has_high_advantage(&game->standings[PLACE_RICHESE], hearing))
        breach(hearing, RULE_SHIPMENT_NO_FIELD, faction, PLACE_RICHESE,
               "Richese's reserves may ship with a No-Field only while its world is High.");
}

void check_route(const struct game *game, const struct cargo *cargo, struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    if (shipment->special == SPECIAL_AMBASSADOR) {
        check_ambassador(game, cargo, hearing);
        return;
    }
    check_once(game, cargo, hearing);
    if (cargo->counters > 0 && (game->board.module || shipment->via != VIA_OTHER))
        check_invasion(game, cargo->faction, cargo->to, hearing);
    check_leave(game, cargo, hearing);
    if (shipment->special == SPECIAL_NO_FIELD)
        check_no_field(game, cargo, hearing);
}

/* A token that turns up in another territory, with no shipment to account for it, has moved. */
static void check_token_move(const struct game *game, const struct no_field_event *token,
                             struct hearing *hearing)
{
    const struct board *board = &game->board;
    const struct turn_uses *turn = &game->this_turn.uses;
    if (board->no_field != PLACE_ARRAKIS || turn->no_field_shipped ||
        turn->powers[POWER_NO_FIELD_MOVE] ||
        !is_elsewhere(PLACE_ARRAKIS, token->spot, PLACE_ARRAKIS, board->map.no_field) ||
        !has_low_penalty(&game->standings[PLACE_RICHESE], hearing))
        return;
    if (game->complete || game->this_turn.usage[FACTION_RICHESE].shipments > 0)
        breach(hearing, RULE_POWER_USE, FACTION_RICHESE, PLACE_RICHESE,
               "A No-Field may not move under the Low penalty of Richese's world.");
    else
        not_checked(hearing, RULE_POWER_USE, "the `shipment` that brought this No-Field");
}

void judge_no_field(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct no_field_event *token = &event->no_field;
    const struct shipment_event *latest = game->this_turn.latest_shipment;
    if (!token->ended && token->place == PLACE_ARRAKIS) {
        check_token_move(game, token, hearing);
        /* A bare No-Field's shipment leaves it to this event to say where it went. */
        if (game->this_turn.uses.no_field_shipped && latest && latest->moves.count == 0)
            check_arrival(game, latest->faction, token->spot, hearing);
    }
    if (token->ended || !is_world(token->place) || token->place == game->board.no_field)
        return;
    check_phase(game, event, FACTION_RICHESE, hearing);
    check_invasion(game, FACTION_RICHESE, token->place, hearing);
}
