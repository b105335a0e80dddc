/* What the rules know of a game at one point of its corrected log. It holds facts only, or tallies
 * of outcomes; the rules read it and the functions here move it on. */
#ifndef CORE_RULES_STATE_GAME_H
#define CORE_RULES_STATE_GAME_H

#include "core/board.h"
#include "core/rules/state/arrakis.h"
#include "core/rules/state/battle.h"
#include "core/rules/state/standing.h"
#include "core/rules/state/uses.h"
#include "core/worlds.h"

/* A faction's tallies: first those of a turn, then those of a phase. */
enum tally_kind {
    TALLY_FREE_USED,
    TALLY_FREE_REVIVALS, /* ordinary revivals with anything free in them */
    TALLY_PAID_NORMAL,   /* bought counters that could have been free, and their price */
    TALLY_PAID_ELITE,
    TALLY_PAID_SPICE,
    TURN_TALLIES,
    TALLY_DEPLOYABLE = TURN_TALLIES, /* of its latest revival */
    TALLY_RECEIVED,                  /* shares from its ally */
    TALLY_RECEIVED_HALVES,
    TALLY_FIRST_INCOME, /* for each world, what it paid less what was shared */
    TALLY_KINDS = TALLY_FIRST_INCOME + WORLD_SLOTS - 1
};

#define TALLY(faction, kind) ((faction)*TALLY_KINDS + (kind))
#define TALLY_INCOME(faction, world) TALLY(faction, TALLY_FIRST_INCOME - 1 + (world))
#define TALLY_TRIGGERS(token) TALLY_INCOME(0, token) /* plays that make a tech token pay */
static_assert(TOKEN_SLOTS <= (int)WORLD_SLOTS, "tokens borrow the worlds' tallies of no faction");

/* What a faction has taken by ordinary revival in a turn. */
struct taken {
    int32_t turn;
    int32_t counters, bonus;
    struct tally free;
};

/* All that a revival's quote depends on. A request keeps a copy, and so does Recruits. */
struct revival_terms {
    struct taken taken;
    struct standing home, salusa;
    uint32_t effects; /* those on everyone and those on this faction */
    uint8_t raised_limit;
    uint8_t tanks[KINDS];
};

struct request {
    const struct revival_event *asked;
    int32_t seq;
    struct revival_terms terms;
};

struct latest_revival {
    int32_t seq; /* 0: none in this phase */
    int32_t deployed;
    struct standing before, after;
};

struct usage {
    int32_t counters, bonus; /* of ordinary revivals */
    int32_t leaders;
    int32_t prevented; /* ordinary counters that came despite a prevention */
    int32_t from_emperor;
    int32_t elites, karama_elites, ghola_elites;
    int32_t shipments, shipped_at;
    int32_t claims;
    uint32_t price_effects; /* those in force at its latest ordinary revival */
};

struct harvests {
    int64_t all, desert;
    int64_t all_halves, desert_halves; /* each harvest halved apart */
};

/* What a turn's start clears. */
struct turn_state {
    struct usage usage[FACTION_NONE];
    const struct shipment_event *latest_shipment;
    int32_t shipped_at, advisors;
    int32_t terror_changes;
    struct turn_uses uses;
};

/* What a phase's close clears. */
struct phase_state {
    uint32_t effects;
    uint32_t targeted[FACTION_NONE];
    uint8_t raised_limit[FACTION_NONE];
    struct harvests fremen, harkonnen;
    int64_t given_back; /* Southern Hemisphere's spice that was shared with Fremen */
    int32_t cyborgs_lost, ixian_site, ixian_losses_at; /* in the latest battle with Ixian losses */
    int32_t vacancies, face_dance_site;                /* left by the latest Face Dance */
    uint32_t placeless_by[HARVEST_SLOTS];              /* who has a harvest with no `place`, */
    int64_t placeless[HARVEST_SLOTS][FACTION_NONE];    /* and how much it came to */
    int32_t blast_at[WORLD_SLOTS];                     /* a world's first explosion, */
    uint16_t spared[WORLD_SLOTS]; /* and the foreigners that its losses have left there */
    struct phase_uses uses;
};

struct game {
    struct board board;
    struct rulebook answers;
    struct doubts doubts;
    bool complete;
    int32_t seq, turn, phase; /* these pass through what the log skips; the board's do not */

    uint32_t homeworlds; /* the set of worlds, if the module is on */
    uint32_t active;     /* those with foreigners or any record of them */
    uint32_t epoch;
    struct standing standings[WORLD_SLOTS];
    struct tenure tenures[WORLD_SLOTS];
    uint16_t foreigners[WORLD_SLOTS];

    struct turn_state this_turn;
    struct phase_state this_phase;
    bool phase_touched; /* `this_phase` is not all zeros */
    uint32_t tallied;   /* the factions, and 0, with tallies of this phase */
    struct tally tallies[FACTION_NONE * TALLY_KINDS];
    int32_t effect_at[EFFECT_SLOTS];
    struct standing tleilax_at_opening;
    struct standing junction_when_high; /* in this phase; its `world` is 0 if it has not been */
    struct latest_revival fremen_revival, tleilaxu_revival;
    struct standing salusa_before; /* the latest revival */

    uint8_t token_holders[TOKEN_SLOTS];
    uint8_t hands[FACTION_NONE];
    int32_t allied_at[FACTION_NONE]; /* the latest `alliance` that names it */
    uint32_t asked_by_tupile;
    struct game_uses uses;
    int32_t emperor_karama_at, tleilaxu_karama_at; /* 0: not used */
    struct request *requests;
    size_t request_count, request_capacity;

    /* Last, as no part of these is read before it is set. */
    struct revival_terms before_recruits[FACTION_NONE];
    struct battle battle;
    struct arrakis arrakis;
};

void game_clear(struct game *game);
void game_free(struct game *game);

/* Applies an event that the rules have heard, but for what it does to time, which the caller drives
 * with the functions below. Refuses what the board check refuses. */
enum status game_apply(struct game *game, const struct event *event, struct error *error);
enum status game_apply_as(struct game *game, const struct event *event, int type,
                          struct error *error);

void game_open_phase(struct game *game, int phase);
void game_close_phase(struct game *game);
void game_end_turn(struct game *game);
void game_start_turn(struct game *game);

/* Call after changing `answers` from `before`. */
void game_review(struct game *game, const struct rulebook *before);

struct revival_terms game_revival_terms(const struct game *game, int faction);
const struct request *game_request(const struct game *game, const char *name); /* or NULL */

static inline bool in_force(const struct game *game, int effect)
{
    return (game->this_phase.effects & BIT(effect)) != 0;
}

static inline const struct standing *home_of(const struct game *game, int faction)
{
    return &game->standings[faction_facts[faction].home];
}

static inline bool is_own_world(int faction, int place)
{
    return is_world(place) && world_facts[place].native == faction;
}

static inline uint32_t own_worlds(int faction)
{
    return BIT(faction_facts[faction].home) |
           (faction == FACTION_EMPEROR ? BIT(PLACE_SALUSA_SECUNDUS) : 0);
}

/* A faction and its ally, as a set. */
static inline uint32_t with_ally(const struct game *game, int faction)
{
    return (BIT(faction) | BIT(game->board.ally[faction])) & ALL_FACTIONS;
}

/* The side of the latest battle that a faction or its ally is on, or -1. */
static inline int side_with(const struct game *game, int faction)
{
    int own = battle_side(&game->battle, faction);
    return own >= 0 || !game->board.ally[faction]
               ? own
               : battle_side(&game->battle, game->board.ally[faction]);
}

/* A faction, with its ally if one of them is Ecaz: those two fight as one. */
static inline uint32_t fighting_as(const struct game *game, int faction)
{
    uint32_t pair = with_ally(game, faction);
    return pair & BIT(FACTION_ECAZ) ? pair : BIT(faction) & ALL_FACTIONS;
}

/* Whether the faction or its ally occupies a world. */
bool side_occupies(const struct game *game, int world, int faction, struct hearing *hearing);

static inline struct presence game_presence(const struct game *game, int world)
{
    uint32_t present = board_present(&game->board, world);
    uint32_t native = BIT(world_facts[world].native);
    return (struct presence){(uint16_t)(present & ~native), (present & native) != 0,
                             game->standings[world].high};
}

static inline int64_t tallied(const struct game *game, int tally, struct hearing *hearing)
{
    return tally_read(&game->doubts, game->tallies[tally], &hearing->reading);
}

static inline struct tally *game_tally(struct game *game, int tally)
{
    game->tallied |= BIT(tally / TALLY_KINDS);
    return &game->tallies[tally];
}

/* For core/rules/state/game.c: the worlds' side of moving on. */
void worlds_start(struct game *game);
void worlds_position(struct game *game, const struct position_event *position);
void worlds_observe(struct game *game, uint32_t changed, int decided);

#endif
