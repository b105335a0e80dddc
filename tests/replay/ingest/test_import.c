/* `import` of dunelog's own logs. */
#include <unistd.h>

#include "core/base/memory.h"
#include "tests/log/samples.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define HEADER(id) "game " id " advanced atreides,harkonnen\n"
#define PLAY "phase 1 shipment\nshipment harkonnen / giedi_prime caladan 6\n"
#define HOUSE(limit)                                                                               \
    "{\"type\":\"ruleset\",\"name\":\"house\",\"answers\":{\"revival.limit\":\"" limit "\"}}\n"
#define HOUSE_GAME(id)                                                                             \
    "{\"type\":\"game\",\"id\":\"" id "\",\"mode\":\"basic\",\"factions\":[\"fremen\",\"guild\"]," \
    "\"rules\":\"house\"}\n"
#define IMPORT(...) RUN(dunelog_import, .columns = "game status events added", __VA_ARGS__)

static const char *stored_games(void)
{
    return RUN(dunelog_games, .columns = "game events").rows;
}

static void expect_no_write(const char *text, int status)
{
    size_t size = 0;
    const char *before = test_read(SAMPLE_DATA, &size);
    ck_assert_int_eq(IMPORT(.text = text).status, status);
    ck_assert_uint_eq(sample_file_size(), size);
    ck_assert(memcmp(before, test_read(SAMPLE_DATA, NULL), size) == 0);
}

/* The same log or a shorter one changes no byte of the data file; a longer one adds its tail. */
TEST(only_a_longer_log_writes)
{
    ck_assert_str_eq(IMPORT(.text = HEADER("a") PLAY).rows, "a added 3 3\n");
    expect_no_write(HEADER("a") PLAY, DUNELOG_OK);
    expect_no_write(HEADER("a"), DUNELOG_OK);
    ck_assert_str_eq(IMPORT(.text = HEADER("a")).rows, "a unchanged 3 0\n");
    ck_assert_str_eq(IMPORT(.text = HEADER("a") PLAY "end\n").rows, "a extended 4 1\n");
}

/* A log that differs is named by line, seq and field, and nothing of it is stored. */
TEST(a_differing_log_is_a_conflict)
{
    IMPORT(.text = HEADER("a") PLAY);
    const char *other = HEADER("a") "phase 2 shipment\nnote x\nnote y\n";
    expect_no_write(other, DUNELOG_BAD_INPUT);
    ck_assert_ptr_nonnull(
        strstr(IMPORT(.text = other).problems, "text:2: game `a`, seq 1: conflict: its `turn`"));
}

/* An impossible game leaves nothing, not even a store, and keeps no other game out. */
TEST(a_bad_game_goes_alone)
{
#define BAD HEADER("b") "phase 1 shipment\nshipment harkonnen / giedi_prime caladan 21\n"
    ck_assert_int_eq(IMPORT(.text = BAD).status, DUNELOG_BAD_INPUT);
    ck_assert_int_ne(access(SAMPLE_FOLDER, F_OK), 0);
    ck_assert_int_eq(IMPORT(.text = HEADER("a") PLAY BAD HEADER("c")).status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(stored_games(), "a 3\nc 1\n");
}

/* Files that hold one game at several lengths are taken in order within one import. */
TEST(one_game_in_several_files)
{
    test_write("1.dune", HEADER("a") PLAY);
    test_write("2.dune", HEADER("a") PLAY "end\n");
    test_write("3.dune", HEADER("a"));
    ck_assert_str_eq(IMPORT(.targets = "1.dune 2.dune 3.dune").rows,
                     "a added 3 3\na extended 4 1\na unchanged 4 0\n");
}

/* A game may name an unknown ruleset, which a later import of the same log can bring. */
TEST(rulesets_come_with_their_games)
{
    ck_assert_int_eq(IMPORT(.text = HOUSE_GAME("a")).status, DUNELOG_OK);
    ck_assert_int_eq(RUN(dunelog_audit, .targets = "a").status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(IMPORT(.text = HOUSE("4") HOUSE_GAME("a")).rows, "a unchanged 1 0\n");
    ck_assert_int_eq(RUN(dunelog_audit, .targets = "a").status, DUNELOG_OK);
    expect_no_write(HOUSE("4") HOUSE_GAME("a"), DUNELOG_OK);
    expect_no_write(HOUSE("5") HOUSE_GAME("b"), DUNELOG_BAD_INPUT);
}

/* Of two files in one commit that give a name different answers, the second is refused. */
TEST(a_conflict_of_rulesets_within_a_commit)
{
    test_write("1.jsonl", HOUSE("4") HOUSE_GAME("a"));
    test_write("2.jsonl", HOUSE("5") HOUSE_GAME("b"));
    test_write("3.jsonl", HOUSE("4") HOUSE_GAME("c"));
    struct outcome outcome = IMPORT(.targets = "1.jsonl 2.jsonl 3.jsonl");
    ck_assert_str_eq(outcome.rows, "a added 1 1\nc added 1 1\n");
    ck_assert_ptr_nonnull(strstr(outcome.problems, "2.jsonl: game `b`, seq 0: conflict"));
    ck_assert_str_eq(stored_games(), "a 1\nc 1\n");
}

static int interfere(void *context, uint64_t done, uint64_t total)
{
    const char **text = context;
    (void)total;
    if (done == 4 && *text)
        ck_assert_int_eq(IMPORT(.text = *text).status, DUNELOG_OK);
    *text = done == 4 ? NULL : *text;
    return 0;
}

/* Another ledger writes between the reading of four games and their commit. Each is judged again
 * against what is stored now: the same, shorter, longer or different. */
TEST(an_outrun_import_is_done_again)
{
    const char *ours = HEADER("a") PLAY HEADER("b") PLAY HEADER("c") PLAY HEADER("d") PLAY;
    const char *theirs = HEADER("a") PLAY HEADER("b") "phase 1 shipment\n" HEADER("c") PLAY
        "end\n" HEADER("d") "note other\n";
    IMPORT(.text = HEADER("b"));
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    ck_assert(!dunelog_open(&ledger, NULL) && !dunelog_request_new(&request, ledger) &&
              !dunelog_request_add_bytes(request, "ours", ours, strlen(ours)));
    dunelog_request_on_progress(request, interfere, (void *)&theirs);
    ck_assert_int_eq(dunelog_import(request), DUNELOG_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(dunelog_request_message(request), "game `d`, seq 1: conflict"));
    ck_assert_int_eq(dunelog_request_count(request, "unchanged"), 2);
    ck_assert_int_eq(dunelog_request_count(request, "extended"), 1);
    ck_assert_int_eq(dunelog_request_count(request, "refused"), 1);
    dunelog_request_free(request);
    dunelog_close(ledger);
    ck_assert_str_eq(stored_games(), "a 3\nb 3\nc 4\nd 2\n");
}

/* More games than one commit holds all arrive. */
TEST(many_games_take_several_commits)
{
    struct buffer text = {0};
    for (int game = 0; game < 5000; game++)
        buffer_format(&text, HEADER("g%d") PLAY, game * 7919 % 5000);
    ck_assert_int_eq(IMPORT(.text = buffer_text(&text)).status, DUNELOG_OK);
    struct store *store = sample_open();
    sample_expect_sound(store, 5000);
    store_close(store);
    buffer_free(&text);
}
