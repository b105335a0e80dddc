#include "tools/render/diff_print.h"

#include <stdio.h>
#include <string.h>

enum { SUBJECT_BYTES = 256 };

static void print_heading(struct diff_printer *printer, const char *game, bool has_rows)
{
    if (strcmp(game, printer->game) == 0)
        return;
    if (printer->game[0] != '\0')
        prose_blank_line(printer->to);
    snprintf(printer->game, sizeof printer->game, "%s", game);
    prose_line(printer->to, STYLE_BOLD, "%s", game);
    if (has_rows)
        prose_line(printer->to, STYLE_DIM, "  seq  turn  view        change (question)");
}

void print_diff_row(struct diff_printer *printer, const dunelog_row *row)
{
    bool is_added = row_is(row, "change", "added");
    bool is_game = row_is(row, "view", "game");
    print_heading(printer, dunelog_row_text(row, "game"), !is_game);
    if (is_game) {
        prose_line(printer->to, STYLE_PLAIN, "  %s",
                   is_added ? "The base lacks this game." : "Only the base has this game.");
        return;
    }

    static const char *const naming[] = {"faction", "about", "world"};
    char subject[SUBJECT_BYTES] = "";
    for (size_t i = 0; i < LENGTH(naming); i++) {
        const char *word = dunelog_row_text(row, naming[i]);
        if (word)
            text_join(subject, sizeof subject, " ", word);
    }
    char rooms[2][NUMBER_BYTES];
    char lead[SUBJECT_BYTES];
    snprintf(lead, sizeof lead, "%5s  %4s  %-10s  ", row_value_text(row, "seq", rooms[0]),
             row_value_text(row, "turn", rooms[1]),
             row_is(row, "view", "qualifications") ? "qualif." : dunelog_row_text(row, "view"));
    bool is_changed = row_is(row, "change", "changed");
    const char *question = dunelog_row_text(row, "question");
    prose_paragraph(
        printer->to, STYLE_PLAIN, lead, "%s: %s %s%s%s%s%s%s", subject,
        dunelog_row_text(row, "column"),
        row_value_text(row, is_added ? "after" : "before", rooms[0]), is_changed ? " -> " : ", ",
        is_changed ? row_value_text(row, "after", rooms[1]) : dunelog_row_text(row, "change"),
        question ? " (" : "", question ? question : "", question ? ")" : "");
}
