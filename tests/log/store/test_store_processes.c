/* Several processes on one store: racing, killed, idle, and without the right to write. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "log/store/internal.h"
#include "tests/log/samples.h"
#include "tests/support/test.h"

enum { NOBODY = 65534 };

/* Runs `body` on the store in a child, with a pipe from it to the test. */
struct child {
    pid_t process;
    int pipe;
};

static struct child start(bool (*body)(struct store *store, int pipe), bool read_only)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    pid_t process = fork();
    ck_assert_int_ge(process, 0);
    if (process == 0) {
        struct store *store = NULL;
        struct error error = {0};
        if (read_only && geteuid() == 0 && setuid(NOBODY) != 0)
            _exit(0); /* no other user is to be had here */
        bool passed = store_open(&store, SAMPLE_FOLDER, !read_only, &error) == STATUS_OK && store &&
                      body(store, ends[1]);
        fputs(error.message, stderr);
        _exit(passed ? 0 : 1);
    }
    close(ends[1]);
    return (struct child){process, ends[0]};
}

static bool tell(int pipe, size_t number)
{
    return write(pipe, &number, sizeof number) == sizeof number;
}

static bool hear(struct child child, size_t *number)
{
    return read(child.pipe, number, sizeof *number) == sizeof *number;
}

static void expect_passed(struct child child)
{
    int status = 0;
    ck_assert_int_eq(waitpid(child.process, &status, 0), child.process);
    ck_assert_int_eq(status, 0);
    close(child.pipe);
}

static void kill_child(struct child child)
{
    kill(child.process, SIGKILL);
    waitpid(child.process, NULL, 0);
}

/* Appends to one game until it has `most` events, and tells each count that it made. */
static bool append_until(struct store *store, int pipe, size_t most)
{
    struct error error;
    struct store_game game;
    while (store_find(store, "game", &game, &error) == STATUS_OK) {
        enum store_outcome outcome = STORE_OUTRUN;
        if (game.count >= most)
            return true;
        if (sample_append(store, "game", game.count, game.count + 1, &outcome, &error) !=
                STATUS_OK ||
            (outcome == STORE_WRITTEN && !tell(pipe, game.count + 1)))
            break;
    }
    return false;
}

enum { RACED_EVENTS = 200 };

static bool race(struct store *store, int pipe)
{
    return append_until(store, pipe, RACED_EVENTS);
}

static bool append_for_ever(struct store *store, int pipe)
{
    return append_until(store, pipe, LIMIT_EVENTS);
}

/* Six processes create one store at once and append to one game: each seq is won exactly once. */
TEST(racing_writers_leave_no_gap_or_double)
{
    struct child children[6];
    int wins[RACED_EVENTS + 1] = {0};
    for (size_t i = 0; i < LENGTH(children); i++)
        children[i] = start(race, false);
    for (size_t i = 0; i < LENGTH(children); i++) {
        for (size_t count = 0; hear(children[i], &count);)
            wins[count]++;
        expect_passed(children[i]);
    }
    for (size_t count = 1; count <= RACED_EVENTS; count++)
        EXPECT(wins[count] == 1, "count %zu was made %d times", count, wins[count]);
    struct store *store = sample_open();
    sample_expect(store, "game", RACED_EVENTS);
    sample_expect_sound(store, 1);
    store_close(store);
}

/* Writers are killed at random moments, from creation on, alone or beside a process that keeps the
 * store open. What they acknowledged is there, and the next writer goes on. */
TEST_LOOP(killed_writers_lose_nothing, 2)
{
    struct random random = {(uint64_t)_i};
    struct store *kept = _i == 1 ? sample_open() : NULL;
    size_t acknowledged = 0;
    for (int round = 0; round < 40; round++) {
        struct child child = start(append_for_ever, false);
        if (round >= 10 && round % 2 == 0)
            ck_assert(hear(child, &acknowledged));
        usleep((useconds_t)random_below(&random, 3000));
        kill_child(child);
        while (hear(child, &acknowledged))
            continue;
        close(child.pipe);

        struct error error;
        struct store *store = NULL;
        size_t count = 0;
        EXPECT(store_open(&store, SAMPLE_FOLDER, false, &error) == STATUS_OK, "%s", error.message);
        if (store)
            EXPECT(sample_count(store, "game", &count, &error) == STATUS_OK, "%s", error.message);
        EXPECT(count >= acknowledged && count != SIZE_MAX, "%zu of %zu", count, acknowledged);
        if (store)
            sample_expect_sound(store, count > 0);
        store_close(store);
    }
    store_close(kept);
}

static enum status wait_inside(struct transaction *transaction, void *context)
{
    (void)transaction;
    tell(*(const int *)context, 0);
    pause();
    return STATUS_OK;
}

static bool stay_in_a_read(struct store *store, int pipe)
{
    struct error error;
    return store_read(store, wait_inside, &pipe, &error) == STATUS_OK;
}

static bool stay_in_a_write(struct store *store, int pipe)
{
    struct error error;
    return store_write(store, wait_inside, &pipe, &error) == STATUS_OK;
}

static bool stay_idle(struct store *store, int pipe)
{
    struct error error;
    struct store_list list = {0};
    return sample_append(store, "idle", 0, 2, NULL, &error) == STATUS_OK &&
           store_list_next(store, &list, &error) == STATUS_OK && tell(pipe, 0) && pause() != 0;
}

/* A process that is idle in mid-list, or was killed inside a read or a write, holds nobody up, and
 * 200 commits after it reuse their pages. */
TEST_LOOP(nobody_blocks_or_swells_the_file, 3)
{
    bool (*const bodies[])(struct store *, int) = {stay_idle, stay_in_a_read, stay_in_a_write};
    struct store *store = sample_open();
    sample_store(store, "game", 0, 1);
    struct child child = start(bodies[_i], false);
    size_t ready = 0;
    ck_assert(hear(child, &ready));
    if (_i > 0)
        kill_child(child);
    for (size_t count = 1; count < 200; count++)
        sample_store(store, "game", count, count + 1);
    ck_assert_uint_lt(sample_file_size(), 50 * store->page_size);
    if (_i == 0)
        kill_child(child);
    store_close(store);
}

static bool outgrow_the_map(struct store *store, int pipe)
{
    enum { ROWS_BYTES = 40 << 20 };
    struct error error;
    struct store_batch batch = {0};
    char *rows = calloc(1, ROWS_BYTES);
    bool passed = store_batch_rows(&batch, "big", STORE_OWN_RULES, &(struct store_stamp){0}, rows,
                                   ROWS_BYTES, &error) == STATUS_OK &&
                  store_commit(store, &batch, &error) == STATUS_OK && append_until(store, pipe, 5);
    free(rows);
    return passed;
}

/* When another process has grown the store past this one's map, reading and writing go on. */
TEST(the_map_follows_another_process)
{
    struct store *store = sample_open();
    sample_store(store, "game", 0, 1);
    expect_passed(start(outgrow_the_map, false));
    sample_expect(store, "game", 5);
    sample_store(store, "game", 5, 6);
    store_close(store);
}

static bool read_without_writing(struct store *store, int pipe)
{
    struct error error;
    size_t count = 0;
    size_t games = 0;
    if (sample_append(store, "other", 0, 1, NULL, &error) != STATUS_FAILED ||
        !strstr(error.message, "read-only") || !tell(pipe, 0))
        return false;
    while (count < RACED_EVENTS) {
        size_t before = count;
        if (sample_count(store, "game", &count, &error) != STATUS_OK || count == SIZE_MAX ||
            count < before || sample_check(store, &games, &error) != STATUS_OK)
            return false;
    }
    return true;
}

/* A process that may not write is told so, and reads rightly while the owner appends. */
TEST(a_read_only_store_can_be_read)
{
    struct store *store = sample_open();
    sample_store(store, "game", 0, 1);
    ck_assert(chmod(SAMPLE_DATA, 0444) == 0 && chmod(SAMPLE_FOLDER "/" LOCK_FILE, 0444) == 0 &&
              chmod(SAMPLE_FOLDER, 0555) == 0 && chmod(".", 0755) == 0);
    struct child child = start(read_without_writing, true);
    size_t ready = 0;
    hear(child, &ready);
    chmod(SAMPLE_FOLDER, 0755);
    for (size_t count = 1; count < RACED_EVENTS; count++)
        sample_store(store, "game", count, count + 1);
    expect_passed(child);
    store_close(store);
}
