/* Charity and Tech Tokens. The bot saves balances and no receipts, so each payment is
 * worked out by its rules and recorded only where that gives the change in the balance. */
#include "log/formats/foreign/dunebot/infer_events.h"

enum { CHARITY = 2 };

void income_note_misfits(struct inference *inference, const char *step, uint32_t factions)
{
    FOR_EACH_BIT (faction, factions)
        builder_note(&inference->builder, "The saves do not prove what %s got from %s.",
                     faction_title(faction), step);
}

void income_record_token(struct inference *inference, int token, int amount)
{
    static const int reasons[TOKEN_SLOTS] = {[TOKEN_AXLOTL_TANKS] = REASON_AXLOTL_TANKS,
                                             [TOKEN_HEIGHLINERS] = REASON_HEIGHLINERS,
                                             [TOKEN_SPICE_PRODUCTION] = REASON_SPICE_PRODUCTION};
    int holder = inference->after->tokens[token].holder;
    if (amount > 0 && inference_seats(inference, holder))
        builder_receipt(&inference->builder, reasons[token], holder, amount, 0, 0);
}

void income_token(struct inference *inference, int token)
{
    int holder = inference->before->tokens[token].holder;
    int amount = inference->before->tokens[token].spice;
    if (amount == 0 || !inference_seats(inference, holder))
        return;
    if ((inference->memory.tokens_earned & BIT(token)) && inference->gains.of[holder] == amount)
        income_record_token(inference, token, amount);
    else
        income_note_misfits(inference, "its Tech Token", BIT(holder));
}

struct alms {
    uint32_t claimants;
    struct gains charity, bonus, total;
    int choam_income, token;
};

static struct alms work_out_charity(const struct inference *inference, bool with_bonus)
{
    const struct snapshot *before = inference->before;
    const struct snapshot *after = inference->after;
    uint32_t factions = inference->builder.board.factions;
    int times = after->inflation == EFFECT_INFLATION_DOUBLE ? 2 : 1;
    struct alms alms = {0};
    if (after->inflation == EFFECT_INFLATION_CANCEL)
        return alms;
    if (inference_seats(inference, FACTION_CHOAM))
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

static void write_claim(struct inference *inference, const struct alms *alms, int faction)
{
    struct log_builder *builder = &inference->builder;
    int payer = inference_seats(inference, FACTION_CHOAM) ? FACTION_CHOAM : 0;
    builder_write(builder,
                  (struct event){.type = EVENT_CHARITY,
                                 .charity = {faction, inference->before->seats[faction].spice}});
    builder_receipt(builder, REASON_CHARITY, faction, alms->charity.of[faction], 0, payer);
    if (!inference->before->seats[faction].high)
        builder_receipt(builder, REASON_CHARITY_BONUS, faction, alms->bonus.of[faction], 0, 0);
}

void income_charity(struct inference *inference)
{
    struct log_builder *builder = &inference->builder;
    struct alms alms = work_out_charity(inference, true);
    struct alms older = work_out_charity(inference, false);
    uint32_t misfits = inference_misfits(inference, &alms.total);
    if (misfits != 0 && !inference->crowded && inference_misfits(inference, &older.total) == 0) {
        alms = older;
        misfits = 0;
    }
    inference_open(inference, inference->after->turn, PHASE_CHARITY);
    if (inference->after->inflation && inference_seats(inference, FACTION_CHOAM))
        builder_write(builder, (struct event){.type = EVENT_EFFECT,
                                              .effect = {.effect = inference->after->inflation,
                                                         .faction = FACTION_CHOAM}});
    if (alms.choam_income > 0 && !(misfits & BIT(FACTION_CHOAM))) {
        builder_write(builder, (struct event){.type = EVENT_CHOAM_INCOME});
        builder_receipt(builder, REASON_CHOAM_INCOME, FACTION_CHOAM, alms.choam_income, 0, 0);
    }
    FOR_EACH_BIT (faction, alms.claimants & ~misfits)
        write_claim(inference, &alms, faction);
    if (misfits == 0)
        income_record_token(inference, TOKEN_SPICE_PRODUCTION, alms.token);
    income_note_misfits(inference, "CHOAM Charity", misfits);
}
