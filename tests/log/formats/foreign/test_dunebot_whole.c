/* What `--whole` adds to a DuneBot game. Play by the bot's rules must audit clean, counts and all.
 */
#include "tests/log/formats/foreign/bot.h"
#include "tests/replay/games.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define NEWS(expected) ck_assert_str_eq(bot_news(), expected)
#define CLEAN() ck_assert_str_eq(bot_audit(), "")
#define MENU "a bid was entered by SECRET"

#define EAST "Cielago North (East Sector)"

static void start(const char *names)
{
    told_set_whole(true);
    bot_start(names);
    bot_set("@" EAST, "sector", "2");
}

static const char *shown(const char *view, const char *columns)
{
    return RUN_WITH(dunelog_show, view, .text = bot_archive(bot_saves()), .options = "whole",
                    .columns = columns)
        .rows;
}

#define PURSES(expected) ck_assert_str_eq(shown("purses", "faction spice held"), expected)

TEST(the_map_and_its_harvest)
{
    start("Atreides BG");
    bot_news();
    bot_set("", "storm", "5");
    bot_set("@" EAST, "spice", "8");
    bot_advance(1, 2);
    NEWS("storm 5\npile cielago_north@2 8\n");
    bot_set("Atreides", "shipment", "{\"territoryName\":\"Arrakeen\",\"force\":5}");
    bot_set("BG", "decliningCharity", "true");
    bot_arrange(7);
    bot_set("Atreides", "shipment", NULL);
    bot_move("Atreides", 5, "Caladan", "Arrakeen");
    bot_pay("Atreides", -5);
    bot_press("execute-shipment");
    bot_add("BG", "Wallach IX", -1);
    bot_add("Advisor", "Arrakeen", 1);
    bot_press("bg-advise-Arrakeen");
    bot_move("Atreides", 2, "Arrakeen", EAST);
    bot_press("execute-movement");
    NEWS("shipment atreides paid=5 / caladan arrakeen 5\n"
         "forces accompany / bene_gesserit wallach_ix arrakeen 1\nadvisors arrakeen\n"
         "forces move / atreides arrakeen cielago_north@2 2\n");
    bot_arrange(8);
    bot_set("@" EAST, "spice", "2");
    bot_pay("Atreides", 8);
    bot_advance(1, 9);
    NEWS("phase 1 collection\nharvest atreides stronghold 2 place=arrakeen\n"
         "harvest atreides desert 6 place=cielago_north@2\npurse atreides 13 held=0\n");
    CLEAN();
}

TEST(a_bribe_waits_for_the_mentat_pause)
{
    start("Atreides Harkonnen");
    bot_arrange(4);
    bot_pay("Atreides", -5);
    bot_set("Harkonnen", "frontOfShieldSpice", "5");
    bot_command("bribe factionname: Atreides recipient: Harkonnen amount: 5 reason: SECRET");
    NEWS("payment atreides harkonnen 5 reason=bribe\n");
    PURSES("atreides 5 0\nharkonnen 10 5\n");
    bot_arrange(9);
    bot_pay("Harkonnen", 5);
    bot_set("Harkonnen", "frontOfShieldSpice", "0");
    bot_advance(1, 10);
    NEWS("phase 1 mentat\npurse harkonnen 15 held=0\n");
    CLEAN();
}

TEST(a_moderator_gives_and_takes_in_front_of_a_shield)
{
    start("Atreides Harkonnen");
    bot_arrange(4);
    bot_set("Atreides", "frontOfShieldSpice", "3");
    bot_command("add-spice front-of-shield: true");
    NEWS("payment bank atreides 3 reason=edit held=true\n");
    bot_set("Atreides", "frontOfShieldSpice", "1");
    bot_command("remove-spice front-of-shield: true");
    PURSES("atreides 10 1\nharkonnen 10 0\n");
    CLEAN();
}

TEST(payments_by_their_reason)
{
    start("Atreides Moritani");
    bot_arrange(4);
    bot_pay("Atreides", -5);
    bot_pay("Moritani", -5);
    bot_save(MENU);
    bot_pay("Atreides", -3);
    bot_pay("Moritani", 3);
    bot_press("moritani-robbery-rob-Atreides");
    bot_pay("Atreides", 7);
    bot_press("spicecollection-reveal-discovery-token-Basin");
    bot_pay("Atreides", 1);
    bot_press("a-button-of-next-year");
    NEWS("payment atreides bank 5 reason=card\npayment moritani bank 5 reason=card\n"
         "payment atreides moritani 3 reason=terror\npayment bank atreides 7 reason=discovery\n"
         "payment bank atreides 1 reason=unexplained\n");
    bot_advance(1, 7);
    CLEAN();
}

TEST(the_three_high_payments)
{
    start("Emperor Ecaz Moritani");
    bot_advance(1, 4);
    bot_at(1, 4, 3, 4);
    bot_command("run advance");
    bot_news();
    bot_pay("Emperor", -2);
    bot_pay("Ecaz", 3);
    bot_set("", "treacheryDiscard", "[{\"name\":\"Chaumas\"}]");
    bot_press("emperor-discard-Chaumas");
    NEWS("power card_discard emperor\npayment emperor bank 2 reason=card\n"
         "power poison_discard ecaz count=1\nreceipt ecaz_poison ecaz 3\n");
    bot_arrange(9);
    bot_pay("Moritani", 4);
    bot_press("moritani-remove-terror-Arrakeen-SECRET");
    NEWS("power terror_change moritani\nreceipt grumman_terror moritani 4\n");
    bot_advance(1, 10);
    PURSES("emperor 8 0\necaz 13 0\nmoritani 14 0\n");
    CLEAN();
}

TEST(a_leader_is_revived)
{
    start("Atreides BT");
    bot_set("", "leaderTanks", "[{\"name\":\"SECRET\"}]");
    bot_advance(1, 5);
    bot_at(1, 5, 3, 5);
    bot_command("run advance");
    bot_news();
    bot_set("", "leaderTanks", "[]");
    bot_set("Atreides", "leaders", "[{\"name\":\"SECRET\"}]");
    bot_pay("Atreides", -4);
    bot_pay("BT", 4);
    bot_command("revive-leader factionname: Atreides");
    NEWS(
        "revival atreides leader=true paid=4\nreceipt tleilaxu_payment tleilaxu 4 from=atreides\n");
    bot_advance(1, 7);
    CLEAN();
}

static void set_battle(const char *aggressor, const char *plan, const char *defence, bool published)
{
    bot_set(
        "", "battles",
        test_format(
            "{\"currentBattle\":{\"wholeTerritoryName\":\"Arrakeen\",\"factionNames\":[\"%s\","
            "\"Harkonnen\"],"
            "\"aggressorBattlePlan\":{%s},\"defenderBattlePlan\":{%s},\"resolutionPublished\":%s}}",
            aggressor, plan, defence, published ? "true" : "false"));
    bot_command("battle publish-resolution");
}

#define LEADER(name, value) "\"leader\":{\"name\":\"SECRET " name "\",\"value\":" #value "}"
#define ATTACK                                                                                     \
    LEADER("one", 4) ",\"wholeNumberDial\":2,\"spice\":2,\"weapon\":{\"name\":\"Stunner\"}"
#define DEFENCE LEADER("two", 6) ",\"wholeNumberDial\":1,\"defense\":{\"name\":\"Snooper\"}"
#define PLANS                                                                                      \
    "battle arrakeen / atreides / harkonnen\nplan atreides 2 support=2 leader=4 "                  \
    "weapon=projectile\n"                                                                          \
    "plan harkonnen 1 support=0 leader=6 defense=snooper\n"

static void meet(void)
{
    start("Atreides Harkonnen");
    bot_move("Atreides", 5, "Caladan", "Arrakeen");
    bot_move("Harkonnen", 3, "Giedi Prime", "Arrakeen");
    bot_arrange(8);
}

TEST(a_battle_is_told_as_it_is_resolved)
{
    meet();
    set_battle("Atreides", ATTACK, DEFENCE, true);
    NEWS("");
    bot_move("Atreides", 2, "Arrakeen", TANKS);
    bot_move("Harkonnen", 3, "Arrakeen", TANKS);
    bot_set("", "leaderTanks", "[{\"name\":\"SECRET two\"}]");
    bot_pay("Atreides", 6 - 2);
    bot_press("battle-resolve-turn-1-Arrakeen");
    NEWS(PLANS
         "forces battle place=arrakeen / atreides arrakeen tanks 2 / harkonnen arrakeen tanks 3\n"
         "winner atreides\nreceipt leader_bounty atreides 6\n");
    bot_pay("Atreides", 2);
    bot_advance(1, 9);
}

/* Its plans are written only if all have seen them. */
TEST_LOOP(a_battle_by_hand, 2)
{
    meet();
    set_battle("Atreides", ATTACK, DEFENCE, _i);
    bot_pay("Atreides", -2);
    bot_command("remove-spice");
    NEWS(_i ? PLANS : "payment atreides bank 2 reason=edit\n");
    bot_move("Atreides", 2, "Arrakeen", TANKS);
    bot_command("remove-forces killed-in-battle: true");
    bot_move("Harkonnen", 3, "Arrakeen", TANKS);
    bot_command("remove-forces killed-in-battle: true");
    bot_pay("Atreides", 6);
    bot_command("add-spice");
    bot_pay("Atreides", 2);
    bot_advance(1, 9);
    PURSES("atreides 16 0\nharkonnen 10 0\n");
    ck_assert_ptr_null(strstr(shown("postings", "reason"), "unexplained"));
    CLEAN();
}

/* Bare snapshots show the losses first. Support that is never taken is spice unexplained. */
TEST_LOOP(support_that_is_taken_later_is_no_gain, 2)
{
    meet();
    set_battle("Atreides", ATTACK, LEADER("two", 1) ",\"defense\":{\"name\":\"Shield\"}", true);
    const char *states = bot_state();
    bot_move("Harkonnen", 3, "Arrakeen", TANKS);
    states = test_format("%s\n%s", states, bot_state());
    bot_pay("Atreides", _i ? 0 : -2);
    states = test_format("%s\n%s", states, bot_state());
    bot_set("", "battles", NULL);
    states = test_format("%s\n%s", states, bot_state());
    ck_assert_str_eq(RUN_WITH(dunelog_show, "purses", .text = states, .options = "whole",
                              .columns = "spice income spent")
                         .rows,
                     _i ? "10 2 2\n10 0 0\n" : "8 0 2\n10 0 0\n");
}

TEST(a_traitor_costs_nothing)
{
    meet();
    set_battle("Atreides", ATTACK ",\"leaderIsTraitor\":true",
               DEFENCE ",\"spice\":1,\"willCallTraitor\":true", true);
    bot_move("Atreides", 5, "Arrakeen", TANKS);
    bot_set("", "leaderTanks", "[{\"name\":\"SECRET one\"}]");
    bot_pay("Atreides", -2);
    bot_pay("Harkonnen", 4);
    bot_press("battle-resolve-turn-1-Arrakeen");
    ASSERT_HAS(bot_news(), "power traitor harkonnen target=atreides\n"
                           "forces battle place=arrakeen / atreides arrakeen tanks 5\n"
                           "winner harkonnen\nreceipt leader_bounty harkonnen 4\n");
    PURSES("atreides 8 0\nharkonnen 14 0\n");
}

TEST(suboids_stand_in_for_cyborgs)
{
    start("Ix Harkonnen");
    bot_move("Ix", 2, "Ix", "Arrakeen");
    bot_move("Ix*", 2, "Ix", "Arrakeen");
    bot_move("Harkonnen", 1, "Giedi Prime", "Arrakeen");
    bot_arrange(8);
    set_battle("Ix", LEADER("one", 4) ",\"wholeNumberDial\":1,\"specialDialed\":1",
               LEADER("two", 1), true);
    bot_move("Ix", 1, "Arrakeen", TANKS);
    bot_move("Harkonnen", 1, "Arrakeen", TANKS);
    bot_press("battle-resolve-turn-1-Arrakeen");
    ASSERT_HAS(bot_news(),
               "ixians arrakeen tanks elite=1\nforces substitution place=arrakeen / "
               "ixians arrakeen tanks 1 / ixians tanks arrakeen elite=1\nwinner ixians\n");
    CLEAN();
}

/* The rules would pay the occupier that the muted Collection paid, and the count must not mind. */
TEST(muted_play_leaves_the_purses_right)
{
    start("Atreides Harkonnen");
    bot_move("Atreides", 20, "Caladan", "Arrakeen");
    bot_move("Harkonnen", 2, "Giedi Prime", "Caladan");
    bot_occupy("Caladan", "Harkonnen");
    bot_arrange(7);
    bot_pay("Harkonnen", 9);
    bot_at(1, 9, 1, 8);
    bot_command("mute");
    bot_advance(1, 10);
    PURSES("atreides 10 0\nharkonnen 19 0\n");
    CLEAN();
}
