#include "replay/games/likeness.h"

#include <xxhash.h>

#include "core/board.h"
#include "core/history.h"
#include "log/codec/codec.h"

enum { LEAST_EVENTS = 3, OPENING_EVENTS = 32 };

/* The bot's snapshots and its archive tell one game in different events, and from different starts.
 * So its games open with their seats alone, and are compared by their boards. */
static bool is_the_bots(const struct game_log *log)
{
    const char *rules = log->events[0].game.rules;
    return rules && strcmp(rules, "dunebot") == 0;
}

static uint64_t hash_on(uint64_t before, const struct event *event, struct buffer *scratch)
{
    buffer_clear(scratch);
    event_encode(event, scratch);
    return XXH3_64bits_withSeed(scratch->bytes, scratch->size, before) | 1;
}

uint64_t likeness_opening(const struct game_log *log, struct buffer *scratch)
{
    if (log->count < LEAST_EVENTS && !is_the_bots(log))
        return 0;
    struct event header = {.type = EVENT_GAME, .game = log->events[0].game};
    header.game.id = "-";
    header.game.title = NULL;
    uint64_t hash = hash_on(0, &header, scratch);
    for (size_t seq = 1; !is_the_bots(log) && seq < log->count && seq < OPENING_EVENTS; seq++)
        hash = hash_on(hash, &log->events[seq], scratch);
    return scratch->failed ? 0 : hash;
}

/* Gives the last mark. */
static uint64_t mark_events(struct buffer *out, const struct game_log *log, struct buffer *scratch)
{
    uint64_t mark = 0;
    for (size_t seq = 1; seq < log->count; seq++) {
        mark = hash_on(mark, &log->events[seq], scratch);
        buffer_add(out, &mark, sizeof mark);
    }
    return log->count < LEAST_EVENTS || scratch->failed ? 0 : mark;
}

/* Likewise. Until its first Shipment is over, a game looks like any other with its factions. */
static uint64_t mark_positions(struct buffer *out, const struct game_log *log)
{
    struct history history = {0};
    struct board board = {0};
    struct error ignored;
    uint64_t last = 0;
    bool is_sound = history_build(&history, log, log->count, &ignored) == STATUS_OK;
    for (size_t i = 0; is_sound && i < history.count; i++) {
        const struct event *event = history.entries[i].event;
        is_sound = !event || board_apply(&board, event, &ignored) == STATUS_OK;
        uint64_t mark =
            XXH3_64bits_withSeed(board.counters, sizeof board.counters, (uint64_t)board.turn) | 1;
        if (mark != last)
            buffer_add(out, &mark, sizeof mark);
        last = mark;
    }
    bool is_telling = is_sound && (board.turn > 1 || board.phase > PHASE_SHIPMENT);
    board_free(&board);
    history_free(&history);
    return is_telling ? last : 0;
}

void likeness_write(struct buffer *out, const struct game_log *log, struct buffer *scratch)
{
    size_t start = out->size;
    struct likeness likeness = {.opening = likeness_opening(log, scratch)};
    buffer_add(out, &likeness, sizeof likeness);
    likeness.ends[0] = mark_events(out, log, scratch);
    likeness.ends[1] = is_the_bots(log) ? mark_positions(out, log) : 0;
    if (out->failed)
        return;
    likeness.count = (out->size - start - sizeof likeness) / sizeof *likeness.marks;
    memcpy(out->bytes + start, &likeness, sizeof likeness);
}

static bool ends_within(const struct likeness *one, const struct likeness *other)
{
    for (size_t i = 0; i < other->count; i++) {
        if (other->marks[i] == one->ends[0] || other->marks[i] == one->ends[1])
            return true;
    }
    return false;
}

bool likeness_matches(const struct likeness *one, const struct likeness *other)
{
    return one->opening != 0 && one->opening == other->opening &&
           (ends_within(one, other) || ends_within(other, one));
}
