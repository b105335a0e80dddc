/* Seeded random games that are possible, though often against the rules. They are small and
 * crowded, so that worlds often turn, empty and change hands. */
#ifndef TESTS_PROJECTIONS_RANDOM_GAME_H
#define TESTS_PROJECTIONS_RANDOM_GAME_H

#include "core/checker.h"
#include "tests/support/random.h"

/* Starts as all zeros, and is used again from game to game. */
struct random_game {
    struct random random;
    struct game_log log;
    struct checker checker;
    int fighters[2]; /* of the latest battle */
    int site;        /* and its place */
    bool mapped;     /* it names territories and describes its battles */
    const struct revival_event *request;
};

/* Replaces the log with the game of that seed. */
void random_game_play(struct random_game *game, uint64_t seed, bool amended);

/* An event that would suit the board as it stands, but need not be possible. */
struct event random_game_event(struct random_game *game);

/* A correction or a rewind, which need not be possible either. */
struct event random_game_amendment(struct random_game *game);

/* Adds the event if it is well formed and possible. */
bool random_game_offer(struct random_game *game, struct event event);

/* A word or a small number that answers the question. */
int32_t random_answer(struct random *random, int question);

/* No question is open. Numbers mostly keep their standard, so that thresholds stay near. */
struct answers random_answers(struct random *random);

/* Checks RANDOM_GAMES games, or as many more as DUNELOG_TEST_GAMES asks for. */
enum { RANDOM_GAMES = 1500 };
void random_games_check(struct random_game *game, bool amended, void (*check)(void));

/* Prints the game, whose id is its seed. */
void random_game_print(const struct random_game *game);

#define HOLDS(game, condition, ...)                                                                \
    ((condition) ? (void)0 : (random_game_print(game), (void)ck_abort_msg(__VA_ARGS__)))

void random_game_free(struct random_game *game);

#endif
