/* `salvage`: writes what a damaged store still holds into a new one. A cut game is kept as its
 * sound start and nothing more, so that importing its whole log again extends it. */
#include "replay/admin/salvage.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/ruleset.h"
#include "replay/api/handle.h"
#include "replay/api/request.h"

struct salvage_row {
    const char *status;
    int32_t events, had;
    const char *message;
};

static const struct column salvage_columns[] = {
    COLUMN(salvage_row, status, TEXT, NULL, 0),
    COLUMN(salvage_row, events, NUMBER, NULL, 0),
    COLUMN(salvage_row, had, NUMBER, NULL, 0),
    COLUMN(salvage_row, message, TEXT, NULL, COLUMN_PROSE),
};

static const struct view salvage_view = {"salvage", salvage_columns, LENGTH(salvage_columns),
                                         sizeof(struct salvage_row)};

struct loss salvage_loss(size_t sound, size_t had)
{
    struct loss loss;
    if (sound == 0)
        snprintf(loss.text, sizeof loss.text,
                 "its first events cannot be read, so none can be kept");
    else if (had == 0)
        snprintf(loss.text, sizeof loss.text,
                 "its record cannot be read, so any events after seq %zu are lost", sound - 1);
    else
        snprintf(loss.text, sizeof loss.text,
                 "its events from seq %zu on cannot be read, nor any corrections among them",
                 sound);
    return loss;
}

struct saving {
    dunelog_request *request;
    const char *folder;
    struct store *store; /* made once there is something to keep */
    struct store_batch batch;
};

static enum status need_store(struct saving *saving, struct error *error)
{
    return saving->store ? STATUS_OK : store_open(&saving->store, saving->folder, true, error);
}

static enum status save_ruleset(void *context, const struct store_ruleset *ruleset,
                                struct error *error)
{
    struct saving *saving = context;
    enum store_outcome outcome = STORE_UNCHANGED;
    TRY(need_store(saving, error));
    saving->request->counts[COUNT_RULESETS]++;
    return store_add_ruleset(saving->store, ruleset, &outcome, error);
}

static enum status commit(struct saving *saving, struct error *error)
{
    TRY(need_store(saving, error));
    TRY(store_commit(saving->store, &saving->batch, error));
    store_batch_clear(&saving->batch);
    request_progress(saving->request, (uint64_t)saving->request->counts[COUNT_GAMES], 0);
    return saving->request->stopped
               ? error_failed(error, "the salvage was stopped, so %s lacks games", saving->folder)
               : STATUS_OK;
}

static enum status save_game(void *context, const char *id, const struct game_log *log, size_t had,
                             struct error *error)
{
    struct saving *saving = context;
    int64_t *counts = saving->request->counts;
    if (log->count == 0 || log->count != had) {
        struct loss loss = salvage_loss(log->count, had);
        const char *status = had == 0 ? "unproven" : "cut";
        counts[log->count == 0 ? COUNT_MISSING : COUNT_DAMAGED]++;
        request_row(saving->request, id,
                    &(struct salvage_row){log->count == 0 ? "lost" : status, (int32_t)log->count,
                                          had ? (int32_t)had : NO_NUMBER, loss.text});
    }
    if (log->count == 0)
        return STATUS_OK;
    counts[COUNT_GAMES]++;
    counts[COUNT_EVENTS] += (int64_t)log->count;
    TRY(store_batch_events(&saving->batch, log, 0, NULL, 0, error));
    return store_batch_is_full(&saving->batch) ? commit(saving, error) : STATUS_OK;
}

static enum status salvage(struct saving *saving, struct error *error)
{
    dunelog_request *request = saving->request;
    struct salvage_plan plan = {saving, save_ruleset, save_game};
    struct salvage_losses losses;
    if (!saving->folder || saving->folder[0] == '\0')
        return error_input(error, "name a new folder for what is saved");
    if (store_is_folder(saving->folder))
        return error_input(error,
                           "%s is a store already; name a new folder for what is saved, and the "
                           "damaged store with {--store|the ledger}",
                           saving->folder);
    if (store_is_folder(request->ledger->folder))
        TRY(store_need_empty_folder(saving->folder, error));
    TRY(store_salvage(request->ledger->folder, &plan, &losses, error));
    TRY(commit(saving, error));
    request->counts[COUNT_MISSING] += (int64_t)losses.unnamed_games;
    if (losses.unnamed_games > 0)
        request_remark(request, "the ids of %" PRIu64 " more lost games cannot be read",
                       losses.unnamed_games);
    if (losses.rulesets)
        request_remark(request, "some rulesets are lost; an audit of each game that needs one "
                                "names it, to be added again");
    if (losses.uncounted)
        request_remark(request,
                       "the store's summary is lost, so its games could not be counted against it");
    bool lost =
        request->counts[COUNT_MISSING] + request->counts[COUNT_DAMAGED] > 0 || losses.rulesets;
    return lost ? STATUS_FOUND : STATUS_OK;
}

OPERATION(salvage, "", .does = WRITES | ARCHIVES);

int dunelog_salvage(dunelog_request *request, const char *folder)
{
    struct saving saving = {.request = request, .folder = folder};
    struct error error;
    if (!request_start(request, &terms_salvage, &salvage_view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    enum status status = salvage(&saving, &error);
    store_batch_free(&saving.batch);
    store_close(saving.store);
    return request_end(request, status, &error);
}
