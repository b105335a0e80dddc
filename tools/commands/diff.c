#include <inttypes.h>

#include "tools/cli/cli.h"
#include "tools/render/diff_print.h"

static bool is_prose(const struct cli *cli)
{
    return cli_option(cli, "summary") && cli_is_for_people(cli);
}

static int run(struct cli *cli)
{
    if (cli->format == FORMAT_MARKDOWN && !is_prose(cli))
        return cli_usage_error(cli, "a diff in Markdown is its summary; give --summary too");
    int status = cli_add_targets(cli);
    if (status != DUNELOG_OK)
        return status;
    return is_prose(cli) ? print_diff_summary(&cli_prose, cli->request)
                         : dunelog_diff(cli->request);
}

static void print_row(struct cli *cli, const dunelog_row *row)
{
    static struct diff_printer printer = {.to = &cli_prose};
    (void)cli;
    print_diff_row(&printer, row);
}

static void summarise(struct cli *cli)
{
    int64_t affected = dunelog_request_count(cli->request, "affected");
    bool changes_rules = affected > 0 && !cli_option(cli, "base");
    if (!is_prose(cli))
        cli_summary(cli, "%" PRId64 " of %s affected.%s", affected,
                    cli_counted(cli, "games", "game").text,
                    changes_rules ? " The plays themselves are held fixed." : "");
}

const struct command command_diff = {
    .name = "diff",
    .group = GROUP_RULES,
    .usage = "TARGET...",
    .summary = "See what a change of rules would change",
    .details = "Judges the same plays under --from and under --to, each of which is a game's own "
               "rules unless given; --set goes on the --to side. Each row is one value that moves, "
               "with the question that moved it. A difference exits 1.\n"
               "With --base, the earlier side is other logs of the same games: a file, a folder or "
               "another store. Rows are matched by meaning, so an added event shifts nothing.",
    .example = "dunelog diff --all --set world.caladan.spice=5\n"
               "dunelog diff --all --to house.ini --summary\n"
               "dunelog diff new-logs/ --base old-logs/",
    .options = "format",
    .formats = "markdown",
    .most_words = ANY_WORDS,
    .run = run,
    .print_row = print_row,
    .summarise = summarise,
};
