#include "core/base/text_map.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { FIRST_SLOTS = 32, MOST_KEPT_SLOTS = 1024 };

struct text_slot {
    const char *text;
    size_t value;
};

static struct text_slot *slot_for(const struct text_map *map, const char *text)
{
    /* The mask needs a power of two, and the search an empty slot to end at. */
    assert((map->capacity & (map->capacity - 1)) == 0 && map->count < map->capacity);
    size_t at = (size_t)XXH3_64bits(text, strlen(text));
    for (;; at++) {
        struct text_slot *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->text || strcmp(slot->text, text) == 0)
            return slot;
    }
}

size_t *text_map_find(const struct text_map *map, const char *text)
{
    if (map->count == 0)
        return NULL;
    struct text_slot *slot = slot_for(map, text);
    return slot->text ? &slot->value : NULL;
}

static bool grow(struct text_map *map)
{
    struct text_map grown = {.count = map->count,
                             .capacity = map->capacity ? map->capacity * 2 : FIRST_SLOTS};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].text)
            *slot_for(&grown, map->slots[i].text) = map->slots[i];
    }
    free(map->slots);
    *map = grown;
    return true;
}

bool text_map_put(struct text_map *map, const char *text, size_t value)
{
    if (map->count >= map->capacity / 2 && !grow(map))
        return false;
    struct text_slot *slot = slot_for(map, text);
    map->count += slot->text == NULL;
    *slot = (struct text_slot){text, value};
    return true;
}

const char *text_map_share(struct text_map *map, struct arena *arena, const char *text)
{
    if (map->count >= map->capacity / 2 && !grow(map))
        return NULL;
    struct text_slot *slot = slot_for(map, text);
    if (!slot->text) {
        slot->text = arena_text(arena, text, strlen(text));
        map->count += slot->text != NULL;
    }
    return slot->text;
}

void text_map_clear(struct text_map *map)
{
    if (map->capacity > MOST_KEPT_SLOTS)
        text_map_free(map);
    else if (map->count > 0)
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}

void text_map_free(struct text_map *map)
{
    free(map->slots);
    *map = (struct text_map){0};
}
