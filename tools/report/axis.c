/* A game's time, which its charts share. */
#include "tools/report/sections.h"

enum { PHASES = 9, MOST_TICKS = 12 /* labelled turns */ };

static int phase_index(record row)
{
    int index = 0;
    while (index < PHASES && !cell_is(row, "phase", dunelog_name("phase", (size_t)index)))
        index++;
    return index % PHASES;
}

static double phase_start(record row)
{
    return (double)cell_number(row, "turn") + (double)phase_index(row) / PHASES;
}

struct axis find_axis(struct report_input *input, const struct sheet *log, record game)
{
    struct axis axis = {log, input_allocate(input, log->count * sizeof(double)), .start = 1};
    for (size_t first = 0, end = 0; axis.times && first < log->count; first = end) {
        double start = phase_start(log->records[first]);
        while (end < log->count && phase_start(log->records[end]) == start)
            end++;
        for (size_t seq = first; seq < end; seq++)
            axis.times[seq] = start + (double)(seq - first) / (double)(end - first) / PHASES;
    }
    if (log->count > 1 && cell_is(log->records[1], "type", "position"))
        axis.start = phase_start(log->records[1]);
    axis.end = phase_start(game) + 1.0 / PHASES;
    if (axis.end <= axis.start)
        axis.start = phase_start(game);
    return axis;
}

static double across(const struct axis *axis, double time)
{
    double share = (time - axis->start) / (axis->end - axis->start);
    return 100 * (share < 0 ? 0 : share > 1 ? 1 : share);
}

double axis_event(const struct axis *axis, int64_t seq)
{
    return seq < 1 || (size_t)seq >= axis->log->count ? 0 : across(axis, axis->times[seq]);
}

/* A `phase` event changes a world only as it passes from one turn to the next. */
double axis_change(const struct axis *axis, int64_t seq, int64_t turn)
{
    if (seq < 1 || (size_t)seq >= axis->log->count ||
        !cell_is(axis->log->records[seq], "type", "phase"))
        return axis_event(axis, seq);
    bool is_old_turn = turn <= cell_number(axis->log->records[seq - 1], "turn");
    return across(axis, (double)(turn + is_old_turn));
}

void add_turns(struct buffer *page, const struct axis *axis, int floor)
{
    int first = (int)axis->start;
    int last = (int)(axis->end - 0.5 / PHASES);
    int step = (last - first) / MOST_TICKS + 1;
    for (int turn = first; turn <= last; turn += step) {
        double left = across(axis, turn);
        if (left > 0)
            html(page, "<line class=\"tick\" x1=\"%f%%\" x2=\"%f%%\" y2=\"%d\"/>", left, left,
                 floor + LABELS_HEIGHT);
        if (left < 100 - LABELLED_WIDTH)
            html(page, "<text class=\"turn\" x=\"%f%%\" dx=\"3\" y=\"%d\">%s%d</text>", left,
                 floor + LABELS_HEIGHT - 3, turn == first && last - first < 4 ? "turn " : "", turn);
    }
}
