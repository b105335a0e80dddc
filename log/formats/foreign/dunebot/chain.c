#include "log/formats/foreign/dunebot/chain.h"

#include <assert.h>
#include <stdlib.h>

struct sighting {
    XXH128_hash_t payload;
    size_t index;
};

static int by_payload_then_age(const void *left, const void *right)
{
    const struct sighting *a = left;
    const struct sighting *b = right;
    int order = XXH128_cmp(&a->payload, &b->payload);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

/* For each save, the latest older one with the same payload, or 0. Sorting keeps this quick however
 * many rewinds find nothing. */
static bool find_twins(const struct chain *chain, size_t *twins)
{
    struct sighting *sightings = malloc(chain->count * sizeof *sightings);
    if (!sightings)
        return false;
    for (size_t i = 0; i < chain->count; i++)
        sightings[i] = (struct sighting){chain->saves[i].payload, i};
    qsort(sightings, chain->count, sizeof *sightings, by_payload_then_age);
    for (size_t i = 1; i < chain->count; i++) {
        if (XXH128_isEqual(sightings[i - 1].payload, sightings[i].payload))
            twins[sightings[i - 1].index] = sightings[i].index;
    }
    free(sightings);
    return true;
}

enum status chain_follow(struct chain *chain, struct error *error)
{
    assert(chain->count > 0);
    size_t *twins = calloc(chain->count, sizeof *twins);
    if (!twins || !find_twins(chain, twins)) {
        free(twins);
        return error_memory(error);
    }
    for (size_t i = 0; i < chain->count;) {
        struct save *save = &chain->saves[i];
        if (save->action.deed == DEED_REWIND && twins[i] != 0) {
            i = twins[i];
            continue;
        }
        if (save->action.deed == DEED_REWIND)
            save->action.deed = DEED_UPLOAD;
        save->survives = true;
        i++;
    }
    free(twins);
    return STATUS_OK;
}

void chain_free(struct chain *chain)
{
    free(chain->saves);
    arena_free(&chain->snapshots);
    *chain = (struct chain){0};
}
