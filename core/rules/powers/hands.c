/* Treachery Cards in hand: the limit, Tupile's card over it, Harkonnen's extra card, and Kaitain's
 * discard. A hand is followed only through the phase in which it was counted. */
#include "core/rules/powers/powers.h"

int hand_limit(const struct game *game, int faction, struct hearing *hearing)
{
    return faction_facts[faction].hand_limit + side_occupies(game, PLACE_TUPILE, faction, hearing);
}

/* The limit, which is asked about only if that many cards are over the usual one. */
static int limit_for(const struct game *game, int faction, int cards, struct hearing *hearing)
{
    int usual = faction_facts[faction].hand_limit;
    SAY_RULE(hearing, RULE_POWER_HAND_LIMIT, NO_SEQ,
             "The hand limit of %s is %d, and one more for Tupile's occupier and its ally.",
             faction_title(faction), usual);
    return cards > usual ? hand_limit(game, faction, hearing) : usual;
}

void judge_hand(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct hand_event *hand = &event->hand;
    int limit = limit_for(game, hand->faction, hand->cards, hearing);
    if (hand->cards > limit)
        breach(hearing, RULE_POWER_HAND_LIMIT, hand->faction, game->standings[PLACE_TUPILE].world,
               "%s may hold %d cards, not %d, so %d must go.", faction_title(hand->faction), limit,
               hand->cards, hand->cards - limit);
}

/* False if the hand is not known. */
static bool check_room(const struct game *game, int faction, struct hearing *hearing)
{
    const struct phase_uses *phase = &game->this_phase.uses;
    if (!(phase->hands_known & BIT(faction)))
        return false;
    int cards = phase->hands[faction];
    if (cards >= limit_for(game, faction, cards + 1, hearing))
        breach(hearing, RULE_POWER_HAND_LIMIT, faction, 0, "%s took a card into a full hand of %d.",
               faction_title(faction), cards);
    return true;
}

void check_purchase(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct purchase_event *purchase = &event->purchase;
    int discard_at = game->this_phase.uses.discard_at;
    if (!check_phase(game, event, purchase->faction, hearing))
        return;
    if (purchase->paid + purchase->ally_paid > 0)
        check_room(game, purchase->faction, hearing);
    if (discard_at && purchase->seller != FACTION_BANK) {
        SAY_FACT(hearing, discard_at, PLACE_KAITAIN, "The Emperor paid to discard.");
        breach(hearing, RULE_POWER_CONDITION, FACTION_EMPEROR, PLACE_KAITAIN,
               "Kaitain's discard is for the end of Bidding, but a card was sold after it.");
    }
}

void check_extra_card(const struct game *game, const struct power_event *use,
                      struct hearing *hearing)
{
    const struct phase_uses *phase = &game->this_phase.uses;
    if (phase->extra_cards >= phase->harkonnen_purchases) {
        bool may_be_unwritten = !game->complete && phase->harkonnen_purchases == 0 &&
                                (!game->phase || game->phase == PHASE_BIDDING);
        if (may_be_unwritten)
            not_checked(hearing, RULE_POWER_CONDITION,
                        "the `purchase` by Harkonnen that earned it");
        else
            breach_against(hearing, RULE_POWER_CONDITION, use->faction, BIT(FACTION_HARKONNEN),
                           PLACE_GIEDI_PRIME,
                           "One extra card comes with each that Harkonnen buy, and none is due.");
    }
    if (!check_room(game, use->faction, hearing))
        not_checked(hearing, RULE_POWER_HAND_LIMIT, "the taker's `hand`, counted in this phase");
}

void check_discard(const struct game *game, const struct power_event *use, struct hearing *hearing)
{
    const struct phase_uses *phase = &game->this_phase.uses;
    int cards = use->count.given ? use->count.value : 1;
    if ((phase->hands_known & BIT(use->faction)) && phase->hands[use->faction] < cards)
        breach(hearing, RULE_POWER_CONDITION, use->faction, 0,
               "%s parted with %d from a hand of %d.", faction_title(use->faction), cards,
               phase->hands[use->faction]);
}

void judge_extra_card_gone(const struct game *game, const struct event *event,
                           struct hearing *hearing)
{
    (void)event;
    int faction = hearing->subject;
    bool over = game->hands[faction] > hand_limit(game, faction, hearing);
    hearing->outcome->figures[FIGURE_OVER_LIMIT] = over;
    if (over && game->complete)
        breach(hearing, RULE_POWER_HAND_LIMIT, faction, PLACE_TUPILE,
               "%s no longer has Tupile's higher limit, and no `hand` shows the extra card gone.",
               faction_title(faction));
    else if (over)
        not_checked(hearing, RULE_POWER_HAND_LIMIT, "a `hand` that shows Tupile's extra card gone");
}
