/* `verify` against games that were tampered with in every simple way, and against other rules. */
#include <limits.h>
#include <stdlib.h>

#include "core/event_table.h"
#include "log/codec/codec.h"
#include "log/formats/writer.h"
#include "replay/freeze/frozen.h"
#include "tests/log/formats/foreign/first_game.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define GAMES TEST_ROOT "/tests/fixtures/manifest/games.dune"
#define VERIFY(...) RUN_WITH(dunelog_verify, "manifest", __VA_ARGS__)

static void freeze(const char *text, const char *options)
{
    struct outcome outcome = RUN_WITH(dunelog_freeze, "manifest", .text = text, .options = options);
    ck_assert_msg(outcome.status == DUNELOG_OK, "%s", outcome.problems);
}

static bool locators_equal(const struct event *a, const struct event *b)
{
    struct merkle tree = {0};
    struct buffer bytes = {0};
    event_encode(a, &bytes);
    struct hash first = merkle_add(&tree, bytes.bytes, bytes.size);
    buffer_clear(&bytes);
    event_encode(b, &bytes);
    struct hash second = merkle_add(&tree, bytes.bytes, bytes.size);
    buffer_free(&bytes);
    return memcmp(first.bytes, second.bytes, LOCATOR_BYTES) == 0;
}

enum tampering { ALTER, DROP, ADD, SWAP, TAMPERINGS };

/* `events` has room for one more. Returns the new count. */
static size_t tamper(struct event *events, size_t count, enum tampering how, size_t seq)
{
    struct event event = events[seq];
    if (how == ALTER) {
        events[seq].by = "somebody";
    } else if (how == DROP) {
        memmove(&events[seq], &events[seq + 1], (--count - seq) * sizeof event);
    } else if (how == ADD) {
        memmove(&events[seq + 1], &events[seq], (count++ - seq) * sizeof event);
        events[seq] = (struct event){.type = EVENT_REVIVAL_STOPPED, .revival.request = "none"};
    } else {
        events[seq] = events[seq - 1];
        events[seq - 1] = event;
    }
    return count;
}

/* Each event of a corpus game in turn is altered, dropped, has one put before it, or is swapped
 * with the one before. Most of the logs that leaves are impossible; each is a mismatch at the first
 * seq that differs. */
TEST_LOOP(any_one_event_is_found, TAMPERINGS)
{
    const char *text = test_read(test_glob(TEST_ROOT "/corpus/agreed/*.jsonl")[_i], NULL);
    freeze(text, NULL);
    struct game_log log = {0};
    read_first_game(&log, text);
    struct game_log changed = {.events = calloc(log.count + 1, sizeof *log.events)};
    struct buffer written = {0};
    size_t located = 0;
    for (size_t seq = _i == ALTER ? 0 : 1 + (_i == SWAP); changed.events && seq < log.count;
         seq++) {
        memcpy(changed.events, log.events, log.count * sizeof *log.events);
        changed.count = tamper(changed.events, log.count, (enum tampering)_i, seq);
        size_t first = 0;
        size_t shared = changed.count < log.count ? changed.count : log.count;
        while (first < shared && !event_difference(&log.events[first], &changed.events[first]))
            first++;
        if (first == log.count)
            continue; /* two equal events were swapped */

        buffer_clear(&written);
        writer_game(&written, FORM_JSONL, &changed, NULL, 0);
        struct outcome outcome = VERIFY(.text = buffer_text(&written), .options = "jobs=1",
                                        .columns = "status tree seq");
        EXPECT(outcome.status == DUNELOG_FOUND, "seq %zu: %s", seq, outcome.problems);
        if (first < shared && locators_equal(&log.events[first], &changed.events[first]))
            continue;
        EXPECT(strcmp(outcome.rows, test_format("mismatch log %zu\n", first)) == 0, "seq %zu: %s",
               seq, outcome.rows);
        located++;
    }
    ck_assert_uint_gt(located, log.count * 9 / 10);
    free(changed.events);
    buffer_free(&written);
    game_log_free(&log);
}

/* An event is altered into one with the same locator: the root still tells, with no seq. */
TEST(the_root_decides)
{
    struct event note = {.type = EVENT_NOTE, .text = "n"};
    struct event other = note;
    struct arena arena = {0};
    for (int i = 0; other.text == note.text || !locators_equal(&note, &other); i++)
        other.text = arena_format(&arena, "n%d", i);
    freeze("game g basic atreides,fremen\nnote n\n", NULL);
    struct outcome outcome =
        VERIFY(.text = test_format("game g basic atreides,fremen\nnote %s\n", other.text),
               .columns = "status tree seq");
    ck_assert_int_eq(outcome.status, DUNELOG_FOUND);
    ck_assert_str_eq(outcome.rows, "mismatch log -\n");
    arena_free(&arena);
}

/* The lowest seq at which two listings of rows, each led by its seq, part; or LONG_MAX. */
static long first_change(const char *before, const char *after)
{
    while (*before != '\0' && strncmp(before, after, strcspn(before, "\n") + 1) == 0) {
        after += strcspn(before, "\n") + 1;
        before += strcspn(before, "\n") + 1;
    }
    long a = *before != '\0' ? strtol(before, NULL, 10) : LONG_MAX;
    long b = *after != '\0' ? strtol(after, NULL, 10) : LONG_MAX;
    return a < b ? a : b;
}

static long first_changed_row(const char *game, const char *options)
{
    static const char *const hashed[][2] = {
        {"occupation", "from_seq world faction status to_seq"},
        {"qualifications", "seq world faction cause"},
        {"receipts", "seq reason world from to amount status"},
        {"revivals", "seq free cost bonus rate limit used free_used"},
        {NULL, "seq verdict rule faction world recorded derived"},
    };
    long first = LONG_MAX;
    for (size_t i = 0; i < LENGTH(hashed); i++) {
        struct operation show = {.plain = hashed[i][0] ? NULL : dunelog_audit,
                                 .with_argument = hashed[i][0] ? dunelog_show : NULL,
                                 .argument = hashed[i][0],
                                 .text = game,
                                 .columns = hashed[i][1]};
        const char *before = run_operation(show).rows;
        show.options = options;
        long seq = first_change(before, run_operation(show).rows);
        first = seq < first ? seq : first;
    }
    return first;
}

static const char *const changed_answers[] = {
    "set=world.caladan.spice=5", "set=world.caladan.spice=0", "set=revival.price=3",
    "set=revival.limit=1",       "rules=publisher",
};

/* Under a changed answer, each corpus game whose rows change is a mismatch at the first such row,
 * as `show` and `audit` give them, and is blamed on the rules. */
TEST_LOOP(a_changed_answer_is_found_at_its_first_row, LENGTH(changed_answers))
{
    int found = 0;
    for (const char *const *path = test_glob(TEST_ROOT "/corpus/agreed/*.jsonl"); *path; path++) {
        const char *game = test_read(*path, NULL);
        long seq = first_changed_row(game, changed_answers[_i]);
        if (seq == LONG_MAX)
            continue;
        freeze(game, NULL);
        struct outcome outcome =
            VERIFY(.text = game, .options = changed_answers[_i], .columns = "status seq message");
        const char *start = test_format("mismatch %ld the rules differ (", seq);
        EXPECT(strncmp(outcome.rows, start, strlen(start)) == 0, "%s: expected seq %ld in %s",
               *path, seq, outcome.rows);
        found++;
    }
    ck_assert_int_gt(found, 0);
}

/* A correction after the frozen length changes the rows, yet the game is only extended. */
TEST(a_grown_game_is_verified_at_its_frozen_length)
{
    const char *games = test_read(GAMES, NULL);
    freeze(games, NULL);
    struct outcome outcome = VERIFY(.text = test_format("%scorrection 2 wrong\n", games),
                                    .columns = "game status tree seq");
    ck_assert_int_eq(outcome.status, DUNELOG_OK);
    ck_assert_str_eq(outcome.rows, "second extended log 4\n");
}

/* A game that is not there, or cannot be read, is missing; one that was not frozen is passed over.
 */
TEST(missing_and_strange_games)
{
    freeze("game a basic atreides,fremen\ngame b basic atreides,fremen\n", NULL);
    struct outcome outcome =
        VERIFY(.text = "game b basic atreides,fremen\ngame c basic atreides,fremen\n",
               .columns = "game status");
    ck_assert_int_eq(outcome.status, DUNELOG_FOUND);
    ck_assert_str_eq(outcome.rows, "a missing\n");
    ck_assert_ptr_nonnull(strstr(outcome.problems, "1 other game is not in the manifest"));

    outcome =
        VERIFY(.text = "game a basic atreides,fremen\nnonsense\ngame b basic atreides,fremen\n",
               .columns = "game status");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(outcome.rows, "a missing\n");
}

/* A good copy of a game does not hide a bad one, whichever comes first. */
TEST_LOOP(two_logs_of_one_game_are_an_error, 2)
{
    const char *copies[] = {"game a basic atreides,fremen\n", "game a basic fremen,atreides\n"};
    freeze(copies[0], NULL);
    test_write("one", copies[_i]);
    test_write("two", copies[1 - _i]);
    struct outcome outcome = VERIFY(.targets = "one two", .columns = "status seq");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(outcome.rows, "mismatch 0\n");
    outcome = RUN_WITH(dunelog_freeze, "other", .targets = "one two");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(outcome.problems, "twice"));
}

#define HOUSE(spice)                                                                               \
    "{\"type\":\"ruleset\",\"name\":\"house\",\"answers\":{\"world.caladan.spice\":\"" spice       \
    "\"}}\n"

/* The first fixture game as JSON Lines, with `house` for its rules. */
static const char *house_game(void)
{
    struct game_log log = {0};
    read_first_game(&log, test_read(GAMES, NULL));
    log.events[0].game.rules = "house";
    struct buffer text = {0};
    writer_game(&text, FORM_JSONL, &log, NULL, 0);
    const char *kept = test_format("%s", buffer_text(&text));
    buffer_free(&text);
    game_log_free(&log);
    return kept;
}

/* A manifest carries a game's own ruleset to where it is unknown, and notices one that changed. */
TEST(a_games_own_ruleset_travels)
{
    const char *game = house_game();
    freeze(test_format("%s%s", HOUSE("5"), game), NULL);
    ck_assert_int_eq(VERIFY(.text = game).status, DUNELOG_OK);
    struct outcome outcome = VERIFY(.text = test_format("%s%s", HOUSE("6"), game));
    ck_assert_int_eq(outcome.status, DUNELOG_FOUND);
    ck_assert_ptr_nonnull(strstr(outcome.rows, "world.caladan.spice was 5 and is 6"));
}

/* Rules given to `freeze` are replayed without their file; `set` goes on top, `rules` replaces. */
TEST(the_recorded_rules_are_the_default)
{
    const char *games = test_read(GAMES, NULL);
    test_write("house.ini", "[world]\ncaladan.spice = 5\n");
    freeze(games, "rules=house.ini set=revival.limit=1");
    test_remove("house.ini");
    ck_assert_int_eq(VERIFY(.text = games).status, DUNELOG_OK);
    ck_assert_int_eq(VERIFY(.text = games, .options = "set=world.ix.spice=9").status, DUNELOG_OK);
    ck_assert_int_eq(VERIFY(.text = games, .options = "set=revival.limit=5").status, DUNELOG_FOUND);
    ck_assert_int_eq(VERIFY(.text = games, .options = "rules=standard").status, DUNELOG_FOUND);
    const char *same = "rules=standard set=revival.limit=1 set=world.caladan.spice=5";
    ck_assert_int_eq(VERIFY(.text = games, .options = same).status, DUNELOG_OK);
}
