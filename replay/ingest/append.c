/* `append`. Events that have arrived wait in a queue, which is judged against the games in memory,
 * committed whole, and only then acknowledged. If another writer got in first, nothing is written
 * and the queue is judged again, this time with other writers held off. No lock is ever held while
 * reading.
 *
 * A game takes nothing after a refusal, since that would store what followed a lost event. While
 * the sender may still write, a refusal ends the run: silence would leave it waiting for its
 * answer. Once all the input is there, nobody waits, and the other games go on. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/event_table.h"
#include "log/formats/entries.h"
#include "log/formats/lookahead.h"
#include "replay/api/handle.h"
#include "replay/diff/diff.h"
#include "replay/ingest/live_games.h"
#include "replay/ingest/unknown_ruleset.h"

enum { MOST_QUEUED_EVENTS = 2048, MOST_QUEUED_BYTES = 4 << 20 };

struct ack_row {
    int32_t seq;
    const char *status;
};

static const struct column ack_columns[] = {
    COLUMN(ack_row, seq, NUMBER, NULL, COLUMN_SEQ),
    COLUMN(ack_row, status, TEXT, NULL, 0),
};

static const struct view ack_view = {"append", ack_columns, LENGTH(ack_columns),
                                     sizeof(struct ack_row)};

struct queued {
    struct entry entry; /* its `game` is always set */
    size_t seq;         /* that of the stored event which it repeats, or the next */
    bool is_duplicate;
};

struct appender {
    dunelog_request *request;
    struct input *input;
    struct live_games *live;
    char game[LIMIT_ID_BYTES + 1]; /* for an event that names none */
    bool has_entries;
    struct text_map refused; /* the games that take no more events */
    struct arena names;      /* theirs, and the claims' */

    struct queued *queue;
    size_t count, capacity;
    struct arena arena;   /* the queue's */
    uint64_t queue_start; /* in the input */
    struct store_batch batch;

    struct rulesets rulesets; /* with --strict */

    /* The `ruleset` lines that a dry run has read. */
    struct named_answers *claims;
    size_t claim_count, claim_capacity;
};

static enum status locate(const struct appender *appender, uint64_t line, struct error *error)
{
    const char *name = input_name(appender->input);
    return line > 0 ? error_prefix(error, "%s:%" PRIu64, name, line)
                    : error_prefix(error, "%s", name);
}

/* ---- Refusing ---- */

static void report_refusal(dunelog_request *request, const struct error *error)
{
    request->counts[COUNT_REFUSED]++;
    request->counts[COUNT_FAULTS] += error->status == STATUS_FOUND;
    request_problem(request, error);
}

/* Lays the error on that game if the others can go on, and else gives it back. */
static enum status refuse_game(struct appender *appender, const char *id, struct error *error)
{
    if (error->status == STATUS_FAILED || !input_is_all_there(appender->input))
        return error->status;
    if (text_map_find(&appender->refused, id))
        return STATUS_OK;
    report_refusal(appender->request, error);
    const char *kept = arena_text(&appender->names, id, strlen(id));
    return kept && text_map_put(&appender->refused, kept, 0) ? STATUS_OK : error_memory(error);
}

/* The same for an entry that could not be read, if it is plain whose it was. */
static enum status refuse_entry(struct appender *appender, const struct entry *entry,
                                struct error *error)
{
    if (entry->foreign && error->status == STATUS_BAD_INPUT) {
        error_write(error, STATUS_BAD_INPUT,
                    "this has no event's `type`; give another program's archive or save to "
                    "`dunelog import`");
        return locate(appender, entry->line, error);
    }
    if (entry->kind != ENTRY_EVENT || entry_is_stray(entry))
        return error->status;
    bool is_header = entry->event.type == EVENT_GAME;
    const char *id = is_header ? entry->event.game.id : entry->game ? entry->game : appender->game;
    if (!id || id[0] == '\0' || strlen(id) > LIMIT_ID_BYTES)
        return error->status;
    if (is_header)
        strncpy(appender->game, id, LIMIT_ID_BYTES);
    return refuse_game(appender, id, error);
}

/* ---- Judging ---- */

/* Gives the game's log the user's rulesets that it names, for a fold. */
static enum status attach_rulesets(const struct appender *appender, struct game_log *log,
                                   struct error *error)
{
    if (appender->claim_count > 0) {
        log->rulesets = appender->claims;
        log->ruleset_count = appender->claim_count;
    }
    return rulesets_attach(appender->request->ledger->store, log, error);
}

static enum status judge_event(struct appender *appender, struct live_game *game,
                               struct queued *queued, struct error *error)
{
    const struct event *event = &queued->entry.event;
    queued->seq = game->log.count;
    if (game->log.count == 0 && event->type != EVENT_GAME)
        return error_input(error, "no such game is stored; append its `game` header first");
    TRY(entry_find_seq(&queued->entry, &game->log, &game->keys, true, &queued->seq, error));
    queued->is_duplicate = queued->seq < game->log.count;
    if (queued->is_duplicate)
        return STATUS_OK;
    enum status status = live_game_add(game, event, error);
    if (status == STATUS_OK && appender->request->options.strict) {
        if (game->strict.known.events != queued->seq || event_ruleset(event))
            status = attach_rulesets(appender, &game->log, error);
        if (status == STATUS_OK)
            status = strict_check(&game->strict, &game->log, &appender->rulesets, error);
    }
    if (status != STATUS_OK)
        game->log.count = queued->seq;
    return status;
}

/* Counts in `*judged` the events before the first refusal. */
static enum status judge_queue(struct appender *appender, size_t *judged, struct error *error)
{
    struct store *store = NULL;
    *judged = 0;
    TRY(ledger_find_store(appender->request->ledger, &store, error));
    for (; *judged < appender->count; ++*judged) {
        struct queued *queued = &appender->queue[*judged];
        const char *id = queued->entry.game;
        struct live_game *game = NULL;
        if (live_games_get(appender->live, store, id, &game, error) != STATUS_OK)
            return locate(appender, queued->entry.line, error);
        if (judge_event(appender, game, queued, error) != STATUS_OK) {
            error_prefix(error, "game `%s`, seq %zu", error_excerpt_of(id).text, queued->seq);
            return locate(appender, queued->entry.line, error);
        }
    }
    return STATUS_OK;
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
        struct live_game *game = NULL;
        TRY(live_games_get(appender->live, NULL, queued->entry.game, &game, error));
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
        struct ack_row row = {(int32_t)queued->seq,
                              queued->is_duplicate ? "duplicate" : "appended"};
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
        if (!dry_run && (outrun || verdict != STATUS_OK))
            live_games_free(appender->live);
    }
    if (!dry_run && appender->count > 0)
        live_games_committed(appender->live);
    acknowledge(appender, judged);
    *settled = judged;
    return verdict;
}

/* Empties the queue. */
static enum status settle(struct appender *appender, struct error *error)
{
    size_t settled = 0;
    while (settle_front(appender, &settled, error) != STATUS_OK) {
        const char *id = appender->queue[settled].entry.game;
        TRY(refuse_game(appender, id, error));
        size_t kept = 0;
        for (size_t i = settled; i < appender->count; i++) {
            if (strcmp(appender->queue[i].entry.game, id) != 0)
                appender->queue[kept++] = appender->queue[i];
        }
        appender->count = kept;
    }
    appender->count = 0;
    appender->queue_start = input_offset(appender->input);
    return STATUS_OK;
}

/* ---- Reading ---- */

/* A dry run only remembers it, once it is known to be no conflict. */
static enum status take_ruleset(struct appender *appender, const struct named_answers *ruleset,
                                struct error *error)
{
    dunelog *ledger = appender->request->ledger;
    if (!appender->request->options.dry_run)
        return rulesets_register(ledger, ruleset, NULL, error);
    struct store *store = NULL;
    TRY(ledger_find_store(ledger, &store, error));
    TRY(rulesets_attach(store, &(struct game_log){.rulesets = ruleset, .ruleset_count = 1}, error));
    for (size_t i = 0; i < appender->claim_count; i++) {
        const struct named_answers *claim = &appender->claims[i];
        if (strcmp(claim->name, ruleset->name) == 0)
            return memcmp(&claim->answers, &ruleset->answers, sizeof claim->answers) == 0
                       ? STATUS_OK
                       : error_input(error,
                                     "conflict: an earlier line gave that ruleset other answers");
    }
    const char *name = arena_text(&appender->names, ruleset->name, strlen(ruleset->name));
    if (!name ||
        !ARRAY_RESERVE(appender->claims, appender->claim_capacity, appender->claim_count + 1))
        return error_memory(error);
    appender->claims[appender->claim_count++] = (struct named_answers){name, ruleset->answers};
    return STATUS_OK;
}

static enum status enqueue(struct appender *appender, struct entry entry, struct error *error)
{
    if (entry.event.type == EVENT_GAME)
        strncpy(appender->game, entry.event.game.id, LIMIT_ID_BYTES);
    if (!entry.game && appender->game[0] == '\0') {
        error_write(error, STATUS_BAD_INPUT,
                    "which game is this event for? Run `dunelog append GAME`, give the event a "
                    "`game`, or put a `game` header before it");
        return locate(appender, entry.line, error);
    }
    if (text_map_find(&appender->refused, entry.game ? entry.game : appender->game))
        return STATUS_OK;
    if (!entry.game)
        entry.game = arena_text(&appender->arena, appender->game, strlen(appender->game));
    if (!entry.game || !ARRAY_RESERVE(appender->queue, appender->capacity, appender->count + 1))
        return error_memory(error);
    appender->queue[appender->count++] = (struct queued){.entry = entry};
    return STATUS_OK;
}

/* Queues events until it would have to wait with one queued, and leaves the entry that stopped it.
 */
static enum status fill_queue(struct appender *appender, struct entries *entries,
                              struct entry *entry, struct error *error)
{
    arena_clear(&appender->arena);
    do {
        enum status status =
            entries_next(entries, appender->count == 0, &appender->arena, entry, error);
        appender->has_entries |= entry->kind == ENTRY_EVENT || entry->kind == ENTRY_RULESET;
        TRY(status);
        if (entry->kind != ENTRY_EVENT)
            break;
        TRY(enqueue(appender, *entry, error));
    } while (appender->count < MOST_QUEUED_EVENTS &&
             input_offset(appender->input) - appender->queue_start < MOST_QUEUED_BYTES);
    return STATUS_OK;
}

static enum status append_entries(struct appender *appender, struct entries *entries,
                                  struct error *error)
{
    dunelog_request *request = appender->request;
    struct entry entry = {.kind = ENTRY_WAITING};
    while (entry.kind != ENTRY_END && !request->stopped) {
        struct error refusal;
        enum status status = fill_queue(appender, entries, &entry, &refusal);
        TRY(settle(appender, error));
        if (status != STATUS_OK) {
            *error = refusal;
            TRY(refuse_entry(appender, &entry, error));
        } else if (entry.kind == ENTRY_RULESET &&
                   take_ruleset(appender, entry.ruleset, error) != STATUS_OK) {
            return locate(appender, entry.line, error);
        }
        request_progress(request, 0, 0);
    }
    return STATUS_OK;
}

/* An engine may close its pipe with nothing to say, but only about a game that exists. */
static enum status check_silence(const struct appender *appender, struct error *error)
{
    struct store *store = NULL;
    struct store_game found = {0};
    TRY(ledger_find_store(appender->request->ledger, &store, error));
    if (store)
        TRY(store_find(store, appender->game, &found, error));
    if (found.count > 0)
        return STATUS_OK;
    return error_input(error, "%s: it holds no event, and no stored game is named",
                       input_name(appender->input));
}

static enum status show_changes(struct appender *appender, struct error *error)
{
    for (size_t i = 0; i < appender->live->count; i++) {
        struct live_game *game = appender->live->games[i];
        if (game->log.count <= game->stored)
            continue;
        TRY(attach_rulesets(appender, &game->log, error));
        TRY(diff_growth(appender->request, &game->log, game->stored, error));
    }
    return STATUS_OK;
}

static enum status start(struct appender *appender, const char *game, struct error *error)
{
    dunelog_request *request = appender->request;
    if (game && strlen(game) > LIMIT_ID_BYTES)
        return error_input(error, "the game's id is past the limit of %d bytes", LIMIT_ID_BYTES);
    strncpy(appender->game, game ? game : "", LIMIT_ID_BYTES);
    if (!request->options.strict)
        return STATUS_OK;
    for (size_t i = 0; i < appender->live->count; i++)
        appender->live->games[i]->strict.known.events = 0;
    return rulesets_from_options(&appender->rulesets, request, error);
}

OPERATION(append, OF_RULES "strict dry-run", .does = WRITES | STORES_EVENTS);

/* `opened` is what came of opening the input, which this closes. */
static int append_input(dunelog_request *request, const char *game, enum status opened,
                        struct input *input, struct error *error)
{
    bool dry_run = request->options.dry_run;
    struct live_games imagined = {0};
    struct appender appender = {.request = request,
                                .input = input,
                                .live = dry_run ? &imagined : live_games_of(request->ledger)};
    struct entries *entries = NULL;
    if (!request_start(request, &terms_append, dry_run ? &diff_view : &ack_view, ROW_HAS_GAME)) {
        input_close(input);
        return DUNELOG_BAD_INPUT;
    }
    if (opened == STATUS_OK && !appender.live)
        opened = error_memory(error);
    enum status status = opened == STATUS_OK ? start(&appender, game, error) : opened;
    if (status == STATUS_OK)
        status = entries_open(&entries, input, true, error);
    if (status == STATUS_OK && append_entries(&appender, entries, error) != STATUS_OK)
        report_refusal(request, error);
    else if (status == STATUS_OK && !appender.has_entries)
        status = check_silence(&appender, error);
    if (status == STATUS_OK && dry_run && request->status != STATUS_FAILED)
        status = show_changes(&appender, error);

    entries_close(entries);
    input_close(input);
    live_games_free(&imagined);
    free(appender.queue);
    arena_free(&appender.arena);
    store_batch_free(&appender.batch);
    free(appender.claims);
    text_map_free(&appender.refused);
    arena_free(&appender.names);
    return request_end(request, status, error);
}

int dunelog_append(dunelog_request *request, const char *game, const char *text, size_t size)
{
    struct input *input = NULL;
    struct error error;
    enum status opened = input_open_memory(&input, "text", size > 0 ? text : "", size, &error);
    return append_input(request, game, opened, input, &error);
}

int dunelog_append_stream(dunelog_request *request, const char *game, int descriptor)
{
    struct input *input = NULL;
    struct error error;
    enum status opened = input_open_descriptor(&input, descriptor == STDIN_FILENO ? "-" : "stream",
                                               descriptor, &error);
    return append_input(request, game, opened, input, &error);
}
