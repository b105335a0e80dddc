/* The benchmark. Whatever a user would run is run as the real command line, in a process of its
 * own; the yardsticks run in this one. Any failure ends the run, so no figure is of broken work. */
#ifndef TOOLS_BENCHMARK_BENCH_H
#define TOOLS_BENCHMARK_BENCH_H

#include <stdint.h>

#include "core/base/memory.h"
#include "core/limits.h"

/* What is timed over a whole archive. */
enum task {
    TASK_BASELINE,
    TASK_FLOOR,
    TASK_PARSE,
    TASK_IMPORT,
    TASK_AUDIT,
    TASK_AUDIT_EARLIER, /* by another build, if one is named */
    TASK_AUDIT_TWO,
    TASK_AUDIT_STANDARD,
    TASK_AUDIT_OPEN,
    TASK_FREEZE,
    TASK_VERIFY,
    TASK_VERIFY_TWO,
    TASK_REBUILD,
    TASK_REBUILD_TWO,
    TASK_COUNT
};

enum append_case { APPEND_BARE, APPEND_EARLY, APPEND_LATE, APPEND_IN_ARCHIVE, APPEND_CASES };

/* One size of archive: its files, which are in the working folder, and what was measured. */
struct archive {
    char jsonl[32], sqlite[32], store[32], store_file[48], manifest[32];
    int64_t games, events;
    char one_game[LIMIT_ID_BYTES + 1];

    /* The best of the runs, by processor time; and by the clock, which only jobs are judged by. */
    double seconds[TASK_COUNT], clock_seconds[TASK_COUNT];
    double show_seconds;
    int64_t memory_bytes[TASK_COUNT];
    int64_t sqlite_bytes, log_bytes, store_bytes, both_slots_bytes;
};

/* What one run of a command took. */
struct cost {
    double seconds, processor_seconds;
    int64_t peak_bytes;
};

enum shape { SHAPE_CORRECTED, SHAPE_REWOUND, SHAPE_UNPAID, SHAPE_OPEN, SHAPE_COUNT };
enum { GROWTH_AUDIT, GROWTH_DIFF, GROWTH_CASES = 12 };

struct growth_case {
    enum shape shape;
    const char *name, *words; /* the game is its standard input */
};

/* Each pair is of the shorter game and the longer. */
struct growth {
    int events[SHAPE_COUNT][2];
    struct cost costs[GROWTH_CASES][2];
    struct cost endless, huge; /* the imports of two gzips */
    int endless_events;
    int64_t huge_bytes;
};

struct results {
    int runs;
    size_t archive_count;
    struct archive archives[2];
    struct archive whole; /* games with the map, purses and battles; few tasks are timed on it */
    struct growth growth;
    double append_seconds[APPEND_CASES]; /* for each event */
};

/* ---- support.c ---- */

__attribute__((noreturn)) void die(const char *format, ...) PRINTF_LIKE(1);
double seconds_now(void);
int64_t file_bytes(const char *path);
void remove_tree(const char *path);

/* Keeps the lesser; 0 is no time yet. */
void keep_best(double *best, double seconds);

/* `dunelog --store STORE WORDS`. It must exit with 0 or 1, unless it `refuses`. */
struct run {
    const char *store, *words;
    const char *program;  /* in place of this build's; or NULL */
    const char *input;    /* a file for its standard input; or NULL */
    const char *expected; /* in its summary; or NULL */
    bool refuses;
    int64_t *memory; /* raised to what no file backs, sampled as it runs; or NULL */
};

struct cost run_command(struct run run);

/* ---- data.c ---- */

/* Writes the games of the files that match a pattern, again and again under new ids, as JSON Lines
 * and to SQLite, until there are `events`. */
void archive_make(struct archive *archive, const char *name, const char *pattern, int64_t events);

/* The pages that hold the games and their events. */
int64_t store_log_bytes(const char *store);

/* ---- yardsticks.c: each returns its processor time ---- */

double time_baseline(const struct archive *archive);
double time_floor(const struct archive *archive);
double time_parse(const struct archive *archive);

/* ---- append.c ---- */

void time_appends(struct results *results, int count);

/* ---- shapes.c and growth.c ---- */

extern const char *const shape_names[SHAPE_COUNT];
extern const struct growth_case growth_cases[GROWTH_CASES];

/* Writes a game of at most that many events, and returns how many it has. */
int shape_write(enum shape shape, int events, const char *path);

void time_growth(struct growth *growth, int longest, int runs);

/* ---- report.c ---- */

void report(const struct results *results);

#endif
