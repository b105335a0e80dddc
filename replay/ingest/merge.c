#include "replay/ingest/merge.h"

#include <stdlib.h>

#include "core/checker.h"
#include "replay/api/handle.h"
#include "replay/games/rulesets.h"

struct merging {
    dunelog_request *request;
    const char *folder;
    struct store *other;
    struct store_list list;
    struct game_log log;
    struct checker checker;
    struct buffer scratch;
    struct arena arena;
};

/* A conflict stops only the games that name that ruleset, each of which says so. */
static enum status merge_rulesets(struct merging *merging, struct error *error)
{
    struct store_ruleset *stored = NULL;
    size_t count = 0;
    TRY(store_list_rulesets(merging->other, &merging->arena, &stored, &count, error));
    for (size_t i = 0; i < count; i++) {
        struct named_answers ruleset = {.name = stored[i].name};
        bool added = false;
        if (ruleset_read(stored[i].text, strlen(stored[i].text), &ruleset.answers, error) !=
                STATUS_OK ||
            rulesets_register(merging->request->ledger, &ruleset, &added, error) != STATUS_OK) {
            error_prefix(error, "%s", merging->folder);
            request_problem(merging->request, error);
        }
        merging->request->counts[COUNT_RULESETS] += added;
    }
    return STATUS_OK;
}

static enum status load_game(struct merging *merging, const char *id, struct error *error)
{
    struct game_log *log = &merging->log;
    struct store_game game;
    game_log_clear(log);
    TRY(store_load(merging->other, id, log, &game, &merging->scratch, error));
    if (log->count == 0)
        return error_input(error, "game `%s` has just been removed", error_excerpt_of(id).text);
    TRY(checker_check(&merging->checker, log, error));
    if (rulesets_attach(merging->other, log, error) != STATUS_OK ||
        rulesets_attach(merging->request->ledger->store, log, error) != STATUS_OK)
        return game_log_locate(log, 0, error);
    return STATUS_OK;
}

static enum status merge_games(struct merging *merging, walk_visitor *visit, void *context,
                               struct error *error)
{
    dunelog_request *request = merging->request;
    do {
        TRY(store_list_next(merging->other, &merging->list, error));
        for (size_t i = 0; i < merging->list.count && !request->stopped; i++) {
            bool done = load_game(merging, merging->list.entries[i].id, error) == STATUS_OK &&
                        visit(context, &merging->log, error) == STATUS_OK;
            request->counts[done ? COUNT_GAMES : COUNT_REFUSED]++;
            if (!done) {
                error_prefix(error, "%s", merging->folder);
                request_problem(request, error);
            }
        }
        request_progress(request, (uint64_t)request->counts[COUNT_GAMES], 0);
    } while (merging->list.count > 0 && !request->stopped);
    return STATUS_OK;
}

enum status merge_store(dunelog_request *request, const char *folder, walk_visitor *visit,
                        void *context, struct error *error)
{
    struct merging *merging = calloc(1, sizeof *merging);
    if (!merging)
        return error_memory(error);
    merging->request = request;
    merging->folder = folder;
    enum status status = store_open(&merging->other, folder, false, error);
    if (status == STATUS_OK && !merging->other)
        status = error_input(error, "%s holds no finished store", folder);
    if (status == STATUS_OK)
        status = merge_rulesets(merging, error);
    if (status == STATUS_OK)
        status = merge_games(merging, visit, context, error);
    store_close(merging->other);
    game_log_free(&merging->log);
    checker_free(&merging->checker);
    buffer_free(&merging->scratch);
    arena_free(&merging->arena);
    free(merging);
    return status;
}
