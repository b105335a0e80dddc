/* The map of Arrakis. To most rules a territory is just `arrakis`, so it is no place of its own: a
 * spot stands beside that place, and says where on Arrakis as far as the log does. */
#ifndef CORE_TERRITORIES_H
#define CORE_TERRITORIES_H

#include "core/names.h"

/* Permanent numbers, like those of core/names.h. */
enum territory {
    TERRITORY_ARRAKEEN = 1,
    TERRITORY_ARSUNT,
    TERRITORY_BASIN,
    TERRITORY_BIGHT_OF_THE_CLIFF,
    TERRITORY_BROKEN_LAND,
    TERRITORY_CARTHAG,
    TERRITORY_CIELAGO_DEPRESSION,
    TERRITORY_CIELAGO_EAST,
    TERRITORY_CIELAGO_NORTH,
    TERRITORY_CIELAGO_SOUTH,
    TERRITORY_CIELAGO_WEST,
    TERRITORY_FALSE_WALL_EAST,
    TERRITORY_FALSE_WALL_SOUTH,
    TERRITORY_FALSE_WALL_WEST,
    TERRITORY_FUNERAL_PLAIN,
    TERRITORY_GARA_KULON,
    TERRITORY_GREAT_FLAT,
    TERRITORY_GREATER_FLAT,
    TERRITORY_HABBANYA_ERG,
    TERRITORY_HABBANYA_RIDGE_FLAT,
    TERRITORY_HABBANYA_SIETCH,
    TERRITORY_HAGGA_BASIN,
    TERRITORY_HARG_PASS,
    TERRITORY_HOLE_IN_THE_ROCK,
    TERRITORY_IMPERIAL_BASIN,
    TERRITORY_MERIDIAN,
    TERRITORY_MINOR_ERG,
    TERRITORY_OLD_GAP,
    TERRITORY_PASTY_MESA,
    TERRITORY_PLASTIC_BASIN,
    TERRITORY_POLAR_SINK,
    TERRITORY_RED_CHASM,
    TERRITORY_RIM_WALL_WEST,
    TERRITORY_ROCK_OUTCROPPINGS,
    TERRITORY_SHIELD_WALL,
    TERRITORY_SIETCH_TABR,
    TERRITORY_SIHAYA_RIDGE,
    TERRITORY_SOUTH_MESA,
    TERRITORY_TSIMPO,
    TERRITORY_TUEKS_SIETCH,
    TERRITORY_WIND_PASS,
    TERRITORY_WIND_PASS_NORTH,
    TERRITORY_CISTERN,
    TERRITORY_ECOLOGICAL_TESTING_STATION,
    TERRITORY_HIDDEN_MOBILE_STRONGHOLD,
    TERRITORY_JACURUTU_SIETCH,
    TERRITORY_ORGIZ_PROCESSING_STATION,
    TERRITORY_SHRINE,
    TERRITORY_SLOTS
};

enum { SECTORS = 18 };

enum terrain { TERRAIN_SAND, TERRAIN_ROCK, TERRAIN_SINK, TERRAIN_STRONGHOLD, TERRAIN_DISCOVERY };

struct territory_facts {
    const char *title;
    enum terrain terrain;
    uint32_t sectors;     /* a set; empty for what the storm never reaches, or has no fixed site */
    uint8_t spice_sector; /* where a spice blow falls, and how much; or 0 */
    uint8_t spice;
    bool fremen_arrive; /* Fremen come there from home for nothing */
};

extern const struct territory_facts territory_facts[TERRITORY_SLOTS];
extern const struct names territory_names;

/* A spot is a territory and a sector in one number, which the canonical bytes hold. 0 is plain
 * `arrakis`. Its sector is 0 if that is not known, and always given if the territory has just one.
 */
enum { SPOT_STRIDE = 32, SPOT_SLOTS = TERRITORY_SLOTS * SPOT_STRIDE };

static inline int spot_territory(int spot)
{
    return (int)((unsigned)spot / SPOT_STRIDE);
}

static inline int spot_sector(int spot)
{
    return (int)((unsigned)spot % SPOT_STRIDE);
}

static inline int spot_at(int territory, int sector)
{
    return territory * SPOT_STRIDE +
           (sector ? sector : set_only(territory_facts[territory].sectors));
}

/* Whether one spot lies within another, or is it. */
static inline bool spot_lies_within(int spot, int area)
{
    return area == 0 || spot == area || spot - spot_sector(spot) == area;
}

/* Whether the number is a spot in a territory. */
static inline bool is_spot(int64_t number)
{
    if (number < SPOT_STRIDE || number >= SPOT_SLOTS)
        return false;
    uint32_t sectors = territory_facts[spot_territory((int)number)].sectors;
    int sector = spot_sector((int)number);
    return sector ? (sectors & BIT(sector)) != 0 : !set_only(sectors);
}

struct spot_text {
    char text[48];
};

struct spot_text spot_word(int spot);  /* as a log writes it: "cielago_north@2" */
struct spot_text spot_title(int spot); /* as a sentence does: "Cielago North, sector 2" */

/* The title of a place, or of its spot if it has one. */
struct spot_text site_title(int place, int spot);

/* The territory that a text names before any `@`, or -1. */
int territory_find(const char *typed, size_t size, enum name_style style);

/* Reads a territory, and perhaps `@` and one of its sectors. */
enum status spot_parse(const char *typed, size_t size, enum name_style style, int32_t *spot,
                       struct error *error);

#endif
