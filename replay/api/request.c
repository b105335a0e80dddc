#include "replay/api/request.h"

#include <stdlib.h>

#define COUNT_NAME(name) DUNELOG_COUNT_##name,
static const char *const count_names[COUNT_SLOTS] = {COUNTS(COUNT_NAME)};

int dunelog_request_new(dunelog_request **request, dunelog *ledger)
{
    *request = calloc(1, sizeof **request);
    if (!*request)
        return DUNELOG_FAILED;
    (*request)->ledger = ledger;
    return DUNELOG_OK;
}

void dunelog_request_reset(dunelog_request *request)
{
    arena_free(&request->arena);
    free(request->targets);
    memset(request, 0, offsetof(dunelog_request, ledger));
}

void dunelog_request_free(dunelog_request *request)
{
    if (request)
        dunelog_request_reset(request);
    free(request);
}

static enum status add_target(dunelog_request *request, const char *name, const char *bytes,
                              size_t size)
{
    request->error = (struct error){0};
    struct target target = {arena_text(&request->arena, name, strlen(name)),
                            bytes ? arena_text(&request->arena, bytes, size) : NULL, size};
    if (!target.name || (bytes && !target.bytes) ||
        !ARRAY_RESERVE(request->targets, request->target_capacity, request->target_count + 1))
        return error_memory(&request->error);
    request->targets[request->target_count++] = target;
    return STATUS_OK;
}

int dunelog_request_add_target(dunelog_request *request, const char *target)
{
    return (int)add_target(request, target, NULL, 0);
}

int dunelog_request_add_bytes(dunelog_request *request, const char *name, const void *bytes,
                              size_t size)
{
    return (int)add_target(request, name, size > 0 ? bytes : "", size);
}

void dunelog_request_on_row(dunelog_request *request, dunelog_row_callback *callback, void *context)
{
    request->on_row = callback;
    request->row_context = context;
}

void dunelog_request_on_output(dunelog_request *request, dunelog_output_callback *callback,
                               void *context)
{
    request->on_output = callback;
    request->output_context = context;
}

void dunelog_request_on_problem(dunelog_request *request, dunelog_problem_callback *callback,
                                void *context)
{
    request->on_problem = callback;
    request->problem_context = context;
}

void dunelog_request_on_progress(dunelog_request *request, dunelog_progress_callback *callback,
                                 void *context)
{
    request->on_progress = callback;
    request->progress_context = context;
}

const char *dunelog_request_message(const dunelog_request *request)
{
    return request->error.message;
}

static_assert(DUNELOG_ERROR_MEMORY == (int)ERROR_MEMORY &&
                  DUNELOG_ERROR_DAMAGE == (int)ERROR_DAMAGE,
              "an error's kind is public as it is");

int dunelog_request_error_kind(const dunelog_request *request)
{
    return (int)request->error.kind;
}

void dunelog_request_error_place(const dunelog_request *request, uint64_t *line, uint64_t *column)
{
    *line = request->error.line;
    *column = request->error.column;
}

struct problem {
    char file[ERROR_MESSAGE_BYTES];
    uint64_t line, column;
};

const char *dunelog_request_problem_place(const dunelog_request *request, uint64_t *line,
                                          uint64_t *column)
{
    const struct problem *problem = request->problem;
    *line = problem ? problem->line : 0;
    *column = problem ? problem->column : 0;
    return problem && problem->file[0] ? problem->file : NULL;
}

int64_t dunelog_request_count(const dunelog_request *request, const char *name)
{
    for (size_t i = 0; i < COUNT_SLOTS; i++) {
        if (strcmp(name, count_names[i]) == 0)
            return request->counts[i];
    }
    return 0;
}

const char *dunelog_request_column(const dunelog_request *request, size_t index)
{
    return row_shape_column(request->shape, index);
}

bool request_start(dunelog_request *request, const struct operation_terms *terms,
                   const struct view *view, unsigned has)
{
    request->shape = (struct row_shape){view, has};
    request->writes = terms->does & WRITES;
    request->status = STATUS_OK;
    request->stopped = false;
    request->error = (struct error){0};
    memset(request->counts, 0, sizeof request->counts);
    request->had_flags = wording_has_flags;
    wording_has_flags = request->options.flags;
    if (request_meets(request, terms))
        return true;
    wording_has_flags = request->had_flags;
    return false;
}

int request_end(dunelog_request *request, enum status status, const struct error *error)
{
    if (status > STATUS_FOUND)
        request_problem(request, error);
    request->status = status_worst(request->status, status);
    wording_has_flags = request->had_flags;
    return (int)request->status;
}

void request_row(dunelog_request *request, const char *game, const void *values)
{
    request_row_at(request, game, values, NULL, 0);
}

void request_row_at(dunelog_request *request, const char *game, const void *values,
                    const char *file, uint64_t line)
{
    request->counts[COUNT_ROWS]++;
    dunelog_row row = {request->shape, values, game, file, line};
    if (request->on_row && !request->stopped)
        request->stopped = request->on_row(request->row_context, &row) != 0;
}

void request_output(dunelog_request *request, const void *bytes, size_t size)
{
    if (request->on_output && !request->stopped && size > 0)
        request->stopped = request->on_output(request->output_context, bytes, size) != 0;
}

void request_progress(dunelog_request *request, uint64_t done, uint64_t total)
{
    if (request->on_progress && !request->stopped)
        request->stopped = request->on_progress(request->progress_context, done, total) != 0;
}

void request_problem(dunelog_request *request, const struct error *error)
{
    if (error->status > request->error.status)
        request->error = *error;
    request->status = status_worst(request->status, error->status);
    if (!request->on_problem)
        return;
    struct problem problem = {.line = error->line, .column = error->column};
    memcpy(problem.file, error->message + error->file_at, error->file_size);
    request->problem = &problem;
    request->on_problem(request->problem_context, (int)error->status, error->message);
    request->problem = NULL;
}
