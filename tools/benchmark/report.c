/* The results as Markdown tables, lined up for a terminal, so docs/performance.md can hold them as
 * they are. A target is met only if it is met at every size. */
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "tools/benchmark/bench.h"

enum bound { NO_TARGET, AT_LEAST, AT_MOST };

/* A row's values, one for each archive; 0 where it has none. */
struct figures {
    double of[2];
};

struct table {
    const struct results *results;
    int met, missed;
};

/* Those whose rate is shown. */
static const char *const task_names[TASK_COUNT] = {
    [TASK_BASELINE] = "baseline: SQLite and yajl",
    [TASK_FLOOR] = "floor: read, check, decode",
    [TASK_PARSE] = "yajl only parsing the file",
    [TASK_IMPORT] = "import",
    [TASK_AUDIT] = "audit",
    [TASK_AUDIT_EARLIER] = "audit by the earlier build",
    [TASK_AUDIT_STANDARD] = "audit under standard",
    [TASK_AUDIT_OPEN] = "audit under publisher",
    [TASK_FREEZE] = "freeze",
    [TASK_VERIFY] = "verify",
    [TASK_REBUILD] = "rebuild",
};

/* An expression of `archive`, for each of them. */
#define EACH(figures, table, expression)                                                           \
    for (size_t size_ = 0; size_ < (table)->results->archive_count; size_++) {                     \
        const struct archive *archive = &(table)->results->archives[size_];                        \
        (figures).of[size_] = (expression);                                                        \
    }

static void print_head(const struct table *table, const char *title, bool has_targets)
{
    printf("\n| %-39s |", title);
    for (size_t i = 0; i < table->results->archive_count; i++)
        printf(" %7.3gM |", (double)table->results->archives[i].events / 1e6);
    printf("%s\n|%.41s|", has_targets ? " target | result |" : "",
           "-----------------------------------------");
    for (size_t i = 0; i < table->results->archive_count; i++)
        printf("---------:|");
    puts(has_targets ? "--------|--------|" : "");
}

static void print_figures(const struct table *table, const char *name, struct figures figures)
{
    printf("| %-39s |", name);
    for (size_t i = 0; i < table->results->archive_count; i++) {
        if (figures.of[i] > 0)
            printf(" %8.*f |", figures.of[i] < 100 ? 2 : 0, figures.of[i]);
        else
            printf(" %8s |", "");
    }
}

static void print_plain(const struct table *table, const char *name, struct figures figures)
{
    print_figures(table, name, figures);
    putchar('\n');
}

static const char *count_result(struct table *table, bool met)
{
    *(met ? &table->met : &table->missed) += 1;
    return met ? "met" : "missed";
}

static void print_target(struct table *table, const char *name, struct figures figures,
                         enum bound bound, double target)
{
    print_figures(table, name, figures);
    if (bound == NO_TARGET) {
        printf(" %-6s | %-6s |\n", "", "");
        return;
    }
    bool met = figures.of[0] > 0 || figures.of[1] > 0;
    for (size_t i = 0; i < LENGTH(figures.of); i++)
        met &= figures.of[i] <= 0 ||
               (bound == AT_LEAST ? figures.of[i] >= target : figures.of[i] <= target);
    printf(" %s %-3g | %-6s |\n", bound == AT_LEAST ? ">=" : "<=", target,
           count_result(table, met));
}

static void print_speed(struct table *table, const char *name, enum task task, enum task against,
                        double target)
{
    struct figures ratio = {{0}};
    EACH(ratio, table, archive->seconds[against] / archive->seconds[task])
    print_target(table, name, ratio, AT_LEAST, target);
}

static void print_jobs(struct table *table, const char *name, enum task two, enum task one)
{
    struct figures ratio = {{0}};
    EACH(ratio, table, archive->clock_seconds[one] / archive->clock_seconds[two])
    print_target(table, name, ratio, AT_LEAST, 1.7);
}

static struct figures whole_rate(const struct table *table, enum task task)
{
    const struct archive *whole = &table->results->whole;
    return (struct figures){{(double)whole->events / whole->seconds[task] / 1e6}};
}

static void print_measures(const struct table *table)
{
    struct figures figures = {{0}};
    print_head(table, "million events a processor second", false);
    for (int task = 0; task < TASK_COUNT; task++) {
        if (!task_names[task] || table->results->archives[0].seconds[task] <= 0)
            continue;
        EACH(figures, table, (double)archive->events / archive->seconds[task] / 1e6)
        print_plain(table, task_names[task], figures);
    }
    print_plain(table, "whole-table games: baseline", whole_rate(table, TASK_BASELINE));
    print_plain(table, "whole-table games: import", whole_rate(table, TASK_IMPORT));
    print_plain(table, "whole-table games: audit", whole_rate(table, TASK_AUDIT));
    print_head(table, "other measures", false);
    EACH(figures, table, (double)archive->games)
    print_plain(table, "games", figures);
    EACH(figures, table, (double)archive->sqlite_bytes / 1e6)
    print_plain(table, "the SQLite file, MB", figures);
    EACH(figures, table, (double)archive->store_bytes / 1e6)
    print_plain(table, "the store with its rows, MB", figures);
    EACH(figures, table, (double)archive->both_slots_bytes / 1e6)
    print_plain(table, "after the rebuilds under other rules", figures);
    EACH(figures, table, archive->show_seconds * 1e3)
    print_plain(table, "show of one game, ms", figures);
    print_plain(table, "bare LMDB, commits a second",
                (struct figures){{1 / table->results->append_seconds[APPEND_BARE]}});
}

static double most_memory(const struct archive *archive)
{
    int64_t most = 0;
    for (int task = 0; task < TASK_COUNT; task++)
        most = archive->memory_bytes[task] > most ? archive->memory_bytes[task] : most;
    return (double)most / 1e6;
}

static void print_appends(struct table *table)
{
    static const char *const names[APPEND_CASES] = {
        [APPEND_EARLY] = "append / bare LMDB",
        [APPEND_LATE] = "the same, 5,000 events into a game",
        [APPEND_IN_ARCHIVE] = "the same, in the archive's store"};
    const double *seconds = table->results->append_seconds;
    for (int which = APPEND_EARLY; which < APPEND_CASES; which++)
        print_target(table, names[which], (struct figures){{seconds[APPEND_BARE] / seconds[which]}},
                     which == APPEND_IN_ARCHIVE ? NO_TARGET : AT_LEAST, 0.8);
}

static void print_scaling(struct table *table)
{
    static const enum task tasks[] = {TASK_AUDIT, TASK_VERIFY, TASK_REBUILD, TASK_IMPORT};
    const struct archive *small = &table->results->archives[0];
    const struct archive *large = &table->results->archives[1];
    for (size_t i = 0; i < LENGTH(tasks); i++) {
        char name[64];
        snprintf(name, sizeof name, "%s: time an event, large / small", task_names[tasks[i]]);
        double ratio = (large->seconds[tasks[i]] / (double)large->events) /
                       (small->seconds[tasks[i]] / (double)small->events);
        print_target(table, name, (struct figures){{0, ratio}}, AT_MOST, 1.2);
    }
    print_target(table, "show of one game: large / small",
                 (struct figures){{0, large->show_seconds / small->show_seconds}}, AT_MOST, 1.2);
}

static void print_targets(struct table *table)
{
    print_head(table, "targets", true);
    print_speed(table, "audit / baseline (the goal is 10)", TASK_AUDIT, TASK_BASELINE, 7);
    print_speed(table, "audit under standard / baseline", TASK_AUDIT_STANDARD, TASK_BASELINE, 5);
    const double *whole = table->results->whole.seconds;
    print_target(table, "whole-table games: audit / baseline",
                 (struct figures){{whole[TASK_BASELINE] / whole[TASK_AUDIT]}}, AT_LEAST, 3);
    if (table->results->archives[0].seconds[TASK_AUDIT_EARLIER] > 0)
        print_speed(table, "audit / the earlier build's", TASK_AUDIT, TASK_AUDIT_EARLIER, 0.9);
    print_speed(table, "verify / baseline", TASK_VERIFY, TASK_BASELINE, 2.5);
    print_speed(table, "rebuild / baseline", TASK_REBUILD, TASK_BASELINE, 2);
    print_speed(table, "audit: publisher / standard", TASK_AUDIT_OPEN, TASK_AUDIT_STANDARD, 0.5);
    print_speed(table, "import / yajl only parsing", TASK_IMPORT, TASK_PARSE, 0.5);
    print_jobs(table, "audit: 2 jobs / 1", TASK_AUDIT_TWO, TASK_AUDIT);
    print_jobs(table, "verify: 2 jobs / 1", TASK_VERIFY_TWO, TASK_VERIFY);
    print_jobs(table, "rebuild: 2 jobs / 1", TASK_REBUILD_TWO, TASK_REBUILD);
    print_appends(table);
    struct figures figures = {{0}};
    EACH(figures, table, (double)archive->store_bytes / (double)archive->sqlite_bytes)
    print_target(table, "the store with its rows / SQLite", figures, AT_MOST, 0.4);
    EACH(figures, table, (double)archive->log_bytes / (double)archive->events)
    print_target(table, "the log on disk, bytes an event", figures, AT_MOST, 20);
    EACH(figures, table, most_memory(archive))
    print_target(table, "memory besides the map, MB", figures, AT_MOST, 64);
    if (table->results->archive_count > 1)
        print_scaling(table);
}

/* Growth is given for exactly ten times the events, which a shape's turns need not add up to. */
static void print_growth(struct table *table)
{
    enum { MOST_GROWTH = 15, MOST_MEGABYTES = 256 };
    const struct growth *growth = &table->results->growth;
    printf(
        "\n| one long game                | events |     s | a tenth, s | growth |  MB | result |\n"
        "|------------------------------|-------:|------:|-----------:|-------:|----:|--------|\n");
    for (int i = 0; i < GROWTH_CASES; i++) {
        const struct growth_case *timed = &growth_cases[i];
        const struct cost *costs = growth->costs[i];
        const int *events = growth->events[timed->shape];
        double times = 10 * (costs[1].processor_seconds / events[1]) /
                       (costs[0].processor_seconds / events[0]);
        double megabytes = (double)costs[1].peak_bytes / 1e6;
        char name[64];
        snprintf(name, sizeof name, "%s: %s", shape_names[timed->shape], timed->name);
        printf("| %-28s | %6d | %5.2f | %10.3f | %6.1f | %3.0f | %-6s |\n", name, events[1],
               costs[1].processor_seconds, costs[0].processor_seconds, times, megabytes,
               count_result(table, times <= MOST_GROWTH && megabytes < MOST_MEGABYTES));
    }
}

static void print_limit(struct table *table, const char *name, double figure, double most)
{
    printf("| %-52s | %6.2f | <= %-3g | %-6s |\n", name, figure, most,
           count_result(table, figure <= most));
}

static void print_costly(struct table *table)
{
    const struct growth *growth = &table->results->growth;
    char name[64];
    printf("\n| costly input                                         | figure | target | result |\n"
           "|------------------------------------------------------|-------:|--------|--------|\n");
    print_limit(table, "open, a tenth: diff --to dunebot / audit",
                growth->costs[GROWTH_DIFF][0].processor_seconds /
                    growth->costs[GROWTH_AUDIT][0].processor_seconds,
                6);
    snprintf(name, sizeof name, "refusing a gzip of %.1f million events, s",
             growth->endless_events / 1e6);
    print_limit(table, name, growth->endless.processor_seconds, 1);
    snprintf(name, sizeof name, "importing %.0f MB of notes: memory / their size",
             (double)growth->huge_bytes / 1e6);
    print_limit(table, name, (double)growth->huge.peak_bytes / (double)growth->huge_bytes, 1.2);
}

void report(const struct results *results)
{
    struct table table = {.results = results};
    printf("The best of %d on %ld cores, with 1 job unless it says otherwise.\n", results->runs,
           sysconf(_SC_NPROCESSORS_ONLN));
    print_measures(&table);
    print_targets(&table);
    print_growth(&table);
    print_costly(&table);
    printf("\nTargets met: %d. Missed: %d.\n", table.met, table.missed);
}
