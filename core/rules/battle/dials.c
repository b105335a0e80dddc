/* Battle plans: which dials can be reached, and the answers and promises that bind them. A plan or
 * commitment outside a recorded battle is not judged, since its site is not known. */
#include "core/rules/rules.h"

enum { NATIVE_ANSWER, CUNNING_ANSWER };

static const struct strength counter = {1, 2};
static const struct strength doubled = {2, 4};

static struct strength sardaukar_strength(const struct standing *salusa, int opponent,
                                          struct hearing *hearing)
{
    if (opponent == FACTION_FREMEN || is_occupied(salusa, hearing)) {
        SAY_RULE(
            hearing, RULE_BATTLE_DIAL, NO_SEQ,
            "Against Fremen, or while Salusa is occupied, a Sardaukar fights as a normal counter.");
        return counter;
    }
    if (!has_high_advantage(salusa, hearing)) {
        SAY_RULE(hearing, RULE_BATTLE_DIAL, NO_SEQ,
                 "A Sardaukar gives 2 with a spice, and 1 without.");
        return doubled;
    }
    SAY_RULE(hearing, RULE_BATTLE_DIAL, NO_SEQ,
             "While Salusa is High a Sardaukar gives exactly 2, with no spice.");
    return (struct strength){doubled.supported, 0};
}

/* The plans that a side can make while Salusa stands so. */
static struct plans reachable(const struct game *game, int index, const struct standing *salusa,
                              struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const struct combatant *side = &battle->sides[index];
    int faction = side->faction;
    /* Basic has no support, and on Arrakis Ecaz and its ally dial each other's counters. */
    if (!game->board.advanced || (battle->place == PLACE_ARRAKIS && game->board.ally[faction] &&
                                  (with_ally(game, faction) & BIT(FACTION_ECAZ))))
        return plans_any();
    int counters[KINDS];
    for (enum kind kind = NORMAL; kind < KINDS; kind++) {
        int there = game->board.counters[battle->place][faction][kind];
        counters[kind] = side->counted && !is_world(battle->place)
                             ? side->counters[kind]
                             : (int)most_of(side->counters[kind], there);
    }
    SAY_FACT(hearing, battle->seq, 0, "%s may dial %d normal and %d elite counters on %s.",
             faction_title(faction), counters[NORMAL], counters[ELITE], place_title(battle->place));
    struct strength strengths[KINDS] = {counter, doubled};
    if (faction == FACTION_FREMEN) {
        strengths[NORMAL] = (struct strength){counter.supported, 0};
        strengths[ELITE] = (struct strength){doubled.supported, 0};
    } else if (faction == FACTION_IXIANS) {
        strengths[NORMAL].supported = 0;
    } else if (faction == FACTION_EMPEROR && counters[ELITE] > 0) {
        strengths[ELITE] = sardaukar_strength(salusa, battle->sides[1 - index].faction, hearing);
    }
    return plans_reachable(counters, strengths);
}

static struct plans reachable_now(const struct game *game, int index, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const struct standing *salusa = &game->standings[PLACE_SALUSA_SECUNDUS];
    if (battle->sealed_at && salusa->high && !battle->salusa_at_seal.high &&
        battle->sides[index].faction == FACTION_EMPEROR &&
        ask(hearing, Q_BATTLE_RETURN_AFTER_SEAL) == A_REFUSED)
        salusa = &battle->salusa_at_seal;
    return reachable(game, index, salusa, hearing);
}

/* Narrows the plans to those that fit an answer. If none does, leaves them and returns false. */
static bool keep_answer(struct plans *plans, const struct inspection_event *answer)
{
    if (!answer || !answer->value.given)
        return true;
    struct plans fitting = plans_where(
        answer->part, TEST_IS,
        answer->part == PART_DIAL ? 2 * answer->value.value + answer->half : answer->value.value);
    if (!plans_meet(plans, &fitting))
        return false;
    plans_keep(plans, &fitting);
    return true;
}

/* Narrows the plans by a side's answers, the native one first. Returns the first answer that can no
 * longer be reached, or NULL. */
static const struct answer_given *keep_answers(struct plans *plans, const struct combatant *side)
{
    const struct answer_given *stale = NULL;
    for (int which = NATIVE_ANSWER; which <= CUNNING_ANSWER; which++) {
        if (!keep_answer(plans, side->inspected[which].answer) && !stale)
            stale = &side->inspected[which];
    }
    return stale;
}

/* The side that the event is of, or -1 if there is no battle under way or it is not in it. */
static int side_of(const struct game *game, int faction, int rule, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    int index = battle_side(battle, faction);
    SAY_IN_GENERAL(hearing, rule);
    if (index < 0 && battle->place && !battle->over)
        breach(hearing, rule, faction, battle->place, "The battle under way is not one of %s.",
               faction_title(faction));
    return battle->over ? -1 : index;
}

void judge_inspection(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct inspection_event *answer = &event->inspection;
    int index = side_of(game, answer->faction, RULE_BATTLE_INSPECTION, hearing);
    if (index < 0)
        return;
    const struct combatant *side = &game->battle.sides[index];
    const struct inspection_event *earlier = side->inspected[answer->cunning].answer;
    const char *who = faction_title(answer->faction);
    int site = game->battle.place;
    struct plans plans = reachable_now(game, index, hearing);
    bool native_stands =
        !answer->cunning || keep_answer(&plans, side->inspected[NATIVE_ANSWER].answer);
    struct plans before = plans;
    if (side->sealed)
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "%s answered after sealing a plan.", who);
    else if (!native_stands)
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "%s must give the native answer again before Cunning's.", who);
    else if (earlier && keep_answer(&before, earlier))
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "The earlier answer of %s can still be reached, so it stands.", who);
    else if (earlier && earlier->part != answer->part)
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "%s must answer again for the %s, not the %s.", who, part_names.words[earlier->part],
               part_names.words[answer->part]);
    else if (!keep_answer(&plans, answer))
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "%s cannot reach a %s of %d%s.", who, part_names.words[answer->part],
               answer->value.value, answer->half ? " and a half" : "");
}

/* A promise that cannot be kept yet is no fault: its giver may hold the Ghola that makes it so. */
void judge_promise(const struct game *game, const struct event *event, struct hearing *hearing)
{
    side_of(game, event->promise.faction, RULE_BATTLE_PROMISE, hearing);
}

/* Before the first plan is sealed, each answer that can no longer be reached must have been
 * renewed. */
static void check_renewals(const struct game *game, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    for (int index = 0; !battle->sealed_at && index < (int)LENGTH(battle->sides); index++) {
        const struct combatant *side = &battle->sides[index];
        if (!side->inspected[NATIVE_ANSWER].answer && !side->inspected[CUNNING_ANSWER].answer)
            continue;
        struct plans plans = reachable_now(game, index, hearing);
        const struct answer_given *stale = keep_answers(&plans, side);
        if (!stale)
            continue;
        SAY_FACT(hearing, stale->seq, 0, "%s answered for the %s.", faction_title(side->faction),
                 part_names.words[stale->answer->part]);
        breach(hearing, RULE_BATTLE_INSPECTION, side->faction, battle->place,
               "The inspected %s of %s can no longer be reached, and must be given again before "
               "plans are sealed.",
               part_names.words[stale->answer->part], faction_title(side->faction));
    }
}

void judge_seal(const struct game *game, const struct event *event, struct hearing *hearing)
{
    if (side_of(game, event->plan.faction, RULE_BATTLE_INSPECTION, hearing) >= 0)
        check_renewals(game, hearing);
}

static struct plans plans_of(const struct plan_event *plan)
{
    struct plans plans = plans_where(PART_DIAL, TEST_IS, 2 * plan->dial + plan->half);
    struct plans supported = plans_where(
        PART_SUPPORT, plan->support.given ? TEST_IS : TEST_AT_LEAST, plan->support.value);
    plans_keep(&plans, &supported);
    return plans;
}

void judge_plan(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct plan_event *plan = &event->plan;
    const struct battle *battle = &game->battle;
    int index = side_of(game, plan->faction, RULE_BATTLE_DIAL, hearing);
    /* A plan may be written down after the result. */
    if (index < 0 &&
        ((index = battle_side(battle, plan->faction)) < 0 || battle->sides[index].dial >= 0))
        return;
    check_renewals(game, hearing);
    const struct combatant *side = &battle->sides[index];
    const char *who = faction_title(plan->faction);
    struct plans made = plans_of(plan);
    struct plans possible = reachable_now(game, index, hearing);
    struct plans answered = possible;
    keep_answers(&answered, side);
    if (!plans_meet(&made, &possible)) {
        if (plan->support.given)
            breach(hearing, RULE_BATTLE_DIAL, plan->faction, battle->place,
                   "%s cannot reach a dial of %d%s with %d spice.", who, plan->dial,
                   plan->half ? " and a half" : "", plan->support.value);
        else
            breach(hearing, RULE_BATTLE_DIAL, plan->faction, battle->place,
                   "%s cannot reach a dial of %d%s.", who, plan->dial,
                   plan->half ? " and a half" : "");
        return;
    }
    if (!plans_meet(&made, &answered))
        breach(hearing, RULE_BATTLE_INSPECTION, plan->faction, battle->place,
               "The plan of %s differs from its inspected answer.", who);
    plans_keep(&made, &possible);
    /* A promise that can no longer be kept is released. */
    if (plans_meet(&side->promised, &possible) && !plans_meet(&side->promised, &made)) {
        SAY_FACT(hearing, side->promised_at, 0, "%s answered a Truthtrance about this plan.", who);
        breach(hearing, RULE_BATTLE_PROMISE, plan->faction, battle->place,
               "The plan of %s breaks a Truthtrance promise that could be kept.", who);
    }
}

void judge_winner(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    int winner = event->plan.faction;
    if (winner != FACTION_NONE)
        side_of(game, winner, RULE_BATTLE_ORDER, hearing);
    if (battle->place && battle->face_dancer_at && !battle->decided_at) {
        SAY_FACT(hearing, battle->face_dancer_at, 0, "A Face Dancer was already revealed.");
        breach(hearing, RULE_BATTLE_ORDER, 0, battle->place,
               "The winner is declared before a Face Dancer is revealed, not after.");
    }
}

void judge_return_in_battle(const struct game *game, const struct event *event,
                            struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const struct standing *salusa = &game->standings[PLACE_SALUSA_SECUNDUS];
    int index = battle_side(battle, FACTION_EMPEROR);
    if (index < 0 || battle->over || game->salusa_before.high || !salusa->high)
        return;
    struct plans before = reachable(game, index, &game->salusa_before, hearing);
    struct plans after = reachable(game, index, salusa, hearing);
    const struct combatant *side = &battle->sides[index];
    if (memcmp(&before, &after, sizeof before) == 0)
        return;
    if (battle->sealed_at) {
        SAY_FACT(hearing, battle->sealed_at, 0, "A plan is already sealed.");
        if (ask(hearing, Q_BATTLE_RETURN_AFTER_SEAL) == A_REFUSED)
            breach(hearing, RULE_BATTLE_SEALED_RETURN, FACTION_EMPEROR, PLACE_SALUSA_SECUNDUS,
                   "This return would change the Emperor's dials after a plan was sealed.");
    }
    /* The Ambassador's return and a moderator's are not the Emperor's own act. */
    bool own_act =
        event->revival.source != SOURCE_AMBASSADOR && event->revival.source != SOURCE_EDIT;
    if (own_act && plans_meet(&side->promised, &before) && !plans_meet(&side->promised, &after)) {
        SAY_FACT(hearing, side->promised_at, 0,
                 "The Emperor answered a Truthtrance about his plan.");
        breach(hearing, RULE_BATTLE_PROMISE, FACTION_EMPEROR, PLACE_SALUSA_SECUNDUS,
               "This return turns Salusa High, which makes the Emperor's own Truthtrance promise "
               "impossible.");
    }
    if (keep_answers(&after, side))
        SAY_RULE(hearing, RULE_BATTLE_INSPECTION, NO_SEQ,
                 "The Emperor's inspected answer can no longer be reached, and must be given again "
                 "before plans are sealed.");
}
