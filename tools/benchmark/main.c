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

static const char usage[] =
    "usage: tools/bench [OPTION...]\n\n"
    "Measures dunelog against its targets, at two sizes of archive.\n\n"
    "  --events N     the smaller size; 2000000 by default\n"
    "  --one-size     leave out the archive of ten times that\n"
    "  --runs N       take the best of N; 5 by default\n"
    "  --appends N    durable appends to time in each case; 1000 by default\n"
    "  --quick        --events 200000 --runs 2 --appends 200\n"
    "  --folder DIR   where to work, on a real disk; the build folder by default.\n"
    "                 It needs about 260 bytes for each event.\n"
    "  --keep         leave the archives and stores there, for profiling\n";

struct settings {
    int64_t events;
    int runs, appends;
    bool one_size, keep;
    const char *folder;
};

static int64_t read_number(const char *option, const char *text, int64_t most)
{
    char *end = NULL;
    int64_t number = strtoll(text, &end, 10);
    if (*end == '\0' && number >= 1 && number <= most)
        return number;
    fprintf(stderr, "bench: --%s is `%s`; expected a number from 1 to %" PRId64 "\n", option, text,
            most);
    exit(STATUS_BAD_INPUT);
}

static struct settings read_settings(int count, char **words)
{
    static const struct option options[] = {
        {"events", required_argument, NULL, 'e'},
        {"runs", required_argument, NULL, 'r'},
        {"appends", required_argument, NULL, 'a'},
        {"folder", required_argument, NULL, 'f'},
        {"one-size", no_argument, NULL, 'o'},
        {"quick", no_argument, NULL, 'q'},
        {"keep", no_argument, NULL, 'k'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    struct settings settings = {2000000, 5, 1000, false, false, BENCH_BUILD};
    int option = 0;
    while ((option = getopt_long(count, words, "h", options, NULL)) != -1 && option != '?') {
        settings.one_size |= option == 'o';
        settings.keep |= option == 'k';
        if (option == 'e') {
            settings.events = read_number("events", optarg, MOST_EVENTS);
        } else if (option == 'r') {
            settings.runs = (int)read_number("runs", optarg, MOST_RUNS);
        } else if (option == 'a') {
            settings.appends = (int)read_number("appends", optarg, MOST_APPENDS);
        } else if (option == 'f') {
            settings.folder = optarg;
        } else if (option == 'q') {
            settings.events = 200000;
            settings.runs = 2;
            settings.appends = 200;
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
PRINTF_LIKE(4)
static void time_command(struct archive *archive, enum task task, const char *counted,
                         const char *format, ...)
{
    char words[256];
    char expected[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    snprintf(expected, sizeof expected, "%" PRId64 " %s", archive->games, counted ? counted : "");
    int64_t *memory = archive->seconds[task] <= 0 ? &archive->memory_bytes[task] : NULL;
    keep_best(&archive->seconds[task],
              run_dunelog(archive->store, words, counted ? expected : NULL, memory));
}

/* The games were played under other rules than `standard`, and no rebuild uses those of an audit or
 * of another rebuild, so no stored row ever serves. */
static void run_once(struct archive *archive)
{
    remove_tree(archive->store);
    keep_best(&archive->seconds[TASK_PARSE], time_parse(archive));
    time_command(archive, TASK_IMPORT, "games added", "import %s --jobs 1", archive->jsonl);
    archive->log_bytes = store_log_bytes(archive->store);
    run_dunelog(archive->store, "rebuild", NULL, NULL);
    archive->store_bytes = file_bytes(archive->store_file);

    keep_best(&archive->seconds[TASK_BASELINE], time_baseline(archive));
    keep_best(&archive->seconds[TASK_FLOOR], time_floor(archive));
    time_command(archive, TASK_AUDIT, "game", "audit --all --set world.caladan.spice=3 --jobs 1");
    time_command(archive, TASK_AUDIT_TWO, "game",
                 "audit --all --set world.caladan.spice=3 --jobs 2");
    time_command(archive, TASK_AUDIT_STANDARD, "game", "audit --all --rules standard --jobs 1");
    time_command(archive, TASK_AUDIT_OPEN, "game", "audit --all --rules publisher --jobs 1");
    time_command(archive, TASK_FREEZE, NULL, "freeze --all -o %s --jobs 1", archive->manifest);
    time_command(archive, TASK_VERIFY, "verified", "verify %s --jobs 1", archive->manifest);
    time_command(archive, TASK_VERIFY_TWO, "verified", "verify %s --jobs 2", archive->manifest);

    /* Untimed, so that both of the timed ones replace rows, and neither grows the file. */
    run_dunelog(archive->store, "rebuild --set world.caladan.spice=4", NULL, NULL);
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
            snprintf(words, sizeof words, "show receipts %s", archive->one_game);
            keep_best(&archive->show_seconds, run_dunelog(archive->store, words, NULL, NULL));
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
    archive_make(&results.archives[0], "small", settings.events);
    if (!settings.one_size)
        archive_make(&results.archives[1], "large", 10 * settings.events);
    for (int run = 1; run <= settings.runs; run++) {
        fprintf(stderr, "Run %d of %d\n", run, settings.runs);
        for (size_t i = 0; i < results.archive_count; i++)
            run_once(&results.archives[i]);
    }
    time_shows(&results);
    time_appends(&results, settings.appends);
    report(&results);
    if (!settings.keep)
        remove_tree(folder);
    return STATUS_OK;
}
