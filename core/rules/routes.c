/* Who may ship, how often, and by which route. */
#include "core/rules/cargo.h"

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
    if (shipment->via == VIA_OTHER ||
        (shipment->via == VIA_JUNCTION && junction_may_offer(game, hearing)))
        return;
    int closed = 0;
    FOR_EACH_BIT (from, cargo->origins) {
        if (!closed && !has_route(game, cargo, from, hearing))
            closed = from;
    }
    if (shipment->via == VIA_JUNCTION &&
        (closed || (shipment->rate == RATE_HALF && cargo->faction != FACTION_GUILD)))
        breach(hearing, RULE_SHIPMENT_JUNCTION, cargo->faction, PLACE_JUNCTION,
               "%s shipped on Junction's offer, which needs Junction to be High.", who);
    else if (closed)
        breach(hearing, RULE_SHIPMENT_ROUTE, cargo->faction,
               is_world(cargo->to) ? cargo->to : closed, "%s may not ship from %s to %s.", who,
               place_title(closed), place_title(cargo->to));
}

void check_route(const struct game *game, const struct cargo *cargo, struct hearing *hearing)
{
    int faction = cargo->faction;
    const char *who = faction_title(faction);
    const struct usage *usage = &game->this_turn.usage[faction];
    if (usage->shipments > 0) {
        SAY_FACT(hearing, usage->shipped_at, 0, "%s shipped earlier in this turn.", who);
        breach(hearing, RULE_SHIPMENT_ONCE, faction, 0, "%s already shipped in this turn.", who);
    } else if ((cargo->origins & (cargo->origins - 1)) && (cargo->origins & ~cargo->own_worlds)) {
        breach(hearing, RULE_SHIPMENT_ONCE, faction, 0, "%s shipped from more than one place.",
               who);
    }
    bool invades =
        is_world(cargo->to) && !(cargo->own_worlds & BIT(cargo->to)) && cargo->counters > 0;
    if (invades && !game->board.module && cargo->shipment->via != VIA_OTHER)
        breach(hearing, RULE_SHIPMENT_ROUTE, faction, cargo->to,
               "Without the Homeworlds module, %s cannot be shipped to.", place_title(cargo->to));
    else if (invades && is_own_world(game->board.ally[faction], cargo->to) &&
             ask(hearing, Q_SHIPMENT_ALLY_WORLD) == A_CLOSED)
        breach(hearing, RULE_SHIPMENT_ALLY_WORLD, faction, cargo->to,
               "%s may not ship to %s, an ally's world.", who, place_title(cargo->to));
    check_leave(game, cargo, hearing);
    if (cargo->shipment->special == SPECIAL_NO_FIELD && faction == FACTION_RICHESE &&
        cargo->counters > 0 && !has_high_advantage(&game->standings[PLACE_RICHESE], hearing))
        breach(hearing, RULE_SHIPMENT_NO_FIELD, faction, PLACE_RICHESE,
               "Richese's reserves may ship with a No-Field only while its world is High.");
}
