/* The unchecked view: a check that some reading had to skip is neither a fault nor a pass. */
#include "projections/folding.h"

void unchecked_add(struct fold *fold, struct skipped_check skipped)
{
    fold->projection->unchecked++;
    struct unchecked_row *row = fold_row(fold, VIEW_UNCHECKED);
    if (row)
        *row = (struct unchecked_row){fold->entry->seq, fold->game.turn, fold->game.phase,
                                      skipped.rule, skipped.needs};
    if (!fold->hearing.trace)
        return;
    buffer_format(fold_text(fold), "Not checked: `%s` needs %s.", rule_names.words[skipped.rule],
                  skipped.needs);
    conclude(fold, (struct trace_step){.rule = skipped.rule, .unchecked = true});
}

void unchecked_settle(struct fold *fold)
{
    const struct hearing *hearing = &fold->hearing;
    bool listed[RULE_SLOTS] = {0};
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        for (size_t at = 0; at < branch->skipped_count; at++) {
            if (!listed[branch->skipped[at].rule])
                unchecked_add(fold, branch->skipped[at]);
            listed[branch->skipped[at].rule] = true;
        }
    }
}
