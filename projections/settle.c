/* Compares a hearing's readings: what they all give is settled, and the rest is kept with the
 * readings that give it. */
#include "projections/folding.h"

bool readings_agree(const struct fold *fold, enum figure figure)
{
    const struct hearing *hearing = &fold->hearing;
    for (size_t i = 1; i < hearing->count; i++) {
        if (hearing->branches[i].figures[figure] != hearing->branches[0].figures[figure])
            return false;
    }
    return !hearing->reading.lost;
}

int64_t settled_figure(const struct fold *fold, enum figure figure)
{
    return readings_agree(fold, figure) ? fold->hearing.branches[0].figures[figure] : NO_NUMBER;
}

static bool all_give_delta(const struct hearing *hearing, struct tally_delta delta)
{
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        size_t at = 0;
        while (at < branch->delta_count && (branch->deltas[at].tally != delta.tally ||
                                            branch->deltas[at].amount != delta.amount))
            at++;
        if (at == branch->delta_count)
            return false;
    }
    return true;
}

/* Returns whether it kept any of the hearing's conditions. */
static bool settle_deltas(struct fold *fold)
{
    const struct hearing *hearing = &fold->hearing;
    bool kept = false;
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        for (size_t at = 0; at < branch->delta_count; at++) {
            struct tally_delta delta = branch->deltas[at];
            struct tally *tally = game_tally(&fold->game, delta.tally);
            if (hearing->reading.lost) {
                tally_lose(tally);
            } else if (all_give_delta(hearing, delta)) {
                tally->certain += i == 0 ? delta.amount : 0;
            } else {
                fold->failed |=
                    !tally_add_doubt(&fold->game.doubts, tally, delta.amount, branch->condition);
                kept = true;
            }
        }
    }
    return kept;
}

void settle_weigh(struct fold *fold, bool claims_covered)
{
    if (fold->auditing)
        audit_findings(fold, claims_covered);
    unchecked_settle(fold);
    bool kept = settle_deltas(fold);
    kept |= receipts_settle(fold);
    if (!kept)
        settle_dismiss(fold);
}
