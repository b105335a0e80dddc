/* What adjacent DuneBot saves prove about counters. Play by the bot's rules must audit clean. */
#include "tests/log/formats/foreign/bot.h"
#include "tests/support/test.h"

#define PLACE "place-forces factionname: Any is-shipment: false"
#define NEWS(expected) ck_assert_str_eq(bot_news(), expected)
#define CLEAN() ck_assert_str_eq(bot_audit(), "")

static void settle(int turn, int phase)
{
    bot_command(PLACE);
    bot_advance(turn, phase);
    bot_news();
}

static void draft(const char *faction, const char *territory, int force, const char *more)
{
    bot_set(faction, "shipment",
            test_format("{\"territoryName\":\"%s\",\"force\":%d%s}", territory, force, more));
    bot_press("add-force-shipment");
    bot_set(faction, "shipment", "{\"territoryName\":\"\",\"noField\":-1}");
}

static void take_world(const char *force, const char *home, const char *native, const char *world)
{
    bot_move(native, COUNTERS, world, TANKS);
    bot_move(force, 1, home, world);
    bot_occupy(world, force);
}

/* The ally pays first, and Guild gets all, for a world too. */
TEST(shipment_with_an_allys_help)
{
    bot_start("Atreides Emperor Guild");
    bot_ally("Atreides", "Emperor");
    bot_set("Atreides", "spiceForAlly", "1");
    settle(1, 7);
    draft("Emperor", "Junction", 2, ",\"specialForce\":1");
    bot_move("Emperor", 2, "Kaitain", "Junction");
    bot_move("Emperor*", 1, "Salusa Secundus", "Junction");
    bot_pay("Emperor", -2);
    bot_pay("Atreides", -1);
    bot_pay("Guild", 3);
    bot_press("execute-shipment");
    bot_press("execute-shipment");
    NEWS("shipment emperor paid=2 ally_paid=1 / kaitain junction 2 / salusa_secundus junction "
         "elite=1\nreceipt shipping_income guild 3 from=emperor\noccupier junction none\n");
    CLEAN();
}

/* Junction's occupier gets half of its own fare back, which only the bot's price can untangle.
 * Before the halves, Guild got all. */
TEST_LOOP(shipment_by_junctions_occupier, 2)
{
    bot_start("Atreides Guild");
    bot_advance(1, 7);
    take_world("Atreides", "Caladan", "Guild", "Junction");
    settle(1, 7);
    draft("Atreides", "Red Chasm", 3, "");
    bot_move("Atreides", 3, "Caladan", "Red Chasm");
    bot_pay("Atreides", _i ? -6 : -3);
    bot_pay("Guild", _i ? 6 : 3);
    bot_press("execute-shipment");
    NEWS(test_format("shipment atreides paid=6 / caladan arrakis 3\n%s",
                     _i ? "receipt shipping_income guild 6 from=atreides\n"
                        : "receipt shipping_income guild 3 from=atreides\n"
                          "receipt occupier_share atreides 3 world=junction from=atreides\n"));
    ck_assert_int_eq(*bot_audit() != '\0', _i);
}

/* In forms that save no occupier, the half is still found, and not taken for a lower price. */
TEST(half_with_no_occupier_saved)
{
    bot_start("Atreides Guild");
    bot_advance(1, 7);
    take_world("Atreides", "Caladan", "Guild", "Junction");
    bot_occupy("Junction", NULL);
    bot_set("@Junction", "nativeName", NULL);
    settle(1, 7);
    draft("Atreides", "Junction", 4, "");
    bot_move("Atreides", 4, "Caladan", "Junction");
    bot_pay("Atreides", -2);
    bot_pay("Guild", 2);
    bot_press("execute-shipment");
    NEWS("shipment atreides paid=4 / caladan junction 4\n"
         "receipt shipping_income guild 2 from=atreides\n"
         "receipt occupier_share atreides 2 world=junction from=atreides\n");
    CLEAN();
}

/* A Karama's half goes to the bank; Guild's ally cross-ships; Guild ships home. */
TEST(special_routes)
{
    bot_start("Atreides Harkonnen Guild");
    bot_ally("Harkonnen", "Guild");
    bot_move("Harkonnen", 4, "Giedi Prime", "Carthag");
    bot_move("Guild", 4, "Junction", "Basin");
    settle(1, 7);
    draft("Atreides", "Arrakeen", 3, "");
    bot_move("Atreides", 3, "Caladan", "Arrakeen");
    bot_pay("Atreides", -2);
    bot_press("karama-execute-shipment");
    draft("Harkonnen", "Basin", 4, ",\"crossShipFrom\":\"Carthag\"");
    bot_move("Harkonnen", 4, "Carthag", "Basin");
    bot_pay("Harkonnen", -4);
    bot_pay("Guild", 4);
    bot_press("execute-shipment");
    draft("Guild", "Basin", 3, ",\"toReserves\":true");
    bot_move("Guild", 3, "Basin", "Junction");
    bot_pay("Guild", -2);
    bot_press("execute-shipment");
    NEWS("shipment atreides paid=2 karama=true / caladan arrakis 3\n"
         "shipment harkonnen paid=4 via=guild_ally / arrakis arrakis 4\n"
         "receipt shipping_income guild 4 from=harkonnen\n"
         "shipment guild paid=2 / arrakis junction 3\n");
    CLEAN();
}

/* A price that the balances prove is recorded even if it is wrong; one that they do not, is not. */
TEST_LOOP(odd_prices, 2)
{
    bot_start("Atreides Guild");
    settle(1, 7);
    draft("Atreides", "Junction", 2, "");
    bot_move("Atreides", 2, "Caladan", "Junction");
    bot_pay("Atreides", -3);
    bot_pay("Guild", _i ? 1 : 3);
    bot_press("execute-shipment");
    NEWS(test_format("shipment atreides%s\noccupier junction none\n",
                     _i ? " / caladan junction 2\n"
                          "note \"The balances do not prove what that shipment cost.\""
                        : " paid=3 / caladan junction 2\n"
                          "receipt shipping_income guild 3 from=atreides"));
    ck_assert_int_eq(*bot_audit() == '\0', _i);
}

/* The moderator's placement is a shipment only if it says so. */
TEST(placed_by_hand)
{
    bot_start("Atreides Guild");
    settle(1, 7);
    bot_move("Atreides", 1, "Caladan", "Basin");
    bot_command(PLACE);
    bot_move("Atreides", 2, "Caladan", "Basin");
    bot_pay("Atreides", -4);
    bot_pay("Guild", 4);
    bot_command("place-forces territory: Basin is-shipment: true factionname: Atreides");
    NEWS("forces edit text=\"By a moderator.\" / atreides caladan arrakis 1\n"
         "shipment atreides paid=4 / caladan arrakis 2\n"
         "receipt shipping_income guild 4 from=atreides\n");
}

/* A No-Field occupies an empty world, and shipping the next one reveals it. */
TEST(no_fields)
{
    bot_start("Atreides Richese");
    bot_move("Atreides", COUNTERS, "Caladan", "Basin");
    bot_set("Atreides", "isHighThreshold", "false");
    bot_set("Atreides", "spice", "9");
    settle(1, 7);
    draft("Richese", "Caladan", 0, ",\"noField\":3");
    bot_set("@Caladan", "richeseNoField", "3");
    bot_occupy("Caladan", "Richese");
    bot_pay("Richese", -1);
    bot_press("execute-shipment");
    NEWS("shipment richese paid=1 special=no_field / richese caladan 0\n"
         "no_field caladan\noccupier caladan richese\n");
    CLEAN();
    draft("Richese", "Arrakeen", 2, ",\"noField\":5");
    bot_set("@Caladan", "richeseNoField", NULL);
    bot_set("@Arrakeen", "richeseNoField", "5");
    bot_move("Richese", 3, "Richese", "Caladan");
    bot_move("Richese", 2, "Richese", "Arrakeen");
    bot_pay("Richese", -3);
    bot_press("execute-shipment");
    bot_set("@Arrakeen", "richeseNoField", NULL);
    bot_move("Richese", 5, "Richese", TANKS);
    bot_press("battle-resolve-turn-1-Arrakeen");
    NEWS("forces no_field place=caladan / richese richese caladan 3\n"
         "shipment richese paid=3 special=no_field / richese arrakis 2\n"
         "forces no_field place=arrakis / richese richese arrakis 5\n"
         "forces battle place=arrakis / richese arrakis tanks 5\n");
}

/* The last move opens Battle in the same save, and still belongs to Shipment. */
TEST(last_move_and_advisors)
{
    bot_start("Emperor BG");
    bot_advance(1, 3);
    bot_pay("BG", 2);
    settle(1, 7);
    draft("Emperor", "Arrakeen", 1, "");
    bot_move("Emperor", 1, "Kaitain", "Arrakeen");
    bot_pay("Emperor", -1);
    bot_press("execute-shipment");
    bot_add("BG", "Wallach IX", -2);
    bot_add("Advisor", "Polar Sink", 2);
    bot_add("Hidden Mobile Stronghold", "Polar Sink", 1);
    bot_press("bg-ht");
    bot_move("Emperor*", 2, "Salusa Secundus", "Kaitain");
    bot_at(1, 8, 1, 7);
    bot_press("execute-movement");
    NEWS("shipment emperor paid=1 / kaitain arrakis 1\n"
         "forces accompany / bene_gesserit wallach_ix arrakis 2\n"
         "forces transfer / emperor salusa_secundus kaitain elite=2\nphase 1 battle\n");
    CLEAN();
}

/* Losses go to the storm as its phase ends, and to worms after. */
TEST(storm_and_worm)
{
    bot_start("Atreides Guild");
    bot_move("Guild", 5, "Junction", "Basin");
    settle(1, 1);
    bot_move("Guild", 2, "Basin", TANKS);
    bot_advance(1, 2);
    bot_move("Guild", 3, "Basin", TANKS);
    bot_at(1, 2, 2, 2);
    bot_command("run advance");
    NEWS("forces storm / guild arrakis tanks 2\nphase 1 spice_blow\n"
         "forces worm / guild arrakis tanks 3\n");
}

/* Losses that were muted are not laid to a worm, nor a second battle's to the first. */
TEST(muted_losses)
{
    bot_start("Atreides Guild");
    bot_move("Guild", 5, "Junction", "Basin");
    bot_advance(1, 2);
    bot_at(1, 2, 2, 2);
    settle(1, 2);
    bot_move("Guild", 2, "Basin", TANKS);
    bot_command("mute");
    NEWS("forces edit text=\"The saves do not show how.\" / guild arrakis tanks 2\n");
    bot_set("", "battles", "{\"currentBattle\":{\"wholeTerritoryName\":\"Basin\"}}");
    settle(1, 8);
    bot_move("Guild", 1, "Basin", TANKS);
    bot_move("Atreides", 4, "Caladan", TANKS);
    bot_press("battle-resolve-turn-1-Basin");
    NEWS("forces edit text=\"The saves do not show how.\" / atreides caladan tanks 4"
         " / guild arrakis tanks 1\n");
}

/* Both sides' losses are one group, unless the moderator removes them one by one. */
TEST(battles)
{
    bot_start("Atreides Harkonnen");
    bot_move("Harkonnen", 6, "Giedi Prime", "Caladan");
    bot_move("Atreides", 16, "Caladan", "Arrakeen");
    settle(1, 8);
    bot_set("", "battles", "{\"currentBattle\":{\"wholeTerritoryName\":\"Caladan\"}}");
    bot_move("Atreides", 3, "Caladan", TANKS);
    bot_move("Harkonnen", 2, "Caladan", TANKS);
    bot_move("Harkonnen", 1, "Caladan", "Giedi Prime");
    bot_press("battle-resolve-turn-1-Caladan");
    bot_move("Atreides", 1, "Caladan", TANKS);
    bot_occupy("Caladan", "Harkonnen");
    bot_command("remove-forces to-tanks: true killed-in-battle: true from: Caladan");
    NEWS("forces battle place=caladan / atreides caladan tanks 3 / harkonnen caladan giedi_prime 1"
         " / harkonnen caladan tanks 2\n"
         "forces battle place=caladan / atreides caladan tanks 1\noccupier caladan harkonnen\n");
    CLEAN();
}

/* Caladan's reinforcement and an Ambassador's free shipment are no shipments. */
TEST(powers)
{
    bot_start("Atreides Ecaz");
    settle(1, 8);
    bot_move("Atreides", 1, "Caladan", "Basin");
    bot_press("atreides-ht-placement-yes-1-Basin");
    bot_move("Ecaz", 4, "Ecaz", "Basin");
    bot_press("ambassador-guild-execute");
    bot_move("Ecaz", 1, "Ecaz", "Basin");
    bot_press("a-button-of-next-year");
    NEWS("forces reinforce / atreides caladan arrakis 1\n"
         "forces other text=\"An Ambassador, a Terror token or a worm's ride.\" / ecaz ecaz "
         "arrakis 4\n"
         "forces edit text=\"The saves do not show how.\" / ecaz ecaz arrakis 1\n");
}

/* Elites that Family Atomics turns normal stay elite, and are the last to leave the Tanks. */
TEST(family_atomics)
{
    bot_start("Emperor Guild");
    bot_move("Emperor", 1, "Kaitain", "Shield Wall");
    bot_move("Emperor", 4, "Kaitain", "Arrakeen");
    bot_move("Emperor*", 2, "Salusa Secundus", "Shield Wall");
    settle(1, 1);
    bot_move("Emperor", 1, "Shield Wall", TANKS);
    bot_add("Emperor*", "Shield Wall", -2);
    bot_add("Emperor", TANKS, 2);
    bot_command("destroy-shield-wall");
    NEWS("note \"The bot holds 2 elite counters of Emperor as normal; the log keeps their true "
         "type.\"\nforces other text=\"Family Atomics.\" / emperor arrakis tanks 1 elite=2\n");
    bot_move("Emperor", 2, TANKS, "Kaitain");
    bot_save("a bid was entered by SECRET");
    NEWS("revival emperor 1 source=ghola elite=1\n"
         "forces edit text=\"The bot holds these elites as normal counters.\""
         " / emperor salusa_secundus kaitain elite=1\n");
}

/* Counters that an upload makes or loses are made up on Arrakis, so the worlds stay exact. */
TEST(totals_that_are_not_twenty)
{
    bot_start("Atreides Guild");
    bot_move("Guild", 5, "Junction", "Basin");
    settle(1, 1);
    bot_add("Guild", "Junction", 1);
    bot_add("Atreides", "Caladan", -2);
    bot_save("");
    bot_press("pass");
    const char *rest = "the log keeps 20, and makes up the difference on Arrakis as far as it can.";
    NEWS(test_format("note \"The bot holds 18 counters of Atreides; %s\"\n"
                     "note \"The bot holds 21 counters of Guild; %s\"\n"
                     "forces edit text=\"By an upload.\" / atreides caladan arrakis 2"
                     " / guild arrakis junction 1\n",
                     rest, rest));
}

/* A muted stretch hides an invasion and the natives' return, but the occupier proves it. */
TEST(muted_stretch)
{
    bot_start("Atreides Harkonnen");
    settle(1, 7);
    bot_move("Harkonnen", 3, "Giedi Prime", "Caladan");
    bot_move("Atreides", 18, "Caladan", TANKS);
    bot_occupy("Caladan", "Harkonnen");
    bot_at(2, 7, 1, 6);
    bot_command("mute");
    NEWS("note \"Play went on to turn 2, Shipment, without saves.\"\nphase 1 battle\n"
         "forces edit text=\"A moment that the change of occupier proves; counts unknown.\""
         " / atreides caladan arrakis 2 / atreides caladan tanks 18"
         " / harkonnen giedi_prime caladan 3\n"
         "forces edit text=\"The saves do not show how.\" / atreides arrakis caladan 2\n"
         "occupier caladan harkonnen\nphase 2 shipment\n");
    CLEAN();
}

/* Advisors are not judged against a shipment that was never saved. */
TEST(muted_shipment)
{
    bot_start("Atreides BG");
    settle(1, 7);
    bot_press("execute-shipment");
    bot_move("Atreides", 2, "Caladan", "Basin");
    bot_press("execute-shipment");
    bot_move("BG", 1, "Wallach IX", "Basin");
    bot_press("bg-advise-Basin");
    NEWS("forces edit text=\"The saves do not show how.\" / atreides caladan arrakis 2\n"
         "forces other text=\"Advisors for an earlier shipment.\""
         " / bene_gesserit wallach_ix arrakis 1\n");
    CLEAN();
}

/* The oldest forms: reserves on the faction, outranking any world, and the Tanks at the top. */
TEST(older_counters)
{
    bot_seat("Atreides Emperor", "");
    bot_command("setup advance");
    bot_set("Emperor", "reserves", "{\"name\":\"Emperor\",\"strength\":12}");
    bot_set("Emperor", "specialReserves", "{\"name\":\"Emperor*\",\"strength\":4}");
    bot_set("", "tanks",
            "[{\"name\":\"Emperor\",\"strength\":1},{\"name\":\"Emperor*\",\"strength\":1},"
            "{\"name\":\"Emperor\",\"strength\":2}]");
    bot_news();
    bot_save("");
    NEWS("forces edit text=\"By an upload.\" / emperor kaitain tanks 3"
         " / emperor salusa_secundus tanks elite=1\n");
}

/* With no tracker, a phase opens when its first step has run. */
TEST(older_phases)
{
    static const int steps[][2] = {{1, 2}, {2, 1}, {3, 1}, {4, 1}, {4, 2}, {5, 1},
                                   {5, 2}, {6, 1}, {7, 1}, {8, 1}, {9, 1}, {10, 1}};
    static const char *const opened[] = {NULL,       NULL,     "spice_blow", "charity",
                                         "bidding",  NULL,     "revival",    NULL,
                                         "shipment", "battle", "collection", "mentat"};
    bot_start("Atreides Guild");
    bot_news();
    for (size_t i = 0; i < LENGTH(steps); i++) {
        bot_at(1, steps[i][0], steps[i][1], 0);
        bot_command("run advance");
        NEWS(opened[i] ? test_format("phase 1 %s\n", opened[i]) : "");
    }
}
