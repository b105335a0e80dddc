#include "tools/cli/cli.h"
#include "tools/render/stats_print.h"

static struct stats_table table = {.to = &cli_prose};

static void print_row(struct cli *cli, const dunelog_row *row)
{
    (void)cli;
    print_stats_line(&table, row);
}

static void summarise(struct cli *cli)
{
    print_stats_key(&table);
    cli_summary(cli, "%s%s.", cli_counted(cli, "games", "game").text,
                cli_if_any(cli, "refused", "left out").text);
}

const struct command command_stats = {
    .name = "stats",
    .group = GROUP_JUDGE,
    .usage = "TARGET...",
    .summary = "Count wins, battles, occupations, income and revivals",
    .details =
        "A row for each faction, or with --by for each world or game. Wins are "
        "as the logs record them; battles, occupations and free revivals are what the rules give.\n"
        "What is unknown or unresolved is never counted as 0: it has a column of its own, "
        "and a table marks each figure that it may add to.",
    .example = "dunelog stats --all\n"
               "dunelog stats season/ --by world --format markdown",
    .options = "format",
    .formats = "markdown",
    .most_words = ANY_WORDS,
    .operation = dunelog_stats,
    .print_row = print_row,
    .summarise = summarise,
    .only_prints = true,
};
