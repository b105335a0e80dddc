#include "core/rules/state/game.h"

static struct phase_uses *phase_uses(struct game *game)
{
    game->phase_touched = true;
    return &game->this_phase.uses;
}

bool is_known_on_arrakis(const struct game *game, int faction)
{
    return game->complete || (game->uses.on_arrakis & BIT(faction));
}

struct bounds counters_at(const struct game *game, int faction, int place, int spot)
{
    if (place != PLACE_ARRAKIS) {
        int count = board_count(&game->board, faction, place);
        return (struct bounds){count, count, game->board.counters[place][faction][NORMAL]};
    }
    if (!is_known_on_arrakis(game, faction))
        return (struct bounds){0, COUNTERS, COUNTERS};
    struct headcount there = board_headcount(&game->board, faction, whole_territory(spot));
    return (struct bounds){spot ? there.least[NORMAL] + there.least[ELITE] : 0,
                           there.most[NORMAL] + there.most[ELITE], there.most[NORMAL]};
}

static int clamp(int value, int most)
{
    return value < 0 ? 0 : value > most ? most : value;
}

struct bounds survivors_at(const struct game *game, int faction, int place, int spot)
{
    const struct aftermath *after = &game->this_phase.uses.aftermath;
    bool latest = !is_elsewhere(place, spot, after->place, after->spot);
    /* Losses alone do not show that a play with no territory follows their battle, and no other. */
    bool located = latest && !spot && game->battle.place;
    struct bounds bounds = counters_at(game, faction, place, located ? after->spot : spot);
    if (place != PLACE_ARRAKIS)
        return bounds;
    for (size_t i = 0; latest && i < LENGTH(after->counted); i++) {
        if (after->counted[i] != faction)
            continue;
        bounds.most_normal = clamp(after->left[i][NORMAL], bounds.most_normal);
        bounds.least = bounds.most =
            clamp(after->left[i][NORMAL] + after->left[i][ELITE], bounds.most);
    }
    /* Without its `battle`, a storm may have kept some out of it; without losses, any may be dead.
     */
    if (!latest || battle_side(&game->battle, faction) < 0 || !after->losses_at)
        bounds.least = 0;
    return bounds;
}

static void note_battle(struct game *game, const struct battle_event *battle)
{
    struct aftermath *after = &phase_uses(game)->aftermath;
    *after = (struct aftermath){.place = battle->place, .spot = whole_territory(battle->spot)};
    for (size_t i = 0; i < LENGTH(after->counted); i++) {
        const struct side *side = &battle->sides.items[i];
        after->counted[i] = side->normal + side->elite > 0 ? side->faction : 0;
        after->left[i][NORMAL] = (int16_t)side->normal;
        after->left[i][ELITE] = (int16_t)side->elite;
    }
    game->this_phase.ixian_site = 0;
}

/* Losses begin a battle of their own, unless they can be more of the latest one's. */
static void note_losses(struct game *game, const struct forces_event *forces)
{
    if (forces->moves.count == 0)
        return;
    const struct move *first = &forces->moves.items[0];
    int place = forces->place ? forces->place : first->from;
    int spot = whole_territory(forces->spot ? forces->spot : first->from_spot);
    struct aftermath *after = &phase_uses(game)->aftermath;
    bool elsewhere = is_elsewhere(place, spot, after->place, after->spot);
    if (elsewhere)
        game->this_phase.ixian_site = 0;
    if (elsewhere || (!game->battle.place && after->losses_at))
        *after = (struct aftermath){.place = place, .spot = spot};
    after->spot = after->spot ? after->spot : spot;
    after->losses_at = game->seq;
}

static void follow_counted(struct aftermath *after, int cause, const struct move *move)
{
    bool arrives = cause != CAUSE_BATTLE && cause != CAUSE_OTHER && cause != CAUSE_MOVE &&
                   !is_elsewhere(move->to, move->to_spot, after->place, after->spot);
    int change = arrives - !is_elsewhere(move->from, move->from_spot, after->place, after->spot);
    for (size_t i = 0; i < LENGTH(after->counted); i++) {
        if (after->counted[i] != move->faction)
            continue;
        after->left[i][NORMAL] =
            (int16_t)clamp(after->left[i][NORMAL] + change * move->normal, COUNTERS);
        after->left[i][ELITE] =
            (int16_t)clamp(after->left[i][ELITE] + change * move->elite, COUNTERS);
    }
}

static void note_forces(struct game *game, const struct event *event)
{
    const struct forces_event *forces = &event->forces;
    struct turn_uses *turn = &game->this_turn.uses;
    if (forces->cause == CAUSE_BATTLE || forces->cause == CAUSE_EXPLOSION)
        note_losses(game, forces);
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        if (move->normal + move->elite == 0)
            continue;
        if (game->this_phase.uses.aftermath.place)
            follow_counted(&phase_uses(game)->aftermath, forces->cause, move);
        if (forces->cause == CAUSE_FACE_DANCE && move->faction != FACTION_TLEILAXU)
            phase_uses(game)->aftermath.danced = true;
        if (event->exempt)
            continue;
        if (forces->cause == CAUSE_REINFORCE)
            phase_uses(game)->aftermath.reinforced_at = game->seq;
        if (move->faction != FACTION_EMPEROR || game->phase != PHASE_SHIPMENT)
            continue;
        if (forces->cause == CAUSE_TRANSFER)
            turn->transferred_at = game->seq;
        if (forces->cause == CAUSE_TRANSFER || forces->cause == CAUSE_MOVE)
            turn->emperor_moved_at = game->seq;
    }
}

/* A card has left a hand of the set, or may have. */
static void forget_hands(struct game *game, uint32_t factions)
{
    game->this_phase.uses.hands_known &= ~factions;
}

static void note_power(struct game *game, const struct power_event *use)
{
    struct phase_uses *phase = phase_uses(game);
    struct aftermath *after = &phase->aftermath;
    uint8_t *times = &game->this_turn.uses.powers[use->power];
    bool here = !use->place || !is_elsewhere(use->place, use->spot, after->place, after->spot);
    bool by_karama = use->power == POWER_STRONGHOLD_MOVE && game->phase == PHASE_SHIPMENT;
    game->uses.ixian_karama |= by_karama;
    *times += !by_karama && *times < UINT8_MAX;
    if (use->power == POWER_EXTRA_CARD) {
        phase->extra_cards++;
        phase->hands[use->faction]++;
    } else if (use->power == POWER_CARD_DISCARD || use->power == POWER_WORTHLESS_SALE ||
               use->power == POWER_POISON_DISCARD || use->power == POWER_TERROR) {
        forget_hands(game, BIT(use->faction) | BIT(use->target));
        if (use->power == POWER_CARD_DISCARD)
            phase->discard_at = game->seq;
    } else if (here && use->power == POWER_VOICE) {
        after->voice_at = game->seq;
    } else if (here && use->power == POWER_TRAITOR) {
        after->traitor_callers |= BIT(use->faction);
    } else if (here && use->power == POWER_DUKE_VIDAL) {
        after->duke_holders |= BIT(use->faction);
    } else if (here && use->power == POWER_ALLY_CHOICE) {
        after->choice_at = game->seq;
    } else if (here && use->power == POWER_FACE_DANCER) {
        after->dancer_at = game->seq;
        after->dancer_target = use->target;
    }
}

static void note_purchase(struct game *game, const struct purchase_event *purchase)
{
    if (purchase->faction == FACTION_HARKONNEN)
        phase_uses(game)->harkonnen_purchases++;
    if (purchase->seller != FACTION_BANK)
        game->this_phase.uses.discard_at = 0;
    if (purchase->paid + purchase->ally_paid == 0) /* by a Karama */
        forget_hands(game, BIT(purchase->faction));
    else if (game->this_phase.uses.hands_known & BIT(purchase->faction))
        game->this_phase.uses.hands[purchase->faction]++;
}

static void note_hand(struct game *game, const struct event *event)
{
    int faction = event->hand.faction;
    uint16_t certain = 0;
    struct phase_uses *phase = phase_uses(game);
    phase->hands_known |= BIT(faction);
    phase->hands[faction] = event->hand.cards;
    game->uses.extra_cards &= ~BIT(faction);
    if (!event->exempt && event->hand.cards == faction_facts[faction].hand_limit + 1 &&
        game->standings[PLACE_TUPILE].contested &&
        (standing_candidates(&game->standings[PLACE_TUPILE], &game->answers, &certain) &
         with_ally(game, faction)))
        game->uses.extra_cards |= BIT(faction);
}

static BY_TYPE void note_play(struct game *game, const struct event *event, int type)
{
    switch (type) {
    case EVENT_POWER:
        note_power(game, &event->power);
        break;
    case EVENT_EFFECT:
        forget_hands(game, event->effect.faction ? BIT(event->effect.faction) : ALL_FACTIONS);
        if (event->effect.effect == EFFECT_CUNNING && !event->effect.ended)
            game->this_turn.uses.cunning |= BIT(event->effect.target);
        break;
    case EVENT_CHOAM_INCOME:
        game->this_turn.uses.choam_income_at = game->seq;
        break;
    case EVENT_PLAN:
        if (event->plan.haderach)
            phase_uses(game)->aftermath.with_haderach |= BIT(event->plan.faction);
        break;
    default:
        break;
    }
}

BY_TYPE void uses_apply(struct game *game, const struct event *event, int type)
{
    game->uses.on_arrakis |= game->board.holders[PLACE_ARRAKIS];
    switch (type) {
    case EVENT_POSITION:
        for (size_t i = 0; i < event->position.forces.count; i++) {
            const struct garrison *row = &event->position.forces.items[i];
            game->uses.listed_on_arrakis |= row->place == PLACE_ARRAKIS ? BIT(row->faction) : 0;
        }
        game->uses.on_arrakis |= game->uses.listed_on_arrakis;
        break;
    case EVENT_BATTLE:
        note_battle(game, &event->battle);
        break;
    case EVENT_FORCES:
        note_forces(game, event);
        break;
    case EVENT_SHIPMENT:
        game->this_turn.uses.shipment_phase = game->phase;
        game->this_turn.uses.no_field_shipped |=
            event->shipment.special == SPECIAL_NO_FIELD || event->shipment.special == SPECIAL_NEXUS;
        break;
    case EVENT_NO_FIELD:
        game->this_turn.uses.no_field_shipped &= event->no_field.ended;
        phase_uses(game)->lifted |= event->no_field.ended ? BIT(event->no_field.place) : 0;
        break;
    case EVENT_REVIVAL:
        forget_hands(game, BIT(event->revival.faction));
        break;
    case EVENT_PURCHASE:
        note_purchase(game, &event->purchase);
        break;
    case EVENT_HAND:
        note_hand(game, event);
        break;
    default:
        if (event->exempt)
            forget_hands(game, ALL_FACTIONS);
        else
            note_play(game, event, type);
        break;
    }
}
