#include "replay/explain/trace_index.h"

#include <stdlib.h>

#include "core/limits.h"

enum drawer { BY_EVENT, BY_MATTER, BY_REASON, BY_WORLD };

/* Where the parts of a key start. */
enum { WORLD_SHIFT = 8, REASON_SHIFT = 16, TURN_SHIFT = 24, SEQ_SHIFT = 36, DRAWER_SHIFT = 60 };
static_assert(FACTION_SLOTS < 1 << WORLD_SHIFT &&
                  PLACE_SLOTS <= 1 << (REASON_SHIFT - WORLD_SHIFT) &&
                  REASON_SLOTS <= 1 << (TURN_SHIFT - REASON_SHIFT) &&
                  LIMIT_TURN < 1 << (SEQ_SHIFT - TURN_SHIFT) &&
                  LIMIT_EVENTS < 1 << (DRAWER_SHIFT - SEQ_SHIFT - 1),
              "each part of a key fits its bits");

static uint64_t key_of(enum drawer drawer, int32_t seq, int turn, int reason, int world, int detail)
{
    return (uint64_t)drawer << DRAWER_SHIFT | (uint64_t)(seq - NO_SEQ) << SEQ_SHIFT |
           (uint64_t)turn << TURN_SHIFT | (uint64_t)reason << REASON_SHIFT |
           (uint64_t)world << WORLD_SHIFT | (uint64_t)detail;
}

/* A matter is an event's play and claims, or one kind of receipt at it: derived, recorded, or
 * missing for one faction. */
static uint64_t matter_of(const struct trace_step *step)
{
    if (!step->reason)
        return key_of(BY_MATTER, step->seq, 0, 0, 0, 0);
    int detail = step->verdict == VERDICT_MISSING ? 1 + set_only(step->factions) : step->recorded;
    return key_of(BY_MATTER, step->seq, step->turn, step->reason, step->world, detail);
}

static int by_key(const void *first, const void *second)
{
    const struct filed *a = first;
    const struct filed *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->step > b->step) - (a->step < b->step);
}

/* A claim of an occupier is judged without looking at who is there, unless nobody occupies. */
static bool states_presence(const struct trace_step *first, const struct trace_step *conclusion)
{
    return first->kind == STEP_FACT && first->basis == NO_SEQ && first->world == conclusion->world;
}

/* Files the step that was packed last. `first` opens its ruling. */
static bool file_conclusion(struct trace_index *traced, const struct trace_step *first,
                            const struct trace_step *step)
{
    uint64_t keys[] = {key_of(BY_EVENT, step->seq, 0, 0, 0, 0), matter_of(step), 0};
    size_t count = 2;
    if (step->reason && !step->recorded)
        keys[count++] = key_of(BY_REASON, NO_SEQ, step->turn, step->reason, 0, step->phase);
    else if (is_tenure(step) && states_presence(first, step))
        keys[count++] = key_of(BY_WORLD, NO_SEQ, 0, 0, step->world, 0);
    if (traced->conclusions_only)
        count = 2;
    if (!ARRAY_RESERVE(traced->index, traced->capacity, traced->count + count))
        return false;
    for (size_t i = 0; i < count; i++)
        traced->index[traced->count++] =
            (struct filed){keys[i], (uint32_t)traced->packed.ruling_count - 1,
                           (uint32_t)traced->packed.step_count - 1};
    return true;
}

/* A ruling that concludes nothing is never told. */
static bool take_ruling(void *taker, const struct trace_step *steps, size_t count)
{
    struct trace_index *traced = taker;
    while (count > 0 && steps[count - 1].kind != STEP_CONCLUSION)
        count--;
    if (count > 0 && !packed_trace_add_ruling(&traced->packed, steps->seq, steps->turn))
        return false;
    for (const struct trace_step *step = steps; step < steps + count; step++) {
        bool concludes = step->kind == STEP_CONCLUSION;
        if ((concludes || !traced->conclusions_only) &&
            !packed_trace_add_step(&traced->packed, step))
            return false;
        if (concludes && !file_conclusion(traced, steps, step))
            return false;
    }
    return true;
}

enum status trace_index_fold(struct trace_index *traced, const struct game_log *log,
                             struct fold_plan plan, struct error *error)
{
    traced->count = 0;
    if (!ARRAY_RESERVE(traced->index, traced->capacity, 1))
        return error_memory(error);
    packed_trace_clear(&traced->packed);
    traced->trace.take = take_ruling;
    traced->trace.taker = traced;
    plan.trace = &traced->trace;
    if (plan.quote) {
        traced->quote = *plan.quote;
        plan.quote = &traced->quote;
    }
    TRY(projection_fold(&traced->projection, log, &plan, error));
    trace_end_ruling(&traced->trace);
    if (traced->trace.failed)
        return error_memory(error);
    qsort(traced->index, traced->count, sizeof *traced->index, by_key);
    return STATUS_OK;
}

void trace_index_free(struct trace_index *traced)
{
    projection_free(&traced->projection);
    trace_free(&traced->trace);
    packed_trace_free(&traced->packed);
    free(traced->index);
}

/* The first of the range that does not sort before `sought`. */
static const struct filed *seek(struct step_range range, struct filed sought)
{
    while (range.first < range.end) {
        const struct filed *middle = range.first + (range.end - range.first) / 2;
        if (middle->key < sought.key ||
            (middle->key == sought.key && middle->ruling < sought.ruling))
            range.first = middle + 1;
        else
            range.end = middle;
    }
    return range.first;
}

static struct step_range step_range_of(const struct trace_index *traced, uint64_t key)
{
    struct step_range all = {traced->index, traced->index + traced->count};
    return (struct step_range){seek(all, (struct filed){.key = key}),
                               seek(all, (struct filed){.key = key + 1})};
}

bool trace_index_next_in_turn(const struct trace_index *traced, int turn, struct filed *at)
{
    const struct packed_trace *packed = &traced->packed;
    /* The key counts the steps that have been passed. */
    while (at->key < packed->step_count) {
        at->step = (uint32_t)at->key++;
        at->ruling += at->ruling + 1 < packed->ruling_count &&
                      packed->rulings[at->ruling + 1].first == at->step;
        if (packed->rulings[at->ruling].turn == turn &&
            packed_trace_kind(packed, at->step) == STEP_CONCLUSION)
            return true;
    }
    return false;
}

struct step_range trace_index_at(const struct trace_index *traced, int32_t seq)
{
    return step_range_of(traced, key_of(BY_EVENT, seq, 0, 0, 0, 0));
}

struct step_range trace_index_on(const struct trace_index *traced,
                                 const struct trace_step *conclusion)
{
    return step_range_of(traced, matter_of(conclusion));
}

struct step_range trace_index_dues(const struct trace_index *traced, int turn, int phase,
                                   int reason)
{
    return step_range_of(traced, key_of(BY_REASON, NO_SEQ, turn, reason, 0, phase));
}

const struct filed *trace_index_tenure(const struct trace_index *traced,
                                       const struct trace_step *step)
{
    uint64_t key = key_of(BY_WORLD, NO_SEQ, 0, 0, step->world, 0);
    struct step_range range = step_range_of(traced, key);
    const struct filed *found =
        seek(range, (struct filed){.key = key, .ruling = (uint32_t)step->ruling});
    return found > range.first ? found - 1 : NULL;
}

const struct trace_step *trace_index_ruling(const struct trace_index *traced,
                                            const struct trace_step *step, struct arena *arena)
{
    const struct packed_trace *packed = &traced->packed;
    uint32_t first = packed->rulings[step->ruling].first;
    uint32_t count = 1;
    while (packed_trace_kind(packed, first + count - 1) != STEP_CONCLUSION)
        count++;
    struct trace_step *steps = arena_allocate(arena, count * sizeof *steps);
    for (uint32_t i = 0; steps && i < count; i++)
        steps[i] = packed_trace_step(packed, (uint32_t)step->ruling, first + i);
    return steps;
}
