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
    struct bookmark *bookmark = &fold->bookmark;
    for (int view = 0; view < VIEW_COUNT; view++)
        bookmark->rows[view] = STATE_VIEWS & BIT(view) ? 0 : fold->projection->rows[view].count;
    bookmark->events = log->events;
    bookmark->event_count = count;
    bookmark->dues = fold->reconciler.due_count;
    bookmark->claims = fold->reconciler.claims.count;
    bookmark->shares = fold->reconciler.shares.count;
    bookmark->lost = fold->reconciler.lost;
    bookmark->terms = fold->game.doubts.term_count;
    bookmark->doubts = fold->game.doubts.count;
    bookmark->compared = fold->projection->compared;
    bookmark->not_recorded = fold->projection->not_recorded;
    bookmark->unchecked = fold->projection->unchecked;
    memcpy(bookmark->tallies, fold->game.tallies, sizeof bookmark->tallies);
    if (fold->books.kept)
        bookmark->balances = fold->books.now;
    fold->projection->lasting_findings = bookmark->rows[VIEW_AUDIT];
    fold->projection->open_receipts = bookmark->claims > 0 ? bookmark->claims + bookmark->dues : 0;
    arena_clear(&bookmark->texts);
    swap_texts(fold);
    if (fold->provisional)
        phase_close(fold);
    swap_texts(fold);
}

bool bookmark_resume(struct fold *fold, const struct game_log *log, size_t count)
{
    struct bookmark *bookmark = &fold->bookmark;
    struct history *history = &fold->history;
    /* The fold points into both arrays. They grow by doubling, so starting afresh is rare. */
    if (bookmark->events != log->events || count < bookmark->event_count ||
        history->count + count - bookmark->event_count > history->capacity)
        return false;
    for (size_t seq = bookmark->event_count; seq < count; seq++) {
        /* A first `purse` needs the books from the start. */
        if (event_is_amendment(&log->events[seq]) ||
            (log->events[seq].type == EVENT_PURSE && !fold->books.kept))
            return false;
        history->entries[history->count++] =
            (struct history_entry){&log->events[seq], (int32_t)seq, (int32_t)seq};
    }
    for (int view = 0; view < VIEW_COUNT; view++)
        fold->projection->rows[view].count = bookmark->rows[view];
    fold->reconciler.due_count = bookmark->dues;
    fold->reconciler.claims.count = bookmark->claims;
    fold->reconciler.shares.count = bookmark->shares;
    fold->reconciler.lost = bookmark->lost;
    fold->game.doubts.term_count = bookmark->terms;
    fold->game.doubts.count = bookmark->doubts;
    fold->projection->compared = bookmark->compared;
    fold->projection->not_recorded = bookmark->not_recorded;
    fold->projection->unchecked = bookmark->unchecked;
    memcpy(fold->game.tallies, bookmark->tallies, sizeof bookmark->tallies);
    if (fold->books.kept)
        fold->books.now = bookmark->balances;
    fold->provisional = false;
    bookmark->events = NULL;
    return true;
}
