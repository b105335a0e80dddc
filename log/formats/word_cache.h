/* Remembers what words were found to mean, so that the few hundred that make up every log are
 * searched for once. A word of up to 24 bytes is told exactly by its size and three loads. */
#ifndef LOG_FORMATS_WORD_CACHE_H
#define LOG_FORMATS_WORD_CACHE_H

#include <string.h>

#include "log/io/input.h"

enum { WORD_SLOT_BITS = 9, WORD_PROBES = 4, LONGEST_CACHED_WORD = 24 };

struct word_slot {
    const void *set; /* in which the word was sought; NULL in an empty slot */
    uint64_t head, middle, tail;
    int32_t size, meaning;
};

/* Starts as all zeros. */
struct word_cache {
    struct word_slot slots[(1 << WORD_SLOT_BITS) + WORD_PROBES];
};

static inline uint64_t word_load(const char *bytes, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

static inline struct word_slot word_key(const void *set, struct span word)
{
    struct word_slot key = {.set = set, .size = (int32_t)word.size};
    const char *end = word.bytes + word.size;
    if (word.size >= 8) {
        key.head = word_load(word.bytes, 8);
        key.middle = word.size > 16 ? word_load(word.bytes + 8, 8) : 0;
        key.tail = word_load(end - 8, 8);
    } else if (word.size >= 4) {
        key.head = word_load(word.bytes, 4);
        key.tail = word_load(end - 4, 4);
    } else if (word.size > 0) {
        key.head = (unsigned char)word.bytes[0] | (unsigned)(unsigned char)end[-1] << 8;
        key.tail = (unsigned char)word.bytes[word.size / 2];
    }
    return key;
}

/* What `search` gives for the word in that set. */
static inline int word_meaning(struct word_cache *cache, const void *set, struct span word,
                               int (*search)(const void *set, struct span word))
{
    if (word.size > LONGEST_CACHED_WORD)
        return search(set, word);
    struct word_slot key = word_key(set, word);
    uint64_t hash = ((uintptr_t)set + key.head + (key.tail << 7)) * UINT64_C(0x9e3779b97f4a7c15);
    struct word_slot *slot = &cache->slots[hash >> (64 - WORD_SLOT_BITS)];
    for (const struct word_slot *last = slot + WORD_PROBES - 1; slot->set; slot++) {
        if (slot->set == set && slot->head == key.head && slot->tail == key.tail &&
            slot->middle == key.middle && slot->size == key.size)
            return slot->meaning;
        if (slot == last)
            break;
    }
    key.meaning = search(set, word);
    *slot = key;
    return key.meaning;
}

#endif
