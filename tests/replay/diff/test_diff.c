/* What a change of rules or of logs changes, why, and what it adds up to. */
#include <stdio.h>

#include "tests/replay/games.h"

#define VALUES "view faction column before after question"

/* Harkonnen leave Caladan again before Collection, and Fremen come. */
#define REPLACED                                                                                   \
    "game g advanced atreides,harkonnen,fremen\n"                                                  \
    "phase 1 shipment\nshipment harkonnen / giedi_prime caladan 6\n"                               \
    "phase 1 battle\nforces battle place=caladan / atreides caladan tanks 20\n"                    \
    "forces other / harkonnen caladan tanks 6 / fremen southern_hemisphere caladan 2\n"            \
    "phase 1 collection\nend\n"

/* Atreides, Low, revive 4: 3 free, and one past their limit. */
#define FOURTH INVASION("g") "phase 2 revival\nrevival atreides 4\n"

/* The rows that start with that word. */
static const char *only(const char *word, const char *rows)
{
    const char *kept = "";
    for (size_t size = 0; *rows != '\0'; rows += size) {
        size = strcspn(rows, "\n") + 1;
        if (strncmp(rows, word, strlen(word)) == 0)
            kept = test_format("%s%.*s", kept, (int)(size - strlen(word) - 1),
                               rows + strlen(word) + 1);
    }
    return kept;
}

static const char *changes(const char *view, const char *log, const char *options)
{
    struct outcome outcome = RUN(dunelog_diff, .text = log, .options = options, .columns = VALUES);
    ck_assert_str_eq(outcome.problems, "");
    ck_assert_int_eq(outcome.status, *outcome.rows ? DUNELOG_FOUND : DUNELOG_OK);
    return view ? only(view, outcome.rows) : outcome.rows;
}

static const char *summed(const char *item, const char *columns, const char *log,
                          const char *options)
{
    return only(item, RUN(dunelog_diff, .text = log, .options = test_format("summary %s", options),
                          .columns = test_format("item %s", columns))
                          .rows);
}

/* A changed value names its own question, and not another that differs too. */
TEST(a_row_names_the_answer_that_moved_it)
{
    const char *options = "set=world.caladan.spice=5 set=revival.price=1 set=world.ix.spice=0";
    ck_assert_str_eq(RUN(dunelog_diff, .text = INVASION("g"), .options = options).rows,
                     "g 5 1 collection receipts harkonnen caladan amount 2 5 world.caladan.spice "
                     "occupation changed\n");
    ck_assert_str_eq(changes("revivals", FOURTH, options), "atreides cost 2 1 revival.price\n");
}

/* A fare is in no other view. Any other posting is listed only where there are accounts. */
TEST(postings_are_listed_where_they_add_something)
{
    const char *fare = "game g advanced atreides,harkonnen\nposition 1 shipment\n"
                       "shipment harkonnen karama=true paid=6 / giedi_prime caladan 6\n";
    ck_assert_str_eq(changes("postings", fare, "set=shipment.world_half_rate=shared"),
                     "harkonnen due 6 3 shipment.world_half_rate\n");
    ck_assert_str_eq(
        summed("spice", "faction net prices", fare, "set=shipment.world_half_rate=shared"),
        "harkonnen 3 -3\n");
    const char *counted = INVASION("g") "purse atreides 0\n";
    ck_assert_str_eq(
        changes("postings", counted, "set=world.caladan.spice=5"),
        "harkonnen due 2 5 world.caladan.spice\nharkonnen paid 2 5 world.caladan.spice\n");
}

/* An amount that only some readings give is a doubt, though a complete log pays none of it. */
TEST(an_unpaid_doubt_is_counted)
{
    const char *log = "game g advanced guild,atreides complete=true\n"
                      "position 2 shipment\n"
                      "shipment atreides paid=2 / caladan junction 2\nend\n";
    ck_assert_str_eq(summed("doubt", "count", log, "set=shipment.homeworld_fee=unresolved"), "1\n");
}

/* The same answer again, or a rate or limit that binds nobody, is no difference. */
TEST(a_rate_or_limit_alone_is_left_out)
{
    const char *log = INVASION("g") "phase 2 revival\nrevival atreides 1\n";
    ck_assert_str_eq(changes(NULL, log, "to=standard"), "");
    ck_assert_str_eq(changes(NULL, log, "set=revival.limit=5 set=revival.free_rate.atreides=3"),
                     "");
}

/* A receipt that goes to another faction is one row removed and one added. */
TEST(a_recipient_may_change)
{
    const char *options = "set=occupation.advanced=first-qualifier world=caladan";
    ck_assert_str_eq(changes("receipts", REPLACED, options),
                     "fremen amount 2 - occupation.advanced\n"
                     "harkonnen amount - 2 occupation.advanced\n");
    ck_assert_str_eq(summed("spice", "faction net", REPLACED, options), "harkonnen 2\nfremen -2\n");
}

/* Where it takes two answers to move a value, or either would do, both are named. */
TEST(a_change_may_have_several_causes)
{
    ASSERT_HAS(changes("receipts", REPLACED,
                       "set=occupation.advanced=first-qualifier set=world.caladan.spice=5 "
                       "set=revival.price=1"),
               "fremen amount 2 - occupation.advanced\n"
               "harkonnen amount - 5 occupation.advanced, world.caladan.spice\n");
    ck_assert_str_eq(changes("audit", FOURTH,
                             "set=revival.limit=4 set=revival.low_limit=plus-one "
                             "set=world.ix.spice=0"),
                     "atreides verdict illegal - revival.low_limit, revival.limit\n");
}

/* A game's own rules include its rulings, on either side; --to replaces those too. */
TEST(rulings_are_part_of_a_games_own_rules)
{
    const char *log =
        INVASION("g") "ruling set=world.caladan.spice:5,revival.price:1\nphase 2 collection\n";
    ck_assert_str_eq(changes("receipts", log, "to=standard"),
                     "harkonnen amount 5 2 world.caladan.spice\n");
    ck_assert_str_eq(changes("receipts", log, "from=standard"),
                     "harkonnen amount 2 5 world.caladan.spice\n");
    ck_assert_str_eq(changes("receipts", log, "set=world.caladan.spice=5"),
                     "harkonnen amount 2 5 world.caladan.spice\n");
    ck_assert_str_eq(summed("answer", "question before after games", log, "to=standard"),
                     "world.caladan.spice 5 2 1\nrevival.price 1 2 0\n");
}

/* A dearer revival costs its payer once, though Tleilaxu receive it. */
TEST(a_price_counts_against_its_payer)
{
    const char *log =
        "game g advanced atreides,tleilaxu\nposition 1 revival rest=tanks / atreides caladan 9\n"
        "revival atreides 3\n";
    ck_assert_str_eq(summed("spice", "faction net income prices", log, "set=revival.price=5"),
                     "tleilaxu 3 3 0\natreides -3 0 3\n");
}

/* A fee that goes to Guild instead of the bank costs the shipper nothing more; a half rate saves.
 */
TEST(a_fee_is_paid_whoever_receives_it)
{
    const char *log = "game g advanced atreides,harkonnen,guild\nphase 1 shipment\n"
                      "shipment harkonnen paid=6 karama=true / giedi_prime caladan 6\n"
                      "shipment atreides paid=4 / caladan junction 4\n";
    ck_assert_str_eq(summed("spice", "faction net", log, "set=shipment.homeworld_fee=guild"),
                     "guild 4\n");
    ck_assert_str_eq(summed("spice", "faction net", log, "set=shipment.world_half_rate=shared"),
                     "harkonnen 3\n");
}

/* Spice that falls into doubt is neither lost nor won. */
TEST(what_is_unresolved_is_kept_apart)
{
    const char *options = "set=occupation.advanced=undisputed world=caladan";
    ck_assert_str_eq(summed("spice", "faction net in_doubt", REPLACED, options), "fremen 0 2\n");
    ck_assert_str_eq(summed("doubt", "count", REPLACED, options), "1\n");
}

/* A play becomes legal or illegal with its rule; one that still breaks another does neither. */
TEST(plays_become_legal_or_illegal)
{
    const char *columns = "change seq faction rule";
    ck_assert_str_eq(summed("play", columns, FOURTH, "set=revival.limit=4"),
                     "newly_legal 7 atreides revival.limit\n");
    ck_assert_str_eq(summed("play", columns, FOURTH, "from=treachery-online to=standard"),
                     "newly_illegal 7 atreides revival.limit\n");
    ck_assert_str_eq(
        summed("play", columns, INVASION("g") "revival atreides 4\n", "set=revival.limit=4"), "");
    ASSERT_HAS(summed("note", "text", FOURTH, "set=revival.limit=4"), "held fixed");
}

/* Events added to the newer log shift nothing, and a ruling that moved is all that shows. */
TEST(a_base_is_matched_by_meaning)
{
    test_write("old.dune", INVASION("g") CALADAN_PAYS(
                               2) "phase 2 revival\nrevival atreides 1\nrevival atreides 1\n");
    const char *shifted =
        "game g advanced atreides,harkonnen,fremen\nnote \"new\"\nphase 1 storm\n"
        "phase 1 shipment\nshipment harkonnen / giedi_prime caladan 6\nphase 1 battle\n"
        "forces battle place=caladan / atreides caladan tanks 20\nphase 1 collection\n"
        "%sphase 2 revival\nrevival atreides 1\nnote \"again\"\nrevival atreides 1\n";
    ck_assert_str_eq(changes(NULL, test_format(shifted, CALADAN_PAYS(2)), "base=old.dune"), "");
    ck_assert_str_eq(changes(NULL, test_format(shifted, CALADAN_PAYS(3)), "base=old.dune"),
                     "audit harkonnen verdict - wrong -\n");
}

/* With other logs and other rules at once, only what the rules moved names a question. */
TEST(a_base_and_a_rule_are_told_apart)
{
    test_write("old.dune", INVASION("g") "phase 2 revival\nrevival atreides 1\n");
    const char *log = INVASION("g") "phase 2 revival\nrevival atreides 2\n";
    const char *rows = changes(NULL, log, "base=old.dune set=world.caladan.spice=5");
    ASSERT_HAS(rows, "receipts harkonnen amount 2 5 world.caladan.spice\n");
    ASSERT_HAS(rows, "revivals atreides normal 1 2 -\n");
}

/* A game on one side only is reported, but not one that the other side refused. A store is a base.
 */
TEST(games_on_one_side_are_reported)
{
    RUN(dunelog_import, .text = INVASION("both") INVASION("gone") INVASION("broken"));
    ck_assert_int_eq(rename("dunelog.store", "old.store"), 0);
    struct outcome outcome =
        RUN(dunelog_diff, .options = "base=old.store", .columns = "game view change",
            .text = INVASION("new") INVASION("both") INVASION("broken") "revival fremen 1\n");
    ck_assert_str_eq(outcome.rows, "new game added\ngone game removed\n");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
}
