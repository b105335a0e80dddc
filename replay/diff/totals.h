/* What one game gives to a diff's summary, on its way from the thread that compared it. */
#ifndef REPLAY_DIFF_TOTALS_H
#define REPLAY_DIFF_TOTALS_H

#include "replay/diff/diff.h"

/* How each faction's spice changes. */
struct spice_tally {
    int64_t income[FACTION_SLOTS];   /* receipts, less those that it pays out of its own pocket */
    int64_t prices[FACTION_SLOTS];   /* of revivals and shipments */
    int64_t in_doubt[FACTION_SLOTS]; /* settled on one side only, and so in neither of those */
    int64_t doubts;                  /* receipts and prices that are unresolved on a side */
};

/* What became of a play or a recorded ruling. */
enum outcome {
    NEWLY_ILLEGAL = 1,
    NEWLY_LEGAL,
    NEWLY_UNRESOLVED,
    NEWLY_DECIDED,
    NEWLY_WRONG,
    NEWLY_RIGHT,
    OUTCOME_SLOTS
};

struct outcome_row {
    int32_t outcome, seq, turn, phase, faction, rule;
    const char *message;
};

extern const struct view outcome_view;

/* summary_encode writes this, the game's `answer_count` answer changes, then its outcome rows. */
struct game_tally {
    struct spice_tally spice;
    struct question_set causes;
    size_t answer_count;
};

#endif
