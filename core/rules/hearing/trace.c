#include "core/rules/hearing/trace.h"

#include <stdlib.h>

#include "core/rules/hearing/reading.h"

/* How far back a repeat is looked for, and how long a list of readings may grow. */
enum { NEAR_STEPS = 128, LONGEST_WHEN = 400 };

void trace_end_ruling(struct trace *trace)
{
    if (trace->take && trace->count > 0) {
        trace->failed |= !trace->take(trace->taker, trace->steps, trace->count);
        trace->count = 0;
        arena_clear(&trace->texts);
    }
    trace->ruling_start = trace->count;
}

void trace_begin_ruling(struct trace *trace, int seq, int turn, int phase)
{
    trace_end_ruling(trace);
    trace->context = (struct trace_step){
        .ruling = trace->context.ruling + 1, .seq = seq, .turn = turn, .phase = phase};
}

static void merge(struct trace *trace, struct trace_step *known, const struct trace_step *step)
{
    if (!known->when || (step->when && step->reach <= known->reach))
        return;
    known->reach = step->reach;
    known->share += step->share;
    if (!step->when || known->share >= BIT(MOST_DECISIONS)) {
        known->when = NULL;
    } else if (strlen(known->when) < LONGEST_WHEN) {
        known->when = arena_format(&trace->texts, "%s; or %s", known->when, step->when);
        trace->failed |= !known->when;
    }
}

void trace_add(struct trace *trace, struct trace_step step)
{
    if (!step.text || !ARRAY_RESERVE(trace->steps, trace->capacity, trace->count + 1)) {
        trace->failed = true;
        return;
    }
    size_t first = trace->count - trace->ruling_start > NEAR_STEPS ? trace->count - NEAR_STEPS
                                                                   : trace->ruling_start;
    for (size_t i = first; i < trace->count && step.kind != STEP_CONCLUSION; i++) {
        if (trace->steps[i].basis == step.basis && strcmp(trace->steps[i].text, step.text) == 0) {
            merge(trace, &trace->steps[i], &step);
            return;
        }
    }
    step.ruling = trace->context.ruling;
    step.recorded = trace->context.recorded;
    step.seq = trace->context.seq;
    step.turn = trace->context.turn;
    step.phase = trace->context.phase;
    trace->steps[trace->count++] = step;
}

void trace_clear(struct trace *trace)
{
    arena_clear(&trace->texts);
    trace->count = trace->ruling_start = 0;
    trace->context = (struct trace_step){0};
    trace->failed = false;
}

void trace_free(struct trace *trace)
{
    free(trace->steps);
    arena_free(&trace->texts);
    *trace = (struct trace){0};
}
