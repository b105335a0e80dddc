/* `append`: reads entries into the queue as they arrive, and has it settled before any wait. No
 * lock is ever held while reading. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "log/formats/lookahead.h"
#include "replay/api/handle.h"
#include "replay/diff/diff.h"
#include "replay/ingest/appender.h"

enum { MOST_QUEUED_EVENTS = 2048, MOST_QUEUED_BYTES = 4 << 20 };

static const struct column ack_columns[] = {
    COLUMN(ack_row, seq, NUMBER, NULL, COLUMN_SEQ),
    COLUMN(ack_row, status, TEXT, NULL, 0),
    COLUMN(ack_row, rule, TEXT, NULL, 0),
    COLUMN(ack_row, message, TEXT, NULL, COLUMN_PROSE),
};

/* The last two columns come only with the option `keep-going`. */
static const struct view answer_view = {"append", ack_columns, LENGTH(ack_columns),
                                        sizeof(struct ack_row)};
static const struct view ack_view = {"append", ack_columns, LENGTH(ack_columns) - 2,
                                     sizeof(struct ack_row)};

/* Answers an entry that could not be read. After a header that names no game, nothing that follows
 * may go to the one before. */
static enum status answer_unread(struct appender *appender, const struct entry *entry,
                                 struct error *error)
{
    bool is_header = entry->kind == ENTRY_EVENT && entry->event.type == EVENT_GAME;
    const char *id = is_header ? entry->event.game.id : entry->game ? entry->game : appender->game;
    if (is_header)
        snprintf(appender->game, sizeof appender->game, "%s",
                 id && strlen(id) <= LIMIT_ID_BYTES ? id : "");
    error->message[strcspn(error->message, "\n")] = '\0'; /* the sender knows its own line */
    struct queued unread = {.entry = *entry,
                            .rule = appender->lacks_game ? REFUSED_GAME : REFUSED_SYNTAX,
                            .seq = SIZE_MAX};
    appender->lacks_game = false;
    unread.entry.game = id && id[0] != '\0' ? id : NULL;
    return queue_refuse(appender, &unread, error);
}

/* Lays the error on the entry's game, if it is plain whose it was. */
static enum status refuse_entry(struct appender *appender, const struct entry *entry,
                                struct error *error)
{
    if (entry->foreign && error->status == STATUS_BAD_INPUT) {
        error_write(error, STATUS_BAD_INPUT,
                    "this has no event's `type`; give another program's archive or save to "
                    "`dunelog import`");
        return appender_locate(appender, entry->line, error);
    }
    if (appender->request->options.keep_going && entry->kind != ENTRY_END)
        return answer_unread(appender, entry, error);
    if (entry->kind != ENTRY_EVENT || entry_is_stray(entry))
        return error->status;
    bool is_header = entry->event.type == EVENT_GAME;
    const char *id = is_header ? entry->event.game.id : entry->game ? entry->game : appender->game;
    if (!id || id[0] == '\0' || strlen(id) > LIMIT_ID_BYTES)
        return error->status;
    if (is_header)
        strncpy(appender->game, id, LIMIT_ID_BYTES);
    return queue_refuse(appender, &(struct queued){.entry.game = id}, error);
}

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
    appender->lacks_game = !entry.game && appender->game[0] == '\0';
    if (appender->lacks_game) {
        error_write(error, STATUS_BAD_INPUT,
                    "which game is this event for? Run `dunelog append GAME`, give the event a "
                    "`game`, or put a `game` header before it");
        return appender_locate(appender, entry.line, error);
    }
    if (!appender->request->options.keep_going &&
        text_map_find(&appender->refused, entry.game ? entry.game : appender->game))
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
        TRY(queue_settle(appender, error));
        if (status != STATUS_OK) {
            *error = refusal;
            TRY(refuse_entry(appender, &entry, error));
        } else if (entry.kind == ENTRY_RULESET &&
                   take_ruleset(appender, entry.ruleset, error) != STATUS_OK) {
            appender_locate(appender, entry.line, error);
            if (!request->options.keep_going)
                return error->status;
            TRY(queue_refuse(appender, &(struct queued){.rule = REFUSED_CONFLICT, .seq = SIZE_MAX},
                             error));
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
        TRY(appender_attach_rulesets(appender, &game->log, error));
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
        appender->live->games[i]->strict.events = 0;
    return rulesets_from_options(&appender->rulesets, request, error);
}

OPERATION(append, OF_RULES "strict keep-going dry-run", .does = WRITES | STORES_EVENTS);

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
    const struct view *view = request->options.keep_going ? &answer_view : &ack_view;
    if (!request_start(request, &terms_append, dry_run ? &diff_view : view, ROW_HAS_GAME)) {
        input_close(input);
        return DUNELOG_BAD_INPUT;
    }
    if (opened == STATUS_OK && !appender.live)
        opened = error_memory(error);
    enum status status = opened == STATUS_OK ? start(&appender, game, error) : opened;
    if (status == STATUS_OK)
        status = entries_open(&entries, input, true, error);
    if (status == STATUS_OK && append_entries(&appender, entries, error) != STATUS_OK)
        appender_report(request, error);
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
