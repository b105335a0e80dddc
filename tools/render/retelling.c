#include "tools/render/retelling.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tools/render/explanation.h"

void print_headings(struct retelling *told, const dunelog_row *row, bool with_phase)
{
    const char *phase = with_phase ? dunelog_row_text(row, "phase") : NULL;
    int64_t turn = dunelog_row_number(row, "turn");
    if (!row_is(row, "game", told->game)) {
        if (told->game[0])
            prose_blank_line(told->to);
        *told = (struct retelling){.to = told->to};
        snprintf(told->game, sizeof told->game, "%s", dunelog_row_text(row, "game"));
        prose_line(told->to, STYLE_BOLD, "%s", told->game);
    }
    if (turn == told->turn && (!phase || strcmp(phase, told->phase) == 0))
        return;
    if (turn != told->turn)
        prose_blank_line(told->to);
    told->turn = turn;
    snprintf(told->phase, sizeof told->phase, "%s", phase ? phase : "");
    prose_line(told->to, STYLE_BOLD, "Turn %" PRId64 "%s%s", turn, phase ? ", " : "",
               phase ? dunelog_title(phase) : "");
}

void print_retelling(struct retelling *told, const dunelog_row *row)
{
    const char *text = dunelog_row_text(row, "text");
    /* A heading stands for a phase's sentence, unless that has a remark in quotes. */
    if (row_is(row, "kind", "phase") && !strchr(text, '"'))
        return;
    print_headings(told, row, true);
    if (row_is(row, "kind", "finding"))
        prose_paragraph(told->to, row_is(row, "verdict", "unresolved") ? STYLE_DOUBT : STYLE_BAD,
                        "  - ", "%s%s (Event %" PRId64 ".)", verdict_label(row), text,
                        dunelog_row_number(row, "seq"));
    else if (row_is(row, "kind", "occupier"))
        prose_paragraph(told->to, STYLE_BOLD, "  - ", "%s", text);
    else
        prose_paragraph(told->to, dunelog_row_number(row, "by_hand") ? STYLE_DOUBT : STYLE_PLAIN,
                        "  - ", "%s", text);
}
