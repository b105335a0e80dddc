/* `stats`: each figure, and that what is unknown is counted apart. */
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
    const char *log = "game c basic atreides,harkonnen\nphase 1 shipment\n"
                      "shipment harkonnen / giedi_prime caladan 6\nphase 1 battle\n"
                      "battle caladan / harkonnen / atreides\nplan harkonnen 2 leader=5\n"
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
