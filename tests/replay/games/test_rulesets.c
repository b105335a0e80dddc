/* Ruleset files, stored names, and games that name them. */
#include <sys/stat.h>
#include <unistd.h>

#include "replay/games/rulesets.h"
#include "tests/replay/games.h"

#define HOUSE "[world.caladan]\nspice = 5\n"

static const char *caladan_under(const char *targets, const char *options)
{
    struct outcome outcome =
        RUN_WITH(dunelog_show, "receipts", .targets = targets,
                 .options = test_format("world=caladan %s", options), .columns = "amount");
    return outcome.status == DUNELOG_OK ? outcome.rows : outcome.problems;
}

/* The first release's file keeps its name, its answers and its digest. */
TEST(the_fixture_keeps_its_meaning)
{
    struct outcome added =
        RUN_WITH(dunelog_rules_add, TEST_ROOT "/tests/fixtures/rulesets/league.ini",
                 .columns = "name status digest");
    ck_assert_str_eq(added.rows, "Arrakeen League added 199b9b94b563c867df48db42d1af5062\n");

    dunelog *ledger = NULL;
    struct answers answers;
    struct error error;
    struct buffer text = {0};
    ck_assert_int_eq(dunelog_open(&ledger, NULL), DUNELOG_OK);
    ck_assert_int_eq(rulesets_resolve(ledger, "Arrakeen League", &answers, &error), STATUS_OK);
    ruleset_write(&answers, &text);
    ck_assert_str_eq(buffer_text(&text), "revival.free_rate.choam=1\n"
                                         "revival.limit=4\n"
                                         "revival.low_limit=plus-one\n"
                                         "revival.recruits_rate=unresolved\n"
                                         "world.caladan.spice=5\n"
                                         "world.giedi_prime.spice=3\n"
                                         "world.tupile.high=9\n");
    buffer_free(&text);
    dunelog_close(ledger);
}

/* The name is --name's, else the file's own, else its stem. */
TEST(a_name_comes_from_the_option_the_file_or_its_stem)
{
    test_write("house.v2.ini", HOUSE);
    test_write("named.ini", "name = club\n" HOUSE);
    ck_assert_str_eq(RUN_WITH(dunelog_rules_add, "./house.v2.ini", .columns = "name").rows,
                     "house.v2\n");
    ck_assert_str_eq(RUN_WITH(dunelog_rules_add, "named.ini", .columns = "name").rows, "club\n");
    RUN_WITH(dunelog_rules_add, "named.ini", .options = "name=league");
    ASSERT_HAS(RUN(dunelog_rules_list, .columns = "name status").rows,
               "club stored\nhouse.v2 stored\nleague stored\n");
}

/* The same answers again are no error, however they are written; other answers are a conflict. */
TEST(a_name_never_changes_its_answers)
{
    test_write("game.dune", INVASION("g"));
    test_write("house.ini", HOUSE);
    ck_assert_str_eq(RUN_WITH(dunelog_rules_add, "house.ini", .columns = "status").rows, "added\n");
    test_write("house.ini", "revival.limit = 3\nworld.caladan.spice = 5\n");
    ck_assert_str_eq(RUN_WITH(dunelog_rules_add, "house.ini", .columns = "status").rows,
                     "unchanged\n");
    test_write("house.ini", "world.caladan.spice = 6\n");
    struct outcome again = RUN_WITH(dunelog_rules_add, "house.ini");
    ck_assert_int_eq(again.status, DUNELOG_BAD_INPUT);
    ASSERT_HAS(again.problems, "`house` answers `world.caladan.spice` with `5`, not `6`");
    ck_assert_str_eq(caladan_under("game.dune", "rules=house"), "5\n");
    ck_assert_str_eq(caladan_under("game.dune", "rules=house.ini"), "6\n");
}

/* A file that was saved empty by mistake does not use up its name. */
TEST(an_empty_file_takes_no_name)
{
    test_write("house.ini", "; to be written\n");
    ASSERT_HAS(RUN_WITH(dunelog_rules_add, "house.ini").problems, "house.ini: it gives no answer");
}

/* A built-in name is taken too, in any letter case, and trying it creates no store. */
TEST(built_in_names_are_taken)
{
    test_write("house.ini", HOUSE);
    test_write("publisher.ini", "extends = publisher\n");
    ASSERT_HAS(RUN_WITH(dunelog_rules_add, "house.ini", .options = "name=Standard").problems,
               "conflict: the built-in ruleset");
    ASSERT_HAS(RUN_WITH(dunelog_rules_add, "house.ini", .options = "name=dunelog-next").problems,
               "kept for built-in ones");
    ck_assert_str_eq(RUN_WITH(dunelog_rules_add, "publisher.ini", .columns = "status").rows,
                     "unchanged\n");
    ck_assert_int_ne(access("dunelog.store", F_OK), 0);
}

/* `extends` takes a stored name, or a file from the folder of the one that says it; the nearest
 * answer wins, even where it is `standard`'s. */
TEST(extends_follows_names_and_files)
{
    test_write("game.dune", INVASION("g"));
    test_write("house.ini", HOUSE);
    RUN_WITH(dunelog_rules_add, "house.ini");
    ck_assert_int_eq(mkdir("rules", 0777), 0);
    test_write("rules/middle.ini", "extends = house\n");
    test_write("rules/top.ini", "extends = middle.ini\n");
    test_write("back.ini", "world.caladan.spice = 2\nextends = rules/top.ini\n");
    ck_assert_str_eq(caladan_under("game.dune", "rules=rules/top.ini"), "5\n");
    ck_assert_str_eq(caladan_under("game.dune", "rules=back.ini"), "2\n");
}

/* A circle, a chain past the limit and an unknown base are each refused where they are written. */
TEST(extends_has_limits)
{
    test_write("a.ini", "extends = b.ini\n");
    test_write("b.ini", "\nextends = ./a.ini\n");
    ASSERT_HAS(RUN_WITH(dunelog_rules_show, "a.ini").problems, "b.ini:2: `extends` goes round");
    test_write("c.ini", "extends = publishr\n");
    ASSERT_HAS(RUN_WITH(dunelog_rules_show, "c.ini").problems,
               "c.ini:1: no ruleset or file `publishr`; did you mean `publisher`?");
    test_write("0.ini", HOUSE);
    for (int depth = 1; depth <= LIMIT_EXTENDS + 1; depth++)
        test_write(test_format("%d.ini", depth), test_format("extends = %d.ini\n", depth - 1));
    ck_assert_int_eq(RUN_WITH(dunelog_rules_show, test_format("%d.ini", LIMIT_EXTENDS)).status, 0);
    ASSERT_HAS(RUN_WITH(dunelog_rules_show, test_format("%d.ini", LIMIT_EXTENDS + 1)).problems,
               "past the limit of 16");
}

/* Notepad's UTF-16 with CRLF reads like any other file. */
TEST(a_file_from_notepad_is_read)
{
    const char *text = "[world.caladan]\r\nspice = 5\r\n";
    char wide[128] = "\xff\xfe";
    for (size_t i = 0; text[i] != '\0'; i++)
        wide[2 + 2 * i] = text[i];
    test_write_bytes("house.ini", wide, 2 + 2 * strlen(text));
    test_write("game.dune", INVASION("g"));
    ck_assert_str_eq(caladan_under("game.dune", "rules=house.ini"), "5\n");
}

/* A game under an unknown ruleset imports, asks for --rules, and means something once it is added.
 */
TEST(an_unknown_ruleset_asks_for_rules)
{
    ck_assert_int_eq(RUN(dunelog_import, .text = INVASION_UNDER("g", "rules=house")).status, 0);
    ASSERT_HAS(caladan_under("g", ""), "unknown ruleset `house`; choose one with option `rules`");
    ck_assert_str_eq(caladan_under("g", "rules=standard"), "2\n");
    test_write("house.ini", HOUSE);
    RUN_WITH(dunelog_rules_add, "house.ini");
    ck_assert_str_eq(caladan_under("g", ""), "5\n");
}

/* An export carries the ruleset that a ruling names: as a file with no store, and into another
 * store, but not past other answers under that name. */
TEST(a_users_ruleset_travels_with_the_game)
{
    test_write("house.ini", HOUSE);
    RUN_WITH(dunelog_rules_add, "house.ini");
    RUN(dunelog_import, .text = INVASION("g") "ruling rules=house\nphase 2 collection\n");
    test_write("export.jsonl", RUN(dunelog_export, .targets = "g").output);
    test_remove("dunelog.store");
    ck_assert_str_eq(caladan_under("export.jsonl", ""), "2\n5\n");
    RUN(dunelog_import, .targets = "export.jsonl");
    ck_assert_str_eq(caladan_under("g", ""), "2\n5\n");

    test_remove("dunelog.store");
    test_write("house.ini", "world.caladan.spice = 1\n");
    RUN_WITH(dunelog_rules_add, "house.ini");
    ASSERT_HAS(caladan_under("export.jsonl", ""), "conflict: the stored ruleset `house`");
}
