/* What the rules of the powers share. holders.c says who has a power; the other files hold each to
 * the rest of its text. */
#ifndef CORE_RULES_POWERS_POWERS_H
#define CORE_RULES_POWERS_POWERS_H

#include "core/rules/rules.h"

typedef void condition_function(const struct game *game, const struct power_event *use,
                                struct hearing *hearing);

/* holders.c. Each finds fault, and then returns false. */
bool check_holder(const struct game *game, const struct power_event *use, struct hearing *hearing);
bool check_native_call(int faction, int site, const char *called, struct hearing *hearing);
bool check_protection(const struct game *game, int world, int user, int target, const char *power,
                      struct hearing *hearing);

/* calls.c and face_dance.c */
condition_function check_voice, check_traitor, check_face_dancer;

/* ecaz.c */
condition_function check_ally_choice, check_duke, check_victory;

/* hands.c */
condition_function check_extra_card, check_discard;

/* Whether a play at that place, or at none, belongs to the latest `battle`. */
static inline bool is_at_battle(const struct game *game, int place, int spot)
{
    const struct aftermath *after = &game->this_phase.uses.aftermath;
    return game->battle.place && game->battle.place == after->place &&
           (!place || !is_elsewhere(place, spot, after->place, after->spot));
}

#endif
