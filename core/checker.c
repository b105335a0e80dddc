#include "core/checker.h"

#include "core/limits.h"

/* Replaces the checker's board with that of the first `count` events, if they are possible. */
static enum status replay(struct checker *checker, const struct game_log *log, size_t count,
                          struct error *error)
{
    TRY(history_build(&checker->history, log, count, error));
    struct board board = {0};
    for (size_t i = 0; i < checker->history.count; i++) {
        const struct history_entry *entry = &checker->history.entries[i];
        if (!entry->event || board_apply(&board, entry->event, error) == STATUS_OK)
            continue;
        board_free(&board);
        return error->status == STATUS_BAD_INPUT
                   ? error_prefix(error, "it would make event %d impossible", entry->seq)
                   : error->status;
    }
    board_free(&checker->board);
    checker->board = board;
    return STATUS_OK;
}

static enum status accept_amendment(struct checker *checker, const struct game_log *log,
                                    struct error *error)
{
    if (checker->amendments >= LIMIT_AMENDMENTS)
        return error_input(error, "past the limit of %d corrections and rewinds in a game",
                           LIMIT_AMENDMENTS);
    TRY(replay(checker, log, checker->accepted + 1, error));
    checker->amendments++;
    return STATUS_OK;
}

enum status checker_advance(struct checker *checker, const struct game_log *log,
                            struct error *error)
{
    for (; checker->accepted < log->count; checker->accepted++) {
        const struct event *event = &log->events[checker->accepted];
        if (event_is_amendment(event) && checker->accepted > 0)
            TRY(accept_amendment(checker, log, error));
        else
            TRY(board_apply(&checker->board, event, error));
    }
    return STATUS_OK;
}

enum status checker_check(struct checker *checker, const struct game_log *log, struct error *error)
{
    checker_clear(checker);
    if (checker_advance(checker, log, error) != STATUS_OK)
        return game_log_locate(log, checker->accepted, error);
    return STATUS_OK;
}

enum status checker_resume(struct checker *checker, const struct game_log *log, struct error *error)
{
    checker_clear(checker);
    TRY(replay(checker, log, log->count, error));
    for (; checker->accepted < log->count; checker->accepted++)
        checker->amendments += event_is_amendment(&log->events[checker->accepted]);
    return STATUS_OK;
}

void checker_clear(struct checker *checker)
{
    checker->accepted = 0;
    checker->amendments = 0;
    board_clear(&checker->board);
}

void checker_free(struct checker *checker)
{
    board_free(&checker->board);
    history_free(&checker->history);
    *checker = (struct checker){0};
}
