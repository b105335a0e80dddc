/* The bot's names for ours. */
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
