/* The checker plays only part of the log again for an amendment. Here it is held against playing
 * all of it, on logs long enough to have many checkpoints. */
#include <stdio.h>

#include "core/checker.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

enum { STEPS = 3000, NAMES = 400, NEAR = 40 };

static struct event random_play(struct random *random, struct arena *arena, int step)
{
    static const int places[] = {PLACE_CALADAN, PLACE_ARRAKIS, PLACE_GIEDI_PRIME};
    struct event event = {.type = EVENT_NOTE, .text = "a note"};
    int kind = random_below(random, 20);
    if (kind < 6) {
        struct move *move = arena_allocate(arena, sizeof *move);
        *move = (struct move){.faction = FACTION_ATREIDES,
                              .from = places[random_below(random, 3)],
                              .to = places[random_below(random, 3)],
                              .normal = random_below(random, 2)};
        event = (struct event){.type = EVENT_FORCES,
                               .forces = {.cause = CAUSE_OTHER, .moves = {move, 1}}};
    } else if (kind < 9) {
        event = (struct event){.type = kind == 6 ? EVENT_REVIVAL_REQUEST : EVENT_REVIVAL_STOPPED};
        event.revival.request = arena_format(arena, "r%d", random_below(random, NAMES));
        event.revival.faction = kind == 6 ? FACTION_ATREIDES : 0;
    } else if (kind == 9) {
        event = (struct event){.type = EVENT_PHASE, .phase = {step / 4, PHASE_STORM}};
    } else if (kind == 10) {
        event = (struct event){.type = EVENT_RECEIPT,
                               .receipt = {REASON_CHARITY, FACTION_ATREIDES, 1, 0, 0}};
    }
    return event;
}

static struct event random_step(struct random *random, struct game_log *log, int step)
{
    int count = (int)log->count;
    int kind = random_below(random, 100);
    if (kind == 0) {
        int reach = random_below(random, 8) == 0 || count < NEAR ? count : NEAR;
        return (struct event){.type = EVENT_REWIND,
                              .rewind = {count - 1 - random_below(random, reach)}};
    }
    if (kind > 12)
        return random_play(random, &log->arena, step);
    int target = random_below(random, count);
    struct event *nested = kind > 3 ? arena_allocate(&log->arena, sizeof *nested) : NULL;
    if (nested)
        *nested = random_play(random, &log->arena, target);
    return (struct event){
        .type = EVENT_CORRECTION, .text = "why", .correction = {target, kind > 8, nested}};
}

static bool plays_whole(const struct game_log *log, struct history *history, struct board *board)
{
    struct error error;
    board_clear(board);
    if (history_build(history, log, log->count, &error) != STATUS_OK)
        return false;
    for (size_t i = 0; i < history->count; i++) {
        if (history->entries[i].event &&
            board_apply(board, history->entries[i].event, &error) != STATUS_OK)
            return false;
    }
    return true;
}

/* Each event is accepted just when the whole corrected log is possible, and leaves the same board.
 */
TEST_LOOP(partial_replay_agrees_with_a_whole_one, 4)
{
    struct random random = {(uint64_t)_i + 1};
    struct game_log log = {0};
    struct checker checker = {0};
    struct history history = {0};
    struct board board = {0};
    struct error error;
    struct event header = {.type = EVENT_GAME,
                           .game = {.id = "g",
                                    .mode = MODE_BASIC,
                                    .factions = {2, {FACTION_ATREIDES, FACTION_HARKONNEN}}}};
    ck_assert_int_eq(game_log_add(&log, &header, 0, &error), STATUS_OK);
    int refused_amendments = 0;
    for (int step = 0; step < STEPS; step++) {
        struct event event = random_step(&random, &log, step);
        EXPECT(game_log_add(&log, &event, 0, &error) == STATUS_OK, "%s", error.message);
        bool possible = plays_whole(&log, &history, &board);
        EXPECT((checker_advance(&checker, &log, &error) == STATUS_OK) == possible, "step %d", step);
        if (possible) {
            EXPECT(memcmp(&board, &checker.board, board_state_size(&board)) == 0,
                   "the board after step %d", step);
        } else {
            log.count--;
            refused_amendments += event_is_amendment(&event);
        }
    }
    ck_assert_int_gt(refused_amendments, 0);
    ck_assert_uint_gt(checker.amendments, 50);
    board_free(&board);
    history_free(&history);
    checker_free(&checker);
    game_log_free(&log);
}
