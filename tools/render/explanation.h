/* The rows of `explain` and `quote` as prose for a terminal. */
#ifndef TOOLS_RENDER_EXPLANATION_H
#define TOOLS_RENDER_EXPLANATION_H

#include "tools/cli/cli.h"

void print_explanation(struct cli *cli, const dunelog_row *row);

/* Rulesets that say the same each have a row; it is shown once, for the first of their group. */
bool leads_group(const char *ruleset, const char *group);

#endif
