/* What one long game costs: each command at two lengths, by processor time, and input that is far
 * larger unpacked than it looks. */
#include <stdio.h>
#include <zlib.h>

#include "tools/benchmark/bench.h"

#define STORE "growth.store"

const struct growth_case growth_cases[GROWTH_CASES] = {
    [GROWTH_AUDIT] = {SHAPE_OPEN, "audit", "audit -"},
    [GROWTH_DIFF] = {SHAPE_OPEN, "diff --to dunebot", "diff - --to dunebot"},
    {SHAPE_OPEN, "diff --summary", "diff - --to dunebot --summary"},
    {SHAPE_OPEN, "explain", "explain - 50"},
    {SHAPE_OPEN, "report", "report - -o -"},
    {SHAPE_OPEN, "replay", "replay -"},
    {SHAPE_CORRECTED, "append --strict", "append --strict"},
    {SHAPE_CORRECTED, "audit", "audit -"},
    {SHAPE_CORRECTED, "report", "report - -o -"},
    {SHAPE_REWOUND, "append --strict", "append --strict"},
    {SHAPE_UNPAID, "append --strict", "append --strict"},
    {SHAPE_UNPAID, "report", "report - -o -"},
};

static void keep_cost(struct cost *best, struct cost cost)
{
    keep_best(&best->processor_seconds, cost.processor_seconds);
    best->peak_bytes = cost.peak_bytes > best->peak_bytes ? cost.peak_bytes : best->peak_bytes;
}

/* A game of that many notes, gzipped. Returns its size unpacked. */
static int64_t write_notes(const char *path, int notes, int letters)
{
    struct buffer line = {0};
    buffer_add_text(&line, "{\"type\":\"note\",\"text\":\"");
    for (int i = 0; i < letters; i++)
        buffer_add_byte(&line, 'x');
    buffer_add_text(&line, "\"}\n");
    gzFile file = gzopen(path, "w");
    if (line.failed || !file)
        die("cannot write %s", path);
    gzputs(file, "game notes basic guild,ecaz\n");
    for (int i = 0; i < notes; i++)
        gzwrite(file, line.bytes, (unsigned)line.size);
    if (gzclose(file) != Z_OK)
        die("cannot write %s", path);
    int64_t size = (int64_t)line.size * notes;
    buffer_free(&line);
    return size;
}

static void time_gzips(struct growth *growth, int longest)
{
    enum { LONG_NOTE = 60000, EVENTS_TO_A_LONG_NOTE = 20, SHORT_NOTES_TO_AN_EVENT = 120 };
    growth->endless_events = LIMIT_EVENTS + longest * SHORT_NOTES_TO_AN_EVENT;
    write_notes("endless.gz", growth->endless_events, 1);
    growth->endless = run_command(
        (struct run){STORE, "import endless.gz", .refuses = true, .expected = "past the limit"});
    growth->huge_bytes = write_notes("huge.gz", longest / EVENTS_TO_A_LONG_NOTE, LONG_NOTE);
    growth->huge = run_command((struct run){STORE, .words = "import huge.gz"});
    remove_tree(STORE);
}

void time_growth(struct growth *growth, int longest, int runs)
{
    char paths[SHAPE_COUNT][2][32];
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        for (int size = 0; size < 2; size++) {
            snprintf(paths[shape][size], sizeof paths[0][0], "%s-%d.dune", shape_names[shape],
                     size);
            growth->events[shape][size] =
                shape_write((enum shape)shape, size ? longest : longest / 10, paths[shape][size]);
        }
    }
    for (int run = 0; run < runs; run++) {
        for (int i = 0; i < GROWTH_CASES * 2; i++) {
            const struct growth_case *timed = &growth_cases[i / 2];
            keep_cost(&growth->costs[i / 2][i % 2],
                      run_command(
                          (struct run){STORE, timed->words, .input = paths[timed->shape][i % 2]}));
            remove_tree(STORE);
        }
    }
    time_gzips(growth, longest);
}
