/* The books, on random games in which every purse is counted. */
#include "core/rules/catalogue.h"
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

enum { OPENING = 12 };

static struct random_game game;
static struct game_log counted, changed;
static struct projection first, second;
static int met;

static void add_count(struct game_log *log, int faction, int64_t amount)
{
    logs_add(log, &(struct event){.type = EVENT_PURSE,
                                  .purse = {.faction = faction, .amount = (int32_t)amount}});
}

/* The game with an account for each faction from the start. With `recount`, its own counts give way
 * to right ones, as each phase opens but Collection, whose opening pays. */
static void open_accounts(bool recount)
{
    size_t start = game.log.count > 1 && game.log.events[1].type == EVENT_POSITION ? 1 : 0;
    game_log_clear(&counted);
    for (size_t seq = 0; seq < game.log.count; seq++) {
        const struct event *event = &game.log.events[seq];
        if (event->type != EVENT_PURSE || !recount)
            logs_add(&counted, event);
        FOR_EACH_BIT (faction, seq == start ? game.checker.board.factions : 0)
            add_count(&counted, faction, OPENING);
        if (!recount || event->type != EVENT_PHASE || event->phase.phase == PHASE_COLLECTION)
            continue;
        logs_fold(&first, &counted, (struct fold_plan){.views = BIT(VIEW_PURSES)});
        FOR_EACH_ROW (purse_row, row, &first, VIEW_PURSES) {
            if (row->spice != NO_NUMBER)
                add_count(&counted, row->faction, row->spice);
        }
    }
}

static void check_sums(void)
{
    struct answers answers = random_answers(&game.random);
    int64_t gained[FACTION_SLOTS] = {0};
    open_accounts(false);
    logs_fold(&first, &counted, (struct fold_plan){.rules.fixed = &answers});
    FOR_EACH_ROW (posting_row, row, &first, VIEW_POSTINGS) {
        /* What is paid as Collection opens comes before the accounts. */
        if (row->paid == NO_NUMBER || row->seq <= 1)
            return;
        HOLDS(&game, row->paid >= 0 && row->from && row->to, "a bad posting at %d", row->seq);
        gained[row->from] -= row->paid;
        gained[row->to] += row->paid;
    }
    int64_t in_all = gained[FACTION_BANK];
    FOR_EACH_ROW (purse_row, row, &first, VIEW_PURSES) {
        int64_t gain = row->spice + row->held - OPENING;
        HOLDS(&game, row->spice >= 0, "%s has no balance", faction_title(row->faction));
        HOLDS(&game, gain == gained[row->faction] && gain == row->income - row->spent,
              "the postings of %s do not make its purse", faction_title(row->faction));
        in_all += gain;
    }
    HOLDS(&game, in_all == 0, "spice was made or lost");
    met++;
}

/* Each purse is its opening count and its postings, and together they gain what the bank loses. */
TEST(postings_sum_to_zero)
{
    random_games_check(&game, false, check_sums);
    ck_assert_int_ge(met, RANDOM_GAMES / 4);
}

/* The audit's rows under that rule, or with NO_RULE under any other than the purses'. */
static int findings(const struct projection *projection, int rule, int32_t *last_seq)
{
    int count = 0;
    FOR_EACH_ROW (audit_row, row, projection, VIEW_AUDIT) {
        bool of_purse = row->rule >= RULE_PURSE_COUNT && row->rule <= RULE_PURSE_CHARITY;
        if (rule == NO_RULE ? of_purse : row->rule != rule)
            continue;
        count++;
        if (last_seq)
            *last_seq = row->seq;
    }
    return count;
}

/* Copies `counted`, leaving out each count with a chance of all but one in `one_in`; with 0, all.
 */
static void strip_counts(int one_in)
{
    game_log_clear(&changed);
    for (size_t seq = 0; seq < counted.count; seq++) {
        if (counted.events[seq].type != EVENT_PURSE ||
            (one_in > 0 && random_one_in(&game.random, one_in)))
            logs_add(&changed, &counted.events[seq]);
    }
}

static void check_stripped(void)
{
    const struct fold_plan audit = {.views = BIT(VIEW_AUDIT)};
    open_accounts(true);
    logs_fold(&first, &counted, audit);
    HOLDS(&game, findings(&first, RULE_PURSE_COUNT, NULL) == 0, "a right count is faulted");
    for (int one_in = 0; one_in <= 2; one_in += 2) {
        strip_counts(one_in);
        logs_fold(&second, &changed, audit);
        HOLDS(&game, findings(&second, NO_RULE, NULL) == findings(&first, NO_RULE, NULL),
              "the counts bear on another rule");
        for (int rule = RULE_PURSE_COUNT; rule <= RULE_PURSE_CHARITY; rule++)
            HOLDS(&game,
                  findings(&second, rule, NULL) <= (one_in ? findings(&first, rule, NULL) : 0),
                  "with fewer counts there is more of %s", rule_names.words[rule]);
    }
    met += changed.count < counted.count;
}

/* Leaving out some right counts, or all of them, adds no fault. */
TEST(stripping_purses_adds_no_fault)
{
    random_games_check(&game, false, check_stripped);
    ck_assert_int_ge(met, RANDOM_GAMES / 2);
}

static void check_miscount(void)
{
    open_accounts(true);
    int32_t seq = random_below(&game.random, (int)counted.count);
    while (seq < (int32_t)counted.count && counted.events[seq].type != EVENT_PHASE)
        seq++;
    if (++seq >= (int32_t)counted.count || counted.events[seq].type != EVENT_PURSE)
        return;
    counted.events[seq].purse.amount++;
    /* A position in Collection leaves open whether the first counts include its income. */
    if (counted.events[1].type == EVENT_POSITION &&
        counted.events[1].position.phase == PHASE_COLLECTION)
        return;
    logs_fold(&first, &counted, (struct fold_plan){.views = BIT(VIEW_AUDIT)});
    int32_t found_at = 0;
    int count = findings(&first, RULE_PURSE_COUNT, &found_at);
    /* Whoever is paid a wrong price may have taken it as it was paid. */
    if (count == 0 && findings(&first, RULE_SHIPMENT_FARE, NULL) +
                              findings(&first, RULE_SHIPMENT_PRICE, NULL) +
                              findings(&first, RULE_REVIVAL_PRICE, NULL) >
                          0)
        return;
    HOLDS(&game, count == 1 && found_at == seq, "%d findings, the last at %d, for a miscount at %d",
          count, found_at, seq);
    met++;
}

/* One more in any count is found there, and nowhere else. */
TEST(one_wrong_count_is_one_finding)
{
    random_games_check(&game, false, check_miscount);
    ck_assert_int_ge(met, RANDOM_GAMES / 4);
}

static void check_growing(void)
{
    if (!random_one_in(&game.random, 10))
        return;
    for (size_t events = 1; events <= game.log.count; events++) {
        struct fold_plan plan = {.views = BIT(VIEW_AUDIT), .events = events, .growing = true};
        plan.resume = events > 1;
        logs_fold(&first, &game.log, plan);
        plan.resume = false;
        plan.views |= BIT(VIEW_POSTINGS);
        logs_fold(&second, &game.log, plan);
        const char *difference = logs_difference(&first, &second, BIT(VIEW_AUDIT), 0);
        HOLDS(&game, !difference, "after %zu events: %s", events, difference);
    }
    met += findings(&first, RULE_PURSE_AFFORD, NULL) > 0;
}

/* An audit that takes up the books only at a first `purse` finds what one that kept them finds. */
TEST(a_growing_audit_opens_the_books_in_time)
{
    random_games_check(&game, true, check_growing);
    ck_assert_int_gt(met, 0);
}
