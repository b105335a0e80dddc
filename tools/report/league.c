/* An archive's `stats` as charts. Each is a table with a bar in every row, longest first, so it
 * reads without its colours and in a screen reader. */
#include <stdlib.h>

#include "tools/report/sections.h"

struct chart {
    const char *title;
    const char *columns[2], *labels[2]; /* of a bar's parts; the second may be NULL */
    const char *doubt;                  /* the column that counts what may add to them */
    const char *unknown;                /* what to say if that is all there is */
    bool is_share; /* the second column is the whole, of which the first is part */
    bool per_game;
};

// clang-format off
static const struct chart faction_charts[] = {
    {"Wins", {"wins", "games"}, {"Won", "Other games"}, "undecided",
     "No log names its winners.", .is_share = true},
    {"Battles", {"battles_won", "battles_lost"}, {"Won", "Lost"}, "battles_unknown",
     .unknown = "No log says who won a battle."},
    {"Turns of occupation", {"turns_occupier", "turns_occupied"}, {"As occupier", "Occupied"},
     .doubt = "turns_unresolved"},
    {"Revivals", {"revived_free", "revived_paid"}, {"Free", "Paid for"},
     .doubt = "revived_unresolved"},
    {"Income", {"income"}, {"Spice in a game, on average"}, "income_unresolved", .per_game = true},
};

static const struct chart world_charts[] = {
    {"Turns under occupation", {"turns_occupied", "turns"}, {"Occupied", "Other turns"},
     "turns_unresolved", .is_share = true},
    {"Battles there", {"battles_won", "battles_lost"}, {"Won by the natives", "Lost"},
     "battles_unknown", .unknown = "No log says who won a battle."},
    {"Occupiers' income", {"income"}, {"Spice in all"}, .doubt = "income_unresolved"},
};
// clang-format on

struct bar {
    const char *name;
    int64_t parts[2];
    bool in_doubt;
    size_t order;
};

static int longest_first(const void *first, const void *second)
{
    const struct bar *a = first;
    const struct bar *b = second;
    if (a->parts[0] != b->parts[0])
        return a->parts[0] > b->parts[0] ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

static struct bar bar_of(const struct chart *chart, record row, size_t order)
{
    struct bar bar = {cell_text(row, cell_has(row, "world") ? "world" : "faction"),
                      .in_doubt = cell_number(row, chart->doubt) > 0, .order = order};
    for (size_t part = 0; part < 2 && chart->columns[part]; part++)
        bar.parts[part] = cell_number(row, chart->columns[part]);
    if (chart->is_share)
        bar.parts[1] -= bar.parts[0];
    if (chart->per_game)
        bar.parts[0] = (bar.parts[0] + cell_number(row, "games") / 2) / cell_number(row, "games");
    return bar;
}

static const char *part_class(const struct chart *chart, size_t part)
{
    return part == 0 ? "first" : chart->is_share ? "rest" : "second";
}

static void add_bar(struct buffer *page, const struct chart *chart, const struct bar *bar,
                    int64_t longest)
{
    const char *mark = bar->in_doubt ? "?" : "";
    html(page, "<tr><th scope=\"row\">%s</th><td class=\"bar\"><div>", dunelog_title(bar->name));
    for (size_t part = 0; part < 2; part++) {
        if (bar->parts[part] > 0)
            html(page, "<i class=\"%s\" style=\"width:%f%%\"></i>", part_class(chart, part),
                 100 * (double)bar->parts[part] / (double)longest);
    }
    html(page, "</div></td><td class=\"n\"><b>%" PRId64 "%s</b></td>", bar->parts[0], mark);
    if (chart->is_share)
        html(page, "<td class=\"n second-figure\">of %" PRId64 "</td>",
             bar->parts[0] + bar->parts[1]);
    else if (chart->columns[1])
        html(page, "<td class=\"n second-figure\">%" PRId64 "%s</td>", bar->parts[1], mark);
    html(page, "</tr>\n");
}

static void add_chart(struct buffer *page, const struct chart *chart, const struct sheet *rows,
                      struct bar *bars)
{
    int64_t longest = 0;
    bool has_any = false;
    bool in_doubt = false;
    for (size_t i = 0; i < rows->count; i++) {
        bars[i] = bar_of(chart, rows->records[i], i);
        int64_t length = bars[i].parts[0] + bars[i].parts[1];
        longest = length > longest ? length : longest;
        has_any |= (chart->is_share ? bars[i].parts[0] : length) > 0;
        in_doubt |= bars[i].in_doubt;
    }
    html(page, "<div class=\"chart\"><h3>%s</h3>\n", chart->title);
    if (!has_any) {
        html(page, "<p class=\"about\">%s</p></div>\n",
             !in_doubt        ? "None."
             : chart->unknown ? chart->unknown
                              : "None that the rules settle.");
        return;
    }
    html(page, "<ul class=\"key\">");
    for (size_t part = 0; part < 2 && chart->labels[part]; part++)
        html(page, "<li><i class=\"%s\"></i>%s</li>", part_class(chart, part), chart->labels[part]);
    html(page, "</ul>\n<table><tbody>\n");
    qsort(bars, rows->count, sizeof *bars, longest_first);
    for (size_t i = 0; i < rows->count; i++)
        add_bar(page, chart, &bars[i], longest);
    html(page, "</tbody></table>");
    if (in_doubt)
        html(page, "<p><small>? may be more: %s.</small></p>",
             chart->unknown ? "not every winner is known" : "something is unresolved");
    html(page, "</div>\n");
}

static void add_charts(struct buffer *page, struct report_input *input, const struct sheet *rows,
                       const struct chart *charts, size_t count)
{
    struct bar *bars = input_allocate(input, (rows->count + 1) * sizeof *bars);
    html(page, "<div class=\"charts\">\n");
    for (size_t i = 0; bars && i < count; i++)
        add_chart(page, &charts[i], rows, bars);
    html(page, "</div>\n");
}

static struct sheet count_by(struct report_input *input, const char *subject)
{
    struct sheet rows = {0};
    input_ask(input, (struct query){dunelog_stats, .options = JUDGED_BY, .option = "by",
                                    .value = subject, .quiet = true, .sheet = &rows});
    return rows;
}

void add_league(struct buffer *page, struct report_input *input)
{
    struct sheet factions = count_by(input, "faction");
    struct sheet worlds = count_by(input, "world");
    bool lacks_purse = false;
    for (size_t i = 0; i < factions.count; i++)
        lacks_purse |= cell_number(factions.records[i], "games_without_purse") > 0;
    html(page,
         "<section id=\"factions\">\n<h2>Factions</h2>\n<p class=\"about\">Wins are as the logs "
         "record them; the rest is what the rules give.%s</p>\n",
         lacks_purse ? " Some log keeps no purse, so it may not show all income." : "");
    add_charts(page, input, &factions, faction_charts, LENGTH(faction_charts));
    html(page, "</section>\n<section id=\"worlds\">\n<h2>Worlds</h2>\n");
    if (worlds.count > 0)
        add_charts(page, input, &worlds, world_charts, LENGTH(world_charts));
    else
        html(page, "<p>No game is played with the Homeworlds module.</p>\n");
    html(page, "</section>\n");
}
