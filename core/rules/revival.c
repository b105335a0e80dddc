/* Ordinary revival of counters: each request is quoted once, whole, on the population before it. */
#include "core/rules/revival.h"

enum { SUBOIDS_FOR_A_CYBORG = 2 };

/* A request, split into what is free and what is bought. */
struct quote {
    struct allowance allowance;
    int free, free_elite;
    int paid_normal, paid_elite;
    bool elites_barred; /* from being free */
    int bonus;
};

/* The terms of a request that waited: as they were, but for what has been taken away since. */
static struct revival_terms kept_terms(const struct request *request,
                                       const struct revival_terms *now)
{
    const uint32_t current = BIT(EFFECT_TLEILAXU_LIMIT) | BIT(EFFECT_TLEILAXU_KARAMA);
    const uint32_t cancellations = BIT(EFFECT_CANCEL_TLEILAXU_LIMIT) |
                                   BIT(EFFECT_CANCEL_TLEILAXU_PRICE) |
                                   BIT(EFFECT_CANCEL_CHOAM_REVIVAL);
    struct revival_terms terms = request->terms;
    terms.effects &= ~current & (now->effects | ~BIT(EFFECT_TLEILAXU_DISCOUNT));
    terms.effects |= now->effects & (current | cancellations);
    terms.raised_limit = now->raised_limit;
    if (terms.taken.turn != now->taken.turn)
        terms.taken = now->taken;
    return terms;
}

/* A request keeps its quote, but not twice over: what was revived while it waited counts against
 * it, under the old terms or the present ones, whichever leave more. */
static struct allowance allowance_of(const struct game *game, int faction,
                                     const struct revival_terms *terms, struct hearing *hearing)
{
    struct allowance quoted = revival_allowance(game, faction, terms, hearing);
    if (terms->taken.counters == game->this_turn.usage[faction].counters)
        return quoted;
    struct revival_terms now = game_revival_terms(game, faction);
    struct revival_terms then = *terms;
    then.taken = now.taken;
    struct allowance left = revival_allowance(game, faction, &then, hearing);
    struct allowance present = revival_allowance(game, faction, &now, hearing);
    left.free = (int)least_of(quoted.free, most_of(left.free, present.free));
    if (present.limit > left.limit)
        left.limit = (int)least_of(present.limit, left.limit + left.used - quoted.used);
    return left;
}

static int ix_bonus(const struct revival_event *revival, const struct revival_terms *terms,
                    int paid_cyborgs, struct hearing *hearing)
{
    if (revival->faction != FACTION_IXIANS || paid_cyborgs == 0)
        return 0;
    struct standing ix = terms->home;
    int after = ix.population + revival->normal + revival->elite;
    if (!ix.high && after >= ix.threshold && ix.world &&
        ask(hearing, Q_REVIVAL_IX_TESTED) == A_AFTER) {
        ix.population = (uint8_t)after;
        ix.high = true;
    }
    if (!has_high_advantage(&ix, hearing) ||
        (terms_have(terms, EFFECT_LA_LA_LA) &&
         ask(hearing, Q_REVIVAL_LA_LA_LA_STOPS_IX_BONUS) == A_YES))
        return 0;
    SAY_RULE(hearing, RULE_REVIVAL_IX_BONUS, NO_SEQ,
             "While Ix is High, paying for a Cyborg brings %d Suboids free.", SUBOIDS_FOR_A_CYBORG);
    int earned =
        SUBOIDS_FOR_A_CYBORG *
        (paid_cyborgs > 1 && ask(hearing, Q_REVIVAL_IX_BONUS) == A_PER_CYBORG ? paid_cyborgs : 1);
    int left = (int)most_of(0, terms->tanks[NORMAL] - revival->normal);
    if (left >= earned)
        return earned;
    SAY_FACT(hearing, NO_SEQ, 0, "The Tanks hold only %d more Suboids.", left);
    int odd = left % SUBOIDS_FOR_A_CYBORG;
    return odd && ask(hearing, Q_REVIVAL_IX_SHORTAGE) == A_PAIRS ? left - odd : left;
}

static struct quote quote_counters(const struct game *game, const struct revival_event *revival,
                                   struct maybe free_elite, const struct revival_terms *terms,
                                   struct hearing *hearing)
{
    struct quote quote = {.allowance = allowance_of(game, revival->faction, terms, hearing)};
    quote.elites_barred = revival->elite > 0 && salusa_blocks(terms, hearing);
    int elites =
        quote.elites_barred
            ? 0
            : (int)least_of(revival->elite, free_elite.given ? free_elite.value : COUNTERS);
    quote.free = (int)least_of(quote.allowance.free, revival->normal + elites);
    quote.free_elite = (int)least_of(elites, quote.free);
    quote.paid_elite = revival->elite - quote.free_elite;
    quote.paid_normal = revival->normal - (quote.free - quote.free_elite);
    quote.bonus = ix_bonus(revival, terms, quote.paid_elite, hearing);
    return quote;
}

static void take_as_written(const struct game *game, const struct revival_event *revival,
                            struct quote *quote)
{
    quote->bonus = revival->bonus;
    if (!is_recorded(game, revival->free))
        return;
    quote->free = (int)least_of(revival->free.value, revival->normal + revival->elite);
    quote->free_elite =
        (int)most_of(least_of(quote->free_elite, quote->free), quote->free - revival->normal);
    quote->paid_elite = revival->elite - quote->free_elite;
    quote->paid_normal = revival->normal - (quote->free - quote->free_elite);
}

bool low_counter_survives(const struct game *game, int faction, const struct revival_terms *terms,
                          struct hearing *hearing)
{
    return game->this_turn.usage[faction].prevented == 0 && has_low_bonus(&terms->home, hearing) &&
           ask(hearing, Q_REVIVAL_PREVENTION_LOW_BONUS) == A_SURVIVES;
}

static void check_legal(const struct game *game, const struct revival_event *revival,
                        const struct revival_terms *terms, const struct quote *quote,
                        struct hearing *hearing)
{
    int faction = revival->faction;
    const char *who = faction_title(faction);
    int counters = revival->normal + revival->elite;
    const struct allowance *allowance = &quote->allowance;
    int room = (int)most_of(0, allowance->limit - allowance->used);
    if (terms_have(terms, EFFECT_TLEILAXU_KARAMA) && counters > 0 &&
        !(counters == 1 && quote->free == 1 && low_counter_survives(game, faction, terms, hearing)))
        breach_prevention(game, faction, hearing);
    if (counters > room && allowance->used > 0)
        breach(hearing, RULE_REVIVAL_LIMIT, faction, 0,
               "%s may revive %d in this turn and had used %d, so %d more is too many.", who,
               allowance->limit, allowance->used, counters);
    else if (counters > room)
        breach(hearing, RULE_REVIVAL_LIMIT, faction, 0, "%s may revive %d in this turn, not %d.",
               who, allowance->limit, counters);
    if (least_of(counters, room) > quote->free && !may_buy(game, faction, hearing))
        breach(
            hearing, RULE_REVIVAL_FREMEN_BUY, faction, 0,
            "Fremen may not buy revivals in this game, and %d of this revival would not be free.",
            counters - quote->free);
    if (!terms_have(terms, EFFECT_LA_LA_LA) &&
        (game->this_phase.targeted[faction] & BIT(EFFECT_LA_LA_LA)) &&
        (quote->free > 0 ||
         (quote->bonus > 0 && ask(hearing, Q_REVIVAL_LA_LA_LA_STOPS_IX_BONUS) == A_YES)))
        breach(hearing, RULE_REVIVAL_LA_LA_LA, faction, 0,
               "La La La stopped this request of %s, which has a free counter in it.", who);
    check_elite_limit(game, revival, hearing);
}

static bool tleilax_withholds(const struct game *game, int faction, struct hearing *hearing)
{
    const struct standing *tleilax =
        game->phase == PHASE_REVIVAL ? &game->tleilax_at_opening : &game->standings[PLACE_TLEILAX];
    if (!has_low_penalty(tleilax, hearing))
        return false;
    SAY_CITING(
        hearing, RULE_RECEIPT_TLEILAXU_FREE, CITE(CARD("Tleilax's card")), NO_SEQ,
        "Tleilax's Low penalty held as Revival opened, so others' free revivals pay Tleilaxu "
        "nothing.");
    return faction != FACTION_TLEILAXU || ask(hearing, Q_REVIVAL_TLEILAX_LOW_OWN_INCOME) == A_NO;
}

static void pay_for_free_revival(const struct game *game, const struct revival_event *revival,
                                 int free, struct hearing *hearing)
{
    int faction = revival->faction;
    if (free == 0 && (revival->bonus == 0 || ask(hearing, Q_REVIVAL_IX_BONUS_INCOME) == A_NO))
        return;
    if (faction != FACTION_TLEILAXU)
        add_to_tally(hearing, TALLY_TRIGGERS(TOKEN_AXLOTL_TANKS), 1);
    int earlier = TALLY(faction, TALLY_FREE_REVIVALS);
    if (!board_seats(&game->board, FACTION_TLEILAXU) || game->tallies[earlier].certain > 0)
        return;
    add_to_tally(hearing, earlier, 1);
    if (tallied(game, earlier, hearing) == 0 && !tleilax_withholds(game, faction, hearing))
        pay_tleilaxu(game, REASON_TLEILAXU_FREE, FACTION_BANK, 1, hearing);
}

static void tally_usage(int faction, const struct revival_terms *terms, const struct quote *quote,
                        int64_t cost, struct hearing *hearing)
{
    add_to_tally(hearing, TALLY(faction, TALLY_FREE_USED), quote->free);
    if (faction == FACTION_TLEILAXU)
        add_to_tally(hearing, TALLY(faction, TALLY_DEPLOYABLE), quote->free);
    if (cost == 0 || terms_have(terms, EFFECT_RECRUITS))
        return;
    /* For a refund, should Recruits come. A Sardaukar that could not be free never earns one. */
    int barred = quote->elites_barred ? quote->paid_elite : 0;
    add_to_tally(hearing, TALLY(faction, TALLY_PAID_NORMAL), quote->paid_normal);
    add_to_tally(hearing, TALLY(faction, TALLY_PAID_ELITE), quote->paid_elite - barred);
    add_to_tally(hearing, TALLY(faction, TALLY_PAID_SPICE),
                 barred ? cost * quote->paid_normal / (quote->paid_normal + barred) : cost);
}

void judge_ordinary(const struct game *game, const struct revival_event *revival,
                    struct hearing *hearing)
{
    int faction = revival->faction;
    struct revival_terms terms = game_revival_terms(game, faction);
    struct maybe free_elite = revival->free_elite;
    const struct request *request = revival->request ? game_request(game, revival->request) : NULL;
    if (request) {
        SAY_FACT(hearing, request->seq, 0, "This settles a request that was made earlier.");
        free_elite = free_elite.given ? free_elite : request->asked->free_elite;
        if (ask(hearing, Q_REVIVAL_PENDING_QUOTE) == A_KEPT) {
            SAY_IN_GENERAL(hearing, RULE_REVIVAL_REQUEST);
            terms = kept_terms(request, &terms);
        }
    }
    struct quote quote = quote_counters(game, revival, free_elite, &terms, hearing);
    if (hearing->exempt)
        take_as_written(game, revival, &quote);
    int64_t cost = hearing->exempt && is_recorded(game, revival->paid)
                       ? revival->paid.value
                       : revival_price(faction, faction, terms.effects, quote.paid_normal,
                                       quote.paid_elite, hearing);
    int64_t *figures = hearing->outcome->figures;
    figures[FIGURE_FREE] = quote.free;
    figures[FIGURE_COST] = cost;
    figures[FIGURE_BONUS] = quote.bonus;
    figures[FIGURE_RATE] = quote.allowance.rate;
    figures[FIGURE_LIMIT] = quote.allowance.limit == NO_LIMIT ? NO_FIGURE : quote.allowance.limit;
    figures[FIGURE_FREE_USED] = quote.allowance.free_used + quote.free;

    check_legal(game, revival, &terms, &quote, hearing);
    pay_for_free_revival(game, revival, quote.free, hearing);
    if (faction != FACTION_TLEILAXU)
        pay_tleilaxu(game, REASON_TLEILAXU_PAYMENT, faction, cost, hearing);
    tally_usage(faction, &terms, &quote, cost, hearing);
}
