/* The command line's descriptions of itself, all made from the commands and the option table. */
#ifndef TOOLS_HELP_HELP_H
#define TOOLS_HELP_HELP_H

#include "tools/cli/options.h"

/* The text that --help and the man page share. */
extern const char *const group_titles[GROUP_COUNT];
extern const char help_tagline[], help_targets[];
extern const char *const exit_meanings[DUNELOG_FAILED + 1];

/* "-o, --output FILE" */
struct option_title {
    char text[48];
};
struct option_title option_title(const struct cli_option *option);

/* --help for a command, or with NULL for them all. */
void help_print(const struct command *command);

void manual_print(void);
void completions_print_bash(void);
void completions_print_zsh(void);
void completions_print_fish(void);

#endif
