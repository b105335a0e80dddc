/* Runs scenarios/, and fails if a rule, a power or an answer has no game there. */
#include <stdio.h>
#include <string.h>

#include "tests/projections/scenario.h"
#include "tests/support/test.h"

/* The printed numbers, kept apart from the tables that they test. */
static const struct {
    const char *world, *native;
    int high, spice, bonus_high, bonus_low, free_rate;
} cards[] = {
    {"caladan", "atreides", 6, 2, 2, 2, 2},           {"giedi_prime", "harkonnen", 7, 2, 2, 2, 2},
    {"southern_hemisphere", "fremen", 3, 2, 2, 2, 3}, {"junction", "guild", 5, 2, 2, 2, 1},
    {"wallach_ix", "bene_gesserit", 11, 1, 3, 2, 1},  {"kaitain", "emperor", 5, 2, 2, 3, 1},
    {"salusa_secundus", "emperor", 2, 0, 3, 2, 1},    {"ix", "ixians", 5, 2, 2, 2, 1},
    {"tleilax", "tleilaxu", 9, 2, 2, 2, 2},           {"tupile", "choam", 11, 2, 2, 2, 0},
    {"richese", "richese", 10, 1, 2, 2, 2},           {"ecaz", "ecaz", 7, 2, 2, 2, 2},
    {"grumman", "moritani", 8, 2, 2, 2, 2},
};

/* A world's threshold, spice, battle bonus, free rate and Low bonus, and each number changed. */
static void run_card(size_t index, struct scenario_results *results)
{
    const char *world = cards[index].world;
    const char *native = cards[index].native;
    const char *guest = index == 0 ? "guild" : "atreides";
    int high = cards[index].high;
    int spice = cards[index].spice;
    int rate = cards[index].free_rate;
    bool salusa = strcmp(world, "salusa_secundus") == 0;
    const char *kind = salusa ? "elite" : "normal";
    const char *game = test_format("== %s\ngame g advanced %s,%s\n", world, native, guest);
    for (int low = 0; low <= 1; low++) {
        int bonus = low ? cards[index].bonus_low : cards[index].bonus_high;
        const char *start = test_format("%sposition 1 revival rest=tanks / %s %s %s=%d\n", game,
                                        native, world, kind, high - low);
        /* Normal counters stand in where too few Sardaukar could be lost. */
        const char *loss = test_format(
            "%sposition 1 battle / %s %s %s=%d %s\n| forces explosion / %s %s tanks", game, native,
            world, kind, high - low, salusa ? "normal=5" : "", native, world);
        int rate_now = rate + (low && !salusa);
        const char *text =
            test_format("%s? worlds:native,population,side world=%s => %s %d %s\n"
                        "@ world.%s.high worlds:side world=%s => %d: %s | %d: %s\n"
                        "revival %s\n@ revival.free_rate.%s revivals:rate => %d: %d | %d: %d\n",
                        start, world, native, high - low, low ? "low" : "high", world, world, high,
                        low ? "low" : "high", high + 1 - 2 * low, low ? "high" : "low", native,
                        native, rate, rate_now, rate + 2, rate_now + 2);
        scenarios_run(world, text, results);
        if (salusa || high - low >= bonus)
            scenarios_run(world, test_format("%s %d\n", loss, bonus), results);
        if (salusa || high - low > bonus)
            scenarios_run(world, test_format("%s %d ! illegal battle.explosion\n", loss, bonus + 1),
                          results);
    }
    const char *paid = spice ? test_format("%s %d", guest, spice) : "";
    scenarios_run(world,
                  test_format("%sposition 1 collection / %s %s 0 / %s %s 1\n"
                              "? receipts:to,amount => %s\n"
                              "@ world.%s.spice receipts:to,amount => %d: %s | 9: %s 9\n",
                              game, native, world, guest, world, paid, world, spice, paid, guest),
                  results);
}

static void expect_every_answer(const struct scenario_results *results)
{
    for (int question = 0; question < QUESTION_COUNT; question++) {
        int places = questions[question].answer_count ? questions[question].answer_count + 1 : 2;
        for (int a = 0; a < places; a++) {
            for (int b = 0; b < a; b++)
                EXPECT(results->told_apart[question][a][b],
                       "no game tells answers %d and %d of %s apart", b + 1, a + 1,
                       questions[question].key);
        }
    }
}

static void expect_every_rule(const struct scenario_results *results)
{
    for (int rule = NO_RULE + 1; rule < RULE_SLOTS; rule++) {
        /* These only change what other rules give, so no audit row names them. */
        bool silent = rule == RULE_WORLD_SIDE || rule == RULE_WORLD_LOW_BONUS ||
                      rule == RULE_WORLD_LOW_PENALTY || rule == RULE_CHARITY_INFLATION ||
                      rule == RULE_REVIVAL_REQUEST;
        EXPECT(results->faulted[rule] != silent, "no game breaks %s", rule_names.words[rule]);
    }
    for (int power = 1; power < POWER_SLOTS; power++)
        EXPECT(results->legal_power[power] &&
                   (results->illegal_power[power] || power == POWER_POISON_DISCARD),
               "%s needs a legal and an illegal use", power_names.words[power]);
}

/* Every scenario holds; each two answers of each question part ways in one; each rule is broken. */
TEST(the_scenarios_hold_and_cover_the_rules)
{
    static struct scenario_results results;
    for (const char *const *path = test_glob(TEST_ROOT "/tests/projections/scenarios/*.txt"); *path;
         path++)
        scenarios_run(strrchr(*path, '/') + 1, test_read(*path, NULL), &results);
    for (size_t card = 0; card < LENGTH(cards); card++)
        run_card(card, &results);
    ck_assert_msg(results.failures == 0, "%d of %d checks failed", results.failures,
                  results.checks);
    expect_every_answer(&results);
    expect_every_rule(&results);
}

/* The runner itself can fail, in each kind of check. */
TEST(a_false_expectation_is_a_failure)
{
    static const char *const endings[] = {
        "charity guild 5",
        "charity guild 0 ! illegal charity.claim",
        "charity guild 0 ! refused anything",
        "charity fremen 0",
        "? worlds:side world=junction => low",
        "@ world.junction.high worlds:side world=junction => 5: high | 21: high",
    };
    ck_assert(freopen("failures", "w", stderr));
    for (size_t i = 0; i < LENGTH(endings); i++) {
        struct scenario_results results = {0};
        scenarios_run("false", test_format("game g basic guild,ecaz\n%s\n", endings[i]), &results);
        ck_assert_msg(results.failures == 1, "%s passed", endings[i]);
    }
}
