/* The fold that is taken up again as its log grows. */
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

static struct random_game game;
static struct projection resumed, afresh;
static int games_seen;

static void check_each_prefix(void)
{
    if (games_seen++ % 10 != 0)
        return;
    struct answers answers;
    answers_standard(&answers);
    answers.to[Q_OCCUPATION_BASIC] = answers.to[Q_COLLECTION_SOUTHERN_ROUNDING] = ANSWER_OPEN;
    for (size_t events = 1; events <= game.log.count; events++) {
        struct fold_plan plan = {.rules.fixed = &answers, .events = events, .growing = true};
        logs_fold(&afresh, &game.log, plan);
        plan.resume = events > 1;
        logs_fold(&resumed, &game.log, plan);
        const char *difference = logs_difference(&resumed, &afresh, EVERY_VIEW, 0);
        HOLDS(&game, !difference, "after %zu events: %s", events, difference);
        HOLDS(&game,
              resumed.compared == afresh.compared && resumed.not_recorded == afresh.not_recorded &&
                  resumed.unchecked == afresh.unchecked,
              "the counts after %zu events", events);
    }
}

/* After every event of random games with amendments, it gives the rows of a fold from the start. */
TEST(a_resumed_fold_is_a_fresh_one)
{
    random_games_check(&game, true, check_each_prefix);
    ck_assert_int_gt(games_seen, 0);
    projection_free(&resumed);
    projection_free(&afresh);
}
