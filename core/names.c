#include "core/names.h"

#define FIRST(count) (BIT(count) - 1)
#define FROM_ONE(count) (BIT(count) - 2)

static const char *const faction_words[] = {
    [FACTION_ATREIDES] = "atreides",   [FACTION_BENE_GESSERIT] = "bene_gesserit",
    [FACTION_EMPEROR] = "emperor",     [FACTION_FREMEN] = "fremen",
    [FACTION_HARKONNEN] = "harkonnen", [FACTION_GUILD] = "guild",
    [FACTION_IXIANS] = "ixians",       [FACTION_TLEILAXU] = "tleilaxu",
    [FACTION_CHOAM] = "choam",         [FACTION_RICHESE] = "richese",
    [FACTION_ECAZ] = "ecaz",           [FACTION_MORITANI] = "moritani",
    [FACTION_NONE] = "none",           [FACTION_BANK] = "bank",
};

static const struct alias faction_aliases[] = {
    {"bg", FACTION_BENE_GESSERIT},
    {"spacing guild", FACTION_GUILD},
    {"sg", FACTION_GUILD},
    {"ix", FACTION_IXIANS},
    {"ixian", FACTION_IXIANS},
    {"bt", FACTION_TLEILAXU},
    {"bene tleilax", FACTION_TLEILAXU},
    {"bene tleilaxu", FACTION_TLEILAXU},
    {"harkonnens", FACTION_HARKONNEN},
    {"padishah emperor", FACTION_EMPEROR},
    {"corrino", FACTION_EMPEROR},
    {"nobody", FACTION_NONE},
    {"spice bank", FACTION_BANK},
    {NULL, 0},
};

const struct names faction_names = {"faction",    faction_words,   LENGTH(faction_words),
                                    ALL_FACTIONS, faction_aliases, 0};

const struct names occupier_names = {"faction",
                                     faction_words,
                                     LENGTH(faction_words),
                                     ALL_FACTIONS | BIT(FACTION_NONE),
                                     faction_aliases,
                                     0};

const struct names payer_names = {"payer",
                                  faction_words,
                                  LENGTH(faction_words),
                                  ALL_FACTIONS | BIT(FACTION_BANK),
                                  faction_aliases,
                                  0};

const struct names seller_names = {"seller",
                                   faction_words,
                                   LENGTH(faction_words),
                                   BIT(FACTION_EMPEROR) | BIT(FACTION_RICHESE) | BIT(FACTION_BANK),
                                   faction_aliases,
                                   0};

static const char *const place_words[] = {
    [PLACE_CALADAN] = "caladan",
    [PLACE_WALLACH_IX] = "wallach_ix",
    [PLACE_KAITAIN] = "kaitain",
    [PLACE_SALUSA_SECUNDUS] = "salusa_secundus",
    [PLACE_SOUTHERN_HEMISPHERE] = "southern_hemisphere",
    [PLACE_GIEDI_PRIME] = "giedi_prime",
    [PLACE_JUNCTION] = "junction",
    [PLACE_IX] = "ix",
    [PLACE_TLEILAX] = "tleilax",
    [PLACE_TUPILE] = "tupile",
    [PLACE_RICHESE] = "richese",
    [PLACE_ECAZ] = "ecaz",
    [PLACE_GRUMMAN] = "grumman",
    [PLACE_ARRAKIS] = "arrakis",
    [PLACE_TANKS] = "tanks",
};

static const struct alias place_aliases[] = {
    {"wallach 9", PLACE_WALLACH_IX},
    {"dune", PLACE_ARRAKIS},
    {"tleilaxu tanks", PLACE_TANKS},
    {NULL, 0},
};

const struct names place_names = {
    "place", place_words, LENGTH(place_words), FROM_ONE(PLACE_SLOTS), place_aliases, 0};

const struct names world_names = {"world",    place_words,   LENGTH(place_words),
                                  ALL_WORLDS, place_aliases, 0};

const struct names site_names = {
    "place", place_words, LENGTH(place_words), ALL_WORLDS | BIT(PLACE_ARRAKIS), place_aliases, 0};

const struct names arrakis_names = {
    "place", place_words, LENGTH(place_words), BIT(PLACE_ARRAKIS), place_aliases, 0};

static const char *const phase_words[] = {
    [PHASE_STORM] = "storm",     [PHASE_SPICE_BLOW] = "spice_blow", [PHASE_CHARITY] = "charity",
    [PHASE_BIDDING] = "bidding", [PHASE_REVIVAL] = "revival",       [PHASE_SHIPMENT] = "shipment",
    [PHASE_BATTLE] = "battle",   [PHASE_COLLECTION] = "collection", [PHASE_MENTAT] = "mentat",
};

static const struct alias phase_aliases[] = {
    {"choam charity", PHASE_CHARITY},
    {"shipment and movement", PHASE_SHIPMENT},
    {"shipping", PHASE_SHIPMENT},
    {"battles", PHASE_BATTLE},
    {"spice collection", PHASE_COLLECTION},
    {"mentat pause", PHASE_MENTAT},
    {NULL, 0},
};

const struct names phase_names = {
    "phase", phase_words, LENGTH(phase_words), FROM_ONE(PHASE_SLOTS), phase_aliases, 0};

static const char *const mode_words[] = {
    [MODE_BASIC] = "basic",
    [MODE_ADVANCED] = "advanced",
};

const struct names mode_names = {"mode", mode_words, LENGTH(mode_words), FROM_ONE(MODE_SLOTS),
                                 NULL,   0};

static const char *const rest_words[] = {
    [REST_ARRAKIS] = "arrakis",
    [REST_TANKS] = "tanks",
};

const struct names rest_names = {"place for the rest", rest_words, LENGTH(rest_words),
                                 FIRST(REST_SLOTS),    NULL,       0};

static const char *const cause_words[] = {
    [CAUSE_SETUP] = "setup",
    [CAUSE_STORM] = "storm",
    [CAUSE_WORM] = "worm",
    [CAUSE_BATTLE] = "battle",
    [CAUSE_EXPLOSION] = "explosion",
    [CAUSE_FACE_DANCE] = "face_dance",
    [CAUSE_SUBSTITUTION] = "substitution",
    [CAUSE_TRANSFER] = "transfer",
    [CAUSE_REINFORCE] = "reinforce",
    [CAUSE_ACCOMPANY] = "accompany",
    [CAUSE_DEPLOY] = "deploy",
    [CAUSE_NO_FIELD] = "no_field",
    [CAUSE_EDIT] = "edit",
    [CAUSE_OTHER] = "other",
    [CAUSE_MOVE] = "move",
};

const struct names cause_names = {
    "cause", cause_words, LENGTH(cause_words), FROM_ONE(CAUSE_SLOTS), NULL, BIT(CAUSE_MOVE)};

static const char *const rate_words[] = {
    [RATE_FULL] = "full",
    [RATE_HALF] = "half",
};

const struct names rate_names = {"rate", rate_words, LENGTH(rate_words), FIRST(RATE_SLOTS),
                                 NULL,   0};

static const char *const via_words[] = {
    [VIA_JUNCTION] = "junction",
    [VIA_GUILD_ALLY] = "guild_ally",
    [VIA_OTHER] = "other",
};

const struct names via_names = {"permission",        via_words, LENGTH(via_words),
                                FROM_ONE(VIA_SLOTS), NULL,      0};

static const char *const special_words[] = {
    [SPECIAL_NO_FIELD] = "no_field",
    [SPECIAL_NEXUS] = "nexus",
    [SPECIAL_SMUGGLER] = "smuggler",
    [SPECIAL_AMBASSADOR] = "ambassador",
};

const struct names special_names = {
    "special shipment",      special_words, LENGTH(special_words),
    FROM_ONE(SPECIAL_SLOTS), NULL,          BIT(SPECIAL_AMBASSADOR)};

static const char *const source_words[] = {
    [SOURCE_NORMAL] = "normal",
    [SOURCE_GHOLA] = "ghola",
    [SOURCE_EMPEROR_KARAMA] = "emperor_karama",
    [SOURCE_EMPEROR_ALLY] = "emperor_ally",
    [SOURCE_AMBASSADOR] = "ambassador",
    [SOURCE_NEXUS] = "nexus",
    [SOURCE_EDIT] = "edit",
};

const struct names source_names = {
    "source", source_words, LENGTH(source_words), FIRST(SOURCE_SLOTS), NULL, 0};

static const char *const effect_words[] = {
    [EFFECT_RECRUITS] = "recruits",
    [EFFECT_INFLATION_DOUBLE] = "inflation_double",
    [EFFECT_INFLATION_CANCEL] = "inflation_cancel",
    [EFFECT_FREMEN_GRANT] = "fremen_grant",
    [EFFECT_TLEILAXU_LIMIT] = "tleilaxu_limit",
    [EFFECT_TLEILAXU_DISCOUNT] = "tleilaxu_discount",
    [EFFECT_LA_LA_LA] = "la_la_la",
    [EFFECT_TLEILAXU_KARAMA] = "tleilaxu_karama",
    [EFFECT_CANCEL_TLEILAXU_LIMIT] = "cancel_tleilaxu_limit",
    [EFFECT_CANCEL_TLEILAXU_PRICE] = "cancel_tleilaxu_price",
    [EFFECT_CANCEL_TLEILAXU_INCOME] = "cancel_tleilaxu_income",
    [EFFECT_CANCEL_CHOAM_REVIVAL] = "cancel_choam_revival",
    [EFFECT_CANCEL_CHOAM_CHARITY] = "cancel_choam_charity",
    [EFFECT_CANCEL_BENE_GESSERIT_CHARITY] = "cancel_bene_gesserit_charity",
    [EFFECT_CANCEL_EMPEROR_INCOME] = "cancel_emperor_income",
    [EFFECT_CANCEL_GUILD_INCOME] = "cancel_guild_income",
    [EFFECT_CANCEL_GUILD_RATE] = "cancel_guild_rate",
    [EFFECT_CANCEL_GUILD_ALLY_RATE] = "cancel_guild_ally_rate",
    [EFFECT_CANCEL_GUILD_ROUTES] = "cancel_guild_routes",
    [EFFECT_CANCEL_IXIAN_SUBSTITUTION] = "cancel_ixian_substitution",
    [EFFECT_WINS_TIES] = "wins_ties",
    [EFFECT_CUNNING] = "cunning",
    [EFFECT_CANCEL_ELITE_STRENGTH] = "cancel_elite_strength",
    [EFFECT_CANCEL_FREE_SUPPORT] = "cancel_free_support",
};

const struct names effect_names = {
    "effect", effect_words,         LENGTH(effect_words), FROM_ONE(EFFECT_SLOTS),
    NULL,     BIT(EFFECT_WINS_TIES)};

static const char *const token_words[] = {
    [TOKEN_AXLOTL_TANKS] = "axlotl_tanks",
    [TOKEN_HEIGHLINERS] = "heighliners",
    [TOKEN_SPICE_PRODUCTION] = "spice_production",
};

const struct names token_names = {"tech token",          token_words, LENGTH(token_words),
                                  FROM_ONE(TOKEN_SLOTS), NULL,        0};

static const char *const harvest_words[] = {
    [HARVEST_DESERT] = "desert",
    [HARVEST_STRONGHOLD] = "stronghold",
    [HARVEST_OTHER] = "other",
};

const struct names harvest_names = {
    "source", harvest_words, LENGTH(harvest_words), FROM_ONE(HARVEST_SLOTS), NULL, 0};

static const char *const qualification_words[] = {
    [QUALIFICATION_SOLE] = "sole",
    [QUALIFICATION_TURN_START] = "turn_start",
    [QUALIFICATION_TURN_END] = "turn_end",
};

const struct names qualification_names = {
    "cause", qualification_words, LENGTH(qualification_words), FROM_ONE(QUALIFICATION_SLOTS), NULL,
    0};

static const char *const reason_words[] = {
    [REASON_OCCUPATION] = "occupation",
    [REASON_ALLY_SHARE] = "ally_share",
    [REASON_OCCUPIER_SHARE] = "occupier_share",
    [REASON_GIEDI_BONUS] = "giedi_bonus",
    [REASON_SALE_INCOME] = "sale_income",
    [REASON_SHIPPING_INCOME] = "shipping_income",
    [REASON_CHARITY] = "charity",
    [REASON_CHOAM_INCOME] = "choam_income",
    [REASON_CHARITY_BONUS] = "charity_bonus",
    [REASON_TLEILAXU_FREE] = "tleilaxu_free",
    [REASON_TLEILAXU_PAYMENT] = "tleilaxu_payment",
    [REASON_TLEILAXU_GHOLA] = "tleilaxu_ghola",
    [REASON_AXLOTL_TANKS] = "axlotl_tanks",
    [REASON_HEIGHLINERS] = "heighliners",
    [REASON_SPICE_PRODUCTION] = "spice_production",
    [REASON_REFUND] = "refund",
    [REASON_GRUMMAN_TERROR] = "grumman_terror",
    [REASON_ECAZ_POISON] = "ecaz_poison",
    [REASON_SUPPORT_SHARE] = "support_share",
    [REASON_LEADER_BOUNTY] = "leader_bounty",
};

const struct names reason_names = {"reason",
                                   reason_words,
                                   LENGTH(reason_words),
                                   FROM_ONE(REASON_SLOTS),
                                   NULL,
                                   BIT(REASON_SUPPORT_SHARE)};

static const char *const payment_words[] = {
    [PAYMENT_OTHER] = "other",
    [PAYMENT_BRIBE] = "bribe",
    [PAYMENT_GIFT] = "gift",
    [PAYMENT_CARD] = "card",
    [PAYMENT_NEXUS] = "nexus",
    [PAYMENT_AMBASSADOR] = "ambassador",
    [PAYMENT_TERROR] = "terror",
    [PAYMENT_SKILL] = "skill",
    [PAYMENT_STRONGHOLD_CARD] = "stronghold_card",
    [PAYMENT_DISCOVERY] = "discovery",
    [PAYMENT_EDIT] = "edit",
    [PAYMENT_UNEXPLAINED] = "unexplained",
};

const struct names payment_names = {
    "reason", payment_words, LENGTH(payment_words), FIRST(PAYMENT_SLOTS), NULL, 0};

static const char *const power_words[] = {
    [POWER_VOICE] = "voice",
    [POWER_TRAITOR] = "traitor",
    [POWER_FACE_DANCER] = "face_dancer",
    [POWER_TERROR] = "terror",
    [POWER_TERROR_CHANGE] = "terror_change",
    [POWER_POISON_DISCARD] = "poison_discard",
    [POWER_SPICE_LOOK] = "spice_look",
    [POWER_BIDDING_LOOK] = "bidding_look",
    [POWER_EXTRA_CARD] = "extra_card",
    [POWER_CARD_DISCARD] = "card_discard",
    [POWER_CARD_PICK] = "card_pick",
    [POWER_BIDDING_POWER] = "bidding_power",
    [POWER_STRONGHOLD_MOVE] = "stronghold_move",
    [POWER_WORTHLESS_SALE] = "worthless_sale",
    [POWER_TUPILE_QUESTION] = "tupile_question",
    [POWER_NO_FIELD_MOVE] = "no_field_move",
    [POWER_ALLY_CHOICE] = "ally_choice",
    [POWER_DUKE_VIDAL] = "duke_vidal",
    [POWER_HOMEWORLD_VICTORY] = "homeworld_victory",
};

const struct names power_names = {
    "power", power_words, LENGTH(power_words), FROM_ONE(POWER_SLOTS), NULL, 0};

static const char *const part_words[] = {
    [PART_DIAL] = "dial",     [PART_SUPPORT] = "support", [PART_LEADER] = "leader",
    [PART_WEAPON] = "weapon", [PART_DEFENSE] = "defense",
};

const struct names part_names = {"part of a plan",     part_words, LENGTH(part_words),
                                 FROM_ONE(PART_SLOTS), NULL,       0};

const struct names number_part_names = {
    "part of a plan", part_words, LENGTH(part_words), BIT(PART_DIAL) | BIT(PART_SUPPORT), NULL, 0};

static const char *const weapon_words[] = {
    [WEAPON_PROJECTILE] = "projectile",     [WEAPON_POISON] = "poison",
    [WEAPON_POISON_BLADE] = "poison_blade", [WEAPON_LASGUN] = "lasgun",
    [WEAPON_POISON_TOOTH] = "poison_tooth", [WEAPON_ARTILLERY] = "artillery",
    [WEAPON_WORTHLESS] = "worthless",       [WEAPON_OTHER] = "other",
};

const struct names weapon_names = {
    "weapon", weapon_words, LENGTH(weapon_words), FROM_ONE(WEAPON_SLOTS), NULL, 0};

static const char *const defense_words[] = {
    [DEFENSE_SHIELD] = "shield",
    [DEFENSE_SNOOPER] = "snooper",
    [DEFENSE_SHIELD_SNOOPER] = "shield_snooper",
    [DEFENSE_WEIRDING_WAY] = "weirding_way",
    [DEFENSE_CHEMISTRY] = "chemistry",
    [DEFENSE_WORTHLESS] = "worthless",
    [DEFENSE_OTHER] = "other",
};

const struct names defense_names = {
    "defense", defense_words, LENGTH(defense_words), FROM_ONE(DEFENSE_SLOTS), NULL, 0};

static const char *const test_words[] = {
    [TEST_IS] = "is",
    [TEST_AT_LEAST] = "at_least",
    [TEST_AT_MOST] = "at_most",
};

const struct names test_names = {"test", test_words, LENGTH(test_words), FIRST(TEST_SLOTS),
                                 NULL,   0};

static const char *const join_words[] = {
    [JOIN_AND] = "and",
    [JOIN_OR] = "or",
};

const struct names join_names = {"join", join_words, LENGTH(join_words), FIRST(JOIN_SLOTS),
                                 NULL,   0};

static const char *const reply_words[] = {
    [REPLY_YES] = "yes",
    [REPLY_NO] = "no",
};

const struct names reply_names = {
    "reply", reply_words, LENGTH(reply_words), FROM_ONE(REPLY_SLOTS), NULL, 0};

const char *faction_title(int faction)
{
    static const char *const titles[FACTION_SLOTS] = {
        "nobody",    "Atreides", "Bene Gesserit", "Emperor",  "Fremen",
        "Harkonnen", "Guild",    "Ixians",        "Tleilaxu", "CHOAM",
        "Richese",   "Ecaz",     "Moritani",      "nobody",   "the bank"};
    return titles[faction];
}

const char *place_title(int place)
{
    static const char *const titles[PLACE_SLOTS] = {
        "nowhere",     "Caladan",         "Wallach IX",
        "Kaitain",     "Salusa Secundus", "Southern Hemisphere",
        "Giedi Prime", "Junction",        "Ix",
        "Tleilax",     "Tupile",          "Richese",
        "Ecaz",        "Grumman",         "Arrakis",
        "the Tanks"};
    return titles[place];
}

const char *phase_title(int phase)
{
    static const char *const titles[PHASE_SLOTS] = {
        "setup",   "Storm",    "Spice Blow", "Charity",    "Bidding",
        "Revival", "Shipment", "Battle",     "Collection", "Mentat"};
    return titles[phase];
}
