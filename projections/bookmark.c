/* Lets the fold of a growing log go on from where it stopped, so that judging each event as it
 * comes does not cost a pass over the whole game. The one thing to undo is the close of the open
 * phase. */
#include "projections/folding.h"

static void swap_texts(struct fold *fold)
{
    struct arena texts = fold->projection->texts;
    fold->projection->texts = fold->bookmark.texts;
    fold->bookmark.texts = texts;
}

void bookmark_close(struct fold *fold, const struct game_log *log, size_t count)
{
    struct bookmark *mark = &fold->bookmark;
    for (int view = 0; view < VIEW_COUNT; view++)
        mark->rows[view] =
            view == VIEW_BOARD || view == VIEW_WORLDS ? 0 : fold->projection->rows[view].count;
    mark->events = log->events;
    mark->event_count = count;
    mark->dues = fold->ledger.due_count;
    mark->claims = fold->ledger.claims.count;
    mark->shares = fold->ledger.shares.count;
    mark->lost = fold->ledger.lost;
    mark->terms = fold->game.doubts.term_count;
    mark->doubts = fold->game.doubts.count;
    mark->compared = fold->projection->compared;
    mark->not_recorded = fold->projection->not_recorded;
    memcpy(mark->tallies, fold->game.tallies, sizeof mark->tallies);
    arena_clear(&mark->texts);
    swap_texts(fold);
    if (fold->provisional)
        phase_close(fold);
    swap_texts(fold);
}

bool bookmark_resume(struct fold *fold, const struct game_log *log, size_t count)
{
    struct bookmark *mark = &fold->bookmark;
    struct history *history = &fold->history;
    /* The fold points into both arrays. They grow by doubling, so starting afresh is rare. */
    if (mark->events != log->events || count < mark->event_count ||
        history->count + count - mark->event_count > history->capacity)
        return false;
    for (size_t seq = mark->event_count; seq < count; seq++) {
        if (event_is_amendment(&log->events[seq]))
            return false;
        history->entries[history->count++] =
            (struct history_entry){&log->events[seq], (int32_t)seq, (int32_t)seq};
    }
    for (int view = 0; view < VIEW_COUNT; view++)
        fold->projection->rows[view].count = mark->rows[view];
    fold->ledger.due_count = mark->dues;
    fold->ledger.claims.count = mark->claims;
    fold->ledger.shares.count = mark->shares;
    fold->ledger.lost = mark->lost;
    fold->game.doubts.term_count = mark->terms;
    fold->game.doubts.count = mark->doubts;
    fold->projection->compared = mark->compared;
    fold->projection->not_recorded = mark->not_recorded;
    memcpy(fold->game.tallies, mark->tallies, sizeof mark->tallies);
    fold->provisional = false;
    mark->events = NULL;
    return true;
}
