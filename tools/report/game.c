/* The page about one game. */
#include "tools/report/sections.h"

static struct sheet show(struct report_input *input, const char *view)
{
    struct sheet rows = {0};
    input_ask(input, (struct query){NULL, view, JUDGED_BY, .sheet = &rows});
    return rows;
}

static void add_worlds(struct buffer *page, struct report_input *input, const struct axis *axis)
{
    struct worlds worlds = find_worlds(input, (struct query){.options = JUDGED_BY});
    struct sheet natives = show(input, "worlds");
    bool has_module = false;
    for (size_t i = 0; i < worlds.population.count; i++)
        has_module |= cell_has(worlds.population.records[i], "side");
    html(page, "<section id=\"worlds\">\n<h2>Worlds</h2>\n<p class=\"about\">%s</p>\n",
         has_module ? "The natives at home, turn by turn, and beneath them who else is there."
                    : "This game is played without the Homeworlds module, so these are plain "
                      "reserves, turn by turn: never High, Low or occupied.");
    if (has_module)
        add_timeline_key(page);
    for (size_t i = 0; axis->times && i < natives.count; i++) {
        record world = natives.records[i];
        add_timeline(page, axis, &worlds, cell_text(world, "world"),
                     dunelog_title(cell_text(world, "native")));
    }
    html(page, "</section>\n");
}

void report_game(struct buffer *page, struct report_input *input, record game)
{
    struct sheet audit = {0};
    struct sheet log = {0};
    struct counts counts =
        input_ask(input, (struct query){dunelog_audit, .options = JUDGED_BY, .sheet = &audit});
    if (input->status != DUNELOG_OK)
        return;
    struct sheet findings = find_findings(input, counts);
    struct sheet receipts = show(input, "receipts");
    struct sheet revivals = show(input, "revivals");
    struct sheet purses = show(input, "purses");
    struct sheet battles = find_battles(input);
    struct sheet by_hand = find_by_hand(input);
    input_ask(input, (struct query){dunelog_log, .option = "plain", .sheet = &log});
    struct axis axis = find_axis(input, &log, game);

    add_game_heading(page, "Game report", game);
    open_audit_verdict(page, input, counts, cell_text(game, "rules"));
    add_finding_links(page, &findings, true);
    html(page, "</section>\n");
    const struct link links[] = {{"worlds", "Worlds", true},
                                 {"purses", "Purses", has_purses(&purses)},
                                 {"battles", "Battles", battles.count > 0},
                                 {"income", "Income", true},
                                 {"revivals", "Revivals", true},
                                 {"by-hand", "By hand", true},
                                 {"findings", "Findings", true},
                                 {"unchecked", "Not checked", counts.unchecked > 0},
                                 {"log", "The log", true}};
    add_contents(page, links, LENGTH(links));
    add_worlds(page, input, &axis);
    add_purses(page, input, &axis, game, &purses);
    add_battles(page, &battles);
    add_income(page, game, &receipts);
    add_revivals(page, game, &revivals, &audit);
    add_by_hand(page, &by_hand);
    add_findings(page, &findings, true);
    add_unchecked(page, input, counts, true);
    add_log(page, &log, &audit);
    page_close(page);
    if (input->status != DUNELOG_OK)
        buffer_free(page);
}
