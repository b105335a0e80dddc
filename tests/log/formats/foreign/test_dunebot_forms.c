/* The less usual ways in which DuneBot's saves show a play, and those of older releases. */
#include "tests/log/formats/foreign/bot.h"
#include "tests/replay/games.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define NEWS(expected) ck_assert_str_eq(bot_news(), expected)
#define CLEAN() ck_assert_str_eq(bot_audit(), "")
#define MENU "a bid was entered by SECRET"

static void auction(const char *before, const char *after)
{
    bot_start("Atreides Harkonnen Richese");
    bot_advance(1, 4);
    bot_at(1, 4, 3, 4);
    bot_set("", "bidding", before);
    bot_command("run bidding");
    bot_news();
    bot_set("", "bidding", after);
    bot_pay("Harkonnen", -4);
    bot_pay("Richese", 4);
}

/* It ends on a pass, on a last bid that no snapshot holds, or as it opens. */
TEST_LOOP(a_richese_auction_ends_by_itself, 3)
{
    static const char *const befores[] = {
        "{\"bidCardNumber\":1,\"bidCard\":{},\"richeseCacheCard\":true,\"bidLeader\":\"Harkonnen\","
        "\"currentBid\":4}",
        "{\"bidCardNumber\":1,\"bidCard\":{},\"blackMarketCard\":true,\"bidLeader\":\"Atreides\","
        "\"currentBid\":2}",
        "{\"bidCardNumber\":0}"};
    auction(befores[_i], "{\"bidCardNumber\":1,\"previousWinner\":\"Harkonnen\"}");
    bot_press("bidding-pass");
    NEWS("purchase harkonnen richese 4\nreceipt sale_income richese 4 from=harkonnen\n");
    CLEAN();
}

TEST(an_award_of_2023)
{
    auction("{}", "{}");
    bot_command("awardbid factionname: Harkonnen spent: 4 paid-to-faction: Richese");
    NEWS("purchase harkonnen richese 4\nreceipt sale_income richese 4 from=harkonnen\n");
}

TEST_LOOP(a_placed_shipment_by_its_older_names, 2)
{
    bot_start("Atreides Guild");
    bot_arrange(7);
    bot_move("Atreides", 2, "Caladan", "Arrakeen");
    bot_pay("Atreides", -2);
    bot_pay("Guild", 2);
    bot_command(_i ? "placeforces isshipment: true" : "place-forces isshipment: true");
    NEWS("shipment atreides paid=2 / caladan arrakis 2\nreceipt shipping_income guild 2 "
         "from=atreides\n");
}

TEST(a_revival_of_2023)
{
    bot_start("Atreides Guild");
    bot_move("Atreides", 2, "Caladan", TANKS);
    bot_arrange(7);
    bot_move("Atreides", 2, TANKS, "Caladan");
    bot_command("reviveforces factionname: Atreides revived: 2");
    ASSERT_HAS(bot_news(), "By a moderator.");
}

TEST(the_allys_older_offer_for_shipping)
{
    bot_start("Atreides Harkonnen");
    bot_ally("Atreides", "Harkonnen");
    bot_set("Harkonnen", "allySpiceShipment", "2");
    bot_set("Atreides", "shipment", "{\"territoryName\":\"Arrakeen\",\"force\":3}");
    bot_arrange(7);
    bot_set("Atreides", "shipment", NULL);
    bot_move("Atreides", 3, "Caladan", "Arrakeen");
    bot_pay("Atreides", -1);
    bot_pay("Harkonnen", -2);
    bot_press("execute-shipment");
    NEWS("shipment atreides paid=1 ally_paid=2 / caladan arrakis 3\n");
}

TEST(a_no_field_by_command)
{
    bot_start("Richese Guild");
    bot_arrange(7);
    bot_set("@Arrakeen", "richeseNoField", "3");
    bot_pay("Richese", -1);
    bot_pay("Guild", 1);
    bot_command("richese place-no-fields-token");
    NEWS(
        "shipment richese paid=1 special=no_field\nreceipt shipping_income guild 1 from=richese\n");
    CLEAN();
}

#define AT_ARRAKEEN                                                                                \
    "{\"currentBattle\":{\"wholeTerritoryName\":\"Arrakeen\",\"factionNames\":[\"Atreides\","      \
    "\"Harkonnen\"]}}"

TEST_LOOP(losses_in_a_battle, 4)
{
    static const char *const texts[] = {
        "Button Pressed: `battle-harkonnen-betrayal-resolve-turn-1-Arrakeen pressed by SECRET`",
        "Command: `/remove-forces to-tanks: true killed-in-battle: false`",
        "Command: `/remove-forces totanks: true`", "Command: `/removeforces totanks: true`"};
    bot_start("Atreides Harkonnen");
    bot_move("Atreides", 3, "Caladan", "Arrakeen");
    bot_move("Harkonnen", 3, "Giedi Prime", "Arrakeen");
    bot_set("", "battles", _i < 3 ? AT_ARRAKEEN : NULL);
    bot_arrange(8);
    bot_at(1, 8, 1, 7);
    bot_move("Atreides", 3, "Arrakeen", TANKS);
    bot_save(texts[_i]);
    NEWS("forces battle place=arrakis / atreides arrakis tanks 3\n");
}

TEST(a_removal_elsewhere_stays_an_edit)
{
    bot_start("Atreides Harkonnen");
    bot_move("Atreides", 3, "Caladan", "Carthag");
    bot_set("", "battles", AT_ARRAKEEN);
    bot_arrange(8);
    bot_move("Atreides", 1, "Carthag", TANKS);
    bot_command("remove-forces to-tanks: true");
    ASSERT_HAS(bot_news(), "forces edit");
}

/* The notes name no amount behind a shield. */
TEST(spice_that_the_log_leaves_out_is_noted)
{
    bot_start("Atreides Harkonnen");
    bot_arrange(4);
    bot_pay("Atreides", -5);
    bot_set("Harkonnen", "frontOfShieldSpice", "5");
    bot_command("bribe factionname: Atreides recipient: Harkonnen amount: 5 reason: SECRET");
    bot_set("Atreides", "frontOfShieldSpice", "3");
    bot_command("add-spice factionname: Atreides amount: 3 front-of-shield: true");
    bot_pay("Atreides", -3);
    bot_pay("Harkonnen", -5);
    bot_save(MENU);
    NEWS("note \"Spice changed hands by a bribe.\"\n"
         "note \"A moderator changed the spice in front of the shield of Atreides by +3.\"\n"
         "note \"Spice changed hands by a card.\"\n");
    ck_assert_uint_eq(told_read(bot_archive(bot_saves()))->log.unproven, 3);
}

/* Other factions, or the same ones in a game that starts again. */
TEST_LOOP(two_games_in_one_file, 2)
{
    bot_start("Atreides Harkonnen");
    bot_advance(2, 4);
    const char *older = bot_archive(bot_saves());
    bot_start(_i ? "Atreides Harkonnen" : "Atreides Guild");
    bot_advance(1, 4);
    const struct told *told = told_read(test_format("%s%s", bot_archive(bot_saves()), older));
    ck_assert_int_eq(told->status, STATUS_BAD_INPUT);
    ASSERT_HAS(told->error.message,
               test_format("file:%d: the save here is of another game", bot_saves() + 1));
}
