#include "core/territories.h"

#include <stdio.h>
#include <string.h>

// clang-format off
const struct territory_facts territory_facts[TERRITORY_SLOTS] = {
    {.title = "Arrakis"},
    [TERRITORY_ARRAKEEN] = {"Arrakeen", TERRAIN_STRONGHOLD, BIT(9), 0, 0, false},
    [TERRITORY_ARSUNT] = {"Arsunt", TERRAIN_SAND, BIT(10) | BIT(11), 0, 0, false},
    [TERRITORY_BASIN] = {"Basin", TERRAIN_SAND, BIT(8), 0, 0, false},
    [TERRITORY_BIGHT_OF_THE_CLIFF] = {"Bight of the Cliff", TERRAIN_SAND, BIT(13) | BIT(14), 0, 0, true},
    [TERRITORY_BROKEN_LAND] = {"Broken Land", TERRAIN_SAND, BIT(10) | BIT(11), 11, 8, true},
    [TERRITORY_CARTHAG] = {"Carthag", TERRAIN_STRONGHOLD, BIT(10), 0, 0, false},
    [TERRITORY_CIELAGO_DEPRESSION] = {"Cielago Depression", TERRAIN_SAND, BIT(1) | BIT(2) | BIT(18), 0, 0, false},
    [TERRITORY_CIELAGO_EAST] = {"Cielago East", TERRAIN_SAND, BIT(2) | BIT(3), 0, 0, false},
    [TERRITORY_CIELAGO_NORTH] = {"Cielago North", TERRAIN_SAND, BIT(1) | BIT(2) | BIT(18), 2, 8, false},
    [TERRITORY_CIELAGO_SOUTH] = {"Cielago South", TERRAIN_SAND, BIT(1) | BIT(2), 1, 12, false},
    [TERRITORY_CIELAGO_WEST] = {"Cielago West", TERRAIN_SAND, BIT(17) | BIT(18), 0, 0, true},
    [TERRITORY_FALSE_WALL_EAST] = {"False Wall East", TERRAIN_ROCK, BIT(4) | BIT(5) | BIT(6) | BIT(7) | BIT(8), 0, 0, false},
    [TERRITORY_FALSE_WALL_SOUTH] = {"False Wall South", TERRAIN_ROCK, BIT(3) | BIT(4), 0, 0, false},
    [TERRITORY_FALSE_WALL_WEST] = {"False Wall West", TERRAIN_ROCK, BIT(15) | BIT(16) | BIT(17), 0, 0, true},
    [TERRITORY_FUNERAL_PLAIN] = {"Funeral Plain", TERRAIN_SAND, BIT(14), 14, 6, true},
    [TERRITORY_GARA_KULON] = {"Gara Kulon", TERRAIN_SAND, BIT(7), 0, 0, false},
    [TERRITORY_GREAT_FLAT] = {"The Great Flat", TERRAIN_SAND, BIT(14), 14, 10, true},
    [TERRITORY_GREATER_FLAT] = {"The Greater Flat", TERRAIN_SAND, BIT(15), 0, 0, true},
    [TERRITORY_HABBANYA_ERG] = {"Habbanya Erg", TERRAIN_SAND, BIT(15) | BIT(16), 15, 8, true},
    [TERRITORY_HABBANYA_RIDGE_FLAT] = {"Habbanya Ridge Flat", TERRAIN_SAND, BIT(16) | BIT(17), 17, 10, false},
    [TERRITORY_HABBANYA_SIETCH] = {"Habbanya Sietch", TERRAIN_STRONGHOLD, BIT(16), 0, 0, false},
    [TERRITORY_HAGGA_BASIN] = {"Hagga Basin", TERRAIN_SAND, BIT(11) | BIT(12), 12, 6, true},
    [TERRITORY_HARG_PASS] = {"Harg Pass", TERRAIN_SAND, BIT(3) | BIT(4), 0, 0, false},
    [TERRITORY_HOLE_IN_THE_ROCK] = {"Hole in the Rock", TERRAIN_SAND, BIT(8), 0, 0, false},
    [TERRITORY_IMPERIAL_BASIN] = {"Imperial Basin", TERRAIN_SAND, BIT(8) | BIT(9) | BIT(10), 0, 0, false},
    [TERRITORY_MERIDIAN] = {"Meridian", TERRAIN_SAND, BIT(1) | BIT(18), 0, 0, false},
    [TERRITORY_MINOR_ERG] = {"The Minor Erg", TERRAIN_SAND, BIT(4) | BIT(5) | BIT(6) | BIT(7), 7, 8, false},
    [TERRITORY_OLD_GAP] = {"Old Gap", TERRAIN_SAND, BIT(8) | BIT(9) | BIT(10), 9, 6, false},
    [TERRITORY_PASTY_MESA] = {"Pasty Mesa", TERRAIN_ROCK, BIT(4) | BIT(5) | BIT(6) | BIT(7), 0, 0, false},
    [TERRITORY_PLASTIC_BASIN] = {"Plastic Basin", TERRAIN_ROCK, BIT(11) | BIT(12) | BIT(13), 0, 0, true},
    [TERRITORY_POLAR_SINK] = {"Polar Sink", TERRAIN_SINK, 0, 0, 0, true},
    [TERRITORY_RED_CHASM] = {"Red Chasm", TERRAIN_SAND, BIT(6), 6, 8, false},
    [TERRITORY_RIM_WALL_WEST] = {"Rim Wall West", TERRAIN_ROCK, BIT(8), 0, 0, false},
    [TERRITORY_ROCK_OUTCROPPINGS] = {"Rock Outcroppings", TERRAIN_SAND, BIT(12) | BIT(13), 13, 6, true},
    [TERRITORY_SHIELD_WALL] = {"Shield Wall", TERRAIN_ROCK, BIT(7) | BIT(8), 0, 0, false},
    [TERRITORY_SIETCH_TABR] = {"Sietch Tabr", TERRAIN_STRONGHOLD, BIT(13), 0, 0, true},
    [TERRITORY_SIHAYA_RIDGE] = {"Sihaya Ridge", TERRAIN_SAND, BIT(8), 8, 6, false},
    [TERRITORY_SOUTH_MESA] = {"South Mesa", TERRAIN_SAND, BIT(3) | BIT(4) | BIT(5), 4, 10, false},
    [TERRITORY_TSIMPO] = {"Tsimpo", TERRAIN_SAND, BIT(10) | BIT(11) | BIT(12), 0, 0, true},
    [TERRITORY_TUEKS_SIETCH] = {"Tuek's Sietch", TERRAIN_STRONGHOLD, BIT(4), 0, 0, false},
    [TERRITORY_WIND_PASS] = {"Wind Pass", TERRAIN_SAND, BIT(13) | BIT(14) | BIT(15) | BIT(16), 0, 0, true},
    [TERRITORY_WIND_PASS_NORTH] = {"Wind Pass North", TERRAIN_SAND, BIT(16) | BIT(17), 16, 6, true},
    [TERRITORY_CISTERN] = {"Cistern", TERRAIN_DISCOVERY, 0, 0, 0, false},
    [TERRITORY_ECOLOGICAL_TESTING_STATION] = {"Ecological Testing Station", TERRAIN_DISCOVERY, 0, 0, 0, false},
    [TERRITORY_HIDDEN_MOBILE_STRONGHOLD] = {"Hidden Mobile Stronghold", TERRAIN_STRONGHOLD, 0, 0, 0, false},
    [TERRITORY_JACURUTU_SIETCH] = {"Jacurutu Sietch", TERRAIN_DISCOVERY, 0, 0, 0, false},
    [TERRITORY_ORGIZ_PROCESSING_STATION] = {"Orgiz Processing Station", TERRAIN_DISCOVERY, 0, 0, 0, false},
    [TERRITORY_SHRINE] = {"Shrine", TERRAIN_DISCOVERY, 0, 0, 0, false},
};
// clang-format on

static const char *const territory_words[TERRITORY_SLOTS] = {
    [TERRITORY_ARRAKEEN] = "arrakeen",
    [TERRITORY_ARSUNT] = "arsunt",
    [TERRITORY_BASIN] = "basin",
    [TERRITORY_BIGHT_OF_THE_CLIFF] = "bight_of_the_cliff",
    [TERRITORY_BROKEN_LAND] = "broken_land",
    [TERRITORY_CARTHAG] = "carthag",
    [TERRITORY_CIELAGO_DEPRESSION] = "cielago_depression",
    [TERRITORY_CIELAGO_EAST] = "cielago_east",
    [TERRITORY_CIELAGO_NORTH] = "cielago_north",
    [TERRITORY_CIELAGO_SOUTH] = "cielago_south",
    [TERRITORY_CIELAGO_WEST] = "cielago_west",
    [TERRITORY_FALSE_WALL_EAST] = "false_wall_east",
    [TERRITORY_FALSE_WALL_SOUTH] = "false_wall_south",
    [TERRITORY_FALSE_WALL_WEST] = "false_wall_west",
    [TERRITORY_FUNERAL_PLAIN] = "funeral_plain",
    [TERRITORY_GARA_KULON] = "gara_kulon",
    [TERRITORY_GREAT_FLAT] = "great_flat",
    [TERRITORY_GREATER_FLAT] = "greater_flat",
    [TERRITORY_HABBANYA_ERG] = "habbanya_erg",
    [TERRITORY_HABBANYA_RIDGE_FLAT] = "habbanya_ridge_flat",
    [TERRITORY_HABBANYA_SIETCH] = "habbanya_sietch",
    [TERRITORY_HAGGA_BASIN] = "hagga_basin",
    [TERRITORY_HARG_PASS] = "harg_pass",
    [TERRITORY_HOLE_IN_THE_ROCK] = "hole_in_the_rock",
    [TERRITORY_IMPERIAL_BASIN] = "imperial_basin",
    [TERRITORY_MERIDIAN] = "meridian",
    [TERRITORY_MINOR_ERG] = "minor_erg",
    [TERRITORY_OLD_GAP] = "old_gap",
    [TERRITORY_PASTY_MESA] = "pasty_mesa",
    [TERRITORY_PLASTIC_BASIN] = "plastic_basin",
    [TERRITORY_POLAR_SINK] = "polar_sink",
    [TERRITORY_RED_CHASM] = "red_chasm",
    [TERRITORY_RIM_WALL_WEST] = "rim_wall_west",
    [TERRITORY_ROCK_OUTCROPPINGS] = "rock_outcroppings",
    [TERRITORY_SHIELD_WALL] = "shield_wall",
    [TERRITORY_SIETCH_TABR] = "sietch_tabr",
    [TERRITORY_SIHAYA_RIDGE] = "sihaya_ridge",
    [TERRITORY_SOUTH_MESA] = "south_mesa",
    [TERRITORY_TSIMPO] = "tsimpo",
    [TERRITORY_TUEKS_SIETCH] = "tueks_sietch",
    [TERRITORY_WIND_PASS] = "wind_pass",
    [TERRITORY_WIND_PASS_NORTH] = "wind_pass_north",
    [TERRITORY_CISTERN] = "cistern",
    [TERRITORY_ECOLOGICAL_TESTING_STATION] = "ecological_testing_station",
    [TERRITORY_HIDDEN_MOBILE_STRONGHOLD] = "hidden_mobile_stronghold",
    [TERRITORY_JACURUTU_SIETCH] = "jacurutu_sietch",
    [TERRITORY_ORGIZ_PROCESSING_STATION] = "orgiz_processing_station",
    [TERRITORY_SHRINE] = "shrine",
};

static const struct alias territory_aliases[] = {
    {"tuek's sietch", TERRITORY_TUEKS_SIETCH},
    {"tuek\xe2\x80\x99s sietch", TERRITORY_TUEKS_SIETCH},
    {"tabr", TERRITORY_SIETCH_TABR},
    {"habbanya ridge sietch", TERRITORY_HABBANYA_SIETCH},
    {"hms", TERRITORY_HIDDEN_MOBILE_STRONGHOLD},
    {NULL, 0},
};

const struct names territory_names = {
    "territory", territory_words, TERRITORY_SLOTS, BIT(TERRITORY_SLOTS) - 2, territory_aliases, 0};

static struct spot_text spell(int spot, const char *name, const char *before_sector)
{
    struct spot_text spelled;
    if (spot_sector(spot) && !set_only(territory_facts[spot_territory(spot)].sectors))
        snprintf(spelled.text, sizeof spelled.text, "%s%s%d", name, before_sector,
                 spot_sector(spot));
    else
        snprintf(spelled.text, sizeof spelled.text, "%s", name);
    return spelled;
}

struct spot_text spot_word(int spot)
{
    return spell(
        spot, spot ? territory_words[spot_territory(spot)] : place_names.words[PLACE_ARRAKIS], "@");
}

struct spot_text spot_title(int spot)
{
    return spell(spot, territory_facts[spot_territory(spot)].title, ", sector ");
}

struct spot_text site_title(int place, int spot)
{
    return spot ? spot_title(spot) : spell(0, place_title(place), "");
}

static size_t name_size(const char *typed, size_t size)
{
    const char *at = memchr(typed, '@', size);
    return at ? (size_t)(at - typed) : size;
}

int territory_find(const char *typed, size_t size, enum name_style style)
{
    return names_find(&territory_names, typed, name_size(typed, size), style);
}

static enum status refuse_sector(int territory, const char *typed, size_t size, struct error *error)
{
    char list[SECTORS * 4] = "";
    size_t used = 0;
    FOR_EACH_BIT (sector, territory_facts[territory].sectors)
        used += (size_t)snprintf(list + used, sizeof list - used, "%s%d", used ? ", " : "", sector);
    if (used == 0)
        return error_input(error, "`%s` lies in no sector; leave out the `@`",
                           territory_words[territory]);
    return error_input(error, "`%s` has no sector `%s`; it lies in %s", territory_words[territory],
                       error_excerpt(typed, size).text, list);
}

enum status spot_parse(const char *typed, size_t size, enum name_style style, int32_t *spot,
                       struct error *error)
{
    size_t named = name_size(typed, size);
    int32_t territory = 0;
    TRY(names_parse(&territory_names, typed, named, style, &territory, error));
    int sector = 0;
    size_t at = named + 1;
    for (; at < size && sector <= SECTORS && typed[at] >= '0' && typed[at] <= '9'; at++)
        sector = sector * 10 + (typed[at] - '0');
    if (named < size &&
        (at < size || sector > SECTORS || !(territory_facts[territory].sectors & BIT(sector))))
        return refuse_sector(territory, typed + named + 1, size - named - 1, error);
    *spot = spot_at(territory, sector);
    return STATUS_OK;
}
