/* What is known of the latest battle. Plans are handled as sets, so that "can this answer still be
 * reached" and "can this promise still be kept" are intersections. */
#ifndef CORE_RULES_STATE_BATTLE_H
#define CORE_RULES_STATE_BATTLE_H

#include "core/board.h"
#include "core/rules/state/standing.h"

enum { DIAL_HALVES = 2 * MOST_DIAL + 2 };

/* For each dial, counted in halves, the set of amounts of support. */
struct plans {
    uint64_t support[DIAL_HALVES];
};

/* What a counter may add to a plan, in halves: without a spice, and with one (0: it cannot take
 * one). */
struct strength {
    int plain, supported;
};

struct plans plans_any(void);
struct plans plans_reachable(const int counters[KINDS], const struct strength strengths[KINDS]);

/* Those whose dial or support passes the test against the value, itself in halves for a dial. */
struct plans plans_where(int part, int test, int value);
struct plans plans_promised(const struct promise_event *promise);
void plans_keep(struct plans *plans, const struct plans *others);
bool plans_meet(const struct plans *a, const struct plans *b);

struct answer_given {
    const struct inspection_event *answer; /* or NULL */
    int32_t seq;
};

struct combatant {
    int32_t faction;
    int counters[KINDS];
    bool counted;                     /* the event gave its counters */
    struct answer_given inspected[2]; /* the native answer, then Cunning's */
    struct plans promised;
    int32_t promised_at; /* 0: no promise */
    int32_t dial;        /* in halves, once revealed; else -1 */
    bool sealed;
};

struct battle {
    int32_t place; /* 0: no battle in this phase */
    int32_t seq;
    int32_t sealed_at, decided_at, face_dancer_at; /* 0: not yet */
    int32_t winner;
    bool over;
    bool reinforced;
    struct standing salusa_at_seal;
    struct combatant sides[2];
};

void battle_start(struct battle *battle, const struct battle_event *event,
                  const struct board *board, int32_t seq);
void battle_apply(struct battle *battle, const struct event *event, const struct standing *salusa,
                  int32_t seq);

/* That faction's side of the latest battle, or -1. */
int battle_side(const struct battle *battle, int faction);

/* A `face_dance` group, summed up. */
struct face_dance {
    int site;
    uint32_t returning; /* the factions that leave it */
    int sent_home, brought_in;
};

struct face_dance face_dance_of(const struct forces_event *forces);

#endif
