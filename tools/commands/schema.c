#include "tools/cli/cli.h"

const struct command command_schema = {
    .name = "schema",
    .group = GROUP_HELP,
    .usage = "",
    .summary = "Print the JSON Schema of an event",
    .details = "The schema (draft 2020-12) describes one line of a log in JSON Lines, with names "
               "in full and numbers as integers. It cannot tell whether an event is possible in "
               "its game.",
    .example = "dunelog schema > dunelog.schema.json",
    .operation = dunelog_schema,
    .only_prints = true,
};
