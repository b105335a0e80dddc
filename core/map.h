/* Where on Arrakis each faction's counters stand, as far as the log says. The board counts all that
 * are on Arrakis; those that no stack here accounts for are unlocated. It is part of the board's
 * state, so equal maps have equal bytes. */
#ifndef CORE_MAP_H
#define CORE_MAP_H

#include "core/event.h"

enum kind { NORMAL, ELITE, KINDS };

/* Counters known to be at a spot. One with no sector holds those whose sector is not known. */
struct stack {
    uint16_t spot;
    uint8_t counters[KINDS];
};

/* One faction's stacks: none empty, in order of their spots, and zeros after the last. */
struct stacks {
    uint16_t count;
    uint8_t located[KINDS];
    /* A vague move is taken to have moved unlocated counters, but may have moved located ones. So
     * up to this many of those may stand anywhere. */
    uint8_t doubted[KINDS];
    struct stack items[COUNTERS];
};

/* Starts as all zeros, and stays so in a game that names no territory. */
struct map {
    uint64_t advisors;       /* the set of territories where Bene Gesserit's are marked so */
    uint64_t maybe_advisors; /* and of those where the log leaves that in doubt */
    uint32_t mapped;         /* the set of factions that have stacks */
    int32_t no_field;        /* the token's spot */
    struct stacks stacks[FACTION_NONE];
};

/* How many counters stand within a spot: for certain, and at the most. */
struct headcount {
    int least[KINDS], most[KINDS];
};

/* `all` are that faction's counters on Arrakis. A spot with no sector is its whole territory, and 0
 * is all of Arrakis. */
struct headcount stacks_count(const struct stacks *stacks, const uint8_t all[KINDS], int spot);

void map_put(struct map *map, int faction, int spot, int normal, int elite);

/* Whether a move says anything of where counters stand, or bears on what is known of it. */
static inline bool map_is_touched(const struct map *map, int faction, const struct move *move)
{
    return (move->from_spot | move->to_spot) != 0 ||
           (move->from == PLACE_ARRAKIS && (map->mapped & BIT(faction)));
}

/* Follows moves that happen at once, or refuses them and stays as it was. `all` are each faction's
 * counters on Arrakis before them, which must cover the moves. `shipper` is as in a shipment. */
enum status map_move(struct map *map, const uint8_t all[][KINDS], int shipper,
                     const struct move *moves, size_t count, struct error *error);

/* Refuses counts that cannot all be within the spot. */
enum status stacks_need(const struct stacks *stacks, const uint8_t all[KINDS], int faction,
                        int spot, const int counts[KINDS], struct error *error);

void map_mark_advisors(struct map *map, const struct advisors_event *advisors);

#endif
