/* What a play demands afterwards, heard when the time for it has passed. */
#include "projections/folding.h"

static void hear_rule(struct fold *fold, rule_function *rule, int subject)
{
    hear_event(fold, rule, NULL, subject);
    settle_outcome(fold, false);
}

void follow_up_battle(struct fold *fold)
{
    const struct aftermath *after = &fold->game.this_phase.uses.aftermath;
    if (fold->game.battle.seq)
        battle_close(fold);
    if (after->dancer_at && !after->danced && !fold->provisional)
        hear_rule(fold, judge_dance_done, 0);
}

static void follow_up_blasts(struct fold *fold)
{
    const struct history_entry *closing = fold->entry;
    FOR_EACH_BIT (world, fold->provisional && fold->plan->growing ? 0 : fold->game.active) {
        if (!fold->game.this_phase.spared[world])
            continue;
        fold_return_to(fold, fold->game.this_phase.blast_at[world]);
        hear_rule(fold, judge_spared, world);
    }
    fold->entry = closing;
}

void follow_up_phase(struct fold *fold)
{
    follow_up_battle(fold);
    follow_up_blasts(fold);
    FOR_EACH_BIT (faction, fold->provisional ? 0 : fold->game.uses.extra_cards) {
        hear_event(fold, judge_extra_card_gone, NULL, faction);
        if (settled_figure(fold, FIGURE_OVER_LIMIT) != 0)
            fold->game.uses.extra_cards &= ~BIT(faction);
        settle_outcome(fold, false);
    }
}

/* ---- Harvests ---- */

static void hear_unharvested(struct fold *fold, struct harvest_event harvest)
{
    fold->hearing.context = &harvest;
    hear_rule(fold, judge_unharvested, 0);
}

/* Allies are heard as one: at their last harvest there, or with none as the phase closes. */
static void follow_up_pile(struct fold *fold, const struct ground *ground)
{
    const struct game *game = &fold->game;
    const struct history_entry *closing = fold->entry;
    const struct gathering *gathering = gathering_at(game, ground);
    uint32_t harvesters = gathering ? gathering->harvesters[HARVEST_DESERT] : 0;
    uint32_t present = 0;
    FOR_EACH_BIT (faction, board_present(&game->board, PLACE_ARRAKIS))
        present |= both_kinds(fighters_at(game, faction, ground->spot).most) ? BIT(faction) : 0;
    uint32_t heard = 0;
    FOR_EACH_BIT (faction, present & ~harvesters) {
        uint32_t pair = with_ally(game, faction);
        int ally = set_only(pair & harvesters);
        if (pair & (heard | game->this_phase.placeless_by[HARVEST_DESERT]))
            continue;
        heard |= pair;
        if (ally)
            fold_return_to(fold, gathering->harvested_at[ally]);
        if (ally || game->complete)
            hear_unharvested(fold, (struct harvest_event){ally ? ally : faction, HARVEST_DESERT,
                                                          ally ? gathering->taken[ally] : NO_FIGURE,
                                                          PLACE_ARRAKIS, ground->spot});
        fold->entry = closing;
    }
}

static void follow_up_stronghold(struct fold *fold, int spot)
{
    const struct game *game = &fold->game;
    const struct gathering *gathering = gathering_at(game, ground_at(&game->arrakis, spot));
    uint32_t paid = game->this_phase.placeless_by[HARVEST_STRONGHOLD] |
                    (gathering ? gathering->harvesters[HARVEST_STRONGHOLD] : 0);
    FOR_EACH_BIT (faction, board_present(&game->board, PLACE_ARRAKIS) & ~paid) {
        if (both_kinds(fighters_at(game, faction, spot).least) > 0)
            hear_unharvested(fold, (struct harvest_event){faction, HARVEST_STRONGHOLD, NO_FIGURE,
                                                          PLACE_ARRAKIS, spot});
    }
}

APART void follow_up_harvests(struct fold *fold)
{
    const struct game *game = &fold->game;
    for (size_t i = 0; i < game->arrakis.count; i++) {
        if (game->arrakis.grounds[i].least > 0)
            follow_up_pile(fold, &game->arrakis.grounds[i]);
    }
    if (!game->complete || !game->board.advanced ||
        !(game->board.map.mapped || game->board.map.no_field))
        return;
    for (int territory = 1; territory < TERRITORY_SLOTS; territory++) {
        if (territory_facts[territory].terrain >= TERRAIN_STRONGHOLD && pays_its_holder(territory))
            follow_up_stronghold(fold, spot_at(territory, 0));
    }
}
