/* The store against a plain model, and its rows, rulesets and opening, in one process. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "log/codec/codec.h"
#include "log/store/internal.h"
#include "tests/log/samples.h"
#include "tests/support/test.h"

#define MUST(call) EXPECT((call) == STATUS_OK, "%s", error.message)

enum { MODEL_GAMES = 300 };

/* The model: a count for each game, whose ids are in the order of their numbers. */
struct model {
    size_t counts[MODEL_GAMES];
    struct game_log followed[MODEL_GAMES]; /* kept up to date by tails alone */
};

static const char *model_id(int game)
{
    return test_format("%03d%.*s", game, game % 7 == 0 ? LIMIT_ID_BYTES - 3 : game % 5,
                       test_format("%0200d", 0));
}

static void expect_game(struct store *store, struct model *model, int game)
{
    struct error error;
    struct buffer bytes = {0};
    struct buffer right = {0};
    struct store_game stored;
    struct merkle tree = {0};
    const char *id = model_id(game);
    struct game_log *log = &model->followed[game];
    MUST(store_load(store, id, log, &stored, &bytes, &error));
    EXPECT(sample_matches(log, id, model->counts[game]), "the tail of %s is wrong", id);
    for (size_t seq = 0; seq < log->count; seq++) {
        size_t start = right.size;
        event_encode(&log->events[seq], &right);
        merkle_add(&tree, right.bytes + start, right.size - start);
    }
    MUST(store_load_bytes(store, id, &bytes, &stored, &error));
    EXPECT(stored.count == log->count && bytes.size == right.size, "%s has another size", id);
    EXPECT(log->count == 0 || (memcmp(bytes.bytes, right.bytes, right.size) == 0 &&
                               memcmp(stored.root, merkle_root(&tree).bytes, HASH_BYTES) == 0),
           "%s has other bytes or another root", id);
    buffer_free(&bytes);
    buffer_free(&right);
}

static void expect_list(struct store *store, const struct model *model)
{
    struct error error;
    struct store_list list = {0};
    size_t next = 0;
    uint64_t games = 0;
    for (int game = 0; game < MODEL_GAMES; game++) {
        if (model->counts[game] == 0)
            continue;
        if (next == list.count) {
            MUST(store_list_next(store, &list, &error));
            next = 0;
        }
        EXPECT(next < list.count && strcmp(list.entries[next].id, model_id(game)) == 0 &&
                   list.entries[next].game.count == model->counts[game],
               "game %d is listed wrongly", game);
        next++;
        games++;
    }
    uint64_t counted = 0;
    MUST(store_count(store, &counted, &error));
    ck_assert_uint_eq(counted, games);
    sample_expect_sound(store, games);
}

static void commit_at_random(struct store *store, struct model *model, struct random *random)
{
    struct error error;
    struct store_batch batch = {0};
    struct game_log log = {0};
    enum store_outcome expected[16];
    size_t changes = 1 + (size_t)random_below(random, LENGTH(expected));
    for (size_t i = 0; i < changes; i++) {
        int game = random_below(random, random_one_in(random, 3) ? 4 : MODEL_GAMES);
        size_t *count = &model->counts[game];
        size_t from = random_one_in(random, 8) ? (size_t)random_below(random, 3) : *count;
        size_t to = from + 1 + (size_t)random_below(random, random_one_in(random, 6) ? 90 : 3);
        sample_make(&log, model_id(game), to);
        MUST(store_batch_events(&batch, &log, from, NULL, 0, &error));
        expected[i] = from == *count ? STORE_WRITTEN : STORE_OUTRUN;
        *count = from == *count ? to : *count;
    }
    MUST(store_commit(store, &batch, &error));
    for (size_t i = 0; i < changes; i++)
        EXPECT(store_batch_outcome(&batch, i) == expected[i], "change %zu had another outcome", i);
    store_batch_free(&batch);
    game_log_free(&log);
}

/* Random batches, stale counts, reads and reopenings leave the store equal to a list of counts. */
TEST_LOOP(agrees_with_a_plain_list, 3)
{
    static struct model model;
    struct random random = {(uint64_t)_i};
    struct store *store = sample_open();
    expect_list(store, &model);
    for (int step = 0; step < 80; step++) {
        commit_at_random(store, &model, &random);
        for (int i = 0; i < 6; i++)
            expect_game(store, &model, random_below(&random, i < 2 ? 4 : MODEL_GAMES));
        if (random_one_in(&random, 15)) {
            store_close(store);
            store = sample_open();
            expect_list(store, &model);
        }
    }
    expect_list(store, &model);
    store_close(store);
}

/* A batch that must go in together writes nothing once one of its games is outrun. */
TEST(a_batch_together_is_all_or_nothing)
{
    struct error error;
    struct store *store = sample_open();
    struct store_batch batch = {.together = true};
    struct game_log log = {0};
    sample_store(store, "b", 0, 2);
    sample_make(&log, "a", 3);
    MUST(store_batch_events(&batch, &log, 0, NULL, 0, &error));
    sample_make(&log, "b", 3);
    MUST(store_batch_events(&batch, &log, 1, NULL, 0, &error));
    MUST(store_commit(store, &batch, &error));
    ck_assert_int_eq(store_batch_outcome(&batch, 0), STORE_OUTRUN);
    sample_expect(store, "a", 0);
    sample_expect(store, "b", 2);
    game_log_clear(&log);
    MUST(store_batch_decode(&batch, 0, &log, &error));
    ck_assert(sample_matches(&log, "a", 3));
    store_batch_free(&batch);
    game_log_free(&log);
    store_close(store);
}

/* Rows come back only from their own slot, and only for the very stamp that they were given. */
TEST(rows_need_their_stamp)
{
    struct error error;
    struct store *store = sample_open();
    struct store_batch batch = {0};
    struct buffer rows = {0};
    const struct store_stamp stamp = {{5, {1}, 0}, {2}, 3};
    MUST(store_batch_rows(&batch, "a", STORE_OTHER_RULES, &stamp, "rows", 4, &error));
    MUST(store_commit(store, &batch, &error));
    ck_assert(store_rows(store, "a", STORE_OTHER_RULES, &stamp, &rows));
    ck_assert_str_eq(buffer_text(&rows), "rows");
    ck_assert(!store_rows(store, "a", STORE_OWN_RULES, &stamp, NULL));
    ck_assert(!store_rows(store, "b", STORE_OTHER_RULES, &stamp, NULL));
    const struct store_stamp others[] = {
        {{6, {1}, 0}, {2}, 3}, {{5, {9}, 0}, {2}, 3}, {{5, {1}, 0}, {9}, 3}, {{5, {1}, 0}, {2}, 4}};
    for (size_t i = 0; i < LENGTH(others); i++)
        ck_assert(!store_rows(store, "a", STORE_OTHER_RULES, &others[i], NULL));
    MUST(store_commit(store, &batch, &error));
    ck_assert_int_eq(store_batch_outcome(&batch, 0), STORE_UNCHANGED);
    store_batch_free(&batch);
    buffer_free(&rows);
    store_close(store);
}

/* A ruleset's name keeps its first text, and a game that brings another is not stored at all. */
TEST(a_name_never_changes)
{
    struct error error;
    struct store *store = sample_open();
    enum store_outcome outcome = STORE_TAKEN;
    MUST(store_add_ruleset(store, &(struct store_ruleset){"house", ""}, &outcome, &error));
    ck_assert_int_eq(outcome, STORE_WRITTEN);
    MUST(store_add_ruleset(store, &(struct store_ruleset){"house", ""}, &outcome, &error));
    ck_assert_int_eq(outcome, STORE_UNCHANGED);

    const struct store_ruleset brought[] = {{"club", "a=1"}, {"house", "b=2"}, {"away", "c=3"}};
    struct store_batch batch = {0};
    struct game_log log = {0};
    sample_make(&log, "a", 2);
    MUST(store_batch_events(&batch, &log, 0, brought, 2, &error));
    MUST(store_batch_events(&batch, &log, 0, brought + 2, 1, &error));
    MUST(store_commit(store, &batch, &error));
    ck_assert_int_eq(store_batch_outcome(&batch, 0), STORE_TAKEN);
    ck_assert_int_eq(store_batch_outcome(&batch, 1), STORE_WRITTEN);

    struct store_ruleset *all = NULL;
    size_t count = 0;
    const char *text = "";
    MUST(store_find_ruleset(store, "club", &log.arena, &text, &error));
    ck_assert_ptr_null(text);
    MUST(store_list_rulesets(store, &log.arena, &all, &count, &error));
    ck_assert_uint_eq(count, 2);
    ck_assert_str_eq(test_format("%s:%s %s:%s", all[0].name, all[0].text, all[1].name, all[1].text),
                     "away:c=3 house:");
    store_batch_free(&batch);
    game_log_free(&log);
    store_close(store);
}

/* Looking for a store makes neither a folder nor a file, and what cannot be an id is not found. */
TEST(a_read_creates_nothing)
{
    struct error error;
    struct store *store = NULL;
    MUST(store_open(&store, SAMPLE_FOLDER, false, &error));
    ck_assert(!store && mkdir(SAMPLE_FOLDER, 0700) == 0);
    MUST(store_open(&store, SAMPLE_FOLDER, false, &error));
    ck_assert(!store && !store_is_folder(SAMPLE_FOLDER) && rmdir(SAMPLE_FOLDER) == 0);
    store = sample_open();
    ck_assert(store_is_folder(SAMPLE_FOLDER));
    sample_expect(store, "", 0);
    sample_expect(store, test_format("%0600d", 0), 0);
    store_close(store);
}

static void *grow_game(void *argument)
{
    const char *id = argument;
    struct store *store = sample_open();
    struct store_batch batch = {0};
    struct error error;
    enum { ROWS_BYTES = 1 << 20 };
    char *rows = calloc(1, ROWS_BYTES);
    for (size_t count = 0; count < 12; count++) {
        const char name[] = {id[0], (char)('a' + count), '\0'};
        sample_store(store, id, count * 20, count * 20 + 20);
        store_batch_clear(&batch);
        MUST(store_batch_rows(&batch, name, STORE_OWN_RULES, &(struct store_stamp){0}, rows,
                              ROWS_BYTES, &error));
        MUST(store_commit(store, &batch, &error));
        sample_expect(store, id, count * 20 + 20);
    }
    free(rows);
    store_batch_free(&batch);
    store_close(store);
    return NULL;
}

/* Threads that each create, open, fill and close one store outgrow its map while others read. */
TEST(threads_share_a_growing_store)
{
    char ids[][2] = {"a", "b", "c", "d"};
    pthread_t threads[LENGTH(ids)];
    for (size_t i = 0; i < LENGTH(ids); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, grow_game, ids[i]), 0);
    for (size_t i = 0; i < LENGTH(ids); i++)
        pthread_join(threads[i], NULL);
    struct store *store = sample_open();
    ck_assert_uint_gt(sample_file_size(), 48 << 20);
    sample_expect_sound(store, LENGTH(ids));
    store_close(store);
}

/* A write to a store that was removed while open is refused, not acknowledged into nowhere. */
TEST(a_removed_store_takes_no_write)
{
    struct error error;
    struct store *store = sample_open();
    test_remove(SAMPLE_FOLDER);
    ck_assert_int_eq(sample_append(store, "a", 0, 1, NULL, &error), STATUS_FAILED);
    ck_assert_ptr_nonnull(strstr(error.message, "removed or replaced"));
    store_close(store);
}

static enum status put_newer_summary(struct transaction *transaction)
{
    static const uint8_t payload[] = {0, 0, 0, STORE_FORMAT + 1, 'n', 'e', 'w'};
    TRY(transaction_put(transaction, TABLE_MAIN, value_of_text(SUMMARY_KEY),
                        value_of(payload, sizeof payload), 0));
    return mdb_txn_commit(transaction->handle) == 0 ? STATUS_OK : STATUS_FAILED;
}

/* A later release's store is refused as newer, not as damaged. */
TEST(a_newer_format_is_named)
{
    struct error error;
    struct store *store = sample_open();
    struct transaction transaction = {.store = store, .error = &error};
    ck_assert_int_eq(mdb_txn_begin(store->environment, NULL, 0, &transaction.handle), 0);
    ck_assert_int_eq(put_newer_summary(&transaction), STATUS_OK);
    store_close(store);
    ck_assert_int_eq(store_open(&store, SAMPLE_FOLDER, true, &error), STATUS_FAILED);
    ck_assert_ptr_nonnull(
        strstr(error.message, "has format 3, and this release reads up to format 2"));
}
