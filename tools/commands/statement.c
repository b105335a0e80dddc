#include "tools/cli/cli.h"

static int run(struct cli *cli)
{
    int status = DUNELOG_OK;
    if (!cli_option(cli, "faction") && cli->word_count < 2)
        return cli_usage_error(cli, "say which game, and then which faction");
    if (!cli_option(cli, "faction"))
        status = cli_set(cli->request, "faction", cli_take_last(cli));
    if (status == DUNELOG_OK)
        status = cli_add_targets(cli);
    return status == DUNELOG_OK ? dunelog_statement(cli->request) : status;
}

static void summarise(struct cli *cli)
{
    if (cli_is_for_people(cli) && dunelog_request_count(cli->request, "rows") == 0)
        cli_summary(cli, "No postings in %s.", cli_counted(cli, "games", "game").text);
}

const struct command command_statement = {
    .name = "statement",
    .group = GROUP_JUDGE,
    .usage = "TARGET FACTION",
    .summary = "List a faction's spice, with a running balance",
    .details = "A line for each posting to or from the faction, turn by turn: what was due, what "
               "was paid, and the purse after it. There is a balance from the faction's first "
               "`purse` on, but only a least and a most while an amount is unresolved.\n"
               "--turn keeps that turn's lines, and --at stops there.",
    .example = "dunelog statement table7.dune harkonnen\n"
               "dunelog statement table7 guild --turn 4 --format csv",
    .options = "format",
    .formats = "markdown",
    .most_words = 2,
    .run = run,
    .summarise = summarise,
    .only_prints = true,
};
