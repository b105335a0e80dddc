/* `dunelog help audit` is what many people type before `dunelog audit --help`. */
#include "tools/help/help.h"

static int run(struct cli *cli)
{
    const char *name = cli_take_first(cli);
    const struct command *command = name ? command_find(name) : NULL;
    if (name && !command)
        return DUNELOG_BAD_INPUT;
    help_print(command);
    return DUNELOG_OK;
}

const struct command command_help = {
    .name = "help",
    .group = GROUP_HELP,
    .usage = "[COMMAND]",
    .summary = "Describe a command, or list them all",
    .example = "dunelog help audit",
    .most_words = 1,
    .first_words = "command",
    .run = run,
};
