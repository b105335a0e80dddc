/* Damaged data files. Each is tried in a child, since a damaged page may fault inside LMDB. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "log/store/internal.h"
#include "tests/log/samples.h"
#include "tests/support/test.h"

enum { GAMES = 70, META_BYTES = 152, SMALL_FILE_GAMES = 3 };
enum finding { HARMLESS = 10, NOTICED, FAULTED, MISREAD, DROPPED, UNNAMED, SPREAD };

static const struct store_stamp stamp = {{1, {2}, 0}, {3}, 4};

struct original {
    char *bytes;
    size_t size, page_size;
    int games;
};

struct id {
    char text[48];
};

static struct id id_of(int game)
{
    struct id id;
    snprintf(id.text, sizeof id.text, "a-game-with-a-rather-long-id-%03d", game);
    return id;
}

static size_t count_of(int game)
{
    return 3 + (size_t)game * 7 % 40;
}

/* Games over several pages, made in many commits so that free pages hold older copies. */
static struct original make_original(int games, int extra_commits)
{
    struct error error;
    struct store *store = sample_open();
    struct store_batch batch = {0};
    enum store_outcome outcome = STORE_UNCHANGED;
    ck_assert(!store_add_ruleset(store, &(struct store_ruleset){"house", "a=1"}, &outcome, &error));
    for (int i = 0; i < extra_commits; i++) {
        const char *name = test_format("extra%d", i);
        ck_assert(!store_add_ruleset(store, &(struct store_ruleset){name, ""}, &outcome, &error));
    }
    ck_assert(!store_batch_rows(&batch, id_of(0).text, STORE_OWN_RULES, &stamp, "rows", 4, &error));
    ck_assert(!store_commit(store, &batch, &error));
    for (int game = 0; game < games; game++)
        sample_store(store, id_of(game).text, 0, count_of(game) - (game % 3 == 0));
    for (int game = 0; game < games; game += 3)
        sample_store(store, id_of(game).text, count_of(game) - 1, count_of(game));
    struct original original = {.page_size = store->page_size, .games = games};
    store_batch_free(&batch);
    store_close(store);
    original.bytes = test_read(SAMPLE_DATA, &original.size);
    return original;
}

static bool side_tables_are_right(struct store *store)
{
    struct error error;
    struct arena arena = {0};
    struct buffer rows = {0};
    const char *text = NULL;
    bool right = (!store_rows(store, id_of(0).text, STORE_OWN_RULES, &stamp, &rows) ||
                  strcmp(buffer_text(&rows), "rows") == 0) &&
                 (store_find_ruleset(store, "house", &arena, &text, &error) != STATUS_OK ||
                  (text && strcmp(text, "a=1") == 0));
    arena_free(&arena);
    buffer_free(&rows);
    return right;
}

/* How many games the list names, whether or not it ends in an error. */
static int count_listed(struct store *store, bool *failed)
{
    static struct store_list list;
    struct error error;
    int listed = 0;
    do {
        *failed = store_list_next(store, &list, &error) != STATUS_OK;
        listed += (int)list.count;
    } while (list.count > 0);
    return listed;
}

static enum finding examine(int games)
{
    int unreadable = 0;
    struct error error;
    struct store *store = NULL;
    size_t count = 0;
    if (store_open(&store, SAMPLE_FOLDER, true, &error) != STATUS_OK)
        return NOTICED;
    for (int game = 0; game < games; game++) {
        if (sample_count(store, id_of(game).text, &count, &error) != STATUS_OK)
            unreadable++;
        else if (count != count_of(game))
            return MISREAD;
    }
    if (!side_tables_are_right(store))
        return MISREAD;
    bool failed = false;
    int listed = count_listed(store, &failed);
    if (listed != games && !failed)
        return DROPPED;
    if (listed != games && unreadable < games)
        return UNNAMED;
    if (sample_check(store, &count, &error) != STATUS_OK)
        return NOTICED;
    return unreadable > 0 ? DROPPED : HARMLESS;
}

/* A store that passes its check must also stay sound as it is written to. */
static enum finding write_on(int games)
{
    struct error error;
    struct store *store = NULL;
    size_t count = 0;
    bool sound = store_open(&store, SAMPLE_FOLDER, true, &error) == STATUS_OK &&
                 sample_append(store, "new", 0, 200, NULL, &error) == STATUS_OK &&
                 sample_check(store, &count, &error) == STATUS_OK && count == (size_t)games + 1;
    return sound ? HARMLESS : SPREAD;
}

static void on_fault(int signal_number)
{
    (void)signal_number;
    _exit(FAULTED);
}

static int try_flip(const struct original *original, size_t bit, bool writes)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE};
    unsigned char *byte = (unsigned char *)original->bytes + bit / 8;
    *byte ^= 1U << bit % 8;
    unlink(SAMPLE_DATA);
    test_write_bytes(SAMPLE_DATA, original->bytes, original->size);
    *byte ^= 1U << bit % 8;
    pid_t child = fork();
    if (child == 0) {
        for (size_t i = 0; i < LENGTH(faults); i++)
            signal(faults[i], on_fault);
        close(STDERR_FILENO); /* LMDB prints its failed assertions */
        enum finding finding = examine(original->games);
        _exit((int)(finding == HARMLESS && writes ? write_on(original->games) : finding));
    }
    int status = 0;
    EXPECT(waitpid(child, &status, 0) == child && WIFEXITED(status), "bit %zu: lost the child",
           bit);
    int finding = WEXITSTATUS(status);
    EXPECT(finding >= HARMLESS && finding <= FAULTED, "page %zu, byte %zu, bit %zu: finding %d",
           bit / 8 / original->page_size, bit / 8 % original->page_size, bit % 8, finding);
    return finding;
}

/* A bit flipped anywhere, and often in a page's header, is never misread and drops no game. */
TEST(flipped_bits_are_never_misread)
{
    struct original original = make_original(GAMES, 0);
    struct random random = {6};
    int findings[FAULTED + 1] = {0};
    enum { FLIPS = 600 };
    for (int i = 0; i < FLIPS; i++) {
        size_t page = (size_t)random_below(&random, (int)(original.size / original.page_size));
        size_t bit = (size_t)random_below(&random, 8 * (i % 3 ? (int)original.page_size : 40));
        findings[try_flip(&original, page * original.page_size * 8 + bit, i % 8 == 0)]++;
    }
    ck_assert_int_gt(findings[NOTICED], FLIPS / 4);
    ck_assert_int_lt(findings[FAULTED], FLIPS / 10);
}

/* No bit of a meta page's roots, last page or commit number opens an older commit, whichever of
 * the two pages is the newer and whatever the low bits of its number. */
TEST_LOOP(a_damaged_meta_page_opens_no_older_commit, 4)
{
    struct original original = make_original(SMALL_FILE_GAMES, _i);
    int noticed = 0;
    for (size_t page = 0; page < 2; page++) {
        for (size_t byte = 0; byte < META_BYTES; byte++) {
            size_t start = (page * original.page_size + byte) * 8;
            size_t bits = byte % 8 == 0 && byte >= 80 ? 8 : byte % 4 == (size_t)_i;
            for (size_t bit = 0; bit < bits; bit++)
                noticed += try_flip(&original, start + (bit + byte / 4) % 8, bits > 1) == NOTICED;
        }
    }
    ck_assert_int_gt(noticed, 30);
}

/* With any bit of one game's key or record flipped, that game is named and all others are read. */
TEST(one_damaged_record_costs_one_game)
{
    struct original original = make_original(GAMES, 0);
    struct store *store = sample_open();
    struct error error;
    struct id id = id_of(GAMES / 2);
    MDB_txn *handle = NULL;
    MDB_val key = value_of_text(id.text);
    MDB_val record;
    char node[256];
    ck_assert_int_eq(mdb_txn_begin(store->environment, NULL, MDB_RDONLY, &handle), 0);
    ck_assert_int_eq(mdb_get(handle, store->tables[TABLE_GAMES], &key, &record), 0);
    size_t size = key.mv_size + ENVELOPE_BYTES + 8;
    memcpy(node, (const char *)record.mv_data - key.mv_size, size);
    mdb_txn_abort(handle);
    store_close(store);

    for (size_t byte = 0; byte < size; byte++) {
        char *damaged = test_read(SAMPLE_DATA, NULL);
        memcpy(damaged, original.bytes, original.size);
        for (char *at = damaged;
             (at = memmem(at, original.size - (size_t)(at - damaged), node, size));)
            at[byte] = (char)(at[byte] ^ 1 << byte % 8);
        test_write_bytes(SAMPLE_DATA, damaged, original.size);
        store = sample_open();
        size_t count = 0;
        for (int game = 0; game < GAMES; game++) {
            if (game != GAMES / 2)
                sample_expect(store, id_of(game).text, count_of(game));
        }
        ck_assert_int_eq(sample_count(store, id.text, &count, &error), STATUS_FAILED);
        ck_assert_ptr_nonnull(strstr(error.message, id.text));
        ck_assert_int_eq(sample_append(store, id.text, 0, 1, NULL, &error), STATUS_FAILED);
        store_close(store);
    }
}

/* A page that is all zeros, as a bad sector reads, is never misread and drops no game. */
TEST(a_zeroed_page_is_never_misread)
{
    struct original original = make_original(GAMES, 0);
    int noticed = 0;
    for (size_t start = 0; start < original.size; start += original.page_size) {
        struct original damaged = original;
        damaged.bytes = malloc(original.size);
        ck_assert_ptr_nonnull(damaged.bytes);
        memcpy(damaged.bytes, original.bytes, original.size);
        memset(damaged.bytes + start, 0, original.page_size);
        noticed += try_flip(&damaged, start * 8, false) == NOTICED;
        free(damaged.bytes);
    }
    ck_assert_int_gt(noticed, 10);
}

/* Damaged rows are not given out, are counted by the check, and are replaced by the next write. */
TEST(damaged_rows_cost_nothing_more)
{
    struct original original = make_original(SMALL_FILE_GAMES, 0);
    char *rows = memmem(original.bytes, original.size, "\4rows", 5);
    while (rows && !memmem(rows - STAMP_BYTES, STAMP_BYTES, "\1\2", 2))
        rows = memmem(rows + 1, original.size - (size_t)(rows + 1 - original.bytes), "\4rows", 5);
    ck_assert_ptr_nonnull(rows);
    rows[1] = 'R';
    test_write_bytes(SAMPLE_DATA, original.bytes, original.size);

    struct error error;
    struct store *store = sample_open();
    struct store_batch batch = {0};
    uint64_t damaged = 0;
    ck_assert(!store_rows(store, id_of(0).text, STORE_OWN_RULES, &stamp, NULL));
    ck_assert(!store_check_rest(store, &damaged, &error) && damaged == 1);
    sample_expect(store, id_of(0).text, count_of(0));
    ck_assert(!store_batch_rows(&batch, id_of(0).text, STORE_OWN_RULES, &stamp, "rows", 4, &error));
    ck_assert(!store_commit(store, &batch, &error));
    sample_expect_sound(store, SMALL_FILE_GAMES);
    store_batch_free(&batch);
    store_close(store);
}

/* A data file that is empty, cut anywhere or gone is refused, and is left as it is. */
TEST(a_short_file_is_not_written_over)
{
    struct original original = make_original(SMALL_FILE_GAMES, 0);
    const size_t page = original.page_size;
    const size_t sizes[] = {
        0, 1, 100, page, page + 100, 2 * page, original.size - page, original.size - 1};
    struct error error;
    struct store *store = NULL;
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        test_write_bytes(SAMPLE_DATA, original.bytes, sizes[i]);
        ck_assert_int_eq(store_open(&store, SAMPLE_FOLDER, true, &error), STATUS_FAILED);
        ck_assert_ptr_nonnull(strstr(error.message, i == 0 ? "is empty" : "is truncated"));
        ck_assert_uint_eq(sample_file_size(), sizes[i]);
    }
    test_remove(SAMPLE_DATA);
    ck_assert_int_eq(store_open(&store, SAMPLE_FOLDER, true, &error), STATUS_FAILED);
    ck_assert_ptr_nonnull(strstr(error.message, "is missing"));
}
