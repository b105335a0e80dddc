/* What a command sees of the command line's frame.
 *
 * tools/commands/NAME.c defines `const struct command command_NAME`, and the build lists it. The
 * frame parses and checks the options, sets them on a request, and renders its rows, output,
 * problems and progress. So most commands only describe themselves and name their operation. */
#ifndef TOOLS_CLI_CLI_H
#define TOOLS_CLI_CLI_H

#include <limits.h>
#include <stdbool.h>

#include "replay/dunelog.h"
#include "tools/render/prose.h"

enum { ANY_WORDS = INT_MAX };

enum group { GROUP_JUDGE, GROUP_RECORD, GROUP_RULES, GROUP_ARCHIVE, GROUP_HELP, GROUP_COUNT };
enum format {
    FORMAT_TABLE,
    FORMAT_JSONL,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_GITHUB,
    FORMAT_COUNT
};

struct cli {
    const struct command *command;
    dunelog *ledger;
    dunelog_request *request; /* with the options and the frame's callbacks set */
    enum format format;
    char **words; /* the arguments after the command's name that are no options */
    int word_count;
    struct given_option *options;
    int option_count;
};

struct command {
    const char *name;
    enum group group;
    const char *usage;   /* its words, such as "VIEW TARGET..."; a line for each form */
    const char *summary; /* at most 60 characters, with no full stop */
    const char *details; /* for --help and the man page; a line for each paragraph */
    const char *example; /* whole commands, a line each */
    const char *calls;   /* the operations whose options it takes, if not the one of its name */
    const char *options; /* any others, such as "format output"; --store needs no mention */
    const char *formats; /* those that it has besides table, jsonl and csv */
    int least_words, most_words;
    const char *first_words; /* to complete: a kind of dunelog_name, or words between spaces */

    /* One of these three. The words are an operation's targets, but `operation_on` is given the
     * first; `run` does as it likes with them, and returns the exit code. */
    int (*operation)(dunelog_request *request);
    int (*operation_on)(dunelog_request *request, const char *first_word);
    int (*run)(struct cli *cli);

    /* Optional. Prints a row as prose, in place of the table. */
    void (*print_row)(struct cli *cli, const dunelog_row *row);

    /* Optional. Calls cli_summary after the rows; left out if an error kept all work from starting.
     */
    void (*summarise)(struct cli *cli);

    enum format format; /* the default */
    bool game_column;   /* a table shows `game` as a column, not as a heading over its rows */
    bool live;          /* it waits for input, so output is flushed at each progress call */
    bool only_prints;   /* it stores and judges nothing, so it may stop when its reader has gone */
};

/* Sorted by name, and ended by NULL. */
extern const struct command *const commands[];

/* ---- Arguments ---- */

/* The option's last value, "" for a switch, or NULL if it was not given. */
const char *cli_option(const struct cli *cli, const char *name);

/* Takes away the first or the last word; NULL if none is left. */
const char *cli_take_first(struct cli *cli);
const char *cli_take_last(struct cli *cli);

/* Adds the words that are left as the request's targets. */
int cli_add_targets(struct cli *cli);

/* Sets an option; if it is refused, says why. */
int cli_set(dunelog_request *request, const char *option, const char *value);

/* Finds a typed word in a list ended by NULL. If it is not there, says so, suggests the nearest,
 * and gives -1. `what` is such as "example". */
int cli_choose(const char *what, const char *typed, const char *const *choices);

/* ---- Output. Control codes in any text are shown as escapes. ---- */

/* The frame's callbacks, with the `struct cli` as their context. */
dunelog_row_callback cli_render_row;
dunelog_problem_callback cli_print_problem;
dunelog_progress_callback cli_show_progress;

static inline bool cli_is_for_people(const struct cli *cli)
{
    return cli->format == FORMAT_TABLE || cli->format == FORMAT_MARKDOWN;
}

/* From here on, cli_prose writes Markdown. */
void cli_start_markdown(void);

/* The print_row of `explain` and `quote`. */
void cli_print_explanation(struct cli *cli, const dunelog_row *row);

/* Standard output, wrapped to the terminal's width. Like the functions below, it first prints the
 * rows that a table still holds. */
extern const struct prose cli_prose;
#define cli_print(...) prose_print(&cli_prose, __VA_ARGS__)
#define cli_line(...) prose_line(&cli_prose, __VA_ARGS__)
#define cli_paragraph(...) prose_paragraph(&cli_prose, __VA_ARGS__)
#define cli_blank_line() prose_blank_line(&cli_prose)

/* Writes bytes as they are. */
void cli_write(const void *bytes, size_t size);

/* A sentence after the rows: on standard output if they are for people, else on standard error. */
void cli_summary(const struct cli *cli, const char *format, ...) PRINTF_LIKE(2);

/* A count of the request with its noun: cli_counted(cli, "games", "game").text is "1 game" or
 * "2 games". */
struct counted {
    char text[64];
};
struct counted cli_counted(const struct cli *cli, const char *count, const char *noun);

/* Such as ", 2 unresolved"; nothing for a count of 0. */
struct counted cli_if_any(const struct cli *cli, const char *count, const char *what);

/* Says it on standard error and returns the status. A usage error also points to the help. */
int cli_error(int status, const char *format, ...) PRINTF_LIKE(2);
int cli_usage_error(const struct cli *cli, const char *format, ...) PRINTF_LIKE(2);

/* ---- For main alone ---- */

/* Makes the command's request, runs it, and prints its rows and summary. Returns its status. */
int frame_run(struct cli *cli);

/* Keeps a closed pipe or a file size limit from killing the process: the write fails instead. */
void signals_start(void);

/* From here on, a crash while this store exists is reported as damage to it. NULL is the default.
 */
void signals_guard_store(const char *store);

#endif
