/* Who has qualified on a world, and who occupies it. All six lifecycles are followed at once, since
 * the question may be open and a `ruling` may change it; each gives a set of candidates, in which
 * FACTION_NONE is nobody, and more than one member means unresolved. */
#ifndef CORE_RULES_STATE_OCCUPATION_H
#define CORE_RULES_STATE_OCCUPATION_H

#include "core/questions.h"

#define NOBODY ((uint16_t)BIT(FACTION_NONE))

/* In the order of their answers, from A_UNDISPUTED. */
enum lifecycle {
    UNDISPUTED,
    UNTIL_DEPARTURE,
    UNTIL_BOUNDARY,
    FIRST_QUALIFIER,
    LATEST_QUALIFIER,
    ALL_QUALIFIERS,
    LIFECYCLES
};

/* Who is on a world, as the board shows it. */
struct presence {
    uint16_t foreigners;
    bool natives;
    bool high;
};

/* A world's record. Sets are of factions, and all but `holders` and `ended_last_turn` are of this
 * turn. */
struct tenure {
    uint16_t holders[LIFECYCLES];
    uint16_t qualified[QUALIFICATION_SLOTS]; /* by cause; [0] is a position's listed occupier */
    uint16_t qualifiers;
    uint16_t ended_last_turn;
    uint16_t unknown;   /* there at a position, with a past that it does not give */
    uint16_t first;     /* the first qualifier's candidates */
    uint16_t incumbent; /* the latest qualifier's candidates at the last boundary */
    bool disputed;
    uint32_t clock;
    uint32_t rank[FACTION_NONE]; /* the clock at each faction's latest qualification */
};

/* The foreigner that is alone on the world, as a set. */
static inline uint16_t presence_sole(struct presence presence)
{
    return presence.natives || !set_only(presence.foreigners) ? 0 : presence.foreigners;
}

void tenure_start(struct tenure *tenure);

/* `listed` is the position's word on it: a faction, FACTION_NONE, or 0 if it has none. */
void tenure_position(struct tenure *tenure, struct presence presence, int listed,
                     bool at_turn_start);

/* The world's counters changed. */
void tenure_change(struct tenure *tenure, struct presence presence);

/* Its threshold moved, and no counter did. */
void tenure_review(struct tenure *tenure, struct presence presence);

/* A shipment came there, or something was caused there. */
void tenure_decide(struct tenure *tenure, struct presence presence);

void tenure_end_turn(struct tenure *tenure, struct presence presence);
void tenure_start_turn(struct tenure *tenure, struct presence presence);

#endif
