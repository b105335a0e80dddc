/* What is said of a log that was typed as people type. */
#include "tests/replay/games.h"

#define TYPED(name) TEST_ROOT "/tests/typed/" name ".dune"
#define HEADER "game g advanced emperor,fremen,ixians\n"

static const char *exported(const char *text)
{
    struct outcome outcome = RUN(dunelog_export, .text = text, .options = "format=dune");
    return outcome.status == DUNELOG_OK ? outcome.output : outcome.problems;
}

TEST(a_half_dial_is_read)
{
    struct outcome outcome = RUN(dunelog_audit, .text = test_read(TYPED("half-dial"), NULL));
    ck_assert_int_le(outcome.status, DUNELOG_FOUND);
    ck_assert_str_eq(outcome.problems, "");
}

/* The remark changes nothing: the 3 are still 12. It is made wherever the file is first read. */
TEST(unlisted_counters_that_join_listed_ones_are_remarked_on)
{
    const char *text = test_read(TYPED("rest-joins-listed-arrakis"), NULL);
    const char *remark =
        "text:2: game `rest-joins-listed-arrakis`, seq 1: `atreides` has 12 on Arrakis, not 3: 9 "
        "unlisted counters were put there too; add `rest=tanks` if the rest are in the Tanks\n";
    struct outcome outcome = RUN(dunelog_audit, .text = text);
    ck_assert_int_eq(outcome.status, DUNELOG_OK);
    ck_assert_str_eq(outcome.problems, remark);
    ck_assert_str_eq(RUN(dunelog_explain, .text = text, .options = "seq=3").problems, remark);
    ck_assert_str_eq(RUN(dunelog_import, .text = text).problems, remark);
    ck_assert_str_eq(RUN(dunelog_import, .text = text).problems, "");
    ASSERT_HAS(
        RUN_WITH(dunelog_show, "board", .text = text, .columns = "faction place normal").rows,
        "atreides arrakis 12\n");
}

TEST(empty_tanks_get_the_hint)
{
    struct outcome outcome =
        RUN(dunelog_audit, .text = test_read(TYPED("rest-is-not-in-the-tanks"), NULL));
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ASSERT_HAS(outcome.problems, "has 0 normal counters in `tanks`, not 3; the position put 16 "
                                 "unlisted ones on `arrakis`, so add `rest=tanks`");
}

TEST(salusa_without_sardaukar_is_remarked_on)
{
    struct outcome outcome =
        RUN(dunelog_audit, .text = test_read(TYPED("salusa-without-elite"), NULL));
    ck_assert_int_le(outcome.status, DUNELOG_FOUND);
    ASSERT_HAS(outcome.problems,
               "3 normal counters on `salusa_secundus` and no Sardaukar; write `sardaukar=3`");
}

static const char *const positions[][2] = {
    {" / fremen southern 4 / fremen arrakeen 2", "has 16 on Arrakis, not 2: 14 unlisted"},
    {" / fremen southern 15 / fremen arrakis 2", "has 5 on Arrakis, not 2: 3 unlisted"},
    {" / emperor salusa elite=5\nshipment emperor / salusa arrakis 2",
     "its 5 elite there must be written `elite=`"},
    {" rest=tanks / fremen southern 4 / fremen arrakis 2", ""},
    {" / fremen southern 15 elite=3 / fremen arrakis 2", ""},
    {" / fremen southern 4", ""},
    {" / fremen arrakis 4", ""},
    {" / emperor salusa 1 / emperor salusa elite=5", ""},
    {" / emperor salusa 3\ncorrection 1 slip : position 1 shipment / emperor salusa elite=3", ""},
};

/* Others of each kind; and nothing is said of a position that leaves no doubt. */
TEST_LOOP(only_a_likely_slip_is_remarked_on, LENGTH(positions))
{
    const char *said =
        RUN(dunelog_audit, .text = test_format(HEADER "position 1 shipment%s\n", positions[_i][0]))
            .problems;
    if (*positions[_i][1])
        ASSERT_HAS(said, positions[_i][1]);
    else
        ck_assert_str_eq(said, "");
}

static const char *const words[][2] = {
    {"position 1 storm / emperor salusa Sardaukar=3", "emperor salusa_secundus elite=3\n"},
    {"forces edit / fremen southern tanks 2 fedaykin=1", "tanks 2 elite=1\n"},
    {"shipment ixians / ix arrakis suboids=2 cyborgs=1", "arrakis 2 elite=1\n"},
    {"battle ix / ixians cyborg=1 / fremen", "ixians elite=1 / fremen\n"},
    {"shipment ixians sp=no_field / ix arrakis 1", "special=no_field"},
    {"shipment ixians / ix arrakis 1 suboids=2", "`normal` is given twice"},
    {"shipment ixians / ix arrakis sardaukar=2", "for `ixians` write `elite`"},
    {"charity emperor sardaukar=2", "unknown field `sardaukar`"},
};

TEST_LOOP(counters_go_by_their_players_names, LENGTH(words))
{
    ASSERT_HAS(exported(test_format(HEADER "%s\n", words[_i][0])), words[_i][1]);
}
