/* What has been used of the powers that may be used only so often, and what a battle has left for
 * the plays that follow it. An exempt play uses up nothing. */
#ifndef CORE_RULES_STATE_USES_H
#define CORE_RULES_STATE_USES_H

#include "core/board.h"

/* The latest battle of the phase, which the log describes or shows by its losses alone. */
struct aftermath {
    int32_t place, spot;      /* the spot is a whole territory, or 0 */
    int32_t losses_at;        /* 0: none are written */
    int32_t counted[2];       /* the factions whose counters the `battle` event gave, or 0 */
    int16_t left[2][KINDS];   /* those counters, after what has come and gone since */
    uint32_t traitor_callers; /* sets of factions */
    uint32_t duke_holders, with_haderach;
    int32_t voice_at, reinforced_at, choice_at;
    int32_t dancer_at, dancer_target;
    bool danced; /* the survivors have gone home */
};

struct phase_uses {
    struct aftermath aftermath;
    uint32_t hands_known; /* the factions whose `hands` follow from a count in this phase */
    int32_t hands[FACTION_NONE];
    int32_t harkonnen_purchases, extra_cards;
    int32_t discard_at; /* the Emperor's, until a sale shows that Bidding went on */
    uint32_t lifted;    /* the places that a No-Field has left */
};

struct turn_uses {
    uint8_t powers[POWER_SLOTS];
    uint32_t cunning; /* the factions that played it */
    int32_t emperor_moved_at, transferred_at, choam_income_at;
    int32_t shipment_phase; /* of the latest */
    bool no_field_shipped;  /* and not yet placed */
};

struct game_uses {
    uint32_t on_arrakis;        /* the factions that the log has ever put there */
    uint32_t listed_on_arrakis; /* and those that its `position` lists there */
    uint32_t held_ecaz;         /* those that have occupied that world under every reading */
    uint32_t extra_cards;       /* those whose latest `hand` held Tupile's */
    bool ixian_karama;
};

struct game;

/* Notes an event that the board has just taken. */
void uses_apply(struct game *game, const struct event *event, int type);

/* Whether the board's count of a faction on Arrakis is the log's word, and no mere default. */
bool is_known_on_arrakis(const struct game *game, int faction);

/* Bounds on a faction's counters of either kind at a place, or within a spot of Arrakis. */
struct bounds {
    int least, most, most_normal;
};

struct bounds counters_at(const struct game *game, int faction, int place, int spot);

/* The same, narrowed to the survivors of the latest battle if it was there. */
struct bounds survivors_at(const struct game *game, int faction, int place, int spot);

/* Whether two places, each with its spot, are for certain not the same world or territory. */
static inline bool is_elsewhere(int place, int spot, int other_place, int other_spot)
{
    return place != other_place ||
           (spot && other_spot && spot_territory(spot) != spot_territory(other_spot));
}

#endif
