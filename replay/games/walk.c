/* A walk on the calling thread, which the host may spread over more. */
#include <assert.h>
#include <stdlib.h>

#include "replay/games/walker.h"

bool worker_start(struct worker *worker, struct walker *walker)
{
    worker->reader.setting = &walker->setting;
    worker->walker = walker;
    worker->state = calloc(1, walker->plan->state_size + 1);
    return worker->state != NULL;
}

void worker_free(struct worker *worker)
{
    if (worker->state && worker->walker->plan->free_state)
        worker->walker->plan->free_state(worker->state);
    free(worker->state);
    origin_reader_free(&worker->reader);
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
    request_progress(walker->request, walker->games_done, walker->sink.total);
    return walker_goes_on(walker);
}

static bool refuse_game(struct origin_reader *reader, const char *id, const struct error *error)
{
    struct walker *walker = ((struct worker *)reader)->walker;
    walker_refuse(walker, id, error);
    return report_progress(walker);
}

static bool work_on_game(struct origin_reader *reader, struct walk_game *game)
{
    struct walker *walker = ((struct worker *)reader)->walker;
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

static bool visit_game(struct origin_reader *reader, struct walk_game *game)
{
    struct walker *walker = ((struct worker *)reader)->walker;
    const struct game_log *log = NULL;
    struct error error;
    if (walk_log(game, &log, &error) != STATUS_OK ||
        walker->visit(walker->plan->context, &reader->log, &error) > STATUS_FOUND)
        return refuse_game(reader, NULL, &error);
    walker->games_done++;
    walker->request->counts[COUNT_GAMES]++;
    return report_progress(walker);
}

enum status walker_settle(struct origin_sink *sink, struct error *error)
{
    const struct walker *walker = (struct walker *)sink;
    if (walker->error.status != STATUS_OK)
        *error = walker->error;
    return walker->error.status;
}

enum status walker_give(struct origin_sink *sink, const struct origin *origin, struct error *error)
{
    struct walker *walker = (struct walker *)sink;
    TRY(sink->settle(sink, error));
    if (origin->size == SIZE_MAX)
        report_progress(walker);
    walker->own.reader.on_game = walker->visit ? visit_game : work_on_game;
    walker->own.reader.on_failure = refuse_game;
    if (walker_goes_on(walker))
        origin_read_games(&walker->own.reader, origin);
    return walker_settle(sink, error);
}

static enum status walk_with(dunelog_request *request, const struct walk_plan *plan,
                             walk_visitor *visit, struct error *error)
{
    assert(visit || (plan->work && plan->take));
    struct walker walker = {.sink = {.give = walker_give, .settle = walker_settle},
                            .request = request,
                            .plan = plan,
                            .visit = visit};
    if (!worker_start(&walker.own, &walker))
        return error_memory(error);
    enum status status = host.walk_on_threads && !visit
                             ? host.walk_on_threads(&walker, error)
                             : targets_list(request, plan, &walker.setting, &walker.sink, error);
    worker_free(&walker.own);
    buffer_free(&walker.result);
    return status;
}

enum status walk(dunelog_request *request, const struct walk_plan *plan, struct error *error)
{
    return walk_with(request, plan, NULL, error);
}

enum status walk_each(dunelog_request *request, unsigned flags, walk_visitor *visit, void *context,
                      struct error *error)
{
    struct walk_plan plan = {.flags = flags, .context = context};
    return walk_with(request, &plan, visit, error);
}
