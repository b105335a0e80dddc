/* The rows of `replay` as prose, under headings for the game, the turn and the phase. */
#ifndef TOOLS_RENDER_RETELLING_H
#define TOOLS_RENDER_RETELLING_H

#include "tools/render/prose.h"
#include "tools/render/row.h"

/* The headings last printed. Starts as all zeros but for `to`. */
struct retelling {
    const struct prose *to;
    char game[NAME_BYTES], phase[NAME_BYTES];
    int64_t turn;
};

/* Prints those of the row's headings that have changed. A row with no turn has only its game's. */
void print_headings(struct retelling *told, const dunelog_row *row, bool with_phase);

void print_retelling(struct retelling *told, const dunelog_row *row);

#endif
