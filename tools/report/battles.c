/* A game's battles, a row each. */
#include "tools/report/sections.h"

static void add_side(struct buffer *page, record battle, const char *side, const char *total)
{
    bool has_won = cell_is(battle, "winner", cell_text(battle, side));
    html(page, has_won ? "<td><b>%s</b>" : "<td>%s", dunelog_title(cell_text(battle, side)));
    if (!cell_is(battle, total, ""))
        html(page, " <small>%s</small>", cell_text(battle, total));
    else if (cell_has(battle, total))
        html(page, " <small>%" PRId64 "</small>", cell_number(battle, total));
    html(page, "</td>");
}

static void add_result(struct buffer *page, record battle)
{
    static const char *const deciders[][2] = {
        {"tie", "on a tie"}, {"traitor", "by a Traitor"}, {"explosion", "after an explosion"}};
    html(page, "<td>");
    if (!cell_has(battle, "winner"))
        html(page, "Not known");
    else if (cell_is(battle, "winner", "none"))
        html(page, "Nobody");
    else
        html(page, "%s", dunelog_title(cell_text(battle, "winner")));
    for (size_t i = 0; i < LENGTH(deciders); i++) {
        if (cell_is(battle, "decided_by", deciders[i][0]))
            html(page, " <small>%s</small>",
                 cell_is(battle, "winner", "none") && cell_is(battle, "decided_by", "traitor")
                     ? "after two Traitors"
                     : deciders[i][1]);
    }
    if (cell_has(battle, "winner") && !cell_has(battle, "decided_by"))
        html(page, " <small>as recorded</small>");
    html(page, "</td><td class=\"n\">");
    if (cell_number(battle, "bounty") > 0)
        html(page, "%" PRId64, cell_number(battle, "bounty"));
    html(page, "</td>");
}

struct sheet find_battles(struct report_input *input)
{
    enum { MOST_BATTLES = 500 };
    struct sheet battles = {.most = MOST_BATTLES};
    input_ask(input, (struct query){NULL, "battles", JUDGED_BY, .sheet = &battles});
    return battles;
}

void add_battles(struct buffer *page, const struct sheet *battles)
{
    static const char *const headings[] = {"Turn", "Place", "Aggressor", "Defender", "Winner"};
    if (battles->count == 0)
        return;
    html(page,
         "<section id=\"battles\">\n<h2>Battles</h2>\n<p class=\"about\">Each side with its total, "
         "and the winner and its bounty for leaders as the rules give them.");
    if (battles->offered > battles->count)
        html(page, " These are the first %zu of %zu.", battles->count, battles->offered);
    html(page, "</p>\n<div class=\"scroll\"><table>\n<thead><tr>");
    for (size_t i = 0; i < LENGTH(headings); i++)
        html(page, "<th scope=\"col\">%s</th>", headings[i]);
    html(page, "<th scope=\"col\" class=\"n\">Bounty</th></tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < battles->count; i++) {
        record battle = battles->records[i];
        html(page, "<tr><td>%" PRId64 "</td><td><a href=\"#e%" PRId64 "\">%s</a></td>",
             cell_number(battle, "turn"), cell_number(battle, "seq"),
             dunelog_title(cell_text(battle, "place")));
        add_side(page, battle, "aggressor", "aggressor_total");
        add_side(page, battle, "defender", "defender_total");
        add_result(page, battle);
        html(page, "</tr>\n");
    }
    html(page, "</tbody></table></div>\n</section>\n");
}
