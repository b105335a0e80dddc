/* Tells what each pair of adjacent snapshots proves. A change is given a meaning only if the action
 * named explains all of it, and money is recorded only if the bot's rules add up to the balances.
 * The rest becomes an edit or a note, so the log always ends on the snapshot's board. */
#ifndef LOG_FORMATS_FOREIGN_DUNEBOT_INFER_EVENTS_H
#define LOG_FORMATS_FOREIGN_DUNEBOT_INFER_EVENTS_H

#include "log/formats/foreign/dunebot/action.h"
#include "log/formats/foreign/dunebot/snapshot.h"

/* Spice gained by each faction. Slot 0 takes what is paid to nobody. */
struct gains {
    int32_t of[FACTION_NONE];
};

/* What holds only until the phase closes. */
struct phase_memory {
    int turn, phase;
    bool may_accompany;     /* the latest shipment went to Arrakis, and has had no advisors */
    uint32_t may_deploy;    /* the factions whose latest revival was their free one */
    uint32_t quota_known;   /* the factions whose free revivals were seen */
    uint32_t tokens_earned; /* by a play that the log shows */
    bool recruits;
    uint8_t grantee, discounted;
    uint8_t limits[FACTION_NONE]; /* where Tleilaxu raised them */
};

struct inference {
    struct log_builder builder;
    struct phase_memory memory;
    int furthest; /* the latest point of play reached, which an upload can fall behind */
    uint8_t token_holders[TOKEN_SLOTS];
    bool alternate_production;

    /* The save being told. */
    const struct snapshot *before, *after;
    struct action action;
    bool crowded;         /* there are signs that it holds more than its action */
    struct census target; /* the board of `after`, made to add up */
    struct moves moves;   /* what the log still lacks of that board */
    struct gains gains;   /* from `before` to `after` */
};

/* ---- infer_events.c ---- */

/* Starts the log, after its header, from the first snapshot that has all the factions. */
void inference_begin(struct inference *inference, const struct snapshot *first);
void infer_events(struct inference *inference, const struct snapshot *after, struct action action);

void inference_open(struct inference *inference, int turn, int phase);

/* Works out `moves` again, after writing events that moved counters. */
void inference_recount(struct inference *inference);

/* The set of seated factions for which the gains are not those of the snapshots. */
uint32_t inference_misfits(const struct inference *inference, const struct gains *gains);

/* ---- nearest_board.c ---- */

/* Sets `target` from `after`. `earlier` is what was saved when the log got its present board. */
void nearest_board_fit(struct inference *inference, const struct census *earlier);

/* Notes each faction whose saved counters have stopped adding up, or are wrong in a new way. */
void nearest_board_note(struct inference *inference, const struct census *earlier);

/* ---- moves.c ---- */

/* This, shipments_explain and revivals_explain give false unless they explain every counter that
 * moved. */
bool moves_explain(struct inference *inference);

/* Writes whatever the log still lacks as edits. */
void moves_edit(struct inference *inference);

void moves_follow_no_field(struct inference *inference);

/* How many counters a No-Field that was revealed in this save turned into. */
int moves_revealed(const struct inference *inference);
void moves_reveal(struct inference *inference, int count);

/* ---- shipments.c ---- */

bool shipments_explain(struct inference *inference);

/* ---- revivals.c ---- */

bool revivals_are_free(const struct inference *inference); /* whether the save makes that step */
bool revivals_explain(struct inference *inference);

/* Writes all that has left the Tanks as revivals of unknown right. */
void revivals_edit(struct inference *inference, const char *text);

/* Brings the effects of the open Revival up to date. */
void revivals_follow_terms(struct inference *inference);

/* ---- income.c and collection.c ---- */

void income_charity(struct inference *inference);
void income_purchase(struct inference *inference);
void income_token(struct inference *inference, int token);
void income_collection(struct inference *inference);

/* Records the token's income, as paid to its holder. */
void income_record_token(struct inference *inference, int token, int amount);

/* Notes that the spice of those factions does not add up at that step. */
void income_note_misfits(struct inference *inference, const char *step, uint32_t factions);

static inline bool inference_seats(const struct inference *inference, int faction)
{
    return board_seats(&inference->builder.board, faction);
}

static inline int half_up(int amount)
{
    return (amount + 1) / 2;
}

#endif
