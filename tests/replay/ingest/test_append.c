/* `append` through the library. The command's side is in tests/transcripts/append.txt. */
#include <sys/wait.h>
#include <unistd.h>

#include "tests/log/samples.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define HEADER "game g advanced atreides,harkonnen\n"

static int append_text(dunelog_request *request, const char *text)
{
    return dunelog_append(request, "g", text, strlen(text));
}

#define APPEND(text, ...) RUN_WITH(append_text, text, .columns = "seq status", __VA_ARGS__)

static void expect_refused(const char *text, const char *acknowledged, const char *message)
{
    struct outcome outcome = APPEND(text);
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(outcome.rows, acknowledged);
    EXPECT(strstr(outcome.problems, message), "%s", outcome.problems);
}

/* A header, a key or a seq seen before is a duplicate, also within one commit; a bare event never.
 */
TEST(retries_are_duplicates)
{
    ck_assert_str_eq(APPEND(HEADER "note a key=k\nnote a key=k\nnote b seq=2\nnote b seq=2\n").rows,
                     "0 appended\n1 appended\n1 duplicate\n2 appended\n2 duplicate\n");
    ck_assert_str_eq(APPEND(HEADER "note a key=k seq=1\nnote b\n").rows,
                     "0 duplicate\n1 duplicate\n3 appended\n");
}

/* Each refusal is located, keeps what came before it, and lets nothing after it through. */
TEST(a_refusal_ends_the_game)
{
    expect_refused("note a\n", "", "text:1: game `g`, seq 0: no such game");
    ck_assert_int_ne(access(SAMPLE_FOLDER, F_OK), 0);
    expect_refused(
        HEADER "note a key=k\nnote b key=k\nnote c\n", "0 appended\n1 appended\n",
        "text:3: game `g`, seq 1: conflict: the stored event with that `key` has another `text`");
    expect_refused("note b seq=1 key=other\n", "", "conflict: the stored event at that seq");
    expect_refused("note a seq=2 key=k\n", "", "conflict: `seq` is 2");
    expect_refused("note b seq=3\n", "", "gap; the next seq is 2");
    expect_refused("game g basic atreides,harkonnen\n", "", "header has another `mode`");
    expect_refused("phase 2 storm\nphase 1 storm\nnote c\n", "2 appended\n",
                   "text:2: game `g`, seq 3");
    expect_refused("note d\nnonsense\nnote e\n", "3 appended\n", "text:2");
    ck_assert_str_eq(RUN(dunelog_games, .columns = "events").rows, "4\n");
}

/* When all the input is there, a game that is refused keeps no other out, whether its event was
 * impossible, unreadable or its header; but a line that could be anyone's stops them all. */
TEST(other_games_go_on)
{
    const char *text = "game a basic fremen,guild\ngame b basic fremen,guild\n"
                       "rewind 9 game=a\nnote lost game=a\nnote kept\n"
                       "game c basic fremen,guild\nphase 1 strom\nnote lost\nnote lost game=a\n"
                       "game d basic fremen,gild\nnote lost\nnote kept game=b\n"
                       "{\"type\":?}\nnote lost game=b\n";
    struct outcome outcome = RUN_WITH(append_text, text, .columns = "game seq");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(outcome.rows, "a 0\nb 0\nb 1\nc 0\nb 2\n");
    ck_assert_str_eq(RUN(dunelog_games, .columns = "game events").rows, "a 1\nb 3\nc 1\n");
}

/* A voided event keeps its key, so its retry does not bring it back. */
TEST(a_voided_key_stays_taken)
{
    APPEND(HEADER "note a key=k\ncorrection 1 wrong\n");
    ck_assert_str_eq(APPEND("note a key=k\n").rows, "1 duplicate\n");
}

#define INVASION "phase 1 shipment\nshipment harkonnen / giedi_prime caladan 6"

/* A strict run refuses a wrong price, but not a right one after a fault that is already there, nor
 * the correction that mends that fault. */
TEST(strict_refuses_only_new_faults)
{
    struct outcome outcome = APPEND(HEADER INVASION " paid=1\nnote a\n", .options = "strict");
    ck_assert_int_eq(outcome.status, DUNELOG_FOUND);
    ck_assert_str_eq(outcome.rows, "0 appended\n1 appended\n");
    ck_assert_ptr_nonnull(
        strstr(outcome.problems, "text:3: game `g`, seq 2: option `strict` refuses it"));

    APPEND("shipment harkonnen paid=1 / giedi_prime caladan 6\n");
    ck_assert_int_eq(APPEND("phase 2 storm\n", .options = "strict").status, DUNELOG_OK);
#define MEND(paid) "correction 2 why : shipment harkonnen paid=" paid " / giedi_prime caladan 6\n"
    ck_assert_int_eq(APPEND(MEND("2"), .options = "strict").status, DUNELOG_FOUND);
    ck_assert_int_eq(APPEND(MEND("6"), .options = "strict").status, DUNELOG_OK);
    ck_assert_int_eq(APPEND("rewind 3\n", .options = "strict").status, DUNELOG_FOUND);
}

#define PURCHASE "purchase atreides emperor 2\n"
#define RECEIPT(amount) "receipt sale_income emperor " amount "\n"

/* One receipt stands for two purchases, so a third leaves it short until its own receipt comes: the
 * purchase passes, but closing the phase without that receipt does not. A receipt that was short
 * from the start is refused, and if it is there anyway, blocks nothing. */
TEST(strict_waits_for_a_receipt)
{
    const char *start = "game g basic atreides,emperor\nphase 1 bidding\n" PURCHASE PURCHASE;
    ck_assert_int_eq(APPEND(start, .options = "strict").status, DUNELOG_OK);
    ck_assert_int_eq(APPEND(RECEIPT("3"), .options = "strict").status, DUNELOG_FOUND);
    ck_assert_int_eq(APPEND(RECEIPT("4") PURCHASE, .options = "strict").status, DUNELOG_OK);
    ck_assert_int_eq(APPEND("phase 1 revival\n", .options = "strict").status, DUNELOG_FOUND);
    ck_assert_int_eq(APPEND(RECEIPT("2") "phase 2 bidding\n", .options = "strict").status,
                     DUNELOG_OK);
    ck_assert_int_eq(APPEND(PURCHASE RECEIPT("1")).status, DUNELOG_OK);
    ck_assert_int_eq(APPEND(PURCHASE "phase 2 revival\n", .options = "strict").status, DUNELOG_OK);
}

/* Recorded games with no fault pass a strict run event by event, but for the one that records a
 * receipt before the play that earns it. */
TEST(strict_takes_clean_games)
{
    const char *const *files = test_glob(TEST_ROOT "/corpus/agreed/*.jsonl");
    for (; *files; files++) {
        struct outcome outcome = APPEND(test_read(*files, NULL), .options = "strict");
        int status = strstr(*files, "treachery-1084.") ? DUNELOG_FOUND : DUNELOG_OK;
        EXPECT(outcome.status == status, "%s: %s", *files, outcome.problems);
    }
}

/* A dry run shows what would change, and neither makes a store nor writes to one. */
TEST(a_dry_run_writes_nothing)
{
    ck_assert_int_eq(RUN_WITH(append_text, HEADER, .options = "dry-run").status, DUNELOG_OK);
    ck_assert_int_ne(access(SAMPLE_FOLDER, F_OK), 0);
    APPEND(HEADER);
    size_t size = 0;
    const char *before = test_read(SAMPLE_DATA, &size);
    struct outcome outcome = RUN_WITH(append_text, INVASION, .options = "dry-run",
                                      .columns = "view faction world column before after");
    ck_assert_ptr_nonnull(strstr(outcome.rows, "board harkonnen giedi_prime normal 20 14\n"));
    ck_assert(size == sample_file_size() &&
              memcmp(before, test_read(SAMPLE_DATA, NULL), size) == 0);
}

/* Two ledgers in one process take turns: each sees the other's events, keys and board. */
TEST(two_ledgers_see_each_other)
{
    dunelog *ledgers[2];
    dunelog_request *requests[2];
    for (int i = 0; i < 2; i++)
        ck_assert(!dunelog_open(&ledgers[i], NULL) &&
                  !dunelog_request_new(&requests[i], ledgers[i]));
    ck_assert_int_eq(append_text(requests[0], HEADER), DUNELOG_OK);
    ck_assert_int_eq(append_text(requests[1], "phase 3 storm key=k\n"), DUNELOG_OK);
    ck_assert_int_eq(append_text(requests[0], "phase 3 storm key=k\n"), DUNELOG_OK);
    ck_assert_int_eq(dunelog_request_count(requests[0], "unchanged"), 1);
    ck_assert_int_eq(append_text(requests[1], "rewind 0\n"), DUNELOG_OK);
    dunelog_request_free(requests[1]);
    dunelog_close(ledgers[1]);
    ck_assert_int_eq(append_text(requests[0], "phase 2 storm\n"), DUNELOG_OK);
    ck_assert_int_eq(append_text(requests[0], "phase 1 storm\n"), DUNELOG_BAD_INPUT);
    dunelog_request_free(requests[0]);
    dunelog_close(ledgers[0]);
}

enum { WRITERS = 4, ROUNDS = 40 };

/* Each round sends an event of its own to two games, and one that every writer sends. */
static int write_rounds(int writer)
{
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    int status = dunelog_open(&ledger, NULL) || dunelog_request_new(&request, ledger) ||
                 append_text(request, HEADER "game h basic fremen,guild\n");
    for (int round = 0; round < ROUNDS && status == DUNELOG_OK; round++)
        status = append_text(request,
                             test_format("note w%d-%d\nnote all%d key=k%d\nnote w%d-%d game=h\n",
                                         writer, round, round, round, writer, round));
    return status;
}

/* Processes that race on two games lose no event and double none, and each keeps its own order. */
TEST(racing_appenders)
{
    for (int writer = 0; writer < WRITERS; writer++) {
        if (fork() == 0)
            _exit(write_rounds(writer));
    }
    for (int status = 0; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    ck_assert_str_eq(RUN(dunelog_games, .columns = "game events").rows,
                     test_format("g %d\nh %d\n", 1 + (WRITERS + 1) * ROUNDS, 1 + WRITERS * ROUNDS));
    const char *log = RUN(dunelog_export, .targets = "g").output;
    for (int writer = 0; writer < WRITERS; writer++) {
        const char *at = log;
        for (int round = 0; round < ROUNDS; round++) {
            at = strstr(at, test_format("\"w%d-%d\"", writer, round));
            EXPECT(at, "writer %d's event %d is lost or out of order", writer, round);
        }
    }
}
