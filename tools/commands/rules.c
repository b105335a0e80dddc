#include <inttypes.h>
#include <string.h>

#include "tools/cli/cli.h"
#include "tools/render/row.h"

enum action { ACTION_LIST, ACTION_SHOW, ACTION_ADD };

static const char *const actions[] = {"list", "show", "add", NULL};

/* As a ruleset file would say it, so that a line can be copied into one. */
static void print_answer(const dunelog_row *row)
{
    char digits[NUMBER_BYTES];
    bool differs = dunelog_row_number(row, "differs") != 0;
    cli_print(STYLE_BOLD, "%s = ", dunelog_row_text(row, "question"));
    cli_print(differs ? STYLE_DOUBT : STYLE_BOLD, "%s", row_value_text(row, "answer", digits));
    if (differs) {
        cli_print(STYLE_DIM, "  ; standard: ");
        cli_print(STYLE_DIM, "%s", row_value_text(row, "standard", digits));
    }
    cli_line(STYLE_PLAIN, "%s", "");
    cli_paragraph(STYLE_PLAIN, "    ", "%s (%s)", dunelog_row_text(row, "asks"),
                  dunelog_row_text(row, "choices"));
    const char *kind = dunelog_row_text(row, "authority_kind");
    const char *source = dunelog_row_text(row, "source");
    if (kind)
        cli_paragraph(STYLE_DIM, "    ", "Authority: %s%s%s", kind, source ? "; " : "",
                      source ? source : "");
}

static void print_ruleset(const dunelog_row *row)
{
    int64_t differences = dunelog_row_number(row, "differences");
    cli_print(STYLE_BOLD, "%s", dunelog_row_text(row, "name"));
    cli_line(STYLE_PLAIN, " (%s): %" PRId64 " %s from standard, %" PRId64 " unresolved",
             dunelog_row_text(row, "status"), differences,
             differences == 1 ? "answer differs" : "answers differ",
             dunelog_row_number(row, "open"));
    if (dunelog_row_text(row, "about"))
        cli_paragraph(STYLE_PLAIN, "    ", "%s", dunelog_row_text(row, "about"));
}

static void print_row(struct cli *cli, const dunelog_row *row)
{
    (void)cli;
    if (strcmp(dunelog_row_view(row), "answers") == 0)
        print_answer(row);
    else
        print_ruleset(row);
}

static int run(struct cli *cli)
{
    const char *typed = cli_take_first(cli);
    int action = typed ? cli_choose("action", typed, actions) : ACTION_LIST;
    const char *word = cli_take_first(cli);
    if (action < 0)
        return DUNELOG_BAD_INPUT;
    if (cli_option(cli, "name") && action != ACTION_ADD)
        return cli_usage_error(cli, "--name is for `rules add`");
    if (cli_option(cli, "set") && action != ACTION_SHOW)
        return cli_usage_error(cli, "--set is for `rules show`");
    if (action == ACTION_SHOW)
        return dunelog_rules_show(cli->request, word ? word : "standard");
    if (action == ACTION_ADD)
        return word ? dunelog_rules_add(cli->request, word)
                    : cli_usage_error(cli, "`rules add` needs a FILE");
    return word ? cli_usage_error(cli, "`rules list` takes no `%s`", word)
                : dunelog_rules_list(cli->request);
}

const struct command command_rules = {
    .name = "rules",
    .group = GROUP_RULES,
    .usage = "list\nshow NAME|FILE\nadd FILE",
    .summary = "List rulesets, show their answers, or store one",
    .details =
        "A ruleset answers the questions that the printed rules leave open. Its file is INI: "
        "`extends = standard`, then `[revival]` and `low_limit = plus-one`.\n"
        "`add` stores a file under --name, else its `name =` line, else its file name "
        "without the ending, so that a game's `rules` can name it. A name never changes its "
        "answers.",
    .example = "dunelog rules show publisher\n"
               "dunelog rules add house.ini",
    .calls = "rules_list rules_show rules_add",
    .options = "format",
    .most_words = 2,
    .first_words = "list show add",
    .run = run,
    .print_row = print_row,
};
