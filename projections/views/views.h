/* The rows that the projectors derive. */
#ifndef PROJECTIONS_VIEWS_VIEWS_H
#define PROJECTIONS_VIEWS_VIEWS_H

#include "projections/rows/rows.h"
#include "projections/views/view_table.h"

enum view_use {
    IS_SHOWN = 1,    /* `show` takes its name */
    IS_STORED = 2,   /* `rebuild` keeps its rows */
    IS_FROZEN = 4,   /* a new manifest hashes it; an older one names the views that it has */
    IS_COMPARED = 8, /* by `diff` */
    IS_STATE = 16,   /* how things stand where the fold stops, listed once and with no turns */
};

#define VIEW_ID(id, ...) id,
enum view_id { VIEW_TABLE(VIEW_ID) VIEW_COUNT };

/* The set of views that have each use. */
#define BIT_IF(id, has_use) | ((has_use) != 0) << (id)
#define IF_SHOWN(id, name, row, uses, ...) BIT_IF(id, IS_SHOWN &(uses))
#define IF_STORED(id, name, row, uses, ...) BIT_IF(id, IS_STORED &(uses))
#define IF_FROZEN(id, name, row, uses, ...) BIT_IF(id, IS_FROZEN &(uses))
#define IF_COMPARED(id, name, row, uses, ...) BIT_IF(id, IS_COMPARED &(uses))
#define IF_STATE(id, name, row, uses, ...) BIT_IF(id, IS_STATE &(uses))
enum {
    SHOWN_VIEWS = 0 VIEW_TABLE(IF_SHOWN),
    STORED_VIEWS = 0 VIEW_TABLE(IF_STORED),
    FROZEN_VIEWS = 0 VIEW_TABLE(IF_FROZEN),
    COMPARED_VIEWS = 0 VIEW_TABLE(IF_COMPARED),
    STATE_VIEWS = 0 VIEW_TABLE(IF_STATE),
};

enum { BOOKS_VIEWS = 1 << VIEW_POSTINGS | 1 << VIEW_PURSES | 1 << VIEW_STATEMENT };

enum certainty {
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

struct unchecked_row {
    int32_t seq, turn, phase;
    const char *rule; /* or a matter on which there is none */
    const char *needs;
    uint64_t factions, worlds; /* that it bears on */
    int64_t order;             /* as an audit row's */
};

/* A world as it stands from an event on: a row for each change. */
struct population_row {
    int32_t seq, turn, phase, world, population, side, occupier;
    uint64_t foreigners, candidates;
};

/* Spice that changes hands. An amount that is unresolved is NO_NUMBER. */
struct posting_row {
    int32_t seq, turn, phase, from, to, status;
    const char *reason;
    int64_t due, paid;
    int32_t faction; /* the payee, or the payer of the bank */
    int32_t world;   /* of a receipt */
    bool held;
    bool is_price;   /* to its payer */
    bool is_receipt; /* to its payee */
};

struct purse_row {
    int32_t faction;
    int64_t spice, held, least, most, income, spent;
};

/* A posting as one of its two factions sees it, with that one's balance after it. */
struct statement_row {
    int32_t seq, turn, phase, from, to, status, faction;
    const char *reason;
    int64_t due, paid, balance, least, most;
    bool held;
};

/* Counters, or with no faction a pile. Those that are unlocated have no territory. */
struct map_row {
    int32_t territory, sector, faction, normal, elite, spice;
    bool advisors;
};

/* The `winner` is the recorded one where none is derived, and then nothing has decided it. */
struct battle_row {
    int32_t seq, turn, aggressor, defender, aggressor_total, defender_total;
    int32_t winner, decided_by, bounty, world;
    const char *place;
    uint64_t factions;
};

extern const struct view views[VIEW_COUNT];
extern const struct names view_names; /* those that `show` takes */
extern const struct names certainty_names, decider_names, side_names, verdict_names;

#endif
