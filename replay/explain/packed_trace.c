#include "replay/explain/packed_trace.h"

#include <stdlib.h>
#include <xxhash.h>

enum { FIRST_SLOTS = 256 };

static bool share_text(struct packed_trace *packed, const char **text)
{
    return !*text || (*text = text_map_share(&packed->known_texts, &packed->texts, *text)) != NULL;
}

/* A wording is a step without its place in the game. Wordings are hashed and compared as bytes: one
 * that differs from another only in its padding is merely kept twice. */
static void strip(struct trace_step *bare, const struct trace_step *step)
{
    memcpy(bare, step, sizeof *bare);
    bare->ruling = bare->seq = bare->turn = bare->basis = 0;
    bare->share = bare->reach = 0;
    memset(&bare->cited, 0, sizeof bare->cited);
    bare->cited.kind = step->cited.kind;
    bare->cited.title = step->cited.title;
    bare->cited.pages = step->cited.pages;
    for (size_t i = bare->readings.count; i < LENGTH(bare->readings.at); i++)
        bare->readings.at[i] = 0;
}

static uint32_t *slot_for(const struct packed_trace *packed, const void *wording)
{
    const size_t size = sizeof *packed->wordings;
    for (size_t at = (size_t)XXH3_64bits(wording, size);; at++) {
        uint32_t *slot = &packed->slots[at & (packed->slot_count - 1)];
        if (*slot == 0 || memcmp((const void *)&packed->wordings[*slot - 1], wording, size) == 0)
            return slot;
    }
}

static bool grow_slots(struct packed_trace *packed)
{
    size_t count = packed->slot_count ? 2 * packed->slot_count : FIRST_SLOTS;
    uint32_t *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    free(packed->slots);
    packed->slots = slots;
    packed->slot_count = count;
    for (size_t i = 0; i < packed->wording_count; i++)
        *slot_for(packed, &packed->wordings[i]) = (uint32_t)i + 1;
    return true;
}

bool packed_trace_add_ruling(struct packed_trace *packed, int32_t seq, int32_t turn)
{
    if (!ARRAY_RESERVE(packed->rulings, packed->ruling_capacity, packed->ruling_count + 1))
        return false;
    packed->rulings[packed->ruling_count++] =
        (struct packed_ruling){(uint32_t)packed->step_count, seq, turn};
    return true;
}

bool packed_trace_add_step(struct packed_trace *packed, const struct trace_step *step)
{
    if (!ARRAY_RESERVE(packed->steps, packed->step_capacity, packed->step_count + 1) ||
        !ARRAY_RESERVE(packed->wordings, packed->wording_capacity, packed->wording_count + 1) ||
        (packed->wording_count >= packed->slot_count / 2 && !grow_slots(packed)))
        return false;
    struct trace_step *bare = &packed->wordings[packed->wording_count];
    strip(bare, step);
    if (!share_text(packed, &bare->text) || !share_text(packed, &bare->when))
        return false;
    uint32_t *slot = slot_for(packed, bare);
    if (*slot == 0)
        *slot = (uint32_t)++packed->wording_count;
    packed->steps[packed->step_count++] = (struct packed_step){*slot - 1, step->basis};
    return true;
}

struct trace_step packed_trace_step(const struct packed_trace *packed, uint32_t ruling,
                                    uint32_t step)
{
    struct trace_step whole = packed->wordings[packed->steps[step].wording];
    whole.basis = packed->steps[step].basis;
    whole.ruling = (int32_t)ruling;
    whole.seq = packed->rulings[ruling].seq;
    whole.turn = packed->rulings[ruling].turn;
    return whole;
}

enum step_kind packed_trace_kind(const struct packed_trace *packed, uint32_t step)
{
    return packed->wordings[packed->steps[step].wording].kind;
}

void packed_trace_clear(struct packed_trace *packed)
{
    packed->step_count = packed->ruling_count = packed->wording_count = packed->slot_count = 0;
    text_map_clear(&packed->known_texts);
    arena_clear(&packed->texts);
}

void packed_trace_free(struct packed_trace *packed)
{
    free(packed->steps);
    free(packed->rulings);
    free(packed->wordings);
    free(packed->slots);
    text_map_free(&packed->known_texts);
    arena_free(&packed->texts);
    *packed = (struct packed_trace){0};
}
