/* The map's part of a digest: counters, occupiers, the No-Field, and what Collection would pay. */
#include <xxhash.h>

#include "core/worlds.h"
#include "log/formats/foreign/dunebot/snapshot.h"

const struct stronghold paying_strongholds[PAYING_STRONGHOLDS] = {
    {TERRITORY_ARRAKEEN, 2, true},
    {TERRITORY_CARTHAG, 2, true},
    {TERRITORY_TUEKS_SIETCH, 1, false},
    {TERRITORY_CISTERN, 2, false},
};

/* The counters of one territory. */
struct company {
    uint8_t counters[FACTION_NONE][KINDS];
    uint32_t fighters; /* the set of factions with more there than advisors */
};

static void add_counters(uint8_t *count, int more)
{
    *count = (uint8_t)least(*count + more, UINT8_MAX);
}

static enum status read_strength(const struct json *force, int *strength, struct error *error)
{
    int64_t value = 0;
    if (!json_integer(json_member(force, "strength"), &value))
        return error_input(error, "the `strength` of one of its forces is not a whole number");
    *strength = snapshot_number(force, "strength", UINT8_MAX);
    return STATUS_OK;
}

/* Passes over the marker of the Hidden Mobile Stronghold, as over any name that is no faction's. */
static enum status read_forces(const struct json *forces, struct company *company,
                               struct error *error)
{
    JSON_FOR_EACH (force, forces) {
        const char *name = snapshot_text(force, "name");
        size_t size = strlen(name);
        bool elite = size > 0 && name[size - 1] == '*';
        bool advisor = strcmp(name, "Advisor") == 0;
        int faction = advisor ? FACTION_BENE_GESSERIT : bot_faction(name, size - elite);
        int strength = 0;
        if (faction == 0)
            continue;
        TRY(read_strength(force, &strength, error));
        add_counters(&company->counters[faction][elite ? ELITE : NORMAL], strength);
        if (strength > 0 && !advisor)
            company->fighters |= BIT(faction);
    }
    return STATUS_OK;
}

static void add_company(struct snapshot *snapshot, int place, const struct company *company)
{
    FOR_EACH_BIT (faction, snapshot->factions) {
        for (enum kind kind = NORMAL; kind < KINDS; kind++)
            add_counters(&snapshot->census.counters[place][faction][kind],
                         company->counters[faction][kind]);
    }
}

static void add_posts(struct snapshot *snapshot, int spot, const struct company *company)
{
    FOR_EACH_BIT (faction, snapshot->factions)
        atlas_add_post(&snapshot->atlas, faction, spot, company->counters[faction]);
    if (spot && company->counters[FACTION_BENE_GESSERIT][NORMAL] > 0 &&
        !(company->fighters & BIT(FACTION_BENE_GESSERIT)))
        snapshot->atlas.advisors |= BIT(spot_territory(spot));
}

static void read_stronghold(int territory, uint32_t fighters, struct snapshot *snapshot)
{
    for (int i = 0; i < PAYING_STRONGHOLDS; i++) {
        FOR_EACH_BIT (faction, paying_strongholds[i].territory == territory ? fighters : 0) {
            snapshot->seats[faction].stronghold_income += (uint8_t)paying_strongholds[i].income;
            snapshot->seats[faction].strongholds |= (uint8_t)BIT(i);
            snapshot->seats[faction].mines |= paying_strongholds[i].city;
        }
    }
    if (territory == TERRITORY_ORGIZ_PROCESSING_STATION)
        snapshot->orgiz = (uint8_t)set_only(fighters);
}

/* Advisors who are alone turn into fighters as Collection opens. */
static void add_blow(struct snapshot *snapshot, uint32_t sector, int spot, int spice,
                     const struct company *company)
{
    if (spice == 0 || snapshot->blow_count == MOST_BLOWS)
        return;
    struct blow *blow = &snapshot->blows[snapshot->blow_count++];
    blow->sector = sector;
    blow->spot = (uint16_t)spot;
    atlas_set_pile(&snapshot->atlas, spot, spice);
    blow->spice = (uint8_t)spice;
    uint32_t collectors = company->fighters;
    if (collectors == 0 && company->counters[FACTION_BENE_GESSERIT][NORMAL] > 0)
        collectors = BIT(FACTION_BENE_GESSERIT);
    size_t count = 0;
    FOR_EACH_BIT (faction, collectors & snapshot->factions) {
        if (count == LENGTH(blow->factions))
            break;
        blow->factions[count] = (uint8_t)faction;
        memcpy(blow->counters[count++], company->counters[faction], KINDS);
    }
}

static void read_occupier(const struct json *territory, int world, struct snapshot *snapshot)
{
    uint8_t occupier = snapshot_faction(territory, "occupierName");
    if (!snapshot->module || (!occupier && !json_member(territory, "nativeName")))
        return;
    bool foreign = (snapshot->factions & BIT(occupier)) && occupier != world_facts[world].native;
    snapshot->occupiers[world] = foreign ? occupier : FACTION_NONE;
}

static enum status read_territory(const struct json *territory, struct snapshot *snapshot,
                                  struct error *error)
{
    int place = bot_place(territory->key);
    if (!is_world(place) || !(snapshot->factions & BIT(world_facts[place].native)))
        place = PLACE_ARRAKIS;
    struct company company = {0};
    TRY(read_forces(json_member(territory, "forces"), &company, error));
    add_company(snapshot, place, &company);
    int spot = bot_spot(territory->key, snapshot_number(territory, "sector", UINT8_MAX));
    add_posts(snapshot, spot, &company);
    uint32_t sector = XXH32(territory->key, strlen(territory->key), 0);
    if (json_member(territory, "richeseNoField") && (snapshot->factions & BIT(FACTION_RICHESE))) {
        snapshot->no_field.sector = sector;
        snapshot->no_field.spot = (uint16_t)spot;
        snapshot->no_field.place = (uint8_t)place;
        snapshot->no_field.value = (uint8_t)snapshot_number(territory, "richeseNoField", COUNTERS);
        /* It collects like one counter. */
        company.fighters |= BIT(FACTION_RICHESE);
        add_counters(&company.counters[FACTION_RICHESE][NORMAL], 1);
    }
    if (is_world(place))
        read_occupier(territory, place, snapshot);
    read_stronghold(spot_territory(spot), company.fighters & snapshot->factions, snapshot);
    add_blow(snapshot, sector, spot, snapshot_number(territory, "spice", UINT8_MAX), &company);
    return STATUS_OK;
}

/* Older forms keep reserves on the faction, and while they do, its world's count is stale. */
static enum status read_reserves(const struct json *entry, struct snapshot *snapshot,
                                 struct error *error)
{
    static const char *const keys[KINDS] = {"reserves", "specialReserves"};
    int faction = snapshot_faction(entry, "name");
    for (enum kind kind = NORMAL; faction && kind < KINDS; kind++) {
        const struct json *force = json_member(entry, keys[kind]);
        bool salusa = faction == FACTION_EMPEROR && kind == ELITE;
        int home = salusa ? PLACE_SALUSA_SECUNDUS : faction_facts[faction].home;
        int strength = 0;
        if (!force)
            continue;
        if (json_is(force, JSON_NUMBER))
            strength = snapshot_number(entry, keys[kind], UINT8_MAX);
        else
            TRY(read_strength(force, &strength, error));
        snapshot->census.counters[home][faction][kind] = (uint8_t)strength;
    }
    return STATUS_OK;
}

enum status snapshot_read_counters(const struct json *state, struct snapshot *snapshot,
                                   struct error *error)
{
    const struct json *territories = json_member(state, "territories");
    if (!json_is(territories, JSON_OBJECT))
        return error_input(error, "it has no `territories`");
    JSON_FOR_EACH (territory, territories)
        TRY(read_territory(territory, snapshot, error));
    JSON_FOR_EACH (entry, json_member(state, "factions"))
        TRY(read_reserves(entry, snapshot, error));

    /* While the bot changed over, a state could hold both forms, one of them empty. */
    struct company tanks = {0};
    const struct json *forces = json_member(json_member(state, "tleilaxuTanks"), "forces");
    TRY(read_forces(json_first(forces) ? forces : json_member(state, "tanks"), &tanks, error));
    add_company(snapshot, PLACE_TANKS, &tanks);
    return STATUS_OK;
}

int snapshot_half_taker(const struct snapshot *snapshot, int world)
{
    if (!snapshot->module || !is_world(world) || snapshot->occupiers[world] != 0)
        return snapshot_occupier(snapshot, world);
    uint32_t foreigners = 0;
    FOR_EACH_BIT (faction, snapshot->factions & ~BIT(world_facts[world].native)) {
        const uint8_t *there = snapshot->census.counters[world][faction];
        foreigners |= there[NORMAL] + there[ELITE] > 0 ? BIT(faction) : 0;
    }
    return set_only(foreigners);
}
