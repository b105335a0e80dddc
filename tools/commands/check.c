#include "tools/cli/cli.h"

static void print_row(struct cli *cli, const dunelog_row *row)
{
    (void)cli;
    cli_paragraph(STYLE_BAD, "", "%s", dunelog_row_text(row, "message"));
}

static void summarise(struct cli *cli)
{
    cli_summary(cli, "Checked %s and %s: %s.", cli_counted(cli, "games", "game").text,
                cli_counted(cli, "events", "event").text,
                cli_counted(cli, "damaged", "damaged game").text);
}

const struct command command_check = {
    .name = "check",
    .group = GROUP_ARCHIVE,
    .usage = "",
    .summary = "Check the store, and name any damaged game",
    .details = "Reads every record against its checksum, every game against its recorded root and "
               "the board check, and the list of games against its total. Exits 3 if anything is "
               "damaged; `salvage` then saves the rest. It may run while others write.",
    .example = "dunelog check",
    .options = "format",
    .operation = dunelog_check,
    .print_row = print_row,
    .summarise = summarise,
    .game_column = true,
};
