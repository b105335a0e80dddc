/* Targets to games: which, in what order, and on how many threads. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "replay/games/walk.h"
#include "tests/replay/games.h"

enum { MANY_GAMES = 1500 };

static struct outcome walked(const char *targets, const char *options)
{
    return RUN_WITH(dunelog_show, "occupation", .targets = targets, .options = options,
                    .columns = "game");
}

/* A stored id wins over a file of that name, and ./ forces the path. */
TEST(a_stored_id_wins)
{
    test_write("table", INVASION("in_file"));
    ck_assert_str_eq(walked("table", "").rows, "in_file\n");
    RUN(dunelog_import, .text = INVASION("table"));
    ck_assert_str_eq(walked("table ./table", "").rows, "table\nin_file\n");
    ASSERT_HAS(walked("tabel", "").problems, "no game or file `tabel`; did you mean `table`?");
}

/* A folder is walked in byte order, once whatever its links, past stores, hidden folders, pipes and
 * files that are no logs. */
TEST_LOOP(a_folder_gives_its_logs_in_order, 2)
{
    RUN(dunelog_import, .text = INVASION("stored"));
    ck_assert_int_eq(mkdir("b", 0777) | mkdir(".git", 0777) | mkfifo("b/pipe", 0666), 0);
    ck_assert_int_eq(symlink("..", "b/up") | symlink("b", "d") | symlink("nowhere", "e"), 0);
    test_write("c.dune", INVASION("c"));
    test_write("Z.txt", INVASION("z") INVASION("y"));
    test_write("b/b.dune", INVASION("b"));
    test_write(".git/hidden.dune", INVASION("hidden"));
    test_write("dunelog.store/inside.dune", INVASION("inside"));
    test_write("README.md", "Our games of last spring.\n");
    struct outcome outcome = walked(".", _i == 0 ? "jobs=1" : "jobs=3");
    ck_assert_str_eq(outcome.problems, ".: passed over 1 file that holds no game\n");
    ck_assert_str_eq(outcome.rows, "z\ny\nb\nc\n");
}

/* A missing target, an impossible game and a folder with no game are each reported in their place,
 * and the rest is still done. None of it creates a store. */
TEST_LOOP(a_failure_keeps_no_other_game_out, 2)
{
    ck_assert_int_eq(mkdir("empty", 0777), 0);
    test_write("a.dune", INVASION("bad") "forces storm / atreides caladan tanks 1\n" INVASION("a"));
    struct outcome outcome = walked("a.dune gone empty a.dune", _i == 0 ? "jobs=1" : "jobs=3");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(outcome.rows, "a\na\n");
    ck_assert_ptr_eq(strstr(outcome.problems, "a.dune:7: game `bad`, seq 6"), outcome.problems);
    ASSERT_HAS(outcome.problems, "`gone`, and no store at dunelog.store\nempty: no file in this");
    ck_assert_int_eq(walked(NULL, "all").status, DUNELOG_BAD_INPUT);
    ck_assert_int_eq(RUN(dunelog_rebuild).status, DUNELOG_BAD_INPUT);
    ck_assert_int_ne(access("dunelog.store", F_OK), 0);
}

/* A store that will not open is a failure, never "no such game"; a plain path does without it. */
TEST(a_damaged_store_is_a_failure)
{
    RUN(dunelog_import, .text = INVASION("g"));
    test_write("dunelog.store/data.mdb", "");
    test_write("own.dune", INVASION("own"));
    test_write("house.dune", INVASION_UNDER("h", "rules=house"));
    ck_assert_int_eq(walked("g", "").status, DUNELOG_FAILED);
    ck_assert_int_eq(walked(NULL, "all").status, DUNELOG_FAILED);
    ck_assert_int_eq(walked("own.dune", "").status, DUNELOG_FAILED);
    ck_assert_int_eq(walked("./house.dune", "").status, DUNELOG_FAILED);
    ck_assert_str_eq(walked("./own.dune", "").rows, "own\n");
}

/* --id renames one file's game, and nothing else. */
TEST(an_id_is_for_one_file)
{
    test_write("a.dune", INVASION("a"));
    ck_assert_str_eq(walked("a.dune", "id=other").rows, "other\n");
    ck_assert_int_eq(walked("a.dune a.dune", "id=other").status, DUNELOG_BAD_INPUT);
    ck_assert_int_eq(walked(".", "id=other").status, DUNELOG_BAD_INPUT);
}

struct counting {
    dunelog_request *request;
    int taken, failed, stop_after;
};

/* Fails every seventh game, and gives each other's number back. */
static enum status work(const void *context, void *state, struct walk_game *game,
                        struct buffer *result, struct error *error)
{
    (void)context;
    (void)state;
    long number = strtol(game->id, NULL, 10);
    buffer_add(result, &number, sizeof number);
    return number % 7 == 0 ? error_input(error, "%s fails", game->id) : STATUS_OK;
}

static enum status take(void *context, const char *id, const char *result, size_t size,
                        struct error *error)
{
    (void)error;
    struct counting *counting = context;
    long number = *(const long *)(const void *)result;
    EXPECT(size == sizeof number && number == counting->taken + counting->failed, "%s is misplaced",
           id);
    counting->request->stopped = ++counting->taken == counting->stop_after;
    return STATUS_OK;
}

static void note_failed(void *context, const char *id)
{
    struct counting *counting = context;
    EXPECT(strtol(id, NULL, 10) == counting->taken + counting->failed++, "%s is misplaced", id);
}

/* More games than the ring holds come back in order on any number of threads, failures in their
 * places; and nothing is handed out after a stop. */
TEST(results_keep_their_order)
{
    struct buffer games = {0};
    for (int i = 0; i < MANY_GAMES; i++)
        buffer_format(&games, "game id=\"%05d\" basic atreides,fremen\n", i);
    ck_assert_str_eq(RUN(dunelog_import, .text = buffer_text(&games)).problems, "");
    buffer_free(&games);

    dunelog *ledger = NULL;
    ck_assert_int_eq(dunelog_open(&ledger, NULL), DUNELOG_OK);
    for (int round = 0; round < 8; round++) {
        struct counting counting = {.stop_after = round % 2 ? 300 : 0};
        struct walk_plan plan = {.flags = WALK_ALL_IF_NONE,
                                 .context = &counting,
                                 .work = work,
                                 .take = take,
                                 .failed = note_failed};
        struct error error;
        ck_assert_int_eq(dunelog_request_new(&counting.request, ledger), DUNELOG_OK);
        counting.request->options.jobs = given(1 << round / 2);
        ck_assert_int_eq(walk(counting.request, &plan, &error), STATUS_OK);
        ck_assert_int_eq(counting.taken + counting.failed, round % 2 ? 350 : MANY_GAMES);
        ck_assert_int_eq(counting.request->counts[COUNT_GAMES], counting.taken);
        ck_assert_int_eq(counting.request->counts[COUNT_REFUSED], counting.failed);
        dunelog_request_free(counting.request);
    }
    dunelog_close(ledger);
}
