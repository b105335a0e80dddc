/* A whole game's reasoning in little memory. The rules say the same things again and again, so each
 * wording of a step is kept once, and a step is then 8 bytes. */
#ifndef REPLAY_EXPLAIN_PACKED_TRACE_H
#define REPLAY_EXPLAIN_PACKED_TRACE_H

#include "core/base/text_map.h"
#include "core/rules/hearing/trace.h"

struct packed_step {
    uint32_t wording;
    int32_t basis;
};

struct packed_ruling {
    uint32_t first; /* of its steps, which end where the next ruling's start */
    int32_t seq, turn;
};

/* Starts as all zeros. */
struct packed_trace {
    struct packed_step *steps;
    size_t step_count, step_capacity;
    struct packed_ruling *rulings;
    size_t ruling_count, ruling_capacity;

    struct trace_step *wordings;
    size_t wording_count, wording_capacity;
    uint32_t *slots; /* a hash table of the wordings, each 1 more than its index */
    size_t slot_count;
    struct text_map known_texts;
    struct arena texts;
};

/* These return false if memory ran out. A step joins the last ruling. */
bool packed_trace_add_ruling(struct packed_trace *packed, int32_t seq, int32_t turn);
bool packed_trace_add_step(struct packed_trace *packed, const struct trace_step *step);

/* A step of that ruling, whose index is then its `ruling`. Its texts are the packed trace's. */
struct trace_step packed_trace_step(const struct packed_trace *packed, uint32_t ruling,
                                    uint32_t step);
enum step_kind packed_trace_kind(const struct packed_trace *packed, uint32_t step);

void packed_trace_clear(struct packed_trace *packed);
void packed_trace_free(struct packed_trace *packed);

#endif
