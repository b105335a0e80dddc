/* What each side of a battle loses. Its losses are judged together, once it is over. */
#include "core/rules/battle/fight.h"

enum { MOST_LISTED = 4 };

static void describe_counters(int normal, int elite, bool by_kind, struct buffer *text)
{
    if (normal + elite == 0)
        buffer_add_text(text, "nothing");
    else if (!by_kind)
        buffer_format(text, "%d counter%s", normal + elite, normal + elite == 1 ? "" : "s");
    else if (normal && elite)
        buffer_format(text, "%d normal and %d elite", normal, elite);
    else
        buffer_format(text, "%d %s", normal + elite, normal ? "normal" : "elite");
}

static int makeup_count(const struct makeups *makeups)
{
    int count = 0;
    for (int elite = 0; elite <= COUNTERS; elite++)
        count += set_size(makeups->normal[elite]);
    return count;
}

static void describe_makeups(const struct makeups *makeups, bool by_kind, struct buffer *text)
{
    int count = makeup_count(makeups);
    int listed = 0;
    if (!by_kind && count > 2) {
        buffer_format(text, "from %d to %d counters, as its support allows",
                      set_least(makeups->normal[0]), set_most(makeups->normal[0]));
        return;
    }
    for (int elite = 0; elite <= COUNTERS; elite++) {
        FOR_EACH_BIT (normal, listed < MOST_LISTED ? makeups->normal[elite] : 0) {
            buffer_add_text(text, listed++ > 0 ? ", or " : "");
            describe_counters(normal, elite, by_kind, text);
        }
    }
    if (listed < count)
        buffer_add_text(text, ", or others that make its dial");
}

static bool is_vague(const struct combatant *side)
{
    return side->beside_ally || side->unknown;
}

bool describe_due_losses(const struct game *game, const struct result *result,
                         struct hearing *hearing, struct buffer *text)
{
    const struct combatant *side = &game->battle.sides[result->winner];
    if (result->decided_by == BY_TRAITOR) {
        describe_counters(0, 0, false, text);
        return true;
    }
    if (side->beside_ally)
        return false;
    struct makeups makeups = makeups_of(game, result->winner, hearing);
    describe_makeups(&makeups, side->fighters.most[ELITE] > 0, text);
    return makeup_count(&makeups) > 0;
}

/* One side's losses, held against what is due. */
struct weighing {
    const struct game *game;
    const struct combatant *side;
    enum progress progress;
    struct hearing *hearing;
};

/* Whether it is too early to find fault with a side that has lost too few. */
static bool may_lose_more(const struct weighing *weighing)
{
    bool early = weighing->progress == LOSSES_MAY_FOLLOW ||
                 (weighing->progress == LOG_STOPS && both_kinds(weighing->side->lost) == 0);
    if (early)
        not_checked(weighing->hearing, RULE_BATTLE_LOSSES, "both sides' losses");
    return early;
}

/* The hearing's scratch holds what is due. */
static void report(const struct weighing *weighing, const char *why)
{
    const struct battle *battle = &weighing->game->battle;
    const struct combatant *side = weighing->side;
    struct hearing *hearing = weighing->hearing;
    struct buffer *text = &hearing->scratch;
    const char *who = faction_title(side->faction);
    if (battle->losses_at) {
        buffer_add_text(text, ", but lost ");
        describe_counters(side->lost[NORMAL], side->lost[ELITE],
                          side->fighters.most[ELITE] + side->lost[ELITE] > 0, text);
        breach(hearing, RULE_BATTLE_LOSSES, side->faction, battle->site, "%s %s and must lose %s.",
               who, why, buffer_text(text));
    } else if (hearing->outcome->finding_count == 0) {
        dispute(hearing,
                (struct finding){.rule = RULE_BATTLE_LOSSES,
                                 .missing = true,
                                 .faction = side->faction,
                                 .world = is_world(battle->site) ? battle->site : 0,
                                 .recorded = NO_FIGURE,
                                 .derived = NO_FIGURE},
                "The log lacks the losses of the battle %s %s, where %s %s and must lose %s.",
                battle->spot ? "in" : "on", site_title(battle->site, battle->spot).text, who, why,
                buffer_text(text));
    }
    hearing->failed |= text->failed;
}

static void weigh_all_lost(const struct weighing *weighing, const char *why)
{
    const struct combatant *side = weighing->side;
    struct headcount due;
    bool too_few = false;
    bool too_many = false;
    for (enum kind kind = NORMAL; kind < KINDS; kind++) {
        due.most[kind] = (int)most_of(0, side->fighters.most[kind] - side->left[kind]);
        due.least[kind] = (int)most_of(0, side->fighters.least[kind] - side->left[kind] -
                                              side->may_have_left[kind]);
        too_few |= side->lost[kind] < due.least[kind];
        too_many |= side->lost[kind] > due.most[kind];
    }
    bool exact = both_kinds(due.least) == both_kinds(due.most);
    if (!too_many && (!too_few || may_lose_more(weighing))) {
        if (!exact)
            not_checked(weighing->hearing, RULE_BATTLE_LOSSES, "each side's counters at the site");
        return;
    }
    struct buffer *text = &weighing->hearing->scratch;
    const int *bound = too_many ? due.most : due.least;
    buffer_clear(text);
    buffer_format(text, "all that fought, %s", exact ? "" : too_many ? "at most " : "at least ");
    describe_counters(bound[NORMAL], bound[ELITE], side->fighters.most[ELITE] > 0, text);
    report(weighing, why);
}

static void weigh_dialled(const struct weighing *weighing, int index)
{
    const struct combatant *side = weighing->side;
    struct hearing *hearing = weighing->hearing;
    struct makeups makeups = makeups_of(weighing->game, index, hearing);
    int normal = (int)least_of(side->lost[NORMAL], COUNTERS + 1);
    uint32_t reachable = 0; /* by losing more */
    for (int elite = side->lost[ELITE]; elite <= COUNTERS; elite++)
        reachable |= makeups.normal[elite] >> normal;
    if (makeup_count(&makeups) == 0) {
        not_checked(hearing, RULE_BATTLE_LOSSES, "a dial that the winner can reach");
        return;
    }
    if (reachable && ((makeups.normal[side->lost[ELITE]] & BIT(normal)) || may_lose_more(weighing)))
        return;
    buffer_clear(&hearing->scratch);
    describe_makeups(&makeups, side->fighters.most[ELITE] > 0, &hearing->scratch);
    report(weighing, "won");
}

static void weigh_nothing_lost(const struct weighing *weighing)
{
    if (both_kinds(weighing->side->lost) == 0)
        return;
    buffer_clear(&weighing->hearing->scratch);
    describe_counters(0, 0, false, &weighing->hearing->scratch);
    report(weighing, "won by a Traitor");
}

static void weigh_side(const struct weighing *weighing, int index, const struct result *result)
{
    const struct battle *battle = &weighing->game->battle;
    bool exploded = result->decided_by == BY_EXPLOSION;
    if (index == result->winner && result->decided_by == BY_TRAITOR)
        weigh_nothing_lost(weighing);
    else if (exploded && is_world(battle->site) && battle->blown_up)
        return; /* explosion.c has it */
    else if (exploded && is_own_world(weighing->side->faction, battle->site))
        not_checked(weighing->hearing, RULE_BATTLE_EXPLOSION, "its losses as `forces explosion`");
    else if (is_vague(weighing->side))
        not_checked(weighing->hearing, RULE_BATTLE_LOSSES,
                    weighing->side->unknown
                        ? "each side's counters at the site"
                        : "a judge's word on what Ecaz and its ally lose together");
    else if (index == result->winner)
        weigh_dialled(weighing, index);
    else
        weigh_all_lost(weighing, exploded ? "was in the explosion" : "did not win");
}

/* All that is certain of a battle with no derived result is that a Traitor's caller loses nothing.
 */
static void weigh_undescribed(struct weighing *weighing, const char *lacks)
{
    const struct battle *battle = &weighing->game->battle;
    for (int index = 0; index < SIDES && !battle->exempt; index++) {
        weighing->side = &battle->sides[index];
        if (battle->sides[!index].betrayed_at && !weighing->side->betrayed_at &&
            (!battle->winner || battle->winner == weighing->side->faction))
            weigh_nothing_lost(weighing);
    }
    not_checked(weighing->hearing, RULE_BATTLE_LOSSES, lacks);
}

void judge_losses(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    const struct battle *battle = &game->battle;
    struct weighing weighing = {game, NULL, (enum progress)hearing->subject, hearing};
    const char *lacks = battle_lacks(battle);
    SAY_IN_GENERAL(hearing, RULE_BATTLE_LOSSES);
    if (battle->losses_exempt) {
        not_checked(hearing, RULE_BATTLE_LOSSES, "a judge's word on its exempt losses");
        return;
    }
    if (lacks) {
        weigh_undescribed(&weighing, lacks);
        return;
    }
    struct result result = result_of(game, hearing);
    if (is_misjudged(game, &result)) {
        not_checked(hearing, RULE_BATTLE_LOSSES, "the right `winner`");
        return;
    }
    if (!battle->losses_at && !(game->complete && weighing.progress == BATTLE_CLOSED)) {
        not_checked(hearing, RULE_BATTLE_LOSSES, "its losses, as `forces battle`");
        return;
    }
    for (int index = 0; index < SIDES; index++) {
        weighing.side = &battle->sides[index];
        weigh_side(&weighing, index, &result);
    }
    if (result.decided_by == BY_EXPLOSION && battle->spot && battle->bystanders &&
        weighing.progress != LOSSES_MAY_FOLLOW)
        breach_against(hearing, RULE_BATTLE_LOSSES, __builtin_ctz(battle->bystanders),
                       battle->bystanders, 0,
                       "An explosion takes every counter in %s, but those of %s are left.",
                       territory_facts[spot_territory(battle->spot)].title,
                       list_factions(hearing, battle->bystanders, "and"));
}

void judge_battle_losses(const struct game *game, const struct event *event,
                         struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const struct forces_event *forces = &event->forces;
    bool described = battle->place != 0;
    bool to_tanks = true;
    for (size_t i = 0; i < forces->moves.count; i++) {
        described &= is_loss_of_battle(game, forces, &forces->moves.items[i]);
        to_tanks &= forces->moves.items[i].to == PLACE_TANKS;
    }
    if (!described)
        not_checked(hearing, RULE_BATTLE_LOSSES,
                    "its `battle`, and both sides' plans, each with its `leader`");
    else if (!to_tanks && !battle_lacks(battle))
        breach(hearing, RULE_BATTLE_LOSSES,
               party_of(forces).first ? party_of(forces).first->faction : 0, battle->site,
               "A battle's losses go to the Tanks.");
}
