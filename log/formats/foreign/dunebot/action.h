/* What a save's `text` says was done. The text holds names, whispers and plans, so only these few
 * numbers outlive it. They are hints: a save after a muted stretch holds more than its action. */
#ifndef LOG_FORMATS_FOREIGN_DUNEBOT_ACTION_H
#define LOG_FORMATS_FOREIGN_DUNEBOT_ACTION_H

#include "core/event.h"

enum deed {
    DEED_UPLOAD, /* a hand-edited state */
    DEED_REWIND,
    DEED_MENU,
    DEED_STEP, /* an advance, or any other button, since many of them advance too */
    DEED_UNMUTE,
    DEED_OTHER,
    DEED_SHIPMENT,
    DEED_PLACED_SHIPMENT, /* the moderator's, with no draft */
    DEED_PLACED_NO_FIELD,
    DEED_AMBASSADOR_SHIPMENT,
    DEED_MOVE,
    DEED_POWER, /* an Ambassador, a Terror token or a worm's ride */
    DEED_WORM,
    DEED_ATOMICS,
    DEED_DEPLOY,
    DEED_REINFORCE,
    DEED_ACCOMPANY,
    DEED_BATTLE,
    DEED_BATTLE_LOSS, /* removed by the moderator */
    DEED_REMOVAL,     /* the same, with no word of a battle */
    DEED_RECRUITS,
    DEED_BUY_FORCES,
    DEED_BUY_CYBORGS,
    DEED_BUY_FOR_ALLY,
    DEED_AWARD_TOP,
    DEED_AWARD,
    DEED_EDIT_FORCES,
    DEED_EDIT_REVIVAL,
    DEED_EDIT_SPICE,
    DEED_REVIVE_LEADER,
    DEED_BRIBE,
    DEED_PAID_DISCARD,
    DEED_TERROR_CHANGE,
};

struct action {
    uint8_t deed;
    uint8_t faction; /* that a command names, or 0 */
    uint8_t payee;   /* of an award */
    bool command;    /* typed rather than pressed */
    bool karama;
    bool unnamed;        /* a bare snapshot, whose deed only the change can show */
    struct maybe reason; /* for the spice that it moves, where no other event accounts for that */
    int32_t number; /* counters bought, normal counters revived, or spice spent; -1 if not given */
};

/* "" is no text at all. */
struct action action_read(const char *text);

#endif
