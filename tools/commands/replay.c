#include "tools/cli/cli.h"
#include "tools/render/audit_print.h"
#include "tools/render/retelling.h"

static void print_row(struct cli *cli, const dunelog_row *row)
{
    static struct retelling told = {.to = &cli_prose};
    (void)cli;
    print_retelling(&told, row);
}

static void summarise(struct cli *cli)
{
    if (cli->format == FORMAT_TABLE)
        cli_blank_line();
    cli_summary(cli, "%s", findings_summary(cli->request).text);
}

const struct command command_replay = {
    .name = "replay",
    .group = GROUP_JUDGE,
    .usage = "TARGET...",
    .summary = "Retell a game in plain sentences",
    .details = "Tells the corrected log by turn and phase, with each finding, edit, "
               "correction and change of occupier where it happens. Keys and times are left out.\n"
               "Purses and payments are secret while a game runs: --public leaves out their "
               "sentences and findings. Retelling a fault exits 0.",
    .example = "dunelog replay table7.dune\n"
               "dunelog replay table7 --turn 4 --public",
    .options = "format",
    .formats = "markdown",
    .most_words = ANY_WORDS,
    .operation = dunelog_replay,
    .print_row = print_row,
    .summarise = summarise,
    .only_prints = true,
};
