/* The events of a log. A zeroed event holds every default, so a flag that defaults to true is kept
 * inverted. Texts are terminated UTF-8, or NULL if absent; they and the lists belong to whoever
 * made the event, usually a game_log's arena. core/event_table.h describes these structs as data.
 */
#ifndef CORE_EVENT_H
#define CORE_EVENT_H

#include <stdbool.h>
#include <stdint.h>

#include "core/territories.h"

/* Permanent numbers, like those of core/names.h. */
enum event_type {
    EVENT_GAME = 1,
    EVENT_POSITION,
    EVENT_PHASE,
    EVENT_END,
    EVENT_FORCES,
    EVENT_SHIPMENT,
    EVENT_REVIVAL,
    EVENT_REVIVAL_REQUEST,
    EVENT_REVIVAL_STOPPED,
    EVENT_EFFECT,
    EVENT_ALLIANCE,
    EVENT_TECH_TOKEN,
    EVENT_CHARITY,
    EVENT_CHOAM_INCOME,
    EVENT_PURCHASE,
    EVENT_HARVEST,
    EVENT_SHARE,
    EVENT_QUALIFICATION,
    EVENT_OCCUPIER,
    EVENT_RECEIPT,
    EVENT_NOTE,
    EVENT_RULING,
    EVENT_CORRECTION,
    EVENT_REWIND,
    EVENT_BATTLE,
    EVENT_INSPECTION,
    EVENT_PROMISE,
    EVENT_SEAL,
    EVENT_PLAN,
    EVENT_WINNER,
    EVENT_POWER,
    EVENT_HAND,
    EVENT_NO_FIELD,
    EVENT_STORM,
    EVENT_PILE,
    EVENT_ADVISORS,
    EVENT_PURSE,
    EVENT_PAYMENT,
    EVENT_SLOTS
};

enum { COUNTERS = 20, MOST_DIAL = 2 * COUNTERS, MOST_STRENGTH = 99, DEFAULT_TLEILAXU_LIMIT = 5 };

/* A number for which 0 and absent differ. */
struct maybe {
    int32_t value;
    bool given;
};

/* Distinct factions, in the order written. */
struct faction_list {
    uint8_t count;
    uint8_t items[FACTION_NONE - 1];
};

/* A list in an event. Each has this layout, so that table-driven code can copy it to a `list`. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        const type *items;                                                                         \
        uint32_t count;                                                                            \
    }

struct list {
    const void *items;
    uint32_t count;
};

/* In a shipment `faction` is 0: the shipper's. Here and below, a spot is 0 unless the place that it
 * goes with is Arrakis. */
struct move {
    int32_t faction, from, to, normal, elite;
    int32_t from_spot, to_spot;
};

struct garrison {
    int32_t faction, place, normal, elite, spot;
};

struct elite_count {
    int32_t faction, count;
};

struct known_occupier {
    int32_t world, faction;
};

/* An answer to a question, both as their canonical words. */
struct setting {
    const char *question;
    const char *answer;
};

/* One side of a battle, with its counters at the site; none given means all that are there. */
struct side {
    int32_t faction, normal, elite;
};

/* What a promise says of the dial or the support: "is 2", "at least 1 and a half". */
struct claim {
    int32_t part, value, test;
    bool half;
};

struct game_event {
    const char *id;
    const char *rules; /* NULL: standard */
    const char *title;
    LIST_OF(struct elite_count) elites;
    int32_t mode;
    struct faction_list factions;
    bool module_off; /* `homeworlds: false` */
    bool complete;
};

struct position_event {
    int32_t turn, phase, rest, rest_spot;
    LIST_OF(struct garrison) forces;
    LIST_OF(struct known_occupier) occupiers;
};

struct phase_event {
    int32_t turn, phase;
};

struct end_event {
    struct faction_list winners;
};

struct forces_event {
    int32_t cause, place, spot;
    LIST_OF(struct move) moves;
};

struct shipment_event {
    int32_t faction, ally_paid, rate, via, special;
    bool karama;
    struct maybe paid;
    LIST_OF(struct move) moves;
};

/* Also a revival_request (request, faction, normal, elite, free_elite) and a revival_stopped. */
struct revival_event {
    const char *request;
    int32_t faction, source, normal, elite, bonus;
    bool leader;
    struct maybe free, free_elite, paid;
};

struct effect_event {
    int32_t effect, faction, target;
    bool ended; /* `active: false` */
    struct maybe limit;
};

struct alliance_event {
    struct faction_list factions;
    bool ended; /* `active: false` */
};

struct tech_token_event {
    int32_t token, faction;
};

struct charity_event {
    int32_t faction, spice;
};

struct purchase_event {
    int32_t faction, seller, paid, ally_paid;
};

struct harvest_event {
    int32_t faction, source, amount, place, spot;
};

struct share_event {
    int32_t faction, world, amount;
};

struct qualification_event {
    int32_t world, faction, cause;
};

struct receipt_event {
    int32_t reason, to, amount, world, from;
};

struct ruling_event {
    const char *rules;
    LIST_OF(struct setting) set;
};

struct correction_event {
    int32_t target;
    bool insert;
    const struct event *event;
};

struct rewind_event {
    int32_t to;
};

struct battle_event {
    int32_t place, spot;
    LIST_OF(struct side) sides;
};

struct inspection_event {
    int32_t faction, part;
    struct maybe value;
    bool half;
    bool cunning;
};

struct promise_event {
    int32_t faction, reply, join;
    LIST_OF(struct claim) claims;
};

/* Also a seal and a winner, which have only the faction. */
struct plan_event {
    int32_t faction, dial;
    bool half, haderach;
    struct maybe support, leader;
    int32_t weapon, defense, bonus, ally_support;
};

struct power_event {
    int32_t power, faction, target, place, spot;
    struct maybe count;
};

struct hand_event {
    int32_t faction, cards;
};

struct no_field_event {
    int32_t place, spot;
    bool ended; /* `active: false` */
};

struct storm_event {
    int32_t sector;
};

struct pile_event {
    int32_t place, spot, amount;
};

struct advisors_event {
    int32_t place, spot;
    bool ended; /* `active: false` */
};

struct purse_event {
    int32_t faction, amount;
    struct maybe held;
};

struct payment_event {
    int32_t from, to, amount, reason;
    struct maybe held; /* given only if it is not what the reason implies: see payment_is_held */
};

/* `game` and `seq` are not here: they are where an event stands, not what it says. */
struct event {
    int32_t type;
    const char *key, *at, *by, *text, *exempt;
    union {
        struct game_event game;
        struct position_event position;
        struct phase_event phase;
        struct end_event end;
        struct forces_event forces;
        struct shipment_event shipment;
        struct revival_event revival;
        struct effect_event effect;
        struct alliance_event alliance;
        struct tech_token_event tech_token;
        struct charity_event charity;
        struct purchase_event purchase;
        struct harvest_event harvest;
        struct share_event share;
        struct qualification_event qualification;
        struct known_occupier occupier;
        struct receipt_event receipt;
        struct ruling_event ruling;
        struct correction_event correction;
        struct rewind_event rewind;
        struct battle_event battle;
        struct inspection_event inspection;
        struct promise_event promise;
        struct plan_event plan;
        struct power_event power;
        struct hand_event hand;
        struct no_field_event no_field;
        struct storm_event storm;
        struct pile_event pile;
        struct advisors_event advisors;
        struct purse_event purse;
        struct payment_event payment;
    };
};

static inline struct maybe given(int32_t value)
{
    return (struct maybe){.value = value, .given = true};
}

/* The ruleset that a header or a ruling names, also inside a correction; else NULL. */
static inline const char *event_ruleset(const struct event *event)
{
    if (event->type == EVENT_CORRECTION && event->correction.event)
        event = event->correction.event;
    if (event->type == EVENT_RULING)
        return event->ruling.rules;
    return event->type == EVENT_GAME ? event->game.rules : NULL;
}

/* Where a shipment ends; a bare No-Field's is Arrakis. */
static inline int shipment_destination(const struct shipment_event *shipment)
{
    return shipment->moves.count > 0 ? shipment->moves.items[0].to : PLACE_ARRAKIS;
}

/* Its spot there: the most exact that any of its moves gives. */
static inline int shipment_spot(const struct shipment_event *shipment)
{
    int spot = 0;
    for (uint32_t i = 0; i < shipment->moves.count; i++) {
        if (!spot_sector(spot) && shipment->moves.items[i].to_spot)
            spot = shipment->moves.items[i].to_spot;
    }
    return spot;
}

/* Whether the spice lies in front of the payee's shield until the Mentat Pause. */
static inline bool payment_is_held(const struct payment_event *payment)
{
    return payment->held.given ? payment->held.value != 0 : payment->reason == PAYMENT_BRIBE;
}

/* Whether what a shipment pays to others follows from the rules' price, rather than its `paid`. */
static inline bool shipment_is_priced(const struct shipment_event *shipment)
{
    return shipment_spot(shipment)
               ? shipment->special != SPECIAL_NEXUS
               : shipment->special == 0 && is_world(shipment_destination(shipment));
}

#endif
