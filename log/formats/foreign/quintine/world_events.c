/* The history of the worlds as events, turn by turn. */
#include "core/worlds.h"
#include "log/formats/foreign/quintine/world_history.h"

static int at_home(const struct picture *picture, int faction)
{
    int count = 0;
    FOR_EACH_BIT (world, ALL_WORLDS) {
        const uint8_t *there = picture->census.counters[world][faction];
        count += world_facts[world].native == faction ? there[NORMAL] + there[ELITE] : 0;
    }
    return count;
}

/* Whether the two differ just as a revival of that many would make them. */
static bool is_return(const struct state *state, const struct picture *before,
                      const struct picture *after, int faction, int count)
{
    struct census expected = before->census;
    for (enum kind kind = NORMAL; kind < KINDS; kind++) {
        int home = board_home(&state->builder.board, faction, kind);
        uint8_t now = after->census.counters[home][faction][kind];
        if (now < expected.counters[home][faction][kind])
            return false;
        count -= now - expected.counters[home][faction][kind];
        expected.counters[home][faction][kind] = now;
    }
    return count == 0 && before->no_field == after->no_field &&
           state_fill_arrakis(state, &expected) &&
           memcmp(&expected, &after->census, sizeof expected) == 0;
}

/* The index of the one source of the save's turn that can be the faction's revival, or 0. */
static size_t find_revival(const struct state *state, const struct world_history *world_history,
                           int faction)
{
    const struct json *player = state->players[faction];
    int64_t revived = 0;
    int64_t free = 0;
    if (!json_integer(json_member(player, "revived"), &revived) || revived > COUNTERS ||
        !json_within(json_member(player, "freeForcesRevived"), 0, revived, &free))
        return 0;
    const struct sighting *sources = world_history->sources;
    size_t found = 0;
    for (size_t i = 1; i < world_history->source_count; i++) {
        if (sources[i].turn != state->turn ||
            at_home(sources[i].picture, faction) <= at_home(sources[i - 1].picture, faction))
            continue;
        if (found || sources[i].moment != MOMENT_CHANGE ||
            !is_return(state, sources[i - 1].picture, sources[i].picture, faction, (int)revived))
            return 0;
        found = i;
    }
    return found;
}

/* The counters died at some time unknown, so they go to the Tanks just before they come back. */
static enum status tell_revival(struct state *state, const struct picture *picture, int faction)
{
    struct log_builder *builder = &state->builder;
    const uint8_t *was = builder->board.counters[PLACE_ARRAKIS][faction];
    const uint8_t *now = picture->census.counters[PLACE_ARRAKIS][faction];
    struct move move = {.faction = faction,
                        .from = PLACE_ARRAKIS,
                        .to = PLACE_TANKS,
                        .normal = was[NORMAL] - now[NORMAL],
                        .elite = was[ELITE] - now[ELITE]};
    int free = 0;
    TRY(state_number(state, state->players[faction], "freeForcesRevived", COUNTERS, &free));
    builder_write(builder, (struct event){.type = EVENT_FORCES,
                                          .forces = {.cause = CAUSE_OTHER, .moves = {&move, 1}}});
    builder_write(builder, (struct event){.type = EVENT_REVIVAL,
                                          .revival = {.faction = faction,
                                                      .normal = move.normal,
                                                      .elite = move.elite,
                                                      .free = given(free)}});
    state->revived |= BIT(faction);
    state->revived_elites[faction] = (uint8_t)move.elite;
    return STATUS_OK;
}

static void tell_picture(struct state *state, const struct picture *picture, int cause)
{
    struct log_builder *builder = &state->builder;
    struct moves moves;
    builder_moves(builder, &picture->census, picture->order, &moves);
    builder_forces(builder, cause, 0, &moves, NULL);
    builder_no_field(builder, picture->no_field, 0);
    memcpy(state->world_order, picture->order, sizeof state->world_order);
}

static void tell_claims(struct state *state, const struct world_history *world_history,
                        const struct sighting *source, int cause)
{
    for (size_t i = source->first_claim; i != 0; i = world_history->claims[i - 1].next) {
        if (world_history->claims[i - 1].claim.cause == cause)
            builder_write(&state->builder,
                          (struct event){.type = EVENT_QUALIFICATION,
                                         .qualification = world_history->claims[i - 1].claim});
    }
}

/* A history has no phases. Changes are put in Shipment by convention, as far as the game has got.
 */
static int phase_of(const struct state *state, const struct sighting *source, bool in_revival)
{
    if (source->moment == MOMENT_SETUP || source->moment == MOMENT_TURN_START)
        return PHASE_STORM;
    if (source->turn < state->turn)
        return PHASE_SHIPMENT;
    return in_revival ? PHASE_REVIVAL : least(state->phase, PHASE_SHIPMENT);
}

/* A turn's end is only observed as the next turn opens, so its claims wait until then. */
static enum status tell_source(struct state *state, const struct world_history *world_history,
                               size_t index, bool in_revival, int reviver)
{
    const struct sighting *source = &world_history->sources[index];
    if (source->moment != MOMENT_TURN_END)
        builder_open(&state->builder, source->turn, phase_of(state, source, in_revival));
    if (index > 0)
        tell_claims(state, world_history, source - 1, QUALIFICATION_TURN_END);
    tell_claims(state, world_history, source, QUALIFICATION_TURN_START);
    if (reviver)
        TRY(tell_revival(state, source->picture, reviver));
    tell_picture(state, source->picture, index == 0 ? CAUSE_SETUP : CAUSE_OTHER);
    tell_claims(state, world_history, source, QUALIFICATION_SOLE);
    return state->builder.status;
}

static enum status tell_sources(struct state *state, const struct world_history *world_history)
{
    size_t revivals[FACTION_NONE] = {0};
    size_t last_revival = 0;
    FOR_EACH_BIT (faction, usage_is_plain(state) ? state->builder.board.factions : 0) {
        revivals[faction] = find_revival(state, world_history, faction);
        last_revival = revivals[faction] > last_revival ? revivals[faction] : last_revival;
    }
    int unpaid =
        world_history->sources[0].turn; /* the first turn whose income is still to be told */
    for (size_t i = 0; i < world_history->source_count; i++) {
        const struct sighting *source = &world_history->sources[i];
        while (unpaid < source->turn + (source->moment == MOMENT_TURN_END))
            TRY(receipts_tell(state, unpaid++));
        int reviver = 0;
        FOR_EACH_BIT (faction, i > 0 ? state->builder.board.factions : 0)
            reviver = revivals[faction] == i ? faction : reviver;
        TRY(tell_source(state, world_history, i, i <= last_revival, reviver));
    }
    while (unpaid <= state->turn)
        TRY(receipts_tell(state, unpaid++));
    builder_open(&state->builder, state->turn, state->phase);
    const struct sighting *last = &world_history->sources[world_history->source_count - 1];
    if (last->turn < state->turn)
        tell_claims(state, world_history, last, QUALIFICATION_TURN_END);
    return STATUS_OK;
}

enum status world_events_write(struct state *state, const struct json *history)
{
    struct world_history world_history = {.state = state};
    enum status status = STATUS_OK;
    if (world_history_read(&world_history, history) != STATUS_OK)
        status = error_prefix(state->error, "`homeworldOccupationHistory`");
    else if (receipts_check(state) != STATUS_OK)
        status = error_prefix(state->error, "the records of income");
    else
        status = tell_sources(state, &world_history);
    arena_free(&world_history.arena);
    arena_free(&world_history.scratch);
    text_map_free(&world_history.events);
    return status;
}
