/* Shipments: the route from the draft that the save cleared, the price from the balances. One
 * faction may be shipper, ally and occupier at once, so a split is found by trying the bot's ways
 * of paying until one gives every balance. */
#include "core/worlds.h"
#include "log/formats/foreign/dunebot/infer_events.h"

enum { MOST_UNIT_PRICE = 2, MOST_ORIGINS = 2 /* the Emperor's worlds */ };

struct voyage {
    int shipper, to;
    struct draft draft;
    int counters; /* that are charged for */
    int revealed; /* what the last No-Field turned into, as the next was shipped */
    uint32_t move_count;
    struct move moves[MOST_ORIGINS];
};

/* Ways in which a release of the bot, or a route, departs from the usual. */
enum { WITHOUT_ALLY = 1, WITHOUT_HALVES = 2, WITHOUT_KARAMA = 4, MANNERS = 8 };

struct bill {
    int own, ally, guild, occupier;
};

/* The bot empties a draft as it ships it, and all of them as the phase opens. */
int shipments_shipper(const struct inference *inference)
{
    uint32_t cleared = 0;
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        if (inference->before->seats[faction].draft.place &&
            !inference->after->seats[faction].draft.place)
            cleared |= BIT(faction);
    }
    return set_only(cleared);
}

/* Takes the shipper's moves from the save's, once those of a revealed No-Field are set aside. */
static bool take_moves(const struct inference *inference, struct voyage *voyage)
{
    struct census shipped = inference->target;
    uint8_t *revealed = shipped.counters[inference->before->no_field.place][FACTION_RICHESE];
    if (revealed[NORMAL] < voyage->revealed)
        return false;
    revealed[NORMAL] -= (uint8_t)voyage->revealed;
    shipped.counters[PLACE_RICHESE][FACTION_RICHESE][NORMAL] += (uint8_t)voyage->revealed;
    struct moves moves;
    builder_moves(&inference->builder, &shipped, NULL, &moves);
    const struct draft *draft = &voyage->draft;
    int origin = draft->to_reserves ? draft->place : draft->cross_from;
    for (uint32_t i = 0; i < moves.count; i++) {
        struct move move = moves.items[i];
        bool from_origin =
            origin ? move.from == origin : world_facts[move.from].native == voyage->shipper;
        if (move.faction != voyage->shipper || !from_origin || move.to != voyage->to ||
            i == MOST_ORIGINS)
            return false;
        move.faction = 0;
        voyage->moves[voyage->move_count++] = move;
        voyage->counters += move.normal + move.elite;
    }
    return true;
}

/* Cross-shipping on Arrakis changes no count, so only the draft shows it. */
static void cross_arrakis(const struct inference *inference, struct voyage *voyage)
{
    const uint8_t *there = inference->builder.board.counters[PLACE_ARRAKIS][voyage->shipper];
    const uint8_t *drafted = voyage->draft.counters;
    int normal = least(drafted[NORMAL], there[NORMAL]);
    int elite = least(drafted[NORMAL] + drafted[ELITE] - normal, there[ELITE]);
    voyage->moves[0] =
        (struct move){.from = PLACE_ARRAKIS, .to = PLACE_ARRAKIS, .normal = normal, .elite = elite};
    voyage->move_count = 1;
    voyage->counters = normal + elite;
}

/* A No-Field that goes alone needs a row of no counters to say where. */
static void name_destination(const struct inference *inference, struct voyage *voyage)
{
    if (voyage->move_count == 0 &&
        (is_world(voyage->to) || (inference_is_whole(inference) && voyage->draft.spot)))
        voyage->moves[voyage->move_count++] =
            (struct move){.from = faction_facts[voyage->shipper].home, .to = voyage->to};
}

static bool plan_drafted(const struct inference *inference, struct voyage *voyage)
{
    int shipper = voyage->shipper = shipments_shipper(inference);
    const struct draft *draft = &voyage->draft;
    voyage->draft = inference->before->seats[shipper].draft;
    voyage->to = draft->to_reserves ? faction_facts[shipper].home : draft->place;
    voyage->revealed = draft->no_field ? moves_revealed(inference) : 0;
    if (!shipper || !(inference->builder.board.places & BIT(voyage->to)) ||
        !take_moves(inference, voyage))
        return false;
    if (draft->no_field) {
        /* An ally's No-Field turns into its counters at once, and they cost nothing more. */
        voyage->counters = shipper == FACTION_RICHESE ? voyage->counters : 0;
        name_destination(inference, voyage);
        return true;
    }
    if (draft->cross_from == PLACE_ARRAKIS && voyage->to == PLACE_ARRAKIS)
        cross_arrakis(inference, voyage);
    return voyage->counters == draft->counters[NORMAL] + draft->counters[ELITE];
}

/* The moderator's shipment has no draft, and no word of what a counter cost on Arrakis. */
static bool plan_placed(const struct inference *inference, struct voyage *voyage)
{
    if (inference->moves.count == 0 || inference->crowded)
        return false;
    voyage->shipper = inference->moves.items[0].faction;
    voyage->to = inference->moves.items[0].to;
    voyage->draft.unit_price = is_world(voyage->to);
    return voyage->to != PLACE_TANKS && take_moves(inference, voyage);
}

/* In older releases the command only set the token down, and the fare was paid by hand. */
static bool plan_no_field(const struct inference *inference, struct voyage *voyage)
{
    const struct snapshot *after = inference->after;
    enum terrain terrain = territory_facts[spot_territory(after->no_field.spot)].terrain;
    bool cheap = is_world(after->no_field.place) || terrain == TERRAIN_STRONGHOLD ||
                 terrain == TERRAIN_DISCOVERY;
    voyage->shipper = FACTION_RICHESE;
    voyage->to = after->no_field.place;
    voyage->draft =
        (struct draft){.spot = after->no_field.spot, .unit_price = cheap ? 1 : 2, .no_field = true};
    voyage->revealed = moves_revealed(inference);
    if (inference->crowded || !inference_seats(inference, FACTION_RICHESE) ||
        inference_misfits(inference, &(struct gains){0}) == 0 ||
        !(inference->builder.board.places & BIT(voyage->to)) || !take_moves(inference, voyage))
        return false;
    name_destination(inference, voyage);
    return true;
}

static int bots_price(const struct inference *inference, const struct voyage *voyage, int counters,
                      int manner)
{
    const struct draft *draft = &voyage->draft;
    int full = counters * draft->unit_price;
    if (draft->to_reserves)
        return half_up(draft->counters[NORMAL]);
    if (voyage->shipper == FACTION_FREMEN && draft->in_fremen_range && !draft->cross_from)
        return 0;
    bool half = voyage->shipper == FACTION_GUILD ||
                inference->before->allies[voyage->shipper] == FACTION_GUILD ||
                (inference->action.karama && !(manner & WITHOUT_KARAMA));
    return half ? half_up(full) : full;
}

/* The ally pays first, as far as its offer goes. */
static void pay(const struct inference *inference, const struct voyage *voyage, int price,
                int manner, struct bill *bill)
{
    const struct snapshot *before = inference->before;
    int ally = inference->builder.board.ally[voyage->shipper];
    const struct seat *helper = &before->seats[ally];
    int help = manner & WITHOUT_ALLY ? 0 : least(price, helper->shipping_offer - bill->ally);
    bill->ally += help;
    bill->own += price - help;
    if (!inference_seats(inference, FACTION_GUILD) || voyage->shipper == FACTION_GUILD ||
        voyage->draft.to_reserves || (inference->action.karama && !(manner & WITHOUT_KARAMA)))
        return;
    int fee = price - (ally == FACTION_GUILD ? help : 0);
    bool halves = !(manner & WITHOUT_HALVES);
    if (halves && !before->seats[FACTION_GUILD].high)
        fee = half_up(fee);
    bill->guild += fee;
    if (halves && snapshot_half_taker(before, PLACE_JUNCTION))
        bill->occupier += price - fee;
}

static bool adds_up(const struct inference *inference, const struct voyage *voyage,
                    const struct bill *bill)
{
    struct gains gains = {0};
    gains.of[voyage->shipper] -= bill->own;
    gains.of[inference->builder.board.ally[voyage->shipper]] -= bill->ally;
    gains.of[FACTION_GUILD] += bill->guild;
    gains.of[snapshot_half_taker(inference->before, PLACE_JUNCTION)] += bill->occupier;
    return inference_misfits(inference, &gains) == 0;
}

/* A shipper that might occupy Junction might have got half back, which looks like a lower price. */
static bool may_hide_half(const struct inference *inference, int shipper)
{
    const struct snapshot *before = inference->before;
    return before->module && before->occupiers[PLACE_JUNCTION] == 0 && shipper != FACTION_GUILD &&
           snapshot_half_taker(before, PLACE_JUNCTION) == 0 &&
           before->census.counters[PLACE_JUNCTION][shipper][NORMAL] +
                   before->census.counters[PLACE_JUNCTION][shipper][ELITE] >
               0;
}

/* Tries the price that the bot asks today. Failing that, a price is proven if no other would give
 * the same balances and nothing else happened in the save. */
static bool find_bill(const struct inference *inference, const struct voyage *voyage,
                      struct bill *bill)
{
    bool priced = voyage->draft.unit_price > 0;
    for (int manner = 0; priced && manner < MANNERS; manner++) {
        *bill = (struct bill){0};
        if (voyage->draft.no_field)
            pay(inference, voyage, bots_price(inference, voyage, 1, manner), manner, bill);
        pay(inference, voyage, bots_price(inference, voyage, voyage->counters, manner), manner,
            bill);
        if (adds_up(inference, voyage, bill))
            return true;
    }
    if (inference->crowded || inference->action.unnamed ||
        may_hide_half(inference, voyage->shipper))
        return false;
    for (int manner = 0; manner < MANNERS; manner++) {
        int found = 0;
        for (int price = 0; price <= MOST_UNIT_PRICE * (COUNTERS + 1); price++) {
            struct bill tried = {0};
            pay(inference, voyage, price, manner, &tried);
            if (adds_up(inference, voyage, &tried) && found++ == 0)
                *bill = tried;
        }
        if (found > 0)
            return found == 1;
    }
    return false;
}

static void write_shipment(struct inference *inference, const struct voyage *voyage)
{
    const struct draft *draft = &voyage->draft;
    struct shipment_event shipment = {.faction = voyage->shipper,
                                      .special = draft->no_field ? SPECIAL_NO_FIELD : 0,
                                      .karama = inference->action.karama,
                                      .moves = {voyage->moves, voyage->move_count}};
    if ((draft->cross_from || draft->to_reserves) &&
        inference->builder.board.ally[voyage->shipper] == FACTION_GUILD)
        shipment.via = VIA_GUILD_ALLY;
    if (inference->action.deed == DEED_AMBASSADOR_SHIPMENT) {
        shipment.special = SPECIAL_AMBASSADOR;
        builder_write(&inference->builder,
                      (struct event){.type = EVENT_SHIPMENT, .shipment = shipment});
        return;
    }
    struct bill bill = {0};
    bool proven = find_bill(inference, voyage, &bill);
    if (proven) {
        shipment.paid = given(bill.own);
        shipment.ally_paid = bill.ally;
    }
    builder_write(&inference->builder,
                  (struct event){.type = EVENT_SHIPMENT, .shipment = shipment});
    inference->memory.may_accompany = voyage->to == PLACE_ARRAKIS;
    int occupier = snapshot_half_taker(inference->before, PLACE_JUNCTION);
    if (!proven)
        builder_note(&inference->builder, "The balances do not prove what that shipment cost.");
    if (proven && bill.guild > 0)
        builder_receipt(&inference->builder, REASON_SHIPPING_INCOME, FACTION_GUILD, bill.guild, 0,
                        voyage->shipper);
    if (proven && bill.occupier > 0 && inference_seats(inference, occupier))
        builder_receipt(&inference->builder, REASON_OCCUPIER_SHARE, occupier, bill.occupier,
                        PLACE_JUNCTION, voyage->shipper);
}

bool shipments_explain(struct inference *inference)
{
    struct voyage voyage = {0};
    int deed = inference->action.deed;
    bool whole = inference_is_whole(inference);
    bool placed = deed == DEED_PLACED_SHIPMENT || (deed == DEED_AMBASSADOR_SHIPMENT && whole);
    if (inference->before->turn == 0 ||
        !((deed == DEED_SHIPMENT && plan_drafted(inference, &voyage)) ||
          (deed == DEED_PLACED_NO_FIELD && plan_no_field(inference, &voyage)) ||
          (placed && plan_placed(inference, &voyage))))
        return false;
    if (inference->action.unnamed && !find_bill(inference, &voyage, &(struct bill){0}))
        return false;
    for (uint32_t i = 0; whole && voyage.to == PLACE_ARRAKIS && i < voyage.move_count; i++)
        voyage.moves[i].to_spot = voyage.draft.spot;
    if (voyage.draft.no_field) {
        moves_reveal(inference, voyage.revealed);
        if (inference->builder.board.no_field != inference->after->no_field.place)
            builder_no_field(&inference->builder, 0, 0);
    }
    if (voyage.move_count > 0 || voyage.draft.no_field)
        write_shipment(inference, &voyage);
    return true;
}
