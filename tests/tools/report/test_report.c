/* The report as a program calls it: on bytes, with no command line, store or file. */
#include <unistd.h>

#include "tests/support/test.h"
#include "tools/report/report.h"

#define BYTES(name, text)                                                                          \
    {                                                                                              \
        name, text, sizeof(text) - 1                                                               \
    }

static const struct report_target logs[] = {
    BYTES("bad.dune", "game bad basic atreides,nobody\n"),
    BYTES("one.dune", "game one basic atreides,guild title=\"<b>\"\nphase 1 storm\n"
                      "occupier caladan guild\n"),
    BYTES("two.dune", "game two basic atreides,guild\n"),
};

static struct buffer page;
static int problems;

static void count_problem(void *context, int status, const char *message)
{
    (void)status;
    ck_assert_str_ne(message, "");
    ++*(int *)context;
}

static int make(struct report report)
{
    ck_assert_int_eq(dunelog_open(&report.ledger, "store"), DUNELOG_OK);
    report.on_problem = count_problem;
    report.context = &problems;
    int status = report_make(&report, &page);
    dunelog_close(report.ledger);
    ck_assert_int_ne(access("store", F_OK), 0);
    return status;
}

static void expect_in_page(const char *part)
{
    EXPECT(strstr(buffer_text(&page), part), "the page lacks %s", part);
}

/* A page never says that every play was checked when some were not. */
TEST(skipped_checks_are_counted_and_listed)
{
    const char *text = test_read(TEST_ROOT "/tests/typed/purse-not-checked.dune", NULL);
    struct report_target games[] = {
        {"typed.dune", text, strlen(text)},
        BYTES("edit.dune", "game e basic ecaz,guild\nhand ecaz 9 exempt=<b>\n")};
    for (size_t count = 1; count <= LENGTH(games); count++) {
        buffer_clear(&page);
        ck_assert_int_eq(make((struct report){.targets = games, .target_count = count}),
                         DUNELOG_OK);
        expect_in_page("No fault in what was checked");
        expect_in_page(test_format("Not checked</a>: %zu points", 2 + count));
        expect_in_page("<code>purse.afford</code> needs");
        ck_assert_ptr_null(strstr(buffer_text(&page), "Every play"));
    }
    expect_in_page("&lt;b&gt;");
}

TEST(one_game)
{
    ck_assert_int_eq(make((struct report){.targets = &logs[1], .target_count = 1}), DUNELOG_OK);
    expect_in_page("<h1>&lt;b&gt;</h1>");
    expect_in_page("<h2>1 fault</h2>");
    expect_in_page("</html>");
    ck_assert_int_eq(problems, 0);
}

static void make_of(const char *log)
{
    struct report_target target = {"typed.dune", log, strlen(log)};
    buffer_clear(&page);
    ck_assert_int_eq(make((struct report){.targets = &target, .target_count = 1}), DUNELOG_OK);
}

#define SHIPPED                                                                                    \
    "game a basic atreides,harkonnen\npurse harkonnen 10\nphase 1 storm\nphase 1 shipment\n"       \
    "shipment harkonnen / giedi_prime caladan 6\n"

TEST(purses_are_charted_where_they_are_counted)
{
    make_of(SHIPPED);
    expect_in_page("d=\"M0.000 0V-10H91.667V-4H100.000V0\"");
    expect_in_page("Ends with <b>4</b>. Fullest with <b>10</b>");
    expect_in_page("The log does not count this purse.");
    expect_in_page("purses are secret");
    make_of(SHIPPED "end winners=harkonnen");
    expect_in_page("won by Harkonnen.");
    ck_assert_ptr_null(strstr(buffer_text(&page), "secret"));
    make_of("game a basic atreides,guild");
    ck_assert_ptr_null(strstr(buffer_text(&page), "#purses"));
}

TEST(battles_are_a_table)
{
    make_of("game a advanced atreides,harkonnen\nphase 1 shipment\n"
            "shipment harkonnen / giedi_prime caladan 6\nphase 1 battle\n"
            "battle caladan / harkonnen / atreides\nplan harkonnen 2.5 leader=5 weapon=poison\n"
            "plan atreides 0 leader=1\n");
    expect_in_page("<a href=\"#e4\">Caladan</a></td><td><b>Harkonnen</b> <small>7.5</small></td>"
                   "<td>Atreides <small>2</small></td><td>Harkonnen</td><td class=\"n\">1</td>");
    make_of(SHIPPED "phase 1 battle\nbattle caladan / harkonnen / atreides\nwinner atreides");
    expect_in_page("<td>Atreides <small>as recorded</small></td>");
}

TEST(what_was_done_by_hand_is_listed)
{
    make_of(SHIPPED);
    expect_in_page("The log has no edit");
    make_of(SHIPPED "forces edit / atreides caladan tanks 1\nnote <i>\ncorrection 4 slip");
    const char *start = strstr(buffer_text(&page), "id=\"by-hand\"");
    const char *section = test_format("%.*s", (int)(strstr(start, "</section>") - start), start);
    EXPECT(strstr(section, "Atreides lost 1 counter") && strstr(section, "&lt;i&gt;") &&
               strstr(section, "slip") && !strstr(section, "#e1\""),
           "%s", section);
}

TEST(an_archive_lists_its_games_and_charts_them)
{
    make_of(SHIPPED "end winners=harkonnen\ngame b advanced harkonnen,guild title=<b>");
    expect_in_page("<code>a</code><small>Basic: Atreides and Harkonnen</small></th><td>Harkonnen<");
    expect_in_page("<code>b</code><small>&lt;b&gt;</small>");
    expect_in_page("<td>No end in the log");
    expect_in_page(
        "Harkonnen</th><td class=\"bar\"><div><i class=\"first\" style=\"width:50.000%\">");
    expect_in_page("<b>1?</b></td><td class=\"n second-figure\">of 2");
}

TEST(whole_reaches_another_programs_file)
{
    struct report_target archive = {.name = TEST_ROOT "/tests/fixtures/dunebot-archive.jsonl"};
    struct report_option whole = {.name = "whole"};
    for (size_t count = 0; count < 2; count++) {
        buffer_clear(&page);
        make((struct report){
            .targets = &archive, .target_count = 1, .options = &whole, .option_count = count});
        ck_assert_int_eq(strstr(buffer_text(&page), "id=\"purses\"") != NULL, count);
    }
}

/* A bad game is said once, keeps no other out, and is owned up to. */
TEST(archive_with_a_bad_game)
{
    ck_assert_int_eq(make((struct report){.targets = logs, .target_count = 3}), DUNELOG_BAD_INPUT);
    expect_in_page("An archive of 2 games");
    expect_in_page("Left out: 1 game");
    ck_assert_int_eq(problems, 1);
}

static int make_with(struct report_option option)
{
    return make((struct report){
        .targets = &logs[1], .target_count = 1, .options = &option, .option_count = 1});
}

TEST(change_of_rules)
{
    ck_assert_int_eq(make_with((struct report_option){"set", "world.kaitain.spice=9"}), DUNELOG_OK);
    expect_in_page("The change leaves this game alone");
}

static const struct report_option bad_options[] = {{"turn", "1"}, {"jobs", "many"}, {"to", NULL}};

/* An option that the page would not honour gives one problem and no page. */
TEST_LOOP(bad_option, LENGTH(bad_options))
{
    ck_assert_int_eq(make_with(bad_options[_i]), DUNELOG_BAD_INPUT);
    ck_assert_uint_eq(page.size, 0);
    ck_assert_int_eq(problems, 1);
}

static int stop(void *context, uint64_t done, uint64_t total)
{
    (void)context, (void)done, (void)total;
    return 1;
}

/* Half an audit must not pass for a whole one. */
TEST(stopped_report_has_no_page)
{
    struct report report = {.targets = &logs[1], .target_count = 2, .on_progress = stop};
    ck_assert_int_eq(make(report), DUNELOG_FAILED);
    ck_assert_uint_eq(page.size, 0);
}
