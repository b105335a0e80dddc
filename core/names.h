/* The game's vocabulary. A name's number is what the store and the hashes hold, so it is permanent:
 * add at the end and never renumber. 0 stands for "not given", or for the default where a set has
 * one, so that a zeroed event holds every default. */
#ifndef CORE_NAMES_H
#define CORE_NAMES_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/error.h"

#define BIT(number) (UINT64_C(1) << (number))

enum { SET_BITS = 31 };

/* Runs `member` over a set of numbers below SET_BITS, lowest first. */
#define FOR_EACH_BIT(member, set)                                                                  \
    for (int member##_left = (int)(set), (member) = 0;                                             \
         member##_left != 0 && (((member) = __builtin_ctz((unsigned)member##_left)), true);        \
         member##_left &= member##_left - 1)

static inline int set_size(uint64_t set)
{
    int size = 0;
    for (; set != 0; set &= set - 1)
        size++;
    return size;
}

/* The lowest and the highest member of a set that is not empty. */
static inline int set_least(uint64_t set)
{
    return __builtin_ctzll(set);
}

static inline int set_most(uint64_t set)
{
    return 63 - __builtin_clzll(set);
}

/* The member of a set that has just one, else 0. */
static inline int set_only(uint32_t set)
{
    return set != 0 && (set & (set - 1)) == 0 ? __builtin_ctz(set) : 0;
}

/* The twelve factions, then the two words that may stand where a faction would. */
enum faction {
    FACTION_ATREIDES = 1,
    FACTION_BENE_GESSERIT,
    FACTION_EMPEROR,
    FACTION_FREMEN,
    FACTION_HARKONNEN,
    FACTION_GUILD,
    FACTION_IXIANS,
    FACTION_TLEILAXU,
    FACTION_CHOAM,
    FACTION_RICHESE,
    FACTION_ECAZ,
    FACTION_MORITANI,
    FACTION_NONE,
    FACTION_BANK,
    FACTION_SLOTS
};

/* The thirteen worlds, then the two other places. */
enum place {
    PLACE_CALADAN = 1,
    PLACE_WALLACH_IX,
    PLACE_KAITAIN,
    PLACE_SALUSA_SECUNDUS,
    PLACE_SOUTHERN_HEMISPHERE,
    PLACE_GIEDI_PRIME,
    PLACE_JUNCTION,
    PLACE_IX,
    PLACE_TLEILAX,
    PLACE_TUPILE,
    PLACE_RICHESE,
    PLACE_ECAZ,
    PLACE_GRUMMAN,
    PLACE_ARRAKIS,
    PLACE_TANKS,
    PLACE_SLOTS
};

enum { WORLD_SLOTS = PLACE_ARRAKIS }; /* of an array by world */

static_assert(FACTION_SLOTS <= 16, "boards, tenures and readings keep sets of factions in 16 bits");
static_assert(PLACE_SLOTS <= (int)SET_BITS, "places are kept in sets");

#define ALL_FACTIONS (BIT(FACTION_NONE) - 2)
#define ALL_WORLDS (BIT(WORLD_SLOTS) - 2)

static inline bool is_world(int place)
{
    return place >= PLACE_CALADAN && place < WORLD_SLOTS;
}

enum phase {
    PHASE_STORM = 1,
    PHASE_SPICE_BLOW,
    PHASE_CHARITY,
    PHASE_BIDDING,
    PHASE_REVIVAL,
    PHASE_SHIPMENT,
    PHASE_BATTLE,
    PHASE_COLLECTION,
    PHASE_MENTAT,
    PHASE_SLOTS
};

enum mode { MODE_BASIC = 1, MODE_ADVANCED, MODE_SLOTS };

enum rest { REST_ARRAKIS = 0, REST_TANKS, REST_SLOTS };

enum cause {
    CAUSE_SETUP = 1,
    CAUSE_STORM,
    CAUSE_WORM,
    CAUSE_BATTLE,
    CAUSE_EXPLOSION,
    CAUSE_FACE_DANCE,
    CAUSE_SUBSTITUTION,
    CAUSE_TRANSFER,
    CAUSE_REINFORCE,
    CAUSE_ACCOMPANY,
    CAUSE_DEPLOY,
    CAUSE_NO_FIELD,
    CAUSE_EDIT,
    CAUSE_OTHER,
    CAUSE_MOVE,
    CAUSE_SLOTS
};

enum rate { RATE_FULL = 0, RATE_HALF, RATE_SLOTS };

enum via { VIA_JUNCTION = 1, VIA_GUILD_ALLY, VIA_OTHER, VIA_SLOTS };

enum special {
    SPECIAL_NO_FIELD = 1,
    SPECIAL_NEXUS,
    SPECIAL_SMUGGLER,
    SPECIAL_AMBASSADOR,
    SPECIAL_SLOTS
};

enum source {
    SOURCE_NORMAL = 0,
    SOURCE_GHOLA,
    SOURCE_EMPEROR_KARAMA,
    SOURCE_EMPEROR_ALLY,
    SOURCE_AMBASSADOR,
    SOURCE_NEXUS,
    SOURCE_EDIT,
    SOURCE_SLOTS
};

enum effect {
    EFFECT_RECRUITS = 1,
    EFFECT_INFLATION_DOUBLE,
    EFFECT_INFLATION_CANCEL,
    EFFECT_FREMEN_GRANT,
    EFFECT_TLEILAXU_LIMIT,
    EFFECT_TLEILAXU_DISCOUNT,
    EFFECT_LA_LA_LA,
    EFFECT_TLEILAXU_KARAMA,
    EFFECT_CANCEL_TLEILAXU_LIMIT,
    EFFECT_CANCEL_TLEILAXU_PRICE,
    EFFECT_CANCEL_TLEILAXU_INCOME,
    EFFECT_CANCEL_CHOAM_REVIVAL,
    EFFECT_CANCEL_CHOAM_CHARITY,
    EFFECT_CANCEL_BENE_GESSERIT_CHARITY,
    EFFECT_CANCEL_EMPEROR_INCOME,
    EFFECT_CANCEL_GUILD_INCOME,
    EFFECT_CANCEL_GUILD_RATE,
    EFFECT_CANCEL_GUILD_ALLY_RATE,
    EFFECT_CANCEL_GUILD_ROUTES,
    EFFECT_CANCEL_IXIAN_SUBSTITUTION,
    EFFECT_WINS_TIES,
    EFFECT_CUNNING,
    EFFECT_CANCEL_ELITE_STRENGTH,
    EFFECT_CANCEL_FREE_SUPPORT,
    EFFECT_SLOTS
};

static_assert(EFFECT_SLOTS <= (int)SET_BITS, "effects are kept in sets");

#define TARGETED_EFFECTS                                                                           \
    (BIT(EFFECT_FREMEN_GRANT) | BIT(EFFECT_TLEILAXU_LIMIT) | BIT(EFFECT_TLEILAXU_DISCOUNT) |       \
     BIT(EFFECT_LA_LA_LA) | BIT(EFFECT_TLEILAXU_KARAMA) | BIT(EFFECT_WINS_TIES) |                  \
     BIT(EFFECT_CUNNING) | BIT(EFFECT_CANCEL_ELITE_STRENGTH) | BIT(EFFECT_CANCEL_FREE_SUPPORT))

enum token { TOKEN_AXLOTL_TANKS = 1, TOKEN_HEIGHLINERS, TOKEN_SPICE_PRODUCTION, TOKEN_SLOTS };

enum harvest { HARVEST_DESERT = 1, HARVEST_STRONGHOLD, HARVEST_OTHER, HARVEST_SLOTS };

enum qualification {
    QUALIFICATION_SOLE = 1,
    QUALIFICATION_TURN_START,
    QUALIFICATION_TURN_END,
    QUALIFICATION_SLOTS
};

enum reason {
    REASON_OCCUPATION = 1,
    REASON_ALLY_SHARE,
    REASON_OCCUPIER_SHARE,
    REASON_GIEDI_BONUS,
    REASON_SALE_INCOME,
    REASON_SHIPPING_INCOME,
    REASON_CHARITY,
    REASON_CHOAM_INCOME,
    REASON_CHARITY_BONUS,
    REASON_TLEILAXU_FREE,
    REASON_TLEILAXU_PAYMENT,
    REASON_TLEILAXU_GHOLA,
    REASON_AXLOTL_TANKS,
    REASON_HEIGHLINERS,
    REASON_SPICE_PRODUCTION,
    REASON_REFUND,
    REASON_GRUMMAN_TERROR,
    REASON_ECAZ_POISON,
    REASON_SUPPORT_SHARE,
    REASON_LEADER_BOUNTY,
    REASON_SLOTS
};

/* What a `payment` is for. */
enum payment {
    PAYMENT_OTHER = 0,
    PAYMENT_BRIBE,
    PAYMENT_GIFT,
    PAYMENT_CARD,
    PAYMENT_NEXUS,
    PAYMENT_AMBASSADOR,
    PAYMENT_TERROR,
    PAYMENT_SKILL,
    PAYMENT_STRONGHOLD_CARD,
    PAYMENT_DISCOVERY,
    PAYMENT_EDIT,
    PAYMENT_UNEXPLAINED,
    PAYMENT_SLOTS
};

enum power {
    POWER_VOICE = 1,
    POWER_TRAITOR,
    POWER_FACE_DANCER,
    POWER_TERROR,
    POWER_TERROR_CHANGE,
    POWER_POISON_DISCARD,
    POWER_SPICE_LOOK,
    POWER_BIDDING_LOOK,
    POWER_EXTRA_CARD,
    POWER_CARD_DISCARD,
    POWER_CARD_PICK,
    POWER_BIDDING_POWER,
    POWER_STRONGHOLD_MOVE,
    POWER_WORTHLESS_SALE,
    POWER_TUPILE_QUESTION,
    POWER_NO_FIELD_MOVE,
    POWER_ALLY_CHOICE,
    POWER_DUKE_VIDAL,
    POWER_HOMEWORLD_VICTORY,
    POWER_SLOTS
};

/* The parts of a battle plan that can be inspected or promised. */
enum part { PART_DIAL = 1, PART_SUPPORT, PART_LEADER, PART_WEAPON, PART_DEFENSE, PART_SLOTS };

enum weapon {
    WEAPON_PROJECTILE = 1,
    WEAPON_POISON,
    WEAPON_POISON_BLADE,
    WEAPON_LASGUN,
    WEAPON_POISON_TOOTH,
    WEAPON_ARTILLERY,
    WEAPON_WORTHLESS,
    WEAPON_OTHER,
    WEAPON_SLOTS
};

enum defense {
    DEFENSE_SHIELD = 1,
    DEFENSE_SNOOPER,
    DEFENSE_SHIELD_SNOOPER,
    DEFENSE_WEIRDING_WAY,
    DEFENSE_CHEMISTRY,
    DEFENSE_WORTHLESS,
    DEFENSE_OTHER,
    DEFENSE_SLOTS
};

enum test { TEST_IS = 0, TEST_AT_LEAST, TEST_AT_MOST, TEST_SLOTS };

enum join { JOIN_AND = 0, JOIN_OR, JOIN_SLOTS };

enum reply { REPLY_YES = 1, REPLY_NO, REPLY_SLOTS };

/* Another way in which players write a name. */
struct alias {
    const char *word;
    int value;
};

/* The names that may stand in one place. */
struct names {
    const char *kind;         /* for messages: "unknown <kind>" */
    const char *const *words; /* by number; NULL where a number has no name */
    int count;
    uint64_t allowed;            /* a bit for each number that may stand here */
    const struct alias *aliases; /* NULL, or ended by a NULL word */

    /* A bit for the first number that each later release added. A shortened name is sought among
     * the older names first, so that it keeps its meaning. */
    uint64_t additions;
};

extern const struct names faction_names;
extern const struct names occupier_names;
extern const struct names payer_names;
extern const struct names seller_names;
extern const struct names place_names;
extern const struct names world_names;
extern const struct names site_names;
extern const struct names arrakis_names;
extern const struct names phase_names;
extern const struct names mode_names;
extern const struct names rest_names;
extern const struct names cause_names;
extern const struct names rate_names;
extern const struct names via_names;
extern const struct names special_names;
extern const struct names source_names;
extern const struct names effect_names;
extern const struct names token_names;
extern const struct names harvest_names;
extern const struct names qualification_names;
extern const struct names reason_names;
extern const struct names payment_names;
extern const struct names power_names;
extern const struct names weapon_names;
extern const struct names defense_names;
extern const struct names part_names;
extern const struct names number_part_names;
extern const struct names test_names;
extern const struct names join_names;
extern const struct names reply_names;

static inline bool names_allow(const struct names *names, int64_t value)
{
    return value >= 0 && value < names->count && (names->allowed & BIT(value)) != 0;
}

/* The name as logs and rows write it; NULL if the number has none. */
static inline const char *names_word(const struct names *names, int value)
{
    return value >= 0 && value < names->count ? names->words[value] : NULL;
}

enum name_style {
    NAME_WHOLE,  /* in any letter case, or as players write it */
    NAME_PREFIX, /* that, or by a unique prefix: for what is typed by hand */
};

/* The name's number, or -1. */
int names_find(const struct names *names, const char *typed, size_t size, enum name_style style);

/* The same, with an error that shows the value and suggests a name or lists them. */
enum status names_parse(const struct names *names, const char *typed, size_t size,
                        enum name_style style, int32_t *value, struct error *error);

/* Whether it matches any of them, even ambiguously. */
bool names_could_be(const struct names *names, const char *typed, size_t size,
                    enum name_style style);

/* How well the text fits any of the names: higher is better. It chooses among sets of names. */
int names_nearness(const struct names *names, const char *typed, size_t size,
                   enum name_style style);

/* Names as a sentence writes them: "Bene Gesserit", "Giedi Prime", "Spice Blow". */
const char *faction_title(int faction);
const char *place_title(int place);
const char *phase_title(int phase);

#endif
