/* What a shipment costs. Where the log or the rules allow several prices, each of them is right. */
#include <inttypes.h>

#include "core/rules/cargo.h"

enum { TO_SHELTER = 1, TO_THE_OPEN = 2 };
static_assert(TO_THE_OPEN * COUNTERS < 64, "prices are kept in a set");

/* The counters that are paid for. */
static int charged(const struct cargo *cargo, struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    bool token = shipment->special == SPECIAL_NO_FIELD || shipment->moves.count == 0;
    if (token && (cargo->counters == 0 || cargo->faction != FACTION_RICHESE)) {
        SAY_RULE(hearing, RULE_SHIPMENT_FARE, NO_SEQ,
                 "A No-Field alone, or an ally's shipment under one, is priced as one counter.");
        return 1;
    }
    if (token)
        SAY_RULE(hearing, RULE_SHIPMENT_FARE, NO_SEQ,
                 "The counters beside a No-Field are paid for, and it goes free.");
    if (shipment->special != SPECIAL_SMUGGLER)
        return cargo->counters;
    SAY_RULE(hearing, RULE_SHIPMENT_FARE, NO_SEQ,
             "A Smuggler takes one counter free, but never the only one.");
    return cargo->counters - (cargo->counters > 1);
}

/* The set of prices that one counter may have. */
static uint32_t rates_of(const struct cargo *cargo, struct hearing *hearing)
{
    int territory = spot_territory(cargo->spot);
    const struct territory_facts *facts = &territory_facts[territory];
    bool from_home = is_fremen_arrival(cargo);
    if (is_world(cargo->to)) {
        SAY_RULE(hearing, RULE_SHIPMENT_PRICE, NO_SEQ, "To a world it costs 1 a counter.");
        return BIT(TO_SHELTER);
    }
    if (from_home && territory && facts->fremen_arrive) {
        SAY_RULE(hearing, RULE_SHIPMENT_FARE, NO_SEQ, "Fremen come from home to %s for nothing.",
                 facts->title);
        return BIT(0);
    }
    if (!territory) {
        SAY_IN_GENERAL(hearing, RULE_SHIPMENT_FARE);
        return BIT(TO_SHELTER) | BIT(TO_THE_OPEN) | from_home;
    }
    bool sheltered = facts->terrain == TERRAIN_STRONGHOLD || facts->terrain == TERRAIN_DISCOVERY;
    SAY_RULE(hearing, RULE_SHIPMENT_FARE, NO_SEQ, "%s is %s, so it costs %d a counter.",
             facts->title,
             facts->terrain == TERRAIN_DISCOVERY ? "a discovered place"
             : sheltered                         ? "a stronghold"
                                                 : "no stronghold",
             sheltered ? TO_SHELTER : TO_THE_OPEN);
    /* A place with no fixed site may lie within the Fremen's reach. */
    return sheltered ? BIT(TO_SHELTER) | (from_home && !facts->sectors) : BIT(TO_THE_OPEN);
}

enum discount { FULL_PRICE = 1, HALF_PRICE = 2 };

static enum discount discount_of(const struct game *game, const struct cargo *cargo,
                                 struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    if (shipment->via == VIA_JUNCTION && shipment->rate == RATE_HALF) {
        SAY_RULE(hearing, RULE_SHIPMENT_JUNCTION, NO_SEQ,
                 "It ships on Junction's offer, at half price.");
        return HALF_PRICE;
    }
    if (cargo->faction == FACTION_GUILD && !in_force(game, EFFECT_CANCEL_GUILD_RATE)) {
        SAY_FACT(hearing, NO_SEQ, 0, "It is Guild's own shipment, at half price.");
        return HALF_PRICE;
    }
    if (cargo->faction == FACTION_GUILD)
        SAY_FACT(hearing, game->effect_at[EFFECT_CANCEL_GUILD_RATE], 0,
                 "A Karama cancelled Guild's half price.");
    bool allied = cargo->guild_ally && !in_force(game, EFFECT_CANCEL_GUILD_ALLY_RATE);
    if (!(shipment->karama || allied) ||
        (is_world(cargo->to) && ask(hearing, Q_SHIPMENT_WORLD_HALF_RATE) != A_SHARED))
        return FULL_PRICE;
    if (shipment->karama) {
        SAY_FACT(hearing, NO_SEQ, 0, "It ships by Karama, at Guild's half price.");
        return HALF_PRICE;
    }
    SAY_FACT(hearing, game->allied_at[cargo->faction], 0,
             "%s is Guild's ally, and %s its half price.", faction_title(cargo->faction),
             is_world(cargo->to) ? "shares" : "may take");
    return is_world(cargo->to) ? HALF_PRICE : HALF_PRICE | FULL_PRICE;
}

/* The set of prices that are right. */
static uint64_t prices_of(const struct game *game, const struct cargo *cargo,
                          struct hearing *hearing)
{
    if (cargo->shipment->special == SPECIAL_AMBASSADOR)
        return BIT(0);
    uint32_t rates = rates_of(cargo, hearing);
    int counters = rates == BIT(0) ? 0 : charged(cargo, hearing);
    bool halves = counters > 1 || (counters == 1 && (rates & BIT(TO_THE_OPEN)));
    enum discount discount = halves ? discount_of(game, cargo, hearing) : FULL_PRICE;
    uint64_t prices = 0;
    FOR_EACH_BIT (rate, rates) {
        prices |= discount & FULL_PRICE ? BIT(rate * counters) : 0;
        prices |= discount & HALF_PRICE ? BIT(half_up((int64_t)rate * counters)) : 0;
    }
    if (discount == HALF_PRICE)
        SAY_RULE(hearing, fare_rule(cargo->shipment), NO_SEQ,
                 "The whole is halved, and rounded up.");
    return prices;
}

void prices_describe(uint64_t prices, struct buffer *text)
{
    for (uint64_t left = prices; left != 0; left &= left - 1)
        buffer_format(text, "%s%d",
                      left == prices      ? ""
                      : left & (left - 1) ? ", "
                                          : " or ",
                      set_least(left));
}

static void report_fare(const struct cargo *cargo, uint64_t prices, int64_t paid,
                        struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    buffer_clear(&hearing->scratch);
    if (cargo->counters > 0 || shipment->special != SPECIAL_NO_FIELD)
        buffer_format(&hearing->scratch, "Shipping %d", cargo->counters);
    else
        buffer_add_text(&hearing->scratch, "Shipping a No-Field");
    buffer_format(&hearing->scratch, " to %s costs %s ", site_title(cargo->to, cargo->spot).text,
                  faction_title(cargo->faction));
    prices_describe(prices, &hearing->scratch);
    hearing->failed |= hearing->scratch.failed;
    dispute(hearing,
            (struct finding){.rule = fare_rule(shipment),
                             .faction = cargo->faction,
                             .world = is_world(cargo->to) ? cargo->to : 0,
                             .recorded = paid,
                             .derived = set_size(prices) == 1 ? set_least(prices) : NO_FIGURE},
            "%s spice, not %" PRId64 "%s.", buffer_text(&hearing->scratch), paid,
            shipment->ally_paid ? ", its ally's part included" : "");
}

/* The right price that is nearest to what was paid. */
static int64_t nearest_price(uint64_t prices, int64_t paid)
{
    int64_t nearest = set_least(prices);
    for (; prices != 0; prices &= prices - 1)
        nearest = set_least(prices) - paid < paid - nearest ? set_least(prices) : nearest;
    return nearest;
}

int64_t judge_fare(const struct game *game, const struct cargo *cargo, struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    int64_t *figures = hearing->outcome->figures;
    int64_t paid = shipment->paid.value + shipment->ally_paid;
    bool recorded = shipment->paid.given || game->complete;
    figures[FIGURE_PRICES] = 0;
    figures[FIGURE_COST] = figures[FIGURE_DEAREST] = paid;
    if (shipment->special == SPECIAL_NEXUS) {
        not_checked(hearing, fare_rule(shipment), "a judge's word on the Nexus card's price");
        figures[FIGURE_DEAREST] = recorded ? paid : most_of(paid, TO_THE_OPEN * COUNTERS);
        return shipment->paid.value;
    }
    if (hearing->exempt && (recorded || !shipment_is_priced(shipment)))
        return shipment->paid.value;
    uint64_t prices = prices_of(game, cargo, hearing);
    figures[FIGURE_PRICES] = (int64_t)prices;
    recorded |= shipment->ally_paid > set_most(prices);
    if (recorded && (paid > set_most(prices) || !(prices & BIT(paid))))
        report_fare(cargo, prices, paid, hearing);
    else if (cargo->to == PLACE_ARRAKIS && !cargo->spot && set_size(prices) > 1)
        not_checked(hearing, RULE_SHIPMENT_FARE, "the territory that it went to");
    figures[FIGURE_COST] = recorded ? nearest_price(prices, paid) : set_least(prices);
    figures[FIGURE_DEAREST] = recorded ? figures[FIGURE_COST] : set_most(prices);
    return shipment_is_priced(shipment) && (recorded || set_size(prices) == 1)
               ? most_of(0, figures[FIGURE_COST] - shipment->ally_paid)
               : shipment->paid.value;
}
