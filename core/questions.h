/* The points that the printed rules leave open or that engines answer differently, and a ruleset's
 * answers to them. Only the words are ever stored, so these numbers are free to change. */
#ifndef CORE_QUESTIONS_H
#define CORE_QUESTIONS_H

#include "core/names.h"

enum question_id {
    Q_OCCUPATION_BASIC,
    Q_OCCUPATION_ADVANCED,
    Q_OCCUPATION_KEEPS_LOW_PENALTY,
    Q_OCCUPATION_KEEPS_HIGH,
    Q_OCCUPATION_TUPILE_ENDS_LOW_BONUS,
    Q_OCCUPATION_COUNTS_AS_LOW,
    Q_COLLECTION_GIEDI_COUNTS_HOMEWORLDS,
    Q_COLLECTION_GIEDI_COUNTS_SOUTHERN,
    Q_COLLECTION_GIEDI_FOLLOWS_SHARE,
    Q_COLLECTION_SOUTHERN_ROUNDING,
    Q_COLLECTION_SOUTHERN_COUNTS,
    Q_COLLECTION_CONTESTED_STRONGHOLD,
    Q_INCOME_SPLIT_ROUNDING,
    Q_INCOME_CANCEL_SPARES_OCCUPIER,
    Q_INCOME_RICHESE_OWN_PART,
    Q_CHARITY_INFLATION_DOUBLES_BONUS,
    Q_CHARITY_CHOAM_INCOME_BONUS,
    Q_CHARITY_SPICE_PRODUCTION,
    Q_REVIVAL_LOW_LIMIT,
    Q_REVIVAL_RECRUITS_AFTER_PAID,
    Q_REVIVAL_RECRUITS_RATE,
    Q_REVIVAL_RECRUITS_LIMIT_WHEN_CANCELLED,
    Q_REVIVAL_RECRUITS_FREE_CAP,
    Q_REVIVAL_PENDING_QUOTE,
    Q_REVIVAL_FREMEN_MAY_BUY,
    Q_REVIVAL_KARAMA_ELITE_LIMIT,
    Q_REVIVAL_GHOLA_ELITE_LIMIT,
    Q_REVIVAL_GHOLA_INCOME,
    Q_REVIVAL_EMPEROR_ALLY_PRICE,
    Q_REVIVAL_SALUSA_LOW_BLOCKS,
    Q_REVIVAL_IX_TESTED,
    Q_REVIVAL_IX_BONUS,
    Q_REVIVAL_IX_SHORTAGE,
    Q_REVIVAL_IX_BONUS_USES_LIMIT,
    Q_REVIVAL_IX_BONUS_INCOME,
    Q_REVIVAL_LA_LA_LA_STOPS_IX_BONUS,
    Q_REVIVAL_TLEILAX_LOW_OWN_INCOME,
    Q_REVIVAL_PREVENTION_LOW_BONUS,
    Q_REVIVAL_PREVENTION_STOPS_GHOLA,
    Q_REVIVAL_PREVENTION_STOPS_KARAMA,
    Q_REVIVAL_DEPLOY_TESTED,
    Q_REVIVAL_DEPLOY_PART,
    Q_REVIVAL_DEPLOY_TO_ALLY,
    Q_SHIPMENT_GARRISON_TO_ARRAKIS,
    Q_SHIPMENT_WORLD_HALF_RATE,
    Q_SHIPMENT_JUNCTION_OFFER,
    Q_SHIPMENT_ADVISORS_FOLLOW,
    Q_SHIPMENT_HOMEWORLD_FEE,
    Q_SHIPMENT_GUILD_ALLY_PAYMENT,
    Q_SHIPMENT_GUILD_ALLY_ROUTES,
    Q_SHIPMENT_ALLY_WORLD,
    Q_SHIPMENT_HEIGHLINERS,
    Q_SHIPMENT_HEIGHLINERS_ON_ARRAKIS,
    Q_ALLIANCE_INVASION_BARS,
    Q_ALLIANCE_BARRED_BY,
    Q_BATTLE_EXPLOSION_TAKES_DIAL,
    Q_BATTLE_RETURN_AFTER_SEAL,
    Q_BATTLE_DEFEAT_OWN_PROMISE,
    Q_BATTLE_ANSWER_AGAIN,
    Q_BATTLE_PLAIN_SARDAUKAR_SPICE,
    Q_FACE_DANCE_EMPEROR_RETURN,
    Q_FACE_DANCE_FROM_GARRISON,
    Q_PLAY_OUT_OF_PHASE,
    Q_VICTORY_EMPEROR_COUNTS_TWICE,
    /* Numbers. */
    Q_REVIVAL_LIMIT,
    Q_REVIVAL_PRICE,
    Q_SALUSA_REGAIN_MARGIN,
    Q_FIRST_FREE_RATE,
    Q_FIRST_HIGH = Q_FIRST_FREE_RATE + FACTION_NONE - 1,
    Q_FIRST_SPICE = Q_FIRST_HIGH + WORLD_SLOTS - 1,
    QUESTION_COUNT = Q_FIRST_SPICE + WORLD_SLOTS - 1,
    NO_QUESTION = -1,
};

#define Q_FREE_RATE(faction) (Q_FIRST_FREE_RATE - 1 + (faction))
#define Q_HIGH(world) (Q_FIRST_HIGH - 1 + (world))
#define Q_SPICE(world) (Q_FIRST_SPICE - 1 + (world))

/* Every answer that is a word. */
enum answer {
    ANSWER_UNSET = -2, /* only in an overlay: leave the answer beneath as it is */
    ANSWER_OPEN = -1,  /* `unresolved` */
    A_NO,
    A_YES,
    A_UNDISPUTED,
    A_UNTIL_DEPARTURE,
    A_UNTIL_BOUNDARY,
    A_FIRST_QUALIFIER,
    A_LATEST_QUALIFIER,
    A_ALL_QUALIFIERS,
    A_WHEN_PAID,
    A_ALWAYS,
    A_TOTAL,
    A_EACH,
    A_ALL,
    A_DESERT,
    A_CLAIMS,
    A_HARVESTS,
    A_FREE_RATE,
    A_PLUS_ONE,
    A_FREE_USED,
    A_TOTAL_USED,
    A_REFUND,
    A_CURRENT,
    A_SNAPSHOT,
    A_KEPT,
    A_LOST,
    A_LIMIT,
    A_SEVEN,
    A_REQUOTED,
    A_WITH_TLEILAXU,
    A_NEVER,
    A_EXEMPT,
    A_BINDS,
    A_EMPEROR,
    A_ALLY,
    A_ALL_FREE,
    A_ORDINARY_ONLY,
    A_BEFORE,
    A_AFTER,
    A_PER_CYBORG,
    A_PER_REQUEST,
    A_PARTIAL,
    A_PAIRS,
    A_PREVENTED,
    A_SURVIVES,
    A_ALLOWED,
    A_REFUSED,
    A_GUILD_ONLY,
    A_SHARED,
    A_WHILE_HIGH,
    A_PHASE,
    A_ARRAKIS,
    A_ANY,
    A_BANK,
    A_GUILD,
    A_WORLDS,
    A_CLOSED,
    A_OPEN,
    A_OFF_PLANET,
    A_RESERVES_ONLY,
    A_PRESENCE,
    A_QUALIFICATION,
    A_BY_TYPE,
    A_RICHESE,
    A_COUNTS,
    A_NEEDED,
    A_NONE,
};

enum { MOST_ANSWERS = 6 };

struct question {
    const char *key;
    const char *asks;
    int32_t standard;
    int32_t most;         /* for a number, its limit */
    uint8_t answer_count; /* 0 for a number */
    uint8_t answers[MOST_ANSWERS];
};

extern const struct question questions[QUESTION_COUNT];

/* A whole ruleset, or an overlay of a few answers. */
struct answers {
    int32_t to[QUESTION_COUNT];
};

void answers_standard(struct answers *answers);
void answers_unset(struct answers *overlay);
void answers_overlay(struct answers *answers, const struct answers *overlay);

/* These read any letter case, and their errors name the nearest valid word. */
enum status question_parse(const char *typed, size_t size, int *question, struct error *error);
enum status answer_parse(int question, const char *typed, size_t size, int32_t *answer,
                         struct error *error);

/* Reads both and sets the answer. */
enum status answers_set(struct answers *answers, const char *question, const char *answer,
                        struct error *error);

struct answer_word {
    char text[24];
};
struct answer_word answer_word(int question, int32_t answer);

#endif
