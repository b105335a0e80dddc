/* Battle plans, and the answers and promises that bind them. One outside a recorded battle is not
 * checked, since its site is not known. */
#include "core/rules/battle/fight.h"

enum { NATIVE_ANSWER, CUNNING_ANSWER };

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
    else if (index < 0 || battle->over)
        not_checked(hearing, rule, "the `battle` that it belongs to, written before it");
    return battle->over ? -1 : index;
}

static bool keeps_promise(const struct combatant *side, const struct plans *plans)
{
    return !side->promised_at || plans_meet(&side->promised, plans);
}

static bool must_answer_again(struct hearing *hearing)
{
    return ask(hearing, Q_BATTLE_ANSWER_AGAIN) == A_YES;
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
    struct plans plans = reachable_now(game, index, RULE_BATTLE_INSPECTION, hearing);
    bool native_stands =
        !answer->cunning || keep_answer(&plans, side->inspected[NATIVE_ANSWER].answer);
    struct plans before = plans;
    if (side->sealed) {
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "%s answered after sealing a plan.", who);
    } else if (!native_stands && must_answer_again(hearing)) {
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "%s must give the native answer again before Cunning's.", who);
    } else if (earlier && keep_answer(&before, earlier)) {
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "The earlier answer of %s can still be reached, so it stands.", who);
    } else if (earlier && earlier->part != answer->part && must_answer_again(hearing)) {
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "%s must answer again for the %s, not the %s.", who, part_names.words[earlier->part],
               part_names.words[answer->part]);
    } else if (!keep_answer(&plans, answer)) {
        breach(hearing, RULE_BATTLE_INSPECTION, answer->faction, site,
               "%s cannot reach a %s of %d%s.", who, part_names.words[answer->part],
               answer->value.value, answer->half ? " and a half" : "");
    } else if (keeps_promise(side, &before) && !keeps_promise(side, &plans)) {
        SAY_FACT(hearing, side->promised_at, 0, "%s answered a Truthtrance about this plan.", who);
        breach(hearing, RULE_BATTLE_PROMISE, answer->faction, site,
               "This answer of %s breaks a Truthtrance promise that could be kept.", who);
    } else if (!answer->value.given) {
        not_checked(hearing, RULE_BATTLE_INSPECTION, "a judge's word on the card or leader named");
    }
}

/* A promise that cannot be kept yet is no fault: its giver may hold the Ghola that makes it so. */
void judge_promise(const struct game *game, const struct event *event, struct hearing *hearing)
{
    side_of(game, event->promise.faction, RULE_BATTLE_PROMISE, hearing);
}

static bool was_inspected(const struct combatant *side)
{
    return side->inspected[NATIVE_ANSWER].answer || side->inspected[CUNNING_ANSWER].answer;
}

/* Before the first plan is sealed, each answer that can no longer be reached must have been
 * renewed. */
static void check_renewals(const struct game *game, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    for (int index = 0; !battle->sealed_at && index < SIDES; index++) {
        const struct combatant *side = &battle->sides[index];
        if (!was_inspected(side))
            continue;
        struct plans plans = reachable_now(game, index, RULE_BATTLE_INSPECTION, hearing);
        const struct answer_given *stale = keep_answers(&plans, side);
        if (!stale || !must_answer_again(hearing))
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

static void report_unreachable(const struct game *game, const struct plan_event *plan,
                               const struct plans *possible, struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    struct buffer *text = &hearing->scratch;
    uint64_t support = plan->support.given ? BIT(plan->support.value + 1) - 1 : UINT64_MAX;
    int highest = DIAL_HALVES - 1;
    while (!(possible->support[highest] & support))
        highest--;
    bool too_high = plan_dial(plan) > highest;
    int bonus = too_high && is_own_world(plan->faction, battle->site)
                    ? battle_bonus(&battle->world, hearing)
                    : 0;
    buffer_clear(text);
    if (plan->support.given)
        buffer_format(text, " with %d spice", plan->support.value);
    if (too_high)
        buffer_format(text, "; the highest is %s", halves_text(highest).text);
    if (bonus)
        buffer_format(text, ", and the battle bonus of %d is added afterwards", bonus);
    hearing->failed |= text->failed;
    breach(hearing, RULE_BATTLE_DIAL, plan->faction, battle->place,
           "%s cannot reach a dial of %s%s.", faction_title(plan->faction),
           halves_text(plan_dial(plan)).text, buffer_text(text));
}

/* A later plan may say more than the first, or less if it gives no leader, but nothing else. */
static bool changes_plan(const struct plan_event *first, const struct plan_event *later)
{
    bool whole = later->leader.given;
    return plan_dial(first) != plan_dial(later) ||
           (first->support.given && later->support.value != first->support.value) ||
           (first->leader.given && whole && later->leader.value != first->leader.value) ||
           (first->weapon && (whole || later->weapon) && later->weapon != first->weapon) ||
           (first->defense && (whole || later->defense) && later->defense != first->defense) ||
           (first->haderach && whole && !later->haderach);
}

static void check_commitments(const struct game *game, const struct combatant *side,
                              const struct plan_event *plan, const struct plans *possible,
                              struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const char *who = faction_title(plan->faction);
    struct plans answered = *possible;
    keep_answers(&answered, side);
    if (!plans_have(&answered, plan))
        breach(hearing, RULE_BATTLE_INSPECTION, plan->faction, battle->place,
               "The plan of %s differs from its inspected answer.", who);
    if (!side->promised_at)
        return;
    /* A promise is released once it can no longer be kept together with the answers that stand. One
     * that was made against them still binds. */
    bool is_latest = side->promised_at > battle->returned_at &&
                     side->promised_at > side->inspected[NATIVE_ANSWER].seq &&
                     side->promised_at > side->inspected[CUNNING_ANSWER].seq;
    struct plans keeping = *possible;
    plans_keep(&keeping, &side->promised);
    if (keeps_promise(side, is_latest ? possible : &answered) && !plans_have(&keeping, plan)) {
        SAY_FACT(hearing, side->promised_at, 0, "%s answered a Truthtrance about this plan.", who);
        breach(hearing, RULE_BATTLE_PROMISE, plan->faction, battle->place,
               "The plan of %s breaks a Truthtrance promise that could be kept.", who);
    }
}

static void check_haderach(const struct game *game, const struct plan_event *plan,
                           struct hearing *hearing)
{
    if (plan->haderach && !(fighting_as(game, plan->faction) & BIT(FACTION_ATREIDES)))
        breach(hearing, RULE_BATTLE_ORDER, plan->faction, game->battle.place,
               "Only Atreides have the Kwisatz Haderach.");
    else if (plan->haderach && !game->board.advanced)
        not_checked(hearing, RULE_BATTLE_ORDER,
                    "a judge's word on the Kwisatz Haderach in a Basic game");
}

void judge_plan(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct plan_event *plan = &event->plan;
    const struct battle *battle = &game->battle;
    int index = battle_side(battle, plan->faction);
    int64_t *figures = hearing->outcome->figures;
    figures[FIGURE_COST] = figures[FIGURE_DEAREST] = plan->support.value;
    check_haderach(game, plan, hearing);
    /* A plan may be written down after the result. */
    if (!battle_takes_plan(battle, index)) {
        side_of(game, plan->faction, RULE_BATTLE_DIAL, hearing);
        return;
    }
    const struct combatant *side = &battle->sides[index];
    SAY_IN_GENERAL(hearing, RULE_BATTLE_DIAL);
    if (side->plan && changes_plan(side->plan, plan)) {
        SAY_FACT(hearing, side->planned_at, 0, "%s revealed its plan.",
                 faction_title(plan->faction));
        breach(hearing, RULE_BATTLE_ORDER, plan->faction, battle->place,
               "%s changed a plan that was already revealed.", faction_title(plan->faction));
        return;
    }
    check_renewals(game, hearing);
    struct plans possible = reachable_now(game, index, RULE_BATTLE_DIAL, hearing);
    /* Support that is left out is none, unless the dial needs some. */
    uint64_t supports = possible.support[plan_dial(plan)];
    if (!plan->support.given && supports && !(supports & BIT(0))) {
        figures[FIGURE_COST] = set_least(supports);
        figures[FIGURE_DEAREST] = set_most(supports);
    }
    if (!plans_have(&possible, plan))
        report_unreachable(game, plan, &possible, hearing);
    else if (side->promised_at || was_inspected(side))
        check_commitments(game, side, plan, &possible, hearing);
}

void judge_return_in_battle(const struct game *game, const struct event *event,
                            struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const struct standing *salusa = &game->standings[PLACE_SALUSA_SECUNDUS];
    int index = battle_side(battle, FACTION_EMPEROR);
    if (index < 0 || battle->over || game->salusa_before.high || !salusa->high)
        return;
    struct plans before =
        reachable(game, index, &game->salusa_before, RULE_BATTLE_SEALED_RETURN, hearing);
    struct plans after = reachable(game, index, salusa, RULE_BATTLE_SEALED_RETURN, hearing);
    const struct combatant *side = &battle->sides[index];
    if (memcmp(&before, &after, sizeof before) == 0)
        return;
    if (battle->sealed_at) {
        SAY_FACT(hearing, battle->sealed_at, 0, "A plan is already sealed.");
        if (ask(hearing, Q_BATTLE_RETURN_AFTER_SEAL) == A_REFUSED)
            breach(hearing, RULE_BATTLE_SEALED_RETURN, FACTION_EMPEROR, PLACE_SALUSA_SECUNDUS,
                   "This return would change the Emperor's dials after a plan was sealed.");
    }
    keep_answers(&before, side);
    if (keep_answers(&after, side))
        SAY_RULE(hearing, RULE_BATTLE_INSPECTION, NO_SEQ,
                 "The Emperor's inspected answer can no longer be reached.");
    /* The Ambassador's return and a moderator's are not the Emperor's own act. */
    if (event->revival.source == SOURCE_AMBASSADOR || event->revival.source == SOURCE_EDIT ||
        !keeps_promise(side, &before) || keeps_promise(side, &after))
        return;
    SAY_FACT(hearing, side->promised_at, 0, "The Emperor answered a Truthtrance about his plan.");
    if (ask(hearing, Q_BATTLE_DEFEAT_OWN_PROMISE) == A_REFUSED)
        breach(hearing, RULE_BATTLE_PROMISE, FACTION_EMPEROR, PLACE_SALUSA_SECUNDUS,
               "This return turns Salusa High, which makes the Emperor's own Truthtrance promise "
               "impossible.");
}
