#include "tools/cli/cli.h"

static int run(struct cli *cli)
{
    int status = DUNELOG_OK;
    if (!cli_option(cli, "faction") && cli->word_count == 0)
        return cli_usage_error(cli, "say which faction's revival to quote");
    if (!cli_option(cli, "faction"))
        status = cli_set(cli->request, "faction", cli_take_last(cli));
    if (status == DUNELOG_OK)
        status = cli_add_targets(cli);
    return status == DUNELOG_OK ? dunelog_quote(cli->request) : status;
}

const struct command command_quote = {
    .name = "quote",
    .group = GROUP_JUDGE,
    .usage = "TARGET FACTION\n"
             "FACTION",
    .summary = "Say what a faction may revive, at what price, and why",
    .details = "Quotes all that the faction may take, or the counters in --normal and --elite, "
               "where the log stops or at --at. --effect supposes a card that the log does not "
               "have.\n"
               "With no game it makes up a position and says what it assumed: an Advanced game, "
               "just enough counters at home to be High, and the rest in the Tanks. A refused "
               "revival is an answer, so it exits 0.",
    .example = "dunelog quote fremen --home 2 --effect recruits\n"
               "dunelog quote table7.dune atreides --at 4:revival --normal 1",
    .options = "format",
    .formats = "markdown",
    .most_words = 2,
    .first_words = "faction",
    .run = run,
    .print_row = cli_print_explanation,
    .only_prints = true,
};
