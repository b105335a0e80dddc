#include <inttypes.h>

#include "tools/cli/cli.h"

static void print_row(struct cli *cli, const dunelog_row *row)
{
    (void)cli;
    const char *commit = dunelog_row_text(row, "commit");
    cli_line(STYLE_PLAIN, "tree    %s", dunelog_row_text(row, "tree"));
    cli_line(STYLE_PLAIN, "files   %" PRId64, dunelog_row_number(row, "files"));
    cli_line(STYLE_PLAIN, "commit  %s", commit ? commit : "none");
}

const struct command command_source_tree = {
    .name = "source-tree",
    .group = GROUP_ARCHIVE,
    .usage = "DIR",
    .summary = "Hash the source tree of an engine",
    .details = "Prints the SHA-256 of a git work tree as it lies on the disk: the name, mode and "
               "bytes of every file that git tracks or would track, committed or not. It is the "
               "\"frozen tree\" of the Quintine/Dune engine. `freeze --source` records it, and "
               "`verify --source` checks it.",
    .example = "dunelog source-tree ~/src/engine",
    .calls = "source_tree",
    .options = "format",
    .least_words = 1,
    .most_words = 1,
    .operation_on = dunelog_source_tree,
    .print_row = print_row,
};
