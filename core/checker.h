/* The board check of a log as it grows: each event must leave a corrected log that is possible.
 *
 * An amendment is checked by playing the corrected log again, but only from a saved board before
 * the first thing that it changes, and only until the board is once more what it was before. */
#ifndef CORE_CHECKER_H
#define CORE_CHECKER_H

#include "core/board.h"
#include "core/history.h"

/* The events of a corrected log, as the runs that hold any. */
struct course {
    struct history_run *runs;
    size_t count, capacity;
    int32_t length;
};

struct checkpoints {
    struct checkpoint *items;
    size_t count, capacity;
};

/* Starts as all zeros. It borrows texts from the log, whose arena must outlive it. */
struct checker {
    size_t accepted; /* how many of the log's events have passed */
    size_t amendments;
    struct board board; /* after them */

    /* Working memory, as of the latest amendment. */
    size_t planned; /* how many events `course` accounts for */
    struct history history;
    struct course course, proposed;
    struct checkpoints checkpoints, fresh;
};

/* Checks the log's events from `accepted` on. At a refusal `accepted` is that event's seq and the
 * checker stands as before it, so the caller may drop the event and go on. The error does not say
 * where: see game_log_locate. */
enum status checker_advance(struct checker *checker, const struct game_log *log,
                            struct error *error);

/* Starts afresh and checks a whole log, with a located error. */
enum status checker_check(struct checker *checker, const struct game_log *log, struct error *error);

/* Starts afresh on a log that has passed before, such as a stored one: one pass over the corrected
 * log, however many amendments it holds. It leaves the log's entries in `history`. */
enum status checker_resume(struct checker *checker, const struct game_log *log,
                           struct error *error);

void checker_clear(struct checker *checker);
void checker_free(struct checker *checker);

#endif
