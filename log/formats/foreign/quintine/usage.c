/* This turn's revivals, of which a save keeps only counts, and the permissions that bear on them.
 */
#include "log/formats/foreign/quintine/state.h"

/* Empty, false or of an older turn. */
static bool is_idle(const struct state *state, const struct json *permission)
{
    int64_t number = 0;
    if (json_integer(json_member(permission, "turn"), &number))
        return number < state->turn;
    if (json_is(permission, JSON_ARRAY) || json_is(permission, JSON_OBJECT)) {
        JSON_FOR_EACH (part, permission) {
            if (!is_idle(state, part))
                return false;
        }
        return true;
    }
    if (json_is(permission, JSON_NUMBER))
        return json_integer(permission, &number) && number == 0;
    return !permission || permission->kind == JSON_NULL || permission->kind == JSON_FALSE;
}

bool usage_is_plain(const struct state *state)
{
    static const char *const permissions[] = {"recruits", "freeRevival", "emperorExtra",
                                              "revivalPrevention", "revivalRules"};
    for (size_t i = 0; i < LENGTH(permissions); i++) {
        if (!is_idle(state, json_member(state->root, permissions[i])))
            return false;
    }
    return state_usage_is_current(state);
}

static enum status note_counters(struct state *state, int faction)
{
    const struct json *player = state->players[faction];
    const char *title = faction_title(faction);
    int revived = 0;
    int free = 0;
    TRY(state_count(state, player, "revived", UINT8_MAX, &revived));
    TRY(state_count(state, player, "freeForcesRevived", UINT8_MAX, &free));
    if (revived == 0 || (state->revived & BIT(faction)))
        return STATUS_OK;
    if (json_member(player, "freeForcesRevived"))
        builder_note(&state->builder, "%s revived %d this turn, %d free.", title, revived, free);
    else
        builder_note(&state->builder, "%s revived %d this turn; how many free is not saved.", title,
                     revived);
    return STATUS_OK;
}

/* Elites are counted from the Storm on, and by whatever right they came. */
static enum status note_usage(struct state *state, int faction)
{
    const struct json *player = state->players[faction];
    int elites = 0;
    TRY(state_count(state, json_member(player, "elites"), "revived", UINT8_MAX, &elites));
    if (state_usage_is_current(state)) {
        TRY(note_counters(state, faction));
        if (json_flag(player, "leaderRevived"))
            builder_note(&state->builder, "%s revived a leader this turn.", faction_title(faction));
    }
    if (elites > state->revived_elites[faction])
        builder_note(&state->builder, "%s revived %d elite this turn, Gholas included.",
                     faction_title(faction), elites);
    return STATUS_OK;
}

enum status usage_tell(struct state *state)
{
    for (int i = 0; i < state->factions.count; i++) {
        if (note_usage(state, state->factions.items[i]) != STATUS_OK)
            return error_prefix(state->error, "player %d", i + 1);
    }
    const struct json *recruits = json_member(state->root, "recruits");
    if (!state_equals(recruits, "turn", state->turn))
        return STATUS_OK;
    struct effect_event effect = {.effect = EFFECT_RECRUITS,
                                  .faction = state_seat(state, json_text_of(recruits, "player"))};
    if (state->phase == PHASE_REVIVAL)
        builder_write(&state->builder, (struct event){.type = EVENT_EFFECT, .effect = effect});
    else
        builder_note(&state->builder, "Recruits was played this turn.");
    return STATUS_OK;
}
