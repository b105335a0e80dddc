/* The pieces that sentences share, and each family's sentences, which come without a full stop. */
#ifndef REPLAY_RETELL_PHRASES_H
#define REPLAY_RETELL_PHRASES_H

#include "core/base/memory.h"
#include "core/event.h"

/* What stands before that item of a list: nothing, a comma or "and". */
const char *say_between(size_t index, size_t count);

/* A faction, "nobody" or "the bank". */
const char *say_party(int faction);

void say_factions(struct buffer *out, const struct faction_list *factions);
void say_place(struct buffer *out, int place, int spot);
void say_at(struct buffer *out, int place, int spot); /* " on Caladan", " in Carthag"; or nothing */
void say_counters(struct buffer *out, int faction, int normal, int elite);

typedef void sayer(struct buffer *out, const struct event *event);

sayer say_position, say_forces, say_shipment, say_revival, say_revival_request, say_no_field,
    say_advisors;
sayer say_purchase, say_harvest, say_receipt, say_purse, say_payment;
sayer say_battle, say_inspection, say_promise, say_plan;
sayer say_effect, say_power;

#endif
