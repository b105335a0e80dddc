#include "log/formats/lookahead.h"

#include <stdio.h>

#include "core/limits.h"
#include "log/formats/notation/typed_text.h"
#include "log/formats/packed.h"

enum { CHUNK_BYTES = 64 << 10, OVERLAP_BYTES = 256 };

/* Whether a `g` may start the field's name, in either form, by any prefix and in any quotes. */
static bool starts_game_field(const char *at, const char *end)
{
    for (const char *word = "game"; *word && at < end && (*at | 0x20) == *word; word++)
        at++;
    while (at < end && (*at == '"' || (unsigned char)*at <= ' ' || (unsigned char)*at >= 0x80))
        at++;
    return at < end && (*at == ':' || *at == '=');
}

static bool has_game_field(struct span chunk, char initial)
{
    const char *end = chunk.bytes + chunk.size;
    for (const char *at = chunk.bytes; (at = memchr(at, initial, (size_t)(end - at))); at++) {
        if (at > chunk.bytes && !typed_is_letter(at[-1]) && starts_game_field(at, end))
            return true;
    }
    return false;
}

/* Bad input is for the real pass to report. */
static enum status search_text(struct input *input, bool *found, struct error *error)
{
    for (;;) {
        struct span chunk;
        if (input_peek(input, CHUNK_BYTES, &chunk, error) == STATUS_FAILED)
            return STATUS_FAILED;
        if (input_offset(input) == 0 && packed_recognise(chunk))
            return STATUS_OK;
        *found = has_game_field(chunk, 'g') || has_game_field(chunk, 'G');
        if (*found || chunk.size < CHUNK_BYTES)
            return STATUS_OK;
        input_skip(input, chunk.size - OVERLAP_BYTES);
    }
}

static bool note_named(struct lookahead *lookahead, const char *id, size_t number)
{
    size_t *last = text_map_find(&lookahead->last_named, id);
    if (last) {
        *last = number;
        return true;
    }
    const char *copy = arena_text(&lookahead->ids, id, strlen(id));
    return copy && text_map_put(&lookahead->last_named, copy, number);
}

static enum status list_late_events(struct lookahead *lookahead, struct entries *entries,
                                    struct arena *scratch, struct error *error)
{
    char current[LIMIT_ID_BYTES + 1] = "";
    for (size_t number = 1;; number++) {
        struct entry entry;
        arena_clear(scratch);
        if (entries_next(entries, true, scratch, &entry, error) == STATUS_FAILED)
            return STATUS_FAILED;
        if (entry_is_stray(&entry))
            lookahead->last_stray = number;
        if (entry.kind == ENTRY_END)
            return STATUS_OK;
        if (entry.event.type == EVENT_GAME)
            snprintf(current, sizeof current, "%s", entry.event.game.id ? entry.event.game.id : "");
        else if (entry.game && strcmp(entry.game, current) != 0 &&
                 !note_named(lookahead, entry.game, number))
            return error_memory(error);
    }
}

enum status lookahead_read(struct lookahead *lookahead, const struct input *input,
                           struct error *error)
{
    struct input *again = NULL;
    TRY(input_open_again(&again, input, error));
    if (!again)
        return STATUS_OK;
    bool found = false;
    enum status status = search_text(again, &found, error);
    input_close(again);
    lookahead->known = true;
    if (status != STATUS_OK || !found)
        return status;
    TRY(input_open_again(&again, input, error));
    struct entries *entries = NULL;
    struct arena scratch = {0};
    status = again ? entries_open(&entries, again, false, error) : STATUS_OK;
    if (entries)
        status = list_late_events(lookahead, entries, &scratch, error);
    arena_free(&scratch);
    entries_close(entries);
    input_close(again);
    return status;
}

void lookahead_free(struct lookahead *lookahead)
{
    text_map_free(&lookahead->last_named);
    arena_free(&lookahead->ids);
}
