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

/* The faction whose advantage an effect is, or 0. */
static int owner_of(const struct effect_event *effect)
{
    switch (effect->effect) {
    case EFFECT_FREMEN_GRANT:
        return FACTION_FREMEN;
    case EFFECT_TLEILAXU_LIMIT:
    case EFFECT_TLEILAXU_DISCOUNT:
    case EFFECT_TLEILAXU_KARAMA:
        return FACTION_TLEILAXU;
    case EFFECT_LA_LA_LA:
    case EFFECT_INFLATION_DOUBLE:
    case EFFECT_INFLATION_CANCEL:
        return FACTION_CHOAM;
    case EFFECT_CUNNING:
        return effect->target;
    default:
        return 0;
    }
}

/* A grant by Fremen has its own check, and a log may have CHOAM's effects without seating it. */
static bool check_owner(const struct game *game, const struct effect_event *effect,
                        struct hearing *hearing)
{
    int owner = owner_of(effect);
    const char *name = effect_names.words[effect->effect];
    bool absent = owner && !board_seats(&game->board, owner);
    if (owner && effect->faction && effect->faction != owner)
        breach_against(hearing, RULE_EFFECT_USE, effect->faction, BIT(owner), 0,
                       "The effect `%s` is for %s to use, not %s.", name, faction_title(owner),
                       faction_title(effect->faction));
    else if (absent && owner == FACTION_TLEILAXU)
        breach(hearing, RULE_EFFECT_USE, effect->target, 0, "The effect `%s` needs %s in the game.",
               name, faction_title(owner));
    else
        return true;
    return false;
}

static void judge_cunning(const struct game *game, int faction, struct hearing *hearing)
{
    const uint32_t modelled = BIT(FACTION_IXIANS) | BIT(FACTION_EMPEROR) | BIT(FACTION_GUILD);
    if (game->board.ally[faction])
        breach(hearing, RULE_EFFECT_USE, faction, 0, "%s has an ally, and so holds no Nexus card.",
               faction_title(faction));
    else if (game->phase > PHASE_SPICE_BLOW && (game->this_turn.uses.cunning & BIT(faction)))
        breach(hearing, RULE_EFFECT_USE, faction, 0,
               "%s already played its Nexus card in this turn.", faction_title(faction));
    else if (!(modelled & BIT(faction)))
        not_checked(hearing, RULE_EFFECT_USE, "a judge's word on that faction's Cunning");
}

static void judge_battle_effect(const struct game *game, const struct effect_event *effect,
                                struct hearing *hearing)
{
    int target = effect->target;
    const char *who = faction_title(target);
    if (effect->effect == EFFECT_CANCEL_FREE_SUPPORT && target != FACTION_FREMEN)
        breach(hearing, RULE_EFFECT_USE, effect->faction, 0,
               "Only Fremen fight with no spice, so %s has no such advantage to cancel.", who);
    else if (game->battle.place && !game->battle.over &&
             !(with_ally(game, target) &
               (BIT(game->battle.sides[0].faction) | BIT(game->battle.sides[1].faction))))
        breach(hearing, RULE_EFFECT_USE, target, game->battle.place,
               "The battle under way is not one of %s.", who);
    else if (!game->battle.place)
        not_checked(hearing, RULE_EFFECT_USE, "the `battle`, written before its effects");
}

void judge_effect(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct effect_event *effect = &event->effect;
    if (effect->ended || !check_owner(game, effect, hearing) ||
        !check_phase(game, event, effect->faction, hearing))
        return;
    switch (effect->effect) {
    case EFFECT_INFLATION_DOUBLE:
    case EFFECT_INFLATION_CANCEL:
        if (in_force(game, EFFECT_INFLATION_DOUBLE + EFFECT_INFLATION_CANCEL - effect->effect))
            breach(hearing, RULE_EFFECT_USE, effect->faction, 0,
                   "Inflation doubles a turn's charity or cancels it, never both.");
        break;
    case EFFECT_CANCEL_TLEILAXU_INCOME: /* which a Ghola may earn in any phase */
        not_checked(hearing, RULE_EFFECT_USE, "a judge's word that a Karama was played for it");
        break;
    case EFFECT_TLEILAXU_LIMIT:
        if (effect->limit.value > DEFAULT_TLEILAXU_LIMIT &&
            effect->limit.value > ask(hearing, Q_REVIVAL_LIMIT))
            breach_against(hearing, RULE_EFFECT_USE, FACTION_TLEILAXU, BIT(effect->target), 0,
                           "Tleilaxu raise a limit to %d at most, not to %d.",
                           DEFAULT_TLEILAXU_LIMIT, effect->limit.value);
        break;
    case EFFECT_TLEILAXU_DISCOUNT:
        if (!(with_ally(game, FACTION_TLEILAXU) & BIT(effect->target)))
            breach_against(
                hearing, RULE_EFFECT_USE, effect->target, BIT(FACTION_TLEILAXU), 0,
                "Tleilaxu's discount is for their ally, and they are not allied with %s.",
                faction_title(effect->target));
        break;
    case EFFECT_CUNNING:
        judge_cunning(game, effect->target, hearing);
        if (effect->target == FACTION_IXIANS || effect->target == FACTION_EMPEROR)
            judge_battle_effect(game, effect, hearing);
        break;
    case EFFECT_WINS_TIES:
    case EFFECT_CANCEL_ELITE_STRENGTH:
    case EFFECT_CANCEL_FREE_SUPPORT:
        judge_battle_effect(game, effect, hearing);
        break;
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
