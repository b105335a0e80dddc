/* What only a whole log takes from a save: Arrakis by territory, the storm, piles and purses. */
#include <stdlib.h>

#include "core/limits.h"
#include "log/formats/foreign/quintine/state.h"

/* The engine's sectors start one earlier than ours. 0 is none. */
static int our_sector(long sector)
{
    if (sector < 1 || sector > SECTORS)
        return 0;
    return sector == 1 ? SECTORS : (int)sector - 1;
}

/* From "territory:sector", or a territory alone. */
static int spot_named(const char *key)
{
    size_t size = strcspn(key, ":");
    int sector = key[size] ? our_sector(strtol(key + size + 1, NULL, 10)) : 0;
    if (size == strlen("oh_gap") && memcmp(key, "oh_gap", size) == 0)
        return atlas_spot("old_gap", strlen("old_gap"), sector);
    return atlas_spot(key, size, sector);
}

static int count_of(const struct json *number, int most)
{
    int64_t value = 0;
    return json_within(number, 0, most, &value) ? (int)value : 0;
}

static void read_player(const struct json *player, int faction, struct atlas *atlas)
{
    const struct json *elites = json_member(json_member(player, "elites"), "forces");
    JSON_FOR_EACH (sector, json_member(player, "forces")) {
        int all = count_of(sector, COUNTERS);
        int elite = sector->key ? count_of(json_member(elites, sector->key), all) : 0;
        atlas_add_post(atlas, faction, sector->key ? spot_named(sector->key) : 0,
                       (uint8_t[]){(uint8_t)(all - elite), (uint8_t)elite});
    }
    JSON_FOR_EACH (mark,
                   faction == FACTION_BENE_GESSERIT ? json_member(player, "advisors") : NULL) {
        int spot = mark->key ? spot_named(mark->key) : 0;
        if (atlas_headcount(atlas, faction, spot) > 0)
            atlas->advisors |= BIT(spot_territory(spot));
    }
}

void table_aim(struct state *state)
{
    struct atlas atlas = {0};
    FOR_EACH_BIT (faction, state->builder.board.factions)
        read_player(state->players[faction], faction, &atlas);
    JSON_FOR_EACH (pile, json_member(state->root, "spice"))
        atlas_set_pile(&atlas, pile->key ? spot_named(pile->key) : 0, count_of(pile, LIMIT_SPICE));
    if (state->phase > PHASE_STORM)
        atlas.storm = (uint32_t)our_sector(count_of(json_member(state->root, "storm"), SECTORS));
    atlas_aim(&state->builder, &atlas, &state->census);
}

enum status table_tell(struct state *state)
{
    struct log_builder *builder = &state->builder;
    struct moves shifts;
    if (!builder->log->whole)
        return STATUS_OK;
    atlas_shifts(builder, &shifts);
    builder_forces(builder, CAUSE_OTHER, 0, &shifts, NULL);
    atlas_follow_advisors(builder);
    atlas_follow_storm(builder);
    atlas_follow_piles(builder);
    for (size_t i = 0; i < state->factions.count; i++) {
        int faction = state->factions.items[i];
        int spice = 0;
        int held = 0;
        if (state_number(state, state->players[faction], "spice", LIMIT_SPICE, &spice) !=
                STATUS_OK ||
            state_count(state, state->players[faction], "bribes", LIMIT_SPICE, &held) != STATUS_OK)
            return error_prefix(state->error, "player %zu", i + 1);
        builder_purse(builder, faction, spice, held, NULL);
    }
    return STATUS_OK;
}
