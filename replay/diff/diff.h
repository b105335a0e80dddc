/* What the parts of `diff` share. For each game, changes.c finds the changes, cause.c the
 * questions behind them, and totals.c what they add up to; summary.c sums the games. */
#ifndef REPLAY_DIFF_DIFF_H
#define REPLAY_DIFF_DIFF_H

#include "core/base/text_map.h"
#include "core/history.h"
#include "projections/rows/row_codec.h"
#include "replay/diff/match.h"
#include "replay/games/projector.h"

struct diff_row {
    int32_t seq, turn, phase;
    const char *view;
    int32_t faction, world;
    const char *column;
    struct value before, after;
    const char *question;
    const char *about;  /* the row's reason, rule, source or cause */
    const char *change; /* added, removed or changed */
};

extern const struct view diff_view;

/* Hands out the rows that differ between a log's first `before` events (with 0, no rows at all) and
 * the whole of it, under the request's `rules` and `set`. They name no question. */
enum status diff_growth(dunelog_request *request, const struct game_log *log, size_t before,
                        struct error *error);

enum diff_side { BEFORE, AFTER, SIDES };

struct question_set {
    uint64_t bits[(QUESTION_COUNT + 63) / 64];
};

static inline void question_set_add(struct question_set *set, int question)
{
    set->bits[question / 64] |= BIT(question % 64);
}

static inline bool question_set_has(const struct question_set *set, int question)
{
    return (set->bits[question / 64] & BIT(question % 64)) != 0;
}

/* One column of one pair of rows. A long game may have a million, so its members are narrow. */
struct change {
    const void *rows[SIDES]; /* one is NULL for an added or removed row */
    uint32_t places[SIDES];  /* where they stand in their views */
    const struct column *column;
    struct question_set causes;
    int32_t seq, turn;
    uint8_t view, phase, faction, world;
    bool is_first;    /* of its pair */
    bool is_unlisted; /* it counts toward a summary's spice, but is not listed */
    bool is_by_phase; /* it is sorted by that within its turn, as seqs differ across two logs */

    /* The search for its causes. */
    bool is_reached, is_explained;
    uint16_t mover_count;
    struct question_set movers;
    uint64_t known; /* a hash of its value: under the earlier rules, and then step by step */
};

/* What holds for the whole diff. Threads only read it. */
struct diff_setting {
    const struct options *options;
    struct projecting sides[SIDES];
    struct meaning meanings[VIEW_COUNT];
};

/* A question that the sides answer differently, at some time in the game. */
struct answer_change {
    int32_t question;
    int32_t answers[SIDES];
};

/* One thread's memory, and the game that it is comparing. It starts as all zeros. */
struct differ {
    const struct diff_setting *setting;
    struct projector sides[SIDES];
    struct match_side matches[VIEW_COUNT][SIDES];
    struct change *changes;
    size_t change_count, change_capacity;
    size_t listed_count; /* of those that make a row */
    struct answer_change *answers;
    size_t answer_count, answer_capacity;

    struct projection trial;
    struct match_side trial_match;
    struct history history;
    struct rows rows;
    struct arena texts;
    struct buffer scratch;
};

void differ_free(void *state);

/* Sets the differ's `changes` from its sides' projections; false if memory ran out. */
bool diff_find_changes(struct differ *differ);

/* Sets its `rows` to a diff_row for each of a batch of changes, from `*next` on, which it moves on.
 * False if memory ran out. */
bool diff_make_rows(struct differ *differ, size_t *next);

/* Sets its `answers`. */
enum status diff_find_answers(struct differ *differ, const struct game_log *log,
                              struct error *error);

/* Sets the causes of its changes, from those. */
enum status diff_find_causes(struct differ *differ, const struct game_log *log,
                             struct error *error);

/* ---- The other logs of --base ---- */

/* Their encoded rows, by id. Starts as all zeros. */
struct base {
    struct base_game {
        const char *id;
        const char *rows; /* NULL if the game was refused */
        size_t size;
        bool is_met; /* among the targets; for the calling thread only */
    } * games;
    size_t count, capacity;
    struct text_map places;
    struct arena arena;
};

/* Projects every game of a file, a folder, a store's folder or a stored id. */
enum status base_load(struct base *base, dunelog_request *request,
                      const struct projecting *projecting, struct error *error);
struct base_game *base_find(const struct base *base, const char *id); /* or NULL */
void base_free(struct base *base);

#endif
