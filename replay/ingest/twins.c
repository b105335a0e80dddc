#include "replay/ingest/twins.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

#include "core/board.h"
#include "core/event_table.h"
#include "core/history.h"
#include "log/codec/codec.h"

/* The limits keep the advice cheap beside the import itself. */
enum { LEAST_EVENTS = 3, OPENING_EVENTS = 32, MOST_GAMES = 20000, MOST_FOUND = 20, MOST_ALIKE = 8 };

static struct event nameless_header(const struct game_log *log)
{
    struct event header = {.type = EVENT_GAME, .game = log->events[0].game};
    header.game.id = "-";
    header.game.title = NULL;
    return header;
}

/* The bot's snapshots and its archive tell one game in different events, and from different starts.
 * So its games are filed by their seats, and compared by their boards. */
static bool is_the_bots(const struct game_log *log)
{
    const char *rules = log->events[0].game.rules;
    return rules && strcmp(rules, "dunebot") == 0;
}

uint64_t twins_opening(struct twins *twins, const struct game_log *log)
{
    if ((log->count < LEAST_EVENTS && !is_the_bots(log)) || twins->found >= MOST_FOUND ||
        twins->count >= MOST_GAMES)
        return 0;
    struct event header = nameless_header(log);
    buffer_clear(&twins->scratch);
    event_encode(&header, &twins->scratch);
    for (size_t seq = 1; !is_the_bots(log) && seq < log->count && seq < OPENING_EVENTS; seq++)
        event_encode(&log->events[seq], &twins->scratch);
    return twins->scratch.failed ? 0 : XXH3_64bits(twins->scratch.bytes, twins->scratch.size) | 1;
}

static bool load(struct twins *twins, struct store *store, const char *id, struct game_log *log)
{
    struct store_game game;
    struct error ignored;
    game_log_clear(log);
    return store_load(store, id, log, &game, &twins->scratch, &ignored) == STATUS_OK &&
           log->count > 0;
}

static bool is_same_position(const struct board *a, const struct board *b)
{
    return a->turn == b->turn && memcmp(a->counters, b->counters, sizeof a->counters) == 0;
}

/* Plays the corrected log onto an empty board, to its end or until it reaches `sought`. */
static bool play(struct board *board, const struct game_log *log, const struct board *sought)
{
    struct history history = {0};
    struct error ignored;
    bool is_sound = history_build(&history, log, log->count, &ignored) == STATUS_OK;
    bool is_there = false;
    for (size_t i = 0; is_sound && !is_there && i < history.count; i++) {
        const struct event *event = history.entries[i].event;
        is_sound = !event || board_apply(board, event, &ignored) == STATUS_OK;
        is_there = sought && is_same_position(board, sought);
    }
    history_free(&history);
    return sought ? is_there : is_sound;
}

/* Until its first Shipment is over, a game looks like any other with its factions. */
static bool ends_within(const struct game_log *log, const struct game_log *other)
{
    struct board last = {0};
    struct board passing = {0};
    bool is_within = play(&last, log, NULL) && (last.turn > 1 || last.phase > PHASE_SHIPMENT) &&
                     play(&passing, other, &last);
    board_free(&last);
    board_free(&passing);
    return is_within;
}

static bool are_twins(struct twins *twins, struct store *store, const char *id, const char *other)
{
    const struct game_log *logs = twins->logs;
    if (!load(twins, store, id, &twins->logs[0]) || !load(twins, store, other, &twins->logs[1]))
        return false;
    if (is_the_bots(&logs[0]) &&
        (ends_within(&logs[0], &logs[1]) || ends_within(&logs[1], &logs[0])))
        return true;
    if (logs[0].count < LEAST_EVENTS || logs[1].count < LEAST_EVENTS)
        return false;
    for (size_t seq = 1; seq < logs[0].count && seq < logs[1].count; seq++) {
        if (event_difference(&logs[0].events[seq], &logs[1].events[seq]))
            return false;
    }
    return true;
}

/* Files the game under its opening, and with a store returns a twin that was filed before it. */
static const char *file_game(struct twins *twins, struct store *store, const char *id,
                             uint64_t opening)
{
    for (int alike = 0; opening != 0 && alike < MOST_ALIKE; alike++) {
        const char *key = arena_format(&twins->arena, "%" PRIx64 ":%d", opening, alike);
        const size_t *place = key ? text_map_find(&twins->openings, key) : NULL;
        if (place && store && strcmp(twins->ids[*place], id) != 0 &&
            are_twins(twins, store, id, twins->ids[*place]))
            return twins->ids[*place];
        if (place)
            continue;
        const char *kept = arena_text(&twins->arena, id, strlen(id));
        if (key && kept && ARRAY_RESERVE(twins->ids, twins->capacity, twins->count + 1) &&
            text_map_put(&twins->openings, key, twins->count))
            twins->ids[twins->count++] = kept;
        break;
    }
    return NULL;
}

void twins_learn(struct twins *twins, struct store *store)
{
    struct store_list *list = twins->knows_store || !store ? NULL : calloc(1, sizeof *list);
    struct error ignored;
    twins->knows_store = true;
    for (size_t seen = 0; list && seen < MOST_GAMES / 2; seen += STORE_LIST_GAMES) {
        if (store_list_next(store, list, &ignored) != STATUS_OK || list->count == 0)
            break;
        for (size_t i = 0; i < list->count; i++) {
            if (load(twins, store, list->entries[i].id, &twins->logs[0]))
                file_game(twins, NULL, list->entries[i].id, twins_opening(twins, &twins->logs[0]));
        }
    }
    free(list);
}

void twins_check(struct twins *twins, dunelog_request *request, const char *id, uint64_t opening)
{
    const char *twin =
        twins->found < MOST_FOUND ? file_game(twins, request->ledger->store, id, opening) : NULL;
    if (!twin)
        return;
    request_remark(request,
                   "game `%s` repeats the events of `%s`; if they are one game, `dunelog remove` "
                   "one of them%s",
                   error_excerpt_of(id).text, error_excerpt_of(twin).text,
                   ++twins->found == MOST_FOUND ? " (no more such pairs are sought)" : "");
}

void twins_free(struct twins *twins)
{
    text_map_free(&twins->openings);
    free((void *)twins->ids);
    game_log_free(&twins->logs[0]);
    game_log_free(&twins->logs[1]);
    buffer_free(&twins->scratch);
    arena_free(&twins->arena);
}
