#include "core/rules/state/standing.h"

static enum lifecycle lifecycle_of(const struct standing *standing, struct hearing *hearing)
{
    return (enum lifecycle)(ask(hearing, standing->lifecycle_question) - A_UNDISPUTED);
}

static void say_occupier(const struct standing *standing, uint16_t holders, struct hearing *hearing)
{
    const char *world = place_title(standing->world);
    if (standing->assumed)
        SAY_ASSUMED(hearing, standing->occupied_at, standing->world,
                    "The position has no history, so %s's occupier is taken from it.", world);
    if (holders == NOBODY)
        SAY_OCCUPIER(hearing, NO_SEQ, standing->world, "Nobody occupies %s.", world);
    else
        SAY_OCCUPIER(hearing, standing->occupied_at, standing->world,
                     set_only(holders) ? "%s's occupier is %s." : "%s's occupier could be %s.",
                     world, list_factions(hearing, holders, "or"));
}

bool standing_has_occupier_in(const struct standing *standing, uint32_t set,
                              struct hearing *hearing)
{
    enum lifecycle lifecycle = lifecycle_of(standing, hearing);
    uint16_t holders = standing->holders[lifecycle];
    if (hearing->trace)
        say_occupier(standing, holders, hearing);
    if ((holders & set) == 0 || (holders & ~set) == 0)
        return (holders & set) != 0;
    struct term term = {occupier_key(standing->epoch, lifecycle, standing->world), holders,
                        (uint16_t)(holders & set)};
    return reading_holds(&hearing->reading, term);
}

int occupier_of(const struct standing *standing, struct hearing *hearing)
{
    if (!is_occupied(standing, hearing))
        return 0;
    FOR_EACH_BIT (faction, standing->holders[lifecycle_of(standing, hearing)] & ALL_FACTIONS) {
        if (occupier_in(standing, BIT(faction), hearing))
            return faction;
    }
    return 0;
}

uint32_t occupiers_of(const struct standing *standing, struct hearing *hearing)
{
    if (!standing->contested)
        return 0;
    uint32_t joint = lifecycle_of(standing, hearing) == ALL_QUALIFIERS ? standing->qualifiers : 0;
    if (joint && joint == standing->holders[ALL_QUALIFIERS]) {
        SAY_OCCUPIER(hearing, standing->occupied_at, standing->world,
                     "%s qualified on %s this turn.", list_factions(hearing, joint, "and"),
                     place_title(standing->world));
        return joint;
    }
    return (joint | BIT(occupier_of(standing, hearing))) & ALL_FACTIONS;
}

uint16_t standing_candidates(const struct standing *standing, const struct rulebook *answers,
                             uint16_t *certain)
{
    int32_t answer = answer_to(answers, standing->lifecycle_question);
    uint16_t candidates = 0;
    bool settled = true;
    for (int lifecycle = 0; standing->contested && lifecycle < LIFECYCLES; lifecycle++) {
        uint16_t holders = standing->holders[lifecycle];
        if (answer != ANSWER_OPEN && answer != A_UNDISPUTED + lifecycle)
            continue;
        settled &= (set_only(holders) ||
                    (lifecycle == ALL_QUALIFIERS && holders == standing->qualifiers)) &&
                   (candidates == 0 || candidates == holders);
        candidates |= holders;
    }
    if (candidates == 0)
        candidates = NOBODY;
    *certain = settled ? candidates : 0;
    return candidates;
}

static bool has_enough(const struct standing *standing, struct hearing *hearing)
{
    if (hearing->trace) {
        ask(hearing, Q_HIGH(standing->world));
        SAY(hearing,
            STEP(STEP_RULE, RULE_WORLD_SIDE, NO_QUESTION, .basis = standing->counted_at,
                 .world = standing->world),
            "%s has %d of its %s and needs %d to be High, so it is %s.",
            place_title(standing->world), standing->population,
            standing->world == PLACE_SALUSA_SECUNDUS ? "Sardaukar" : "natives", standing->threshold,
            standing->high ? "High" : "Low");
    }
    return standing->high;
}

/* The question is asked only of an occupied world. */
static bool occupied_and(const struct standing *standing, int question, int32_t answer,
                         struct hearing *hearing)
{
    return is_occupied(standing, hearing) && ask(hearing, question) == answer;
}

/* No printed rule hints at this one, so under its standard answer the trace does not mention it. */
static bool is_forced_low(const struct standing *standing, struct hearing *hearing)
{
    return answer_to(hearing->answers, Q_OCCUPATION_COUNTS_AS_LOW) != A_NO &&
           occupied_and(standing, Q_OCCUPATION_COUNTS_AS_LOW, A_YES, hearing);
}

bool is_low(const struct standing *standing, struct hearing *hearing)
{
    return standing->world && (!has_enough(standing, hearing) || is_forced_low(standing, hearing));
}

bool has_high_advantage(const struct standing *standing, struct hearing *hearing)
{
    return standing->world && !is_low(standing, hearing) &&
           !occupied_and(standing, Q_OCCUPATION_KEEPS_HIGH, A_NO, hearing);
}

bool has_low_penalty(const struct standing *standing, struct hearing *hearing)
{
    if (is_low(standing, hearing))
        return true;
    if (!occupied_and(standing, Q_OCCUPATION_KEEPS_LOW_PENALTY, A_YES, hearing))
        return false;
    SAY(hearing,
        STEP(STEP_RULE, RULE_WORLD_LOW_PENALTY, NO_QUESTION, .basis = NO_SEQ,
             .world = standing->world),
        "%s keeps its Low penalty while it is occupied.", place_title(standing->world));
    return true;
}

bool has_low_bonus(const struct standing *home, struct hearing *hearing)
{
    return is_low(home, hearing) &&
           !(home->world == PLACE_TUPILE &&
             occupied_and(home, Q_OCCUPATION_TUPILE_ENDS_LOW_BONUS, A_YES, hearing));
}

int half_taker(const struct standing *standing, struct hearing *hearing)
{
    return standing->contested && has_low_penalty(standing, hearing)
               ? occupier_of(standing, hearing)
               : 0;
}
