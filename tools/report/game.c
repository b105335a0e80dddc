/* The page about one game. */
#include <stdlib.h>

#include "tools/report/report.h"

struct game_sheets {
    struct sheet audit, findings, log, natives, receipts, revivals;
    struct worlds worlds;
};

static void add_worlds(struct page *page, record game, const struct game_sheets *sheets)
{
    struct axis axis;
    page->failed |= !axis_open(&axis, &sheets->log, game);
    bool has_module = false;
    for (size_t i = 0; i < sheets->worlds.population.count; i++)
        has_module |= cell_has(sheets->worlds.population.records[i], "side");
    html(page, "<section id=\"worlds\">\n<h2>Worlds</h2>\n<p class=\"about\">%s</p>\n",
         has_module ? "The natives at home, turn by turn, and beneath them who else is there."
                    : "This game is played without the Homeworlds module, so these are plain "
                      "reserves, turn by turn: never High, Low or occupied.");
    if (has_module)
        add_timeline_key(page);
    for (size_t i = 0; axis.times && i < sheets->natives.count; i++) {
        record world = sheets->natives.records[i];
        add_timeline(page, &axis, &sheets->worlds, cell_text(world, "world"),
                     dunelog_title(cell_text(world, "native")));
    }
    html(page, "</section>\n");
    free(axis.times);
}

static void add_sections(struct page *page, const struct report_input *audited, record game,
                         const struct game_sheets *sheets)
{
    add_game_heading(page, "Game report", game);
    open_audit_verdict(page, audited, cell_text(game, "rules"));
    add_finding_links(page, &sheets->findings, true);
    html(page, "</section>\n<nav><a href=\"#worlds\">Worlds</a> <a href=\"#income\">Income</a> "
               "<a href=\"#revivals\">Revivals</a> <a href=\"#findings\">Findings</a> "
               "<a href=\"#log\">The log</a></nav>\n");
    add_worlds(page, game, sheets);
    add_income(page, game, &sheets->receipts);
    add_revivals(page, game, &sheets->revivals, &sheets->audit);
    add_findings(page, &sheets->findings, true);
    add_log(page, &sheets->log, &sheets->audit);
    page_close(page);
}

void report_game(struct page *page, struct report_input *input, record game)
{
    struct game_sheets sheets = {0};
    input_ask(input, (struct query){dunelog_audit, .options = JUDGED_BY, .sheet = &sheets.audit});
    struct report_input audited = *input;
    if (input->status == DUNELOG_OK) {
        find_findings(input, &sheets.findings);
        find_worlds(input, (struct query){.options = JUDGED_BY}, &sheets.worlds);
        input_ask(input, (struct query){dunelog_log, .sheet = &sheets.log});
        input_ask(input, (struct query){NULL, "worlds", JUDGED_BY, .sheet = &sheets.natives});
        input_ask(input, (struct query){NULL, "receipts", JUDGED_BY, .sheet = &sheets.receipts});
        input_ask(input, (struct query){NULL, "revivals", JUDGED_BY, .sheet = &sheets.revivals});
    }
    if (input->status == DUNELOG_OK)
        add_sections(page, &audited, game, &sheets);
    worlds_free(&sheets.worlds);
    sheet_free(&sheets.audit);
    sheet_free(&sheets.findings);
    sheet_free(&sheets.log);
    sheet_free(&sheets.natives);
    sheet_free(&sheets.receipts);
    sheet_free(&sheets.revivals);
}
