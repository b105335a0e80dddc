/* Income that a world may halve, and the tech tokens. */
#include <inttypes.h>

#include "core/rules/answer_authority.h"
#include "core/rules/rules.h"

static int native_cancellation(int world)
{
    return world == PLACE_KAITAIN    ? EFFECT_CANCEL_EMPEROR_INCOME
           : world == PLACE_JUNCTION ? EFFECT_CANCEL_GUILD_INCOME
                                     : 0;
}

static struct authority halving_authority(int world)
{
    return world == PLACE_KAITAIN    ? CITE(ECAZ_BOOK("p. 15"))
           : world == PLACE_JUNCTION ? CITE(CARD("Junction's card"))
                                     : CITE(CARD("Richese's card"));
}

void pay_native(const struct game *game, int reason, int world, int payer, const int64_t parts[2],
                struct hearing *hearing)
{
    const struct standing *standing = &game->standings[world];
    int native = world_facts[world].native;
    int64_t total = parts[0] + parts[1];
    int64_t kept = total;
    if (total == 0)
        return;
    /* Richese's Low penalty is another, so only an occupier halves its income. */
    int taker = half_taker(standing, hearing);
    if (taker || (world != PLACE_RICHESE && has_low_penalty(standing, hearing))) {
        kept = half_up(total);
        if ((parts[0] & parts[1] & 1) && ask(hearing, Q_INCOME_SPLIT_ROUNDING) == A_EACH)
            kept++;
        SAY_CITING(hearing, RULE_OF_REASON(reason), halving_authority(world), NO_SEQ,
                   "Of the %" PRId64 " paid, %s may keep half, rounded up: %" PRId64
                   ". The rest goes to %s.",
                   total, faction_title(native), kept, faction_title(taker ? taker : FACTION_BANK));
    } else {
        SAY_CITING(
            hearing, RULE_OF_REASON(reason),
            world == PLACE_JUNCTION ? CITE(BASE_BOOK("pp. 19 and 23")) : faction_book(native),
            NO_SEQ, "All %" PRId64 " spice of it is due to %s.", total, faction_title(native));
    }
    int cancellation = native_cancellation(world);
    if (!in_force(game, cancellation)) {
        derive_receipt(hearing, reason, 0, payer, native, kept);
    } else {
        SAY_FACT(hearing, game->effect_at[cancellation], 0, "A Karama cancelled the income of %s.",
                 faction_title(native));
        if (taker && total > kept && ask(hearing, Q_INCOME_CANCEL_SPARES_OCCUPIER) == A_NO)
            return;
    }
    if (taker)
        derive_occupier_receipt(hearing, REASON_OCCUPIER_SHARE, world, payer, taker, total - kept);
}

/* Spice for a card goes to its seller, unless that is the bank or the buyer. */
static void pay_seller(const struct game *game, int seller, int buyer, const int64_t parts[2],
                       struct hearing *hearing)
{
    if (seller == buyer || !board_seats(&game->board, seller))
        SAY_RULE(hearing, RULE_RECEIPT_SALE_INCOME, NO_SEQ,
                 "The price of the bank's card, or of the Emperor's own, is nobody's income.");
    else
        pay_native(game, REASON_SALE_INCOME, faction_facts[seller].home, buyer, parts, hearing);
}

void judge_purchase(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct purchase_event *purchase = &event->purchase;
    int buyer = purchase->faction;
    int seller = purchase->seller;
    int64_t parts[2] = {purchase->paid, purchase->ally_paid};
    check_purchase(game, event, hearing);
    if (seller == FACTION_RICHESE && buyer == FACTION_RICHESE) {
        SAY_RULE(hearing, RULE_RECEIPT_SALE_INCOME, NO_SEQ,
                 "Richese pays for its own card as for any other: to the Emperor, or with none to "
                 "the bank.");
        seller = FACTION_EMPEROR;
    } else if (seller == FACTION_RICHESE && parts[1] > 0 && game->board.ally[buyer] == seller &&
               ask(hearing, Q_INCOME_RICHESE_OWN_PART) == A_EMPEROR) {
        pay_seller(game, FACTION_EMPEROR, FACTION_RICHESE, (int64_t[]){parts[1], 0}, hearing);
        parts[1] = 0;
    }
    pay_seller(game, seller, buyer, parts, hearing);
}

void pay_token(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    int token = hearing->subject;
    int reason = REASON_OF_TOKEN(token);
    int holder = game->token_holders[token];
    int held = 0;
    for (int other = TOKEN_AXLOTL_TANKS; other < TOKEN_SLOTS; other++)
        held += game->token_holders[other] == holder;
    if (token == TOKEN_SPICE_PRODUCTION)
        SAY(hearing,
            STEP(STEP_CHOICE, RULE_RECEIPT_SPICE_PRODUCTION, Q_CHARITY_SPICE_PRODUCTION,
                 .basis = NO_SEQ, .general = true),
            "%s", rules[RULE_RECEIPT_SPICE_PRODUCTION].says);
    else
        SAY_IN_GENERAL(hearing, RULE_OF_REASON(reason));
    SAY_FACT(hearing, NO_SEQ, 0, "It is held by %s, with %d in all.", faction_title(holder), held);
    if (game->tallies[TALLY_TRIGGERS(token)].certain > 0 ||
        tallied(game, TALLY_TRIGGERS(token), hearing) > 0)
        derive_receipt(hearing, reason, 0, FACTION_BANK, holder, held);
}

static_assert(REASON_OF_TOKEN(TOKEN_SPICE_PRODUCTION) == REASON_SPICE_PRODUCTION,
              "tokens follow their reasons");
