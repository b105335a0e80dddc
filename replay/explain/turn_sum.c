/* A faction's turn in sum: the spice that it took in and paid out, by the postings, the counters
 * that it revived, and what was not checked. */
#include <inttypes.h>

#include "replay/explain/explainer.h"

enum { MOST_STREAMS = 24 };

/* The postings of one reason, with one other side. */
struct stream {
    const char *reason;
    int32_t other;
    int64_t amount;
};

/* Spice going one way. */
struct flow {
    struct stream streams[MOST_STREAMS];
    size_t count;
    int64_t total, unlisted;
    bool in_doubt; /* some amount or recipient is unresolved, and is left out */
};

static void add_posting(struct flow *flow, const struct posting_row *posting, int32_t other)
{
    flow->in_doubt |= posting->paid == NO_NUMBER;
    if (posting->paid == NO_NUMBER || posting->paid == 0)
        return;
    flow->total += posting->paid;
    struct stream *stream = flow->streams;
    struct stream *end = stream + flow->count;
    while (stream < end && (stream->other != other || strcmp(stream->reason, posting->reason) != 0))
        stream++;
    if (stream == flow->streams + MOST_STREAMS) {
        flow->unlisted += posting->paid;
        return;
    }
    if (stream == end)
        flow->streams[flow->count++] = (struct stream){posting->reason, other, 0};
    stream->amount += posting->paid;
}

static void describe_flow(const struct flow *flow, const char *opening, const char *side,
                          struct buffer *text)
{
    if (flow->count == 0 && !flow->in_doubt)
        return;
    buffer_format(text, "%s%s: ", text->size > 0 ? " " : "", opening);
    for (const struct stream *stream = flow->streams; stream < flow->streams + flow->count;
         stream++) {
        buffer_format(text, "%s%" PRId64 " by `%s`", stream > flow->streams ? ", " : "",
                      stream->amount, stream->reason);
        if (stream->other && stream->other != FACTION_BANK)
            buffer_format(text, " %s %s", side, faction_title(stream->other));
    }
    if (flow->unlisted > 0)
        buffer_format(text, ", %" PRId64 " otherwise", flow->unlisted);
    if (flow->in_doubt)
        buffer_format(text, "%san amount that the rules leave unresolved",
                      flow->count > 0 ? ", and " : "");
    buffer_add_byte(text, '.');
}

static int revived_in(const struct projection *projection, const struct subject *subject)
{
    const struct rows *rows = &projection->rows[VIEW_REVIVALS];
    int counters = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const struct revival_row *row = rows_at(rows, i);
        if (row->turn == subject->turn && row->faction == subject->faction)
            counters += row->normal + row->elite;
    }
    return counters;
}

static const char *describe_checks(struct explainer *explainer)
{
    size_t skipped = 0;
    for (size_t i = 0; i < explainer->selection.count; i++)
        skipped += explainer->selection.items[i]->unchecked;
    if (skipped == 0)
        return ", with no fault.";
    return explainer_say(explainer, "; %zu point%s not checked, and the rest has no fault.",
                         skipped, skipped == 1 ? " was" : "s were");
}

void sum_up_faction(struct explainer *explainer, struct subject *subject)
{
    const struct projection *projection = &explainer->own.projection;
    const struct rows *postings = &projection->rows[VIEW_POSTINGS];
    struct flow in = {0};
    struct flow out = {0};
    for (size_t i = 0; i < postings->count; i++) {
        const struct posting_row *posting = rows_at(postings, i);
        if (posting->turn != subject->turn || posting->from == posting->to)
            continue;
        if (posting->to == subject->faction)
            add_posting(&in, posting, posting->from);
        if (posting->from == subject->faction)
            add_posting(&out, posting, posting->to);
    }
    describe_flow(&in, "Taken in", "from", &explainer->text);
    describe_flow(&out, "Paid out", "to", &explainer->text);
    subject->note = explainer->text.size > 0 ? explainer_take_text(explainer) : NULL;
    if (explainer->selection.count > 0 && explainer->selection.items[0]->verdict)
        return;
    int counters = revived_in(projection, subject);
    subject->headline = explainer_say(
        explainer,
        "Turn %d %s %s %" PRId64 " spice of income and %d revived counter%s, and cost %" PRId64
        " spice%s",
        subject->turn,
        subject->turn == projection->turn && !projection->ended ? "has so far brought" : "brought",
        faction_title(subject->faction), in.total, counters, counters == 1 ? "" : "s", out.total,
        describe_checks(explainer));
}
