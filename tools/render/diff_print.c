#include "tools/render/diff_print.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { ID_BYTES = 132, SUBJECT_BYTES = 256 };

const char *row_value_text(const dunelog_row *row, const char *column, struct counted *room)
{
    switch (dunelog_row_type(row, column)) {
    case DUNELOG_TEXT:
        return dunelog_row_text(row, column);
    case DUNELOG_BOOLEAN:
        return dunelog_row_number(row, column) ? "yes" : "no";
    case DUNELOG_NUMBER:
        snprintf(room->text, sizeof room->text, "%" PRId64, dunelog_row_number(row, column));
        return room->text;
    default:
        return "-";
    }
}

static void print_heading(const char *game, bool has_rows)
{
    static char last[ID_BYTES];
    if (strcmp(game, last) == 0)
        return;
    if (last[0] != '\0')
        cli_blank_line();
    snprintf(last, sizeof last, "%s", game);
    cli_line(STYLE_BOLD, "%s", game);
    if (has_rows)
        cli_line(STYLE_DIM, "  seq  turn  view        change (question)");
}

void print_diff_row(struct cli *cli, const dunelog_row *row)
{
    (void)cli;
    const char *view = dunelog_row_text(row, "view");
    const char *change = dunelog_row_text(row, "change");
    bool is_added = strcmp(change, "added") == 0;
    bool is_game = strcmp(view, "game") == 0;
    print_heading(dunelog_row_text(row, "game"), !is_game);
    if (is_game) {
        cli_line(STYLE_PLAIN, "  %s",
                 is_added ? "The base lacks this game." : "Only the base has this game.");
        return;
    }

    static const char *const naming[] = {"faction", "about", "world"};
    char subject[SUBJECT_BYTES] = "";
    for (size_t i = 0; i < sizeof naming / sizeof naming[0]; i++) {
        const char *word = dunelog_row_text(row, naming[i]);
        size_t used = strlen(subject);
        if (word)
            snprintf(subject + used, sizeof subject - used, "%s%s", used > 0 ? " " : "", word);
    }
    struct counted rooms[2];
    char lead[SUBJECT_BYTES];
    snprintf(lead, sizeof lead, "%5s  %4s  %-10s  ", row_value_text(row, "seq", &rooms[0]),
             row_value_text(row, "turn", &rooms[1]),
             strcmp(view, "qualifications") == 0 ? "qualif." : view);
    bool is_changed = strcmp(change, "changed") == 0;
    const char *question = dunelog_row_text(row, "question");
    cli_paragraph(
        STYLE_PLAIN, lead, "%s: %s %s%s%s%s%s%s", subject, dunelog_row_text(row, "column"),
        row_value_text(row, is_added ? "after" : "before", &rooms[0]), is_changed ? " -> " : ", ",
        is_changed ? row_value_text(row, "after", &rooms[1]) : change, question ? " (" : "",
        question ? question : "", question ? ")" : "");
}
