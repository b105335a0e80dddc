/* The rows of `explain` and `quote` as prose. */
#ifndef TOOLS_RENDER_EXPLANATION_H
#define TOOLS_RENDER_EXPLANATION_H

#include "tools/render/prose.h"
#include "tools/render/row.h"

enum { MOST_CITED = 32, RULES_BYTES = 256 };

enum part { PART_NONE, PART_OPENING, PART_WHY, PART_RULESETS, PART_ASSUMED };

/* How far the explanation under way has got. Starts as all zeros but for `to`. */
struct explanation {
    const struct prose *to;
    enum part part;
    char rules[RULES_BYTES];
    int steps;
    int64_t cited[MOST_CITED];
    int cited_count;
};

void print_explanation(struct explanation *told, const dunelog_row *row);

/* Such as "Wrong: "; "" for a row with no verdict. */
const char *verdict_label(const dunelog_row *row);

/* That of PART_WHY goes on with the ruleset's name. */
const char *part_heading(enum part part);

/* Rulesets that say the same each have a row; it is shown once, for the first of their group. */
bool leads_group(const char *ruleset, const char *group);

#endif
