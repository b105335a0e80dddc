/* The bot's names for ours. */
#include <strings.h>

#include "log/formats/foreign/dunebot/snapshot.h"

static const char *const factions[FACTION_NONE] = {
    [FACTION_ATREIDES] = "Atreides",   [FACTION_BENE_GESSERIT] = "BG",
    [FACTION_EMPEROR] = "Emperor",     [FACTION_FREMEN] = "Fremen",
    [FACTION_HARKONNEN] = "Harkonnen", [FACTION_GUILD] = "Guild",
    [FACTION_IXIANS] = "Ix",           [FACTION_TLEILAXU] = "BT",
    [FACTION_CHOAM] = "CHOAM",         [FACTION_RICHESE] = "Richese",
    [FACTION_ECAZ] = "Ecaz",           [FACTION_MORITANI] = "Moritani",
};

static const char *const worlds[PLACE_ARRAKIS] = {
    [PLACE_CALADAN] = "Caladan",
    [PLACE_WALLACH_IX] = "Wallach IX",
    [PLACE_KAITAIN] = "Kaitain",
    [PLACE_SALUSA_SECUNDUS] = "Salusa Secundus",
    [PLACE_SOUTHERN_HEMISPHERE] = "Southern Hemisphere",
    [PLACE_GIEDI_PRIME] = "Giedi Prime",
    [PLACE_JUNCTION] = "Junction",
    [PLACE_IX] = "Ix",
    [PLACE_TLEILAX] = "Tleilax",
    [PLACE_TUPILE] = "Tupile",
    [PLACE_RICHESE] = "Richese",
    [PLACE_ECAZ] = "Ecaz",
    [PLACE_GRUMMAN] = "Grumman",
};

static const char *const tokens[TOKEN_SLOTS] = {
    [TOKEN_AXLOTL_TANKS] = "Axlotl Tanks",
    [TOKEN_HEIGHLINERS] = "Heighliners",
    [TOKEN_SPICE_PRODUCTION] = "Spice Production",
};

static int find(const char *const *words, int count, const char *word, size_t size)
{
    for (int i = 1; i < count; i++) {
        if (strlen(words[i]) == size && memcmp(words[i], word, size) == 0)
            return i;
    }
    return 0;
}

int bot_faction(const char *word, size_t size)
{
    return find(factions, FACTION_NONE, word, size);
}

int bot_token(const char *name)
{
    return find(tokens, TOKEN_SLOTS, name, strlen(name));
}

int bot_place(const char *territory)
{
    if (!territory || !*territory)
        return 0;
    int world = find(worlds, PLACE_ARRAKIS, territory, strlen(territory));
    return world ? world : PLACE_ARRAKIS;
}

/* A sector's name is its territory's, and then a bracket. */
int bot_spot(const char *territory, int sector)
{
    const char *bracket = strstr(territory, " (");
    return atlas_spot(territory, bracket ? (size_t)(bracket - territory) : strlen(territory),
                      sector);
}

static const struct card {
    const char *name;
    uint8_t weapon, defense;
} cards[] = {
    {"", 0, 0},
    {"Crysknife", WEAPON_PROJECTILE, DEFENSE_OTHER},
    {"Hunter Seeker", WEAPON_PROJECTILE, DEFENSE_OTHER},
    {"Kindjal", WEAPON_PROJECTILE, DEFENSE_OTHER},
    {"Maula Pistol", WEAPON_PROJECTILE, DEFENSE_OTHER},
    {"Slip Tip", WEAPON_PROJECTILE, DEFENSE_OTHER},
    {"Stunner", WEAPON_PROJECTILE, DEFENSE_OTHER},
    {"Basilia Weapon", WEAPON_POISON, DEFENSE_OTHER},
    {"Chaumas", WEAPON_POISON, DEFENSE_OTHER},
    {"Chaumurky", WEAPON_POISON, DEFENSE_OTHER},
    {"Ellaca Drug", WEAPON_POISON, DEFENSE_OTHER},
    {"Gom Jabbar", WEAPON_POISON, DEFENSE_OTHER},
    {"Zenobia", WEAPON_POISON, DEFENSE_OTHER},
    {"Poison Blade", WEAPON_POISON_BLADE, DEFENSE_OTHER},
    {"Poison Tooth", WEAPON_POISON_TOOTH, DEFENSE_OTHER},
    {"Lasgun", WEAPON_LASGUN, DEFENSE_OTHER},
    {"Artillery Strike", WEAPON_ARTILLERY, DEFENSE_OTHER},
    {"Weirding Way", WEAPON_PROJECTILE, DEFENSE_WEIRDING_WAY},
    {"Chemistry", WEAPON_POISON, DEFENSE_CHEMISTRY},
    {"Shield", WEAPON_OTHER, DEFENSE_SHIELD},
    {"Body Armor", WEAPON_OTHER, DEFENSE_SHIELD},
    {"Snooper", WEAPON_OTHER, DEFENSE_SNOOPER},
    {"Portable Snooper", WEAPON_OTHER, DEFENSE_SNOOPER},
    {"Antidote", WEAPON_OTHER, DEFENSE_SNOOPER},
    {"Shield Snooper", WEAPON_OTHER, DEFENSE_SHIELD_SNOOPER},
    {"Baliset", WEAPON_WORTHLESS, DEFENSE_WORTHLESS},
    {"Jubba Cloak", WEAPON_WORTHLESS, DEFENSE_WORTHLESS},
    {"Kull Wahad", WEAPON_WORTHLESS, DEFENSE_WORTHLESS},
    {"Kulon", WEAPON_WORTHLESS, DEFENSE_WORTHLESS},
    {"La La La", WEAPON_WORTHLESS, DEFENSE_WORTHLESS},
    {"Trip To Gamont", WEAPON_WORTHLESS, DEFENSE_WORTHLESS},
};

static struct card card_named(const char *name)
{
    for (size_t i = 0; i < LENGTH(cards); i++) {
        if (strcasecmp(cards[i].name, name) == 0)
            return cards[i];
    }
    return (struct card){name, WEAPON_OTHER, DEFENSE_OTHER};
}

int bot_weapon(const char *card)
{
    return card_named(card).weapon;
}

int bot_defense(const char *card)
{
    return card_named(card).defense;
}

bool bot_is_poison(const char *card)
{
    struct card known = card_named(card);
    return known.defense != DEFENSE_CHEMISTRY &&
           (known.weapon == WEAPON_POISON || known.weapon == WEAPON_POISON_BLADE ||
            known.weapon == WEAPON_POISON_TOOTH);
}
