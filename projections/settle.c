/* Compares a hearing's readings: what they all give is settled, and the rest is kept with the
 * readings that give it. */
#include "projections/folding.h"

bool court_agrees(const struct fold *fold, enum figure figure)
{
    const struct hearing *hearing = &fold->hearing;
    for (size_t i = 1; i < hearing->count; i++) {
        if (hearing->branches[i].figures[figure] != hearing->branches[0].figures[figure])
            return false;
    }
    return !hearing->reading.lost;
}

int64_t court_figure(const struct fold *fold, enum figure figure)
{
    return court_agrees(fold, figure) ? fold->hearing.branches[0].figures[figure] : NO_NUMBER;
}

static bool all_mark(const struct hearing *hearing, struct mark mark)
{
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        size_t at = 0;
        while (at < branch->mark_count &&
               (branch->marks[at].tally != mark.tally || branch->marks[at].amount != mark.amount))
            at++;
        if (at == branch->mark_count)
            return false;
    }
    return true;
}

/* Returns whether it kept any of the hearing's conditions. */
static bool settle_marks(struct fold *fold)
{
    const struct hearing *hearing = &fold->hearing;
    bool kept = false;
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        for (size_t at = 0; at < branch->mark_count; at++) {
            struct mark mark = branch->marks[at];
            struct tally *tally = game_tally(&fold->game, mark.tally);
            if (hearing->reading.lost) {
                tally_lose(tally);
            } else if (all_mark(hearing, mark)) {
                tally->certain += i == 0 ? mark.amount : 0;
            } else {
                fold->failed |=
                    !tally_add_doubt(&fold->game.doubts, tally, mark.amount, branch->condition);
                kept = true;
            }
        }
    }
    return kept;
}

void court_weigh(struct fold *fold, bool claims_covered)
{
    if (fold->auditing)
        audit_findings(fold, claims_covered);
    bool kept = settle_marks(fold);
    kept |= receipts_settle(fold);
    if (!kept)
        court_dismiss(fold);
}
