/* Corrections and rewinds against a naive model, which keeps a whole copy of the log's order after
 * each event and shares nothing with core/history.c. */
#include <stdio.h>

#include "core/event_table.h"
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

enum { GAMES = 600, MOST_EVENTS = 256, ADDED_TRIES = 20, NO_EVENT = -1 };

/* The seqs that no rewind undid, in order, and how deep in inserts each one is. */
struct order {
    int count;
    int seqs[MOST_EVENTS], depths[MOST_EVENTS];
};

static struct order orders[MOST_EVENTS];
static struct random_game game;
static struct game_log written_right;
static struct projection amended, plain;

static int place_of(const struct order *order, int seq)
{
    for (int place = 0; place < order->count; place++) {
        if (order->seqs[place] == seq)
            return place;
    }
    return NO_EVENT;
}

/* Works out orders[seq]; false if the event amends what it may not. */
static bool follow(const struct event *event, int seq)
{
    struct order *order = &orders[seq];
    if (event->type == EVENT_REWIND) {
        *order = orders[event->rewind.to];
        return true;
    }
    *order = seq > 0 ? orders[seq - 1] : (struct order){0};
    int place = order->count;
    int depth = 0;
    if (event->type == EVENT_CORRECTION) {
        int target = place_of(order, event->correction.target);
        if (target == NO_EVENT || (target == 0 && !event->correction.insert))
            return false;
        if (event->correction.insert) {
            depth = order->depths[target] + 1;
            for (place = target + 1; place < order->count && order->depths[place] >= depth;)
                place++;
        }
    }
    for (int i = order->count++; i > place; i--) {
        order->seqs[i] = order->seqs[i - 1];
        order->depths[i] = order->depths[i - 1];
    }
    order->seqs[place] = seq;
    order->depths[place] = depth;
    return true;
}

/* The latest correction of that seq that is not itself corrected. */
static int corrector(const struct order *order, const struct event *events, int seq)
{
    int latest = NO_EVENT;
    for (int place = 0; place < order->count; place++) {
        int other = order->seqs[place];
        const struct correction_event *correction = &events[other].correction;
        if (events[other].type == EVENT_CORRECTION && !correction->insert &&
            correction->target == seq && other > latest &&
            corrector(order, events, other) == NO_EVENT)
            latest = other;
    }
    return latest;
}

/* Writes the log as it should have been, and says whether that is possible. `seqs` receives where
 * each of its events stands in the amended log. */
static bool write_right(const struct order *order, const struct event *events, int *seqs)
{
    game_log_clear(&written_right);
    for (int place = 0; place < order->count; place++) {
        int seq = order->seqs[place];
        const struct event *event = &events[seq];
        if (corrector(order, events, seq) != NO_EVENT)
            event = events[corrector(order, events, seq)].correction.event;
        else if (event->type == EVENT_CORRECTION)
            event = event->correction.insert ? event->correction.event : NULL;
        if (event) {
            seqs[written_right.count] = seq;
            logs_add(&written_right, event);
        }
    }
    struct checker checker = {0};
    struct error error;
    bool possible = checker_check(&checker, &written_right, &error) == STATUS_OK;
    checker_free(&checker);
    return possible;
}

static void play(uint64_t seed)
{
    random_game_play(&game, seed, true);
    for (size_t seq = 0; seq < game.log.count; seq++)
        EXPECT(follow(&game.log.events[seq], (int)seq), "seed %d: %zu", (int)seed, seq);
}

/* A corrected log projects like the log written right the first time, under its own seqs. */
TEST(a_corrected_log_is_the_log_written_right)
{
    size_t dropped = 0;
    for (uint64_t seed = 1; seed <= GAMES; seed++) {
        int seqs[MOST_EVENTS];
        play(seed);
        EXPECT(write_right(&orders[game.log.count - 1], game.log.events, seqs), "seed %d",
               (int)seed);
        logs_fold(&amended, &game.log, (struct fold_plan){0});
        logs_fold(&plain, &written_right, (struct fold_plan){0});
        const char *difference =
            logs_difference(&amended, &plain, EVERY_VIEW, COLUMN_SEQ | COLUMN_HIDDEN);
        EXPECT(!difference, "seed %d: %s", (int)seed, difference);
        FOR_EACH_ROW (audit_row, row, &amended, VIEW_AUDIT) {
            const struct audit_row *right = rows_at(&plain.rows[VIEW_AUDIT], row_index);
            EXPECT(row->seq == seqs[right->seq], "seed %d: %s", (int)seed, row->message);
        }
        dropped += game.log.count - written_right.count;
    }
    ck_assert_uint_ge(dropped, 5 * GAMES);
}

/* An amendment is accepted if, and only if, the log that it leaves is possible. */
TEST(an_amendment_must_leave_a_possible_log)
{
    int outcomes[2] = {0};
    for (uint64_t seed = 1; seed <= GAMES / 4; seed++) {
        play(seed);
        for (int i = 0; i < ADDED_TRIES; i++) {
            int seqs[MOST_EVENTS];
            int seq = (int)game.log.count;
            struct error error;
            struct event event = random_game_amendment(&game);
            if (event_finish(&event, &game.log.arena, &error) != STATUS_OK)
                continue;
            logs_add(&game.log, &event);
            bool possible = follow(&event, seq) && write_right(&orders[seq], game.log.events, seqs);
            game.log.count--;
            EXPECT(random_game_offer(&game, event) == possible, "seed %d, try %d", (int)seed, i);
            outcomes[possible]++;
        }
    }
    ck_assert_int_ge(outcomes[false], GAMES / 2);
    ck_assert_int_ge(outcomes[true], GAMES / 2);
}
