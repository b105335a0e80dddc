/* The rows that the projectors derive. */
#ifndef PROJECTIONS_VIEWS_VIEWS_H
#define PROJECTIONS_VIEWS_VIEWS_H

#include "projections/rows/rows.h"

enum view_id {
    VIEW_OCCUPATION,
    VIEW_QUALIFICATIONS,
    VIEW_RECEIPTS,
    VIEW_REVIVALS,
    VIEW_BOARD,
    VIEW_WORLDS,
    VIEW_AUDIT,
    VIEW_POPULATION, /* for timelines; it follows from the others, so it is not stored or frozen */
    VIEW_COUNT
};

#define KEPT_VIEWS (BIT(VIEW_POPULATION) - 1)

enum row_status {
    CERTAINTY_OCCUPIED = 1,
    CERTAINTY_SETTLED,
    CERTAINTY_PROVISIONAL,
    CERTAINTY_UNRESOLVED,
    CERTAINTY_SLOTS
};
enum world_side { SIDE_HIGH = 1, SIDE_LOW, SIDE_SLOTS };
enum verdict {
    VERDICT_WRONG = 1,
    VERDICT_MISSING,
    VERDICT_ILLEGAL,
    VERDICT_UNRESOLVED,
    VERDICT_SLOTS
};

struct occupation_row {
    int32_t world, faction, status;
    int32_t from_seq, from_turn, to_seq, to_turn;
    uint64_t candidates; /* of an unresolved span */
};

struct qualification_row {
    int32_t seq, turn, world, faction, cause;
};

struct receipt_row {
    int32_t seq, turn, phase, reason, world, from, to, status;
    int64_t amount;
};

struct revival_row {
    int32_t seq, turn, phase, faction, source, normal, elite;
    bool leader;
    int32_t free, cost, bonus, rate, limit, used, free_used;
};

struct board_row {
    int32_t faction, place, normal, elite;
};

struct world_row {
    int32_t world, native, population, side, occupier;
    uint64_t effects;      /* those that hold */
    uint64_t open_effects; /* those that hold under some readings only */
    uint64_t candidates;   /* of an unresolved occupier */
};

struct audit_row {
    int32_t seq, turn, phase, verdict, rule, faction, world;
    struct value recorded, derived;
    const char *message;
    int32_t reason; /* of the receipt that it is about */
    int32_t origin; /* the seq whose line holds the event: a correction's, if one supplied it */
    int64_t order;  /* its event's place in the corrected log */
};

/* A world as it stands from an event on: a row for each change. */
struct population_row {
    int32_t seq, turn, phase, world, population, side, occupier;
    uint64_t foreigners, candidates;
};

extern const struct view views[VIEW_COUNT];
extern const struct names view_names; /* those that `show` takes */
extern const struct names certainty_names, side_names, verdict_names;

#endif
