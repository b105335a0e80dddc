/* The logs in tools/examples are compiled in, so they are at hand wherever the program is. */
#include <string.h>

#include "core/base/embedded.h"
#include "tools/cli/cli.h"

extern const struct embedded_file example_files[];

static const char *const names[] = {"dispute", "turn", "feed", "table", NULL};
static const char *const descriptions[] = {
    "Two claims at the table, typed from the middle of a game",
    "A whole turn in the line notation, with every receipt",
    "What an engine pipes to `dunelog append`, as JSON Lines",
    "A turn with the whole table: the map, the purses and a battle",
};

static int run(struct cli *cli)
{
    const char *typed = cli_take_first(cli);
    if (!typed) {
        for (size_t i = 0; names[i]; i++)
            cli_line(STYLE_PLAIN, "%-9s%s", names[i], descriptions[i]);
        return DUNELOG_OK;
    }
    int index = cli_choose("example", typed, names);
    if (index < 0)
        return DUNELOG_BAD_INPUT;
    for (const struct embedded_file *file = example_files; file->name; file++) {
        if (strcmp(file->name, names[index]) == 0)
            cli_write(file->text, strlen(file->text));
    }
    return DUNELOG_OK;
}

const struct command command_example = {
    .name = "example",
    .group = GROUP_HELP,
    .usage = "[dispute|turn|feed|table]",
    .summary = "Print a log to start from",
    .details = "Save one, change it to fit your game, and audit it. With no name, lists them.",
    .example = "dunelog example dispute > table7.dune",
    .most_words = 1,
    .first_words = "dispute turn feed table",
    .run = run,
};
