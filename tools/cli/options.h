/* The library's options and the command line's own, for parsing, help and the completions. */
#ifndef TOOLS_CLI_OPTIONS_H
#define TOOLS_CLI_OPTIONS_H

#include "tools/cli/cli.h"

struct cli_option {
    const char *name;
    const char *value; /* what help calls its value; NULL for a switch */
    const char *help;
    const char *choices; /* to complete: a kind of dunelog_name, or words between spaces */
    char letter;
    bool twin;    /* an earlier one has its name */
    bool general; /* every command takes it */
    bool own;     /* the command line's own, not passed to the library */
};

struct given_option {
    const struct cli_option *option;
    const char *value; /* NULL for a switch */
};

enum { MOST_OPTIONS = 128, LONGEST_NAME = 64 };

/* Ended by a NULL name. */
const struct cli_option *cli_options(void);

bool command_takes(const struct command *command, const struct cli_option *option);

/* Reads the arguments into `cli`, whose `words` and `options` have room for them all. The command
 * stays NULL if none is named. Says what is wrong, if anything, and returns the status. */
int arguments_read(struct cli *cli, int count, char **arguments);

/* Says so and returns NULL if there is none of that name. */
const struct command *command_find(const char *name);

#endif
