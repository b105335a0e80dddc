/* A diff's summary: what each game gives to it, from the thread that compared it, and the sums. */
#ifndef REPLAY_DIFF_TOTALS_H
#define REPLAY_DIFF_TOTALS_H

#include "core/rules/catalogue.h"
#include "replay/diff/diff.h"

/* How each faction's spice changes. */
struct spice_tally {
    int64_t income[FACTION_SLOTS];   /* receipts, less those that it pays out of its own pocket */
    int64_t prices[FACTION_SLOTS];   /* of cards, shipments, revivals and support */
    int64_t in_doubt[FACTION_SLOTS]; /* settled on one side only, and so in neither of those */
    int64_t doubts;                  /* receipts and prices that are unresolved on a side */
};

/* What became of a play or a recorded ruling, or of a game. */
enum outcome {
    NEWLY_ILLEGAL = 1,
    NEWLY_LEGAL,
    NEWLY_UNRESOLVED,
    NEWLY_DECIDED,
    NEWLY_WRONG,
    NEWLY_RIGHT,
    GAME_CHANGED,
    GAME_REMOVED,
    GAME_ADDED,
    OUTCOME_SLOTS
};

struct summary_row {
    const char *item;
    int32_t change, seq, turn, phase, faction, rule;
    const char *question;
    struct value before, after;
    int64_t count, games, net, income, prices, in_doubt;
    const char *text;
};

extern const struct view summary_view;
struct summary_row summary_blank(const char *item);

/* summary_encode writes this, the game's `answer_count` answer changes, then a row for each
 * outcome. */
struct game_tally {
    struct spice_tally spice;
    struct question_set causes;
    size_t answer_count;
};

/* Adds what one game gives to the summary, on any thread. False if memory ran out. */
bool summary_encode(struct differ *differ, struct buffer *result);

/* Starts as all zeros but for `request` and the rows' view. For the calling thread only. */
struct summary {
    dunelog_request *request;
    struct spice_tally spice;
    int64_t spice_games[FACTION_SLOTS];
    struct answer_sum *answers;
    size_t answer_count, answer_capacity;
    struct outcome_sum {
        int64_t count, games;
        int64_t last_game; /* by number, so that a game counts once */
    } outcomes[NEWLY_RIGHT + 1][RULE_SLOTS];
    struct rows rows;
    struct buffer text;
};

void summary_free(struct summary *summary);

/* Takes what summary_encode made, and reports that game's own rows. */
enum status summary_add(struct summary *summary, const char *id, size_t changes,
                        struct cursor *cursor, struct error *error);

/* Reports a game that only that side has. */
void summary_add_lone(struct summary *summary, const char *id, enum diff_side side);

/* Reports the sums. */
enum status summary_finish(struct summary *summary, struct error *error);

#endif
