/* A hash table from texts to numbers. It starts as all zeros, and borrows its texts. */
#ifndef CORE_BASE_TEXT_MAP_H
#define CORE_BASE_TEXT_MAP_H

#include "core/base/memory.h"

struct text_map {
    struct text_slot *slots;
    size_t count, capacity;
};

/* The number kept for the text, to read or change, or NULL. */
size_t *text_map_find(const struct text_map *map, const char *text);

/* Adds the text or replaces its number. False if memory ran out; the map is then as it was. */
bool text_map_put(struct text_map *map, const char *text, size_t value);

/* The map's own copy of a text, which is made in the arena if it is new; NULL if memory ran out. */
const char *text_map_share(struct text_map *map, struct arena *arena, const char *text);

void text_map_clear(struct text_map *map);
void text_map_free(struct text_map *map);

#endif
