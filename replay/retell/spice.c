/* The sentences of spice that changes hands. */
#include "replay/retell/phrases.h"

void say_purchase(struct buffer *out, const struct event *event)
{
    const struct purchase_event *purchase = &event->purchase;
    buffer_format(out, "%s bought a %s card for %d spice", say_party(purchase->faction),
                  purchase->seller == FACTION_RICHESE ? "Richese" : "Treachery",
                  purchase->paid + purchase->ally_paid);
    if (purchase->ally_paid > 0)
        buffer_format(out, ", with its ally paying %d", purchase->ally_paid);
}

void say_harvest(struct buffer *out, const struct event *event)
{
    static const char *const sources[HARVEST_SLOTS] = {"", " in the desert", " from a stronghold",
                                                       " on Arrakis"};
    const struct harvest_event *harvest = &event->harvest;
    buffer_format(out, "%s collected %d spice", say_party(harvest->faction), harvest->amount);
    if (harvest->spot)
        say_at(out, harvest->place, harvest->spot);
    else
        buffer_add_text(out, sources[harvest->source]);
}

void say_receipt(struct buffer *out, const struct event *event)
{
    static const char *const reasons[] = {
        [REASON_OCCUPATION] = "as an occupier",
        [REASON_ALLY_SHARE] = "as an ally's share",
        [REASON_OCCUPIER_SHARE] = "as the occupier's share",
        [REASON_GIEDI_BONUS] = "as Giedi Prime's bonus",
        [REASON_SALE_INCOME] = "for the sale of a card",
        [REASON_SHIPPING_INCOME] = "in fares",
        [REASON_CHARITY] = "in charity",
        [REASON_CHOAM_INCOME] = "as CHOAM's income",
        [REASON_CHARITY_BONUS] = "in extra charity",
        [REASON_TLEILAXU_FREE] = "for a free revival",
        [REASON_TLEILAXU_PAYMENT] = "for a paid revival",
        [REASON_TLEILAXU_GHOLA] = "for a Ghola",
        [REASON_AXLOTL_TANKS] = "for holding the Axlotl Tanks",
        [REASON_HEIGHLINERS] = "for holding the Heighliners",
        [REASON_SPICE_PRODUCTION] = "for holding Spice Production",
        [REASON_REFUND] = "as a refund",
        [REASON_GRUMMAN_TERROR] = "for changing a Terror token",
        [REASON_ECAZ_POISON] = "for discarded poison",
        [REASON_SUPPORT_SHARE] = "as its share of battle support",
        [REASON_LEADER_BOUNTY] = "for fallen leaders",
    };
    static_assert(LENGTH(reasons) == REASON_SLOTS, "each reason has its words");
    const struct receipt_event *receipt = &event->receipt;
    buffer_format(out, "%s received %d spice", say_party(receipt->to), receipt->amount);
    if (receipt->from && receipt->from != FACTION_BANK)
        buffer_format(out, " from %s", say_party(receipt->from));
    buffer_format(out, " %s", reasons[receipt->reason]);
    if (receipt->world && receipt->reason != REASON_GIEDI_BONUS)
        buffer_format(out, " (%s)", place_title(receipt->world));
}

void say_purse(struct buffer *out, const struct event *event)
{
    const struct purse_event *purse = &event->purse;
    buffer_format(out, "%s had %d spice behind its shield", say_party(purse->faction),
                  purse->amount);
    if (purse->held.given && purse->held.value > 0)
        buffer_format(out, ", and %d in front of it", purse->held.value);
}

void say_payment(struct buffer *out, const struct event *event)
{
    static const char *const reasons[] = {
        [PAYMENT_OTHER] = "",
        [PAYMENT_BRIBE] = " as a bribe",
        [PAYMENT_GIFT] = " as a gift",
        [PAYMENT_CARD] = " because of a card",
        [PAYMENT_NEXUS] = " because of a Nexus card",
        [PAYMENT_AMBASSADOR] = " because of an Ambassador",
        [PAYMENT_TERROR] = " because of a Terror token",
        [PAYMENT_SKILL] = " because of a leader's skill",
        [PAYMENT_STRONGHOLD_CARD] = " because of a Stronghold card",
        [PAYMENT_DISCOVERY] = " because of a discovery",
        [PAYMENT_EDIT] = " by an edit",
        [PAYMENT_UNEXPLAINED] = ", which nothing explains",
    };
    static_assert(LENGTH(reasons) == PAYMENT_SLOTS, "each reason has its words");
    const struct payment_event *payment = &event->payment;
    buffer_format(out, "%s paid %s %d spice%s%s", say_party(payment->from), say_party(payment->to),
                  payment->amount, reasons[payment->reason],
                  payment_is_held(payment) ? ", to lie in front of the shield" : "");
}
