/* The free rate, the limit and the price, and what Recruits does to counters already paid for. */
#include <inttypes.h>

#include "core/rules/answer_authority.h"
#include "core/rules/revival.h"

enum { GRANTED_RATE = 3, CYBORG_PRICE = 3, CHOAM_PRICE = 1 };

static int undoubled_rate(const struct game *game, int faction, const struct revival_terms *terms,
                          struct hearing *hearing)
{
    int rate = GRANTED_RATE;
    if (terms_have(terms, EFFECT_FREMEN_GRANT)) {
        SAY_RULE(hearing, RULE_REVIVAL_FREMEN_GRANT, game->effect_at[EFFECT_FREMEN_GRANT],
                 "The Fremen's grant gives %s a free rate of %d.", faction_title(faction), rate);
    } else {
        rate = ask(hearing, Q_FREE_RATE(faction));
        SAY_CITING(hearing, RULE_REVIVAL_FREE, faction_book(faction), NO_SEQ,
                   "The free rate of %s is %d.", faction_title(faction), rate);
    }
    if (!has_low_bonus(&terms->home, hearing))
        return rate;
    SAY_RULE(hearing, RULE_WORLD_LOW_BONUS, NO_SEQ, "The Low bonus adds 1, for a rate of %d.",
             rate + 1);
    return rate + 1;
}

/* Whether nothing that the rate depends on has changed. */
static bool same_rate(const struct revival_terms *a, const struct revival_terms *b)
{
    return terms_have(a, EFFECT_FREMEN_GRANT) == terms_have(b, EFFECT_FREMEN_GRANT) &&
           a->home.high == b->home.high && a->home.epoch == b->home.epoch;
}

static int free_rate(const struct game *game, int faction, const struct revival_terms *terms,
                     struct hearing *hearing)
{
    if (!terms_have(terms, EFFECT_RECRUITS))
        return undoubled_rate(game, faction, terms, hearing);
    const struct revival_terms *then = &game->before_recruits[faction];
    if (!same_rate(terms, then) && ask(hearing, Q_REVIVAL_RECRUITS_RATE) == A_SNAPSHOT)
        terms = then;
    int rate = 2 * undoubled_rate(game, faction, terms, hearing);
    SAY_RULE(hearing, RULE_REVIVAL_RECRUITS, game->effect_at[EFFECT_RECRUITS],
             "Recruits doubles the rate to %d.", rate);
    return rate;
}

static int own_cancellation(int faction)
{
    return faction == FACTION_TLEILAXU ? EFFECT_CANCEL_TLEILAXU_LIMIT
           : faction == FACTION_CHOAM  ? EFFECT_CANCEL_CHOAM_REVIVAL
                                       : 0;
}

/* The limit before the free rate or a Low world raises it. */
static int usual_limit(const struct game *game, int faction, const struct revival_terms *terms,
                       struct hearing *hearing)
{
    int cancellation = own_cancellation(faction);
    if (cancellation && !terms_have(terms, cancellation)) {
        SAY_CITING(hearing, RULE_REVIVAL_LIMIT, faction_book(faction), NO_SEQ,
                   "No revival limit binds %s.", faction_title(faction));
        return NO_LIMIT;
    }
    int limit = ask(hearing, Q_REVIVAL_LIMIT);
    if (terms_have(terms, EFFECT_TLEILAXU_LIMIT) &&
        terms_have(terms, EFFECT_CANCEL_TLEILAXU_LIMIT)) {
        cancellation = EFFECT_CANCEL_TLEILAXU_LIMIT;
    } else if (terms_have(terms, EFFECT_TLEILAXU_LIMIT) && terms->raised_limit > limit) {
        limit = terms->raised_limit;
        SAY_FACT(hearing, NO_SEQ, 0, "Tleilaxu raised the limit of %s.", faction_title(faction));
    }
    if (cancellation)
        SAY_FACT(hearing, game->effect_at[cancellation], 0,
                 "A Karama cancelled the higher limit of %s.", faction_title(faction));
    if (terms_have(terms, EFFECT_RECRUITS) && limit < RECRUITS_LIMIT &&
        (!cancellation || ask(hearing, Q_REVIVAL_RECRUITS_LIMIT_WHEN_CANCELLED) == A_KEPT)) {
        SAY_RULE(hearing, RULE_REVIVAL_RECRUITS, game->effect_at[EFFECT_RECRUITS],
                 "Recruits sets the limit for the turn at %d.", RECRUITS_LIMIT);
        return RECRUITS_LIMIT;
    }
    SAY_CITING(hearing, RULE_REVIVAL_LIMIT,
               limit == terms->raised_limit ? faction_book(FACTION_TLEILAXU)
                                            : CITE(BASE_BOOK("p. 9")),
               NO_SEQ, "The limit for the turn is %d.", limit);
    return limit;
}

static int limit_of(const struct game *game, int faction, const struct revival_terms *terms,
                    int rate, struct hearing *hearing)
{
    int limit = usual_limit(game, faction, terms, hearing);
    if (limit == NO_LIMIT)
        return limit;
    int by_rate = terms_have(terms, EFFECT_LA_LA_LA)
                      ? limit
                      : (int)most_of(limit, least_of(rate, RECRUITS_LIMIT));
    bool low = is_low(&terms->home, hearing) || is_low(&terms->salusa, hearing);
    if (by_rate == limit && !low)
        return limit;
    if (ask(hearing, Q_REVIVAL_LOW_LIMIT) == A_PLUS_ONE) {
        SAY_CHOICE(hearing, Q_REVIVAL_LOW_LIMIT,
                   "A Low world adds 1 to the limit, whatever the rate, so it is %d.", limit + low);
        return limit + low;
    }
    SAY_CHOICE(hearing, Q_REVIVAL_LOW_LIMIT,
               "The limit is never below the free rate, up to %d, and being Low adds no more; so "
               "it is %d.",
               RECRUITS_LIMIT, by_rate);
    return by_rate;
}

/* How much of the rate is left, before the limit has its say. */
static int rate_left(const struct game *game, int faction, const struct revival_terms *terms,
                     const struct allowance *allowance, struct hearing *hearing)
{
    int rate = allowance->rate;
    if (terms_have(terms, EFFECT_LA_LA_LA)) {
        SAY_RULE(hearing, RULE_REVIVAL_LA_LA_LA, game->effect_at[EFFECT_LA_LA_LA],
                 "La La La stops %s from reviving free.", faction_title(faction));
        return 0;
    }
    if (!terms_have(terms, EFFECT_RECRUITS))
        return rate - allowance->free_used;
    if (rate > RECRUITS_LIMIT && allowance->limit > RECRUITS_LIMIT &&
        ask(hearing, Q_REVIVAL_RECRUITS_FREE_CAP) == A_SEVEN)
        rate = RECRUITS_LIMIT;
    const struct taken *then = &game->before_recruits[faction].taken;
    int paid = then->counters - (int)tally_read(&game->doubts, then->free, &hearing->reading);
    if (paid > 0 && ask(hearing, Q_REVIVAL_RECRUITS_AFTER_PAID) == A_TOTAL_USED)
        rate -= paid;
    return rate - allowance->free_used;
}

struct allowance revival_allowance(const struct game *game, int faction,
                                   const struct revival_terms *terms, struct hearing *hearing)
{
    const struct taken *usage = &terms->taken;
    struct allowance allowance = {.rate = free_rate(game, faction, terms, hearing),
                                  .used = usage->counters};
    allowance.limit = limit_of(game, faction, terms, allowance.rate, hearing);
    allowance.free_used = (int)tally_read(&game->doubts, usage->free, &hearing->reading);
    if (usage->counters > 0)
        SAY_FACT(hearing, NO_SEQ, 0, "%s already revived %d in this turn, %d of them free.",
                 faction_title(faction), usage->counters, allowance.free_used);
    if (usage->bonus > 0 && ask(hearing, Q_REVIVAL_IX_BONUS_USES_LIMIT) == A_YES)
        allowance.used += usage->bonus;
    allowance.free = (int)most_of(0, least_of(rate_left(game, faction, terms, &allowance, hearing),
                                              allowance.limit - allowance.used));
    return allowance;
}

int64_t revival_price(int payer, int faction, uint32_t effects, int normal, int elite,
                      struct hearing *hearing)
{
    if (normal + elite == 0)
        return 0;
    bool at_choams = payer == FACTION_CHOAM && !(effects & BIT(EFFECT_CANCEL_CHOAM_REVIVAL));
    bool has_cyborg = faction == FACTION_IXIANS && elite > 0;
    int64_t each = at_choams ? CHOAM_PRICE : ask(hearing, Q_REVIVAL_PRICE);
    int64_t price = each * normal + (faction == FACTION_IXIANS ? CYBORG_PRICE : each) * elite;
    SAY_CITING(hearing, RULE_REVIVAL_PRICE,
               at_choams    ? faction_book(payer)
               : has_cyborg ? CITE(IXIAN_BOOK("pp. 6-9"))
                            : CITE(BASE_BOOK("p. 9")),
               NO_SEQ, "At %" PRId64 " a counter%s, buying %d costs %" PRId64 ".", each,
               has_cyborg ? " and 3 a Cyborg" : "", normal + elite, price);
    if (!(effects & BIT(EFFECT_TLEILAXU_DISCOUNT)) &&
        (payer != FACTION_TLEILAXU || (effects & BIT(EFFECT_CANCEL_TLEILAXU_PRICE))))
        return price;
    SAY_CITING(hearing, RULE_REVIVAL_PRICE, faction_book(FACTION_TLEILAXU), NO_SEQ,
               "Tleilaxu's price is half of that, rounded up: %" PRId64 ".", half_up(price));
    return half_up(price);
}

bool may_buy(const struct game *game, int faction, struct hearing *hearing)
{
    if (faction != FACTION_FREMEN)
        return true;
    int32_t answer = ask(hearing, Q_REVIVAL_FREMEN_MAY_BUY);
    return answer == A_ALWAYS ||
           (answer == A_WITH_TLEILAXU && board_seats(&game->board, FACTION_TLEILAXU));
}

bool salusa_blocks(const struct revival_terms *terms, struct hearing *hearing)
{
    if (!has_low_penalty(&terms->salusa, hearing))
        return false;
    SAY_IN_GENERAL(hearing, RULE_REVIVAL_SALUSA);
    return true;
}

void refund_recruits(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    int faction = hearing->subject;
    int32_t answer = answer_to(&game->answers, Q_REVIVAL_RECRUITS_AFTER_PAID);
    /* Unless a refund is possible, doubts about what was paid do not matter. */
    if (answer != A_REFUND && answer != ANSWER_OPEN)
        return;
    int normal = (int)tallied(game, TALLY(faction, TALLY_PAID_NORMAL), hearing);
    int elite = (int)tallied(game, TALLY(faction, TALLY_PAID_ELITE), hearing);
    if (normal + elite == 0 || ask(hearing, Q_REVIVAL_RECRUITS_AFTER_PAID) != A_REFUND)
        return;
    struct revival_terms terms = game_revival_terms(game, faction);
    struct allowance allowance = revival_allowance(game, faction, &terms, hearing);
    int room = (int)most_of(0, least_of(rate_left(game, faction, &terms, &allowance, hearing),
                                        allowance.limit - allowance.free_used));
    int covered_elite = (int)least_of(elite, room);
    int covered_normal = (int)least_of(normal, room - covered_elite);
    int64_t refund = tallied(game, TALLY(faction, TALLY_PAID_SPICE), hearing);
    if (covered_elite < elite || covered_normal < normal)
        refund = least_of(refund, revival_price(faction, faction,
                                                game->this_turn.usage[faction].price_effects,
                                                covered_normal, covered_elite, hearing));
    SAY_CHOICE(
        hearing, Q_REVIVAL_RECRUITS_AFTER_PAID,
        "The doubled rate now covers %d of the counters that %s paid for, so they become free.",
        covered_elite + covered_normal, faction_title(faction));
    derive_receipt(hearing, REASON_REFUND, 0, FACTION_BANK, faction, refund);
    add_to_tally(hearing, TALLY(faction, TALLY_FREE_USED), covered_elite + covered_normal);
    add_to_tally(hearing, TALLY(faction, TALLY_PAID_NORMAL), -covered_normal);
    add_to_tally(hearing, TALLY(faction, TALLY_PAID_ELITE), -covered_elite);
    add_to_tally(hearing, TALLY(faction, TALLY_PAID_SPICE), -refund);
}
