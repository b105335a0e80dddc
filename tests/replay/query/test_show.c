/* The filters and moments of `show`. */
#include "tests/replay/games.h"

/* Harkonnen hold Caladan from turn 1 to turn 3, and Atreides revive in turn 2. */
#define GAME                                                                                       \
    INVASION("g")                                                                                  \
    "phase 2 revival\nrevival atreides 2\nphase 3 battle\n"                                        \
    "forces battle place=caladan / harkonnen caladan tanks 6\nphase 4 storm\n"

static const char *shown(const char *view, const char *options, const char *columns)
{
    struct outcome outcome =
        RUN_WITH(dunelog_show, view, .text = GAME, .options = options, .columns = columns);
    return outcome.status == DUNELOG_OK ? outcome.rows : outcome.problems;
}

/* A turn keeps its own rows, and the spans that reach into it. */
TEST(a_turn_filters_rows_and_spans)
{
    ck_assert_str_eq(shown("receipts", "turn=2", "turn reason"), "2 occupation\n2 giedi_bonus\n");
    ck_assert_str_eq(shown("occupation", "turn=2", "from_turn to_turn"), "1 3\n");
    ck_assert_str_eq(shown("occupation", "turn=4", NULL), "");
}

/* A turn from before a log's position has no rows, as one after its last has none. */
TEST(a_turn_before_the_log_has_no_state)
{
    struct outcome outcome = RUN_WITH(dunelog_show, "board", .options = "turn=2",
                                      .text = "game g basic atreides,fremen\n"
                                              "position 3 revival / atreides caladan 4\n");
    ck_assert_int_eq(outcome.status, DUNELOG_OK);
    ck_assert_str_eq(outcome.rows, "");
}

/* The board and the worlds are shown as that turn left them. */
TEST(a_turn_is_a_moment_for_a_state)
{
    ck_assert_str_eq(shown("board", "turn=2 world=caladan", "faction normal"),
                     "atreides 2\nharkonnen 6\n");
    ck_assert_str_eq(shown("worlds", "turn=1 world=caladan", "population occupier"),
                     "0 harkonnen\n");
    ck_assert_str_eq(shown("worlds", "turn=4 world=caladan", "population occupier"), "2 -\n");
    ck_assert_str_eq(shown("worlds", "turn=5", NULL), "");
}

/* A faction is found in any column that names one, and a revival concerns its faction's world. */
TEST(a_faction_or_world_filters_any_view)
{
    ck_assert_str_eq(shown("worlds", "at=5 faction=hark", "world"), "caladan\ngiedi_prime\n");
    ck_assert_str_eq(shown("revivals", "world=caladan", "normal"), "2\n");
    ck_assert_str_eq(shown("revivals", "world=giedi", "normal"), "");
}

/* A moment is in the corrected log, unless it is asked as it was known; stored rows serve neither.
 */
TEST(a_moment_may_be_as_known)
{
    RUN(dunelog_import,
        .text = INVASION("g") "correction 2 \"five\" : shipment hark / giedi caladan 5\n");
    RUN(dunelog_rebuild);
    const char *const expected[][2] = {
        {"at=2", "20\n5\n"}, {"at=2 as-known", "20\n6\n"}, {"", "5\n"}};
    for (size_t i = 0; i < LENGTH(expected); i++)
        ck_assert_str_eq(RUN_WITH(dunelog_show, "board", .targets = "g", .columns = "normal",
                                  .options = test_format("world=caladan %s", expected[i][0]))
                             .rows,
                         expected[i][1]);
    ASSERT_HAS(shown("board", "as-known", NULL), "option `as-known` needs option `at`");
}
