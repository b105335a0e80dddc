/* A world as it stands at one moment, and what follows from that: High or Low, its penalty, its
 * occupier. A standing can be copied, for the rules that look back to when something was played. */
#ifndef CORE_RULES_STATE_STANDING_H
#define CORE_RULES_STATE_STANDING_H

#include "core/rules/hearing/hearing.h"
#include "core/rules/state/occupation.h"

struct standing {
    uint8_t world; /* 0 if the game has no such Homeworld: never High, Low or occupied */
    uint8_t population;
    uint8_t lifecycle_question;
    bool high;      /* by population */
    bool contested; /* some lifecycle gives it an occupier, or may */
    bool assumed;   /* its occupier still rests on a `position` */
    uint16_t holders[LIFECYCLES];
    uint16_t qualifiers;
    uint16_t threshold;
    uint32_t epoch;
    int32_t counted_at;  /* the event that last changed its population */
    int32_t occupied_at; /* and its occupier, under this game's lifecycle */
};

bool standing_has_occupier_in(const struct standing *standing, uint32_t set,
                              struct hearing *hearing);

/* Whether the one occupier, who has the world's half and its powers, is in the set. */
static inline bool occupier_in(const struct standing *standing, uint32_t set,
                               struct hearing *hearing)
{
    return standing->contested && standing_has_occupier_in(standing, set, hearing);
}

static inline bool is_occupied(const struct standing *standing, struct hearing *hearing)
{
    return occupier_in(standing, ALL_FACTIONS, hearing);
}

/* That occupier, or 0. */
int occupier_of(const struct standing *standing, struct hearing *hearing);

/* The set of those who occupy it and collect its spice: several only under `all-qualifiers`. */
uint32_t occupiers_of(const struct standing *standing, struct hearing *hearing);

/* Every possible occupier under the game's answers, without running a rule. `certain` gets those
 * who occupy under every reading if there is no doubt at all, and is otherwise 0. */
uint16_t standing_candidates(const struct standing *standing, const struct rulebook *answers,
                             uint16_t *certain);

bool is_low(const struct standing *standing, struct hearing *hearing);
bool has_high_advantage(const struct standing *standing, struct hearing *hearing);
bool has_low_penalty(const struct standing *standing, struct hearing *hearing);
bool has_low_bonus(const struct standing *home, struct hearing *hearing);

/* Whoever takes half of the native's income, or 0. */
int half_taker(const struct standing *standing, struct hearing *hearing);

#endif
