/* The bare `gamestate.json` that DuneBot gives moderators: one as a position, several as a game. */
#include <stdio.h>
#include <sys/stat.h>

#include "tests/log/formats/foreign/bot.h"
#include "tests/replay/games.h"
#include "tests/support/files.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

static const char *states[4]; // NOLINT(*-avoid-non-const-global-variables)

/* A draft, its shipment, a move, and the next phase. */
static void play(void)
{
    bot_start("Atreides Guild");
    bot_set("Atreides", "shipment", "{\"territoryName\":\"Arrakeen\",\"force\":3}");
    bot_advance(1, 7);
    states[0] = bot_state();
    bot_set("Atreides", "shipment", NULL);
    bot_move("Atreides", 3, "Caladan", "Arrakeen");
    bot_pay("Atreides", -3);
    bot_pay("Guild", 3);
    states[1] = bot_state();
    bot_move("Atreides", 1, "Arrakeen", "Basin");
    states[2] = bot_state();
    bot_advance(1, 8);
    states[3] = bot_state();
    mkdir("game", 0700);
}

static void save(const char *name, int state)
{
    test_write(test_format("game/%s.json", name), states[state]);
}

static struct outcome exported(const char *options)
{
    struct outcome outcome = RUN(dunelog_export, .targets = "game", .options = options);
    ck_assert_ptr_null(strstr(outcome.problems, "SECRET"));
    return outcome;
}

TEST(one_is_a_position)
{
    play();
    told_set_whole(true);
    ck_assert_str_eq(
        told_events(told_read(states[2]), 1),
        "position 1 shipment occupiers=caladan:none,junction:none / atreides caladan 17 / "
        "guild junction 20 / atreides arrakeen 2 / atreides basin 1\n"
        "purse atreides 7 held=0\npurse guild 13 held=0\n");
    const char *id = test_format("%s", game_log_id(&told_read(states[0])->log));
    ck_assert_str_ne(game_log_id(&told_read(states[1])->log), id);
}

TEST(a_position_after_collection_is_not_paid_again)
{
    bot_start("Atreides Harkonnen");
    bot_move("Atreides", 20, "Caladan", "Basin");
    bot_move("Harkonnen", 2, "Giedi Prime", "Caladan");
    bot_occupy("Caladan", "Harkonnen");
    bot_advance(1, 9);
    ck_assert_str_eq(RUN_WITH(dunelog_show, "purses", .text = bot_state(), .options = "whole",
                              .columns = "spice")
                         .rows,
                     "10\n10\n");
}

TEST(several_in_one_file_run_oldest_first)
{
    play();
    ck_assert_str_eq(told_events(told_read(test_format("%s\n%s", states[0], states[1])), 2),
                     "shipment atreides paid=3 / caladan arrakis 3\nreceipt shipping_income guild "
                     "3 from=atreides\n");
    ASSERT_HAS(told_read(test_format("%s\n%s", states[3], states[0]))->error.message,
               "file:2: this snapshot is earlier in play");
}

TEST(a_folder_runs_by_the_numbers_in_its_names)
{
    play();
    save("gamestate", 0);
    save("gamestate (2)", 1);
    save("gamestate (10)", 2);
    save("gamestate (11)", 3);
    const char *log = exported("whole format=dune id=league").output;
    ASSERT_HAS(log, "game league ");
    ASSERT_HAS(log, "/ caladan arrakeen 3");
    ASSERT_HAS(log, "forces move");
    ck_assert_ptr_null(strstr(log, "edit"));
    ck_assert_ptr_null(strstr(log, "SECRET"));
}

TEST(a_state_that_comes_again_is_a_rewind)
{
    play();
    save("1", 0);
    save("2", 1);
    save("3", 3);
    save("4", 0);
    ck_assert_ptr_null(strstr(exported("format=dune").output, "shipment atreides"));
    ck_assert_int_eq(exported(NULL).status, DUNELOG_OK);
}

static void save_all(const char *order)
{
    for (int i = 0; order[i]; i++)
        save(test_format("%d", i + 1), order[i] - '0');
}

/* Within a phase, to the same play again, and forward to what a rewind undid. */
TEST_LOOP(so_is_one_of_the_same_phase_or_a_later_one, 4)
{
    static const char *const orders[] = {"0120123", "01013", "012303", "0011223"};
    play();
    save_all(orders[_i]);
    const char *log = exported("format=dune").output;
    const char *shipment = strstr(log, "shipment atreides");
    EXPECT(shipment && !strstr(shipment + 1, "shipment atreides") && !strstr(log, "edit"), "%s",
           log);
    ck_assert_str_eq(RUN(dunelog_audit, .targets = "game").rows, "");
}

static struct outcome imported(const char *options)
{
    return RUN(dunelog_import, .targets = "game", .options = options, .columns = "status");
}

TEST(a_folder_that_lost_files_is_not_taken_for_older)
{
    play();
    save_all("001");
    ck_assert_str_eq(imported("id=t").rows, "added\n");
    ck_assert(!remove("game/2.json") && !remove("game/3.json"));
    struct outcome outcome = imported("id=t");
    ck_assert_str_eq(outcome.rows, "unchanged\n");
    ASSERT_HAS(outcome.problems, "all of its play was imported before");
    save("4", 3);
    outcome = imported("id=t");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ASSERT_HAS(outcome.problems, "it has play that the stored game lacks");
    save_all("001");
    ck_assert_str_eq(imported("id=t").rows, "extended\n");
}

TEST(nor_is_a_later_position)
{
    play();
    ck_assert_int_eq(RUN(dunelog_import, .text = states[0], .options = "id=t").status, DUNELOG_OK);
    ASSERT_HAS(RUN(dunelog_import, .text = states[3], .options = "id=t").problems,
               "it has play that the stored game lacks");
}

TEST(nor_later_play_without_the_whole)
{
    play();
    save_all("012");
    ck_assert_str_eq(imported("id=t whole").rows, "added\n");
    ck_assert_str_eq(imported("id=t").rows, "unchanged\n");
    ck_assert(!remove("game/2.json") && !remove("game/3.json"));
    save("4", 3);
    ASSERT_HAS(imported("id=t").problems, "which this would lose");
}

TEST(stats_knows_a_position_of_a_game_that_it_has_counted)
{
    play();
    save_all("0123");
    ASSERT_HAS(RUN(dunelog_stats, .targets = "game game/4.json").problems, "repeats the events of");
}

TEST(an_order_that_play_cannot_have_had_is_refused)
{
    play();
    save("1", 3);
    save("2", 1);
    ASSERT_HAS(exported(NULL).problems, "game: `2.json` is earlier in play than `1.json`; number");
}

TEST(an_order_that_nothing_gives_is_asked_for)
{
    play();
    save("bought", 1);
    save("drafted", 0);
    ASSERT_HAS(exported(NULL).problems, "`drafted.json` may be from before or after `bought.json`");
}

TEST(another_games_snapshot_is_refused)
{
    play();
    save("1", 0);
    bot_start("Atreides Fremen");
    bot_advance(2, 1);
    test_write("game/2.json", bot_state());
    ASSERT_HAS(exported(NULL).problems, "`2.json` is of another game than `1.json`");
}

TEST(a_cut_snapshot_names_its_file)
{
    play();
    save("1", 0);
    test_write("game/2.json", test_format("%.300s", states[1]));
    ASSERT_HAS(exported(NULL).problems, "game/2.json:1: the save is cut short");
}

/* With no draft before it, the change proves no shipment, and so no wrong price. */
TEST(a_gap_gives_edits)
{
    play();
    bot_set("Atreides", "shipment", NULL);
    const char *later = told_replace(states[0], "\"force\":3", "\"force\":1");
    ASSERT_HAS(told_events(told_read(test_format("%s%s", later, states[2])), 2), "forces edit");
}
