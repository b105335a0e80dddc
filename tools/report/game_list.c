/* An archive's games, in their order: who played, who won, and what the audit found. */
#include "tools/report/sections.h"

static void add_figure(struct buffer *page, record figures, const char *column, const char *tone)
{
    int64_t number = cell_number(figures, column);
    if (number > 0 && tone)
        html(page, "<td class=\"n\"><b class=\"%s\">%" PRId64 "</b></td>", tone, number);
    else
        html(page, "<td class=\"n\">%" PRId64 "</td>", number);
}

static void add_game(struct buffer *page, record game, record figures)
{
    html(page, "<tr><th scope=\"row\"><code>%s</code>", cell_text(game, "game"));
    if (!cell_is(game, "title", ""))
        html(page, "<small>%s</small>", cell_text(game, "title"));
    html(page, "<small>%s: ", cell_is(game, "mode", "advanced") ? "Advanced" : "Basic");
    html_names(page, cell_text(game, "factions"), "and");
    html(page, "</small></th><td>");
    if (cell_is(game, "winners", ""))
        html(page, "%s", cell_number(game, "ended") ? "None named" : "No end in the log");
    html_names(page, cell_text(game, "winners"), "and");
    html(page, "</td>");
    add_figure(page, figures, "turns", NULL);
    add_figure(page, figures, "battles", NULL);
    add_figure(page, figures, "faults", "fault");
    add_figure(page, figures, "unresolved", "doubt");
    add_figure(page, figures, "unchecked", NULL);
    html(page, "</tr>\n");
}

void add_game_list(struct buffer *page, struct report_input *input, int64_t games)
{
    static const char *const headings[] = {"Turns", "Battles", "Faults", "Unresolved",
                                           "Not checked"};
    struct sheet listed = {.most = MOST_GAMES, .stops = true};
    struct sheet counted = listed;
    input_ask(input, (struct query){dunelog_games, .quiet = true, .sheet = &listed});
    input_ask(input, (struct query){dunelog_stats, .options = JUDGED_BY, .option = "by",
                                    .value = "game", .quiet = true, .sheet = &counted});
    html(page,
         "<section id=\"games\">\n<h2>Games</h2>\n<p class=\"about\">The report of one game has "
         "its worlds, purses, battles and log.");
    if (games > MOST_GAMES)
        html(page,
             " These are the first; <code>dunelog stats --by game</code> has all %" PRId64 ".",
             games);
    html(page,
         "</p>\n<div class=\"scroll tall boxed\" tabindex=\"0\"><table class=\"list\">\n<thead><tr>"
         "<th scope=\"col\">Game</th><th scope=\"col\">Winners</th>");
    for (size_t i = 0; i < LENGTH(headings); i++)
        html(page, "<th scope=\"col\" class=\"n\">%s</th>", headings[i]);
    html(page, "</tr></thead>\n<tbody>\n");
    /* A game that can be listed but not judged has no figures. */
    for (size_t i = 0, at = 0; i < listed.count && at < counted.count; i++) {
        if (cell_is(counted.records[at], "game", cell_text(listed.records[i], "game")))
            add_game(page, listed.records[i], counted.records[at++]);
    }
    html(page, "</tbody></table></div>\n</section>\n");
}
