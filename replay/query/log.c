/* The operation `log`: every event as it was written, with what became of it. Following a game
 * polls the store, which costs one short read and holds nothing in between. */
#include <stdlib.h>
#include <time.h>

#include "core/event_table.h"
#include "core/history.h"
#include "log/formats/writer.h"
#include "replay/api/handle.h"
#include "replay/games/walk.h"

enum { POLL_NANOSECONDS = 50 * 1000 * 1000 };

enum fate { FATE_VOIDED = 1, FATE_REPLACED, FATE_REWOUND, FATE_SLOTS };

static const char *const fate_words[] = {
    [FATE_VOIDED] = "voided", [FATE_REPLACED] = "replaced", [FATE_REWOUND] = "rewound"};

static const struct names fate_names = {"status", fate_words, FATE_SLOTS, BIT(FATE_SLOTS) - 2,
                                        NULL,     0};

struct log_row {
    int32_t seq, turn, phase, type;
    int32_t status, by_seq; /* what a later event did to it, if any, and which */
    const char *event;
};

static const struct column log_columns[] = {
    COLUMN(log_row, seq, NUMBER, NULL, COLUMN_SEQ),
    COLUMN(log_row, turn, NUMBER, NULL, 0),
    COLUMN(log_row, phase, NAME, &phase_names, 0),
    COLUMN(log_row, type, NAME, &event_type_names, 0),
    COLUMN(log_row, status, NAME, &fate_names, 0),
    COLUMN(log_row, by_seq, NUMBER, NULL, COLUMN_SEQ),
    COLUMN(log_row, event, TEXT, NULL, 0),
};

static const struct view log_view = {"log", ROWS_OF(log)};

struct listing {
    dunelog_request *request;
    struct history history;
    struct log_row *rows; /* by seq */
    size_t capacity;
    struct buffer text;

    /* The game that was listed last, and how far. */
    char id[LIMIT_ID_BYTES + 1];
    size_t listed;
};

static void pass_time(struct log_row *now, const struct event *event)
{
    if (event && event->type == EVENT_PHASE) {
        now->turn = event->phase.turn;
        now->phase = event->phase.phase;
    } else if (event && event->type == EVENT_POSITION) {
        now->turn = event->position.turn;
        now->phase = event->position.phase;
    }
}

/* Each event with the time at which it was written, which is all that a rewound one has. */
static void mark_as_written(struct log_row *rows, const struct game_log *log)
{
    struct log_row now = {.by_seq = NO_NUMBER};
    for (; now.seq < (int32_t)log->count; now.seq++) {
        const struct event *event = &log->events[now.seq];
        pass_time(&now, event);
        if (event->type == EVENT_REWIND && event->rewind.to < now.seq) {
            now.turn = rows[event->rewind.to].turn;
            now.phase = rows[event->rewind.to].phase;
        }
        now.type = event->type;
        rows[now.seq] = now;
    }
    for (int32_t seq = now.seq - 1; seq > 0; seq--) {
        if (log->events[seq].type != EVENT_REWIND)
            continue;
        int32_t rewind = seq;
        for (; seq - 1 > log->events[rewind].rewind.to; seq--) {
            rows[seq - 1].status = FATE_REWOUND;
            rows[seq - 1].by_seq = rewind;
        }
    }
}

static void mark_as_corrected(struct log_row *rows, const struct game_log *log,
                              const struct history *history)
{
    struct log_row now = {0};
    for (size_t i = 0; i < history->count; i++) {
        const struct history_entry *entry = &history->entries[i];
        struct log_row *row = &rows[entry->seq];
        pass_time(&now, entry->event);
        row->turn = now.turn;
        row->phase = now.phase;
        if (entry->origin != entry->seq) {
            row->status = entry->event ? FATE_REPLACED : FATE_VOIDED;
            row->by_seq = entry->origin;
        }
    }
    /* A correction gives way to a later one of the same target. */
    for (int32_t seq = 1; seq < (int32_t)log->count; seq++) {
        const struct event *event = &log->events[seq];
        if (event->type != EVENT_CORRECTION || event->correction.insert || rows[seq].status != 0)
            continue;
        int32_t winner = rows[event->correction.target].by_seq;
        if (winner > seq) {
            rows[seq].status = FATE_REPLACED;
            rows[seq].by_seq = winner;
        }
    }
}

static bool is_wanted(const struct options *options, const struct log_row *row,
                      const struct event *event)
{
    const struct event *supplied = event->type == EVENT_CORRECTION ? event->correction.event : NULL;
    return (!options->since.given || row->seq >= options->since.value) &&
           (!options->turn.given || row->turn == options->turn.value) &&
           (!options->type || row->type == options->type ||
            (supplied && supplied->type == options->type)) &&
           (!options->faction || (event_factions(event) & BIT(options->faction)));
}

static enum status list_from(struct listing *listing, const struct game_log *log, size_t from,
                             struct error *error)
{
    dunelog_request *request = listing->request;
    if (history_build(&listing->history, log, log->count, error) != STATUS_OK)
        return game_log_locate(log, log->count - 1, error);
    if (!ARRAY_RESERVE(listing->rows, listing->capacity, log->count))
        return error_memory(error);
    mark_as_written(listing->rows, log);
    mark_as_corrected(listing->rows, log, &listing->history);
    for (size_t seq = from; seq < log->count && !request->stopped; seq++) {
        struct log_row *row = &listing->rows[seq];
        if (!is_wanted(&request->options, row, &log->events[seq]))
            continue;
        buffer_clear(&listing->text);
        (request->options.plain ? writer_plain : writer_notation)(&listing->text,
                                                                  &log->events[seq]);
        if (listing->text.failed)
            return error_memory(error);
        row->event = buffer_text(&listing->text);
        request->counts[COUNT_EVENTS]++;
        request_row(request, game_log_id(log), row);
    }
    listing->listed = log->count;
    return STATUS_OK;
}

static enum status list_game(void *context, struct game_log *log, struct error *error)
{
    struct listing *listing = context;
    if (log->file && listing->request->options.follow)
        return error_input(error, "%s: {--follow} is for a stored game; import or append it first",
                           log->file);
    memcpy(listing->id, game_log_id(log), strlen(game_log_id(log)) + 1);
    return list_from(listing, log, 0, error);
}

static enum status follow(struct listing *listing, struct game_log *log, struct buffer *scratch,
                          struct error *error)
{
    dunelog_request *request = listing->request;
    struct store *store = NULL;
    uint64_t number = UINT64_MAX;
    TRY(ledger_need_store(request->ledger, &store, error));
    for (request_progress(request, 1, 1); !request->stopped; request_progress(request, 1, 1)) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        struct store_game game;
        TRY(host.store.find(store, listing->id, &game, error));
        number = number == UINT64_MAX ? game.number : number;
        if (game.count < listing->listed || game.number != number)
            return error_input(error, "game `%s` was removed or replaced",
                               error_excerpt_of(listing->id).text);
        if (game.count == listing->listed)
            continue;
        TRY(host.store.load(store, listing->id, log, &game, scratch, error));
        TRY(list_from(listing, log, listing->listed, error));
    }
    return STATUS_OK;
}

static enum status list(struct listing *listing, struct error *error)
{
    dunelog_request *request = listing->request;
    if (request->options.follow && (request->options.all || request->target_count != 1))
        return error_input(error, "{--follow} takes one stored game");
    TRY(walk_each(request, 0, list_game, listing, error));
    if (!request->options.follow || request->status != STATUS_OK)
        return STATUS_OK;
    struct game_log log = {0};
    struct buffer scratch = {0};
    enum status status = follow(listing, &log, &scratch, error);
    game_log_free(&log);
    buffer_free(&scratch);
    return status;
}

OPERATION(log, OF_TARGETS "turn faction type since follow plain");

int dunelog_log(dunelog_request *request)
{
    if (!request_start(request, &terms_log, &log_view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    struct error error;
    struct listing listing = {.request = request};
    enum status status = list(&listing, &error);
    history_free(&listing.history);
    free(listing.rows);
    buffer_free(&listing.text);
    return request_end(request, status, &error);
}
