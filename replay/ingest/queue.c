/* The queue of `append`. Events that have arrived are judged against the games in memory, committed
 * whole, and only then acknowledged. If another writer got in first, nothing is written and the
 * queue is judged again, this time with other writers held off.
 *
 * A game takes nothing after a refusal, since that would store what followed a lost event. While
 * the sender may still write, a refusal ends the run: silence would leave it waiting for its
 * answer. Once all the input is there, nobody waits, and the other games go on. A sender that has
 * asked to keep going reads each refusal as a row, so then only a refused header stops a game. */
#include <inttypes.h>

#include "replay/api/handle.h"
#include "replay/ingest/appender.h"
#include "replay/ingest/unknown_ruleset.h"

enum status appender_locate(const struct appender *appender, uint64_t line, struct error *error)
{
    const char *name = input_name(appender->input);
    return line > 0 ? error_prefix(error, "%s:%" PRIu64, name, line)
                    : error_prefix(error, "%s", name);
}

/* ---- Refusing ---- */

static void count_refusal(dunelog_request *request, const struct error *error)
{
    request->counts[COUNT_REFUSED]++;
    request->counts[COUNT_FAULTS] += error->status == STATUS_FOUND;
    request->status = status_worst(request->status, error->status);
}

void appender_report(dunelog_request *request, const struct error *error)
{
    count_refusal(request, error);
    request_problem(request, error);
}

enum status queue_refuse(struct appender *appender, const struct queued *queued,
                         struct error *error)
{
    dunelog_request *request = appender->request;
    const char *id = queued->entry.game;
    bool keeps_going = request->options.keep_going;
    if (error->status == STATUS_FAILED || !(keeps_going || input_is_all_there(appender->input)))
        return error->status;
    if (keeps_going && !request->options.dry_run) {
        count_refusal(request, error);
        request_row(request, id,
                    &(struct ack_row){queued->seq == SIZE_MAX ? NO_NUMBER : (int32_t)queued->seq,
                                      "refused", queued->rule, error->message});
    } else if (keeps_going || !text_map_find(&appender->refused, id)) {
        appender_report(request, error);
    }
    if (!id || (keeps_going && queued->entry.event.type != EVENT_GAME))
        return STATUS_OK;
    size_t *is_refused = text_map_find(&appender->refused, id);
    if (is_refused) {
        *is_refused = true;
        return STATUS_OK;
    }
    const char *kept = arena_text(&appender->names, id, strlen(id));
    return kept && text_map_put(&appender->refused, kept, true) ? STATUS_OK : error_memory(error);
}

/* ---- Judging ---- */

enum status appender_attach_rulesets(const struct appender *appender, struct game_log *log,
                                     struct error *error)
{
    if (appender->claim_count > 0) {
        log->rulesets = appender->claims;
        log->ruleset_count = appender->claim_count;
    }
    return rulesets_attach(appender->request->ledger->store, log, error);
}

/* Checks strictly the game's events from that one on, to before `end`. */
static enum status check_strictly(struct appender *appender, struct queued *queued, size_t end,
                                  struct error *error)
{
    struct live_game *game = queued->game;
    bool names_rules = game->strict.events != queued->seq;
    for (size_t seq = queued->seq; seq < end; seq++)
        names_rules |= event_ruleset(&game->log.events[seq]) != NULL;
    enum status status =
        names_rules ? appender_attach_rulesets(appender, &game->log, error) : STATUS_OK;
    if (status == STATUS_OK)
        status =
            strict_check(&game->strict, &game->log, queued->seq, end, &appender->rulesets, error);
    queued->rule = status == STATUS_FOUND ? game->strict.rule : REFUSED_RULESET;
    return status;
}

static enum status judge_event(struct appender *appender, struct queued *queued,
                               struct error *error)
{
    struct live_game *game = queued->game;
    const struct event *event = &queued->entry.event;
    size_t *is_refused = text_map_find(&appender->refused, game->id);
    queued->seq = game->log.count;
    if (event->type != EVENT_GAME && is_refused && *is_refused)
        return error_input(error, "its header was refused; send a good one first");
    if (game->log.count == 0 && event->type != EVENT_GAME)
        return error_input(error, "no such game is stored; append its `game` header first");
    queued->rule = REFUSED_CONFLICT;
    TRY(entry_find_seq(&queued->entry, &game->log, &game->keys, true, &queued->seq, error));
    queued->is_duplicate = queued->seq < game->log.count;
    if (is_refused)
        *is_refused = false;
    if (queued->is_duplicate)
        return STATUS_OK;
    queued->rule = REFUSED_BOARD;
    TRY(live_game_add(game, event, error));
    queued->is_added = true;
    if (!appender->request->options.strict || game->is_behind)
        return STATUS_OK;
    game->is_behind = strict_is_costly(&game->strict, event);
    return game->is_behind ? STATUS_OK : check_strictly(appender, queued, queued->seq + 1, error);
}

/* The checks that were put off share one pass for each game. Only if that finds a fault are its
 * events checked one by one, and `*judged` falls to the first that is refused. */
static enum status catch_up(struct appender *appender, size_t *judged, enum status verdict,
                            struct error *error)
{
    for (size_t i = 0; i < *judged; i++) {
        struct queued *queued = &appender->queue[i];
        struct live_game *game = queued->game;
        struct error failure;
        assert(game); /* it was judged */
        if (queued->is_duplicate || queued->seq < game->strict.events)
            continue;
        if (game->is_behind) {
            game->is_behind = false;
            if (check_strictly(appender, queued, game->log.count, &failure) == STATUS_OK)
                continue;
        }
        if (check_strictly(appender, queued, queued->seq + 1, &failure) != STATUS_OK) {
            *judged = i;
            *error = failure;
            return failure.status;
        }
    }
    return verdict;
}

/* Counts in `*judged` the events before the first refusal, and leaves only those in the games. */
static enum status judge_queue(struct appender *appender, size_t *judged, struct error *error)
{
    struct store *store = NULL;
    enum status verdict = STATUS_OK;
    *judged = 0;
    TRY(ledger_find_store(appender->request->ledger, &store, error));
    for (; *judged < appender->count; ++*judged) {
        struct queued *queued = &appender->queue[*judged];
        *queued = (struct queued){.entry = queued->entry, .seq = SIZE_MAX, .rule = REFUSED_GAME};
        if (live_games_get(appender->live, store, queued->entry.game, &queued->game, error) !=
            STATUS_OK)
            queued->game = NULL;
        verdict = queued->game ? judge_event(appender, queued, error) : error->status;
        if (verdict != STATUS_OK)
            break;
    }
    size_t tried = *judged + (verdict != STATUS_OK);
    if (appender->request->options.strict)
        verdict = catch_up(appender, judged, verdict, error);
    if (verdict == STATUS_OK)
        return STATUS_OK;
    const struct queued *refused = &appender->queue[*judged];
    for (const struct queued *queued = refused; queued < appender->queue + tried; queued++) {
        if (queued->is_added && live_game_cut(queued->game, queued->seq, error) != STATUS_OK) {
            *judged = 0;
            return error->status;
        }
    }
    if (refused->game)
        error_prefix(error, "game `%s`, seq %zu", error_excerpt_of(refused->entry.game).text,
                     refused->seq);
    return appender_locate(appender, refused->entry.line, error);
}

/* ---- Committing ---- */

/* Writes what the first `judged` events added. */
static enum status commit(struct appender *appender, size_t judged, bool *outrun,
                          struct error *error)
{
    struct store_batch *batch = &appender->batch;
    store_batch_clear(batch);
    batch->together = true;
    for (size_t i = 0; i < judged; i++) {
        const struct queued *queued = &appender->queue[i];
        const struct live_game *game = queued->game;
        if (queued->seq == game->stored && !queued->is_duplicate) {
            TRY(store_batch_events(batch, &game->log, game->stored, NULL, 0, error));
            store_batch_expect(batch,
                               &(struct store_game){.count = game->stored, .number = game->number});
        }
    }
    if (batch->count == 0)
        return STATUS_OK;
    struct store *store = NULL;
    TRY(ledger_make_store(appender->request->ledger, &store, error));
    TRY(store_commit(store, batch, error));
    *outrun = store_batch_outcome(batch, 0) == STORE_OUTRUN;
    return STATUS_OK;
}

static void acknowledge(struct appender *appender, size_t judged)
{
    dunelog_request *request = appender->request;
    for (size_t i = 0; i < judged; i++) {
        const struct queued *queued = &appender->queue[i];
        struct ack_row row = {.seq = (int32_t)queued->seq,
                              .status = queued->is_duplicate ? "duplicate" : "appended"};
        request->counts[queued->is_duplicate ? COUNT_UNCHANGED : COUNT_ADDED]++;
        request->counts[COUNT_EVENTS]++;
        if (!request->options.dry_run)
            request_row(request, queued->entry.game, &row);
        if (!request->options.dry_run && !queued->is_duplicate)
            remark_unknown_ruleset(request, queued->entry.game,
                                   event_ruleset(&queued->entry.event));
    }
}

/* Stores and acknowledges the queue up to its first refusal, which is at `*settled`. */
static enum status settle_front(struct appender *appender, size_t *settled, struct error *error)
{
    bool dry_run = appender->request->options.dry_run;
    enum status verdict = STATUS_OK;
    size_t judged = 0;
    struct store *reserved = NULL;
    for (bool outrun = appender->count > 0; outrun;) {
        struct error failure;
        outrun = false;
        if (reserved)
            store_reserve(reserved, true);
        verdict = judge_queue(appender, &judged, error);
        if (!dry_run && commit(appender, judged, &outrun, &failure) != STATUS_OK) {
            *error = failure;
            verdict = failure.status;
            judged = 0;
        }
        if (reserved)
            store_reserve(reserved, false);
        reserved = outrun ? appender->request->ledger->store : NULL;
        if (!dry_run && (outrun || verdict == STATUS_FAILED))
            live_games_free(appender->live);
    }
    if (!dry_run && appender->count > 0)
        live_games_committed(appender->live);
    acknowledge(appender, judged);
    *settled = judged;
    return verdict;
}

enum status queue_settle(struct appender *appender, struct error *error)
{
    size_t settled = 0;
    while (settle_front(appender, &settled, error) != STATUS_OK) {
        const char *id = appender->queue[settled].entry.game;
        TRY(queue_refuse(appender, &appender->queue[settled], error));
        size_t kept = 0;
        for (size_t i = settled + 1; i < appender->count; i++) {
            if (appender->request->options.keep_going ||
                strcmp(appender->queue[i].entry.game, id) != 0)
                appender->queue[kept++] = appender->queue[i];
        }
        appender->count = kept;
    }
    appender->count = 0;
    appender->queue_start = input_offset(appender->input);
    return STATUS_OK;
}
