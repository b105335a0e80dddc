/* What counters on Arrakis collect: from a pile in the desert, and from a stronghold. */
#include <inttypes.h>

#include "core/rules/rules.h"

enum { ON_FOOT = 2, BY_AIR = 3, NO_LIMIT = INT32_MAX / 4 };

/* What each place pays its holder in Advanced, the richest first. The first two give the rate. */
static const struct {
    int territory, income;
} incomes[] = {{TERRITORY_ARRAKEEN, 2},
               {TERRITORY_CARTHAG, 2},
               {TERRITORY_CISTERN, 2},
               {TERRITORY_TUEKS_SIETCH, 1}};
enum { CITIES = 2 };

/* All that an amount may be, however the vague counters stand. */
struct range {
    int64_t least, most;
};

enum hold { HOLDS_NOT, HOLDS_IF_UNLOCATED, HOLDS_PERHAPS, HOLDS };

/* Whether a faction holds a place in a way that counts for the rate and for its income. */
static enum hold hold_of(const struct game *game, int faction, int territory,
                         struct hearing *hearing)
{
    int spot = spot_at(territory, 0);
    struct headcount own = fighters_at(game, faction, spot);
    enum hold hold = both_kinds(own.least) > 0                                  ? HOLDS
                     : both_kinds(own.most) > fighters_unlocated(game, faction) ? HOLDS_PERHAPS
                     : both_kinds(own.most) > 0                                 ? HOLDS_IF_UNLOCATED
                                                                                : HOLDS_NOT;
    if (!hold || (answer_to(&game->answers, Q_COLLECTION_CONTESTED_STRONGHOLD) == A_COUNTS &&
                  !hearing->trace))
        return hold;
    bool may_contest = false;
    FOR_EACH_BIT (enemy, game->board.factions & ~with_ally(game, faction)) {
        struct headcount theirs = fighters_at(game, enemy, spot);
        may_contest |= both_kinds(theirs.most) > 0;
        if (both_kinds(theirs.least) == 0)
            continue;
        SAY_FACT(hearing, NO_SEQ, 0, "%s holds %s too.", faction_title(enemy),
                 territory_facts[territory].title);
        return ask(hearing, Q_COLLECTION_CONTESTED_STRONGHOLD) == A_COUNTS ? hold : HOLDS_NOT;
    }
    return may_contest && hold == HOLDS && ask(hearing, Q_COLLECTION_CONTESTED_STRONGHOLD) == A_NO
               ? HOLDS_PERHAPS
               : hold;
}

static enum hold best_city(const struct game *game, int faction, struct hearing *hearing)
{
    enum hold best = HOLDS_NOT;
    for (int i = 0; i < CITIES && best != HOLDS; i++) {
        enum hold hold = hold_of(game, faction, incomes[i].territory, hearing);
        best = hold > best ? hold : best;
        if (hold == HOLDS)
            SAY_FACT(hearing, NO_SEQ, 0, "%s holds %s, so each counter takes %d.",
                     faction_title(faction), territory_facts[incomes[i].territory].title, BY_AIR);
    }
    if (!best)
        SAY_FACT(hearing, NO_SEQ, 0,
                 "%s holds neither Arrakeen nor Carthag, so each counter takes %d%s.",
                 faction_title(faction), ON_FOOT,
                 faction == FACTION_IXIANS ? ", and a Cyborg 3" : "");
    return best;
}

static int64_t carried(int faction, const int counters[KINDS], int rate)
{
    return counters[NORMAL] * rate + counters[ELITE] * (faction == FACTION_IXIANS ? BY_AIR : rate);
}

/* One of them may stand in a city instead, to give the others the better rate. */
static int64_t most_with_one_away(int64_t on_foot, int counters)
{
    return most_of(on_foot, (int64_t)BY_AIR * (counters - 1));
}

/* What a faction's counters can take from a pile at that spot. */
static struct range capacity(const struct game *game, int faction, int spot,
                             struct hearing *hearing)
{
    if (!is_known_on_arrakis(game, faction))
        return (struct range){0, NO_LIMIT};
    struct headcount there = fighters_at(game, faction, spot);
    if (!spot_sector(spot) && territory_facts[spot_territory(spot)].sectors)
        there.least[NORMAL] = there.least[ELITE] = 0; /* they may be in another sector */
    int most = both_kinds(there.most);
    SAY_FACT(hearing, NO_SEQ, 0, "%s has %s%d to collect with in %s.", faction_title(faction),
             both_kinds(there.least) < most ? "at most " : "", most, spot_title(spot).text);
    enum hold city = most > 0 ? best_city(game, faction, hearing) : HOLDS_NOT;
    for (int i = 0; i < CITIES && city == HOLDS_IF_UNLOCATED; i++) /* a pile in the city itself */
        city = incomes[i].territory == spot_territory(spot) ? HOLDS_PERHAPS : city;
    int64_t at_most = carried(faction, there.most, city >= HOLDS_PERHAPS ? BY_AIR : ON_FOOT);
    return (struct range){carried(faction, there.least, city == HOLDS ? BY_AIR : ON_FOOT),
                          city == HOLDS_IF_UNLOCATED ? most_with_one_away(at_most, most) : at_most};
}

/* What is left for a faction and its ally at a pile, after what they have taken in this phase. */
struct portion {
    struct range due;
    bool awaits_ally; /* the ally may stand there too, and has not collected yet */
};

/* The ally that shares a pile with the faction, or 0. Both may have counters in its territory. */
static int sharer_with(const struct game *game, int faction, int spot)
{
    int ally = game->board.ally[faction];
    FOR_EACH_BIT (member, ally ? with_ally(game, faction) : 0) {
        if (is_known_on_arrakis(game, member) &&
            both_kinds(fighters_at(game, member, whole_territory(spot)).most) == 0)
            return 0;
    }
    return ally;
}

static struct portion portion_of(const struct game *game, int faction, int spot,
                                 struct hearing *hearing)
{
    const struct ground *ground = ground_at(&game->arrakis, spot);
    const struct gathering *gathering = gathering_at(game, ground);
    int ally = sharer_with(game, faction, spot);
    spot = ground && spot_sector(ground->spot) ? ground->spot : spot;
    struct portion portion = {capacity(game, faction, spot, hearing), false};
    struct range *due = &portion.due;
    if (ally && both_kinds(fighters_at(game, ally, spot).most) > 0) {
        struct range allied = capacity(game, ally, spot, hearing);
        SAY_FACT(hearing, game->allied_at[faction], 0,
                 "Allies divide a pile as they please, so it is their sum that counts.");
        *due = (struct range){due->least + allied.least, due->most + allied.most};
        portion.awaits_ally = !gathering || !(gathering->harvesters[HARVEST_DESERT] & BIT(ally));
        /* What the ally took without naming a place may have been from here. */
        due->least *= !(game->this_phase.placeless_by[HARVEST_DESERT] & BIT(ally));
    }
    int64_t taken = gathering ? gathering->taken[faction] + (ally ? gathering->taken[ally] : 0) : 0;
    if (gathering && gathering->exempt)
        *due = (struct range){0, due->most};
    else
        *due = (struct range){most_of(0, due->least - taken), most_of(0, due->most - taken)};
    if (!ground || !ground->piled_at) {
        due->least = 0;
        return portion;
    }
    SAY_FACT(hearing, ground->piled_at, 0, "%s%d spice lies there.",
             ground->least < ground->most ? "At most " : "", ground->most);
    *due = (struct range){least_of(due->least, ground->least), least_of(due->most, ground->most)};
    return portion;
}

static struct range income_at(const struct game *game, int faction, int territory,
                              struct hearing *hearing)
{
    int income = 0;
    for (size_t i = 0; game->board.advanced && i < LENGTH(incomes); i++)
        income = incomes[i].territory == territory ? incomes[i].income : income;
    const char *title = territory_facts[territory].title;
    SAY_RULE(hearing, RULE_HARVEST_AMOUNT, NO_SEQ, "In %s, holding %s pays %d.",
             game->board.advanced ? "Advanced" : "Basic", title, income);
    if (income == 0 || !is_known_on_arrakis(game, faction))
        return (struct range){0, income};
    enum hold hold = hold_of(game, faction, territory, hearing);
    if (hold == HOLDS || hold == HOLDS_NOT)
        SAY_FACT(hearing, NO_SEQ, 0, "%s %s it.", faction_title(faction),
                 hold ? "holds" : "does not hold");
    return (struct range){hold == HOLDS ? income : 0, hold ? income : 0};
}

/* The most that a faction can have left to collect from that source, wherever its counters stand.
 */
static int64_t most_anywhere(const struct game *game, int faction, int source,
                             struct hearing *hearing)
{
    int counters = 0;
    int64_t most = 0;
    FOR_EACH_BIT (member, fighting_as(game, faction)) {
        struct headcount all = board_headcount(&game->board, member, 0);
        all.most[NORMAL] += member == FACTION_RICHESE; /* a No-Field, which a log may leave out */
        if (!game->complete && !(game->uses.listed_on_arrakis & BIT(member)))
            return NO_LIMIT;
        counters += both_kinds(all.most);
        most += carried(member, all.most, ON_FOOT);
    }
    SAY_FACT(hearing, NO_SEQ, 0, "%s has %d to collect with on all Arrakis.",
             list_factions(hearing, fighting_as(game, faction), "with"), counters);
    most = source == HARVEST_DESERT ? most_with_one_away(most, counters) : 0;
    for (int i = 0; source == HARVEST_STRONGHOLD && i < counters && i < (int)LENGTH(incomes); i++)
        most += game->board.advanced ? incomes[i].income : 0;
    return most_of(0, most - game->this_phase.placeless[source][faction]);
}

static void compare_amount(const struct harvest_event *harvest, struct range due,
                           struct hearing *hearing)
{
    bool exact = due.least == due.most;
    int64_t nearest = most_of(due.least, least_of(due.most, harvest->amount));
    if (exact || nearest != harvest->amount)
        hearing->outcome->figures[FIGURE_COST] = nearest;
    if (nearest == harvest->amount)
        return;
    dispute(hearing,
            (struct finding){.rule = RULE_HARVEST_AMOUNT,
                             .faction = harvest->faction,
                             .recorded = harvest->amount,
                             .derived = exact ? nearest : NO_FIGURE},
            "%s collects %s%" PRId64 " spice %s %s, not %d.", faction_title(harvest->faction),
            exact                       ? ""
            : nearest < harvest->amount ? "at most "
                                        : "at least ",
            nearest, harvest->spot ? "in" : "from",
            harvest->spot                       ? spot_title(harvest->spot).text
            : harvest->source == HARVEST_DESERT ? "the desert"
                                                : "strongholds",
            harvest->amount);
}

static void check_amount(const struct game *game, const struct harvest_event *harvest,
                         struct hearing *hearing)
{
    const char *needs = "the territory and sector of each counter that may collect";
    struct portion portion = {0};
    SAY_IN_GENERAL(hearing, RULE_HARVEST_AMOUNT);
    if (!harvest->spot) {
        portion.due.most = most_anywhere(game, harvest->faction, harvest->source, hearing);
        needs = "its `place`";
    } else if (harvest->source == HARVEST_STRONGHOLD) {
        portion.due = income_at(game, harvest->faction, spot_territory(harvest->spot), hearing);
    } else {
        const struct ground *ground = ground_at(&game->arrakis, harvest->spot);
        portion = portion_of(game, harvest->faction, harvest->spot, hearing);
        needs = ground && ground->piled_at ? needs : "the `pile` that it was taken from";
    }
    struct range due = portion.due;
    /* Too little is found at the ally's harvest, or as the phase closes. */
    bool deferred = portion.awaits_ally && due.least == due.most;
    due.least = portion.awaits_ally && harvest->amount < due.least ? 0 : due.least;
    compare_amount(harvest, due, hearing);
    if (hearing->outcome->figures[FIGURE_COST] == NO_FIGURE && !deferred)
        not_checked(hearing, RULE_HARVEST_AMOUNT, needs);
}

void judge_harvest(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct harvest_event *harvest = &event->harvest;
    const char *who = faction_title(harvest->faction);
    const struct gathering *earlier =
        harvest->spot ? gathering_at(game, ground_at(&game->arrakis, harvest->spot)) : NULL;
    hearing->outcome->figures[FIGURE_COST] = NO_FIGURE;
    if (answer_to(&game->answers, Q_CHARITY_SPICE_PRODUCTION) != A_CLAIMS &&
        harvest->source == HARVEST_DESERT && harvest->amount > 0 &&
        ask(hearing, Q_CHARITY_SPICE_PRODUCTION) == A_HARVESTS)
        add_to_tally(hearing, TALLY_TRIGGERS(TOKEN_SPICE_PRODUCTION), 1);
    if (hearing->exempt)
        return;
    if (!game->phase)
        not_checked(hearing, RULE_HARVEST_PHASE, "a `phase` or a `position` before it");
    if (game->phase && game->phase != PHASE_COLLECTION &&
        ask(hearing, Q_PLAY_OUT_OF_PHASE) == A_REFUSED)
        breach(hearing, RULE_HARVEST_PHASE, harvest->faction, 0,
               "%s collected in %s, not in Collection.", who, phase_title(game->phase));
    else if (earlier && (earlier->harvesters[harvest->source] & BIT(harvest->faction)))
        breach(hearing, RULE_HARVEST_ONCE, harvest->faction, 0,
               "%s already collected in %s in this phase.", who, spot_title(harvest->spot).text);
    else if (harvest->source == HARVEST_OTHER)
        not_checked(hearing, RULE_HARVEST_AMOUNT, "a judge's word on the card or token that paid");
    else
        check_amount(game, harvest, hearing);
}

/* ---- As Collection closes ---- */

static void report_missing(const struct harvest_event *harvest, struct range due,
                           struct hearing *hearing)
{
    bool exact = due.least == due.most;
    if (due.least > 0)
        dispute(hearing,
                (struct finding){.rule = RULE_HARVEST_AMOUNT,
                                 .missing = true,
                                 .faction = harvest->faction,
                                 .recorded = NO_FIGURE,
                                 .derived = exact ? due.least : NO_FIGURE},
                "The log lacks the %s%" PRId64 " spice that %s collects in %s.",
                exact ? "" : "least ", due.least, faction_title(harvest->faction),
                spot_title(harvest->spot).text);
}

void judge_unharvested(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    const struct harvest_event *harvest = hearing->context;
    int faction = harvest->faction;
    if (harvest->source == HARVEST_STRONGHOLD) {
        report_missing(harvest, income_at(game, faction, spot_territory(harvest->spot), hearing),
                       hearing);
        return;
    }
    struct portion portion = portion_of(game, faction, harvest->spot, hearing);
    if (portion.due.least == 0 && portion.due.most > 0 && harvest->amount == NO_FIGURE)
        not_checked(hearing, RULE_HARVEST_AMOUNT,
                    "the territory and sector of each counter that may stand at a pile");
    if (harvest->amount == NO_FIGURE)
        report_missing(harvest, portion.due, hearing);
    else if (portion.due.least > 0 && !game->complete)
        not_checked(hearing, RULE_HARVEST_AMOUNT, "the ally's `harvest` from that pile");
    else if (portion.due.least > 0)
        compare_amount(
            harvest,
            (struct range){portion.due.least + harvest->amount, portion.due.most + harvest->amount},
            hearing);
}

bool pays_its_holder(int territory)
{
    for (size_t i = 0; i < LENGTH(incomes); i++) {
        if (incomes[i].territory == territory)
            return true;
    }
    return false;
}
