/* What the rules of a battle share. strength.c says what counters dial, dials.c holds plans against
 * that, outcome.c works out who wins and who is paid, and losses.c what each side loses. */
#ifndef CORE_RULES_BATTLE_FIGHT_H
#define CORE_RULES_BATTLE_FIGHT_H

#include "core/rules/rules.h"

/* ---- strength.c ---- */

/* The plans that a side can make while Salusa stands so. Where its counters are not known that is
 * any plan, and `rule` is not checked. */
struct plans reachable(const struct game *game, int index, const struct standing *salusa, int rule,
                       struct hearing *hearing);
struct plans reachable_now(const struct game *game, int index, int rule, struct hearing *hearing);

/* For each number of elites, the set of numbers of normal counters that make a side's plan. */
struct makeups {
    uint32_t normal[COUNTERS + 1];
};

struct makeups makeups_of(const struct game *game, int index, struct hearing *hearing);

struct halves_text {
    char text[32];
};

struct halves_text halves_text(int halves); /* "5 and a half" */

/* ---- explosion.c ---- */

int battle_bonus(const struct standing *standing, struct hearing *hearing);

/* ---- outcome.c ---- */

enum decider { BY_TOTAL = 1, BY_TIE, BY_TRAITOR, BY_EXPLOSION, DECIDER_SLOTS };
enum { NO_SIDE = -1 };

struct result {
    int winner; /* a side, or NO_SIDE */
    enum decider decided_by;
    int totals[SIDES]; /* in halves; NO_FIGURE where they do not decide */
    int bounty;
};

/* What the latest battle needs for its result to be derived; or NULL. */
const char *battle_lacks(const struct battle *battle);

/* Whether the log shows a weapon or a Traitor that may have killed that side's leader. */
bool leader_may_die(const struct battle *battle, int index);

struct result result_of(const struct game *game, struct hearing *hearing);

/* Whether the log names another winner. */
bool is_misjudged(const struct game *game, const struct result *result);

/* The winner that later plays build on: the recorded one, or else the derived one. It is 0 if there
 * is neither, or if they differ, which is a finding already. */
int known_winner(const struct game *game, struct hearing *hearing);

/* The rules of a battle that is over, or seen as if it were. They have no event, and are heard only
 * if it lacks nothing. They set these figures. */
rule_function judge_result; /* the recorded winner */
rule_function pay_battle;
enum {
    FIGURE_WINNER, /* a faction, or FACTION_NONE */
    FIGURE_DECIDER,
    FIGURE_TOTALS,
    FIGURE_BOUNTY = FIGURE_TOTALS + SIDES,
    FIGURE_MISJUDGED
};

/* Sets the figures, and `told`: "Atreides wins on Caladan by 9 to 7, and must lose 4 counters." */
rule_function tell_result;

/* What CHOAM takes of the sides' support, if no Traitor is called. */
int share_of_support(const struct game *game);

/* ---- losses.c ---- */

/* How far the log has got, which is the hearing's subject. */
enum progress {
    LOSSES_MAY_FOLLOW, /* so only too many is a fault */
    LOG_STOPS,         /* a side that has lost nothing may yet */
    BATTLE_CLOSED
};

/* Heard whether or not the battle lacks anything. */
rule_function judge_losses;

/* Adds what the winner must lose: "4", or "2 elite, or 4 normal". False if that is not known. */
bool describe_due_losses(const struct game *game, const struct result *result,
                         struct hearing *hearing, struct buffer *text);

#endif
