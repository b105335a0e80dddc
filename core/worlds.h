/* What is printed on the components and no ruleset changes. Thresholds, spice and free rates are
 * numbers that one may change, so they are in core/questions.c. */
#ifndef CORE_WORLDS_H
#define CORE_WORLDS_H

#include "core/names.h"

struct world_facts {
    uint8_t native;
    uint8_t bonus_high, bonus_low; /* the natives' battle bonus */
};

struct faction_facts {
    uint8_t home;
    uint8_t elites;
    uint8_t hand_limit;
};

extern const struct world_facts world_facts[PLACE_SLOTS];
extern const struct faction_facts faction_facts[FACTION_SLOTS];

#endif
