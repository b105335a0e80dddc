/* The games with the whole table that another engine's bots played. DUNELOG_TEST_WHOLE names
 * another folder of them, and then every change is tried, not a sample. */
#include <stdio.h>
#include <stdlib.h>

#include "core/rules/catalogue.h"
#include "tests/log/formats/foreign/first_game.h"
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

static const struct fold_plan audit = {.views = BIT(VIEW_AUDIT)};
static struct game_log recorded, changed;
static struct projection projection;
static struct random chance = {1};
static int rarity;

static bool is_sampled(void)
{
    return getenv("DUNELOG_TEST_WHOLE") || random_one_in(&chance, 4);
}

/* `check` returns how many things it compared. */
static void for_each_game(const char *things, int (*check)(void))
{
    const char *folder = getenv("DUNELOG_TEST_WHOLE");
    int games = 0;
    int compared = 0;
    for (const char *const *path =
             test_glob(test_format("%s/*.jsonl", folder ? folder : TEST_ROOT "/corpus/whole"));
         *path; path++, games++) {
        read_first_game(&recorded, test_read(*path, NULL));
        compared += check();
    }
    printf("%d %s in %d games\n", compared, things, games);
    ck_assert(games > 0 && compared >= games);
}

static void expect_no_row(const struct game_log *log)
{
    logs_fold(&projection, log, audit);
    FOR_EACH_ROW (audit_row, row, &projection, VIEW_AUDIT)
        ck_abort_msg("%s, %d: %s", game_log_id(log), row->seq, row->message);
}

static int check_clean(void)
{
    expect_no_row(&recorded);
    return (int)projection.compared;
}

TEST(they_have_no_row)
{
    for_each_game("rulings agreed", check_clean);
}

/* Keeps each faction's first count, and no winner. Notes take their places, to keep the seqs. */
static void strip_results(void)
{
    uint32_t counted = 0;
    game_log_clear(&changed);
    for (size_t seq = 0; seq < recorded.count; seq++) {
        const struct event *event = &recorded.events[seq];
        bool stripped = event->type == EVENT_WINNER ||
                        (event->type == EVENT_PURSE && (counted & BIT(event->purse.faction)));
        counted |= event->type == EVENT_PURSE ? BIT(event->purse.faction) : 0;
        logs_add(&changed, stripped ? &(struct event){.type = EVENT_NOTE, .text = "-"} : event);
    }
}

static int check_balances(void)
{
    uint32_t seen = 0;
    strip_results();
    for (int32_t seq = (int32_t)recorded.count - 1; seq > 0; seq--) {
        const struct purse_event *count = &recorded.events[seq].purse;
        if (recorded.events[seq].type != EVENT_PURSE || (seen & BIT(count->faction)))
            continue;
        seen |= BIT(count->faction);
        logs_fold(
            &projection, &changed,
            (struct fold_plan){.views = BIT(VIEW_PURSES), .at = {.kind = MOMENT_SEQ, .seq = seq}});
        FOR_EACH_ROW (purse_row, row, &projection, VIEW_PURSES)
            EXPECT(row->faction != count->faction || row->spice == count->amount, "%s, %d",
                   game_log_id(&recorded), seq);
    }
    return set_size(seen);
}

/* With no later count and no winner, the facts give the engine's last balances. */
TEST(the_facts_give_the_purses)
{
    for_each_game("balances derived", check_balances);
}

static int check_winners(void)
{
    int count = 0;
    strip_results();
    logs_fold(&projection, &changed, (struct fold_plan){.views = BIT(VIEW_BATTLES)});
    FOR_EACH_ROW (battle_row, row, &projection, VIEW_BATTLES) {
        int32_t seq = row->seq;
        while (recorded.events[seq].type != EVENT_WINNER)
            seq++;
        EXPECT(!row->decided_by || row->winner == recorded.events[seq].plan.faction, "%s, %d",
               game_log_id(&recorded), seq);
        count += row->decided_by != 0;
    }
    return count;
}

/* And its winners. */
TEST(the_facts_give_the_winners)
{
    for_each_game("winners derived", check_winners);
}

/* Changes a count, a harvest or a fare by 1, or a winner to the other side. Returns the rule that
 * must find it, or NO_RULE if the event has nothing to change. */
static int falsify(struct event *event, const struct battle_event *battle)
{
    switch (event->exempt ? 0 : event->type) {
    case EVENT_PURSE:
        event->purse.amount++;
        return RULE_PURSE_COUNT;
    case EVENT_HARVEST:
        event->harvest.amount++;
        return RULE_HARVEST_AMOUNT;
    case EVENT_SHIPMENT:
        event->shipment.paid = given(event->shipment.paid.value + 1);
        return is_world(shipment_destination(&event->shipment)) ? RULE_SHIPMENT_PRICE
                                                                : RULE_SHIPMENT_FARE;
    case EVENT_WINNER:
        ck_assert_ptr_nonnull(battle);
        event->plan.faction =
            battle->sides.items[event->plan.faction == battle->sides.items[0].faction].faction;
        return RULE_BATTLE_WINNER;
    default:
        return NO_RULE;
    }
}

/* The changed value may be right too: it opens an account, or is listed as not checked; or it is
 * another fare of Guild's ally or of the Fremen, or an ally's part of a pile. */
static bool may_pass(size_t seq, int rule, const uint8_t allies[FACTION_SLOTS], uint32_t counted)
{
    const struct event *event = &recorded.events[seq];
    FOR_EACH_ROW (unchecked_row, row, &projection, VIEW_UNCHECKED) {
        if (row->seq == (int32_t)seq && strcmp(row->rule, rule_names.words[rule]) == 0)
            return true;
    }
    if (event->type == EVENT_SHIPMENT)
        return rule == RULE_SHIPMENT_FARE && (allies[event->shipment.faction] == FACTION_GUILD ||
                                              (event->shipment.faction == FACTION_FREMEN &&
                                               !spot_sector(shipment_spot(&event->shipment))));
    if (event->type == EVENT_HARVEST)
        return allies[event->harvest.faction] && logs_fault(&projection) &&
               logs_fault(&projection)->rule == RULE_HARVEST_AMOUNT;
    return event->type == EVENT_PURSE && !(counted & BIT(event->purse.faction));
}

static int check_changes(void)
{
    const struct battle_event *battle = NULL;
    uint8_t allies[FACTION_SLOTS] = {0};
    uint32_t counted = 0;
    int count = 0;
    for (size_t seq = 0; seq < recorded.count; seq++) {
        struct event *event = &recorded.events[seq];
        const struct event before = *event;
        battle = event->type == EVENT_BATTLE ? &event->battle : battle;
        for (int i = 0; event->type == EVENT_ALLIANCE && i < 2; i++)
            allies[event->alliance.factions.items[i]] =
                event->alliance.ended ? 0 : event->alliance.factions.items[!i];
        int rule = is_sampled() ? falsify(event, battle) : NO_RULE;
        if (rule) {
            logs_fold(&projection, &recorded,
                      (struct fold_plan){.views = BIT(VIEW_AUDIT) | BIT(VIEW_UNCHECKED)});
            const struct audit_row *first = logs_fault(&projection);
            bool found = first && first->seq == (int32_t)seq && first->rule == rule;
            EXPECT(found || may_pass(seq, rule, allies, counted), "%s, %zu: %s",
                   game_log_id(&recorded), seq, first ? first->message : "no fault");
            EXPECT(!found || (rule != RULE_PURSE_COUNT && rule != RULE_BATTLE_WINNER) ||
                       projection.rows[VIEW_AUDIT].count == 1,
                   "%s, %zu: more than one finding", game_log_id(&recorded), seq);
            count += found;
        }
        *event = before;
        counted |= event->type == EVENT_PURSE ? BIT(event->purse.faction) : 0;
    }
    return count;
}

/* One wrong count, harvest, fare or winner is found at its event. */
TEST(a_changed_ruling_is_found)
{
    for_each_game("changes found", check_changes);
}

static bool now_and_then(void)
{
    return random_one_in(&chance, rarity);
}

static int check_vaguer(void)
{
    int count = 0;
    for (int vagueness = 1; vagueness <= (NO_TERRITORY | NO_LEADER | NO_PURSE); vagueness++) {
        for (rarity = 1; rarity < 100; rarity *= 4, count++) {
            logs_blur(&changed, &recorded, vagueness, now_and_then);
            expect_no_row(&changed);
        }
    }
    return count;
}

/* Saying less of them, in all their events or in a few, adds no row. */
TEST(a_vaguer_log_is_as_clean)
{
    for_each_game("vaguer logs", check_vaguer);
}
