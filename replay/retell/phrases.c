#include "replay/retell/phrases.h"

const char *say_between(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 == count ? " and " : ", ";
}

const char *say_party(int faction)
{
    if (faction == FACTION_BANK)
        return "the bank";
    return faction == 0 || faction == FACTION_NONE ? "nobody" : faction_title(faction);
}

void say_factions(struct buffer *out, const struct faction_list *factions)
{
    for (size_t i = 0; i < factions->count; i++)
        buffer_format(out, "%s%s", say_between(i, factions->count), say_party(factions->items[i]));
}

void say_place(struct buffer *out, int place, int spot)
{
    int territory = spot_territory(spot);
    if (!spot) {
        buffer_add_text(out, place == PLACE_TANKS ? "the Tanks" : place_title(place));
        return;
    }
    buffer_add_text(out, territory_facts[territory].title);
    if (spot_sector(spot) && !set_only(territory_facts[territory].sectors))
        buffer_format(out, " (sector %d)", spot_sector(spot));
}

void say_at(struct buffer *out, int place, int spot)
{
    if (!place)
        return;
    buffer_add_text(out, spot || place == PLACE_TANKS ? " in " : " on ");
    say_place(out, place, spot);
}

void say_counters(struct buffer *out, int faction, int normal, int elite)
{
    if (normal > 0 || elite == 0)
        buffer_format(out, "%d %s%s", normal, faction == FACTION_IXIANS ? "Suboid" : "counter",
                      normal == 1 ? "" : "s");
    if (elite == 0)
        return;
    buffer_format(out, "%s%d ", normal > 0 ? " and " : "", elite);
    if (faction == FACTION_EMPEROR || faction == FACTION_FREMEN)
        buffer_add_text(out, faction == FACTION_EMPEROR ? "Sardaukar" : "Fedaykin");
    else
        buffer_format(out, "%s%s", faction == FACTION_IXIANS ? "Cyborg" : "elite",
                      elite == 1 ? "" : "s");
}
