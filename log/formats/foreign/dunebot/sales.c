/* Treachery Cards that are sold: by the moderator's award, or as a Richese auction ends by itself.
 */
#include "core/worlds.h"
#include "log/formats/foreign/dunebot/infer_events.h"

enum { MANNERS = 4, MOST_PRICE_TRIED = 200 };

struct sale {
    int buyer, payee, price;
    int help, income, occupier, tribute;
};

static struct sale auctioned(const struct inference *inference, int buyer, int price,
                             bool richese_sells)
{
    int payee = buyer == FACTION_EMPEROR ? 0 : FACTION_EMPEROR;
    if (richese_sells && buyer != FACTION_RICHESE)
        payee = FACTION_RICHESE;
    return (struct sale){
        .buyer = buyer, .payee = inference_seats(inference, payee) ? payee : 0, .price = price};
}

static struct sale sale_named(const struct inference *inference)
{
    const struct snapshot *before = inference->before;
    struct sale sale = {.buyer = inference->action.faction,
                        .payee = inference->action.payee,
                        .price = inference->action.number};
    if (inference->action.deed == DEED_AWARD_TOP)
        return auctioned(inference, before->bid.leader, before->bid.price,
                         before->bid.richese_sells);
    if (!inference_seats(inference, sale.payee))
        sale.payee = 0;
    return sale;
}

/* Older releases halved nothing, and took nothing from an ally unasked. */
static bool settle_sale(const struct inference *inference, struct sale *sale, bool helped,
                        bool halves)
{
    const struct snapshot *before = inference->before;
    int ally = inference->builder.board.ally[sale->buyer];
    int occupier = snapshot_half_taker(before, faction_facts[sale->payee].home);
    bool halved = halves && ((sale->payee == FACTION_EMPEROR && !before->seats[sale->payee].high) ||
                             (sale->payee == FACTION_RICHESE && occupier));
    sale->help = helped ? least(before->seats[ally].offer, sale->price) : 0;
    sale->income = halved ? half_up(sale->price) : sale->price;
    sale->occupier = halved && inference_seats(inference, occupier) ? occupier : 0;
    sale->tribute = sale->occupier ? sale->price - sale->income : 0;
    struct gains gains = {0};
    gains.of[sale->buyer] -= sale->price - sale->help;
    gains.of[ally] -= sale->help;
    gains.of[sale->payee] += sale->income;
    gains.of[sale->occupier] += sale->tribute;
    return inference_misfits(inference, &gains) == 0;
}

static bool prove_sale(const struct inference *inference, struct sale *sale)
{
    for (int manner = 0; manner < MANNERS; manner++) {
        if (inference_seats(inference, sale->buyer) && sale->price >= 0 &&
            settle_sale(inference, sale, !(manner & 1), !(manner & 2)))
            return true;
    }
    return false;
}

/* Whether spice moved as an auction ended with no award named. Only Richese's end by themselves,
 * even as they open, if every bid is automatic; but a bare snapshot names no award at all. */
static bool ends_unawarded(const struct inference *inference, bool *richese_sells)
{
    const struct snapshot *before = inference->before;
    const struct snapshot *after = inference->after;
    bool closed = before->bid.open && !after->bid.open && inference->action.unnamed;
    bool at_once =
        after->bid.number > before->bid.number && !after->bid.open && !inference->action.unnamed;
    *richese_sells = before->bid.richese_sells || at_once;
    return after->phase == PHASE_BIDDING && before->phase == PHASE_BIDDING && !inference->crowded &&
           inference_misfits(inference, &(struct gains){0}) != 0 &&
           (closed || at_once || (before->bid.richese_sells && !after->bid.richese_sells));
}

/* The last bid may be in no snapshot. Unless the one before it fits, a sale is proven only if no
 * other buyer or price gives the same balances. */
static bool find_sale(const struct inference *inference, bool richese_sells, struct sale *sale)
{
    const struct snapshot *before = inference->before;
    int winner = inference->after->bid.last_winner;
    *sale = auctioned(inference, before->bid.leader, before->bid.price, richese_sells);
    if ((!winner || winner == sale->buyer) && prove_sale(inference, sale))
        return true;
    int found = 0;
    FOR_EACH_BIT (buyer, winner ? BIT(winner) : inference->builder.board.factions) {
        for (int price = 1; price <= MOST_PRICE_TRIED; price++) {
            struct sale tried = auctioned(inference, buyer, price, richese_sells);
            if (inference_seats(inference, buyer) && settle_sale(inference, &tried, true, true) &&
                found++ == 0)
                *sale = tried;
        }
    }
    return found == 1;
}

void income_purchase(struct inference *inference)
{
    struct log_builder *builder = &inference->builder;
    struct sale sale = sale_named(inference);
    bool awarded = inference->action.deed == DEED_AWARD || inference->action.deed == DEED_AWARD_TOP;
    bool richese_sells = false;
    if (awarded ? inference->before == inference->after || (sale.buyer == 0 && sale.price == 0)
                : !ends_unawarded(inference, &richese_sells))
        return;
    bool proven =
        awarded ? prove_sale(inference, &sale) : find_sale(inference, richese_sells, &sale);
    bool sold = sale.payee == FACTION_EMPEROR || sale.payee == FACTION_RICHESE;
    if (!proven || (sale.payee && !sold)) {
        builder_note(builder, proven ? "A card was paid for to a faction that sells none."
                                     : "The balances do not prove what was paid for a card.");
        return;
    }
    builder_write(builder, (struct event){.type = EVENT_PURCHASE,
                                          .purchase = {sale.buyer, sold ? sale.payee : FACTION_BANK,
                                                       sale.price - sale.help, sale.help}});
    if (sold && sale.income > 0)
        builder_receipt(builder, REASON_SALE_INCOME, sale.payee, sale.income, 0, sale.buyer);
    if (sale.tribute > 0)
        builder_receipt(builder, REASON_OCCUPIER_SHARE, sale.occupier, sale.tribute,
                        faction_facts[sale.payee].home, sale.buyer);
}
