#include "tools/cli/cli.h"

static int run(struct cli *cli)
{
    const char *folder = cli_take_first(cli);
    int status = dunelog_backup(cli->request, folder);
    if (status == DUNELOG_OK)
        cli_summary(cli, "Copied %s and %s to %s, and checked the copy.",
                    cli_counted(cli, "games", "game").text,
                    cli_counted(cli, "events", "event").text, folder);
    return status;
}

const struct command command_backup = {
    .name = "backup",
    .group = GROUP_ARCHIVE,
    .usage = "DIR",
    .summary = "Copy the store while it is in use, and check the copy",
    .details = "DIR must be new or empty. The copy is the store as it stood at one moment, without "
               "its free pages; it is synced and checked, and is itself a store.",
    .example = "dunelog backup backups/monday\n"
               "dunelog --store backups/monday games",
    .options = "format",
    .least_words = 1,
    .most_words = 1,
    .run = run,
    .game_column = true,
};
