#include <ctype.h>
#include <string.h>

#include "tools/cli/cli.h"

/* With nothing else to explain, the last word is the seq; a game's id may be a number too. */
static bool ends_in_seq(const struct cli *cli)
{
    if (cli->word_count < 2 || cli_option(cli, "seq"))
        return false;
    const char *last = cli->words[cli->word_count - 1];
    bool has_subject =
        cli_option(cli, "world") || cli_option(cli, "faction") || cli_option(cli, "findings");
    return !has_subject || (isdigit((unsigned char)*last) && !last[strspn(last, "0123456789")]);
}

static int run(struct cli *cli)
{
    int status = ends_in_seq(cli) ? cli_set(cli->request, "seq", cli_take_last(cli)) : DUNELOG_OK;
    if (status == DUNELOG_OK)
        status = cli_add_targets(cli);
    return status == DUNELOG_OK ? dunelog_explain(cli->request) : status;
}

static void summarise(struct cli *cli)
{
    if (cli_option(cli, "findings") && dunelog_request_count(cli->request, "rows") == 0)
        cli_summary(cli, "No findings in %s.", cli_counted(cli, "games", "game").text);
}

const struct command command_explain = {
    .name = "explain",
    .group = GROUP_JUDGE,
    .usage = "TARGET SEQ\n"
             "TARGET --world WORLD --turn N\n"
             "TARGET --faction FACTION --turn N\n"
             "TARGET... --findings",
    .summary = "Say why, with the page or the choice behind each step",
    .details =
        "The verdict comes first, in one sentence. Then come the steps with the events that "
        "they rest on, each rule with its book and page or its card, each choice of the ruleset "
        "with its question and whose word it is (print, a card, the unofficial book or an "
        "interpretation), what the other built-in rulesets give, and what was assumed.\n"
        "SEQ is an event's number in `dunelog log`; with --as-known, later corrections are "
        "ignored. For a world, the verdict is who gets its spice in that turn. --turn is the "
        "log's last unless given. Explaining a fault exits 0.",
    .example = "dunelog explain table7.dune 10\n"
               "dunelog explain table7.dune --world caladan --turn 4",
    .options = "format",
    .formats = "markdown",
    .most_words = ANY_WORDS,
    .run = run,
    .print_row = cli_print_explanation,
    .summarise = summarise,
    .only_prints = true,
};
