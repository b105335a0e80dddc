/* `check` and `backup`, which checks its copy in the same way before it calls it a store. */
#include <inttypes.h>

#include "core/checker.h"
#include "replay/admin/salvage.h"
#include "replay/api/handle.h"
#include "replay/api/request.h"

#define DAMAGED_ROWS                                                                               \
    "some stored rows are damaged, but they are never used and no event is lost; `dunelog "        \
    "rebuild`, with {the --rules|the rules} that it last had and without, makes them again"

struct check_row {
    const char *status, *message;
};

static const struct column check_columns[] = {
    COLUMN(check_row, status, TEXT, NULL, 0),
    COLUMN(check_row, message, TEXT, NULL, COLUMN_PROSE),
};

static const struct view check_view = {"check", check_columns, LENGTH(check_columns),
                                       sizeof(struct check_row)};

struct checking {
    struct game_log log;
    struct checker checker;
    struct buffer scratch;
};

static enum status check_game(struct checking *checking, struct store *store, const char *id,
                              struct error *error)
{
    TRY(store_check_game(store, id, &checking->log, &checking->scratch, error));
    if (checking->log.count == 0)
        return error_damage(error, "the store has lost it");
    return checker_resume(&checking->checker, &checking->log, error);
}

/* Running out of memory says nothing about a game, so it ends the check. */
static enum status check_games(dunelog_request *request, struct checking *checking,
                               struct store *store, struct error *error)
{
    struct store_list list = {0};
    uint64_t total = 0;
    TRY(store_count(store, &total, error));
    do {
        TRY(store_list_next(store, &list, error));
        for (size_t i = 0; i < list.count; i++) {
            const char *id = list.entries[i].id;
            if (check_game(checking, store, id, error) == STATUS_OK) {
                request->counts[COUNT_EVENTS] += (int64_t)checking->log.count;
            } else if (error->kind == ERROR_MEMORY) {
                return error->status;
            } else {
                request->counts[COUNT_DAMAGED]++;
                request_row(request, id, &(struct check_row){"damaged", error->message});
            }
            request->counts[COUNT_GAMES]++;
        }
        request_progress(request, (uint64_t)request->counts[COUNT_GAMES], total);
    } while (list.count > 0 && !request->stopped);
    return STATUS_OK;
}

static enum status check_store(dunelog_request *request, struct store *store,
                               uint64_t *damaged_rows, struct error *error)
{
    struct checking checking = {0};
    enum status status = check_games(request, &checking, store, error);
    game_log_free(&checking.log);
    checker_free(&checking.checker);
    buffer_free(&checking.scratch);

    int64_t damaged = request->counts[COUNT_DAMAGED];
    if (damaged > 0)
        return error_damage(error, "%" PRId64 " damaged game%s; " DAMAGE_ADVICE, damaged,
                            damaged == 1 ? "" : "s");
    TRY(status);
    return store_check_rest(store, damaged_rows, error);
}

static enum status name_cut_game(void *context, const char *id, const struct game_log *log,
                                 size_t had, struct error *error)
{
    dunelog_request *request = context;
    request->counts[COUNT_GAMES]++;
    if (log->count > 0 && log->count == had) {
        request->counts[COUNT_EVENTS] += (int64_t)had;
        return STATUS_OK;
    }
    error_write(error, STATUS_OK, "game `%s` is damaged: %s", error_excerpt_of(id).text,
                salvage_loss(log->count, had).text);
    request->counts[COUNT_DAMAGED]++;
    request_row(request, id, &(struct check_row){"damaged", error->message});
    return STATUS_OK;
}

/* LMDB may fault on a damaged page, so where there is one the games are named without it. */
static enum status check_pages(dunelog_request *request, struct store *store, struct error *error)
{
    enum status status = store_check_pages(store, error);
    if (status == STATUS_OK || error->kind != ERROR_DAMAGE)
        return status;
    struct salvage_plan plan = {request, NULL, name_cut_game};
    struct salvage_losses losses;
    struct error unread;
    store_salvage(request->ledger->folder, &plan, &losses, &unread);
    return status;
}

OPERATION(check, "", .does = CHECKS);

int dunelog_check(dunelog_request *request)
{
    struct store *store = NULL;
    struct error error;
    if (!request_start(request, &terms_check, &check_view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    enum status status = ledger_need_store(request->ledger, &store, &error);
    uint64_t damaged_rows = 0;
    if (status == STATUS_OK)
        status = check_pages(request, store, &error);
    if (status == STATUS_OK)
        status = check_store(request, store, &damaged_rows, &error);
    if (status == STATUS_OK && damaged_rows > 0)
        status = error_damage(&error, DAMAGED_ROWS);
    return request_end(request, status, &error);
}

/* Damaged rows cost only a fold, which is no reason to go without a backup. */
static enum status check_copy(void *context, struct store *copy, struct error *error)
{
    dunelog_request *request = context;
    uint64_t damaged_rows = 0;
    if (store_check_pages(copy, error) != STATUS_OK ||
        check_store(request, copy, &damaged_rows, error) != STATUS_OK)
        return error_prefix(error, "the copy failed its check and was removed");
    if (damaged_rows > 0)
        request_remark(request, DAMAGED_ROWS);
    return request->stopped ? error_failed(error, "the backup was stopped, and no copy was kept")
                            : STATUS_OK;
}

OPERATION(backup, "", .does = WRITES | ARCHIVES);

int dunelog_backup(dunelog_request *request, const char *folder)
{
    struct store *store = NULL;
    struct error error;
    if (!request_start(request, &terms_backup, &check_view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    enum status status = folder && folder[0] != '\0'
                             ? ledger_need_store(request->ledger, &store, &error)
                             : error_input(&error, "name a new folder for the copy");
    if (status == STATUS_OK)
        status = store_copy(store, folder, check_copy, request, &error);
    return request_end(request, status, &error);
}
