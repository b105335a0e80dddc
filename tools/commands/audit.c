#include <inttypes.h>

#include "tools/cli/cli.h"

static void summarise(struct cli *cli)
{
    const char *fault = cli_option(cli, "baseline") ? "new fault" : "fault";
    cli_summary(
        cli, "%s: %s compared, %" PRId64 " not recorded; %s%s%s%s%s%s%s.",
        cli_counted(cli, "games", "game").text, cli_counted(cli, "compared", "ruling").text,
        dunelog_request_count(cli->request, "not_recorded"), cli_counted(cli, "faults", fault).text,
        cli_if_any(cli, "unresolved", "unresolved").text,
        cli_if_any(cli, "known", "in the baseline").text,
        cli_if_any(cli, "changed", "of them changed").text,
        cli_if_any(cli, "unchecked", "not checked").text,
        cli_option(cli, "require-end") ? cli_if_any(cli, "unfinished", "unfinished").text : "",
        cli_if_any(cli, "refused", "not audited").text);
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
    .most_words = ANY_WORDS,
    .operation = dunelog_audit,
    .summarise = summarise,
};
