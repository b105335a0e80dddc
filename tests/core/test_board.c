/* The board, the corrected log and the check of a growing log. What each refuses, and in which
 * words, is in ../projections/scenarios/log.txt. */
#include "core/limits.h"
#include "tests/log/formats/foreign/first_game.h"
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

static struct game_log story;
static struct checker checker;
static struct error error;

static bool is_same_board(const struct board *a, const struct board *b)
{
    return a->turn == b->turn && a->phase == b->phase && a->ended == b->ended &&
           a->applied == b->applied && a->receipts == b->receipts && a->no_field == b->no_field &&
           a->open_requests == b->open_requests && memcmp(a->ally, b->ally, sizeof a->ally) == 0 &&
           memcmp(a->holders, b->holders, sizeof a->holders) == 0 &&
           memcmp(a->counters, b->counters, sizeof a->counters) == 0;
}

/* Counters start at home, Advanced Sardaukar on Salusa, where only they are the population. */
TEST(counters_start_at_home)
{
    const struct board *board = &checker.board;
    read_first_game(&story, "game g advanced emperor,ixians,richese\n"
                            "forces transfer / emperor kaitain salusa 2 / ixians ix ix 1\n");
    ck_assert_int_eq(checker_check(&checker, &story, &error), STATUS_OK);
    ck_assert_int_eq(board_count(board, FACTION_EMPEROR, PLACE_SALUSA_SECUNDUS), 7);
    ck_assert_int_eq(board_population(board, PLACE_SALUSA_SECUNDUS), 5);
    ck_assert_int_eq(board_population(board, PLACE_KAITAIN), 13);
    ck_assert_int_eq(board->counters[PLACE_IX][FACTION_IXIANS][ELITE], 7);
    ck_assert_uint_eq(board->changed, BIT(PLACE_KAITAIN) | BIT(PLACE_SALUSA_SECUNDUS));
    logs_add(&story, &(struct event){.type = EVENT_NO_FIELD,
                                     .no_field = {.place = PLACE_IX, .ended = false}});
    ck_assert_int_eq(checker_advance(&checker, &story, &error), STATUS_OK);
    ck_assert_uint_eq(board_present(board, PLACE_IX), BIT(FACTION_IXIANS) | BIT(FACTION_RICHESE));
}

/* A refusal leaves no mark, and checking as a log grows, afresh or on resuming all end alike. */
TEST(a_refusal_leaves_the_board_as_it_was)
{
    static struct random_game game;
    int refusals = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        random_game_play(&game, seed, true);
        for (int i = 0; i < 30; i++) {
            struct board before = game.checker.board;
            if (random_game_offer(&game,
                                  i % 2 ? random_game_event(&game) : random_game_amendment(&game)))
                continue;
            refusals++;
            HOLDS(&game, is_same_board(&before, &game.checker.board), "a refusal changed it");
        }
        for (int resumed = 0; resumed < 2; resumed++)
            HOLDS(&game,
                  (resumed ? checker_resume : checker_check)(&checker, &game.log, &error) ==
                          STATUS_OK &&
                      is_same_board(&checker.board, &game.checker.board) &&
                      checker.accepted == game.log.count &&
                      checker.amendments == game.checker.amendments,
                  "the boards differ");
    }
    ck_assert_int_ge(refusals, 1000);
}

/* An error names the file, the line and the game, and the checker stops at that event. */
TEST(a_refusal_is_located)
{
    read_first_game(&story, "game table7 basic guild,ecaz\n\n# a comment\nend\ncharity guild 0\n");
    ck_assert_int_eq(checker_check(&checker, &story, &error), STATUS_BAD_INPUT);
    ck_assert_uint_eq(checker.accepted, 2);
    ck_assert_msg(strstr(error.message, "text:5") && strstr(error.message, "table7"), "%s",
                  error.message);
}

static const struct {
    struct event event;
    int most;
} limits[] = {
    {{.type = EVENT_RECEIPT, .receipt = {.reason = REASON_CHARITY, .to = FACTION_GUILD}},
     LIMIT_RECEIPTS},
    {{.type = EVENT_REWIND}, LIMIT_AMENDMENTS},
    {{.type = EVENT_REVIVAL_REQUEST, .revival = {.faction = FACTION_GUILD}}, LIMIT_OPEN_REQUESTS},
    {{.type = EVENT_NOTE, .text = ""}, LIMIT_EVENTS - 1},
};

/* A game may reach each limit, and the error past it names the limit. */
TEST_LOOP(limits_are_exact, LENGTH(limits))
{
    read_first_game(&story, "game g basic guild,ecaz\n");
    struct event event = limits[_i].event;
    for (int count = 1; count <= limits[_i].most + 1; count++) {
        if (event.type == EVENT_REVIVAL_REQUEST)
            event.revival.request = test_format("r%d", count);
        bool accepted = game_log_add(&story, &event, 0, &error) == STATUS_OK &&
                        checker_advance(&checker, &story, &error) == STATUS_OK;
        EXPECT(accepted == (count <= limits[_i].most), "event %d", count);
    }
    ck_assert_msg(strstr(error.message, "limit of"), "%s", error.message);
}

static const char *const histories[][2] = {
    {"", "1a 2b"},
    {"correction 1 x", "2b"},
    {"correction 1 x : note c", "1c 2b"},
    {"correction 1 x : note c\ncorrection 1 x : note d", "1d 2b"},
    {"correction 1 x : note c\ncorrection 1 x : note d\ncorrection 4 x", "1c 2b"},
    {"correction 1 x\ncorrection 3 x", "1a 2b"},
    {"correction 0 x insert=true : note c", "3c 1a 2b"},
    {"correction 1 x insert=true : note c\ncorrection 1 x insert=true : note d", "1a 3c 4d 2b"},
    {"correction 2 x insert=true : note c\nnote d\ncorrection 3 x : note e", "1a 2b 3e 4d"},
    {"correction 1 x insert=true : note c\ncorrection 1 x", "3c 2b"},
    {"correction 1 x\nrewind 2", "1a 2b"},
    {"correction 1 x\nnote c\nrewind 3", "2b"},
    {"rewind 0\nnote c\nrewind 2\nnote d", "1a 2b 6d"},
    {"rewind 0\nnote c\nrewind 3\nrewind 4", "4c"},
};

/* Which note stands under which seq, after amendments to the notes a and b. */
TEST_LOOP(the_corrected_log_has_its_order, LENGTH(histories))
{
    struct history history = {0};
    read_first_game(&story,
                    test_format("game g basic guild,ecaz\nnote a\nnote b\n%s\n", histories[_i][0]));
    ck_assert_int_eq(history_build(&history, &story, story.count, &error), STATUS_OK);
    const char *order = "";
    for (size_t i = 1; i < history.count; i++) {
        const struct history_entry *entry = &history.entries[i];
        if (entry->event)
            order =
                test_format("%s%s%d%s", order, *order ? " " : "", entry->seq, entry->event->text);
    }
    ck_assert_str_eq(order, histories[_i][1]);
    history_free(&history);
}
