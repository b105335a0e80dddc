#include "replay/games/slips.h"

#include "core/board.h"

enum { POSITION_SEQ = 1 };

static void add_slip(const struct game_log *log, struct error *slip, struct buffer *lines)
{
    game_log_locate(log, POSITION_SEQ, slip);
    buffer_format(lines, "%s\n", slip->message);
}

/* Counters typed onto Arrakis look like all that are there, but the unlisted ones join them. */
static void check_arrakis(const struct game_log *log, const struct board *board,
                          const struct position_event *position, struct buffer *lines)
{
    uint32_t listed = 0;
    for (size_t i = 0; i < position->forces.count; i++) {
        const struct garrison *row = &position->forces.items[i];
        listed |= row->place == PLACE_ARRAKIS ? BIT(row->faction) : 0;
    }
    FOR_EACH_BIT (faction, listed) {
        int unlisted = board->unlisted[faction][NORMAL] + board->unlisted[faction][ELITE];
        int all = board_count(board, faction, PLACE_ARRAKIS);
        if (unlisted == 0)
            continue;
        struct error slip;
        error_write(&slip, STATUS_OK,
                    "`%s` has %d on Arrakis, not %d: %d unlisted counter%s put there too; add "
                    "`rest=tanks` if the rest are in the Tanks",
                    faction_names.words[faction], all, all - unlisted, unlisted,
                    unlisted == 1 ? " was" : "s were");
        add_slip(log, &slip, lines);
    }
}

/* A bare count is of normal counters, and only Sardaukar are Salusa's population. */
static void check_salusa(const struct game_log *log, const struct board *board,
                         struct buffer *lines)
{
    const uint8_t *there = board->counters[PLACE_SALUSA_SECUNDUS][FACTION_EMPEROR];
    if (there[NORMAL] == 0 || there[ELITE] > 0)
        return;
    struct error slip;
    error_write(&slip, STATUS_OK,
                "`emperor` has %d normal counter%s on `salusa_secundus` and no Sardaukar; write "
                "`sardaukar=%d` if that is what you meant",
                there[NORMAL], there[NORMAL] == 1 ? "" : "s", there[NORMAL]);
    add_slip(log, &slip, lines);
}

/* Whether a later event may have replaced or undone the position. */
static bool is_amended(const struct game_log *log)
{
    for (const struct event *event = log->events; event < log->events + log->count; event++) {
        if ((event->type == EVENT_CORRECTION && event->correction.target == POSITION_SEQ &&
             !event->correction.insert) ||
            (event->type == EVENT_REWIND && event->rewind.to < POSITION_SEQ))
            return true;
    }
    return false;
}

void slips_find(const struct game_log *log, struct buffer *lines)
{
    if (log->keyed || log->count <= POSITION_SEQ ||
        log->events[POSITION_SEQ].type != EVENT_POSITION || is_amended(log))
        return;
    struct board board = {0};
    struct error ignored;
    if (board_apply(&board, &log->events[0], &ignored) == STATUS_OK &&
        board_apply(&board, &log->events[POSITION_SEQ], &ignored) == STATUS_OK) {
        check_arrakis(log, &board, &log->events[POSITION_SEQ].position, lines);
        check_salusa(log, &board, lines);
    }
    board_free(&board);
}

void slips_remark(dunelog_request *request, const char *lines, size_t size)
{
    for (size_t at = 0; at < size;) {
        const char *end = memchr(lines + at, '\n', size - at);
        assert(end);
        request_remark(request, "%.*s", (int)(end - (lines + at)), lines + at);
        at = (size_t)(end - lines) + 1;
    }
}

enum status slips_report(dunelog_request *request, const struct game_log *log, struct error *error)
{
    struct buffer lines = {0};
    slips_find(log, &lines);
    bool failed = lines.failed;
    if (!failed)
        slips_remark(request, lines.bytes, lines.size);
    buffer_free(&lines);
    return failed ? error_memory(error) : STATUS_OK;
}
