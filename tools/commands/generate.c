/* The build runs this to make the files that it installs. */
#include "tools/help/help.h"

static int run(struct cli *cli)
{
    static const char *const names[] = {"man", "bash", "zsh", "fish", NULL};
    static void (*const printers[])(void) = {manual_print, completions_print_bash,
                                             completions_print_zsh, completions_print_fish};
    int index = cli_choose("file", cli_take_first(cli), names);
    if (index < 0)
        return DUNELOG_BAD_INPUT;
    printers[index]();
    return DUNELOG_OK;
}

const struct command command_generate = {
    .name = "generate",
    .group = GROUP_HELP,
    .usage = "man|bash|zsh|fish",
    .summary = "Print the man page, or completions for a shell",
    .details = "Installing dunelog puts these in place; this is for a copy that is not installed.",
    .example = "dunelog generate bash > dunelog.bash",
    .least_words = 1,
    .most_words = 1,
    .first_words = "man bash zsh fish",
    .run = run,
};
