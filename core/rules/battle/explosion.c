/* An explosion on a world, whether or not its battle is written: natives lose at most the battle
 * bonus, and foreigners all. */
#include "core/rules/battle/fight.h"

int battle_bonus(const struct standing *standing, struct hearing *hearing)
{
    const struct world_facts *facts = &world_facts[standing->world];
    if (!standing->world)
        return 0;
    return facts->bonus_high == facts->bonus_low || has_high_advantage(standing, hearing)
               ? facts->bonus_high
               : facts->bonus_low;
}

/* The most counters that the natives' dial can stand for. */
static int most_dialled(const struct game *game, int world)
{
    int side =
        game->battle.place == world ? battle_side(&game->battle, world_facts[world].native) : -1;
    const struct plan_event *plan = side < 0 ? NULL : game->battle.sides[side].plan;
    return plan ? plan_dial(plan) : COUNTERS;
}

void judge_explosion(const struct game *game, const struct event *event, struct hearing *hearing)
{
    int lost[PLACE_SLOTS] = {0};
    for (size_t i = 0; i < event->forces.moves.count; i++) {
        const struct move *move = &event->forces.moves.items[i];
        if (is_own_world(move->faction, move->from) && move->to == PLACE_TANKS)
            lost[move->from] += move->normal + move->elite;
    }
    if (party_of(&event->forces).origins & BIT(PLACE_ARRAKIS))
        judge_battle_losses(game, event, hearing);
    FOR_EACH_BIT (world, game->homeworlds) {
        if (lost[world] == 0)
            continue;
        int native = world_facts[world].native;
        int bonus = battle_bonus(&game->standings[world], hearing);
        SAY_RULE(hearing, RULE_BATTLE_EXPLOSION, NO_SEQ,
                 "In an explosion on %s its natives lose at most its battle bonus of %d.",
                 place_title(world), bonus);
        if (lost[world] > bonus && (ask(hearing, Q_BATTLE_EXPLOSION_TAKES_DIAL) == A_NO ||
                                    lost[world] > bonus + most_dialled(game, world)))
            breach(hearing, RULE_BATTLE_EXPLOSION, native, world,
                   "%s lost %d in an explosion on %s, where the battle bonus is %d.",
                   faction_title(native), lost[world], place_title(world), bonus);
    }
}

void judge_spared(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    int world = hearing->subject;
    uint32_t spared = game->this_phase.spared[world];
    breach_against(hearing, RULE_BATTLE_LOSSES, __builtin_ctz(spared), spared, world,
                   "An explosion on %s spares only its natives, but counters of %s are left.",
                   place_title(world), list_factions(hearing, spared, "and"));
}
