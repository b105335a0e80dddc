/* The Nth allocation or write fails, for every N. This program replaces those functions, for the
 * libraries under dunelog too. */
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "tests/log/samples.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define REPLACES __attribute__((visibility("default")))

enum fault { FAULT_NONE, FAULT_ALLOCATION, FAULT_WRITE, FAULT_FULL_DISK };

static struct {
    _Atomic enum fault kind;
    atomic_long left; /* calls before the one that fails */
} fault;              /* NOLINT(*-avoid-non-const-global-variables) */

static bool allocation_fails(void)
{
    bool fails = fault.kind == FAULT_ALLOCATION && fault.left-- == 0;
    errno = fails ? ENOMEM : errno;
    return fails;
}

/* A full disk stays full. */
static bool write_fails(void)
{
    bool fails = (fault.kind == FAULT_WRITE && fault.left-- == 0) ||
                 (fault.kind == FAULT_FULL_DISK && fault.left-- <= 0);
    if (fails)
        errno = fault.kind == FAULT_WRITE ? EIO : ENOSPC;
    return fails;
}

#ifdef WRAP_ALLOCATIONS
#define OURS(name) __wrap_##name
#define THEIRS(name) __real_##name
#else
#define OURS(name) name
#define THEIRS(name) __libc_##name
#endif

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void *THEIRS(malloc)(size_t size);
void *THEIRS(calloc)(size_t count, size_t size);
void *THEIRS(realloc)(void *old, size_t size);

REPLACES void *OURS(malloc)(size_t size)
{
    return allocation_fails() ? NULL : THEIRS(malloc)(size);
}

REPLACES void *OURS(calloc)(size_t count, size_t size)
{
    return allocation_fails() ? NULL : THEIRS(calloc)(count, size);
}

REPLACES void *OURS(realloc)(void *old, size_t size)
{
    return allocation_fails() ? NULL : THEIRS(realloc)(old, size);
}

REPLACES ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset)
{
    struct iovec piece = {(void *)bytes, size};
    return write_fails() ? -1 : pwritev(descriptor, &piece, 1, offset);
}

REPLACES ssize_t writev(int descriptor, const struct iovec *pieces, int count)
{
    return write_fails() ? -1 : syscall(SYS_writev, descriptor, pieces, count);
}

/* No test here outlives the page cache, so a sync that does not fail has nothing to do. */
REPLACES int fdatasync(int descriptor)
{
    (void)descriptor;
    return write_fails() ? -1 : 0;
}

REPLACES int fsync(int descriptor)
{
    return fdatasync(descriptor);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

#define GAME(id)                                                                                   \
    "game " id " advanced atreides,harkonnen,fremen\n"                                             \
    "position 3 shipment rest=tanks / atreides caladan 4 / fremen southern_hemisphere 1 elite=1\n" \
    "shipment harkonnen paid=5 key=ship / giedi_prime caladan 6\n"                                 \
    "phase 3 battle\n"                                                                             \
    "forces battle place=caladan / atreides caladan tanks 4\n"                                     \
    "phase 4 revival\n"                                                                            \
    "revival fremen 8 free=8\n"                                                                    \
    "correction 6 seven : revival fremen 3 free=3\n"
#define HOUSE                                                                                      \
    "{\"type\":\"ruleset\",\"name\":\"club\",\"answers\":{\"revival.limit\":\"4\"}}\n"             \
    "{\"type\":\"game\",\"id\":\"c\",\"mode\":\"basic\",\"factions\":[\"fremen\",\"guild\"],"      \
    "\"rules\":\"club\"}\n"
#define TAIL "phase 4 collection seq=8\nnote late key=late\n"

static int append_text(dunelog_request *request, const char *text)
{
    return dunelog_append(request, "a", text, strlen(text));
}

struct trial {
    const char *name;
    int (*plain)(dunelog_request *);
    int (*with_argument)(dunelog_request *, const char *);
    const char *argument, *targets[3], *options[3][2];
    bool from_nothing;
};

/* Those that write come first. Each can be run again, to the same end. */
enum { WRITING_TRIALS = 8 };
static const struct trial trials[] = {
    {"create", dunelog_import, .targets = {"new.dune", "house.jsonl"}, .from_nothing = true},
    {"import", dunelog_import, .targets = {"new.dune", "house.jsonl"}},
    {"start", NULL, append_text, "game a basic fremen,guild\n", .from_nothing = true},
    {"append", NULL, append_text, TAIL, .options = {{"strict", NULL}}},
    {"rebuild", dunelog_rebuild, .options = {{"rules", "publisher"}}},
    {"rules add", NULL, dunelog_rules_add, "house.ini", .options = {{"name", "house"}}},
    {"backup", NULL, dunelog_backup, "copy", .from_nothing = false},
    {"freeze", NULL, dunelog_freeze, "new.frozen", .options = {{"all", NULL}}},
    {"dry run", NULL, append_text, TAIL, .options = {{"dry-run", NULL}}},
    {"check", dunelog_check, .from_nothing = false},
    {"games", dunelog_games, .from_nothing = false},
    {"log", dunelog_log, .targets = {"a"}},
    {"export", dunelog_export, .targets = {"a", "house.jsonl"}},
    {"show", NULL, dunelog_show, "receipts", .targets = {"a", "new.dune"}},
    {"audit", dunelog_audit, .options = {{"all", NULL}, {"rules", "publisher"}}},
    {"diff", dunelog_diff, .options = {{"all", NULL}, {"to", "publisher"}}},
    {"summary", dunelog_diff,
     .options = {{"all", NULL}, {"set", "world.caladan.spice=5"}, {"summary", NULL}}},
    {"explain", dunelog_explain, .targets = {"a"}, .options = {{"seq", "6"}}},
    {"explain world", dunelog_explain, .targets = {"a"}, .options = {{"world", "caladan"}}},
    {"findings", dunelog_explain, .targets = {"a"}, .options = {{"findings", NULL}}},
    {"quote", dunelog_quote, .targets = {"a"},
     .options = {{"faction", "fremen"}, {"effect", "recruits"}}},
    {"quote alone", dunelog_quote, .options = {{"faction", "fremen"}, {"home", "2"}}},
    {"verify", NULL, dunelog_verify, "old.frozen", .from_nothing = false},
    {"rules list", dunelog_rules_list, .from_nothing = false},
    {"rules show", NULL, dunelog_rules_show, "house.ini", .from_nothing = false},
    {"schema", dunelog_schema, .from_nothing = false},
};

/* What an operation said. Gathering it allocates nothing. */
struct result {
    int status;
    uint64_t hash;
    int rows;
    char message[256];
};

static int hash_output(void *context, const void *bytes, size_t size)
{
    struct result *result = context;
    for (size_t i = 0; i < size; i++)
        result->hash = result->hash * 1000003 + ((const unsigned char *)bytes)[i];
    return 0;
}

static int hash_row(void *context, const dunelog_row *row)
{
    ((struct result *)context)->rows++;
    for (size_t i = 0; dunelog_row_column(row, i); i++) {
        const char *text = dunelog_row_text(row, dunelog_row_column(row, i));
        int64_t number = dunelog_row_number(row, dunelog_row_column(row, i));
        hash_output(context, &number, sizeof number);
        hash_output(context, text, text ? strlen(text) : 0);
    }
    return 0;
}

static struct result run_on(dunelog *ledger, const struct trial *trial)
{
    struct result result = {0};
    dunelog_request *request = NULL;
    int status = dunelog_request_new(&request, ledger);
    for (size_t i = 0; i < 3 && status == DUNELOG_OK; i++) {
        if (trial->targets[i])
            status = dunelog_request_add_target(request, trial->targets[i]);
        if (trial->options[i][0] && status == DUNELOG_OK)
            status = dunelog_request_set(request, trial->options[i][0], trial->options[i][1]);
    }
    if (status == DUNELOG_OK) {
        dunelog_request_on_row(request, hash_row, &result);
        dunelog_request_on_output(request, hash_output, &result);
        status =
            trial->plain ? trial->plain(request) : trial->with_argument(request, trial->argument);
    }
    result.status = status;
    if (request) {
        bool lacks_memory = strstr(dunelog_request_message(request), "out of memory") != NULL;
        EXPECT(dunelog_request_error_kind(request) ==
                   (lacks_memory ? DUNELOG_ERROR_MEMORY : DUNELOG_ERROR_OTHER),
               "%s: %s", trial->name, dunelog_request_message(request));
    }
    strncpy(result.message, request ? dunelog_request_message(request) : "no request",
            sizeof result.message - 1);
    dunelog_request_free(request);
    return result;
}

/* The games and rulesets of a sound store, or "" if there is none. */
static const char *contents(void)
{
    struct outcome checked = RUN(dunelog_check, .options = "");
    EXPECT(checked.status != DUNELOG_FAILED, "%s", checked.problems);
    return test_format("%s%s", RUN(dunelog_export, .options = "all").output,
                       RUN(dunelog_rules_list, .options = "").rows);
}

static void reset(const struct trial *trial, const char *data, size_t size)
{
    test_remove("copy");
    if (trial->from_nothing)
        test_remove(SAMPLE_FOLDER);
    else
        test_write_bytes(SAMPLE_DATA, data, size);
}

static const char *prepare(size_t *size)
{
    test_write("new.dune", GAME("a") TAIL GAME("b"));
    test_write("house.jsonl", HOUSE);
    test_write("house.ini", "extends = publisher\n[revival]\nlimit = 4\n");
    ck_assert_int_eq(RUN(dunelog_import, .text = GAME("a") GAME("z")).status, DUNELOG_OK);
    ck_assert_int_eq(RUN(dunelog_rebuild, .options = "").status, DUNELOG_OK);
    ck_assert_int_eq(RUN_WITH(dunelog_freeze, "old.frozen", .options = "all").status, DUNELOG_OK);
    return test_read(SAMPLE_DATA, size);
}

/* Whichever call fails, the operation gives its right answer or status 3 with a message, and the
 * same ledger can then do it again and leave the store as one clean run does. */
static void fail_each_call(const struct trial *trial, enum fault kind)
{
    size_t size = 0;
    const char *data = prepare(&size);
    struct result right = {0};
    const char *right_contents = NULL;
    long failures = 0;
    for (long call = -1;; call++) {
        dunelog *ledger = NULL;
        reset(trial, data, size);
        ck_assert_int_eq(dunelog_open(&ledger, NULL), DUNELOG_OK);
        fault.left = call;
        fault.kind = call < 0 ? FAULT_NONE : kind;
        struct result result = run_on(ledger, trial);
        fault.kind = FAULT_NONE;
        right = call < 0 ? result : right;
        EXPECT(right.status <= DUNELOG_FOUND, "%s: %s", trial->name, right.message);
        if (result.status == DUNELOG_FAILED) {
            EXPECT(result.message[0] != '\0' && !strstr(result.message, "damaged"),
                   "%s, call %ld: `%s`", trial->name, call, result.message);
            failures++;
            test_remove("copy");
            result = run_on(ledger, trial);
        } else {
            EXPECT(result.hash == right.hash, "%s, call %ld: another answer; %s", trial->name, call,
                   result.message);
        }
        EXPECT(result.status == right.status, "%s, call %ld: %s", trial->name, call,
               result.message);
        dunelog_close(ledger);
        right_contents = call < 0 ? contents() : right_contents;
        if (trial < trials + WRITING_TRIALS)
            EXPECT(strcmp(contents(), right_contents) == 0, "%s, call %ld", trial->name, call);
        if (call >= 0 && fault.left >= 0)
            break;
    }
    EXPECT(failures > 0, "%s never failed", trial->name);
}

/* Every allocation of every operation fails in turn. */
TEST_LOOP(the_nth_allocation_fails, LENGTH(trials))
{
    fail_each_call(&trials[_i], FAULT_ALLOCATION);
}

/* Every write and sync of every operation that writes fails in turn. */
TEST_LOOP(the_nth_write_fails, WRITING_TRIALS)
{
    fail_each_call(&trials[_i], FAULT_WRITE);
}

/* The disk fills at every write in turn, and stays full until the operation has ended. */
TEST_LOOP(the_disk_fills_at_the_nth_write, WRITING_TRIALS)
{
    fail_each_call(&trials[_i], FAULT_FULL_DISK);
}

/* An event is acknowledged only after its sync: if that fails there is no answer, and no event. */
TEST(no_acknowledgement_without_a_sync)
{
    size_t size = 0;
    prepare(&size);
    const char *before = contents();
    dunelog *ledger = NULL;
    ck_assert_int_eq(dunelog_open(&ledger, NULL), DUNELOG_OK);
    struct result result = {.status = DUNELOG_FAILED};
    for (long call = 0; result.status == DUNELOG_FAILED; call++) {
        ck_assert_int_eq(result.rows, 0);
        ck_assert_str_eq(contents(), before);
        fault.left = call;
        fault.kind = FAULT_FULL_DISK;
        result = run_on(ledger, &trials[3]);
        fault.kind = FAULT_NONE;
        ck_assert(result.status == DUNELOG_OK ? call >= 3
                                              : strstr(result.message, "space") != NULL);
    }
    ck_assert_int_eq(result.rows, 2);
    dunelog_close(ledger);
}
