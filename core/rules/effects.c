/* When a card, a permission or an alliance may come into force. An illegal one still does. */
#include "core/rules/rules.h"

static void judge_prevention(const struct game *game, struct hearing *hearing)
{
    SAY_IN_GENERAL(hearing, RULE_REVIVAL_PREVENTION);
    if (!game->board.advanced)
        breach(hearing, RULE_REVIVAL_PREVENTION, FACTION_TLEILAXU, 0,
               "Tleilaxu's Karama belongs to the Advanced game.");
    else if (game->tleilaxu_karama_at)
        breach(hearing, RULE_REVIVAL_PREVENTION, FACTION_TLEILAXU, 0,
               "Tleilaxu already used their Karama in this game.");
    else if (game->phase != PHASE_REVIVAL)
        breach(hearing, RULE_REVIVAL_PREVENTION, FACTION_TLEILAXU, 0,
               "Tleilaxu used their Karama in %s, not in Revival.", phase_title(game->phase));
}

static void judge_revival_card(const struct game *game, const struct effect_event *effect, int rule,
                               const char *card, struct hearing *hearing)
{
    SAY_IN_GENERAL(hearing, rule);
    if (game->phase != PHASE_REVIVAL)
        breach(hearing, rule, effect->faction, 0, "%s was played in %s, not in Revival.", card,
               phase_title(game->phase));
}

void judge_effect(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct effect_event *effect = &event->effect;
    if (effect->ended)
        return;
    switch (effect->effect) {
    case EFFECT_RECRUITS:
        judge_revival_card(game, effect, RULE_REVIVAL_RECRUITS, "Recruits", hearing);
        break;
    case EFFECT_LA_LA_LA:
        judge_revival_card(game, effect, RULE_REVIVAL_LA_LA_LA, "La La La", hearing);
        break;
    case EFFECT_TLEILAXU_KARAMA:
        judge_prevention(game, hearing);
        break;
    case EFFECT_FREMEN_GRANT:
        SAY_IN_GENERAL(hearing, RULE_REVIVAL_FREMEN_GRANT);
        if (game->board.ally[effect->target] != FACTION_FREMEN)
            breach_against(hearing, RULE_REVIVAL_FREMEN_GRANT, effect->target, BIT(FACTION_FREMEN),
                           0,
                           "The Fremen's grant is for their ally, and they are not allied with %s.",
                           faction_title(effect->target));
        break;
    default:
        break;
    }
}

static bool is_invading(const struct game *game, int faction, int world, struct hearing *hearing)
{
    const struct tenure *tenure = &game->tenures[world];
    bool present = board_present(&game->board, world) & BIT(faction);
    bool qualified = tenure->qualifiers & BIT(faction);
    if (present == qualified && !(tenure->unknown & BIT(faction)))
        return present;
    if (ask(hearing, Q_ALLIANCE_BARRED_BY) == A_PRESENCE)
        return present;
    return qualified || may_have_qualified(game, faction, world, hearing);
}

void judge_alliance(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct alliance_event *alliance = &event->alliance;
    if (alliance->ended)
        return;
    SAY_IN_GENERAL(hearing, RULE_ALLIANCE_INVASION);
    FOR_EACH_BIT (world, game->active) {
        int native = world_facts[world].native;
        const uint8_t *pair = alliance->factions.items;
        int other = pair[0] == native ? pair[1] : pair[1] == native ? pair[0] : 0;
        if (other && is_invading(game, other, world, hearing) &&
            ask(hearing, Q_ALLIANCE_INVASION_BARS) == A_YES)
            breach_against(hearing, RULE_ALLIANCE_INVASION, other, BIT(native), world,
                           "%s cannot ally with %s, having invaded %s.", faction_title(other),
                           faction_title(native), place_title(world));
    }
}
