/* Charity, purchases and Tech Tokens. The bot saves balances and no receipts, so each payment is
 * worked out by its rules and recorded only where that gives the change in the balance. */
#include "core/worlds.h"
#include "log/formats/foreign/dunebot/infer_events.h"

enum { CHARITY = 2 };

void income_note_misfits(struct story *story, const char *step, uint32_t factions)
{
    FOR_EACH_BIT (faction, factions)
        scribe_note(&story->scribe, "The saves do not prove what %s got from %s.",
                    faction_title(faction), step);
}

void income_record_token(struct story *story, int token, int amount)
{
    static const int reasons[TOKEN_SLOTS] = {[TOKEN_AXLOTL_TANKS] = REASON_AXLOTL_TANKS,
                                             [TOKEN_HEIGHLINERS] = REASON_HEIGHLINERS,
                                             [TOKEN_SPICE_PRODUCTION] = REASON_SPICE_PRODUCTION};
    int holder = story->after->tokens[token].holder;
    if (amount > 0 && story_seats(story, holder))
        scribe_receipt(
            &story->scribe,
            (struct receipt_event){.reason = reasons[token], .to = holder, .amount = amount});
}

void income_token(struct story *story, int token)
{
    int holder = story->before->tokens[token].holder;
    int amount = story->before->tokens[token].spice;
    if (amount == 0 || !story_seats(story, holder))
        return;
    if ((story->memory.tokens_earned & BIT(token)) && story->gains.of[holder] == amount)
        income_record_token(story, token, amount);
    else
        income_note_misfits(story, "its Tech Token", BIT(holder));
}

struct alms {
    uint32_t claimants;
    struct gains charity, bonus, total;
    int choam_income, token;
};

static struct alms work_out_charity(const struct story *story, bool with_bonus)
{
    const struct snapshot *before = story->before;
    const struct snapshot *after = story->after;
    uint32_t factions = story->scribe.board.factions;
    int times = after->inflation == EFFECT_INFLATION_DOUBLE ? 2 : 1;
    struct alms alms = {0};
    if (after->inflation == EFFECT_INFLATION_CANCEL)
        return alms;
    if (story_seats(story, FACTION_CHOAM))
        alms.total.of[FACTION_CHOAM] = alms.choam_income = CHARITY * set_size(factions) * times;
    FOR_EACH_BIT (faction, factions & ~BIT(FACTION_CHOAM)) {
        const struct seat *seat = &before->seats[faction];
        int lack = faction == FACTION_BENE_GESSERIT ? CHARITY : CHARITY - seat->spice;
        if (lack <= 0 || seat->declines_charity)
            continue;
        alms.claimants |= BIT(faction);
        alms.charity.of[faction] = lack * times;
        alms.bonus.of[faction] = with_bonus && !seat->high;
        alms.total.of[faction] = lack * times + alms.bonus.of[faction];
        alms.total.of[FACTION_CHOAM] -= lack * times;
    }
    if (!after->alternate_production && (alms.claimants & ~BIT(FACTION_BENE_GESSERIT)))
        alms.token = snapshot_token_income(after, TOKEN_SPICE_PRODUCTION);
    alms.total.of[after->tokens[TOKEN_SPICE_PRODUCTION].holder] += alms.token;
    return alms;
}

static void write_claim(struct story *story, const struct alms *alms, int faction)
{
    struct scribe *scribe = &story->scribe;
    int payer = story_seats(story, FACTION_CHOAM) ? FACTION_CHOAM : 0;
    scribe_write(scribe, (struct event){.type = EVENT_CHARITY,
                                        .charity = {faction, story->before->seats[faction].spice}});
    scribe_receipt(scribe, (struct receipt_event){REASON_CHARITY, faction,
                                                  alms->charity.of[faction], 0, payer});
    if (!story->before->seats[faction].high)
        scribe_receipt(scribe, (struct receipt_event){.reason = REASON_CHARITY_BONUS,
                                                      .to = faction,
                                                      .amount = alms->bonus.of[faction]});
}

void income_charity(struct story *story)
{
    struct scribe *scribe = &story->scribe;
    struct alms alms = work_out_charity(story, true);
    struct alms older = work_out_charity(story, false);
    uint32_t misfits = story_misfits(story, &alms.total);
    if (misfits != 0 && !story->crowded && story_misfits(story, &older.total) == 0) {
        alms = older;
        misfits = 0;
    }
    story_open(story, story->after->turn, PHASE_CHARITY);
    if (story->after->inflation && story_seats(story, FACTION_CHOAM))
        scribe_write(scribe, (struct event){.type = EVENT_EFFECT,
                                            .effect = {.effect = story->after->inflation,
                                                       .faction = FACTION_CHOAM}});
    if (alms.choam_income > 0 && !(misfits & BIT(FACTION_CHOAM))) {
        scribe_write(scribe, (struct event){.type = EVENT_CHOAM_INCOME});
        scribe_receipt(scribe, (struct receipt_event){.reason = REASON_CHOAM_INCOME,
                                                      .to = FACTION_CHOAM,
                                                      .amount = alms.choam_income});
    }
    FOR_EACH_BIT (faction, alms.claimants & ~misfits)
        write_claim(story, &alms, faction);
    if (misfits == 0)
        income_record_token(story, TOKEN_SPICE_PRODUCTION, alms.token);
    income_note_misfits(story, "CHOAM Charity", misfits);
}

struct sale {
    int buyer, payee, price;
    int help, income, occupier, tribute;
};

static struct sale sale_named(const struct story *story)
{
    const struct snapshot *before = story->before;
    struct sale sale = {.buyer = story->action.faction,
                        .payee = story->action.payee,
                        .price = story->action.number};
    if (story->action.deed == DEED_AWARD_TOP) {
        sale = (struct sale){.buyer = before->bid.leader, .price = before->bid.price};
        if (before->bid.richese_sells && sale.buyer != FACTION_RICHESE)
            sale.payee = FACTION_RICHESE;
        else if (sale.buyer != FACTION_EMPEROR)
            sale.payee = FACTION_EMPEROR;
    }
    if (!story_seats(story, sale.payee))
        sale.payee = 0;
    return sale;
}

/* Older releases halved nothing, and took nothing from an ally unasked. */
static bool settle_sale(const struct story *story, struct sale *sale, bool helped, bool halves)
{
    const struct snapshot *before = story->before;
    int ally = story->scribe.board.ally[sale->buyer];
    int occupier = snapshot_half_taker(before, faction_facts[sale->payee].home);
    bool halved = halves && ((sale->payee == FACTION_EMPEROR && !before->seats[sale->payee].high) ||
                             (sale->payee == FACTION_RICHESE && occupier));
    sale->help = helped ? least(before->seats[ally].offer, sale->price) : 0;
    sale->income = halved ? half_up(sale->price) : sale->price;
    sale->occupier = halved && story_seats(story, occupier) ? occupier : 0;
    sale->tribute = sale->occupier ? sale->price - sale->income : 0;
    struct gains gains = {0};
    gains.of[sale->buyer] -= sale->price - sale->help;
    gains.of[ally] -= sale->help;
    gains.of[sale->payee] += sale->income;
    gains.of[sale->occupier] += sale->tribute;
    return story_misfits(story, &gains) == 0;
}

void income_purchase(struct story *story)
{
    struct scribe *scribe = &story->scribe;
    struct sale sale = sale_named(story);
    if (story->before == story->after || (sale.buyer == 0 && sale.price == 0))
        return;
    bool proven = false;
    for (int manner = 0; manner < 4 && !proven; manner++)
        proven = story_seats(story, sale.buyer) && sale.price >= 0 &&
                 settle_sale(story, &sale, !(manner & 1), !(manner & 2));
    bool sold = sale.payee == FACTION_EMPEROR || sale.payee == FACTION_RICHESE;
    if (!proven || (sale.payee && !sold)) {
        scribe_note(scribe, proven ? "A card was paid for to a faction that sells none."
                                   : "The balances do not prove what was paid for a card.");
        return;
    }
    scribe_write(scribe, (struct event){.type = EVENT_PURCHASE,
                                        .purchase = {sale.buyer, sold ? sale.payee : FACTION_BANK,
                                                     sale.price - sale.help, sale.help}});
    if (sold && sale.income > 0)
        scribe_receipt(scribe, (struct receipt_event){REASON_SALE_INCOME, sale.payee, sale.income,
                                                      0, sale.buyer});
    if (sale.tribute > 0)
        scribe_receipt(scribe,
                       (struct receipt_event){REASON_OCCUPIER_SHARE, sale.occupier, sale.tribute,
                                              faction_facts[sale.payee].home, sale.buyer});
}
