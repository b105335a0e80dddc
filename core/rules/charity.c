/* CHOAM Charity, CHOAM's own income, and what Inflation and the Low bonus do to both. */
#include "core/rules/rules.h"

enum { CHARITY_LEVEL = 2, CHOAM_INCOME_EACH = 2, LOW_BONUS = 1 };

static int inflation(const struct game *game, struct hearing *hearing)
{
    if (in_force(game, EFFECT_INFLATION_CANCEL)) {
        SAY_RULE(hearing, RULE_CHARITY_INFLATION, game->effect_at[EFFECT_INFLATION_CANCEL],
                 "Inflation cancels it.");
        return 0;
    }
    if (!in_force(game, EFFECT_INFLATION_DOUBLE))
        return 1;
    SAY_RULE(hearing, RULE_CHARITY_INFLATION, game->effect_at[EFFECT_INFLATION_DOUBLE],
             "Inflation doubles it.");
    return 2;
}

static void pay_bonus(int faction, int factor, struct hearing *hearing)
{
    SAY_RULE(hearing, RULE_RECEIPT_CHARITY_BONUS, NO_SEQ, "The Low bonus adds %d from the bank.",
             LOW_BONUS);
    if (factor > 1 && ask(hearing, Q_CHARITY_INFLATION_DOUBLES_BONUS) == A_NO)
        factor = 1;
    derive_receipt(hearing, REASON_CHARITY_BONUS, 0, FACTION_BANK, faction,
                   (int64_t)LOW_BONUS * factor);
}

static bool may_claim(const struct game *game, const struct charity_event *claim, bool always,
                      struct hearing *hearing)
{
    int faction = claim->faction;
    if (game->this_turn.usage[faction].claims > 0)
        breach(hearing, RULE_CHARITY_CLAIM, faction, 0, "%s already claimed charity in this turn.",
               faction_title(faction));
    else if (faction == FACTION_BENE_GESSERIT &&
             in_force(game, EFFECT_CANCEL_BENE_GESSERIT_CHARITY))
        breach(hearing, RULE_CHARITY_CLAIM, faction, 0,
               "Bene Gesserit claimed charity after a Karama cancelled it.");
    else if (claim->spice >= CHARITY_LEVEL && !always)
        breach(hearing, RULE_CHARITY_CLAIM, faction, 0,
               "%s claimed charity with %d spice; it is for those with less than %d.",
               faction_title(faction), claim->spice, CHARITY_LEVEL);
    else
        return true;
    return false;
}

void judge_charity(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct charity_event *claim = &event->charity;
    int faction = claim->faction;
    bool always = faction == FACTION_BENE_GESSERIT && game->board.advanced;
    check_phase(game, event, faction, hearing);
    if (!hearing->exempt && !may_claim(game, claim, always, hearing))
        return;
    int amount = always ? CHARITY_LEVEL : (int)most_of(0, CHARITY_LEVEL - claim->spice);
    int payer =
        board_seats(&game->board, FACTION_CHOAM) && !in_force(game, EFFECT_CANCEL_CHOAM_CHARITY)
            ? FACTION_CHOAM
            : FACTION_BANK;
    if (always)
        SAY_RULE(hearing, RULE_RECEIPT_CHARITY, NO_SEQ,
                 "Whatever they hold, %s may claim %d from %s.", faction_title(faction), amount,
                 faction_title(payer));
    else
        SAY_RULE(hearing, RULE_RECEIPT_CHARITY, NO_SEQ, "With %d spice, %s may claim %d from %s.",
                 claim->spice, faction_title(faction), amount, faction_title(payer));
    int factor = inflation(game, hearing);
    derive_receipt(hearing, REASON_CHARITY, 0, payer, faction, (int64_t)amount * factor);
    if (factor > 0 && has_low_bonus(home_of(game, faction), hearing))
        pay_bonus(faction, factor, hearing);
    if (faction != FACTION_BENE_GESSERIT &&
        (answer_to(&game->answers, Q_CHARITY_SPICE_PRODUCTION) == A_CLAIMS ||
         ask(hearing, Q_CHARITY_SPICE_PRODUCTION) == A_CLAIMS))
        add_to_tally(hearing, TALLY_TRIGGERS(TOKEN_SPICE_PRODUCTION), 1);
}

void judge_choam_income(const struct game *game, const struct event *event, struct hearing *hearing)
{
    if (check_phase(game, event, FACTION_CHOAM, hearing) && game->phase &&
        game->this_turn.uses.choam_income_at)
        breach(hearing, RULE_CHARITY_CLAIM, FACTION_CHOAM, 0,
               "CHOAM already took its income in this turn.");
    if (in_force(game, EFFECT_CANCEL_CHOAM_CHARITY)) {
        SAY_FACT(hearing, game->effect_at[EFFECT_CANCEL_CHOAM_CHARITY], 0,
                 "A Karama cancelled CHOAM's income.");
        return;
    }
    int factions = set_size(game->board.factions);
    SAY_RULE(hearing, RULE_RECEIPT_CHOAM_INCOME, NO_SEQ,
             "CHOAM takes %d for each of the %d factions.", CHOAM_INCOME_EACH, factions);
    int factor = inflation(game, hearing);
    derive_receipt(hearing, REASON_CHOAM_INCOME, 0, FACTION_BANK, FACTION_CHOAM,
                   (int64_t)CHOAM_INCOME_EACH * factions * factor);
    if (factor > 0 && has_low_bonus(home_of(game, FACTION_CHOAM), hearing) &&
        ask(hearing, Q_CHARITY_CHOAM_INCOME_BONUS) == A_YES)
        pay_bonus(FACTION_CHOAM, factor, hearing);
}
