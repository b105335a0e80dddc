#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tools/benchmark/bench.h"

enum { MOST_WORDS = 24, SAMPLE_NANOSECONDS = 1000000, OPEN_FOLDERS = 8, SUMMARY_BYTES = 16 << 10 };

#define SUMMARY_FILE "summary.txt"

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(STATUS_FAILED);
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int64_t file_bytes(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        die("%s: %s", path, strerror(errno));
    return facts.st_size;
}

static int remove_one(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

void remove_tree(const char *path)
{
    if (nftw(path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
        die("cannot remove %s: %s", path, strerror(errno));
}

void keep_best(double *best, double seconds)
{
    if (*best <= 0 || seconds < *best)
        *best = seconds;
}

static void read_start(const char *path, char *text, size_t room)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file >= 0 ? read(file, text, room - 1) : 0;
    text[size > 0 ? size : 0] = '\0';
    if (file >= 0)
        close(file);
}

/* Resident memory that no file backs, which leaves out the store's map. */
static void sample_memory(pid_t child, int64_t *peak)
{
    char path[64];
    char status[4096];
    snprintf(path, sizeof path, "/proc/%ld/status", (long)child);
    read_start(path, status, sizeof status);
    const char *line = strstr(status, "RssAnon:");
    int64_t bytes = line ? strtoll(line + strlen("RssAnon:"), NULL, 10) * 1024 : 0;
    if (bytes > *peak)
        *peak = bytes;
}

static pid_t start_dunelog(const struct run *run)
{
    const char *program = run->program ? run->program : BENCH_BUILD "/dunelog";
    char name[] = "dunelog";
    char line[512];
    snprintf(line, sizeof line, "--store %s %s", run->store, run->words);
    char *arguments[MOST_WORDS] = {name};
    size_t count = 1;
    for (char *rest = line; rest && count < MOST_WORDS - 1;)
        arguments[count++] = strsep(&rest, " ");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (run->input)
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, run->input, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, SUMMARY_FILE,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int cause = posix_spawn(&child, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause != 0)
        die("cannot run %s: %s", program, strerror(cause));
    return child;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

struct cost run_command(struct run run)
{
    remove_tree(SUMMARY_FILE);
    double start = seconds_now();
    pid_t child = start_dunelog(&run);
    int ending = 0;
    pid_t ended = 0;
    struct rusage usage;
    while ((ended = wait4(child, &ending, run.memory ? WNOHANG : 0, &usage)) == 0 && run.memory) {
        sample_memory(child, run.memory);
        nanosleep(&(struct timespec){0, SAMPLE_NANOSECONDS}, NULL);
    }
    double seconds = seconds_now() - start;

    char summary[SUMMARY_BYTES];
    read_start(SUMMARY_FILE, summary, sizeof summary);
    if (ended != child || !WIFEXITED(ending) ||
        (run.refuses ? WEXITSTATUS(ending) != STATUS_BAD_INPUT
                     : WEXITSTATUS(ending) > STATUS_FOUND))
        die("`dunelog %s` ended wrongly:\n%s", run.words, summary);
    if (run.expected && !strstr(summary, run.expected))
        die("`dunelog %s` did not say `%s`:\n%s", run.words, run.expected, summary);
    return (struct cost){seconds, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                         (int64_t)usage.ru_maxrss * 1024};
}
