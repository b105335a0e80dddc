/* The rules, by family. Each is heard on the game as it stands before its event, unless it says
 * otherwise. One with no event is about the hearing's `subject`. */
#ifndef CORE_RULES_RULES_H
#define CORE_RULES_RULES_H

#include "core/rules/state/game.h"

/* claims.c: recorded qualifications and occupiers. */
rule_function judge_qualification, judge_occupier;
rule_function describe_occupation; /* a world, for the trace alone */

/* Whether, in this reading, a faction that a position left on a world had qualified before it. */
bool may_have_qualified(const struct game *game, int faction, int world, struct hearing *hearing);

/* collection.c */
rule_function collect_world; /* a world */
rule_function judge_share, collect_southern_half, collect_giedi_bonus;

/* Whether a share can only be judged once Collection closes. */
bool share_must_wait(const struct game *game, const struct share_event *share);

/* harvest.c. A harvest sets FIGURE_COST to what is due, where the log tells. */
rule_function judge_harvest;

/* What a faction and its ally have left uncollected at a spot. The hearing's `context` is their
 * latest harvest there, or one that stands for it with an amount of NO_FIGURE. */
rule_function judge_unharvested;
bool pays_its_holder(int territory);

/* income.c */
rule_function judge_purchase;
rule_function pay_token; /* a tech token */
#define REASON_OF_TOKEN(token) (REASON_AXLOTL_TANKS - TOKEN_AXLOTL_TANKS + (token))

/* A native's income, from a payer's own part and its ally's, less what its world takes. */
void pay_native(const struct game *game, int reason, int world, int payer, const int64_t parts[2],
                struct hearing *hearing);

/* charity.c */
rule_function judge_charity, judge_choam_income;

/* revival*.c and deploy.c. A revival sets the figures up to FIGURE_FREE_USED. */
rule_function judge_revival, judge_deploy;
rule_function refund_recruits; /* a faction, after Recruits is played */
rule_function quote_revival;   /* a revival that is only asked about; it sets every figure */

/* effects.c */
rule_function judge_effect, judge_alliance;

/* transport.c, fare.c, routes.c and advisors.c. A shipment sets its least price, FIGURE_COST, and
 * these. */
rule_function judge_shipment, judge_no_field, judge_advisors;
#define FIGURE_DEAREST FIGURE_LIMIT
#define FIGURE_PRICES FIGURE_RATE  /* the set of those that are right; empty if none is checked */
#define FIGURE_UNTOLD FIGURE_BONUS /* how much more Guild may have been paid than is derived */
#define FIGURE_SURELY FIGURE_FREE  /* and how much of that it has for certain */

static inline int fare_rule(const struct shipment_event *shipment)
{
    return is_world(shipment_destination(shipment)) ? RULE_SHIPMENT_PRICE : RULE_SHIPMENT_FARE;
}

void prices_describe(uint64_t prices, struct buffer *text); /* "3, 5 or 10" */

/* arrival.c */
void check_storm(const struct game *game, int faction, int spot, struct hearing *hearing);
void check_arrival(const struct game *game, int faction, int spot, struct hearing *hearing);
void check_fedaykin(const struct game *game, const struct move *move, struct hearing *hearing);

/* Finds fault with counters or a No-Field that arrive on a world that is closed to them. */
void check_invasion(const struct game *game, int faction, int place, struct hearing *hearing);

/* timing.c. Finds fault with that faction, and returns false, if the event is out of its phase. */
bool check_phase(const struct game *game, const struct event *event, int faction,
                 struct hearing *hearing);

/* movement.c */
rule_function judge_transfer, judge_move, judge_worm, judge_reveal;

/* A `forces` group, summed up in sets. `first` is its first move of any counters, or NULL. */
struct party {
    const struct move *first;
    int counters;
    uint32_t factions, origins, destinations;
};

struct party party_of(const struct forces_event *forces);

/* battle/ */
rule_function judge_inspection, judge_promise, judge_seal, judge_winner, judge_battle;
/* Sets FIGURE_COST and FIGURE_DEAREST to the least and the most support that the plan may have. */
rule_function judge_plan;
rule_function judge_return_in_battle; /* after a revival */
rule_function judge_explosion, judge_battle_losses;
rule_function judge_spared; /* a world that had an explosion, as the phase closes */

/* powers/ */
rule_function judge_power, judge_hand, judge_face_dance, judge_substitution, judge_reinforcement;
rule_function check_purchase;        /* its phase, and the buyer's hand */
rule_function judge_dance_done;      /* after a battle with a Face Dancer and no dance */
rule_function judge_extra_card_gone; /* a faction that held Tupile's; it sets FIGURE_OVER_LIMIT */
#define FIGURE_OVER_LIMIT FIGURE_LIMIT

int hand_limit(const struct game *game, int faction, struct hearing *hearing);

/* world_effects.c: a world. FIGURE_EFFECTS gets its set of effects, and FIGURE_HIGH its side. */
rule_function list_world_effects;
enum { FIGURE_EFFECTS, FIGURE_HIGH };

/* Income from a world, which its occupier may then share. */
static inline void derive_occupier_receipt(struct hearing *hearing, int reason, int world, int from,
                                           int to, int64_t amount)
{
    derive_receipt(hearing, reason, world, from, to, amount);
    add_to_tally(hearing, TALLY_INCOME(to, world), amount);
}

/* Holds a recorded number against the derived one. Left out, it is 0 in a complete log. */
static inline bool is_misrecorded(const struct game *game, struct maybe recorded, int64_t derived)
{
    return (recorded.given || game->complete) && recorded.value != derived;
}

static inline int64_t least_of(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t most_of(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t half_up(int64_t amount)
{
    return (amount + 1) / 2;
}

#endif
