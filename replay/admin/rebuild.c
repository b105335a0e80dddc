/* `rebuild`: folds the stored games whose rows are not current, and replaces those rows. Each
 * commit holds whole games with their stamps, so a run that is killed has only left fewer to do. */
#include "projections/rows/row_codec.h"
#include "replay/api/handle.h"
#include "replay/games/projector.h"

struct rebuilding {
    dunelog_request *request;
    struct projecting projecting;
    struct store_batch batch;
};

/* The result is nothing for a current game; else how the game stood when it was loaded, which may
 * be longer than when it was listed, and its rows. */
static enum status project(const void *context, void *state, struct walk_game *game,
                           struct buffer *result, struct error *error)
{
    const struct projecting *projecting = &((const struct rebuilding *)context)->projecting;
    struct projector *projector = state;
    struct store_stamp stamp = projecting_stamp(projecting, &game->stored);
    if (game->stored.count > 0 && store_rows(game->store, game->id, projecting->slot, &stamp, NULL))
        return STATUS_OK;
    TRY(projector_fold(projector, projecting, game, STORED_VIEWS, projecting->at, error));
    buffer_add(result, &game->stored, sizeof game->stored);
    projection_encode(&projector->projection, STORED_VIEWS, result);
    return STATUS_OK;
}

static enum status commit(struct rebuilding *rebuilding, struct error *error)
{
    struct store_batch *batch = &rebuilding->batch;
    enum status status = store_commit(rebuilding->request->ledger->store, batch, error);
    for (size_t i = 0; status == STATUS_OK && i < batch->count; i++) {
        bool was_current = store_batch_outcome(batch, i) == STORE_UNCHANGED;
        rebuilding->request->counts[was_current ? COUNT_CURRENT : COUNT_REGENERATED]++;
    }
    store_batch_clear(batch);
    return status;
}

static enum status keep(void *context, const char *id, const char *result, size_t size,
                        struct error *error)
{
    struct rebuilding *rebuilding = context;
    if (size == 0) {
        rebuilding->request->counts[COUNT_CURRENT]++;
        return STATUS_OK;
    }
    struct store_game game;
    memcpy(&game, result, sizeof game);
    struct store_stamp stamp = projecting_stamp(&rebuilding->projecting, &game);
    TRY(store_batch_rows(&rebuilding->batch, id, rebuilding->projecting.slot, &stamp,
                         result + sizeof game, size - sizeof game, error));
    return store_batch_is_full(&rebuilding->batch) ? commit(rebuilding, error) : STATUS_OK;
}

static enum status rebuild(struct rebuilding *rebuilding, struct error *error)
{
    dunelog_request *request = rebuilding->request;
    if (request->options.at.kind != MOMENT_END)
        return error_input(error, "rows are stored for whole games, so rebuild takes no {--at}");
    TRY(projecting_from_options(&rebuilding->projecting, request, error));
    struct walk_plan plan = {.flags = WALK_STORED_ONLY | WALK_ALL_IF_NONE | WALK_ALLOW_EMPTY,
                             .context = rebuilding,
                             .state_size = sizeof(struct projector),
                             .free_state = projector_free,
                             .work = project,
                             .take = keep};
    TRY(walk(request, &plan, error));
    return commit(rebuilding, error);
}

OPERATION(rebuild, OF_RULES "all", .does = WRITES, .heeds = OF_MOMENTS "id");

int dunelog_rebuild(dunelog_request *request)
{
    if (!request_start(request, &terms_rebuild, NULL, 0))
        return DUNELOG_BAD_INPUT;
    struct rebuilding rebuilding = {.request = request};
    struct error error;
    enum status status = rebuild(&rebuilding, &error);
    store_batch_free(&rebuilding.batch);
    return request_end(request, status, &error);
}
