#include "tools/cli/cli.h"

static void summarise(struct cli *cli)
{
    if (cli->format == FORMAT_TABLE && dunelog_request_count(cli->request, "rows") == 0)
        cli_summary(cli, "No rows in %s.", cli_counted(cli, "games", "game").text);
}

const struct command command_show = {
    .name = "show",
    .group = GROUP_JUDGE,
    .usage = "VIEW TARGET...",
    .summary = "Show what the rules make of a game",
    .details =
        "VIEW is occupation, qualifications, receipts, revivals, board, worlds, population, "
        "map, battles, unchecked, postings or purses. Each is derived from the facts in the log; "
        "only the last two follow its recorded rulings, since a purse holds what was paid.\n"
        "--faction keeps the rows that name it: as payer, recipient, native, occupier or "
        "candidate. --turn keeps that turn's rows and the occupations that reach into it; the "
        "board and the worlds are shown as they stood at its end.",
    .example = "dunelog show receipts table7 --turn 4\n"
               "dunelog show worlds game.dune --at 4:revival",
    .options = "format",
    .least_words = 1,
    .most_words = ANY_WORDS,
    .first_words = "view",
    .operation_on = dunelog_show,
    .summarise = summarise,
    .only_prints = true,
};
