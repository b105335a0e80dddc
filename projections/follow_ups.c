/* What a play demands afterwards, heard when the time for it has passed. */
#include "projections/folding.h"

void follow_up_battle(struct fold *fold)
{
    const struct aftermath *after = &fold->game.this_phase.uses.aftermath;
    if (!after->dancer_at || after->danced)
        return;
    hear_event(fold, judge_dance_done, NULL, 0);
    settle_outcome(fold, false);
}

void follow_up_phase(struct fold *fold)
{
    follow_up_battle(fold);
    FOR_EACH_BIT (faction, fold->game.uses.extra_cards) {
        hear_event(fold, judge_extra_card_gone, NULL, faction);
        if (settled_figure(fold, FIGURE_OVER_LIMIT) != 0)
            fold->game.uses.extra_cards &= ~BIT(faction);
        settle_outcome(fold, false);
    }
}
