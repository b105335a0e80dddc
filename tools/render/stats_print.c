#include "tools/render/stats_print.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/memory.h"

struct figure {
    const char *column, *above, *below;
    int width;
    const char *doubt; /* the column that counts what may add to it; or NULL */
};

static const struct figure by_faction[] = {
    {"games", "", "games", 5, NULL},
    {"wins", "", "wins", 5, "undecided"},
    {"battles_won", "battles", "won", 7, "battles_unknown"},
    {"battles_lost", "", "lost", 5, "battles_unknown"},
    {"turns_occupier", "turns as", "occupier", 8, "turns_unresolved"},
    {"turns_occupied", "turns", "occupied", 8, "turns_unresolved"},
    {"income", "", "income", 7, "income_unresolved"},
    {"revived_free", "revived", "free", 7, "revived_unresolved"},
    {"revived_paid", "", "paid", 5, "revived_unresolved"},
    {0}};

static const struct figure by_world[] = {
    {"games", "", "games", 5, NULL},
    {"games_occupied", "games", "occupied", 8, "turns_unresolved"},
    {"turns", "", "turns", 6, NULL},
    {"turns_occupied", "turns", "occupied", 8, "turns_unresolved"},
    {"battles", "", "battles", 7, NULL},
    {"battles_won", "natives", "won", 7, "battles_unknown"},
    {"battles_lost", "", "lost", 5, "battles_unknown"},
    {"income", "", "income", 7, "income_unresolved"},
    {0}};

static void print_header(const struct prose *to, const struct figure *figures, const char *subject,
                         int width)
{
    for (int line = 0; line < 2; line++) {
        struct buffer text = {0};
        buffer_format(&text, "%-*s", width, line ? subject : "");
        for (const struct figure *figure = figures; figure->column; figure++)
            buffer_format(&text, " %*s", figure->width, line ? figure->below : figure->above);
        while (text.size > 0 && text.bytes[text.size - 1] == ' ')
            text.size--;
        const char *heading = buffer_text(&text);
        to->put(to->context, (struct passage){STYLE_BOLD, PASSAGE_LINE, ""},
                text.failed ? NULL : heading);
        buffer_free(&text);
    }
}

void print_stats_line(struct stats_table *table, const dunelog_row *row)
{
    if (dunelog_row_text(row, "game")) {
        print_stats_item(table->to, row);
        return;
    }
    bool of_world = dunelog_row_text(row, "world") != NULL;
    const char *subject = of_world ? "world" : "faction";
    const struct figure *figure = of_world ? by_world : by_faction;
    int width = (int)strlen(of_world ? "Southern Hemisphere" : "Bene Gesserit");
    if (!table->has_header)
        print_header(table->to, figure, subject, width);
    table->has_header = true;
    prose_print(table->to, STYLE_PLAIN, "%-*s", width,
                dunelog_title(dunelog_row_text(row, subject)));
    for (; figure->column; figure++) {
        bool in_doubt = figure->doubt && dunelog_row_number(row, figure->doubt) > 0;
        bool is_partial = strcmp(figure->column, "income") == 0 &&
                          dunelog_row_number(row, "games_without_purse") > 0;
        char cell[NUMBER_BYTES + 2];
        snprintf(cell, sizeof cell, "%" PRId64 "%s%s", dunelog_row_number(row, figure->column),
                 in_doubt ? "?" : "", is_partial ? "*" : "");
        prose_print(table->to, in_doubt ? STYLE_DOUBT : STYLE_PLAIN, " %*s", figure->width, cell);
        table->has_doubt |= in_doubt;
        table->lacks_purse |= is_partial;
    }
    prose_blank_line(table->to);
}

void print_stats_key(const struct stats_table *table)
{
    if (table->has_header)
        prose_blank_line(table->to);
    if (table->has_doubt)
        prose_paragraph(table->to, STYLE_PLAIN, "? ",
                        "May be more: something is unknown or unresolved. --format csv counts it.");
    if (table->lacks_purse)
        prose_paragraph(table->to, STYLE_PLAIN, "* ",
                        "Some log keeps no purse, so it may not show all income.");
}

/* In the order of the sentence. A row has only some of these columns. */
static const struct {
    const char *column, *before, *one, *many;
    bool if_any;
} phrases[] = {
    {"games", "; ", "game", "games", false},
    {"wins", ", ", "win", "wins", false},
    {"undecided", ", ", "with no winner known", NULL, true},
    {"games_occupied", ", occupied in ", "of them", NULL, false},
    {"turns", "; ", "turn", "turns", false},
    {"turns_occupier", "; ", "turn as occupier", "turns as occupier", false},
    {"turns_occupied", ", ", "under occupation", NULL, false},
    {"turns_unresolved", ", ", "unresolved", NULL, true},
    {"battles", "; ", "battle", "battles", false},
    {"battles_won", "; ", "battle won", "battles won", false},
    {"battles_lost", ", ", "lost", NULL, false},
    {"battles_unknown", ", ", "with no winner known", NULL, true},
    {"income", "; ", "spice of income", NULL, false},
    {"income_unresolved", ", with ", "amount unresolved", "amounts unresolved", true},
    {"games_without_purse", ", perhaps more as ", "log keeps no purse", "logs keep no purse", true},
    {"revived_free", "; ", "revived free", NULL, false},
    {"revived_paid", ", ", "paid", NULL, false},
    {"revived_unresolved", ", ", "unresolved", NULL, true},
    {"faults", "; ", "fault", "faults", false},
    {"unresolved", ", ", "unresolved", NULL, true},
    {"unchecked", ", ", "not checked", NULL, true},
};

void print_stats_item(const struct prose *to, const dunelog_row *row)
{
    const char *game = dunelog_row_text(row, "game");
    const char *world = dunelog_row_text(row, "world");
    const char *winner = NULL;
    struct buffer text = {0};
    buffer_add_text(&text, !game                                 ? ""
                           : dunelog_row_item(row, "winners", 0) ? "won by "
                                                                 : "no winner known");
    for (size_t i = 0; (winner = dunelog_row_item(row, "winners", i)) != NULL; i++)
        buffer_format(&text, "%s%s", i > 0 ? " and " : "", dunelog_title(winner));
    for (size_t i = 0; i < LENGTH(phrases); i++) {
        int64_t number = dunelog_row_number(row, phrases[i].column);
        if (!dunelog_row_type(row, phrases[i].column) || (phrases[i].if_any && number == 0))
            continue;
        if (world && strcmp(phrases[i].column, "battles_won") == 0)
            buffer_format(&text, ", %" PRId64 " won by its natives", number);
        else
            buffer_format(&text, "%s%" PRId64 " %s", text.size > 0 ? phrases[i].before : "", number,
                          number != 1 && phrases[i].many ? phrases[i].many : phrases[i].one);
    }
    buffer_add_byte(&text, '.');
    prose_line(to, STYLE_BOLD, "%s",
               game ? game : dunelog_title(world ? world : dunelog_row_text(row, "faction")));
    const char *figures = buffer_text(&text);
    to->put(to->context, (struct passage){STYLE_PLAIN, PASSAGE_PARAGRAPH, "  - "},
            text.failed ? NULL : figures);
    buffer_free(&text);
}
