/* What adjacent DuneBot saves prove about revivals and income. Play by the bot's rules must audit
 * clean. */
#include "tests/log/formats/foreign/bot.h"
#include "tests/support/test.h"

#define NEWS(expected) ck_assert_str_eq(bot_news(), expected)
#define CLEAN() ck_assert_str_eq(bot_audit(), "")
#define GHOLA "a bid was entered by SECRET"

static void hold_token(const char *faction, const char *name, int spice)
{
    bot_set(faction, "techTokens", test_format("[{\"name\":\"%s\",\"spice\":%d}]", name, spice));
}

/* Recruits and the standing grants come before the free revivals of the same save, and Axlotl Tanks
 * pays before Shipment opens. */
TEST(free_revivals)
{
    bot_start("Atreides Fremen Guild BT");
    bot_ally("Guild", "Fremen");
    bot_ally("Atreides", "BT");
    bot_move("Guild", 8, "Junction", TANKS);
    bot_move("Fremen*", 2, "Southern Hemisphere", TANKS);
    hold_token("Atreides", "Axlotl Tanks", 0);
    bot_arrange(5);
    bot_set("", "revival", "{\"recruitsHolder\":\"Guild\",\"recruitsInPlay\":true}");
    bot_set("Atreides", "maxRevival", "4");
    bot_move("Guild", 6, TANKS, "Junction");
    bot_move("Fremen*", 1, TANKS, "Southern Hemisphere");
    bot_pay("BT", 2);
    hold_token("Atreides", "Axlotl Tanks", 1);
    bot_at(1, 5, 3, 5);
    bot_press("revival-recruits-yes");
    bot_move("Fremen*", 1, "Southern Hemisphere", "Basin");
    bot_press("fremen-ht-Basin");
    bot_advance(1, 6);
    hold_token("Atreides", "Axlotl Tanks", 0);
    bot_pay("Atreides", 1);
    bot_advance(1, 7);
    NEWS("phase 1 revival\neffect recruits faction=guild\n"
         "effect fremen_grant faction=fremen target=guild\n"
         "effect tleilaxu_discount faction=tleilaxu target=atreides\n"
         "effect tleilaxu_limit faction=tleilaxu target=atreides limit=4\n"
         "revival fremen elite=1 free=1 paid=0\nrevival guild 6 free=6 paid=0\n"
         "receipt tleilaxu_free tleilaxu 2\n"
         "forces deploy / fremen southern_hemisphere arrakis elite=1\n"
         "receipt axlotl_tanks atreides 1\nphase 1 shipment\n");
    CLEAN();
}

/* Cyborgs with their bonus, Suboids, and the Emperor's extras, under today's IDs and the older. */
TEST_LOOP(bought_revivals, 2)
{
    bot_start("Emperor Ix BT");
    bot_ally("Emperor", "Ix");
    bot_move("Ix", 6, "Ix", TANKS);
    bot_move("Ix*", 2, "Ix", TANKS);
    bot_arrange(5);
    bot_move("Ix*", 1, TANKS, "Ix");
    bot_pay("BT", 1);
    bot_at(1, 5, 3, 5);
    bot_press("bt-revival-rate-no-change");
    bot_news();
    bot_move("Ix*", 1, TANKS, "Ix");
    bot_move("Ix", 2, TANKS, "Ix");
    bot_pay("Ix", -3);
    bot_pay("BT", 3);
    bot_press(_i ? "revive*-1-1" : "revival-cyborgs-1-1");
    bot_move("Ix", 1, TANKS, "Ix");
    bot_pay("Ix", -2);
    bot_pay("BT", 2);
    bot_press(_i ? "revive-1" : "revival-forces-1");
    bot_press("revival-forces-0");
    bot_move("Ix", 2, TANKS, "Ix");
    bot_pay("Emperor", -4);
    bot_pay("BT", 4);
    bot_press(_i ? "revive-emp-ally-2" : "revival-emp-ally-2");
    NEWS("revival ixians elite=1 free=0 paid=3 bonus=2\n"
         "receipt tleilaxu_payment tleilaxu 3 from=ixians\n"
         "revival ixians 1 free=0 paid=2\nreceipt tleilaxu_payment tleilaxu 2 from=ixians\n"
         "revival ixians 2 source=emperor_ally paid=4\n"
         "receipt tleilaxu_payment tleilaxu 4 from=emperor\n");
    CLEAN();
}

/* The bot offers the deployment and the purchase together, so their order is no fault. */
TEST(deployment_after_a_purchase)
{
    bot_start("Atreides BT");
    bot_move("BT", 3, "Tleilax", TANKS);
    bot_arrange(5);
    bot_move("BT", 2, TANKS, "Tleilax");
    bot_pay("BT", 1);
    bot_at(1, 5, 3, 5);
    bot_command("run advance");
    bot_move("BT", 1, TANKS, "Tleilax");
    bot_pay("BT", -1);
    bot_press("revival-forces-1");
    bot_news();
    bot_move("BT", 2, "Tleilax", "Basin");
    bot_press("bt-ht-execute");
    NEWS("forces other text=\"Deployed from an earlier revival.\" / tleilaxu tleilax arrakis 2\n");
    CLEAN();
}

/* A menu's revival is a Ghola; the Ambassador and the moderator have sources of their own. */
TEST(other_revivals)
{
    bot_start("Ecaz Ix");
    bot_move("Ecaz", 9, "Ecaz", TANKS);
    bot_move("Ix", 3, "Ix", TANKS);
    bot_move("Ix*", 1, "Ix", TANKS);
    bot_arrange(2);
    bot_move("Ecaz", 5, TANKS, "Ecaz");
    bot_save(GHOLA);
    bot_save(GHOLA);
    bot_move("Ecaz", 4, TANKS, "Ecaz");
    bot_press("ecaz-bt-which-revival-forces-4");
    bot_move("Ix", 3, TANKS, "Ix");
    bot_move("Ix*", 1, TANKS, "Ix");
    bot_pay("Ix", -5);
    bot_command("revive-forces starredamount: 1 paid: true revived: 1 factionname: Ix");
    NEWS("revival ecaz 5 source=ghola\nrevival ecaz 4 source=ambassador\n"
         "revival ixians 1 source=edit elite=1 paid=5 bonus=2 text=\"By a moderator.\"\n");
    CLEAN();
}

/* Before Revival had a record, its last step gave the free ones, and purchases followed it. */
TEST(older_revival)
{
    bot_start("Atreides Guild");
    bot_move("Atreides", 6, "Caladan", TANKS);
    bot_arrange(4);
    bot_at(1, 5, 1, 0);
    bot_press("recruits-yes");
    bot_set("", "recruitsInPlay", "true");
    bot_at(1, 5, 2, 0);
    bot_command("run advance");
    bot_move("Atreides", 4, TANKS, "Caladan");
    bot_at(1, 6, 1, 0);
    bot_command("run advance");
    bot_move("Atreides", 1, TANKS, "Caladan");
    bot_pay("Atreides", -2);
    bot_press("revive-1");
    NEWS("phase 1 bidding\nphase 1 revival\neffect recruits\nrevival atreides 4 free=4 paid=0\n"
         "revival atreides 1 free=0 paid=2\n");
    CLEAN();
}

/* A Ghola muted into the save of the free revivals is not taken for free ones, and what is bought
 * after it is not judged. Unmuted, the same count is the bot's claim, and wrong. */
TEST_LOOP(too_many_free, 2)
{
    bot_start("Atreides Guild");
    bot_move("Atreides", 9, "Caladan", TANKS);
    bot_arrange(5);
    bot_move("Atreides", 7, TANKS, "Caladan");
    bot_set("", "treacheryDiscard", _i ? "[]" : "[{\"name\":\"Tleilaxu Ghola\"}]");
    bot_at(1, 5, 3, 5);
    bot_command("run advance");
    bot_move("Atreides", 1, TANKS, "Caladan");
    bot_pay("Atreides", -2);
    bot_press("revival-forces-1");
    NEWS(
        _i ? "phase 1 revival\nrevival atreides 7 free=7 paid=0\nrevival atreides 1 free=0 paid=2\n"
           : "phase 1 revival\n"
             "revival atreides 7 source=edit text=\"The saves do not show how many were free.\"\n"
             "revival atreides 1 source=edit paid=2"
             " text=\"Bought after free revivals that were not saved.\"\n");
    ck_assert_int_eq(*bot_audit() != '\0', _i);
}

/* Inflation doubles charity but not the Low bonus, and cancels it the turn after. */
TEST(charity)
{
    bot_start("Atreides BG Guild CHOAM");
    bot_move("Atreides", 15, "Caladan", "Basin");
    bot_set("Atreides", "isHighThreshold", "false");
    bot_pay("Atreides", -9);
    bot_pay("Guild", -10);
    bot_set("Guild", "decliningCharity", "true");
    hold_token("Guild", "Spice Production", 0);
    bot_set("CHOAM", "firstInflationType", "\"DOUBLE\"");
    bot_set("CHOAM", "firstInflationRound", "1");
    bot_arrange(3);
    bot_pay("CHOAM", 16 - 2 - 4);
    bot_pay("Atreides", 3);
    bot_pay("BG", 4);
    bot_pay("Guild", 1);
    bot_advance(1, 4);
    NEWS("phase 1 charity\neffect inflation_double faction=choam\n"
         "choam_income\nreceipt choam_income choam 16\n"
         "charity atreides 1\nreceipt charity atreides 2 from=choam\n"
         "receipt charity_bonus atreides 1\n"
         "charity bene_gesserit 10\nreceipt charity bene_gesserit 4 from=choam\n"
         "receipt spice_production guild 1\n");
    bot_advance(2, 3);
    bot_news();
    bot_advance(2, 4);
    NEWS("phase 2 charity\neffect inflation_cancel faction=choam\n");
    CLEAN();
}

/* Where a balance does not add up, that faction's claim is not invented. */
TEST(charity_that_does_not_add_up)
{
    bot_start("Atreides Guild");
    bot_pay("Atreides", -10);
    bot_pay("Guild", -10);
    bot_arrange(3);
    bot_pay("Atreides", 5);
    bot_pay("Guild", 2);
    bot_advance(1, 4);
    NEWS("phase 1 charity\ncharity guild 0\nreceipt charity guild 2\n"
         "note \"The saves do not prove what Atreides got from CHOAM Charity.\"\n");
}

/* Kaitain's occupier gets half of a sale; the options of an award come in any order. */
TEST(purchases)
{
    bot_start("Atreides Emperor Guild Richese");
    bot_move("Emperor", 15, "Kaitain", "Basin");
    bot_move("Guild", 1, "Junction", "Kaitain");
    bot_occupy("Kaitain", "Guild");
    bot_ally("Atreides", "Guild");
    bot_set("Guild", "spiceForAlly", "1");
    bot_advance(1, 4);
    bot_at(1, 4, 3, 4);
    bot_set("", "bidding", "{\"bidLeader\":\"Atreides\",\"currentBid\":5}");
    bot_arrange(4);
    bot_pay("Atreides", -4);
    bot_pay("Emperor", 3);
    bot_pay("Guild", 2 - 1);
    bot_set("", "bidding",
            "{\"bidLeader\":\"Emperor\",\"currentBid\":2,\"richeseCacheCard\":true}");
    bot_command("award-top-bidder");
    bot_pay("Emperor", -2);
    bot_pay("Richese", 2);
    bot_command("award-top-bidder");
    bot_pay("Emperor", -3);
    bot_command("award-bid spent: 3 factionname: Emperor");
    bot_pay("Richese", -1);
    bot_command("award-bid paid-to-faction: Emperor spent: 3 factionname: Richese");
    bot_pay("Guild", 2);
    bot_command("add-spice factionname: Guild amount: 2 message: SECRET");
    NEWS("purchase atreides emperor 4 ally_paid=1\nreceipt sale_income emperor 3 from=atreides\n"
         "receipt occupier_share guild 2 world=kaitain from=atreides\n"
         "purchase emperor richese 2\nreceipt sale_income richese 2 from=emperor\n"
         "purchase emperor bank 3\n"
         "note \"The balances do not prove what was paid for a card.\"\n"
         "note \"A moderator changed the spice of Guild by +2.\"\n");
    CLEAN();
}

static void occupy_southern_hemisphere(void)
{
    bot_start("Fremen Harkonnen Guild");
    bot_advance(1, 8);
    bot_move("Fremen", 17, "Southern Hemisphere", "Basin");
    bot_move("Fremen*", 2, "Southern Hemisphere", "Red Chasm");
    bot_move("Fremen*", 1, "Southern Hemisphere", "Tuek\\u0027s Sietch");
    bot_move("Harkonnen", 1, "Giedi Prime", "Southern Hemisphere");
    bot_occupy("Southern Hemisphere", "Harkonnen");
    bot_set("@Basin", "spice", "5");
    bot_set("@Red Chasm", "spice", "3");
    bot_arrange(8);
}

/* The Fremen's half is rounded for each sector, and earns Giedi Prime's bonus. Older releases left
 * it lying on the board as well. */
TEST_LOOP(southern_half, 2)
{
    occupy_southern_hemisphere();
    bot_set("@Basin", "spice", _i ? "2" : "0");
    bot_set("@Red Chasm", "spice", _i ? "1" : "0");
    bot_pay("Fremen", 1 + 8 - 3);
    bot_pay("Harkonnen", 3 + 2);
    bot_advance(1, 9);
    NEWS("phase 1 collection\nharvest fremen stronghold 1\nharvest fremen desert 5\n"
         "harvest fremen desert 3\n"
         "receipt occupier_share harkonnen 3 world=southern_hemisphere from=fremen\n"
         "receipt giedi_bonus harkonnen 2\n");
    CLEAN();
}

/* A split that does not add up is recorded only for those whose part does. */
TEST(collection_that_does_not_add_up)
{
    occupy_southern_hemisphere();
    bot_set("@Basin", "spice", "0");
    bot_pay("Fremen", 1 + 5 - 2);
    bot_pay("Harkonnen", 9);
    bot_advance(1, 9);
    NEWS("phase 1 collection\nharvest fremen stronghold 1\nharvest fremen desert 5\n"
         "note \"The saves do not prove what Harkonnen got from Collection.\"\n");
    CLEAN();
}

/* A world pays its occupier; older releases paid any faction there, even the native. */
TEST_LOOP(occupation_income, 2)
{
    bot_start("Atreides Guild");
    bot_move("Atreides", _i ? 19 : 20, "Caladan", "Basin");
    bot_move("Guild", 1, "Junction", "Caladan");
    bot_occupy("Caladan", _i ? NULL : "Guild");
    bot_arrange(8);
    bot_pay(_i ? "Atreides" : "Guild", 2);
    bot_advance(1, 9);
    NEWS(test_format("phase 1 collection\nreceipt occupation %s 2 world=caladan\n",
                     _i ? "atreides" : "guild"));
    ck_assert_int_eq(*bot_audit() != '\0', _i);
}

/* Orgiz skims each sector, allies share one in either order, and the alternate token pays. */
TEST(discoveries_and_shared_sectors)
{
    bot_seat("Atreides Ecaz Guild", "\"TECH_TOKENS\",\"ALTERNATE_SPICE_PRODUCTION\"");
    bot_command("setup advance");
    ck_assert_ptr_nonnull(strstr(bot_news(), "ruling set=charity.spice_production:harvests\n"));
    hold_token("Guild", "Spice Production", 0);
    bot_move("Guild", 1, "Junction", "Orgiz Processing Station");
    bot_move("Guild", 1, "Junction", "Cistern");
    bot_move("Atreides", 2, "Caladan", "Basin");
    bot_move("Ecaz", 2, "Ecaz", "Basin");
    bot_set("@Basin", "spice", "6");
    bot_arrange(8);
    bot_set("@Basin", "spice", "0");
    bot_pay("Guild", 1 + 2 + 1);
    bot_pay("Ecaz", 4);
    bot_pay("Atreides", 1);
    bot_advance(1, 9);
    NEWS("phase 1 collection\nharvest atreides desert 1\nharvest guild stronghold 2\n"
         "harvest guild other 1\nharvest ecaz desert 4\nreceipt spice_production guild 1\n");
    CLEAN();
}

/* A token's pay is not claimed when the play that earned it was never saved. */
TEST(token_earned_while_muted)
{
    bot_start("Atreides Guild");
    hold_token("Guild", "Heighliners", 0);
    bot_arrange(7);
    hold_token("Guild", "Heighliners", 1);
    bot_press("pass-movement");
    hold_token("Guild", "Heighliners", 0);
    bot_pay("Guild", 1);
    bot_advance(1, 8);
    NEWS("note \"The saves do not prove what Guild got from its Tech Token.\"\nphase 1 battle\n");
}
