/* A bare snapshot comes without the words of its action, and others may be missing before it. So a
 * deed is named here only where the change bears its marks, and whoever tells it still asks that it
 * explain every counter and every balance. */
#include "log/formats/foreign/dunebot/infer_events.h"

enum { CYBORG_PRICE = 3 };

static bool spice_moved(const struct inference *inference)
{
    return inference_misfits(inference, &(struct gains){0}) != 0;
}

static bool map_changed(const struct inference *inference)
{
    const struct snapshot *before = inference->before;
    const struct snapshot *after = inference->after;
    return inference->moves.count > 0 || before->no_field.sector != after->no_field.sector ||
           memcmp(before->atlas.posts, after->atlas.posts, sizeof after->atlas.posts) != 0;
}

static bool held_rose(const struct inference *inference)
{
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        if (inference->after->seats[faction].held > inference->before->seats[faction].held)
            return true;
    }
    return false;
}

/* Suboids that come with Cyborgs are their bonus only if the price is that of the Cyborgs. */
static enum deed guess_revival(const struct inference *inference, int32_t *number)
{
    const struct move *first = &inference->moves.items[0];
    int price = -inference->gains.of[first->faction];
    if (inference->after->gholas_discarded > inference->before->gholas_discarded)
        return spice_moved(inference) ? DEED_OTHER : DEED_MENU;
    if (inference->before->step != STEP_REVIVAL || !spice_moved(inference))
        return DEED_OTHER;
    *number = 0;
    for (uint32_t i = 0; i < inference->moves.count; i++)
        *number += inference->moves.items[i].normal + inference->moves.items[i].elite;
    if (first->faction != FACTION_EMPEROR && inference->gains.of[FACTION_EMPEROR] < 0)
        return price == 0 ? DEED_BUY_FOR_ALLY : DEED_OTHER;
    if (first->faction != FACTION_IXIANS || first->elite == 0)
        return DEED_BUY_FORCES;
    *number = first->elite;
    int full = first->elite * CYBORG_PRICE;
    return price == full || price == half_up(full) ? DEED_BUY_CYBORGS : DEED_OTHER;
}

/* Counters that move for nothing. */
static enum deed guess_free_move(const struct inference *inference)
{
    const struct move *first = inference->moves.count > 0 ? &inference->moves.items[0] : NULL;
    int phase = inference->before->phase;
    if (phase == PHASE_SHIPMENT)
        return first && first->faction == FACTION_BENE_GESSERIT ? DEED_ACCOMPANY : DEED_MOVE;
    if (phase == PHASE_REVIVAL && first)
        return DEED_DEPLOY;
    return phase == PHASE_BATTLE && first ? DEED_REINFORCE : DEED_STEP;
}

static enum deed guess_deed(const struct inference *inference, struct action *action)
{
    const struct snapshot *before = inference->before;
    const struct snapshot *after = inference->after;
    const struct move *first = inference->moves.count > 0 ? &inference->moves.items[0] : NULL;
    bool stepped = before->step != after->step || before->sub_phase != after->sub_phase;
    if (before->turn == 0 || revivals_are_free(inference) || (action->command && stepped))
        return DEED_STEP;
    if (held_rose(inference) && spice_moved(inference) && !first)
        return DEED_BRIBE;
    if (action->command && before->fight.published && !first && spice_moved(inference))
        return DEED_EDIT_SPICE;
    if (action->command && after->leaders_dead < before->leaders_dead)
        return DEED_REVIVE_LEADER;
    if (action->command)
        return battles_take_losses(inference) ? DEED_REMOVAL : DEED_OTHER;
    if (first && first->from == PLACE_TANKS)
        return guess_revival(inference, &action->number);
    if (before->phase == PHASE_SHIPMENT && shipments_shipper(inference) && map_changed(inference))
        return DEED_SHIPMENT;
    if (before->fight.published && after->fight.published && first && first->to == PLACE_TANKS)
        return DEED_BATTLE;
    if (after->terrors + 1 == before->terrors && before->phase == PHASE_COLLECTION)
        return DEED_TERROR_CHANGE;
    return map_changed(inference) && (stepped || !spice_moved(inference))
               ? guess_free_move(inference)
               : DEED_STEP;
}

struct action guess_action(const struct inference *inference)
{
    struct action action = {
        .unnamed = true,
        .number = -1,
        .command = inference->after->mod_commands > inference->before->mod_commands,
        .karama = inference->after->karamas_discarded > inference->before->karamas_discarded};
    action.deed = (uint8_t)guess_deed(inference, &action);
    if (action.deed == DEED_BRIBE)
        action.reason = given(PAYMENT_BRIBE);
    return action;
}
