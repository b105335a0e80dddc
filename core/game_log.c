#include "core/game_log.h"

#include <stdlib.h>

#include "core/limits.h"

enum status game_log_add(struct game_log *log, const struct event *event, uint64_t line,
                         struct error *error)
{
    if (log->count >= LIMIT_EVENTS)
        return error_input(error, "the game is past the limit of %d events", LIMIT_EVENTS);
    if (!ARRAY_RESERVE(log->events, log->capacity, log->count + 1))
        return error_memory(error);
    if (log->file) {
        if (!ARRAY_RESERVE(log->lines, log->line_capacity, log->count + 1))
            return error_memory(error);
        log->lines[log->count] = line;
    }
    log->events[log->count++] = *event;
    return STATUS_OK;
}

enum status game_log_locate(const struct game_log *log, size_t seq, struct error *error)
{
    if (log->count > 0 && log->events[0].type == EVENT_GAME) {
        const char *id = game_log_id(log);
        error_prefix(error, "game `%s`, seq %zu", error_excerpt_of(id).text, seq);
    }
    if (log->file)
        return error_locate(error, log->file, seq < log->count ? log->lines[seq] : 0, 0);
    error->line = error->column = 0;
    return error->status;
}

void game_log_clear(struct game_log *log)
{
    arena_clear(&log->arena);
    *log = (struct game_log){.events = log->events,
                             .capacity = log->capacity,
                             .arena = log->arena,
                             .lines = log->lines,
                             .line_capacity = log->line_capacity};
}

void game_log_free(struct game_log *log)
{
    free(log->events);
    free(log->lines);
    arena_free(&log->arena);
    *log = (struct game_log){0};
}
