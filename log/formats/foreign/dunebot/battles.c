/* Battles in a whole log. The bot resolves one in a single save; a moderator may do it instead,
 * with a command for each loss and payment. No plan is written that the bot has not shown to all.
 */
#include "core/worlds.h"
#include "log/formats/foreign/dunebot/infer_events.h"

#define BY_HAND "Paid by a moderator's hand"

static bool is_same_battle(const struct fight *one, const struct fight *other)
{
    return one->place == other->place && one->spot == other->spot &&
           one->planned == other->planned && one->sides[0].faction == other->sides[0].faction &&
           one->sides[1].faction == other->sides[1].faction;
}

/* The flag `killed-in-battle` only feeds the Kwisatz Haderach's count, and once did not exist; nor
 * did the record of the current battle, and then a place that two factions share stands for it. */
bool battles_take_losses(const struct inference *inference)
{
    const struct fight *fight = &inference->before->fight;
    const struct move *loss = &inference->moves.items[0];
    if (inference->before->phase != PHASE_BATTLE || inference->crowded ||
        inference->moves.count == 0 || loss->to != PLACE_TANKS)
        return false;
    if (!fight->place)
        return set_size(board_present(&inference->builder.board, loss->from)) > 1;
    bool fights =
        fight->sides[0].faction == loss->faction || fight->sides[1].faction == loss->faction;
    return fights && fight->place == loss->from &&
           (!fight->spot ||
            atlas_headcount(&inference->after->atlas, loss->faction, fight->spot) <
                atlas_headcount(&inference->before->atlas, loss->faction, fight->spot));
}

static bool wins_by_traitor(const struct fight *fight, int side)
{
    return fight->sides[side].calls_traitor && !fight->sides[!side].calls_traitor;
}

static bool explodes(const struct fight *fight)
{
    bool lasgun = false;
    bool shield = false;
    for (const struct fighter *side = fight->sides; side < fight->sides + 2; side++) {
        if (side->calls_traitor)
            return false;
        lasgun |= side->weapon == WEAPON_LASGUN;
        shield |= side->defense == DEFENSE_SHIELD || side->defense == DEFENSE_SHIELD_SNOOPER;
    }
    return lasgun && shield;
}

static int allys_part(const struct inference *inference, const struct fighter *side)
{
    int ally = inference->builder.board.ally[side->faction];
    return least(inference->before->seats[ally].battle_offer, side->support);
}

static void write_effect(struct inference *inference, bool in_force, int effect, int target)
{
    if (in_force)
        builder_write(
            &inference->builder,
            (struct event){.type = EVENT_EFFECT, .effect = {.effect = effect, .target = target}});
}

/* The bot also flags Sardaukar that the rules make plain anyway, with no card played. */
static void write_effects(struct inference *inference, const struct fighter *side,
                          const struct fighter *other)
{
    bool plain_anyway = side->faction == FACTION_EMPEROR &&
                        (other->faction == FACTION_FREMEN ||
                         snapshot_occupier(inference->before, PLACE_SALUSA_SECUNDUS));
    write_effect(inference, side->wins_ties, EFFECT_WINS_TIES, side->faction);
    write_effect(inference, side->cunning, EFFECT_CUNNING, side->faction);
    write_effect(inference, side->elites_cancelled && !plain_anyway, EFFECT_CANCEL_ELITE_STRENGTH,
                 side->faction);
    write_effect(inference, side->must_pay, EFFECT_CANCEL_FREE_SUPPORT, side->faction);
}

static void write_plan(struct inference *inference, const struct fight *fight, int index)
{
    static const char *const oddities[] = {[ODDITY_SKILL] = "A leader's skill",
                                           [ODDITY_STRONGHOLD_CARD] = "A Stronghold Card",
                                           [ODDITY_DISCOVERY] = NULL};
    const struct fighter *side = &fight->sides[index];
    struct plan_event plan = {.faction = side->faction,
                              .dial = side->dial,
                              .half = side->half,
                              .haderach = side->haderach,
                              .support = given(side->support),
                              .leader = given(side->leader),
                              .weapon = side->weapon,
                              .defense = side->defense,
                              .bonus = side->bonus,
                              .ally_support = allys_part(inference, side)};
    builder_write(
        &inference->builder,
        (struct event){.type = EVENT_PLAN, .exempt = oddities[fight->oddity], .plan = plan});
    if (wins_by_traitor(fight, index))
        return;
    inference->battle.unsettled.of[side->faction] += side->support - plan.ally_support;
    inference->battle.unsettled.of[inference->builder.board.ally[side->faction]] +=
        plan.ally_support;
}

/* Whether the side is still at the site, as it is not if the saves begin after the battle. */
static bool is_there(const struct board *board, const struct fight *fight, int faction)
{
    struct headcount there = board_headcount(board, faction, fight->spot);
    if (faction == FACTION_RICHESE && board->no_field == fight->place)
        return true;
    return board_seats(board, faction) &&
           (fight->spot ? there.most[NORMAL] + there.most[ELITE]
                        : board_count(board, faction, fight->place)) > 0;
}

static void write_battle(struct inference *inference, const struct fight *fight, bool by_hand)
{
    struct log_builder *builder = &inference->builder;
    const struct side sides[] = {{.faction = fight->sides[0].faction},
                                 {.faction = fight->sides[1].faction}};
    if (!inference_is_whole(inference) || inference->battle.told || inference->battle.missed ||
        !fight->planned || builder->board.phase != PHASE_BATTLE ||
        !(builder->board.places & BIT(fight->place)) || sides[0].faction == sides[1].faction ||
        !is_there(&builder->board, fight, sides[0].faction) ||
        !is_there(&builder->board, fight, sides[1].faction))
        return;
    inference->battle = (struct battle_memory){.told = true, .by_hand = by_hand, .fight = *fight};
    builder_write(builder, (struct event){.type = EVENT_BATTLE,
                                          .battle = {fight->place, fight->spot, {sides, 2}}});
    for (int i = 0; i < 2; i++)
        write_effects(inference, &fight->sides[i], &fight->sides[!i]);
    for (int i = 0; i < 2; i++)
        write_plan(inference, fight, i);
    for (int i = 0; i < 2; i++) {
        struct power_event call = {
            .power = POWER_TRAITOR, .faction = sides[i].faction, .target = sides[!i].faction};
        if (fight->sides[i].calls_traitor)
            builder_write(builder, (struct event){.type = EVENT_POWER, .power = call});
    }
}

void battles_begin(struct inference *inference)
{
    const struct fight *fight = &inference->after->fight;
    int deed = inference->action.deed;
    bool by_hand =
        deed == DEED_BATTLE_LOSS || (deed == DEED_REMOVAL && battles_take_losses(inference));
    if (!inference->crowded && is_same_battle(&inference->before->fight, fight) &&
        (deed == DEED_BATTLE || (by_hand && fight->published)))
        write_battle(inference, fight, by_hand);
}

/* The bot takes Suboids in place of the Cyborgs that were dialled, and saves only the result. */
static int substitutions(const struct inference *inference, const struct move *loss, int site)
{
    const struct fight *fight = &inference->battle.fight;
    int side = fight->sides[1].faction == FACTION_IXIANS;
    if (!inference->battle.told || inference->battle.by_hand || loss->faction != FACTION_IXIANS ||
        fight->sides[side].faction != FACTION_IXIANS || loss->from != site ||
        loss->to != PLACE_TANKS)
        return 0;
    int spared = inference->builder.board.counters[site][FACTION_IXIANS][ELITE] - loss->elite;
    int count = least(least(fight->sides[side].elites_dialled - loss->elite, loss->normal), spared);
    return count > 0 ? count : 0;
}

void battles_write_losses(struct inference *inference, int site)
{
    const struct fight *fight = &inference->before->fight;
    struct moves *losses = &inference->moves;
    int count = 0;
    for (struct move *loss = losses->items; loss < losses->items + losses->count; loss++) {
        int swapped = substitutions(inference, loss, site);
        loss->normal -= swapped;
        loss->elite += swapped;
        count += swapped;
    }
    bool exploded = inference->battle.told && explodes(&inference->battle.fight);
    struct forces_event forces = {exploded ? CAUSE_EXPLOSION : CAUSE_BATTLE,
                                  site,
                                  fight->place == site ? fight->spot : 0,
                                  {losses->items, losses->count}};
    builder_write(&inference->builder, (struct event){.type = EVENT_FORCES, .forces = forces});
    const struct move swap[] = {{FACTION_IXIANS, site, PLACE_TANKS, .normal = count},
                                {FACTION_IXIANS, PLACE_TANKS, site, .elite = count}};
    forces = (struct forces_event){CAUSE_SUBSTITUTION, site, forces.spot, {swap, LENGTH(swap)}};
    if (count > 0)
        builder_write(&inference->builder, (struct event){.type = EVENT_FORCES, .forces = forces});
}

static bool stands(const struct snapshot *snapshot, const struct fight *fight, int faction)
{
    const uint8_t *there = snapshot->census.counters[fight->place][faction];
    return fight->spot ? atlas_headcount(&snapshot->atlas, faction, fight->spot) > 0
                       : there[NORMAL] + there[ELITE] > 0;
}

/* The bot saves no winner. It is the side that alone still stands there, or 0 if that shows none.
 */
static int find_winner(const struct snapshot *snapshot, const struct fight *fight)
{
    uint32_t standing = 0;
    for (int i = 0; i < 2; i++)
        standing |=
            stands(snapshot, fight, fight->sides[i].faction) ? BIT(fight->sides[i].faction) : 0;
    return explodes(fight) ? 0 : set_only(standing);
}

static int bots_share(const struct inference *inference, const struct fight *fight)
{
    int share = 0;
    for (int i = 0; i < 2 && inference_seats(inference, FACTION_CHOAM); i++) {
        const struct fighter *side = &fight->sides[i];
        bool allied = inference->builder.board.ally[side->faction] == FACTION_CHOAM;
        if (side->faction != FACTION_CHOAM && !wins_by_traitor(fight, i))
            share += (side->support - (allied ? allys_part(inference, side) : 0)) / 2;
    }
    return share;
}

static int bots_bounty(const struct fight *fight)
{
    int bounty = 0;
    for (const struct fighter *side = fight->sides; side < fight->sides + 2; side++) {
        if (side->weapon == WEAPON_ARTILLERY || explodes(fight))
            return 0;
        bounty += side->leader_killed ? side->leader : 0;
    }
    return bounty;
}

static void write_winner(struct inference *inference, int winner)
{
    if (winner)
        builder_write(&inference->builder,
                      (struct event){.type = EVENT_WINNER, .plan = {.faction = winner}});
}

/* Where neither side is left, the bounty shows who won. */
static void end_by_bot(struct inference *inference)
{
    const struct fight *fight = &inference->battle.fight;
    FOR_EACH_BIT (faction, inference->builder.board.factions)
        inference->set_aside.of[faction] -= inference->battle.unsettled.of[faction];
    inference->battle.ended = true;
    int winner = find_winner(inference->after, fight);
    int share = bots_share(inference, fight);
    int bounty = bots_bounty(fight);
    uint32_t paid = 0;
    for (const struct fighter *side = fight->sides; side < fight->sides + 2; side++) {
        int gain = purses_rest(inference, side->faction) + side->banked -
                   (side->faction == FACTION_CHOAM ? share : 0);
        paid |= bounty > 0 && gain >= bounty ? BIT(side->faction) : 0;
    }
    winner = winner ? winner : set_only(paid);
    write_winner(inference, winner);
    if (share > 0 && purses_rest(inference, FACTION_CHOAM) >= share)
        builder_receipt(&inference->builder, REASON_SUPPORT_SHARE, FACTION_CHOAM, share, 0, 0);
    if (paid & BIT(winner))
        builder_receipt(&inference->builder, REASON_LEADER_BOUNTY, winner, bounty, 0, 0);
}

/* A bare snapshot of losses may be a moderator's first step, with the support still to be taken.
 * That stays unsettled, and is no gain. */
static void keep_unpaid_support(struct inference *inference)
{
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        int32_t *unsettled = &inference->battle.unsettled.of[faction];
        int rest = inference->action.unnamed ? purses_rest(inference, faction) : 0;
        *unsettled = rest > 0 ? least(rest, *unsettled) : 0;
        inference->set_aside.of[faction] += *unsettled;
    }
}

static void take_late_support(struct inference *inference)
{
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        int loss = -purses_rest(inference, faction);
        int paid = loss > 0 ? least(loss, inference->battle.unsettled.of[faction]) : 0;
        inference->battle.unsettled.of[faction] -= paid;
        inference->set_aside.of[faction] -= paid;
    }
}

/* A moderator's payments wait until the battle is left, since only their sum says what was paid. */
void battles_end(struct inference *inference)
{
    struct battle_memory *battle = &inference->battle;
    const struct fight *fight = &inference->after->fight;
    if (battle->ended && inference->action.deed != DEED_BRIBE)
        take_late_support(inference);
    if (inference->action.deed == DEED_BATTLE && battle->told && !battle->by_hand &&
        !battle->ended) {
        end_by_bot(inference);
        keep_unpaid_support(inference);
    }
    if (inference->action.deed != DEED_EDIT_SPICE || inference->crowded || !fight->published)
        return;
    write_battle(inference, fight, true);
    FOR_EACH_BIT (faction, battle->by_hand ? inference->builder.board.factions : 0) {
        battle->unsettled.of[faction] += inference->gains.of[faction];
        inference->set_aside.of[faction] += inference->gains.of[faction];
    }
}

/* Takes what the moderator paid as that receipt, unchecked: more may yet be paid, under no name. */
static void write_paid_by_hand(struct inference *inference, int reason, int to, int most)
{
    int32_t *unsettled = &inference->battle.unsettled.of[to];
    struct receipt_event receipt = {
        .reason = reason, .to = to, .amount = *unsettled > 0 ? least(*unsettled, most) : 0};
    *unsettled -= receipt.amount;
    builder_write(&inference->builder,
                  (struct event){.type = EVENT_RECEIPT, .exempt = BY_HAND, .receipt = receipt});
}

static void end_by_hand(struct inference *inference)
{
    const struct fight *fight = &inference->battle.fight;
    const struct fighter *sides = fight->sides;
    bool deadly =
        sides[0].weapon || sides[1].weapon || sides[0].calls_traitor || sides[1].calls_traitor;
    if (bots_share(inference, fight) > 0)
        write_paid_by_hand(inference, REASON_SUPPORT_SHARE, FACTION_CHOAM,
                           bots_share(inference, fight));
    for (int i = 0; deadly && i < 2; i++)
        write_paid_by_hand(inference, REASON_LEADER_BOUNTY, sides[i].faction,
                           sides[0].leader + sides[1].leader);
    purses_pay(inference, &inference->battle.unsettled, PAYMENT_EDIT);
}

void battles_leave(struct inference *inference)
{
    const struct snapshot *after = inference->after;
    if (after->phase == PHASE_BATTLE && after->turn == inference->before->turn &&
        is_same_battle(&inference->battle.fight, &after->fight))
        return;
    if (inference->battle.by_hand)
        end_by_hand(inference);
    if (inference->battle.ended)
        purses_pay(inference, &inference->battle.unsettled, PAYMENT_UNEXPLAINED);
    inference->battle = (struct battle_memory){0};
}

void battles_mind_losses(struct inference *inference)
{
    const struct snapshot *after = inference->after;
    if (!inference->battle.told && after->fight.published &&
        memcmp(inference->before->census.counters[PLACE_TANKS], after->census.counters[PLACE_TANKS],
               sizeof after->census.counters[PLACE_TANKS]) != 0)
        inference->battle = (struct battle_memory){.missed = true, .fight = after->fight};
}
