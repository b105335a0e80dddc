/* Shipments: who is paid for one. */
#include <inttypes.h>

#include "core/rules/cargo.h"

struct cargo cargo_of(const struct game *game, const struct shipment_event *shipment)
{
    int faction = shipment->faction;
    struct cargo cargo = {
        .shipment = shipment,
        .faction = faction,
        .to = shipment_destination(shipment),
        .spot = shipment_spot(shipment),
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

/* Under every reading, so that no question is asked. */
static bool guild_keeps_all(const struct game *game, const struct cargo *cargo)
{
    const struct standing *junction = &game->standings[PLACE_JUNCTION];
    return cargo->to == PLACE_ARRAKIS && !in_force(game, EFFECT_CANCEL_GUILD_INCOME) &&
           (!junction->world || (junction->high && !junction->contested));
}

static bool triggers_heighliners(const struct game *game, const struct cargo *cargo,
                                 struct hearing *hearing)
{
    const struct shipment_event *shipment = cargo->shipment;
    bool fremen = cargo->faction == FACTION_FREMEN;
    bool from_home = (cargo->origins & ~cargo->own_worlds) == 0; /* or a bare No-Field */
    if (cargo->faction == FACTION_GUILD || is_fremen_arrival(cargo))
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
    if (cargo.to == PLACE_ARRAKIS && (cargo.counters > 0 || cargo.spot))
        check_arrival(game, cargo.faction, cargo.spot, hearing);
    int64_t own_part = judge_fare(game, &cargo, hearing);
    pay_guild(game, &cargo, own_part, hearing);
    /* A fare that is left out may have paid Guild. */
    int64_t *figures = hearing->outcome->figures;
    figures[FIGURE_UNTOLD] = event->shipment.paid.given || game->complete ||
                                     event->shipment.karama || cargo.faction == FACTION_GUILD
                                 ? 0
                                 : figures[FIGURE_DEAREST] - event->shipment.ally_paid - own_part;
    figures[FIGURE_SURELY] =
        figures[FIGURE_UNTOLD] > 0 && guild_keeps_all(game, &cargo)
            ? most_of(0, figures[FIGURE_COST] - event->shipment.ally_paid - own_part)
            : 0;
    if (triggers_heighliners(game, &cargo, hearing))
        add_to_tally(hearing, TALLY_TRIGGERS(TOKEN_HEIGHLINERS), 1);
}
