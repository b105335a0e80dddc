#include "tools/cli/cli.h"

static int run(struct cli *cli)
{
    const char *folder = cli_take_first(cli);
    int status = dunelog_salvage(cli->request, folder);
    if (status <= DUNELOG_FOUND)
        cli_summary(
            cli, "Saved %s, %s and %s in %s; %s, %s.", cli_counted(cli, "games", "game").text,
            cli_counted(cli, "events", "event").text, cli_counted(cli, "rulesets", "ruleset").text,
            folder, cli_counted(cli, "damaged", "cut game").text,
            cli_counted(cli, "missing", "lost game").text);
    return status;
}

const struct command command_salvage = {
    .name = "salvage",
    .group = GROUP_ARCHIVE,
    .usage = "DIR",
    .summary = "Save what is sound in a damaged store into a new one",
    .details = "DIR must be new or empty. The damaged store is only read. Every game and ruleset "
               "whose checksums hold is copied, and the sound start of a game that is cut. Each "
               "game that is not whole gets a row, and the exit code is then 1.",
    .example = "dunelog salvage saved.store\n"
               "dunelog --store saved.store games",
    .options = "format",
    .least_words = 1,
    .most_words = 1,
    .run = run,
    .game_column = true,
};
