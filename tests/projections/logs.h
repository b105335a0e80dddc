/* Whole logs and their rows, for the tests that work below the public operations. */
#ifndef TESTS_PROJECTIONS_LOGS_H
#define TESTS_PROJECTIONS_LOGS_H

#include "projections/fold.h"

#define EVERY_VIEW ((uint32_t)BIT(VIEW_COUNT) - 1)

/* Runs `row`, a pointer to `struct type`, over a view's rows. */
#define FOR_EACH_ROW(type, row, projection, view)                                                  \
    for (size_t row##_index = 0; row##_index < (projection)->rows[view].count; row##_index++)      \
        for (const struct type *(row) = rows_at(&(projection)->rows[view], row##_index); (row);    \
             (row) = NULL)

/* Adds a shallow copy. */
void logs_add(struct game_log *log, const struct event *event);

/* The log in the notation, for a failure to show. */
const char *logs_text(const struct game_log *log);

/* A fold that must succeed, with the built-in rulesets to hand. No views means all of them. */
void logs_fold(struct projection *projection, const struct game_log *log, struct fold_plan plan);

/* Replaces `bare` with the log less every recorded ruling; it borrows from the log. */
void logs_strip(struct game_log *bare, const struct game_log *log);

enum vagueness { NO_TERRITORY = 1, NO_LEADER = 2, NO_PURSE = 4 };

/* Replaces `vague` with the log, less those things in each event for which `chosen` holds. */
void logs_blur(struct game_log *vague, const struct game_log *log, enum vagueness vagueness,
               bool (*chosen)(void));

/* The first row of the audit that is a fault; or NULL. */
const struct audit_row *logs_fault(const struct projection *projection);

/* The first of the views whose rows differ, columns with any of the `ignored` flags aside, and
 * how; or NULL. */
const char *logs_difference(const struct projection *a, const struct projection *b,
                            uint32_t compared, unsigned ignored);

#endif
