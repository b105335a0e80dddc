#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "tools/cli/cli.h"

static int run(struct cli *cli)
{
    const char *form = cli_option(cli, "format");
    if (form && strcasecmp(form, "msgpack") == 0 && isatty(STDOUT_FILENO))
        return cli_usage_error(cli, "MessagePack is not for a terminal; send it to a file with >");
    int status = cli_add_targets(cli);
    return status == DUNELOG_OK ? dunelog_export(cli->request) : status;
}

const struct command command_export = {
    .name = "export",
    .group = GROUP_RECORD,
    .usage = "TARGET...",
    .summary = "Write logs as JSON Lines, the notation or MessagePack",
    .details =
        "Writes every event, corrected and rewound ones too, so an import of the result "
        "gives the same hashes. A game that names a ruleset of your own comes after a line "
        "that holds its answers.\n"
        "A file is a target too, so this also converts: from a DuneBot archive to the "
        "notation, say.\n"
        "With --public, purses, payments and what was seen of a plan not yet revealed are "
        "left out, and the rest is numbered anew. So are the amounts that show a purse: in "
        "Bene Gesserit's claim of charity, and in an archive's note of spice changed by hand.",
    .example = "dunelog export --all > games.jsonl\n"
               "dunelog export table7 --format dune",
    .most_words = ANY_WORDS,
    .run = run,
    .only_prints = true,
};
