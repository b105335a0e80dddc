#include "tools/cli/cli.h"

static void summarise(struct cli *cli)
{
    cli_summary(cli, "%s, %s.", cli_counted(cli, "games", "game").text,
                cli_counted(cli, "events", "event").text);
}

const struct command command_games = {
    .name = "games",
    .group = GROUP_RECORD,
    .usage = "[TARGET...]",
    .summary = "List games, and how far each has got",
    .details = "With no target, lists every stored game by id. The turn and phase are those at "
               "which the corrected log stops; the rules are the header's.",
    .example = "dunelog games\n"
               "dunelog games archive/ --format csv",
    .options = "format",
    .most_words = ANY_WORDS,
    .operation = dunelog_games,
    .summarise = summarise,
    .game_column = true,
    .only_prints = true,
};
