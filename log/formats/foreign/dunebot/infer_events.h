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

/* How far the bot's current battle has been told. */
struct battle_memory {
    bool told, ended;
    bool missed;            /* counters died in it before it could be told */
    bool by_hand;           /* a moderator is settling it, command by command */
    struct fight fight;     /* as it was told */
    struct gains unsettled; /* what the moderator has paid, beyond what the log has */
};

struct inference {
    struct log_builder builder;
    struct phase_memory memory;
    struct battle_memory battle;
    int furthest; /* the latest point of play reached, which an upload can fall behind */
    uint8_t token_holders[TOKEN_SLOTS];
    bool alternate_production;

    /* Sets of factions, since their purses were last counted. */
    uint32_t uncounted; /* whose spice has moved */
    uint32_t doubted;   /* for which the rules may derive what the saves do not prove */

    /* The save being told. */
    size_t first_event;
    uint32_t doubts; /* that it adds to `doubted`; they last into the phase that it opens */
    const struct snapshot *before, *after;
    struct action action;
    bool crowded;           /* there are signs that it holds more than its action */
    struct census target;   /* the board of `after`, made to add up */
    struct moves moves;     /* what the log still lacks of that board */
    struct gains gains;     /* from `before` to `after` */
    struct gains set_aside; /* of those: what the log accounts for in another save */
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

/* ---- guess.c ---- */

/* The action that a bare snapshot's change can only have come from, or one that claims nothing. */
struct action guess_action(const struct inference *inference);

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

/* Writes the moves within Arrakis that are left. `plain` is whether the action may explain them. */
void moves_within_arrakis(struct inference *inference, bool plain);

void moves_follow_no_field(struct inference *inference);

/* How many counters a No-Field that was revealed in this save turned into. */
int moves_revealed(const struct inference *inference);
void moves_reveal(struct inference *inference, int count);

/* ---- shipments.c ---- */

bool shipments_explain(struct inference *inference);

/* The faction whose draft the save cleared, or 0. */
int shipments_shipper(const struct inference *inference);

/* ---- battles.c ---- */

/* Whether the save holds losses that a moderator took from the current battle. */
bool battles_take_losses(const struct inference *inference);

/* The rest does nothing unless the log is whole. A battle is told as it is resolved, since a
 * Traitor may be called until then: its plans before the save's losses, and its outcome after them.
 */
void battles_begin(struct inference *inference);
void battles_write_losses(struct inference *inference, int site);
void battles_end(struct inference *inference);

/* After every save: a battle that has cost counters untold can no longer be told. */
void battles_mind_losses(struct inference *inference);

/* Settles the battle that was current, if the save leaves it behind. */
void battles_leave(struct inference *inference);

/* ---- purses.c ---- */

/* What the faction gained in this save, beyond what the events so far account for. */
int purses_rest(const struct inference *inference, int faction);

/* Writes that spice as payments, between two factions where one gains just what the other loses. */
void purses_pay(struct inference *inference, const struct gains *gains, int reason);

/* Accounts for the rest of the save's spice: by payments in a whole log, else by a note. */
void purses_settle(struct inference *inference, bool plain);
void purses_count(struct inference *inference, uint32_t factions);

/* ---- revivals.c ---- */

bool revivals_are_free(const struct inference *inference); /* whether the save makes that step */
bool revivals_explain(struct inference *inference);

/* Writes all that has left the Tanks as revivals of unknown right. */
void revivals_edit(struct inference *inference, const char *text);

/* In a whole log, writes a leader's revival if the save holds one. */
void revivals_leader(struct inference *inference);

/* Brings the effects of the open Revival up to date. */
void revivals_follow_terms(struct inference *inference);

/* ---- income.c, sales.c and collection.c ---- */

void income_charity(struct inference *inference);
void income_purchase(struct inference *inference); /* if the save holds one */
void income_token(struct inference *inference, int token);
void income_collection(struct inference *inference);

/* In a whole log that begins after its Collection was paid, keeps the rules from paying it again.
 */
void income_already_collected(struct inference *inference);

/* Records the token's income, as paid to its holder. */
void income_record_token(struct inference *inference, int token, int amount);

/* Notes that the spice of those factions does not add up at that step. */
void income_note_misfits(struct inference *inference, const char *step, uint32_t factions);

static inline bool inference_seats(const struct inference *inference, int faction)
{
    return board_seats(&inference->builder.board, faction);
}

static inline bool inference_is_whole(const struct inference *inference)
{
    return inference->builder.log->whole;
}

static inline int half_up(int amount)
{
    return (amount + 1) / 2;
}

#endif
