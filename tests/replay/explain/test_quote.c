#include <string.h>

#include "tests/support/operation.h"
#include "tests/support/test.h"

#define GAME                                                                                       \
    "game g advanced atreides,fremen\n"                                                            \
    "position 4 revival rest=tanks / atreides caladan 1\n"                                         \
    "revival atreides 2\n"                                                                         \
    "phase 4 shipment\n"                                                                           \
    "correction 2 \"just one\" : revival atreides 1\n"

struct asked {
    const char *log, *options;
    const char *answer; /* verdict most most_free free cost bonus rate limit */
};

static const struct asked quotes[] = {
    {NULL, "faction=fremen home=2 effect=recruits", "- 7 7 7 0 0 8 7"},
    {NULL, "faction=fremen home=2 effect=recruits rules=treachery-online", "- 8 8 8 0 0 8 8"},
    {NULL, "faction=fremen home=2 effect=recruits normal=8", "illegal 7 7 7 2 0 8 7"},
    {NULL, "faction=fremen home=2 effect=recruits set=revival.low_limit=unresolved",
     "unresolved - - - 0 0 8 -"},
    {NULL, "faction=fremen effect=recruits", "- 6 6 6 0 0 6 7"},
    {NULL, "faction=fremen effect=recruits with=tleilaxu", "- 7 6 6 2 0 6 7"},
    {NULL, "faction=fremen home=20", "- 0 0 0 0 0 3 3"},
    {NULL, "faction=atreides", "- 3 2 2 2 0 2 3"},
    {NULL, "faction=atreides home=0 effect=fremen_grant", "- 4 4 4 0 0 4 4"},
    {NULL, "faction=atreides effect=tleilaxu_limit,tleilaxu_discount", "- 5 2 2 3 0 2 5"},
    {NULL, "faction=atreides effect=la_la_la", "- 3 0 0 6 0 2 3"},
    {NULL, "faction=emperor elite=1", "- 3 1 1 0 0 1 3"},
    {NULL, "faction=emperor elite=1 salusa=1", "- 3 1 0 2 0 1 3"},
    {NULL, "faction=emperor elite=2 mode=basic", "- 3 1 1 2 0 1 3"},
    {NULL, "faction=ixians elite=2", "- 3 1 1 3 2 1 3"},
    {NULL, "faction=choam normal=4", "- 9 0 0 4 0 0 -"},
    {GAME, "faction=atreides at=1", "- 3 3 3 0 0 3 3"},
    {GAME, "faction=atreides at=4:revival", "- 2 2 2 0 0 3 3"},
    {GAME, "faction=atreides at=4:revival as-known", "- 1 1 1 0 0 3 3"},
    {GAME, "faction=atreides at=2 as-known effect=recruits", "- 5 4 4 2 0 6 7"},
    {GAME, "faction=atreides at=4:revival effect=recruits", "- 6 5 5 2 0 6 7"},
};

/* The first row has the numbers, with a game or with none. */
TEST_LOOP(the_first_row_has_the_numbers, sizeof quotes / sizeof quotes[0])
{
    struct outcome outcome =
        RUN(dunelog_quote, .text = quotes[_i].log, .options = quotes[_i].options,
            .columns = "verdict most most_free free cost bonus rate limit");
    ck_assert_msg(outcome.status == DUNELOG_OK, "%s", outcome.problems);
    ck_assert_str_eq(test_format("%.*s", (int)strcspn(outcome.rows, "\n"), outcome.rows),
                     quotes[_i].answer);
}

/* Each other ruleset has its own numbers, and a made-up position cites no event. */
TEST(other_rulesets_have_their_numbers)
{
    const char *rows = RUN(dunelog_quote, .options = "faction=fremen home=2 effect=recruits",
                           .columns = "event ruleset agrees most")
                           .rows;
    ck_assert_ptr_nonnull(strstr(rows, "- publisher true 7\n- treachery-online false 8\n"));
    ck_assert_ptr_null(strstr(rows, "position"));
}

/* What a revival would pay Tleilaxu has no bearing on a quote. */
TEST(a_quote_leaves_out_others_income)
{
    const char *rows =
        RUN(dunelog_quote, .options = "faction=atreides with=tleilaxu", .columns = "rule world")
            .rows;
    ck_assert_ptr_nonnull(strstr(rows, "world.side caladan\n"));
    ck_assert_ptr_null(strstr(rows, "tleilax"));
}

static const struct asked refusals[] = {
    {NULL, "home=2", "which faction"},
    {NULL, "faction=fremen salusa=1", "option `salusa` is for the Emperor"},
    {NULL, "faction=emperor salusa=6", "there are 5 Sardaukar"},
    {NULL, "faction=emperor home=19", "only 18 are left"},
    {NULL, "faction=atreides elite=1", "has 0 elite counters"},
    {NULL, "faction=fremen effect=fremen_grant", "the Fremen's ally"},
    {NULL, "faction=fremen at=3", "name the game"},
    {GAME, "faction=atreides home=2", "with no game"},
    {GAME, "faction=guild effect=la_la_la", "`guild` is not in this game"},
    {GAME, "faction=atreides at=9 as-known", "no event 9"},
    {GAME, "faction=atreides at=5:revival", "does not cover turn 5"},
};

TEST_LOOP(what_cannot_be_quoted_is_refused, sizeof refusals / sizeof refusals[0])
{
    struct outcome outcome =
        RUN(dunelog_quote, .text = refusals[_i].log, .options = refusals[_i].options);
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_msg(strstr(outcome.problems, refusals[_i].answer), "%s", outcome.problems);
}
