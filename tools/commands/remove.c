#include "tools/cli/cli.h"

static void summarise(struct cli *cli)
{
    cli_summary(cli, "Removed %s. Importing a saved file brings its game back.",
                cli_counted(cli, "games", "game").text);
}

const struct command command_remove = {
    .name = "remove",
    .group = GROUP_RECORD,
    .usage = "GAME...",
    .summary = "Take games out of the store, saving each to a file first",
    .details = "GAME is a whole id. Its log is first written to the folder `removed` in the store, "
               "and the row names that file.",
    .example = "dunelog remove league-12-test",
    .options = "format",
    .least_words = 1,
    .most_words = ANY_WORDS,
    .operation = dunelog_remove,
    .summarise = summarise,
    .game_column = true,
};
