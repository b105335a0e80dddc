/* Shipments: what it costs to reach a world, and who is paid. */
#include <inttypes.h>

#include "core/rules/cargo.h"

static struct cargo cargo_of(const struct game *game, const struct shipment_event *shipment)
{
    int faction = shipment->faction;
    struct cargo cargo = {
        .shipment = shipment,
        .faction = faction,
        .to = shipment_destination(shipment),
        .own_worlds = own_worlds(faction),
        .guild_ally = game->board.ally[faction] == FACTION_GUILD,
    };
    for (size_t i = 0; i < shipment->moves.count; i++) {
        const struct move *move = &shipment->moves.items[i];
        cargo.counters += move->normal + move->elite;
        cargo.origins |= move->normal + move->elite > 0 ? BIT(move->from) : 0;
    }
    return cargo;
}

static bool is_half_price(const struct game *game, const struct cargo *cargo,
                          struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    if ((cargo->faction == FACTION_GUILD && !in_force(game, EFFECT_CANCEL_GUILD_RATE)) ||
        (shipment->via == VIA_JUNCTION && shipment->rate == RATE_HALF))
        return true;
    return (shipment->karama ||
            (cargo->guild_ally && !in_force(game, EFFECT_CANCEL_GUILD_ALLY_RATE))) &&
           ask(hearing, Q_SHIPMENT_WORLD_HALF_RATE) == A_SHARED;
}

static void say_why_half(const struct game *game, const struct cargo *cargo,
                         struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    if (shipment->via == VIA_JUNCTION && shipment->rate == RATE_HALF)
        SAY_RULE(hearing, RULE_SHIPMENT_JUNCTION, NO_SEQ,
                 "It ships on Junction's offer, at half price.");
    else if (cargo->faction == FACTION_GUILD && !in_force(game, EFFECT_CANCEL_GUILD_RATE))
        SAY_FACT(hearing, NO_SEQ, 0, "It is Guild's own shipment, at half price.");
    else if (shipment->karama)
        SAY_FACT(hearing, NO_SEQ, 0, "It ships by Karama, at Guild's half price.");
    else
        SAY_FACT(hearing, game->allied_at[cargo->faction], 0,
                 "%s is Guild's ally, and shares its half price.", faction_title(cargo->faction));
}

/* The shipper's own part of the price. */
static int64_t judge_price(const struct game *game, const struct cargo *cargo,
                           struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    hearing->outcome->figures[FIGURE_COST] = NO_FIGURE;
    if (!shipment_is_priced(shipment))
        return shipment->paid.value;
    if (hearing->exempt && (shipment->paid.given || game->complete)) {
        hearing->outcome->figures[FIGURE_COST] = shipment->paid.value + shipment->ally_paid;
        return shipment->paid.value;
    }
    bool half = cargo->counters > 1 && is_half_price(game, cargo, hearing);
    if (half)
        say_why_half(game, cargo, hearing);
    int64_t price = half ? half_up(cargo->counters) : cargo->counters;
    SAY_RULE(hearing, RULE_SHIPMENT_PRICE, NO_SEQ,
             "To a world it costs 1 a counter%s: %" PRId64 " for these %d.",
             half ? ", here halved and rounded up" : "", price, cargo->counters);
    hearing->outcome->figures[FIGURE_COST] = price;
    struct maybe paid = {shipment->paid.value + shipment->ally_paid,
                         shipment->paid.given || shipment->ally_paid > price};
    if (is_misrecorded(game, paid, price))
        dispute(hearing,
                (struct finding){.rule = RULE_SHIPMENT_PRICE,
                                 .faction = cargo->faction,
                                 .world = cargo->to,
                                 .recorded = paid.value,
                                 .derived = price},
                "Shipping %d to %s costs %s %" PRId64 " spice, not %d%s.", cargo->counters,
                place_title(cargo->to), faction_title(cargo->faction), price, paid.value,
                shipment->ally_paid ? ", its ally's part included" : "");
    return most_of(0, price - shipment->ally_paid);
}

static void pay_guild(const struct game *game, const struct cargo *cargo, int64_t own_part,
                      struct hearing *hearing)
{
    int64_t parts[2] = {own_part, cargo->shipment->ally_paid};
    bool guild_ships = cargo->faction == FACTION_GUILD;
    if (!board_seats(&game->board, FACTION_GUILD))
        return;
    if (cargo->shipment->karama) {
        SAY_RULE(hearing, RULE_RECEIPT_SHIPPING_INCOME, NO_SEQ,
                 "A shipment by Karama is paid to the bank.");
        return;
    }
    if (guild_ships ||
        (parts[0] && is_world(cargo->to) && ask(hearing, Q_SHIPMENT_HOMEWORLD_FEE) == A_BANK))
        parts[0] = 0;
    if (cargo->guild_ally ||
        (parts[1] && guild_ships && ask(hearing, Q_SHIPMENT_GUILD_ALLY_PAYMENT) == A_BANK))
        parts[1] = 0;
    int64_t banked = own_part + cargo->shipment->ally_paid - parts[0] - parts[1];
    if (banked > 0)
        SAY_FACT(hearing, NO_SEQ, 0,
                 "%s goes to the bank: %" PRId64 " spice is no income of Guild's.",
                 !guild_ships && parts[0] < own_part ? "A fare to a world"
                 : parts[1] < cargo->shipment->ally_paid && guild_ships
                     ? "The fare of Guild's own shipment"
                     : "What Guild pays",
                 banked);
    pay_native(game, REASON_SHIPPING_INCOME, PLACE_JUNCTION, cargo->faction, parts, hearing);
}

static bool triggers_heighliners(const struct game *game, const struct cargo *cargo,
                                 struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    bool fremen = cargo->faction == FACTION_FREMEN;
    bool from_home = (cargo->origins & ~cargo->own_worlds) == 0; /* or a bare No-Field */
    if (cargo->faction == FACTION_GUILD || (fremen && from_home && cargo->to == PLACE_ARRAKIS))
        return false;
    if (!(cargo->origins & ALL_WORLDS) && cargo->origins && shipment->special != SPECIAL_NO_FIELD)
        return answer_to(&game->answers, Q_SHIPMENT_HEIGHLINERS_ON_ARRAKIS) != A_NO &&
               !(fremen && cargo->to == PLACE_ARRAKIS) &&
               ask(hearing, Q_SHIPMENT_HEIGHLINERS_ON_ARRAKIS) == A_YES;
    return (from_home && !shipment->via && !fremen) ||
           ask(hearing, Q_SHIPMENT_HEIGHLINERS) == A_OFF_PLANET;
}

void judge_shipment(const struct game *game, const struct event *event, struct hearing *hearing)
{
    struct cargo cargo = cargo_of(game, &event->shipment);
    check_phase(game, event, cargo.faction, hearing);
    check_route(game, &cargo, hearing);
    pay_guild(game, &cargo, judge_price(game, &cargo, hearing), hearing);
    if (triggers_heighliners(game, &cargo, hearing))
        add_to_tally(hearing, TALLY_TRIGGERS(TOKEN_HEIGHLINERS), 1);
}
