#include <unistd.h>

#include "tools/cli/cli.h"

static int run(struct cli *cli)
{
    bool dry_run = cli_option(cli, "dry-run") != NULL;
    int status = dunelog_append_stream(cli->request, cli_take_first(cli), STDIN_FILENO);
    if (dry_run)
        cli_summary(cli, "Dry run: %s would be appended; nothing was written.",
                    cli_counted(cli, "added", "event").text);
    return status;
}

const struct command command_append = {
    .name = "append",
    .group = GROUP_RECORD,
    .usage = "[GAME]",
    .summary = "Append events from standard input as a game is played",
    .details =
        "Reads JSON Lines or the notation, and answers each event once it is durable: "
        "`appended`, or `duplicate` for a retry with the same `key` or `seq`. GAME is for "
        "events that name no game and follow no header.\n"
        "A game takes no event after a refused one. On an open pipe, a refusal ends the run.",
    .example = "dunelog example feed | dunelog append\n"
               "echo 'phase 4 revival' | dunelog append table7 --strict",
    .options = "format",
    .most_words = 1,
    .run = run,
    .format = FORMAT_JSONL,
    .game_column = true,
    .live = true,
};
