/* The page about many games: how the factions fared, which games need a look, and which rules are
 * broken most. Findings are counted as they come, so that memory does not grow with the archive. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/render/row.h"
#include "tools/report/sections.h"

enum { MOST_RULES = 256 };

struct tally {
    char name[NAME_BYTES];
    int64_t faults, unresolved;
};

struct tallies {
    struct tally games[MOST_GAMES], rules[MOST_RULES];
    size_t game_count, rule_count;
    char last_game[NAME_BYTES];
    int64_t games_found; /* with any finding, listed or not */
};

static void count_in(struct tally *tally, const char *name, const dunelog_row *row)
{
    snprintf(tally->name, sizeof tally->name, "%s", name);
    ++*(row_is(row, "verdict", "unresolved") ? &tally->unresolved : &tally->faults);
}

static int count_finding(void *context, const dunelog_row *row)
{
    struct tallies *tallies = context;
    const char *game = dunelog_row_text(row, "game");
    const char *rule = dunelog_row_text(row, "rule");
    if (strcmp(game, tallies->last_game) != 0) {
        snprintf(tallies->last_game, sizeof tallies->last_game, "%s", game);
        tallies->game_count += tallies->games_found++ < MOST_GAMES;
    }
    if (tallies->games_found <= MOST_GAMES)
        count_in(&tallies->games[tallies->game_count - 1], game, row);
    size_t at = 0;
    while (rule && at < tallies->rule_count && strcmp(tallies->rules[at].name, rule) != 0)
        at++;
    if (rule && at < MOST_RULES) {
        tallies->rule_count += at == tallies->rule_count;
        count_in(&tallies->rules[at], rule, row);
    }
    return 0;
}

static int worst_first(const void *first, const void *second)
{
    const struct tally *a = first;
    const struct tally *b = second;
    if (a->faults != b->faults)
        return a->faults > b->faults ? -1 : 1;
    if (a->unresolved != b->unresolved)
        return a->unresolved > b->unresolved ? -1 : 1;
    return strcmp(a->name, b->name);
}

static void add_tallies(struct buffer *page, const char *noun, struct tally *tallies, size_t count)
{
    qsort(tallies, count, sizeof *tallies, worst_first);
    html(page,
         "<div class=\"scroll\"><table>\n<thead><tr><th>%s</th><th class=\"n\">Faults</th>"
         "<th class=\"n\">Unresolved</th></tr></thead>\n<tbody>\n",
         noun);
    for (size_t i = 0; i < count; i++)
        html(page,
             "<tr><td><code>%s</code></td><td class=\"n\">%" PRId64 "</td><td class=\"n\">%" PRId64
             "</td></tr>\n",
             tallies[i].name, tallies[i].faults, tallies[i].unresolved);
    html(page, "</tbody></table></div>\n");
}

void report_archive(struct buffer *page, struct report_input *input)
{
    struct tallies *tallies = input_allocate(input, sizeof *tallies);
    if (!tallies)
        return;
    struct counts audit =
        input_ask(input, (struct query){dunelog_audit, .options = JUDGED_BY,
                                        .on_row = count_finding, .context = tallies});
    if (audit.games == 0)
        return;
    input_hold_if_small(input);
    struct sheet findings = find_findings(input, audit);
    add_archive_heading(page, "Audit report", audit.games);
    open_audit_verdict(page, input, audit, NULL);
    html(page, "<p>Games with no finding: %" PRId64 " of %" PRId64 ".</p>\n",
         audit.games - tallies->games_found, audit.games);
    add_finding_links(page, &findings, false);
    html(page, "</section>\n");
    bool has_findings = tallies->games_found > 0;
    const struct link links[] = {
        {"factions", "Factions", true}, {"worlds", "Worlds", true},
        {"games", "Games", true},       {"rules", "By rule", has_findings},
        {"findings", "Findings", true}, {"unchecked", "Not checked", audit.unchecked > 0}};
    add_contents(page, links, LENGTH(links));
    add_league(page, input);
    add_game_list(page, input, audit.games);
    if (has_findings) {
        html(page, "<section id=\"rules\">\n<h2>Findings by rule</h2>\n");
        add_tallies(page, "Rule", tallies->rules, tallies->rule_count);
        html(page, "</section>\n");
    }
    if (has_findings && audit.games > MOST_GAMES) {
        html(page, "<section id=\"worst\">\n<h2>Findings by game</h2>\n");
        if (tallies->games_found > MOST_GAMES)
            html(page, "<p class=\"about\">These are the first %d with a finding.</p>\n",
                 MOST_GAMES);
        add_tallies(page, "Game", tallies->games, tallies->game_count);
        html(page, "</section>\n");
    }
    add_findings(page, &findings, false);
    add_unchecked(page, input, audit, false);
    page_close(page);
}
