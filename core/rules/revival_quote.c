/* A revival that is only asked about: how many a faction may take now, and on what terms. */
#include "core/rules/revival.h"

/* How many of its elites the faction may still bring back in this turn. */
static int elites_available(const struct game *game, int faction, const struct revival_terms *terms,
                            struct hearing *hearing)
{
    int room =
        has_elite_limit(game, faction) ? 1 - elites_revived(game, faction, hearing) : COUNTERS;
    return (int)most_of(0, least_of(terms->tanks[ELITE], room));
}

void quote_revival(const struct game *game, const struct event *event, struct hearing *hearing)
{
    struct revival_event asked = event->revival;
    int faction = asked.faction;
    struct revival_terms terms = game_revival_terms(game, faction);
    struct allowance allowance = revival_allowance(game, faction, &terms, hearing);
    int normal = terms.tanks[NORMAL];
    int elite = elites_available(game, faction, &terms, hearing);
    int most = (int)most_of(0, least_of(allowance.limit - allowance.used, normal + elite));
    int most_free = (int)least_of(allowance.free, normal + elite);
    if (most_free > normal && salusa_blocks(&terms, hearing))
        most_free = normal;
    if (most > most_free && !may_buy(game, faction, hearing))
        most = most_free;
    if (normal + elite < least_of(allowance.limit - allowance.used, COUNTERS))
        SAY_FACT(hearing, NO_SEQ, 0, "The Tanks hold %d that %s may take.", normal + elite,
                 faction_title(faction));
    if (terms_have(&terms, EFFECT_TLEILAXU_KARAMA)) {
        SAY_RULE(hearing, RULE_REVIVAL_PREVENTION, game->tleilaxu_karama_at,
                 "Tleilaxu's Karama stops the revivals of %s.", faction_title(faction));
        most = most_free = most_free > 0 && low_counter_survives(game, faction, &terms, hearing);
    }
    /* With no counts given, the quote is for all that it may take, normal counters first. */
    if (asked.normal + asked.elite == 0) {
        asked.normal = (int)least_of(most, normal);
        asked.elite = most - asked.normal;
    }
    judge_ordinary(game, &asked, hearing);
    if (asked.normal > terms.tanks[NORMAL] || asked.elite > terms.tanks[ELITE])
        breach(hearing, RULE_REVIVAL_LIMIT, faction, 0,
               "The Tanks hold only %d normal and %d elite counters of %s.", terms.tanks[NORMAL],
               terms.tanks[ELITE], faction_title(faction));
    hearing->outcome->figures[FIGURE_MOST] = most;
    hearing->outcome->figures[FIGURE_MOST_FREE] = most_free;
}
