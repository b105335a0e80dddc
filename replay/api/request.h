/* A request, and how an operation reports through it. All of this is for the calling thread.
 *
 * An operation starts with request_begin, hands out rows, output and problems as it goes, and
 * returns request_end. */
#ifndef REPLAY_API_REQUEST_H
#define REPLAY_API_REQUEST_H

#include "replay/api/options.h"
#include "replay/api/row.h"

/* What operations count; replay/api/request.c has their public names. */
enum count {
    COUNT_GAMES,   /* that the operation dealt with */
    COUNT_REFUSED, /* games or events that it could not */
    COUNT_EVENTS,
    COUNT_ROWS,
    COUNT_COMPARED, /* audit */
    COUNT_NOT_RECORDED,
    COUNT_FAULTS,
    COUNT_UNRESOLVED,
    COUNT_KNOWN, /* rows that the baseline has */
    COUNT_UNFINISHED,
    COUNT_ADDED, /* import and append */
    COUNT_EXTENDED,
    COUNT_UNCHANGED,
    COUNT_UNPROVEN,
    COUNT_AFFECTED,    /* diff */
    COUNT_REGENERATED, /* rebuild */
    COUNT_CURRENT,
    COUNT_VERIFIED, /* verify */
    COUNT_MISMATCHED,
    COUNT_MISSING,
    COUNT_DAMAGED, /* check */
    COUNT_SLOTS
};

struct target {
    const char *name;
    const char *bytes; /* NULL unless the target is these bytes */
    size_t size;
};

struct dunelog_request {
    dunelog *ledger;
    struct arena arena; /* the targets and the options' texts */
    struct options options;
    struct target *targets;
    size_t target_count, target_capacity;

    dunelog_row_callback *on_row;
    dunelog_output_callback *on_output;
    dunelog_problem_callback *on_problem;
    dunelog_progress_callback *on_progress;
    void *row_context, *output_context, *problem_context, *progress_context;

    /* Of the operation under way, or the last one. */
    struct row_shape shape;
    enum status status;
    bool stopped; /* a callback asked for it; nothing more is handed out */
    int64_t counts[COUNT_SLOTS];
    struct error error;
};

/* `view` describes the operation's rows, or is NULL; `has` is from replay/api/row.h. */
void request_begin(dunelog_request *request, const struct view *view, unsigned has);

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
void request_remark(dunelog_request *request, const char *format, ...) PRINTF_LIKE(2);

/* Notes a fault, a difference or a mismatch. */
static inline void request_found(dunelog_request *request)
{
    request->status = status_worst(request->status, STATUS_FOUND);
}

#endif
