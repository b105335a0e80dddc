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

    double seconds[TASK_COUNT]; /* the best of the runs */
    double show_seconds;
    int64_t memory_bytes[TASK_COUNT];
    int64_t sqlite_bytes, log_bytes, store_bytes, both_slots_bytes;
};

struct results {
    int runs;
    size_t archive_count;
    struct archive archives[2];
    double append_seconds[APPEND_CASES]; /* for each event */
};

/* ---- support.c ---- */

__attribute__((noreturn)) void die(const char *format, ...) PRINTF_LIKE(1);
double seconds_now(void);
int64_t file_bytes(const char *path);
void remove_tree(const char *path);

/* Keeps the lesser; 0 is no time yet. */
void keep_best(double *best, double seconds);

/* Runs `dunelog --store STORE WORDS` and returns its wall time. It must exit with 0 or 1, and
 * `expected`, unless NULL, must be in its summary. With `memory`, that is sampled as it runs. */
double run_dunelog(const char *store, const char *words, const char *expected, int64_t *memory);

/* ---- data.c ---- */

/* Writes whole corpus games under new ids, as JSON Lines and to SQLite, until there are `events`.
 */
void archive_make(struct archive *archive, const char *name, int64_t events);

/* The pages that hold the games and their events. */
int64_t store_log_bytes(const char *store);

/* ---- yardsticks.c: each returns its wall time ---- */

double time_baseline(const struct archive *archive);
double time_floor(const struct archive *archive);
double time_parse(const struct archive *archive);

/* ---- append.c ---- */

void time_appends(struct results *results, int count);

/* ---- report.c ---- */

void report(const struct results *results);

#endif
