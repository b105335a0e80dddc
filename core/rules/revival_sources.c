/* Revival by its source: leaders, the cards and allies that bring counters back outside the quota,
 * and what all of them share. */
#include <inttypes.h>

#include "core/rules/revival.h"

static const struct {
    const char *title;
    int most;
    struct authority authority;
} sources[SOURCE_SLOTS] = {
    [SOURCE_GHOLA] = {"A Ghola", 5, CARD("the Tleilaxu Ghola card")},
    [SOURCE_EMPEROR_KARAMA] = {"The Emperor's Karama", 3, BASE_BOOK(NULL)},
    [SOURCE_EMPEROR_ALLY] = {"The Emperor's help", 3, BASE_BOOK(NULL)},
    [SOURCE_AMBASSADOR] = {"The Ambassador", 4, ECAZ_BOOK(NULL)},
};

bool has_elite_limit(const struct game *game, int faction)
{
    return game->board.advanced && (faction == FACTION_EMPEROR || faction == FACTION_FREMEN);
}

static bool counts_as_elite(int source, struct hearing *hearing)
{
    if (source == SOURCE_EMPEROR_KARAMA)
        return ask(hearing, Q_REVIVAL_KARAMA_ELITE_LIMIT) == A_BINDS;
    return source != SOURCE_GHOLA || ask(hearing, Q_REVIVAL_GHOLA_ELITE_LIMIT) == A_BINDS;
}

int elites_revived(const struct game *game, int faction, struct hearing *hearing)
{
    const struct usage *usage = &game->this_turn.usage[faction];
    return usage->elites +
           (usage->karama_elites && counts_as_elite(SOURCE_EMPEROR_KARAMA, hearing)
                ? usage->karama_elites
                : 0) +
           (usage->ghola_elites && counts_as_elite(SOURCE_GHOLA, hearing) ? usage->ghola_elites
                                                                          : 0);
}

void check_elite_limit(const struct game *game, const struct revival_event *revival,
                       struct hearing *hearing)
{
    if (revival->elite == 0 || !has_elite_limit(game, revival->faction))
        return;
    int total = revival->elite + elites_revived(game, revival->faction, hearing);
    if (total > 1 && counts_as_elite(revival->source, hearing))
        breach(hearing, RULE_REVIVAL_ELITE_LIMIT, revival->faction, 0,
               "One %s may return in a turn, and this makes %d.",
               revival->faction == FACTION_EMPEROR ? "Sardaukar" : "Fedaykin", total);
}

void breach_prevention(const struct game *game, int faction, struct hearing *hearing)
{
    SAY_FACT(hearing, game->tleilaxu_karama_at, 0, "Tleilaxu played their Karama on %s.",
             faction_title(faction));
    breach_against(hearing, RULE_REVIVAL_PREVENTION, faction, BIT(FACTION_TLEILAXU), 0,
                   "Tleilaxu's Karama stops this revival of %s.", faction_title(faction));
}

void pay_tleilaxu(const struct game *game, int reason, int payer, int64_t amount,
                  struct hearing *hearing)
{
    if (amount <= 0 || !board_seats(&game->board, FACTION_TLEILAXU))
        return;
    if (in_force(game, EFFECT_CANCEL_TLEILAXU_INCOME)) {
        SAY_FACT(hearing, game->effect_at[EFFECT_CANCEL_TLEILAXU_INCOME], 0,
                 "A Karama cancelled Tleilaxu's income.");
        return;
    }
    SAY_IN_GENERAL(hearing, RULE_OF_REASON(reason));
    derive_receipt(hearing, reason, 0, payer, FACTION_TLEILAXU, amount);
}

static bool is_prevented(const struct game *game, int faction)
{
    return (game->this_phase.targeted[faction] & BIT(EFFECT_TLEILAXU_KARAMA)) != 0;
}

static void judge_leader(const struct game *game, int faction, struct hearing *hearing)
{
    if (is_prevented(game, faction))
        breach_prevention(game, faction, hearing);
    if (game->this_turn.usage[faction].leaders > 0 && faction != FACTION_TLEILAXU)
        breach(hearing, RULE_REVIVAL_LEADER, faction, 0,
               "%s already revived a leader in this turn.", faction_title(faction));
    SAY_IN_GENERAL(hearing, RULE_REVIVAL_LEADER);
    not_checked(hearing, RULE_REVIVAL_LEADER,
                "a look at the Tanks, for whether this leader may return and at what price");
}

static void check_count(const struct revival_event *revival, int earlier, struct hearing *hearing)
{
    int counters = earlier + revival->normal + revival->elite;
    SAY_CITING(hearing, RULE_REVIVAL_SOURCE, sources[revival->source].authority, NO_SEQ,
               "%s brings back up to %d, outside the limit and the free rate.",
               sources[revival->source].title, sources[revival->source].most);
    if (counters > sources[revival->source].most && counters > earlier)
        breach_against(hearing, RULE_REVIVAL_SOURCE, revival->faction,
                       revival->source == SOURCE_EMPEROR_ALLY ? BIT(FACTION_EMPEROR) : 0, 0,
                       "%s brings back up to %d%s, not %d.", sources[revival->source].title,
                       sources[revival->source].most,
                       revival->source == SOURCE_EMPEROR_ALLY ? " in a turn" : "", counters);
}

static int64_t judge_emperor_ally(const struct game *game, const struct revival_event *revival,
                                  struct hearing *hearing)
{
    int faction = revival->faction;
    if (game->board.ally[faction] != FACTION_EMPEROR)
        breach_against(hearing, RULE_REVIVAL_SOURCE, faction, BIT(FACTION_EMPEROR), 0,
                       "The Emperor buys revivals only for his ally, and is not allied with %s.",
                       faction_title(faction));
    if (is_prevented(game, faction))
        breach_prevention(game, faction, hearing);
    check_count(revival, game->this_turn.usage[faction].from_emperor, hearing);
    check_elite_limit(game, revival, hearing);
    const uint32_t *targeted = game->this_phase.targeted;
    bool prices_differ =
        faction == FACTION_CHOAM || faction == FACTION_TLEILAXU ||
        ((targeted[faction] ^ targeted[FACTION_EMPEROR]) & BIT(EFFECT_TLEILAXU_DISCOUNT));
    int priced = prices_differ && ask(hearing, Q_REVIVAL_EMPEROR_ALLY_PRICE) == A_ALLY
                     ? faction
                     : FACTION_EMPEROR;
    return revival_price(priced, faction,
                         game->this_phase.effects | game->this_phase.targeted[priced],
                         revival->normal, revival->elite, hearing);
}

/* A Ghola, the Ambassador or the Emperor's Karama. */
static void judge_free_source(const struct game *game, const struct revival_event *revival,
                              struct hearing *hearing)
{
    int faction = revival->faction;
    check_count(revival, 0, hearing);
    check_elite_limit(game, revival, hearing);
    if (faction == FACTION_EMPEROR && revival->elite > 0 &&
        has_low_penalty(&game->standings[PLACE_SALUSA_SECUNDUS], hearing) &&
        ask(hearing, Q_REVIVAL_SALUSA_LOW_BLOCKS) == A_ALL_FREE)
        breach(hearing, RULE_REVIVAL_SALUSA, faction, PLACE_SALUSA_SECUNDUS,
               "%s cannot bring back a Sardaukar under Salusa's Low penalty.",
               sources[revival->source].title);
    if (revival->source == SOURCE_EMPEROR_KARAMA &&
        (faction != FACTION_EMPEROR || !game->board.advanced || game->emperor_karama_at))
        breach_against(hearing, RULE_REVIVAL_SOURCE, faction, BIT(FACTION_EMPEROR), 0,
                       "The Emperor's Karama is for his own forces, once, in an Advanced game.");
    if (revival->source == SOURCE_EMPEROR_KARAMA && is_prevented(game, faction) &&
        ask(hearing, Q_REVIVAL_PREVENTION_STOPS_KARAMA) == A_YES)
        breach_prevention(game, faction, hearing);
    if (revival->source != SOURCE_GHOLA)
        return;
    if (is_prevented(game, faction) && ask(hearing, Q_REVIVAL_PREVENTION_STOPS_GHOLA) == A_YES)
        breach_prevention(game, faction, hearing);
    if (board_seats(&game->board, FACTION_TLEILAXU) &&
        ask(hearing, Q_REVIVAL_GHOLA_INCOME) == A_YES)
        pay_tleilaxu(game, REASON_TLEILAXU_GHOLA, FACTION_BANK, 1, hearing);
}

static int64_t as_recorded(const struct game *game, struct maybe recorded)
{
    return is_recorded(game, recorded) ? recorded.value : NO_FIGURE;
}

/* All but the ordinary revival of counters. */
static void judge_other(const struct game *game, const struct revival_event *revival,
                        struct hearing *hearing)
{
    int64_t *figures = hearing->outcome->figures;
    int payer = revival->faction;
    figures[FIGURE_FREE] = figures[FIGURE_COST] = figures[FIGURE_BONUS] = 0;
    figures[FIGURE_RATE] = figures[FIGURE_LIMIT] = NO_FIGURE;
    figures[FIGURE_FREE_USED] = tallied(game, TALLY(revival->faction, TALLY_FREE_USED), hearing);
    switch (revival->source) {
    case SOURCE_NORMAL:
        judge_leader(game, revival->faction, hearing);
        break;
    case SOURCE_EMPEROR_ALLY:
        payer = FACTION_EMPEROR;
        figures[FIGURE_COST] = judge_emperor_ally(game, revival, hearing);
        break;
    case SOURCE_NEXUS:
    case SOURCE_EDIT:
        SAY_FACT(hearing, NO_SEQ, 0,
                 "A revival by a Nexus card or a moderator is taken as recorded.");
        if (revival->source == SOURCE_NEXUS)
            not_checked(hearing, RULE_REVIVAL_SOURCE,
                        "a look at the Nexus card, for how many it brings back and at what price");
        figures[FIGURE_FREE] = revival->leader ? 0 : as_recorded(game, revival->free);
        figures[FIGURE_COST] = as_recorded(game, revival->paid);
        figures[FIGURE_BONUS] = revival->bonus;
        break;
    default:
        judge_free_source(game, revival, hearing);
        figures[FIGURE_FREE] = revival->normal + revival->elite;
        break;
    }
    if (revival->leader || (hearing->exempt && is_recorded(game, revival->paid)))
        figures[FIGURE_COST] = revival->paid.value;
    if (revival->faction != FACTION_TLEILAXU)
        pay_tleilaxu(game, REASON_TLEILAXU_PAYMENT, payer, figures[FIGURE_COST], hearing);
}

static struct finding differing(int rule, const struct revival_event *revival, int recorded,
                                int64_t derived)
{
    return (struct finding){
        .rule = rule, .faction = revival->faction, .recorded = recorded, .derived = derived};
}

static void check_recorded(const struct game *game, const struct revival_event *revival,
                           struct hearing *hearing)
{
    const int64_t *figures = hearing->outcome->figures;
    const char *who = faction_title(revival->faction);
    int counters = revival->normal + revival->elite;
    if (is_misrecorded(game, revival->free, figures[FIGURE_FREE]))
        dispute(hearing,
                differing(RULE_REVIVAL_FREE, revival, revival->free.value, figures[FIGURE_FREE]),
                "Of this revival of %d, %s may take %" PRId64 " free, not %d.", counters, who,
                figures[FIGURE_FREE], revival->free.value);
    if (is_misrecorded(game, revival->paid, figures[FIGURE_COST]))
        dispute(hearing,
                differing(RULE_REVIVAL_PRICE, revival, revival->paid.value, figures[FIGURE_COST]),
                "This revival of %s costs %" PRId64 " spice, not %d.", who, figures[FIGURE_COST],
                revival->paid.value);
    if (revival->bonus != figures[FIGURE_BONUS])
        dispute(hearing,
                differing(RULE_REVIVAL_IX_BONUS, revival, revival->bonus, figures[FIGURE_BONUS]),
                "This revival brings %" PRId64 " bonus Suboids, not %d.", figures[FIGURE_BONUS],
                revival->bonus);
}

void judge_revival(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct revival_event *revival = &event->revival;
    if (revival->source == SOURCE_NORMAL && game->phase != PHASE_REVIVAL)
        breach(hearing, RULE_REVIVAL_PHASE, revival->faction, 0,
               "%s revived in %s, not in Revival.", faction_title(revival->faction),
               phase_title(game->phase));
    if (revival->source == SOURCE_NORMAL && !revival->leader)
        judge_ordinary(game, revival, hearing);
    else
        judge_other(game, revival, hearing);
    if (revival->faction == FACTION_FREMEN)
        add_to_tally(hearing, TALLY(FACTION_FREMEN, TALLY_DEPLOYABLE), revival->elite);
    if (!revival->leader)
        check_recorded(game, revival, hearing);
}
