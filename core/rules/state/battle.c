#include "core/rules/state/game.h"

enum { MOST_UNDER_TOKEN = 5 };

/* A side's counters at the site as the board now stands. A No-Field there may yet turn into some.
 */
static struct headcount present(const struct game *game, int faction)
{
    const struct board *board = &game->board;
    const struct battle *battle = &game->battle;
    const uint8_t *all = board->counters[battle->site][faction];
    struct headcount there = {{all[NORMAL], all[ELITE]}, {all[NORMAL], all[ELITE]}};
    if (battle->spot)
        there = board_headcount(board, faction, battle->spot);
    else if (battle->site == PLACE_ARRAKIS)
        there.least[NORMAL] = there.least[ELITE] = 0;
    if (faction == FACTION_RICHESE && board->no_field &&
        !is_elsewhere(board->no_field, board->map.no_field, battle->site, battle->spot))
        there.most[NORMAL] += MOST_UNDER_TOKEN;
    return there;
}

static void take_stock(struct game *game, struct combatant *side)
{
    struct battle *battle = &game->battle;
    bool on_arrakis = battle->site == PLACE_ARRAKIS;
    int ally = set_only(fighting_as(game, side->faction) & ~BIT(side->faction));
    side->fighters = present(game, side->faction);
    for (enum kind kind = NORMAL; side->counted && kind < KINDS; kind++) {
        side->fighters.least[kind] = side->given[kind];
        if (on_arrakis || side->fighters.most[kind] < side->given[kind])
            side->fighters.most[kind] = side->given[kind];
    }
    for (enum kind kind = NORMAL; !side->counted && kind < KINDS; kind++)
        side->left[kind] = side->may_have_left[kind] = 0;
    side->unknown = on_arrakis && !is_known_on_arrakis(game, side->faction);
    if (side->unknown) {
        side->fighters.most[ELITE] = faction_facts[side->faction].elites;
        side->fighters.most[NORMAL] = COUNTERS - side->fighters.most[ELITE];
    }
    side->beside_ally =
        ally && (both_kinds(present(game, ally).most) > 0 ||
                 (on_arrakis && !(battle->spot && is_known_on_arrakis(game, ally))));
    side->salusa = game->standings[PLACE_SALUSA_SECUNDUS];
    battle->world = game->standings[on_arrakis ? 0 : battle->site];
}

void battle_start(struct game *game, const struct event *event)
{
    struct battle *battle = &game->battle;
    *battle = (struct battle){.place = event->battle.place,
                              .seq = game->seq,
                              .site = event->battle.place,
                              .spot = whole_territory(event->battle.spot),
                              .exempt = event->exempt != NULL};
    for (int i = 0; i < SIDES; i++) {
        const struct side *side = &event->battle.sides.items[i];
        battle->sides[i].faction = side->faction;
        battle->sides[i].counted = side->normal + side->elite > 0;
        battle->sides[i].given[NORMAL] = side->normal;
        battle->sides[i].given[ELITE] = side->elite;
    }
}

int battle_side(const struct battle *battle, int faction)
{
    for (int side = 0; battle->place && side < SIDES; side++) {
        if (battle->sides[side].faction == faction)
            return side;
    }
    return -1;
}

/* The side that a faction fights on: its own, or that of the ally with which it fights as one. */
static int side_for(const struct game *game, int faction)
{
    int side = battle_side(&game->battle, faction);
    return side >= 0
               ? side
               : battle_side(&game->battle, set_only(fighting_as(game, faction) & ~BIT(faction)));
}

static void apply_commitment(struct game *game, const struct event *event)
{
    struct battle *battle = &game->battle;
    int index = battle_side(battle, event->type == EVENT_INSPECTION ? event->inspection.faction
                                    : event->type == EVENT_PROMISE  ? event->promise.faction
                                                                    : event->plan.faction);
    if (!battle_takes_plan(battle, index))
        return;
    struct combatant *side = &battle->sides[index];
    if (event->type == EVENT_INSPECTION) {
        side->inspected[event->inspection.cunning] =
            (struct answer_given){&event->inspection, game->seq};
    } else if (event->type == EVENT_PROMISE) {
        struct plans promised = plans_promised(&event->promise);
        if (side->promised_at)
            plans_keep(&promised, &side->promised);
        side->promised = promised;
        side->promised_at = game->seq;
    } else {
        if (!battle->sealed_at) {
            battle->sealed_at = game->seq;
            battle->salusa_at_seal = game->standings[PLACE_SALUSA_SECUNDUS];
        }
        side->sealed = true;
        if (event->type == EVENT_PLAN) {
            if (!side->plan || !side->plan->leader.given || event->plan.leader.given) {
                side->plan = &event->plan;
                side->planned_at = game->seq;
            }
            battle->exempt |= event->exempt != NULL;
        }
    }
}

static void apply_power(struct game *game, const struct event *event)
{
    const struct power_event *use = &event->power;
    struct battle *battle = &game->battle;
    if (use->power == POWER_FACE_DANCER)
        battle->face_dancer_at = game->seq;
    if (use->power != POWER_TRAITOR ||
        (use->place && is_elsewhere(use->place, use->spot, battle->site, battle->spot)))
        return;
    int caller = side_with(game, use->faction);
    int victim = use->target ? side_for(game, use->target) : caller < 0 ? -1 : !caller;
    if (victim < 0 || victim == caller || battle->decided_at)
        return;
    const struct plan_event *plan = battle->sides[victim].plan;
    bool may_call =
        (!is_world(battle->site) || is_own_world(use->faction, battle->site)) &&
        (side_for(game, use->faction) >= 0 || (caller >= 0 && use->faction == FACTION_HARKONNEN)) &&
        !(plan && plan->haderach);
    if (may_call || event->exempt)
        battle->sides[victim].betrayed_at = game->seq;
    else
        battle->sides[victim].miscalled = true;
}

static void apply_effect(struct game *game, const struct effect_event *effect)
{
    int side = effect->target ? side_for(game, effect->target) : -1;
    if (side < 0)
        return;
    uint32_t *effects = &game->battle.sides[side].effects;
    *effects = effect->ended ? *effects & ~BIT(effect->effect) : *effects | BIT(effect->effect);
}

static bool is_from_site(const struct battle *battle, const struct move *move)
{
    return !is_elsewhere(move->from, move->from_spot, battle->site, battle->spot);
}

/* A withdrawal, a retreat or an edit. */
static void note_departures(struct battle *battle, const struct forces_event *forces)
{
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        int index = battle_side(battle, move->faction);
        if (index < 0 || !is_from_site(battle, move))
            continue;
        struct combatant *side = &battle->sides[index];
        /* Of a side that is counted, those that went may be others. */
        bool certain = !battle->losses_at && !side->counted &&
                       (battle->site != PLACE_ARRAKIS ||
                        (battle->spot && move->from_spot && move->to != PLACE_ARRAKIS));
        int *gone = certain ? side->left : side->may_have_left;
        gone[NORMAL] += move->normal;
        gone[ELITE] += move->elite;
    }
}

bool is_loss_of_battle(const struct game *game, const struct forces_event *forces,
                       const struct move *move)
{
    const struct battle *battle = &game->battle;
    return is_from_site(battle, move) &&
           !(forces->spot &&
             is_elsewhere(forces->place, forces->spot, battle->site, battle->spot)) &&
           (forces->cause == CAUSE_EXPLOSION || side_for(game, move->faction) >= 0);
}

/* Losses elsewhere, or of others, belong to a later battle that the log does not describe. */
static void note_losses(struct game *game, const struct event *event)
{
    struct battle *battle = &game->battle;
    const struct forces_event *forces = &event->forces;
    bool own = forces->moves.count == 0;
    bool other = false;
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        int side = battle_side(battle, move->faction);
        bool belongs = is_loss_of_battle(game, forces, move);
        own |= belongs;
        other |= !belongs;
        if (belongs && side >= 0) {
            battle->sides[side].lost[NORMAL] += move->normal;
            battle->sides[side].lost[ELITE] += move->elite;
        }
    }
    battle->over = true;
    if (own) {
        battle->losses_at = battle->losses_at ? battle->losses_at : game->seq;
        battle->losses_exempt |= event->exempt != NULL;
        battle->blown_up |= forces->cause == CAUSE_EXPLOSION;
        battle->bystanders = 0;
        FOR_EACH_BIT (faction, game->board.holders[battle->site]) {
            if (battle_side(battle, faction) < 0 && both_kinds(present(game, faction).least) > 0)
                battle->bystanders |= BIT(faction);
        }
    }
    if (other)
        battle->place = 0;
}

void battle_apply(struct game *game, const struct event *event)
{
    struct battle *battle = &game->battle;
    switch (event->type) {
    case EVENT_INSPECTION:
    case EVENT_PROMISE:
    case EVENT_SEAL:
    case EVENT_PLAN:
        apply_commitment(game, event);
        return;
    case EVENT_WINNER:
        /* A second winner, or a stranger, is that of a battle that the log does not describe. */
        if (battle->over && (battle->decided_at || (event->plan.faction != FACTION_NONE &&
                                                    side_for(game, event->plan.faction) < 0))) {
            battle->place = 0;
            return;
        }
        battle->winner = event->plan.faction;
        battle->decided_at = game->seq;
        battle->over = true;
        return;
    case EVENT_POWER:
        apply_power(game, event);
        break;
    case EVENT_EFFECT:
        apply_effect(game, &event->effect);
        return;
    case EVENT_REVIVAL:
        battle->returned_at = game->seq;
        break;
    case EVENT_FORCES:
        if (event->forces.cause == CAUSE_BATTLE || event->forces.cause == CAUSE_EXPLOSION)
            note_losses(game, event);
        else if (event->forces.cause != CAUSE_SUBSTITUTION)
            note_departures(battle, &event->forces);
        break;
    default:
        break;
    }
    for (int side = 0; side < SIDES && !battle->losses_at; side++) {
        if (!battle->sides[side].plan)
            take_stock(game, &battle->sides[side]);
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
