/* A walk on the calling thread, which the host may spread over more. */
#include <assert.h>
#include <stdlib.h>

#include "replay/games/walker.h"

bool worker_start(struct worker *worker, struct walker *walker)
{
    worker->walker = walker;
    worker->state = calloc(1, walker->plan->state_size + 1);
    return worker->state != NULL;
}

void worker_free(struct worker *worker)
{
    if (worker->state && worker->walker->plan->free_state)
        worker->walker->plan->free_state(worker->state);
    free(worker->state);
    game_log_free(&worker->log);
    checker_free(&worker->checker);
    buffer_free(&worker->scratch);
}

void walker_take(struct walker *walker, const char *id, const char *result, size_t size)
{
    assert(id && walker_goes_on(walker));
    walker->games_done++;
    walker->request->counts[COUNT_GAMES]++;
    walker->error.status =
        walker->plan->take(walker->plan->context, id, result, size, &walker->error);
}

void walker_refuse(struct walker *walker, const char *id, const struct error *problem)
{
    walker->games_done++;
    if (problem->status == STATUS_OK) {
        walker->request->counts[COUNT_PASSED_OVER] += problem->kind == ERROR_NO_GAME;
        if (problem->message[0] != '\0')
            request_remark(walker->request, "%s", problem->message);
        return;
    }
    walker->request->counts[COUNT_REFUSED]++;
    request_problem(walker->request, problem);
    if (id && walker->plan->failed)
        walker->plan->failed(walker->plan->context, id);
}

static bool report_progress(struct walker *walker)
{
    request_progress(walker->request, walker->games_done, walker->total);
    return walker_goes_on(walker);
}

static bool refuse_game(struct worker *worker, const char *id, const struct error *error)
{
    struct walker *walker = worker->walker;
    walker_refuse(walker, id, error);
    return report_progress(walker);
}

static bool work_on_game(struct worker *worker, struct walk_game *game)
{
    struct walker *walker = worker->walker;
    const struct walk_plan *plan = walker->plan;
    struct buffer *result = &walker->result;
    struct error error;
    buffer_clear(result);
    enum status status = plan->work(plan->context, walker->own.state, game, result, &error);
    if (result->failed)
        (void)error_memory(&walker->error);
    else if (status > STATUS_FOUND)
        walker_refuse(walker, game->id, &error);
    else
        walker_take(walker, game->id, result->size > 0 ? result->bytes : "", result->size);
    return report_progress(walker);
}

static bool visit_game(struct worker *worker, struct walk_game *game)
{
    struct walker *walker = worker->walker;
    const struct game_log *log = NULL;
    struct error error;
    if (walk_log(game, &log, &error) != STATUS_OK ||
        walker->plan->visit(walker->plan->context, &worker->log, &error) > STATUS_FOUND)
        return refuse_game(worker, NULL, &error);
    walker->games_done++;
    walker->request->counts[COUNT_GAMES]++;
    return report_progress(walker);
}

enum status walker_settle(struct walker *walker, struct error *error)
{
    if (walker->error.status != STATUS_OK)
        *error = walker->error;
    return walker->error.status;
}

enum status walker_give(struct walker *walker, const struct origin *origin, struct error *error)
{
    TRY(walker->settle(walker, error));
    if (origin->size == SIZE_MAX)
        report_progress(walker);
    walker->own.on_game = walker->plan->visit ? visit_game : work_on_game;
    walker->own.on_failure = refuse_game;
    if (walker_goes_on(walker))
        origin_read_games(&walker->own, origin);
    return walker_settle(walker, error);
}

enum status walk(dunelog_request *request, const struct walk_plan *plan, struct error *error)
{
    assert(plan->visit || (plan->work && plan->take));
    struct walker walker = {.plan = plan,
                            .id = request->options.id,
                            .give = walker_give,
                            .settle = walker_settle,
                            .request = request};
    if (!worker_start(&walker.own, &walker))
        return error_memory(error);
    enum status status = host.walk_on_threads && !plan->visit ? host.walk_on_threads(&walker, error)
                                                              : targets_list(&walker, error);
    worker_free(&walker.own);
    buffer_free(&walker.result);
    free(walker.list);
    return status;
}

enum status walk_each(dunelog_request *request, unsigned flags, walk_visitor *visit, void *context,
                      struct error *error)
{
    return walk(request, &(struct walk_plan){.flags = flags, .context = context, .visit = visit},
                error);
}
