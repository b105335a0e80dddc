/* A request, and how an operation reports through it. All of this is for the calling thread.
 *
 * An operation starts with request_start, hands out rows, output and problems as it goes, and
 * returns request_end. */
#ifndef REPLAY_API_REQUEST_H
#define REPLAY_API_REQUEST_H

#include "replay/api/options.h"
#include "replay/api/row.h"

/* What operations count. replay/dunelog.h names and describes each, as DUNELOG_COUNT_NAME. */
// clang-format off
#define COUNTS(X) \
    X(GAMES) X(REFUSED) X(EVENTS) X(ROWS) X(COMPARED) X(NOT_RECORDED) X(FAULTS) X(UNRESOLVED) \
    X(KNOWN) X(CHANGED) X(UNCHECKED) \
    X(UNFINISHED) X(ADDED) X(EXTENDED) X(UNCHANGED) X(UNPROVEN) X(AFFECTED) \
    X(REGENERATED) X(CURRENT) X(VERIFIED) X(MISMATCHED) X(MISSING) X(DAMAGED) X(RULESETS) \
    X(REPLACED) X(PASSED_OVER)
// clang-format on
#define COUNT_SLOT(name) COUNT_##name,
enum count { COUNTS(COUNT_SLOT) COUNT_SLOTS };

struct target {
    const char *name;
    const char *bytes; /* NULL unless the target is these bytes */
    size_t size;
};

struct dunelog_request {
    struct arena arena; /* the targets and the options' texts */
    struct options options;
    struct target *targets;
    size_t target_count, target_capacity;

    /* Of the operation under way, or the last one. */
    struct row_shape shape;
    bool writes;
    enum status status;
    bool stopped;   /* a callback asked for it; nothing more is handed out */
    bool had_flags; /* the thread's wording before, as a callback may run another request */
    int64_t counts[COUNT_SLOTS];
    struct error error;
    const struct problem *problem; /* the one that the callback has in hand, or NULL */

    /* A reset keeps what stands from here on. */
    dunelog *ledger;
    dunelog_row_callback *on_row;
    dunelog_output_callback *on_output;
    dunelog_problem_callback *on_problem;
    dunelog_progress_callback *on_progress;
    void *row_context, *output_context, *problem_context, *progress_context;
};

/* `view` describes the operation's rows, or is NULL; `has` is from replay/api/row.h. False if an
 * option was refused, which ends the operation: it only returns DUNELOG_BAD_INPUT. */
bool request_start(dunelog_request *request, const struct operation_terms *terms,
                   const struct view *view, unsigned has) __attribute__((warn_unused_result));

/* For request_start: refuses, or remarks on, each given option that the operation does not take. */
bool request_meets(dunelog_request *request, const struct operation_terms *terms);

/* The highest status so far. `status` is that of the operation's own work, and if it is an error,
 * `error` says which. */
int request_end(dunelog_request *request, enum status status, const struct error *error);

/* Hands out a row of the operation's view. `game` may be NULL. */
void request_row(dunelog_request *request, const char *game, const void *values);

/* The same, with where it stands in a file. */
void request_row_at(dunelog_request *request, const char *game, const void *values,
                    const char *file, uint64_t line);

void request_output(dunelog_request *request, const void *bytes, size_t size);
void request_progress(dunelog_request *request, uint64_t done, uint64_t total);

/* Reports an error that the operation outlives, such as one game's. */
void request_problem(dunelog_request *request, const struct error *error);

/* Says something that is no error. */
#define request_remark(request, ...)                                                               \
    do {                                                                                           \
        struct error remark_;                                                                      \
        error_write(&remark_, STATUS_OK, __VA_ARGS__);                                             \
        request_problem(request, &remark_);                                                        \
    } while (0)

/* Notes a fault, a difference or a mismatch. */
static inline void request_found(dunelog_request *request)
{
    request->status = status_worst(request->status, STATUS_FOUND);
}

#endif
