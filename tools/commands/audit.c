#include <errno.h>

#include "tools/cli/cli.h"
#include "tools/render/audit_print.h"
#include "tools/render/output.h"

static void print_and_free(struct buffer *line)
{
    cli_line(STYLE_PLAIN, "%s", buffer_text(line));
    if (line->failed)
        output_fail(ENOMEM);
    buffer_free(line);
}

static int annotate(void *context, const dunelog_row *row)
{
    (void)context;
    struct buffer line = {0};
    audit_annotation(&line, row);
    print_and_free(&line);
    return 0;
}

static void annotate_problem(void *context, int status, const char *message)
{
    const struct cli *cli = context;
    cli_print_problem(context, status, message);
    if (status == DUNELOG_OK)
        return;
    struct buffer line = {0};
    problem_annotation(&line, cli->request, message);
    print_and_free(&line);
}

static int run(struct cli *cli)
{
    int status = cli_add_targets(cli);
    if (cli->format == FORMAT_GITHUB) {
        dunelog_request_on_row(cli->request, annotate, NULL);
        dunelog_request_on_problem(cli->request, annotate_problem, cli);
    }
    return status == DUNELOG_OK ? dunelog_audit(cli->request) : status;
}

static void summarise(struct cli *cli)
{
    cli_summary(
        cli, "%s",
        audit_summary(cli->request, cli_option(cli, "baseline"), cli_option(cli, "require-end"))
            .text);
}

const struct command command_audit = {
    .name = "audit",
    .group = GROUP_JUDGE,
    .usage = "TARGET...",
    .summary = "Hold recorded rulings and plays against the rules",
    .details =
        "A row is wrong (a recorded ruling differs), missing (a complete log lacks a "
        "receipt), illegal (the play breaks a rule) or unresolved (the rules do not say). "
        "The first three are faults, and a fault exits 1. What the log does not describe enough to "
        "check has no row: the last line counts it, and `show unchecked` lists it.\n"
        "A baseline is an earlier audit's rows, as JSON Lines or CSV. Each excuses one row "
        "with the same game, turn, phase, verdict, rule, faction and world, which is then "
        "counted but not printed. If its amounts have changed, a remark says so.",
    .example = "dunelog audit game.dune\n"
               "dunelog audit logs/ --require-end --baseline known.jsonl",
    .options = "format",
    .formats = "markdown github",
    .most_words = ANY_WORDS,
    .run = run,
    .summarise = summarise,
};
