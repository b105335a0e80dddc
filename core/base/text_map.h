/* A hash table from texts to numbers. It starts as all zeros, and borrows its texts. */
#ifndef CORE_BASE_TEXT_MAP_H
#define CORE_BASE_TEXT_MAP_H

#include <stdbool.h>
#include <stddef.h>

struct text_map {
    struct text_slot *slots;
    size_t count, capacity;
};

/* The number kept for the text, to read or change, or NULL. */
size_t *text_map_find(const struct text_map *map, const char *text);

/* Adds the text or replaces its number. False if memory ran out; the map is then as it was. */
bool text_map_put(struct text_map *map, const char *text, size_t value);

void text_map_clear(struct text_map *map);
void text_map_free(struct text_map *map);

#endif
