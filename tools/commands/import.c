#include <inttypes.h>

#include "tools/cli/cli.h"

static void summarise(struct cli *cli)
{
    const dunelog_request *request = cli->request;
    cli_summary(
        cli,
        "%s added, %" PRId64 " extended, %" PRId64 " unchanged, %" PRId64 " refused; %s stored.",
        cli_counted(cli, "added", "game").text, dunelog_request_count(request, "extended"),
        dunelog_request_count(request, "unchanged"), dunelog_request_count(request, "refused"),
        cli_counted(cli, "events", "new event").text);
    if (dunelog_request_count(request, "replaced") > 0)
        cli_summary(cli, "%s replaced. Importing a saved file with --replace brings its game back.",
                    cli_counted(cli, "replaced", "game").text);
    if (dunelog_request_count(request, "rulesets") > 0)
        cli_summary(cli, "%s taken from another store.",
                    cli_counted(cli, "rulesets", "ruleset").text);
    if (dunelog_request_count(request, "unproven") > 0)
        cli_summary(cli, "%s unproven: an edit or a note, where the source shows no more.",
                    cli_counted(cli, "unproven", "event").text);
}

const struct command command_import = {
    .name = "import",
    .group = GROUP_RECORD,
    .usage = "PATH...",
    .summary = "Store the games of files, folders or another store",
    .details = "Each game goes in whole or not at all, and a bad one keeps no other out. The same "
               "log again, or a shorter one, changes nothing; a longer one adds its tail; one that "
               "differs is a conflict, unless --replace is given.\n"
               "A later export of another program's archive adds what is new and voids what it "
               "has undone. Corrections and notes made here stay.",
    .example = "dunelog import games/\n"
               "dunelog import gamestate-aggregate.jsonl.gz --id league-12",
    .options = "format",
    .least_words = 1,
    .most_words = ANY_WORDS,
    .operation = dunelog_import,
    .summarise = summarise,
    .game_column = true,
};
