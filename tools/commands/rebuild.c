#include <inttypes.h>

#include "tools/cli/cli.h"

static void summarise(struct cli *cli)
{
    cli_summary(
        cli, "%s regenerated, %" PRId64 " current%s.", cli_counted(cli, "regenerated", "game").text,
        dunelog_request_count(cli->request, "current"), cli_if_any(cli, "refused", "failed").text);
}

const struct command command_rebuild = {
    .name = "rebuild",
    .group = GROUP_RULES,
    .usage = "[GAME...]",
    .summary = "Regenerate the stored projections",
    .details =
        "Stores the rows of every stored game, or of those named, unless they are current. A "
        "game keeps rows for its own rules and for the latest --rules or --set.\n"
        "Stored rows only save time, and never change an answer. A rebuild may be killed "
        "and run again, and the store may be used meanwhile.",
    .example = "dunelog rebuild\n"
               "dunelog rebuild --rules publisher --jobs 4",
    .options = "format",
    .most_words = ANY_WORDS,
    .operation = dunelog_rebuild,
    .summarise = summarise,
};
