#include "core/rules/state/battle.h"

void battle_start(struct battle *battle, const struct battle_event *event,
                  const struct board *board, int32_t seq)
{
    *battle = (struct battle){.place = event->place, .seq = seq};
    for (size_t i = 0; i < LENGTH(battle->sides); i++) {
        const struct side *side = &event->sides.items[i];
        const uint8_t *there = board->counters[event->place][side->faction];
        bool counted = side->normal + side->elite > 0;
        battle->sides[i] = (struct combatant){
            .faction = side->faction,
            .counters = {counted ? side->normal : there[NORMAL],
                         counted ? side->elite : there[ELITE]},
            .counted = counted,
            .promised = plans_any(),
            .dial = -1,
        };
    }
}

int battle_side(const struct battle *battle, int faction)
{
    for (int side = 0; battle->place && side < (int)LENGTH(battle->sides); side++) {
        if (battle->sides[side].faction == faction)
            return side;
    }
    return -1;
}

static void apply_commitment(struct battle *battle, const struct event *event,
                             const struct standing *salusa, int32_t seq)
{
    int faction = event->type == EVENT_INSPECTION ? event->inspection.faction
                  : event->type == EVENT_PROMISE  ? event->promise.faction
                                                  : event->plan.faction;
    int index = battle_side(battle, faction);
    if (index < 0)
        return;
    struct combatant *side = &battle->sides[index];
    if (event->type == EVENT_INSPECTION) {
        side->inspected[event->inspection.cunning] = (struct answer_given){&event->inspection, seq};
    } else if (event->type == EVENT_PROMISE) {
        struct plans promised = plans_promised(&event->promise);
        plans_keep(&side->promised, &promised);
        side->promised_at = seq;
    } else {
        if (!battle->sealed_at) {
            battle->sealed_at = seq;
            battle->salusa_at_seal = *salusa;
        }
        side->sealed = true;
        if (event->type == EVENT_PLAN)
            side->dial = 2 * event->plan.dial + event->plan.half;
    }
}

static void apply_forces(struct battle *battle, const struct forces_event *forces)
{
    if (forces->cause == CAUSE_REINFORCE)
        battle->reinforced = true;
    if (forces->cause != CAUSE_BATTLE && forces->cause != CAUSE_EXPLOSION)
        return;
    battle->over = true;
    /* Losses elsewhere, or of others, belong to a later battle that the log does not describe. */
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        if (move->from != battle->place ||
            (forces->cause == CAUSE_BATTLE && battle_side(battle, move->faction) < 0))
            battle->place = 0;
    }
}

void battle_apply(struct battle *battle, const struct event *event, const struct standing *salusa,
                  int32_t seq)
{
    switch (event->type) {
    case EVENT_INSPECTION:
    case EVENT_PROMISE:
    case EVENT_SEAL:
    case EVENT_PLAN:
        apply_commitment(battle, event, salusa, seq);
        break;
    case EVENT_WINNER:
        battle->winner = event->plan.faction;
        battle->decided_at = seq;
        battle->over = true;
        break;
    case EVENT_POWER:
        if (event->power.power == POWER_FACE_DANCER)
            battle->face_dancer_at = seq;
        break;
    case EVENT_FORCES:
        apply_forces(battle, &event->forces);
        break;
    default:
        break;
    }
}

struct face_dance face_dance_of(const struct forces_event *forces)
{
    struct face_dance dance = {.site = forces->place};
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        int counters = move->normal + move->elite;
        bool dancer = move->faction == FACTION_TLEILAXU;
        if (counters == 0)
            continue;
        if (!dance.site)
            dance.site = dancer ? move->to : move->from;
        if (!dancer) {
            dance.returning |= BIT(move->faction);
            dance.sent_home += counters;
        } else if (move->from != PLACE_TLEILAX || move->to != PLACE_TLEILAX) {
            dance.brought_in += counters;
        }
    }
    return dance;
}
