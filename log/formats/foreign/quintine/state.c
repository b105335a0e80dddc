#include "log/formats/foreign/quintine/state.h"

#include <assert.h>

#include "core/limits.h"
#include "core/worlds.h"

bool state_equals(const struct json *object, const char *key, int64_t number)
{
    int64_t value = 0;
    return json_within(json_member(object, key), number, number, &value);
}

enum status state_number(const struct state *state, const struct json *object, const char *key,
                         int most, int *value)
{
    int64_t number = 0;
    if (!json_within(json_member(object, key), 0, most, &number))
        return error_input(state->error, "`%s` is not a whole number from 0 to %d", key, most);
    *value = (int)number;
    return STATUS_OK;
}

enum status state_count(const struct state *state, const struct json *object, const char *key,
                        int most, int *value)
{
    *value = 0;
    return json_member(object, key) ? state_number(state, object, key, most, value) : STATUS_OK;
}

static int faction_spelt(const char *word, size_t size)
{
    FOR_EACH_BIT (faction, ALL_FACTIONS) {
        const char *spelling =
            faction == FACTION_BENE_GESSERIT ? "beneGesserit" : faction_names.words[faction];
        if (strlen(spelling) == size && memcmp(spelling, word, size) == 0)
            return faction;
    }
    return 0;
}

int state_seat(const struct state *state, const char *id)
{
    for (size_t i = 0; id && i < state->factions.count; i++) {
        if (strcmp(state->seats[state->factions.items[i]], id) == 0)
            return state->factions.items[i];
    }
    return 0;
}

int state_world(const struct state *state, const char *name)
{
    static const char prefix[] = "homeworld:";
    if (!name || strncmp(name, prefix, sizeof prefix - 1) != 0)
        return 0;
    name += sizeof prefix - 1;
    size_t size = strcspn(name, ":");
    int native = faction_spelt(name, size);
    if (!state->players[native])
        return 0;
    if (name[size] == '\0')
        return faction_facts[native].home;
    bool salusa = state->advanced && strcmp(name, "emperor:salusa") == 0;
    return salusa ? PLACE_SALUSA_SECUNDUS : 0;
}

bool state_usage_is_current(const struct state *state)
{
    const struct json *opening = json_member(state->root, "phaseOpening");
    return state->phase > PHASE_REVIVAL ||
           (state->phase == PHASE_REVIVAL && (!opening || json_is(opening, JSON_FALSE)));
}

bool state_fill_arrakis(const struct state *state, struct census *census)
{
    FOR_EACH_BIT (faction, state->builder.board.factions) {
        for (enum kind kind = NORMAL; kind < KINDS; kind++) {
            int left = kind == ELITE ? state->elites[faction] : COUNTERS - state->elites[faction];
            FOR_EACH_BIT (world, ALL_WORLDS)
                left -= census->counters[world][faction][kind];
            if (left < 0)
                return false;
            census->counters[PLACE_ARRAKIS][faction][kind] = (uint8_t)left;
            census->counters[PLACE_TANKS][faction][kind] = 0;
        }
    }
    return true;
}

static enum status read_frame(struct state *state)
{
    const struct json *root = state->root;
    const struct json *advanced = json_member(root, "advanced");
    if (!state_equals(root, "schema", 1))
        return error_input(state->error, "the save's `schema` is not 1, the only one known");
    if (json_says(root, "status", "lobby") || json_says(root, "status", "setup"))
        return error_input(state->error, "the game is in `%s` and has not started",
                           json_text_of(root, "status"));
    state->finished = json_says(root, "status", "finished");
    if (!state->finished && !json_says(root, "status", "playing"))
        return error_input(state->error, "`status` is not `playing` or `finished`");
    if (!json_is(advanced, JSON_TRUE) && !json_is(advanced, JSON_FALSE))
        return error_input(state->error, "`advanced` is not true or false");
    state->advanced = json_is(advanced, JSON_TRUE);
    state->module = json_member(root, "homeworlds") != NULL;
    TRY(state_number(state, root, "turn", LIMIT_TURN, &state->turn));
    TRY(state_number(state, root, "phase", PHASE_MENTAT - PHASE_STORM, &state->phase));
    state->phase += PHASE_STORM;
    return STATUS_OK;
}

/* A player's or its elites' counts at home, in the Tanks and on Arrakis. */
static enum status read_holdings(const struct state *state, const struct json *holder, int *counts)
{
    TRY(state_count(state, holder, "reserves", COUNTERS, &counts[0]));
    TRY(state_count(state, holder, "tanks", COUNTERS, &counts[1]));
    JSON_FOR_EACH (sector, json_member(holder, "forces")) {
        int64_t count = 0;
        if (!json_within(sector, 0, COUNTERS - counts[2], &count))
            return error_input(state->error, "`forces` are not whole numbers that total 0 to %d",
                               COUNTERS);
        counts[2] += (int)count;
    }
    return STATUS_OK;
}

static enum status read_player(struct state *state, const struct json *player)
{
    const char *word = json_text_of(player, "faction");
    int faction = word ? faction_spelt(word, strlen(word)) : 0;
    const struct json *id = json_member(player, "id");
    if (faction == 0 || state->players[faction])
        return error_input(state->error, "its `faction` is unknown, or another player's too");
    if (!json_text(id) || state_seat(state, json_text(id)))
        return error_input(state->error, "its `id` is missing, or another player's too");
    state->players[faction] = player;
    state->seats[faction] = json_text(id);
    assert(state->factions.count < MOST_PLAYERS);
    state->factions.items[state->factions.count++] = (uint8_t)faction;

    const int places[] = {faction_facts[faction].home, PLACE_TANKS, PLACE_ARRAKIS};
    int all[LENGTH(places)] = {0};
    int elite[LENGTH(places)] = {0};
    TRY(read_holdings(state, player, all));
    TRY(read_holdings(state, json_member(player, "elites"), elite));
    for (size_t i = 0; i < LENGTH(places); i++) {
        if (elite[i] > all[i])
            return error_input(state->error,
                               "its `elites` are more than the counts that hold them");
        state->census.counters[places[i]][faction][NORMAL] = (uint8_t)(all[i] - elite[i]);
        state->census.counters[places[i]][faction][ELITE] = (uint8_t)elite[i];
    }
    return STATUS_OK;
}

static enum status read_players(struct state *state)
{
    const struct json *players = json_member(state->root, "players");
    if (!json_is(players, JSON_ARRAY) || players->size < LEAST_PLAYERS ||
        players->size > MOST_PLAYERS)
        return error_input(state->error, "`players` is not a list of %d to %d", LEAST_PLAYERS,
                           MOST_PLAYERS);
    int number = 0;
    JSON_FOR_EACH (player, players) {
        number++;
        if (read_player(state, player) != STATUS_OK)
            return error_prefix(state->error, "player %d", number);
    }
    return STATUS_OK;
}

static enum status read_group(const struct state *state, const struct json *group, int *counts)
{
    TRY(state_count(state, group, "normal", COUNTERS, &counts[NORMAL]));
    return state_count(state, group, "elite", COUNTERS, &counts[ELITE]);
}

static enum status read_salusa(struct state *state, const struct json *custody)
{
    uint8_t *kaitain = state->census.counters[PLACE_KAITAIN][FACTION_EMPEROR];
    int counts[KINDS] = {0, kaitain[ELITE]};
    if (!state->advanced || !state->players[FACTION_EMPEROR])
        return STATUS_OK;
    if (state->module)
        TRY(read_group(state, json_member(custody, "salusa"), counts));
    for (enum kind kind = NORMAL; kind < KINDS; kind++) {
        if (counts[kind] > kaitain[kind])
            return error_input(state->error, "`salusa` holds more than the Emperor's `reserves`");
        kaitain[kind] = (uint8_t)(kaitain[kind] - counts[kind]);
        state->census.counters[PLACE_SALUSA_SECUNDUS][FACTION_EMPEROR][kind] =
            (uint8_t)counts[kind];
    }
    return STATUS_OK;
}

static enum status read_visitors(struct state *state, const struct json *custody)
{
    JSON_FOR_EACH (visited, json_member(custody, "visitors")) {
        JSON_FOR_EACH (group, visited) {
            int world = state_world(state, visited->key);
            int faction = state_seat(state, group->key);
            int counts[KINDS] = {0};
            if (!world || !faction)
                return error_input(state->error,
                                   "`visitors` names a world or a seat that is not in the game");
            TRY(read_group(state, group, counts));
            for (enum kind kind = NORMAL; kind < KINDS; kind++)
                state->census.counters[world][faction][kind] += (uint8_t)counts[kind];
        }
    }
    return STATUS_OK;
}

static enum status check_total(struct state *state, int faction)
{
    int totals[KINDS] = {0};
    for (int place = 1; place < PLACE_SLOTS; place++) {
        for (enum kind kind = NORMAL; kind < KINDS; kind++)
            totals[kind] += state->census.counters[place][faction][kind];
    }
    if (totals[NORMAL] + totals[ELITE] != COUNTERS)
        return error_input(state->error, "`%s` has %d counters in all; expected %d",
                           faction_names.words[faction], totals[NORMAL] + totals[ELITE], COUNTERS);
    state->elites[faction] = (uint8_t)totals[ELITE];
    return STATUS_OK;
}

enum status state_read(struct state *state)
{
    TRY(read_frame(state));
    TRY(read_players(state));
    const struct json *custody = json_member(json_member(state->root, "homeworlds"), "custody");
    TRY(read_salusa(state, custody));
    TRY(read_visitors(state, custody));
    for (size_t i = 0; i < state->factions.count; i++)
        TRY(check_total(state, state->factions.items[i]));
    return STATUS_OK;
}
