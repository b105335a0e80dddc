/* Stored rows are a cache: they serve only when current, and never change an answer. */
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "projections/rows/row_codec.h"
#include "replay/api/handle.h"
#include "replay/games/projector.h"
#include "tests/replay/games.h"

/* Rebuilds, and gives "REGENERATED CURRENT FAILED". */
static const char *rebuilt(const char *option, const char *value)
{
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    ck_assert_int_eq(dunelog_open(&ledger, NULL) | dunelog_request_new(&request, ledger),
                     DUNELOG_OK);
    if (option)
        ck_assert_int_eq(dunelog_request_set(request, option, value), DUNELOG_OK);
    dunelog_rebuild(request);
    const int64_t *counts = request->counts;
    const char *said = test_format("%d %d %d", (int)counts[COUNT_REGENERATED],
                                   (int)counts[COUNT_CURRENT], (int)counts[COUNT_REFUSED]);
    dunelog_request_free(request);
    dunelog_close(ledger);
    return said;
}

/* Every kept view of those targets, as one text. */
static const char *all_rows(const char *targets, const char *options)
{
    const char *rows =
        RUN(dunelog_audit, .targets = targets, .options = options,
            .columns = "game seq verdict rule faction world recorded derived message")
            .rows;
    FOR_EACH_BIT (view, STORED_VIEWS & ~BIT(VIEW_AUDIT))
        rows = test_format(
            "%s%s", rows,
            RUN_WITH(dunelog_show, views[view].name, .targets = targets, .options = options).rows);
    return rows;
}

/* Holds the stored games' rows against a fold of their export, which no stored row can serve. */
static void expect_fresh(const char *options)
{
    test_write("export.jsonl", RUN(dunelog_export, .options = "all").output);
    const char *fresh = all_rows("./export.jsonl", options);
    EXPECT(*fresh != '\0' && strcmp(all_rows(NULL, test_format("all %s", options)), fresh) == 0,
           "stored rows differ from a fold with '%s'", options);
}

static const char *const rule_options[] = {"", "rules=publisher", "rules=standard",
                                           "set=world.caladan.spice=5"};

/* Real games come back from their stored rows exactly, under each kind of rules. */
TEST_LOOP(the_corpus_comes_back_exactly, LENGTH(rule_options))
{
    RUN(dunelog_import, .targets = TEST_ROOT "/corpus");
    ck_assert_int_eq(RUN(dunelog_rebuild, .options = rule_options[_i]).status, DUNELOG_OK);
    expect_fresh(rule_options[_i]);
}

/* A second rebuild leaves the file as it was, and a game keeps its own rows and the latest others.
 */
TEST(a_second_rebuild_writes_nothing)
{
    RUN(dunelog_import, .text = INVASION("a") INVASION("b"));
    ck_assert_str_eq(rebuilt(NULL, NULL), "2 0 0");
    ck_assert_str_eq(rebuilt("rules", "publisher"), "2 0 0");
    size_t sizes[2];
    const char *before = test_read("dunelog.store/data.mdb", &sizes[0]);
    ck_assert_str_eq(rebuilt(NULL, NULL), "0 2 0");
    ck_assert_str_eq(rebuilt("rules", "publisher"), "0 2 0");
    const char *after = test_read("dunelog.store/data.mdb", &sizes[1]);
    ck_assert(sizes[0] == sizes[1] && memcmp(before, after, sizes[0]) == 0);

    ck_assert_str_eq(rebuilt("set", "revival.limit=4"), "2 0 0");
    ck_assert_str_eq(rebuilt("rules", "publisher"), "2 0 0");
    RUN(dunelog_import, .text = INVASION("a") "end\n");
    ck_assert_str_eq(rebuilt(NULL, NULL), "1 1 0");
}

/* A game that cannot be folded is named, and the others are still stored. */
TEST(a_failing_game_stops_no_other)
{
    RUN(dunelog_import, .text = INVASION("a") INVASION_UNDER("b", "rules=lost") INVASION("c"));
    struct outcome outcome = RUN(dunelog_rebuild);
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ASSERT_HAS(outcome.problems, "game `b`");
    ck_assert_str_eq(rebuilt(NULL, NULL), "0 2 1");
}

enum { MANY_GAMES = 3000 }; /* more than one commit holds */

/* Stops the process that rebuilds once something is committed, for the test to read and kill. */
static int pause_after_a_commit(void *request, uint64_t done, uint64_t total)
{
    (void)done;
    (void)total;
    return dunelog_request_count(request, "regenerated") > 0 ? raise(SIGSTOP) : 0;
}

static int rebuild_and_pause(dunelog_request *request)
{
    dunelog_request_on_progress(request, pause_after_a_commit, request);
    return dunelog_rebuild(request);
}

/* Readers get the right rows while a rebuild is half done and after it is killed, and the next one
 * does only what is left. */
TEST(a_killed_rebuild_resumes)
{
    struct buffer games = {0};
    for (int i = 0; i < MANY_GAMES; i++)
        buffer_format(&games, INVASION("g%d") "receipt occupation harkonnen %d world=caladan\n", i,
                      i);
    RUN(dunelog_import, .text = buffer_text(&games));
    buffer_free(&games);
    const char *folded = all_rows(NULL, "all");

    pid_t child = fork();
    if (child == 0)
        _exit(RUN(rebuild_and_pause, .options = "jobs=2").status);
    int state = 0;
    ck_assert(waitpid(child, &state, WUNTRACED) == child && WIFSTOPPED(state));
    bool was_right = strcmp(all_rows(NULL, "all"), folded) == 0;
    ck_assert(kill(child, SIGKILL) == 0 && waitpid(child, &state, 0) == child);
    ck_assert(was_right && strcmp(all_rows(NULL, "all"), folded) == 0);

    char *current = NULL;
    long left = strtol(rebuilt(NULL, NULL), &current, 10);
    ck_assert(left > 0 && left < MANY_GAMES && left + strtol(current, NULL, 10) == MANY_GAMES);
    ck_assert(strcmp(all_rows(NULL, "all"), folded) == 0);
}

enum flaw { NO_FLAW, OTHER_PROJECTOR, OTHER_RULES, OTHER_COUNT, OTHER_ROOT, CUT_SHORT, FLAW_COUNT };

/* Stores a receipt of 99 for game `g`, which no fold would give. */
static void plant_rows(int flaw)
{
    dunelog *ledger = NULL;
    struct store *store = NULL;
    struct projecting projecting;
    struct store_game game;
    struct error error;
    ck_assert_int_eq(dunelog_open(&ledger, NULL), DUNELOG_OK);
    ck_assert_int_eq(ledger_need_store(ledger, &store, &error), STATUS_OK);
    ck_assert_int_eq(store_find(store, "g", &game, &error), STATUS_OK);
    ck_assert_int_eq(projecting_open(&projecting, ledger, NULL, NULL, (struct moment){0}, &error),
                     0);
    struct store_stamp stamp = projecting_stamp(&projecting, &game);
    stamp.projector -= flaw == OTHER_PROJECTOR;
    stamp.rules[0] ^= flaw == OTHER_RULES;
    stamp.game.count -= flaw == OTHER_COUNT;
    stamp.game.root[0] ^= flaw == OTHER_ROOT;

    struct receipt_row receipt = {.world = PLACE_CALADAN, .amount = 99};
    struct projection projection = {
        .rows[VIEW_RECEIPTS] = {&views[VIEW_RECEIPTS], (char *)&receipt, 1, 1}};
    struct buffer bytes = {0};
    struct store_batch batch = {0};
    projection_encode(&projection, STORED_VIEWS, &bytes);
    ck_assert_int_eq(store_batch_rows(&batch, "g", STORE_OWN_RULES, &stamp, bytes.bytes,
                                      bytes.size - (flaw == CUT_SHORT), &error),
                     STATUS_OK);
    ck_assert_int_eq(store_commit(store, &batch, &error), STATUS_OK);
    store_batch_free(&batch);
    buffer_free(&bytes);
    dunelog_close(ledger);
}

/* Planted rows are served under the right stamp, which shows that stored rows are used at all. With
 * any part of it stale, such as the projector's version, they only cost a fold. */
TEST_LOOP(only_the_right_stamp_serves, FLAW_COUNT)
{
    RUN(dunelog_import, .text = INVASION("g"));
    plant_rows(_i);
    ck_assert_str_eq(RUN_WITH(dunelog_show, "receipts", .targets = "g", .options = "world=caladan",
                              .columns = "amount")
                         .rows,
                     _i == NO_FLAW ? "99\n" : "2\n");
    if (_i != CUT_SHORT)
        ck_assert_str_eq(rebuilt(NULL, NULL), _i == NO_FLAW ? "0 1 0" : "1 0 0");
}

static const char *appended_text;

static int append_to(dunelog_request *request, const char *game)
{
    return dunelog_append(request, game, appended_text, strlen(appended_text));
}

/* One step of play, of second thoughts, or of a change of rules. */
static const char *random_events(struct random *random, int turn)
{
    switch (random_below(random, 4)) {
    case 0:
        return test_format(
            "correction 2 \"recount\" : shipment harkonnen / giedi_prime caladan %d\n",
            1 + random_below(random, 19));
    case 1:
        return test_format("ruling set=world.caladan.spice:%d\n", random_below(random, 6));
    case 2:
        return "rewind 5\n";
    default:
        return test_format("phase %d collection\n" CALADAN_PAYS(2), turn);
    }
}

/* After each step of a seeded mix of imports, appends, corrections and rebuilds, the rows are a
 * fresh fold's. */
TEST_LOOP(any_mix_of_changes_reads_fresh, 3)
{
    struct random random = {(uint64_t)_i};
    int games = 0;
    for (int step = 0; step < 24; step++) {
        const char *options = rule_options[random_below(&random, LENGTH(rule_options))];
        int status = DUNELOG_OK;
        if (games == 0 || random_one_in(&random, 8)) {
            status = RUN(dunelog_import, .text = test_format(INVASION("g%d"), games++)).status;
        } else if (random_one_in(&random, 2)) {
            status = RUN(dunelog_rebuild, .options = options).status;
        } else {
            appended_text = random_events(&random, 2 + step);
            status = RUN_WITH(append_to, test_format("g%d", random_below(&random, games))).status;
        }
        ck_assert_int_eq(status, DUNELOG_OK);
        expect_fresh("");
        expect_fresh(options);
    }
}

/* The extremes of each kind of column survive, and so does a value that returns to nothing. */
TEST(the_codec_keeps_extremes)
{
    struct audit_row audit[] = {
        {.seq = INT32_MAX, .turn = NO_NUMBER, .recorded = value_number(-1), .message = ""},
        {.seq = -5, .recorded = value_text("none"), .derived = {VALUE_FLAG, 1, {0}}},
        {.derived = value_number(INT64_MAX), .message = "back"},
    };
    struct rows rows = {&views[VIEW_AUDIT], (char *)audit, LENGTH(audit), LENGTH(audit)};
    struct rows back = {.view = rows.view};
    struct buffer bytes = {0};
    rows_encode(&rows, &bytes);
    for (size_t size = 0; size <= bytes.size; size++) {
        struct cursor cursor = cursor_over(bytes.bytes, size);
        ck_assert(rows_decode(&back, &cursor) == (size == bytes.size));
    }
    ck_assert_uint_eq(back.count, rows.count);
    for (size_t i = 0; i < rows.count * rows.view->column_count; i++) {
        const struct column *column = &rows.view->columns[i / rows.count];
        ck_assert(values_equal(column_value(column, rows_at(&rows, i % rows.count)),
                               column_value(column, rows_at(&back, i % rows.count))));
    }
    rows_free(&back);
    buffer_free(&bytes);
}

/* The codec's fixed room holds every view, so a new column cannot outgrow it unnoticed. */
TEST(every_view_fits_the_codec)
{
    for (int view = 0; view < VIEW_COUNT; view++) {
        ck_assert_uint_le(views[view].row_size, BIGGEST_ROW);
        ck_assert_uint_le(views[view].column_count, MOST_CODED_COLUMNS);
    }
}
