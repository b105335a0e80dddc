/* The digest of one of the bot's states: a twentieth of its size, and numbers only, so that nothing
 * private can pass beyond this point. Older forms of the state give the same digest. */
#ifndef LOG_FORMATS_FOREIGN_DUNEBOT_SNAPSHOT_H
#define LOG_FORMATS_FOREIGN_DUNEBOT_SNAPSHOT_H

#include "log/formats/foreign/log_builder.h"
#include "log/formats/json/json.h"

enum { MOST_BLOWS = 24 }; /* sectors with spice; the map has 15 that a card can name */

/* The bot's `phase`, which mostly names what runs next, at the points where money moves. */
enum step {
    STEP_STORM = 1,
    STEP_SPICE_BLOW,
    STEP_CHARITY,
    STEP_BIDDING,
    STEP_REVIVAL,
    STEP_AXLOTL_TANKS,
    STEP_HEIGHLINERS,
    STEP_COLLECTION,
    STEP_MENTAT,
    STEP_NEXT_TURN,
};

enum { SUB_PHASE_PAID_REVIVALS = 3 };

/* The strongholds that pay their holders. */
enum { PAYING_STRONGHOLDS = 4 };
extern const struct stronghold {
    int territory, income;
    bool city;
} paying_strongholds[PAYING_STRONGHOLDS];

/* A shipment being put together. */
struct draft {
    uint16_t spot;
    uint8_t place; /* 0 if there is none */
    uint8_t cross_from;
    uint8_t counters[KINDS];
    uint8_t unit_price;
    bool no_field;
    bool to_reserves; /* then `place` is the origin */
    bool in_fremen_range;
};

struct seat {
    int32_t spice;
    int32_t held;                                /* in front of its shield */
    int32_t offer, shipping_offer, battle_offer; /* to its ally: for cards, and for those */
    struct draft draft;
    uint8_t free_rate, limit;
    uint8_t occupied_income;
    uint8_t stronghold_income;
    uint8_t strongholds; /* a set of indexes into paying_strongholds */
    uint8_t leaders;     /* alive */
    bool mines;          /* holds Arrakeen or Carthag */
    bool high;
    bool declines_charity;
};

/* A sector with spice, and the first two factions there that could collect it. */
struct blow {
    uint32_t sector; /* a hash of its name */
    uint16_t spot;
    uint8_t spice;
    uint8_t factions[2];
    uint8_t counters[2][KINDS];
};

/* What the bot has for a battle that dunelog's rules do not. */
enum oddity { ODDITY_SKILL = 1, ODDITY_STRONGHOLD_CARD, ODDITY_DISCOVERY };

struct fighter {
    uint8_t faction;
    uint8_t dial, support, banked, leader, weapon, defense, bonus;
    uint8_t elites_dialled;
    bool half, haderach, wins_ties;
    bool calls_traitor, leader_killed;
    bool cunning, elites_cancelled, must_pay;
};

/* The bot's current battle, which stays after it has ended. Its plans may still be secret. */
struct fight {
    uint16_t spot; /* of its whole territory */
    uint8_t place;
    uint8_t oddity;
    bool planned; /* by both */
    bool published;
    struct fighter sides[2]; /* the aggressor first */
};

struct snapshot {
    uint64_t shuffle;      /* a hash of the decks' order, which no two games share */
    uint32_t role;         /* a hash of the game's role in Discord, or 0 */
    uint32_t mod_commands; /* given so far, muted ones too */
    uint32_t factions;     /* the set of them */
    struct faction_list order;
    bool homebrew;
    bool under_way; /* factions and options are settled */

    int32_t turn;
    uint8_t step, sub_phase;
    uint8_t phase; /* ours, in play; 0 in setup */

    bool module;
    bool alternate_production, fremen_trigger_production;
    bool tracks_revival; /* older forms have no record of the phase */
    bool recruits;
    uint8_t recruits_holder;
    uint8_t inflation; /* this turn's effect, or 0 */
    uint8_t gholas_discarded, karamas_discarded, poisons_discarded;
    uint8_t leaders_dead;
    uint8_t terrors; /* tokens on the map */

    struct seat seats[FACTION_NONE];
    uint8_t allies[FACTION_SLOTS];
    struct {
        uint8_t holder, spice;
    } tokens[TOKEN_SLOTS];

    struct census census;           /* as saved, which may not add up */
    uint8_t occupiers[PLACE_SLOTS]; /* FACTION_NONE for nobody, and 0 in forms that do not say */
    struct {
        uint32_t sector;
        uint16_t spot;
        uint8_t place, value;
    } no_field;
    uint8_t orgiz; /* the faction alone there */
    struct fight fight;
    struct atlas atlas;
    struct blow blows[MOST_BLOWS];
    uint8_t blow_count;

    struct {
        int32_t price;
        uint8_t number; /* of the card in this phase */
        uint8_t leader, last_winner;
        bool open, richese_sells;
    } bid;
};

/* Fills the snapshot whole, padding too, so that two can be compared as bytes. An error quotes
 * nothing and does not say where. */
enum status snapshot_read(const struct json *state, struct snapshot *snapshot, struct error *error);

/* The part of that which territories.c does, once the factions are known. */
enum status snapshot_read_counters(const struct json *state, struct snapshot *snapshot,
                                   struct error *error);

/* And the part that fight.c does. */
void snapshot_read_fight(const struct json *state, struct fight *fight);

/* What the readers of a state share: a member's value, with 0 for one that is absent. */
int snapshot_number(const struct json *object, const char *key, int most);
uint8_t snapshot_faction(const struct json *object, const char *key);
const char *snapshot_text(const struct json *object, const char *key); /* never NULL */

/* Our number for one of the bot's names, or 0. Every territory that is no world is Arrakis, so as a
 * place only NULL and "" give 0. */
int bot_faction(const char *word, size_t size);
int bot_token(const char *name);
int bot_place(const char *territory);
int bot_spot(const char *territory, int sector);
int bot_weapon(const char *card); /* `other` for an unknown card, and 0 for "" */
int bot_defense(const char *card);
bool bot_is_poison(const char *card); /* so that Ecaz earns by its discard */

/* By turn and step alone: above 0 if the one is later in play than the other, below if earlier. */
int snapshot_lateness(const struct snapshot *one, const struct snapshot *other);

/* Whether no play can lead from the one to the other: no faction ever leaves a game. */
bool snapshot_is_of_another_game(const struct snapshot *earlier, const struct snapshot *later);

/* What the token pays when it is earned: 1 for each that its holder has. */
int snapshot_token_income(const struct snapshot *snapshot, int token);

/* Who may take that world's half of a payment, or 0: its occupier or, in forms that save none, a
 * foreigner who has no rival there. */
int snapshot_half_taker(const struct snapshot *snapshot, int world);

/* The world's occupier, or 0. */
static inline int snapshot_occupier(const struct snapshot *snapshot, int world)
{
    return snapshot->occupiers[world] == FACTION_NONE ? 0 : snapshot->occupiers[world];
}

#endif
