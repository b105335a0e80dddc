/* Saves and backups of the Quintine/Dune engine. A save is a picture of a game, with a history of
 * the worlds alone, so each save is a game of its own and most of what moved has no known cause.
 * Its log is a header, then the history or a position, then the present. */
#include <inttypes.h>
#include <stdio.h>

#include "core/limits.h"
#include "log/formats/foreign/archive.h"
#include "log/formats/foreign/quintine/state.h"

/* A backup holds the state as a string, beside tables that are never looked at. */
static enum status unwrap(struct span text, struct arena *arena, const struct json **root,
                          struct error *error)
{
    TRY(json_parse(text.bytes, text.size, JSON_ANY_TEXT, arena, root, error));
    if (json_is(*root, JSON_ARRAY) && (*root)->size != 1)
        return error_input(error, "the list holds several saves; expected one to a file");
    if (json_is(*root, JSON_ARRAY))
        *root = (*root)->first;
    if (json_member(*root, "schema") || !json_member(*root, "format"))
        return STATUS_OK;
    const struct json *state = json_member(json_member(*root, "room"), "state");
    if (!state_equals(*root, "format", 1))
        return error_input(error, "the backup's `format` is not 1, the only one known");
    if (!json_is(state, JSON_STRING))
        return error_input(error, "the backup has no `room.state` string");
    if (json_parse(state->text, state->size, JSON_ANY_TEXT, arena, root, error) != STATUS_OK)
        return error_prefix(error, "`room.state`");
    return STATUS_OK;
}

static enum status tell_header(struct state *state)
{
    const struct json *code = json_member(state->root, "code");
    int64_t version = 0;
    if (!json_is(code, JSON_STRING))
        return error_input(state->error, "`code` is not a text");
    if (!json_integer(json_member(state->root, "version"), &version) || version < 0)
        return error_input(state->error, "`version` is not a whole number from 0 up");
    struct sha_text hash = builder_hash(&state->builder, code->text, code->size);
    char id[LIMIT_ID_BYTES];
    snprintf(id, sizeof id, "quintine-%.*s-%" PRId64, GAME_ID_DIGITS, hash.text, version);
    struct elite_count elites[MOST_PLAYERS];
    for (size_t i = 0; i < state->factions.count; i++) {
        int faction = state->factions.items[i];
        elites[i] = (struct elite_count){faction, state->elites[faction]};
    }
    struct game_event header = {.id = id,
                                .elites = {elites, state->factions.count},
                                .mode = state->advanced ? MODE_ADVANCED : MODE_BASIC,
                                .factions = state->factions,
                                .module_off = !state->module};
    builder_write(&state->builder, (struct event){.type = EVENT_GAME, .game = header});
    return state->builder.status;
}

/* The present worlds are one more picture; only then are the Tanks told apart from Arrakis. */
static void reach_present(struct state *state)
{
    struct log_builder *builder = &state->builder;
    struct census worlds = state->census;
    struct moves moves;
    state_fill_arrakis(state, &worlds);
    builder_moves(builder, &worlds, state->world_order, &moves);
    builder_forces(builder, CAUSE_OTHER, 0, &moves, NULL);
    builder_moves(builder, &state->census, NULL, &moves);
    builder_forces(builder, CAUSE_OTHER, 0, &moves, NULL);
}

static enum status tell_end(struct state *state)
{
    struct faction_list winners = {0};
    JSON_FOR_EACH (seat, json_member(state->root, "winner")) {
        int faction = state_seat(state, json_text(seat));
        if (!faction)
            return error_input(state->error, "`winner` names a seat that is not in the game");
        if (!memchr(winners.items, faction, winners.count))
            winners.items[winners.count++] = (uint8_t)faction;
    }
    builder_write(&state->builder, (struct event){.type = EVENT_END, .end = {winners}});
    return STATUS_OK;
}

static enum status tell(struct state *state)
{
    TRY(state_read(state));
    TRY(tell_header(state));
    const struct json *history = json_member(state->root, "homeworldOccupationHistory");
    if (history) {
        TRY(world_events_write(state, history));
        reach_present(state);
        table_aim(state);
    } else {
        table_aim(state);
        builder_position(&state->builder, state->turn, state->phase, &state->census, NULL);
    }
    uint8_t allies[FACTION_SLOTS] = {0};
    FOR_EACH_BIT (faction, state->builder.board.factions)
        allies[faction] = (uint8_t)state_seat(state, json_text_of(state->players[faction], "ally"));
    builder_alliances(&state->builder, allies);
    TRY(usage_tell(state));
    TRY(table_tell(state));
    return state->finished ? tell_end(state) : STATUS_OK;
}

enum status quintine_read(struct input *input, struct game_log *log, struct error *error)
{
    struct span text;
    TRY(input_rest(input, LIMIT_SNAPSHOT_BYTES, &text, error));
    struct arena tree = {0};
    struct error unwritten = {0}; /* the builder's, which says where by itself */
    struct state state = {.error = error, .builder = {.log = log, .error = &unwritten, .save = 1}};
    log->is_sample = true;
    enum status status = unwrap(text, &tree, &state.root, error);
    if (status == STATUS_OK)
        status = tell(&state);
    arena_free(&tree);
    if (builder_close(&state.builder) != STATUS_OK) {
        *error = unwritten;
        return error->status;
    }
    return status == STATUS_OK ? STATUS_OK : error_locate(error, log->file, 0, 0);
}
