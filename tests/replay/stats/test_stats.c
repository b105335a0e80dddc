/* `stats`: each figure, and that what is unknown is counted apart. */
#include "tests/support/files.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define WON                                                                                        \
    "game a advanced atreides,harkonnen\npurse harkonnen 20\nphase 1 shipment\n"                   \
    "shipment harkonnen / giedi_prime caladan 6\nphase 1 battle\n"                                 \
    "battle caladan / harkonnen / atreides\nwinner harkonnen\n"                                    \
    "forces battle place=caladan / atreides caladan tanks 20\nphase 2 revival\n"                   \
    "revival atreides 1\nforces other / harkonnen giedi_prime tanks 3\nrevival harkonnen 3\n"      \
    "end winners=atreides\ncorrection 12 slip : end winners=harkonnen\n"
#define OPEN                                                                                       \
    "game b basic atreides,guild\nforces setup / atreides caladan arrakis 5 / guild junction "     \
    "arrakis 5\nphase 1 battle\nforces battle / atreides arrakis tanks 2\n"                        \
    "forces battle / guild arrakis tanks 1\nforces battle / guild arrakis tanks 1\n"

static const char *counted(const char *log, const char *options, const char *columns)
{
    struct outcome outcome =
        RUN(dunelog_stats, .text = log, .options = options, .columns = columns);
    EXPECT(outcome.status == DUNELOG_OK, "%s", outcome.problems);
    return outcome.rows;
}

TEST(by_faction)
{
    ck_assert_str_eq(
        counted(WON OPEN, NULL,
                "faction games wins undecided battles_won battles_lost "
                "battles_unknown turns_occupier turns_occupied"),
        "atreides 2 0 1 0 1 1 0 2\nharkonnen 1 1 0 1 0 0 2 0\nguild 1 0 1 0 0 2 0 0\n");
    ck_assert_str_eq(counted(WON, NULL, "income games_without_purse revived_free revived_paid"),
                     "0 1 1 0\n4 0 2 1\n");
}

TEST(by_world_and_by_game)
{
    ck_assert_str_eq(
        counted(WON OPEN, "by=world", "world games games_occupied turns battles_lost income"),
        "caladan 2 1 3 1 2\ngiedi_prime 1 0 2 0 0\njunction 1 0 1 0 0\n");
    ck_assert_str_eq(counted(WON OPEN, "by=game", "game winners turns battles battles_unknown"),
                     "a harkonnen 2 1 0\nb [] 1 2 2\n");
}

/* The totals are 7 and 3, whatever the log says; and then two Traitors leave no winner. */
TEST(a_described_battle_has_the_winner_that_the_rules_give)
{
    const char *log = "game c basic atreides,harkonnen\nforces setup / atreides caladan basin 6\n"
                      "forces setup / harkonnen giedi_prime basin 6\nphase 1 battle\n"
                      "battle basin / harkonnen / atreides\nplan harkonnen 2 leader=5\n"
                      "plan atreides 0 leader=1\n";
    const char *columns = "faction battles_won battles_lost battles_unknown";
    ck_assert_str_eq(counted(test_format("%swinner atreides", log), NULL, columns),
                     "atreides 0 1 0\nharkonnen 1 0 0\n");
    ck_assert_str_eq(counted(test_format("%spower traitor atreides target=harkonnen\npower traitor "
                                         "harkonnen target=atreides",
                                         log),
                             NULL, columns),
                     "atreides 0 1 0\nharkonnen 0 1 0\n");
}

TEST(an_open_answer_is_counted_apart)
{
    ck_assert_str_eq(counted(WON, NULL, "income_unresolved"), "0\n0\n");
    ck_assert_str_eq(
        counted(WON, "set=collection.giedi_counts_homeworlds=unresolved", "income_unresolved"),
        "0\n1\n");
}

TEST(games_names_the_corrected_winners)
{
    ck_assert_str_eq(RUN(dunelog_games, .text = WON OPEN, .columns = "game winners").rows,
                     "a harkonnen\nb []\n");
}

#define GAIN(amount) "payment bank guild " #amount " reason=unexplained\n"
#define LOSS(amount) "payment guild bank " #amount " reason=unexplained\n"

TEST(unexplained_spice_is_netted_within_a_phase)
{
    static const struct {
        const char *events, *income;
    } trials[] = {
        {GAIN(2) LOSS(2), "0\n"},
        {LOSS(2) GAIN(2), "0\n"},
        {GAIN(3) LOSS(1) GAIN(2), "4\n"},
        {GAIN(1) LOSS(3), "0\n"},
        {GAIN(2) "phase 1 collection\n" LOSS(2), "2\n"},
        {"payment bank guild 2 reason=card\n" LOSS(2), "2\n"},
        {GAIN(2) "payment atreides bank 2 reason=unexplained\n", "2\n"},
    };
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        const char *log = test_format(
            "game g basic atreides,guild\npurse guild 5\nphase 1 battle\n%s", trials[i].events);
        ck_assert_str_eq(counted(log, "by=game", "income"), trials[i].income);
        ck_assert_str_eq(counted(log, NULL, "income"), test_format("0\n%s", trials[i].income));
    }
}

TEST(a_game_that_comes_twice_is_remarked_on)
{
    test_write("a.dune", WON);
    test_write("b.dune", OPEN);
    ck_assert_str_eq(RUN(dunelog_stats, .targets = "a.dune b.dune").problems, "");
    ck_assert_str_eq(RUN(dunelog_stats, .targets = "a.dune b.dune a.dune").problems,
                     "game `a` was given again, and is counted again\n");
    const char *turns = "";
    for (int turn = 1; turn <= 40; turn++)
        turns = test_format("%sphase %d storm\n", turns, turn);
    const char *log = test_format("game one basic ecaz,guild\n%send\ngame fork basic ecaz,guild\n"
                                  "%snote a\ngame start basic ecaz,guild\n%s",
                                  turns, turns, turns);
    ck_assert_str_eq(RUN(dunelog_stats, .text = log).problems,
                     "game `start` repeats the events of `one`; if they are one game, it is "
                     "counted twice\n");
}
