/* The vocabulary, for programs that complete or print names. */
#include "core/base/spelling.h"
#include "core/event_table.h"
#include "core/ruleset.h"
#include "core/territories.h"
#include "core/worlds.h"
#include "projections/views/views.h"
#include "replay/dunelog.h"

const char *dunelog_name(const char *kind, size_t index)
{
    static const struct {
        const char *kind;
        const struct names *names;
    } kinds[] = {
        {"faction", &faction_names}, {"world", &world_names},      {"phase", &phase_names},
        {"view", &view_names},       {"event", &event_type_names}, {"effect", &effect_names},
        {"source", &source_names},   {"reason", &reason_names},    {"territory", &territory_names},
    };
    if (strcmp(kind, "ruleset") == 0)
        return ruleset_builtin_name(index);
    if (strcmp(kind, "question") == 0)
        return index < QUESTION_COUNT ? questions[index].key : NULL;
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        const struct names *names = kinds[i].names;
        for (int value = 0; value < names->count && strcmp(kind, kinds[i].kind) == 0; value++) {
            if (names_allow(names, value) && index-- == 0)
                return names->words[value];
        }
    }
    return NULL;
}

/* The number of just that name, or 0. */
static int number_of(const struct names *names, const char *name)
{
    for (int value = 1; value < names->count; value++) {
        if (names_allow(names, value) && strcmp(name, names->words[value]) == 0)
            return value;
    }
    return 0;
}

static const char *territory_title(int territory)
{
    return territory_facts[territory].title;
}

const char *dunelog_title(const char *name)
{
    static const struct {
        const struct names *names;
        const char *(*title)(int value);
    } kinds[] = {{&faction_names, faction_title},
                 {&place_names, place_title},
                 {&phase_names, phase_title},
                 {&territory_names, territory_title}};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        for (int value = 1; value < kinds[i].names->count; value++) {
            if (strcmp(name, kinds[i].names->words[value]) == 0)
                return kinds[i].title(value);
        }
    }
    return name;
}

const char *dunelog_native(const char *world)
{
    int place = number_of(&world_names, world);
    return place ? faction_names.words[world_facts[place].native] : NULL;
}

const char *dunelog_terrain(const char *territory)
{
    static const char *const words[] = {[TERRAIN_SAND] = "sand",
                                        [TERRAIN_ROCK] = "rock",
                                        [TERRAIN_SINK] = "sink",
                                        [TERRAIN_STRONGHOLD] = "stronghold",
                                        [TERRAIN_DISCOVERY] = "discovery"};
    int number = number_of(&territory_names, territory);
    return number ? words[territory_facts[number].terrain] : NULL;
}

int dunelog_sector(const char *territory, size_t index)
{
    FOR_EACH_BIT (sector, territory_facts[number_of(&territory_names, territory)].sectors) {
        if (index-- == 0)
            return sector;
    }
    return 0;
}

const char *dunelog_nearest(const char *typed, const char *const *words)
{
    struct suggestion suggestion = suggestion_start(typed, strlen(typed));
    for (; *words; words++)
        suggestion_offer(&suggestion, *words);
    return suggestion.word;
}
