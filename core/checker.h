/* The board check of a log as it grows: each event must leave a corrected log that is possible. */
#ifndef CORE_CHECKER_H
#define CORE_CHECKER_H

#include "core/board.h"
#include "core/history.h"

/* Starts as all zeros. It borrows texts from the log, whose arena must outlive it. */
struct checker {
    size_t accepted; /* how many of the log's events have passed */
    size_t amendments;
    struct board board; /* after them */
    struct history history;
};

/* Checks the log's events from `accepted` on. At a refusal `accepted` is that event's seq and the
 * checker stands as before it, so the caller may drop the event and go on. The error does not say
 * where: see game_log_locate. */
enum status checker_advance(struct checker *checker, const struct game_log *log,
                            struct error *error);

/* Starts afresh and checks a whole log, with a located error. */
enum status checker_check(struct checker *checker, const struct game_log *log, struct error *error);

/* Starts afresh on a log that has passed before, such as a stored one: one pass over the corrected
 * log, however many amendments it holds. */
enum status checker_resume(struct checker *checker, const struct game_log *log,
                           struct error *error);

void checker_clear(struct checker *checker);
void checker_free(struct checker *checker);

#endif
