/* What fails an audit, and the baseline. */
#include "tests/replay/games.h"

#define FAULTY INVASION("g") CALADAN_PAYS(3)
#define KNOWN_JSON                                                                                 \
    "{\"game\":\"g\",\"seq\":6,\"turn\":1,\"phase\":\"collection\",\"verdict\":\"wrong\","         \
    "\"rule\":\"receipt.occupation\",\"faction\":\"harkonnen\",\"world\":\"caladan\"}"
#define CSV_HEADER "game,turn,phase,verdict,rule,faction,world,message\r\n"

/* Atreides, with their counters in the Tanks, overpay in Revival. */
#define REVIVALS(first, second)                                                                    \
    INVASION("g")                                                                                  \
    "phase 2 revival\nrevival atreides 1 paid=" #first "\nrevival atreides 1 paid=" #second "\n"
#define PRICE_JSON(recorded)                                                                       \
    "{\"game\":\"g\",\"turn\":2,\"phase\":\"revival\",\"verdict\":\"wrong\",\"faction\":"          \
    "\"atreides\","                                                                                \
    "\"rule\":\"revival.price\",\"reason\":null,\"derived\":0,\"recorded\":" #recorded "}\n"

static struct outcome against(const char *baseline, const char *log)
{
    test_write("known", baseline);
    return RUN(dunelog_audit, .text = log, .options = "baseline=known", .columns = "seq verdict");
}

/* A fault is found at its line; for a corrected event, at the correction's. */
TEST(a_fault_names_its_line)
{
    struct outcome outcome = RUN(dunelog_audit, .text = "# spring\n" FAULTY,
                                 .columns = "seq verdict recorded derived file line");
    ck_assert_int_eq(outcome.status, DUNELOG_FOUND);
    ck_assert_str_eq(outcome.rows, "6 wrong 3 2 text 8\n");
    ck_assert_str_eq(RUN(dunelog_audit, .text = FAULTY "correction 6 \"so\" : " CALADAN_PAYS(4),
                         .columns = "seq recorded line")
                         .rows,
                     "6 4 8\n");
    ck_assert_int_eq(RUN(dunelog_audit, .text = FAULTY, .options = "world=giedi").status,
                     DUNELOG_OK);
}

/* Neither an unresolved row nor a missing `end` fails, until it is asked to. */
TEST(strictness_is_asked_for)
{
    const char *open = INVASION("g") "phase 2 shipment\nshipment harkonnen / caladan arrakis 1\n";
    ck_assert_str_eq(RUN(dunelog_audit, .text = open, .columns = "verdict").rows, "unresolved\n");
    ck_assert_int_eq(RUN(dunelog_audit, .text = open).status, DUNELOG_OK);
    ck_assert_int_eq(RUN(dunelog_audit, .text = open, .options = "fail-on=unresolved").status, 1);

    struct outcome unfinished = RUN(dunelog_audit, .text = INVASION("g"), .options = "require-end");
    ck_assert_int_eq(unfinished.status, DUNELOG_FOUND);
    ck_assert_str_eq(unfinished.problems,
                     "game `g` has no `end`: it stops in turn 1, collection\n");
    ck_assert_int_eq(
        RUN(dunelog_audit, .text = INVASION("g") "end\n", .options = "require-end").status, 0);
}

/* A game that `at` cuts short is not said to lack its `end`. */
TEST(an_end_is_not_required_of_a_moment)
{
    struct outcome outcome =
        RUN(dunelog_audit, .text = INVASION("g") "end\n", .options = "require-end at=2");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ASSERT_HAS(outcome.problems, "takes no option `at`");
}

static const char *const forms[] = {
    KNOWN_JSON "\n",
    "# to be mended\n" KNOWN_JSON "\n// no more\n",
    "\xef\xbb\xbf\n[\n  " KNOWN_JSON "\n]",
    ("{\n \"game\": \"g\", \"turn\": 1.0, \"phase\": \"collection\", \"message\": \"} \\\" {\",\n"
     " \"verdict\": \"wrong\", \"rule\": \"receipt.occupation\",\n"
     " \"faction\": \"harkonnen\", \"world\": \"caladan\"\n}\n"),
    CSV_HEADER "g,1,collection,wrong,receipt.occupation,harkonnen,caladan,\"a, \"\"b\"\"\nc\"\r\n",
    "  " KNOWN_JSON ",\n]\n",
    "[\n" KNOWN_JSON ",\n",
    "[,]][[\n," KNOWN_JSON "]",
    ("\"Known\nfaults\"\tof 12\" "
     "maps\ngame\tturn\tphase\tverdict\trule\tfaction\tworld\t\"our\nnote\"\n"
     "g\t1\tcollection\twrong\treceipt.occupation\tharkonnen\tcaladan\ta \"known\" one\n"),
    ("Known faults;;\n\nWorld;Game;Turn;Phase;Verdict;Rule;Faction\n;;;\n"
     "Caladan; \"g\" ;1.0;Collection;WRONG;receipt.occupation;Harkonnen"),
};

/* A known fault, in any form, is excused even when an added event has moved it. */
TEST_LOOP(a_baseline_matches_by_meaning, LENGTH(forms))
{
    struct outcome outcome = against(forms[_i], INVASION("g") "note \"new\"\n" CALADAN_PAYS(3));
    ck_assert_str_eq(outcome.problems, "");
    ck_assert_str_eq(outcome.rows, "");
    ck_assert_int_eq(outcome.status, DUNELOG_OK);
}

/* The same fault in another turn or game is new, and so is every fault against an empty baseline.
 */
TEST(only_new_faults_fail)
{
    ck_assert_str_eq(against(KNOWN_JSON, FAULTY "phase 2 collection\n" CALADAN_PAYS(3)).rows,
                     "8 wrong\n");
    ck_assert_int_eq(against(KNOWN_JSON, INVASION("h") CALADAN_PAYS(3)).status, DUNELOG_FOUND);
    ck_assert_int_eq(against("", FAULTY).status, DUNELOG_FOUND);
    ck_assert_int_eq(against(CSV_HEADER, FAULTY).status, DUNELOG_FOUND);
    struct outcome mended = against(KNOWN_JSON, INVASION("g") CALADAN_PAYS(2));
    ck_assert_int_eq(mended.status, DUNELOG_OK);
    ASSERT_HAS(mended.problems, "1 row of the baseline no longer occurs");
}

/* One row excuses one fault, and of two alike it is the one with its values. */
TEST(a_baseline_is_a_multiset)
{
    ck_assert_str_eq(against(PRICE_JSON(5), REVIVALS(4, 5)).rows, "7 wrong\n");
    ck_assert_str_eq(against(PRICE_JSON(4), REVIVALS(4, 5)).rows, "8 wrong\n");
    ck_assert_str_eq(against(PRICE_JSON(4) PRICE_JSON(4), REVIVALS(4, 5)).rows, "");
}

static const char *const changes[][3] = {
    {PRICE_JSON(4) PRICE_JSON(5), REVIVALS(5, 4), ""},
    {PRICE_JSON(4.0) PRICE_JSON("5"), REVIVALS(4, 5), ""},
    {KNOWN_JSON, INVASION("g") CALADAN_PAYS(300), ""},
    {PRICE_JSON(3) PRICE_JSON(5), REVIVALS(5, 300),
     "game `g`, seq 8: the baseline knows this `revival.price`, but `recorded` went from 3 to "
     "300\n"},
    {PRICE_JSON(5) PRICE_JSON(3), REVIVALS(300, 5),
     "game `g`, seq 7: the baseline knows this `revival.price`, but `recorded` went from 3 to "
     "300\n"},
    {"game,turn,phase,verdict,rule,faction,world,recorded,derived\n"
     "g,1,collection,wrong,receipt.occupation,harkonnen,caladan,3,\n",
     FAULTY,
     "game `g`, seq 6: the baseline knows this `receipt.occupation`, but `derived` went from "
     "nothing to 2\n"},
};

/* A known fault whose values have changed is remarked on, and fails if that is asked for. */
TEST_LOOP(a_known_fault_may_change, LENGTH(changes))
{
    struct outcome outcome = against(changes[_i][0], changes[_i][1]);
    ck_assert_str_eq(outcome.problems, changes[_i][2]);
    ck_assert_str_eq(outcome.rows, "");
    ck_assert_int_eq(outcome.status, DUNELOG_OK);
    outcome = RUN(dunelog_audit, .text = changes[_i][1],
                  .options = "baseline=known fail-on=unresolved,changed");
    ck_assert_int_eq(outcome.status, *changes[_i][2] ? DUNELOG_FOUND : DUNELOG_OK);
}

static const struct {
    const char *options;
    int status;
} levels[] = {
    {"", DUNELOG_OK},
    {"fail-on=unresolved,changed", DUNELOG_OK},
    {"fail-on=unchecked", DUNELOG_FOUND},
    {"fail-on=fault,unchecked,unresolved", DUNELOG_FOUND},
    {"fail-on=unchecked fail-on=fault", DUNELOG_OK},
    {"fail-on=unchecked at=1", DUNELOG_OK},
    {"fail-on=unchecked faction=guild turn=2 world=junction", DUNELOG_FOUND},
    {"fail-on=unchecked faction=ecaz", DUNELOG_OK},
    {"fail-on=unchecked turn=1", DUNELOG_OK},
};

/* A skipped check has no row, and fails only if that is asked for: from stored rows too. */
TEST_LOOP(a_skipped_check_fails_on_request, LENGTH(levels))
{
    const char *log =
        "game g basic guild,ecaz\nphase 2 storm\nforces edit / guild junction tanks 1\n";
    struct outcome outcome = RUN(dunelog_audit, .text = log, .options = levels[_i].options);
    ck_assert_int_eq(outcome.status, levels[_i].status);
    ck_assert_str_eq(outcome.rows, "");
    ck_assert_int_eq(RUN(dunelog_import, .text = log).status, DUNELOG_OK);
    ck_assert_int_eq(RUN(dunelog_rebuild, .options = "all").status, DUNELOG_OK);
    ck_assert_int_eq(RUN(dunelog_audit, .targets = "g", .options = levels[_i].options).status,
                     levels[_i].status);
}

/* The apostrophe that keeps an id from being a formula is no part of it. */
TEST(a_guarded_id_is_read_back)
{
    ck_assert_int_eq(against(CSV_HEADER
                             "'-g,1,collection,wrong,receipt.occupation,harkonnen,caladan,",
                             INVASION("\"-g\"") CALADAN_PAYS(3))
                         .status,
                     DUNELOG_OK);
}

static const char *const refusals[][2] = {
    {"seq turn verdict\n 6 1 wrong\n", "known:1: this is no baseline"},
    {KNOWN_JSON "\n{\"type\":\"end\"}\n", "known:2: this row has no `game`"},
    {KNOWN_JSON "\n{\"game\":\"g\",", "known:2: the file ends inside this row"},
    {KNOWN_JSON "\n{\"game\":\"g", "known:2: this row is cut short"},
    {KNOWN_JSON "\n{\"game\":\"g\",\n\"turn\" 1}", "known:2: bad JSON at line 3"},
    {"{\"game\":\"g\",\"game\":\"h\"}", "has a key twice"},
    {"[" KNOWN_JSON "\n" KNOWN_JSON "\n{}]", "known:3: this row has no `game`"},
    {KNOWN_JSON "\n7\n", "known:2: this is no baseline"},
    {CSV_HEADER "g,1,,wrong,r,,,\"open\n\n", "known:2: the file ends inside this row"},
    {CSV_HEADER "g,1,,wrong,r,,,\"a, b\ng,2,,wrong,r,,,\"c, d\"\n", "known:2: a quote in this row"},
    {CSV_HEADER "g,1,,wrong,r,,,\"a\"!\ng,2,,wrong,r,,,\"c\"\n", "known:2: a quote in this row"},
    {CSV_HEADER "g,one,,wrong,r,,,\n", "known:2: `one` is no turn"},
    {CSV_HEADER "g,1,,wrnog,r,,,\n", "did you mean `wrong`?"},
};

/* What is no baseline is refused before any game is audited. */
TEST_LOOP(a_bad_baseline_is_refused, LENGTH(refusals))
{
    struct outcome outcome = against(refusals[_i][0], FAULTY);
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(outcome.rows, "");
    ASSERT_HAS(outcome.problems, refusals[_i][1]);
}
