#include <inttypes.h>

#include "tools/cli/cli.h"

/* An event is never wrapped, so that it can be copied into a correction. */
static void print_event(struct cli *cli, const dunelog_row *row)
{
    (void)cli;
    const char *event = dunelog_row_text(row, "event");
    const char *status = dunelog_row_text(row, "status");
    cli_print(STYLE_DIM, "%4" PRId64 "  ", dunelog_row_number(row, "seq"));
    if (!status) {
        cli_line(STYLE_PLAIN, "%s", event);
        return;
    }
    cli_print(STYLE_DIM, "%s", event);
    cli_line(STYLE_DOUBT, "  # %s by %" PRId64, status, dunelog_row_number(row, "by_seq"));
}

const struct command command_log = {
    .name = "log",
    .group = GROUP_RECORD,
    .usage = "TARGET...",
    .summary = "Print a game's events, each with its seq",
    .details = "Prints the log as it was written, in the notation. An event that was later voided, "
               "replaced or rewound is marked, with the seq that did it.\n"
               "--faction keeps the events that name that faction. --type also keeps the "
               "corrections that supply such an event. --follow takes one stored game, and goes on "
               "until it is interrupted.",
    .example = "dunelog log table7 --turn 4\n"
               "dunelog log table7 --since 120 --follow",
    .options = "format",
    .most_words = ANY_WORDS,
    .operation = dunelog_log,
    .print_row = print_event,
    .live = true,
    .only_prints = true,
};
