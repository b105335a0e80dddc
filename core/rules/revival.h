/* The parts of an ordinary revival's quote. Rate, limit, prevention and usage are separate values.
 */
#ifndef CORE_RULES_REVIVAL_H
#define CORE_RULES_REVIVAL_H

#include "core/rules/rules.h"

enum { NO_LIMIT = INT32_MAX, RECRUITS_LIMIT = 7 };

/* What a faction may still revive in this turn. */
struct allowance {
    int rate;
    int limit; /* or NO_LIMIT */
    int used;  /* of the limit */
    int free_used;
    int free; /* how many more may be free */
};

static inline bool terms_have(const struct revival_terms *terms, int effect)
{
    return (terms->effects & BIT(effect)) != 0;
}

/* Left out, a recorded number is 0 in a complete log. */
static inline bool is_recorded(const struct game *game, struct maybe recorded)
{
    return recorded.given || game->complete;
}

struct allowance revival_allowance(const struct game *game, int faction,
                                   const struct revival_terms *terms, struct hearing *hearing);

/* What those counters cost a payer that has those effects on it. */
int64_t revival_price(int payer, int faction, uint32_t effects, int normal, int elite,
                      struct hearing *hearing);

bool may_buy(const struct game *game, int faction, struct hearing *hearing);

/* Whether Salusa's penalty stops the faction's elites from returning free. */
bool salusa_blocks(const struct revival_terms *terms, struct hearing *hearing);

/* Whether Tleilaxu's Karama still leaves the faction its Low bonus's one free counter. */
bool low_counter_survives(const struct game *game, int faction, const struct revival_terms *terms,
                          struct hearing *hearing);

/* A revival of counters by ordinary right, but for its phase and its recorded rulings. */
void judge_ordinary(const struct game *game, const struct revival_event *revival,
                    struct hearing *hearing);

/* What every source shares. */
bool has_elite_limit(const struct game *game, int faction);
int elites_revived(const struct game *game, int faction,
                   struct hearing *hearing); /* against that limit */
void check_elite_limit(const struct game *game, const struct revival_event *revival,
                       struct hearing *hearing);
void breach_prevention(const struct game *game, int faction, struct hearing *hearing);
void pay_tleilaxu(const struct game *game, int reason, int payer, int64_t amount,
                  struct hearing *hearing);

#endif
