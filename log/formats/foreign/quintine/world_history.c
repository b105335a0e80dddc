#include "log/formats/foreign/quintine/world_history.h"

#include <assert.h>

#include "core/limits.h"

/* Both sources and qualifications name their cause so. */
static const char *const moment_words[MOMENTS] = {"setup", "change", "turnEnd", "turnStart"};

static const struct json *nth(const struct json *list, size_t index)
{
    const struct json *item = json_is(list, JSON_ARRAY) ? list->first : NULL;
    while (item && index-- > 0)
        item = item->next;
    return item;
}

static bool read_company(const struct state *state, const struct json *row, int world,
                         struct picture *picture)
{
    int faction = state_seat(state, json_text(nth(row, 0)));
    for (enum kind kind = NORMAL; kind < KINDS; kind++) {
        int64_t count = 0;
        if (!faction || !json_within(nth(row, 1 + kind), 0, COUNTERS, &count))
            return false;
        picture->census.counters[world][faction][kind] = (uint8_t)count;
    }
    return true;
}

static bool read_worlds(const struct state *state, const struct json *worlds,
                        struct picture *picture)
{
    const char *marker = json_text(nth(worlds, 0));
    if (marker) {
        picture->no_field = state_world(state, json_text(nth(worlds, 2)));
        if (strcmp(marker, "homeworldOccupationMarker") != 0 || !picture->no_field ||
            state_seat(state, json_text(nth(worlds, 3))) != FACTION_RICHESE)
            return false;
        worlds = nth(worlds, 1);
    }
    if (!json_is(worlds, JSON_ARRAY))
        return false;
    uint32_t listed = 0;
    JSON_FOR_EACH (entry, worlds) {
        int world = state_world(state, json_text(nth(entry, 0)));
        if (!world || (listed & BIT(world)))
            return false;
        picture->order[set_size(listed)] = (uint8_t)world;
        listed |= BIT(world);
        JSON_FOR_EACH (row, nth(entry, 1)) {
            if (!read_company(state, row, world, picture))
                return false;
        }
    }
    assert((size_t)set_size(listed) + 1 < LENGTH(picture->order));
    picture->order[set_size(listed)] = PLACE_ARRAKIS;
    return listed == (state->builder.board.places & ALL_WORLDS);
}

static enum status read_picture(struct world_history *world_history, const struct json *text,
                                struct picture *picture)
{
    const struct state *state = world_history->state;
    const struct json *worlds = NULL;
    arena_clear(&world_history->scratch);
    if (json_is(text, JSON_STRING))
        TRY(json_parse(text->text, text->size, JSON_ANY_TEXT, &world_history->scratch, &worlds,
                       state->error));
    if (!read_worlds(state, worlds, picture))
        return error_input(state->error, "it does not list each world with its seats and counts");
    if (!state_fill_arrakis(state, &picture->census))
        return error_input(state->error, "it holds more counters than a faction has");
    return STATUS_OK;
}

static enum status read_source(struct world_history *world_history, const struct json *entry)
{
    const struct state *state = world_history->state;
    size_t index = world_history->source_count++;
    struct sighting *source = &world_history->sources[index];
    int picture = 0;
    TRY(state_number(state, entry, "turn", state->turn, &source->turn));
    TRY(state_number(state, entry, "snapshot", (int)world_history->picture_count - 1, &picture));
    source->picture = &world_history->pictures[picture];
    while (source->moment < MOMENTS && !json_says(entry, "cause", moment_words[source->moment]))
        source->moment++;
    if (source->moment == MOMENTS || (source->moment == MOMENT_SETUP) != (index == 0))
        return error_input(state->error, "expected the `cause` `setup` first, and after it "
                                         "`change`, `turnEnd` or `turnStart`");
    if (index > 0 && source->turn < source[-1].turn)
        return error_input(state->error, "its `turn` is before that of the source before it");
    const char *event = json_text_of(entry, "event");
    if (event && !text_map_put(&world_history->events, event, index))
        return error_memory(state->error);
    return STATUS_OK;
}

static enum status read_claim(struct world_history *world_history, const struct json *entry,
                              size_t index)
{
    const struct state *state = world_history->state;
    const char *event = json_text_of(entry, "event");
    const size_t *owner = event ? text_map_find(&world_history->events, event) : NULL;
    struct qualification_event *claim = &world_history->claims[index].claim;
    claim->world = state_world(state, json_text_of(entry, "world"));
    claim->faction = state_seat(state, json_text_of(entry, "player"));
    if (json_says(entry, "cause", "sole"))
        claim->cause = QUALIFICATION_SOLE;
    if (json_says(entry, "cause", moment_words[MOMENT_TURN_START]))
        claim->cause = QUALIFICATION_TURN_START;
    if (json_says(entry, "cause", moment_words[MOMENT_TURN_END]))
        claim->cause = QUALIFICATION_TURN_END;
    if (!owner || !claim->world || !claim->faction || !claim->cause)
        return error_input(state->error, "its `event`, `world`, `player` or `cause` is unknown");
    struct sighting *source = &world_history->sources[*owner];
    if (source->last_claim)
        world_history->claims[source->last_claim - 1].next = index + 1;
    else
        source->first_claim = index + 1;
    source->last_claim = index + 1;
    return STATUS_OK;
}

static enum status check_frame(const struct state *state, const struct json *history)
{
    if (!state_equals(history, "version", 1) || !json_says(history, "coverage", "setup"))
        return error_input(state->error, "only `version` 1 with `coverage` `setup` can be read");
    if (!state->module ||
        json_is(json_member(history, "advanced"), state->advanced ? JSON_FALSE : JSON_TRUE))
        return error_input(state->error, "it is of another mode than the game");
    JSON_FOR_EACH (pair, json_member(history, "seats")) {
        const char *word = json_text(nth(pair, 1));
        if (!word ||
            !json_says(state->players[state_seat(state, json_text(nth(pair, 0)))], "faction", word))
            return error_input(state->error, "its `seats` are not the players'");
    }
    return STATUS_OK;
}

static enum status make_room(struct world_history *world_history, const struct json *list,
                             const char *name, size_t item_size, void *items)
{
    if (!json_is(list, JSON_ARRAY) || list->size > LIMIT_EVENTS)
        return error_input(world_history->state->error, "`%s` is not a list within the limit of %d",
                           name, LIMIT_EVENTS);
    void *room = arena_allocate(&world_history->arena, (list->size + 1) * item_size);
    memcpy(items, (const void *)&room, sizeof room);
    return room ? STATUS_OK : error_memory(world_history->state->error);
}

enum status world_history_read(struct world_history *world_history, const struct json *history)
{
    struct error *error = world_history->state->error;
    const struct json *pictures = json_member(history, "snapshots");
    const struct json *sources = json_member(history, "sources");
    const struct json *claims = json_member(history, "qualifications");
    TRY(check_frame(world_history->state, history));
    TRY(make_room(world_history, pictures, "snapshots", sizeof(struct picture),
                  (void *)&world_history->pictures));
    TRY(make_room(world_history, sources, "sources", sizeof(struct sighting),
                  (void *)&world_history->sources));
    TRY(make_room(world_history, claims, "qualifications", sizeof(struct recorded),
                  (void *)&world_history->claims));
    if (pictures->size == 0 || sources->size == 0)
        return error_input(error, "it has no `snapshots` or no `sources`");
    JSON_FOR_EACH (text, pictures) {
        if (read_picture(world_history, text,
                         &world_history->pictures[world_history->picture_count++]))
            return error_prefix(error, "snapshot %zu", world_history->picture_count - 1);
    }
    JSON_FOR_EACH (entry, sources) {
        if (read_source(world_history, entry) != STATUS_OK)
            return error_prefix(error, "source %zu", world_history->source_count - 1);
    }
    size_t index = 0;
    JSON_FOR_EACH (entry, claims) {
        if (read_claim(world_history, entry, index++) != STATUS_OK)
            return error_prefix(error, "qualification %zu", index - 1);
    }
    return STATUS_OK;
}
