/* Who dies, who wins, and who is paid. */
#include "core/rules/battle/fight.h"

enum { HADERACH_STRENGTH = 2 };

#define SHIELDS (BIT(DEFENSE_SHIELD) | BIT(DEFENSE_SHIELD_SNOOPER))

/* The weapons that kill: the defenses that stop each, and whether it strikes its own side too. */
static const struct {
    const char *title;
    uint32_t stopped_by;
    bool strikes_both;
} weapons[WEAPON_SLOTS] = {
    [WEAPON_PROJECTILE] = {"a projectile", SHIELDS | BIT(DEFENSE_WEIRDING_WAY), false},
    [WEAPON_POISON] = {"poison",
                       BIT(DEFENSE_SNOOPER) | BIT(DEFENSE_SHIELD_SNOOPER) | BIT(DEFENSE_CHEMISTRY),
                       false},
    [WEAPON_POISON_BLADE] = {"the Poison Blade", BIT(DEFENSE_SHIELD_SNOOPER), false},
    [WEAPON_LASGUN] = {"the Lasgun", 0, false},
    [WEAPON_POISON_TOOTH] = {"the Poison Tooth", BIT(DEFENSE_CHEMISTRY), true},
    [WEAPON_ARTILLERY] = {"the Artillery Strike", SHIELDS, true},
};

const char *battle_lacks(const struct battle *battle)
{
    if (battle->exempt)
        return "a judge's word on what is exempt in its battle";
    if (!battle_is_described(battle))
        return "both sides' plans, each with its `leader`";
    for (int side = 0; side < SIDES; side++) {
        const struct plan_event *plan = battle->sides[side].plan;
        if (plan->weapon == WEAPON_OTHER || plan->defense == DEFENSE_OTHER)
            return "a judge's word on the card that is written `other`";
        if (battle->sides[side].miscalled && battle->winner &&
            battle->winner != battle->sides[side].faction)
            return "a judge's word on whether the Traitor that may not be called decided it";
    }
    return NULL;
}

static bool either_plays(const struct battle *battle, int weapon)
{
    return battle->sides[AGGRESSOR].plan->weapon == weapon ||
           battle->sides[DEFENDER].plan->weapon == weapon;
}

bool leader_may_die(const struct battle *battle, int index)
{
    const struct plan_event *own = battle->sides[index].plan;
    const struct plan_event *other = battle->sides[!index].plan;
    return battle->sides[index].betrayed_at || battle->sides[index].miscalled ||
           (other && other->weapon && other->weapon != WEAPON_WORTHLESS) ||
           (own && (weapons[own->weapon].strikes_both || own->weapon == WEAPON_OTHER));
}

static bool leader_dies(const struct battle *battle, int index, struct hearing *hearing)
{
    const struct combatant *side = &battle->sides[index];
    const struct combatant *strikers[] = {&battle->sides[!index], side};
    for (size_t i = 0; i < LENGTH(strikers); i++) {
        int weapon = strikers[i]->plan->weapon;
        if (!weapons[weapon].title || (strikers[i] == side && !weapons[weapon].strikes_both))
            continue;
        bool stopped = weapons[weapon].stopped_by & BIT(side->plan->defense);
        SAY_FACT(hearing, strikers[i]->planned_at, 0, "The leader of %s %s %s.",
                 faction_title(side->faction), stopped ? "is defended against" : "is killed by",
                 weapons[weapon].title);
        if (!stopped)
            return true;
    }
    return false;
}

static int total_of(const struct battle *battle, int index, bool leader_counts,
                    struct hearing *hearing)
{
    const struct combatant *side = &battle->sides[index];
    const struct plan_event *plan = side->plan;
    int leader = leader_counts ? plan->leader.value : 0;
    int haderach = leader_counts && plan->haderach ? HADERACH_STRENGTH : 0;
    int native =
        is_own_world(side->faction, battle->site) ? battle_bonus(&battle->world, hearing) : 0;
    int total = plan_dial(plan) + 2 * (leader + haderach + plan->bonus + native);
    if (!hearing->trace)
        return total;
    struct buffer parts = {0};
    buffer_format(&parts, "a dial of %s", halves_text(plan_dial(plan)).text);
    if (leader_counts)
        buffer_format(&parts, ", a leader of %d", leader);
    if (haderach)
        buffer_format(&parts, ", %d for the Kwisatz Haderach", haderach);
    if (plan->bonus)
        buffer_format(&parts, ", a bonus of %d", plan->bonus);
    if (native)
        buffer_format(&parts, ", %d as the natives' battle bonus", native);
    SAY_FACT(hearing, side->planned_at, 0, "%s totals %s: %s.", faction_title(side->faction),
             halves_text(total).text, buffer_text(&parts));
    hearing->failed |= parts.failed;
    buffer_free(&parts);
    return total;
}

static struct result by_traitor(const struct battle *battle, struct hearing *hearing)
{
    struct result result = {NO_SIDE, BY_TRAITOR, {NO_FIGURE, NO_FIGURE}, 0};
    for (int side = 0; side < SIDES; side++) {
        if (battle->sides[side].betrayed_at)
            SAY_FACT(hearing, battle->sides[side].betrayed_at, 0, "The leader of %s is a Traitor.",
                     faction_title(battle->sides[side].faction));
        else
            result.winner = side;
    }
    if (result.winner != NO_SIDE)
        result.bounty = battle->sides[!result.winner].plan->leader.value;
    return result;
}

struct result result_of(const struct game *game, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const struct combatant *sides = battle->sides;
    SAY_IN_GENERAL(hearing, RULE_BATTLE_WINNER);
    if (sides[AGGRESSOR].betrayed_at || sides[DEFENDER].betrayed_at)
        return by_traitor(battle, hearing);
    if (either_plays(battle, WEAPON_LASGUN) &&
        (SHIELDS & (BIT(sides[AGGRESSOR].plan->defense) | BIT(sides[DEFENDER].plan->defense)))) {
        SAY_RULE(hearing, RULE_BATTLE_WINNER, NO_SEQ, "A Lasgun and a shield explode.");
        return (struct result){NO_SIDE, BY_EXPLOSION, {NO_FIGURE, NO_FIGURE}, 0};
    }
    struct result result = {.decided_by = BY_TOTAL};
    bool shelled = either_plays(battle, WEAPON_ARTILLERY);
    if (shelled)
        SAY_RULE(hearing, RULE_BATTLE_WINNER, NO_SEQ,
                 "Under an Artillery Strike no leader counts, and none is paid for.");
    for (int side = 0; side < SIDES; side++) {
        bool dies = leader_dies(battle, side, hearing);
        result.totals[side] = total_of(battle, side, !dies && !shelled, hearing);
        result.bounty += dies && !shelled ? sides[side].plan->leader.value : 0;
    }
    result.winner = result.totals[DEFENDER] > result.totals[AGGRESSOR];
    if (result.totals[AGGRESSOR] == result.totals[DEFENDER]) {
        result.decided_by = BY_TIE;
        result.winner = sides[DEFENDER].effects & BIT(EFFECT_WINS_TIES) ? DEFENDER : AGGRESSOR;
        SAY_FACT(hearing, battle->seq, 0, "%s %s.", faction_title(sides[result.winner].faction),
                 result.winner == AGGRESSOR ? "is the aggressor" : "has the effect `wins_ties`");
    }
    return result;
}

static int winning_faction(const struct battle *battle, const struct result *result)
{
    return result->winner == NO_SIDE ? FACTION_NONE : battle->sides[result->winner].faction;
}

bool is_misjudged(const struct game *game, const struct result *result)
{
    int recorded = game->battle.winner;
    int derived = winning_faction(&game->battle, result);
    return recorded && recorded != derived && !(fighting_as(game, derived) & BIT(recorded));
}

int known_winner(const struct game *game, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    if (battle_lacks(battle))
        return battle->winner;
    struct result result = result_of(game, hearing);
    if (!battle->winner)
        return winning_faction(battle, &result);
    return is_misjudged(game, &result) ? 0 : battle->winner;
}

static struct result figure_result(const struct game *game, struct hearing *hearing)
{
    struct result result = result_of(game, hearing);
    int64_t *figures = hearing->outcome->figures;
    figures[FIGURE_WINNER] = winning_faction(&game->battle, &result);
    figures[FIGURE_DECIDER] = result.decided_by;
    figures[FIGURE_TOTALS + AGGRESSOR] = result.totals[AGGRESSOR];
    figures[FIGURE_TOTALS + DEFENDER] = result.totals[DEFENDER];
    figures[FIGURE_BOUNTY] = result.bounty;
    figures[FIGURE_MISJUDGED] = is_misjudged(game, &result);
    return result;
}

/* "Atreides wins on Caladan by 9 to 7", with no full stop. */
static void describe_result(const struct battle *battle, const struct result *result,
                            struct buffer *text)
{
    int winner = result->winner;
    buffer_format(text, "%s wins %s %s",
                  winner == NO_SIDE ? "Nobody" : faction_title(battle->sides[winner].faction),
                  battle->spot ? "in" : "on",
                  battle->spot ? territory_facts[spot_territory(battle->spot)].title
                               : place_title(battle->site));
    if (winner == NO_SIDE)
        buffer_add_text(text, result->decided_by == BY_TRAITOR ? ", as both leaders are Traitors"
                                                               : ", as the Lasgun explodes");
    else if (result->decided_by == BY_TRAITOR)
        buffer_add_text(text, " by a Traitor");
    else if (result->decided_by == BY_TIE)
        buffer_format(text, " on a tie at %s", halves_text(result->totals[winner]).text);
    else
        buffer_format(text, " by %s to %s", halves_text(result->totals[winner]).text,
                      halves_text(result->totals[!winner]).text);
}

/* The whole result as a sentence, in the hearing's texts. */
static const char *result_text(const struct game *game, const struct result *result,
                               struct hearing *hearing)
{
    if (!hearing->texts)
        return "";
    struct buffer text = {0};
    describe_result(&game->battle, result, &text);
    size_t plain = text.size;
    buffer_add_text(&text, ", and must lose ");
    if (result->winner == NO_SIDE || !describe_due_losses(game, result, hearing, &text))
        text.size = plain;
    buffer_add_byte(&text, '.');
    const char *kept = text.failed ? NULL : arena_text(hearing->texts, text.bytes, text.size);
    buffer_free(&text);
    hearing->failed |= !kept;
    return kept ? kept : "";
}

void judge_result(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    const struct battle *battle = &game->battle;
    struct result result = figure_result(game, hearing);
    int derived = winning_faction(battle, &result);
    if (is_misjudged(game, &result))
        dispute(
            hearing,
            (struct finding){.rule = RULE_BATTLE_WINNER,
                             .faction = battle->winner == FACTION_NONE ? derived : battle->winner,
                             .others = BIT(battle->sides[AGGRESSOR].faction) |
                                       BIT(battle->sides[DEFENDER].faction),
                             .world = is_world(battle->site) ? battle->site : 0,
                             .recorded = battle->winner,
                             .derived = derived,
                             .names = &occupier_names},
            "%s The log gives it to %s.", result_text(game, &result, hearing),
            battle->winner == FACTION_NONE ? "nobody" : faction_title(battle->winner));
}

void tell_result(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    struct result result = figure_result(game, hearing);
    hearing->outcome->told = result_text(game, &result, hearing);
}

void pay_battle(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    const struct battle *battle = &game->battle;
    struct result result = figure_result(game, hearing);
    if (is_misjudged(game, &result))
        return;
    SAY_IN_GENERAL(hearing, RULE_RECEIPT_LEADER_BOUNTY);
    if (result.winner != NO_SIDE)
        derive_receipt(hearing, REASON_LEADER_BOUNTY, 0, FACTION_BANK,
                       battle->winner ? battle->winner : battle->sides[result.winner].faction,
                       result.bounty);
    if (!board_seats(&game->board, FACTION_CHOAM))
        return;
    SAY_IN_GENERAL(hearing, RULE_RECEIPT_SUPPORT_SHARE);
    if (result.decided_by != BY_TRAITOR)
        derive_receipt(hearing, REASON_SUPPORT_SHARE, 0, FACTION_BANK, FACTION_CHOAM,
                       share_of_support(game));
}

int share_of_support(const struct game *game)
{
    int share = 0;
    for (const struct combatant *side = game->battle.sides; side < game->battle.sides + SIDES;
         side++) {
        bool helped = game->board.ally[side->faction] == FACTION_CHOAM;
        if (side->plan && side->faction != FACTION_CHOAM)
            share += (side->plan->support.value - (helped ? side->plan->ally_support : 0)) / 2;
    }
    return share;
}

void judge_battle(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct battle_event *battle = &event->battle;
    const struct side *sides = battle->sides.items;
    if (game->phase != PHASE_BATTLE)
        not_checked(hearing, RULE_PLAY_PHASE, "the `phase` of Battle before it");
    if (game->board.ally[sides[AGGRESSOR].faction] == sides[DEFENDER].faction)
        not_checked(hearing, RULE_BATTLE_ORDER, "a judge's word on why allies fight each other");
    for (const struct side *side = sides; side < sides + SIDES; side++) {
        int faction = side->faction;
        int most = 0;
        FOR_EACH_BIT (member, fighting_as(game, faction))
            most += battle->place == PLACE_ARRAKIS && is_known_on_arrakis(game, member)
                        ? both_kinds(fighters_at(game, member, whole_territory(battle->spot)).most)
                        : counters_at(game, member, battle->place, 0).most;
        if (most == 0 && faction != FACTION_RICHESE) /* whose No-Field may hold none */
            not_checked(hearing, RULE_BATTLE_ORDER, "each side's fighters at the site");
    }
}

void judge_winner(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    int winner = event->plan.faction;
    bool stranger = winner != FACTION_NONE &&
                    !(fighting_as(game, winner) & (BIT(battle->sides[AGGRESSOR].faction) |
                                                   BIT(battle->sides[DEFENDER].faction)));
    if (!battle->place || (battle->over && (stranger || battle->decided_at))) {
        not_checked(hearing, RULE_BATTLE_WINNER,
                    "its `battle`, and both sides' plans, each with its `leader`");
    } else if (stranger && battle_lacks(battle)) {
        breach(hearing, RULE_BATTLE_ORDER, winner, battle->place,
               "The battle under way is not one of %s.", faction_title(winner));
    } else if (battle->face_dancer_at) {
        SAY_FACT(hearing, battle->face_dancer_at, 0, "A Face Dancer was already revealed.");
        breach(hearing, RULE_BATTLE_ORDER, 0, battle->place,
               "The winner is declared before a Face Dancer is revealed, not after.");
    }
}
