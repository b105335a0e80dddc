/* What every kind of page has: its heading, its verdict and the log. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/report/sections.h"

void add_game_heading(struct buffer *page, const char *kind, record game)
{
    page_open(page, kind, cell_text(game, cell_is(game, "title", "") ? "game" : "title"));
    html(page, "<p class=\"about\">");
    if (!cell_is(game, "title", ""))
        html(page, "<code>%s</code>. ", cell_text(game, "game"));
    html(page, "%s game of ", cell_is(game, "mode", "advanced") ? "An Advanced" : "A Basic");
    html_names(page, cell_text(game, "factions"), "and");
    html(page, ". ");
    html_count(page, cell_number(game, "events"), "event");
    html(page, "; %s in turn %" PRId64, cell_number(game, "ended") ? "it ended" : "the log stops",
         cell_number(game, "turn"));
    if (!cell_is(game, "winners", "")) {
        html(page, ", won by ");
        html_names(page, cell_text(game, "winners"), "and");
    }
    html(page, ".</p>\n");
}

void add_archive_heading(struct buffer *page, const char *kind, int64_t games)
{
    char title[sizeof "An archive of -9223372036854775808 games"];
    snprintf(title, sizeof title, "An archive of %" PRId64 " game%s", games, games == 1 ? "" : "s");
    page_open(page, kind, title);
}

void add_refused(struct buffer *page, int64_t games)
{
    if (games == 0)
        return;
    html(page, "<p><strong>Left out: ");
    html_count(page, games, "game");
    html(page, " that could not be read or judged.</strong></p>\n");
}

void open_audit_verdict(struct buffer *page, const struct report_input *input, struct counts audit,
                        const char *rules)
{
    html(page, "<section id=\"verdict\" class=\"verdict %s\">\n<h2>",
         audit.faults                          ? "fault"
         : audit.unresolved || audit.unchecked ? "doubt"
                                               : "clean");
    if (audit.faults)
        html_count(page, audit.faults, "fault");
    else
        html(page, "No fault%s", audit.unchecked ? " in what was checked" : "");
    if (audit.unresolved) {
        html(page, ", and ");
        html_count(page, audit.unresolved, "point");
        html(page, " that the rules leave unresolved");
    }
    html(page, "</h2>\n");
    if (audit.unchecked) {
        html(page, "<p><strong><a href=\"#unchecked\">Not checked</a>: ");
        html_count(page, audit.unchecked, "point");
        html(page, ".</strong></p>\n");
    }
    html(page, "<p>%s and ", audit.unchecked ? "The rest of the plays" : "Every play");
    html_count(page, audit.compared, "recorded ruling");
    html(page, " were held against ");
    if (input_option(input, "rules"))
        html(page, "the ruleset <code>%s</code>.", input_option(input, "rules"));
    else if (rules)
        html(page, "the game's own rules (<code>%s</code>).", rules);
    else
        html(page, "each game's own rules.");
    if (audit.not_recorded)
        html(page, " Derived, but not recorded and so not compared: %" PRId64 ".",
             audit.not_recorded);
    html(page, "</p>\n");
    add_refused(page, audit.left_out);
}

void add_contents(struct buffer *page, const struct link *links, size_t count)
{
    html(page, "<nav>");
    for (size_t i = 0; i < count; i++) {
        if (links[i].is_there)
            html(page, "<a href=\"#%s\">%s</a> ", links[i].id, links[i].title);
    }
    html(page, "</nav>\n");
}

void add_event_link(struct buffer *page, int64_t seq)
{
    html(page, "<a href=\"#e%" PRId64 "\">event&nbsp;%" PRId64 "</a>", seq, seq);
}

static void add_line(struct buffer *page, record event, const char *verdict)
{
    int64_t seq = cell_number(event, "seq");
    bool is_undone = cell_has(event, "status");
    html(page, "<li id=\"e%" PRId64 "\"", seq);
    if (verdict || is_undone || cell_is(event, "type", "phase"))
        html(page, " class=\"%s\"", verdict ? "found" : is_undone ? "undone" : "phase");
    html(page, "><span>%" PRId64 "</span><div><code>%s</code>", seq, cell_text(event, "event"));
    if (is_undone) {
        html(page, " <small>%s by ", cell_text(event, "status"));
        add_event_link(page, cell_number(event, "by_seq"));
        html(page, "</small>");
    }
    if (verdict)
        html(page, " <a class=\"tag %s\" href=\"#findings\">%s</a>", verdict, verdict);
    html(page, "</div></li>\n");
}

void add_log(struct buffer *page, const struct sheet *log, const struct sheet *audit)
{
    const char **verdicts = calloc(log->count + 1, sizeof *verdicts);
    page->failed |= !verdicts;
    if (!verdicts)
        return;
    for (size_t i = 0; i < audit->count; i++) {
        size_t seq = (size_t)cell_number(audit->records[i], "seq");
        if (seq < log->count && (!verdicts[seq] || strcmp(verdicts[seq], "unresolved") == 0))
            verdicts[seq] = cell_text(audit->records[i], "verdict");
    }
    html(page, "<section id=\"log\">\n<h2>The log</h2>\n<ol class=\"log\" tabindex=\"0\">\n");
    for (size_t i = 0; i < log->count; i++)
        add_line(page, log->records[i], verdicts[i]);
    html(page, "</ol>\n</section>\n");
    free((void *)verdicts);
}
