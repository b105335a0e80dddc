/* `remove`. Only a whole id names a game here, and a game that grows meanwhile is set aside again.
 */
#include "replay/games/walk.h"
#include "replay/ingest/set_aside.h"

struct remove_row {
    const char *status;
    int64_t events;
    const char *saved;
};

static const struct column remove_columns[] = {
    COLUMN(remove_row, status, TEXT, NULL, 0),
    COLUMN(remove_row, events, WIDE, NULL, 0),
    COLUMN(remove_row, saved, TEXT, NULL, 0),
};

static const struct view remove_view = {"remove", ROWS_OF(remove)};

struct remover {
    dunelog_request *request;
    struct game_log log;
    struct buffer scratch;
    struct store_batch batch;
};

static enum status remove_game(void *context, struct game_log *named, struct error *error)
{
    struct remover *remover = context;
    dunelog *ledger = remover->request->ledger;
    const char *id = game_log_id(named);
    struct store_game game;
    struct aside aside;
    do {
        game_log_clear(&remover->log);
        store_batch_clear(&remover->batch);
        TRY(store_load(ledger->store, id, &remover->log, &game, &remover->scratch, error));
        if (game.count == 0)
            return error_input(error, "another program has just removed `%s`",
                               error_excerpt_of(id).text);
        TRY(set_aside(ledger, &remover->log, &game, &aside, error));
        TRY(store_batch_remove(&remover->batch, id, &game, error));
        TRY(store_commit(ledger->store, &remover->batch, error));
    } while (store_batch_outcome(&remover->batch, 0) == STORE_OUTRUN);
    remover->request->counts[COUNT_EVENTS] += (int64_t)game.count;
    request_row(remover->request, id,
                &(struct remove_row){"removed", (int64_t)game.count, aside.path});
    return STATUS_OK;
}

OPERATION(remove, "", .does = WRITES, .heeds = "all");

int dunelog_remove(dunelog_request *request)
{
    struct remover remover = {.request = request};
    struct error error;
    if (!request_start(request, &terms_remove, &remove_view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    enum status status = request->options.all || request->target_count == 0
                             ? error_input(&error, "name each game to remove by its whole id")
                             : walk_each(request, WALK_STORED_ONLY, remove_game, &remover, &error);
    game_log_free(&remover.log);
    buffer_free(&remover.scratch);
    store_batch_free(&remover.batch);
    return request_end(request, status, &error);
}
