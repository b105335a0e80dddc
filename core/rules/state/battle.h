/* What is known of the latest battle: its sides as they stood, what they committed to and revealed,
 * and what they have lost. */
#ifndef CORE_RULES_STATE_BATTLE_H
#define CORE_RULES_STATE_BATTLE_H

#include "core/board.h"
#include "core/rules/state/plans.h"
#include "core/rules/state/standing.h"

enum { AGGRESSOR, DEFENDER, SIDES };

struct answer_given {
    const struct inspection_event *answer; /* or NULL */
    int32_t seq;
};

struct combatant {
    int32_t faction;
    struct answer_given inspected[2]; /* the native answer, then Cunning's */
    struct plans promised;            /* read only once there is a promise */
    int32_t promised_at;              /* 0: none */
    bool sealed;
    const struct plan_event *plan; /* once revealed */
    int32_t planned_at;
    int32_t betrayed_at; /* a Traitor was called against it */
    bool miscalled;      /* one was that may not be, and so betrays nobody */
    uint32_t effects;

    /* These follow the board until its plan is revealed, or losses are written. */
    bool counted;     /* the event gave its counters, */
    int given[KINDS]; /* which are these */
    struct headcount fighters;
    bool unknown;     /* the log has never put it on Arrakis, so any may fight */
    bool beside_ally; /* Ecaz and its ally may both stand at the site */
    struct standing salusa;

    int left[KINDS], may_have_left[KINDS]; /* counters that went from the site, but not as losses */
    int lost[KINDS];
};

struct battle {
    int32_t place; /* 0: no battle in this phase, or losses have shown that another has begun */
    int32_t seq;   /* 0: none in this phase */
    int32_t site, spot; /* its place for good, and its whole territory */
    int32_t sealed_at, decided_at, face_dancer_at, returned_at, losses_at; /* 0: not yet */
    int32_t winner;                                                        /* as recorded */
    bool over;
    bool exempt; /* it or one of its plans */
    bool losses_exempt;
    bool blown_up;       /* some of its losses are written as an explosion's */
    uint32_t bystanders; /* the other factions that its losses have left at the site for certain */
    struct standing salusa_at_seal;
    struct standing world; /* the site as the plans were revealed, if it is one */
    struct combatant sides[SIDES];
};

struct game;

/* Both come after the board has taken the event. */
void battle_start(struct game *game, const struct event *event);
void battle_apply(struct game *game, const struct event *event);

/* Whether one move of a group of losses belongs to the battle under way. */
bool is_loss_of_battle(const struct game *game, const struct forces_event *forces,
                       const struct move *move);

/* That faction's side of the battle under way, or -1. */
int battle_side(const struct battle *battle, int faction);

/* Whether a plan of that side would be this battle's, rather than one of a battle not written. */
static inline bool battle_takes_plan(const struct battle *battle, int side)
{
    return side >= 0 && !(battle->over && battle->sides[side].plan);
}

static inline bool battle_is_described(const struct battle *battle)
{
    const struct plan_event *first = battle->sides[AGGRESSOR].plan;
    const struct plan_event *second = battle->sides[DEFENDER].plan;
    return first && first->leader.given && second && second->leader.given;
}

/* In halves. */
static inline int plan_dial(const struct plan_event *plan)
{
    return 2 * plan->dial + plan->half;
}

/* A `face_dance` group, summed up. */
struct face_dance {
    int site;
    uint32_t returning; /* the factions that leave it */
    int sent_home, brought_in;
};

struct face_dance face_dance_of(const struct forces_event *forces);

#endif
