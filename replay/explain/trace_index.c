#include "replay/explain/trace_index.h"

#include <stdlib.h>

enum drawer { BY_EVENT, BY_MATTER, BY_REASON, BY_WORLD };

/* Where the parts of a key start. */
enum { WORLD_SHIFT = 8, REASON_SHIFT = 16, TURN_SHIFT = 24, SEQ_SHIFT = 36, DRAWER_SHIFT = 60 };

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
static bool states_presence(const struct account *account, const struct trace_step *conclusion)
{
    const struct trace_step *first = account_ruling(account, conclusion);
    return first->kind == STEP_FACT && first->basis == NO_SEQ && first->world == conclusion->world;
}

static bool file_conclusion(struct account *account, const struct trace_step *step)
{
    uint64_t keys[] = {key_of(BY_EVENT, step->seq, 0, 0, 0, 0), matter_of(step), 0};
    size_t count = 2;
    if (step->reason && !step->recorded)
        keys[count++] = key_of(BY_REASON, NO_SEQ, step->turn, step->reason, 0, step->phase);
    else if (is_tenure(step) && states_presence(account, step))
        keys[count++] = key_of(BY_WORLD, NO_SEQ, 0, 0, step->world, 0);
    if (!ARRAY_RESERVE(account->index, account->capacity, account->count + count))
        return false;
    for (size_t i = 0; i < count; i++)
        account->index[account->count++] = (struct filed){keys[i], step};
    return true;
}

enum status account_fold(struct account *account, const struct game_log *log, struct fold_plan plan,
                         struct error *error)
{
    account->count = 0;
    if (!ARRAY_RESERVE(account->index, account->capacity, 1))
        return error_memory(error);
    plan.trace = &account->trace;
    if (plan.quote) {
        account->quote = *plan.quote;
        plan.quote = &account->quote;
    }
    TRY(projection_fold(&account->projection, log, &plan, error));
    for (size_t i = 0; i < account->trace.count; i++) {
        const struct trace_step *step = &account->trace.steps[i];
        if (step->kind == STEP_CONCLUSION && !file_conclusion(account, step))
            return error_memory(error);
    }
    qsort(account->index, account->count, sizeof *account->index, by_key);
    return STATUS_OK;
}

void account_free(struct account *account)
{
    projection_free(&account->projection);
    trace_free(&account->trace);
    free(account->index);
}

/* The first of the shelf that does not sort before `sought`. */
static const struct filed *seek(struct shelf shelf, struct filed sought)
{
    while (shelf.first < shelf.end) {
        const struct filed *middle = shelf.first + (shelf.end - shelf.first) / 2;
        if (middle->key < sought.key ||
            (middle->key == sought.key && sought.step && middle->step < sought.step))
            shelf.first = middle + 1;
        else
            shelf.end = middle;
    }
    return shelf.first;
}

static struct shelf shelf_of(const struct account *account, uint64_t key)
{
    struct shelf all = {account->index, account->index + account->count};
    return (struct shelf){seek(all, (struct filed){key, NULL}),
                          seek(all, (struct filed){key + 1, NULL})};
}

struct shelf account_at(const struct account *account, int32_t seq)
{
    return shelf_of(account, key_of(BY_EVENT, seq, 0, 0, 0, 0));
}

struct shelf account_on(const struct account *account, const struct trace_step *conclusion)
{
    return shelf_of(account, matter_of(conclusion));
}

struct shelf account_dues(const struct account *account, int turn, int phase, int reason)
{
    return shelf_of(account, key_of(BY_REASON, NO_SEQ, turn, reason, 0, phase));
}

struct shelf account_tenures(const struct account *account, int world)
{
    return shelf_of(account, key_of(BY_WORLD, NO_SEQ, 0, 0, world, 0));
}

const struct filed *shelf_before(struct shelf shelf, const struct trace_step *step)
{
    if (shelf.first == shelf.end)
        return NULL;
    const struct filed *found = seek(shelf, (struct filed){shelf.first->key, step});
    return found > shelf.first ? found - 1 : NULL;
}

const struct trace_step *account_ruling(const struct account *account,
                                        const struct trace_step *step)
{
    while (step > account->trace.steps && step[-1].ruling == step->ruling)
        step--;
    return step;
}
