/* Each run times every task once at each size, so that a slow spell falls on all of them. */
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/benchmark/bench.h"

enum { MOST_RUNS = 20, MOST_APPENDS = 2000, MOST_EVENTS = 1000000000, SHOWS_IN_A_RUN = 20 };
enum { LEAST_LONGEST = 2000 };

#define AUDIT "audit --all --set world.caladan.spice=3"

static const char usage[] =
    "usage: tools/bench [OPTION...]\n\n"
    "Measures dunelog against its targets, at two sizes of archive.\n\n"
    "  --events N     the smaller size; 2000000 by default\n"
    "  --one-size     leave out the archive of ten times that\n"
    "  --runs N       take the best of N; 3 by default\n"
    "  --appends N    durable appends to time in each case; 1000 by default\n"
    "  --longest N    events in the longer games of each shape; 100000 by default\n"
    "  --quick        --events 200000 --runs 2 --appends 200 --longest 20000\n"
    "  --earlier FILE another build's dunelog, to hold the audit's rate against\n"
    "  --folder DIR   where to work, on a real disk; the build folder by default.\n"
    "                 It needs about 260 bytes for each event.\n"
    "  --keep         leave the archives and stores there, for profiling\n";

struct settings {
    int64_t events;
    int runs, appends, longest;
    bool one_size, keep;
    const char *folder;
    char *earlier;
};

static int64_t read_number(const char *option, const char *text, int64_t least, int64_t most)
{
    char *end = NULL;
    int64_t number = strtoll(text, &end, 10);
    if (*end == '\0' && number >= least && number <= most)
        return number;
    fprintf(stderr, "bench: --%s is `%s`; expected a number from %" PRId64 " to %" PRId64 "\n",
            option, text, least, most);
    exit(STATUS_BAD_INPUT);
}

static struct settings read_settings(int count, char **words)
{
    static const struct option options[] = {
        {"events", required_argument, NULL, 'e'},
        {"runs", required_argument, NULL, 'r'},
        {"appends", required_argument, NULL, 'a'},
        {"longest", required_argument, NULL, 'l'},
        {"earlier", required_argument, NULL, 'E'},
        {"folder", required_argument, NULL, 'f'},
        {"one-size", no_argument, NULL, 'o'},
        {"quick", no_argument, NULL, 'q'},
        {"keep", no_argument, NULL, 'k'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    struct settings settings = {2000000, 3, 1000, LIMIT_EVENTS, .folder = BENCH_BUILD};
    int option = 0;
    while ((option = getopt_long(count, words, "h", options, NULL)) != -1 && option != '?') {
        settings.one_size |= option == 'o';
        settings.keep |= option == 'k';
        if (option == 'e') {
            settings.events = read_number("events", optarg, 1, MOST_EVENTS);
        } else if (option == 'r') {
            settings.runs = (int)read_number("runs", optarg, 1, MOST_RUNS);
        } else if (option == 'a') {
            settings.appends = (int)read_number("appends", optarg, 1, MOST_APPENDS);
        } else if (option == 'l') {
            settings.longest = (int)read_number("longest", optarg, LEAST_LONGEST, LIMIT_EVENTS);
        } else if (option == 'E') {
            settings.earlier = realpath(optarg, NULL);
            if (!settings.earlier)
                die("%s: %s", optarg, strerror(errno));
        } else if (option == 'f') {
            settings.folder = optarg;
        } else if (option == 'q') {
            settings.events = 200000;
            settings.runs = 2;
            settings.appends = 200;
            settings.longest = 20000;
        } else if (option == 'h') {
            fputs(usage, stdout);
            exit(STATUS_OK);
        }
    }
    if (option == '?' || optind < count) {
        fputs(usage, stderr);
        exit(STATUS_BAD_INPUT);
    }
    return settings;
}

/* Times a command whose summary must count every game, as `counted` puts it. The first run also
 * samples its memory. */
static void time_program(struct archive *archive, enum task task, const char *program,
                         const char *counted, const char *words)
{
    char line[256];
    char expected[64];
    snprintf(line, sizeof line, "%s --format jsonl", words);
    snprintf(expected, sizeof expected, "%" PRId64 " %s", archive->games, counted ? counted : "");
    struct run run = {archive->store, line, program, .expected = counted ? expected : NULL};
    run.memory = archive->seconds[task] <= 0 && !program ? &archive->memory_bytes[task] : NULL;
    struct cost cost = run_command(run);
    keep_best(&archive->seconds[task], cost.processor_seconds);
    keep_best(&archive->clock_seconds[task], cost.seconds);
}

PRINTF_LIKE(4)
static void time_command(struct archive *archive, enum task task, const char *counted,
                         const char *format, ...)
{
    char words[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    time_program(archive, task, NULL, counted, words);
}

static void run_whole(struct archive *archive)
{
    remove_tree(archive->store);
    time_command(archive, TASK_IMPORT, "games added", "import %s --jobs 1", archive->jsonl);
    keep_best(&archive->seconds[TASK_BASELINE], time_baseline(archive));
    time_command(archive, TASK_AUDIT, "game", AUDIT " --jobs 1");
}

/* The games were played under other rules than `standard`, and no rebuild uses those of an audit or
 * of another rebuild, so no stored row ever serves. */
static void run_once(struct archive *archive, const char *earlier)
{
    remove_tree(archive->store);
    keep_best(&archive->seconds[TASK_PARSE], time_parse(archive));
    time_command(archive, TASK_IMPORT, "games added", "import %s --jobs 1", archive->jsonl);
    archive->log_bytes = store_log_bytes(archive->store);
    run_command((struct run){archive->store, .words = "rebuild"});
    archive->store_bytes = file_bytes(archive->store_file);

    keep_best(&archive->seconds[TASK_BASELINE], time_baseline(archive));
    keep_best(&archive->seconds[TASK_FLOOR], time_floor(archive));
    time_command(archive, TASK_AUDIT, "game", AUDIT " --jobs 1");
    if (earlier)
        time_program(archive, TASK_AUDIT_EARLIER, earlier, "game", AUDIT " --jobs 1");
    time_command(archive, TASK_AUDIT_TWO, "game", AUDIT " --jobs 2");
    time_command(archive, TASK_AUDIT_STANDARD, "game", "audit --all --rules standard --jobs 1");
    time_command(archive, TASK_AUDIT_OPEN, "game", "audit --all --rules publisher --jobs 1");
    time_command(archive, TASK_FREEZE, NULL, "freeze --all -o %s --jobs 1", archive->manifest);
    time_command(archive, TASK_VERIFY, "verified", "verify %s --jobs 1", archive->manifest);
    time_command(archive, TASK_VERIFY_TWO, "verified", "verify %s --jobs 2", archive->manifest);

    /* Untimed, so that both of the timed ones replace rows, and neither grows the file. */
    run_command((struct run){archive->store, .words = "rebuild --set world.caladan.spice=4"});
    time_command(archive, TASK_REBUILD, "games regenerated",
                 "rebuild --set world.caladan.spice=5 --jobs 1");
    time_command(archive, TASK_REBUILD_TWO, "games regenerated",
                 "rebuild --set world.caladan.spice=6 --jobs 2");
    archive->both_slots_bytes = file_bytes(archive->store_file);
}

static void time_shows(struct results *results)
{
    for (int run = 0; run < results->runs * SHOWS_IN_A_RUN; run++) {
        for (size_t i = 0; i < results->archive_count; i++) {
            struct archive *archive = &results->archives[i];
            char words[256];
            snprintf(words, sizeof words, "show receipts %s --format jsonl", archive->one_game);
            keep_best(&archive->show_seconds,
                      run_command((struct run){archive->store, .words = words}).processor_seconds);
        }
    }
}

int main(int count, char **words)
{
    struct settings settings = read_settings(count, words);
    char name[] = "bench-XXXXXX";
    char folder[PATH_MAX];
    if (chdir(settings.folder) != 0 || !mkdtemp(name) || chdir(name) != 0 ||
        !getcwd(folder, sizeof folder))
        die("cannot work in %s: %s", settings.folder, strerror(errno));
    fprintf(stderr, "Working in %s\n", folder);

    struct results results = {.runs = settings.runs, .archive_count = settings.one_size ? 1 : 2};
    /* First, since a child's peak of memory is never less than its parent's. */
    time_growth(&results.growth, settings.longest, settings.runs);
    const char *games = BENCH_SOURCE "/tools/benchmark/games.jsonl.gz";
    archive_make(&results.archives[0], "small", games, settings.events);
    if (!settings.one_size)
        archive_make(&results.archives[1], "large", games, 10 * settings.events);
    archive_make(&results.whole, "whole", BENCH_SOURCE "/corpus/whole/*.jsonl*", settings.events);
    for (int run = 1; run <= settings.runs; run++) {
        fprintf(stderr, "Run %d of %d\n", run, settings.runs);
        for (size_t i = 0; i < results.archive_count; i++)
            run_once(&results.archives[i], settings.earlier);
        run_whole(&results.whole);
    }
    time_shows(&results);
    time_appends(&results, settings.appends);
    report(&results);
    if (!settings.keep)
        remove_tree(folder);
    free(settings.earlier);
    return STATUS_OK;
}
