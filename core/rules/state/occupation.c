#include "core/rules/state/occupation.h"

#include <string.h>

static_assert(A_UNDISPUTED + UNTIL_DEPARTURE == A_UNTIL_DEPARTURE &&
                  A_UNDISPUTED + ALL_QUALIFIERS == A_ALL_QUALIFIERS,
              "lifecycles follow their answers");

static void set_holders(struct tenure *tenure, uint16_t holders)
{
    for (int lifecycle = 0; lifecycle < LIFECYCLES; lifecycle++)
        tenure->holders[lifecycle] = holders;
}

void tenure_start(struct tenure *tenure)
{
    *tenure = (struct tenure){.incumbent = NOBODY};
    set_holders(tenure, NOBODY);
}

/* A tie goes to the incumbent if it is among those tied, and is otherwise unresolved. */
static uint16_t break_tie(uint16_t tied, uint16_t incumbent)
{
    return (incumbent & ~tied) ? tied : incumbent;
}

static uint16_t latest_present(const struct tenure *tenure, struct presence presence)
{
    uint16_t tied = 0;
    uint32_t latest = 0;
    FOR_EACH_BIT (faction, tenure->qualifiers & presence.foreigners) {
        if (tenure->rank[faction] > latest)
            tied = 0;
        if (tenure->rank[faction] >= latest) {
            latest = tenure->rank[faction];
            tied |= BIT(faction);
        }
    }
    return tied ? break_tie(tied, tenure->incumbent) : NOBODY;
}

/* Works out the four lifecycles that follow from this turn's qualifiers. */
void tenure_review(struct tenure *tenure, struct presence presence)
{
    uint16_t qualifiers = tenure->qualifiers;
    if (qualifiers && (!set_only(qualifiers) || presence.foreigners != qualifiers || presence.high))
        tenure->disputed = true;
    uint16_t *holders = tenure->holders;
    if (tenure->unknown) {
        uint16_t anyone = tenure->unknown | qualifiers | NOBODY;
        holders[UNDISPUTED] = holders[FIRST_QUALIFIER] = holders[LATEST_QUALIFIER] =
            holders[ALL_QUALIFIERS] = anyone;
        return;
    }
    holders[UNDISPUTED] = qualifiers | (tenure->disputed || !qualifiers ? NOBODY : 0);
    holders[FIRST_QUALIFIER] = qualifiers ? tenure->first : NOBODY;
    holders[LATEST_QUALIFIER] = latest_present(tenure, presence);
    holders[ALL_QUALIFIERS] = qualifiers ? qualifiers : NOBODY;
}

/* Those in the set qualify at one moment. `previous` breaks a tie for first. */
static void qualify(struct tenure *tenure, uint16_t set, int cause, uint16_t previous)
{
    if (set == 0)
        return;
    if (tenure->qualifiers == 0)
        tenure->first = break_tie(set, previous);
    tenure->qualified[cause] |= set;
    tenure->qualifiers |= set;
    tenure->clock++;
    FOR_EACH_BIT (faction, set)
        tenure->rank[faction] = tenure->clock;
}

void tenure_change(struct tenure *tenure, struct presence presence)
{
    uint16_t sole = presence_sole(presence);
    uint16_t *departure = &tenure->holders[UNTIL_DEPARTURE];
    if (sole)
        *departure = sole;
    else if (*departure & ~presence.foreigners)
        *departure = (*departure & presence.foreigners) | NOBODY;
    qualify(tenure, sole, QUALIFICATION_SOLE, NOBODY);
    tenure_review(tenure, presence);
}

void tenure_decide(struct tenure *tenure, struct presence presence)
{
    if (presence_sole(presence))
        tenure->holders[UNTIL_BOUNDARY] = presence.foreigners;
    else if (presence.natives && !presence.foreigners)
        tenure->holders[UNTIL_BOUNDARY] = NOBODY;
}

void tenure_end_turn(struct tenure *tenure, struct presence presence)
{
    tenure->incumbent = tenure->holders[LATEST_QUALIFIER];
    qualify(tenure, presence.foreigners, QUALIFICATION_TURN_END, NOBODY);
    tenure_review(tenure, presence);
}

void tenure_start_turn(struct tenure *tenure, struct presence presence)
{
    uint16_t previous_first = tenure->holders[FIRST_QUALIFIER];
    tenure->ended_last_turn = tenure->qualified[QUALIFICATION_TURN_END];
    memset(tenure->qualified, 0, sizeof tenure->qualified);
    tenure->qualifiers = tenure->unknown = 0;
    tenure->disputed = false;
    tenure->holders[UNTIL_BOUNDARY] = presence_sole(presence) ? presence.foreigners : NOBODY;
    qualify(tenure, presence.foreigners, QUALIFICATION_TURN_START, previous_first);
    tenure_review(tenure, presence);
}

void tenure_position(struct tenure *tenure, struct presence presence, int listed,
                     bool at_turn_start)
{
    uint16_t sole = presence_sole(presence);
    uint16_t candidates = listed ? (uint16_t)BIT(listed) : presence.foreigners | NOBODY;
    set_holders(tenure, candidates);
    tenure->incumbent = candidates;
    if (at_turn_start) {
        tenure->qualified[QUALIFICATION_TURN_END] = presence.foreigners;
        tenure_start_turn(tenure, presence);
    } else if (!listed) {
        tenure->unknown = presence.foreigners;
    }
    if (sole && (!listed || sole == candidates)) {
        tenure->holders[UNTIL_DEPARTURE] = sole;
        qualify(tenure, sole, QUALIFICATION_SOLE, NOBODY);
    }
    if (listed == 0 || listed == FACTION_NONE) {
        tenure_review(tenure, presence);
        return;
    }
    /* The position's word stands until the world next changes. */
    qualify(tenure, candidates, 0, NOBODY);
    tenure->first = candidates;
    tenure->disputed = false;
    set_holders(tenure, candidates);
    tenure->holders[ALL_QUALIFIERS] = tenure->qualifiers;
}
