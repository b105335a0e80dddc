/* Later and older archives of one game, imported into a store. */
#include "tests/log/formats/foreign/bot.h"
#include "tests/replay/games.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

static void import(int saves)
{
    struct outcome outcome = RUN(dunelog_import, .text = bot_archive(saves));
    ck_assert_msg(outcome.status == 0, "%s", outcome.problems);
}

static const char *stored(void)
{
    return RUN(dunelog_export, .options = "all format=dune").output;
}

static void expect_board_of(int saves)
{
    const char *columns = "faction place normal elite";
    struct outcome file =
        RUN_WITH(dunelog_show, "board", .text = bot_archive(saves), .columns = columns);
    ck_assert_str_ne(file.rows, "");
    ck_assert_str_eq(RUN_WITH(dunelog_show, "board", .options = "all", .columns = columns).rows,
                     file.rows);
}

static int append(dunelog_request *request, const char *lines)
{
    const char *id = game_log_id(&told_read(bot_archive(1))->log);
    return dunelog_append(request, id, lines, strlen(lines));
}

static int ship(int count)
{
    bot_move("Atreides", count, "Caladan", "Arrakeen");
    bot_pay("Atreides", -count);
    return bot_command("place-forces is-shipment: true");
}

/* Snapshots start in mid-game, so their log shares no event with the archive's. */
TEST_LOOP(the_same_game_is_told_by_its_board, 2)
{
    bot_start("Atreides Fremen");
    bot_advance(1, 7);
    ship(2);
    bot_advance(2, 3);
    ship(3);
    import(bot_saves());
    const char *own =
        RUN(dunelog_export, .text = bot_archive(bot_saves()), .options = "format=dune").output;
    const char *seats = strstr(own, " advanced ");
    const char *live = test_format("game live%.*s\nposition 2 storm / atreides caladan %d / fremen "
                                   "southern_hemisphere 17 elite=3\n",
                                   (int)strcspn(seats, "\n"), seats, 18 - _i);
    struct outcome outcome = RUN(dunelog_import, .text = live);
    ck_assert_int_eq(outcome.status, DUNELOG_OK);
    EXPECT((strstr(outcome.problems, "`live` repeats the events of") != NULL) == (_i == 0), "%s %s",
           own, outcome.problems);
}

/* Each step of a game with rewinds, imported in turn, leaves the board of that archive; any older
 * archive after it changes nothing. */
TEST(every_later_archive_and_every_older_one)
{
    bot_start("Atreides Fremen");
    bot_advance(1, 7);
    int start = bot_saves() - 1;
    int first = ship(2);
    bot_advance(2, 3);
    int undone = ship(3);
    bot_rewind(first);
    bot_rewind(start);
    bot_rewind(undone);
    ship(1);
    for (int saves = 1; saves <= bot_saves(); saves++) {
        import(saves);
        expect_board_of(saves);
        const char *log = stored();
        for (int older = saves; older > saves - 4 && older > 0; older--)
            import(older);
        ck_assert_str_eq(stored(), log);
    }
}

/* A judge's correction and note outlast an archive that rewinds past what was imported. */
TEST(local_events_stay)
{
    bot_start("Atreides Fremen");
    bot_advance(1, 7);
    int first = ship(2);
    size_t corrected = told_read(bot_archive(bot_saves()))->log.count - 1;
    ship(15);
    import(bot_saves());
    const char *local = test_format("note \"the judge was here\"\ncorrection %zu \"it was 1\" : "
                                    "shipment atreides / caladan arrakis 1\n",
                                    corrected);
    ck_assert_int_eq(RUN_WITH(append, local, .text = NULL).status, 0);
    bot_rewind(first);
    bot_move("Atreides", 15, "Arrakeen", "Caladan");
    bot_pay("Atreides", 15);
    ship(4);
    import(bot_saves());
    ck_assert_ptr_nonnull(strstr(stored(), "\nnote \"the judge was here\"\n"));
    ck_assert_str_eq(RUN_WITH(dunelog_show, "board", .options = "all faction=atreides",
                              .columns = "place normal")
                         .rows,
                     "caladan 15\narrakis 5\n");
}

static struct outcome import_as(const char *options)
{
    return RUN(dunelog_import, .text = bot_archive(bot_saves()), .options = options,
               .columns = "status");
}

static const char *stored_purses(void)
{
    return RUN_WITH(dunelog_show, "purses", .options = "all", .columns = "spice").rows;
}

/* The note stays between the same two shipments. */
TEST(the_whole_upgrades_a_stored_game)
{
    bot_start("Atreides Fremen");
    bot_advance(1, 7);
    ship(2);
    import(bot_saves());
    ck_assert_int_eq(RUN_WITH(append, "note mine\n", .options = NULL).status, DUNELOG_OK);
    ship(3);
    import(bot_saves());
    ck_assert_str_eq(import_as("whole").rows, "extended\n");
    const char *anew = strstr(stored(), "\nrewind 0");
    ck_assert_ptr_nonnull(anew);
    ASSERT_HAS(strstr(anew, "caladan arrakeen 2"), "\nnote mine");
    ASSERT_HAS(strstr(anew, "\nnote mine"), "caladan arrakeen 3");
    ck_assert_str_eq(stored_purses(), "5\n10\n");
    ck_assert_str_eq(import_as("whole").rows, "unchanged\n");

    struct outcome again = import_as(NULL);
    ck_assert_str_eq(again.rows, "unchanged\n");
    ASSERT_HAS(again.problems, "keeps them");
    ship(1);
    ASSERT_HAS(import_as(NULL).problems, "import it with option `whole`");
    ck_assert_str_eq(stored_purses(), "5\n10\n");
    ck_assert_str_eq(import_as("whole").rows, "extended\n");
    ck_assert_str_eq(stored_purses(), "4\n10\n");
}

TEST(an_upgrade_keeps_a_correction)
{
    bot_start("Atreides Fremen");
    bot_advance(1, 7);
    ship(2);
    import(bot_saves());
    size_t last = told_read(bot_archive(bot_saves()))->log.count - 1;
    ck_assert_int_eq(
        RUN_WITH(append, test_format("correction %zu text=never\n", last), .options = NULL).status,
        DUNELOG_OK);
    ck_assert_str_eq(import_as("whole").rows, "extended\n");
    ck_assert_str_eq(RUN_WITH(dunelog_show, "board", .options = "all faction=atreides",
                              .columns = "place normal")
                         .rows,
                     "caladan 20\n");
}
