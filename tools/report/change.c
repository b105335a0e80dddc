/* The page about a change of rules, for one game or an archive: the rows of `diff --summary`, and
 * then of `diff` itself. */
#include <stdlib.h>
#include <string.h>

#include "tools/report/sections.h"

#define CHANGED_BY JUDGED_BY " from to"

enum { MOST_SINGLES = 2000, MOST_PLAYS = 50, MOST_CHANGES = 500, MOST_IDLE = 2, FEW_ANSWERS = 4 };

struct change_page {
    struct buffer *page;
    record game; /* or NULL */
    struct sheet summary, changes, log;
    struct axis axis;
    struct worlds before, after;
};

/* The summary's rows about single games are as many as the archive is large; the sums are few. */
static bool is_single(const dunelog_row *row)
{
    return dunelog_row_text(row, "game") != NULL;
}

static void add_value(struct buffer *page, record row, const char *column)
{
    if (cell_is(row, "item", "answer") && !cell_is(row, column, ""))
        html(page, "%s", cell_text(row, column));
    else if (!cell_is(row, column, ""))
        html_names(page, cell_text(row, column), "and");
    else if (cell_has(row, column))
        html(page, "%" PRId64, cell_number(row, column));
    else
        html(page, "&ndash;");
}

static int64_t count_outcome(const struct sheet *summary, const char *change)
{
    int64_t count = 0;
    FOR_RECORDS (row, summary, "item", "rule")
        count += cell_is(row, "change", change) ? cell_number(row, "count") : 0;
    return count;
}

static void add_verdict(const struct change_page *change, const struct report_input *input)
{
    struct buffer *page = change->page;
    const struct sheet *summary = &change->summary;
    record total = sheet_find(summary, "item", "total");
    int64_t affected = cell_number(total, "count");
    html(page, "<section id=\"verdict\" class=\"verdict %s\">\n<h2>", affected ? "moved" : "clean");
    if (change->game)
        html(page, affected ? "The change affects this game" : "The change leaves this game alone");
    else
        html(page, "The change affects %" PRId64 " of %" PRId64 " games", affected,
             cell_number(total, "games"));
    html(page, "</h2>\n<p>%s</p>\n", cell_text(total, "text"));
    record best = sheet_find(summary, "item", "spice");
    record worst = best;
    FOR_RECORDS (row, summary, "item", "spice")
        worst = row;
    if (affected) {
        html(page, "<p>");
        if (best && cell_number(best, "net") > 0)
            html(page, "Most gained: <b>%s</b>, %" PRId64 " spice. ",
                 dunelog_title(cell_text(best, "faction")), cell_number(best, "net"));
        if (worst && cell_number(worst, "net") < 0)
            html(page, "Most lost: <b>%s</b>, %" PRId64 " spice. ",
                 dunelog_title(cell_text(worst, "faction")), -cell_number(worst, "net"));
        html(page, "Plays newly illegal: %" PRId64 "; newly legal: %" PRId64 ".</p>\n",
             count_outcome(summary, "newly_illegal"), count_outcome(summary, "newly_legal"));
    }
    FOR_RECORDS (note, summary, "item", "note")
        html(page, "<p class=\"about\">%s</p>\n", cell_text(note, "text"));
    add_refused(page, input->lost);
    html(page, "</section>\n");
}

static void add_answers(const struct change_page *change)
{
    struct buffer *page = change->page;
    size_t idle = 0;
    html(page, "<section id=\"answers\">\n<h2>What changes in the rules</h2>\n");
    if (!sheet_find(&change->summary, "item", "answer"))
        html(page, "<p>Nothing: both sides answer every question alike.</p>\n");
    html(page, "<ul class=\"answers\">\n");
    FOR_RECORDS (row, &change->summary, "item", "answer") {
        /* They come by how many games they reach, and many that reach none are only named. */
        idle += cell_number(row, "games") == 0;
        if (idle > MOST_IDLE) {
            html(page, idle == MOST_IDLE + 1 ? "<li><small>Also with no effect here: " : ", ");
            html(page, "<code>%s</code>", cell_text(row, "question"));
            continue;
        }
        html(page, "<li><span>%s</span> <code>%s</code>: ", cell_text(row, "text"),
             cell_text(row, "question"));
        add_value(page, row, "before");
        html(page, " &rarr; <b>");
        add_value(page, row, "after");
        html(page, "</b>");
        if (idle > 0) {
            html(page, " <small>with no effect here</small>");
        } else if (!change->game) {
            html(page, " <small>in ");
            html_count(page, cell_number(row, "games"), "game");
            html(page, "</small>");
        }
        html(page, "</li>\n");
    }
    html(page, idle > MOST_IDLE ? "</small></li></ul>\n</section>\n" : "</ul>\n</section>\n");
}

static void add_spice_row(struct buffer *page, record row, int64_t largest)
{
    int64_t net = cell_number(row, "net");
    double width = 50.0 * (double)llabs(net) / (double)largest;
    html(page, "<tr><th scope=\"row\">%s</th><td class=\"n\"><b>",
         dunelog_title(cell_text(row, "faction")));
    if (net != 0)
        html(page, net < 0 ? "&minus;" : "+");
    html(page, "%" PRId64, net < 0 ? -net : net);
    html(page,
         "</b></td><td class=\"bar\"><svg width=\"100%%\" height=\"14\" aria-hidden=\"true\">"
         "<rect class=\"%s\" x=\"%f%%\" width=\"%f%%\" height=\"14\"/>"
         "<line class=\"floor\" x1=\"50%%\" x2=\"50%%\" y2=\"14\"/></svg></td>"
         "<td class=\"n\">%" PRId64 "</td><td class=\"n\">",
         net < 0 ? "loss" : "high", net < 0 ? 50 - width : 50, width, cell_number(row, "games"));
    if (cell_number(row, "in_doubt"))
        html(page, "%" PRId64, cell_number(row, "in_doubt"));
    html(page, "</td></tr>\n");
}

static void add_spice(const struct change_page *change)
{
    struct buffer *page = change->page;
    int64_t largest = 1;
    FOR_RECORDS (row, &change->summary, "item", "spice")
        largest =
            llabs(cell_number(row, "net")) > largest ? llabs(cell_number(row, "net")) : largest;
    html(page, "<section id=\"spice\">\n<h2>Net spice</h2>\n<p class=\"about\">%s",
         sheet_find(&change->summary, "item", "spice") ? "Income gained, less prices newly paid."
                                                       : "No faction gains or loses any.");
    FOR_RECORDS (row, &change->summary, "item", "doubt")
        html(page,
             " Left out, being unresolved on one side or both: %" PRId64 " of the receipts and "
             "prices. Spice in doubt is what the other side settles.",
             cell_number(row, "count"));
    html(page, "</p>\n");
    if (sheet_find(&change->summary, "item", "spice")) {
        html(page,
             "<div class=\"scroll\"><table>\n<thead><tr><th>Faction</th><th "
             "class=\"n\">Net</th><th></th>"
             "<th class=\"n\">Games</th><th class=\"n\">In doubt</th></tr></thead>\n<tbody>\n");
        FOR_RECORDS (row, &change->summary, "item", "spice")
            add_spice_row(page, row, largest);
        html(page, "</tbody></table></div>\n");
    }
    html(page, "</section>\n");
}

static void add_place(const struct change_page *change, record row)
{
    if (!change->game)
        html(change->page, "<code>%s</code> ", cell_text(row, "game"));
    if (cell_has(row, "turn"))
        html(change->page, "turn&nbsp;%" PRId64 "%s", cell_number(row, "turn"),
             cell_has(row, "seq") ? ", " : "");
    if (cell_has(row, "seq") && change->game)
        add_event_link(change->page, cell_number(row, "seq"));
    else if (cell_has(row, "seq"))
        html(change->page, "event&nbsp;%" PRId64, cell_number(row, "seq"));
}

static const char *describe_outcome(record row)
{
    static const char *const outcomes[][2] = {
        {"newly_illegal", "Newly illegal"},       {"newly_legal", "Newly legal"},
        {"newly_unresolved", "Newly unresolved"}, {"newly_decided", "No longer unresolved"},
        {"newly_wrong", "Record now wrong"},      {"newly_right", "Record now right"}};
    for (size_t i = 0; i < LENGTH(outcomes); i++) {
        if (cell_is(row, "change", outcomes[i][0]))
            return outcomes[i][1];
    }
    return cell_text(row, "change");
}

static void add_plays(const struct change_page *change)
{
    struct buffer *page = change->page;
    if (!sheet_find(&change->summary, "item", "rule"))
        return;
    html(page, "<section id=\"plays\">\n<h2>Plays and recorded rulings</h2>\n<div "
               "class=\"scroll\"><table>\n<thead><tr>"
               "<th>Change</th><th>Rule</th><th class=\"n\">Times</th><th class=\"n\">Games</th>"
               "</tr></thead>\n<tbody>\n");
    FOR_RECORDS (row, &change->summary, "item", "rule")
        html(page,
             "<tr><td>%s</td><td><code>%s</code></td><td class=\"n\">%" PRId64
             "</td><td class=\"n\">%" PRId64 "</td></tr>\n",
             describe_outcome(row), cell_text(row, "rule"), cell_number(row, "count"),
             cell_number(row, "games"));
    html(page, "</tbody></table></div>\n<ul class=\"brief\">\n");
    int64_t listed = 0;
    FOR_RECORDS (row, &change->summary, "item", "play") {
        if (listed == MOST_PLAYS)
            continue;
        listed++;
        bool is_legal = cell_is(row, "change", "newly_legal");
        html(page, "<li><b class=\"tag %s\">%s</b> %s%s <small>", is_legal ? "legal" : "illegal",
             describe_outcome(row), is_legal ? "It was refused: " : "", cell_text(row, "text"));
        add_place(change, row);
        html(page, "</small></li>\n");
    }
    int64_t plays = count_outcome(&change->summary, "newly_illegal") +
                    count_outcome(&change->summary, "newly_legal");
    if (listed < plays)
        html(page, "<li>And %" PRId64 " more.</li>\n", plays - listed);
    html(page, "</ul>\n</section>\n");
}

static void add_games(const struct change_page *change)
{
    int64_t left = cell_number(sheet_find(&change->summary, "item", "total"), "count");
    html(change->page, "<section id=\"games\">\n<h2>Games affected</h2>\n<p class=\"about\">Each "
                       "with how many of its values move.</p>\n<ul class=\"games\">\n");
    FOR_RECORDS (row, &change->summary, "item", "game") {
        html(change->page, "<li><code>%s</code> <small>%" PRId64 "</small></li>\n",
             cell_text(row, "game"), cell_number(row, "count"));
        left--;
    }
    if (left > 0)
        html(change->page, "<li>and %" PRId64 " more</li>\n", left);
    html(change->page, "</ul>\n</section>\n");
}

static void add_change(const struct change_page *change, record row)
{
    static const char *const parts[] = {"about", "world", "faction"};
    struct buffer *page = change->page;
    html(page, "<tr><td>");
    add_place(change, row);
    html(page, "</td><td>%s", cell_text(row, "view"));
    const char *joint = ": ";
    for (size_t i = 0; i < LENGTH(parts); i++) {
        if (!cell_has(row, parts[i]))
            continue;
        html(page, "%s", joint);
        html_name(page, cell_text(row, parts[i]));
        joint = ", ";
    }
    html(page, "<br><small><code>%s</code></small></td><td><small>", cell_text(row, "question"));
    html_name(page, cell_text(row, "column"));
    html(page, "</small> ");
    add_value(page, row, "before");
    html(page, "&nbsp;&rarr; <b>");
    add_value(page, row, "after");
    html(page, "</b></td></tr>\n");
}

static void add_changes(const struct change_page *change)
{
    html(change->page, "<section id=\"changes\">\n<h2>What moves</h2>\n");
    if (change->changes.offered > change->changes.count)
        html(change->page,
             "<p class=\"about\">The first %zu values. <code>dunelog diff</code> lists them "
             "all.</p>\n",
             change->changes.count);
    html(change->page, "<div class=\"scroll tall\" tabindex=\"0\"><table>\n<thead><tr><th>Where"
                       "</th><th>What, and by which question</th><th>Before &rarr; after</th></tr>"
                       "</thead>\n<tbody>\n");
    for (size_t i = 0; i < change->changes.count; i++)
        add_change(change, change->changes.records[i]);
    html(change->page, "</tbody></table></div>\n</section>\n");
}

static bool has_moved(const struct sheet *changes, const char *world)
{
    FOR_RECORDS (row, changes, "world", world) {
        if (cell_is(row, "view", "occupation") || cell_is(row, "column", "side"))
            return true;
    }
    return false;
}

static void add_worlds(const struct change_page *change)
{
    struct buffer *page = change->page;
    size_t shown = 0;
    for (size_t i = 0; change->axis.times && dunelog_name("world", i); i++) {
        const char *world = dunelog_name("world", i);
        if (!has_moved(&change->changes, world))
            continue;
        if (shown++ == 0) {
            html(page, "<section id=\"worlds\">\n<h2>Worlds that differ</h2>\n");
            add_timeline_key(page);
        }
        add_timeline(page, &change->axis, &change->before, world, "before");
        add_timeline(page, &change->axis, &change->after, world, "after");
    }
    if (shown > 0)
        html(page, "</section>\n");
}

static void add_sections(const struct change_page *change, const struct report_input *input)
{
    record total = sheet_find(&change->summary, "item", "total");
    if (change->game)
        add_game_heading(change->page, "Rule change", change->game);
    else
        add_archive_heading(change->page, "Rule change", cell_number(total, "games"));
    add_verdict(change, input);
    /* A long list of answers would push who gains off the first screen. */
    size_t answers = 0;
    FOR_RECORDS (row, &change->summary, "item", "answer")
        answers++;
    bool is_affected = cell_number(total, "count") > 0;
    if (is_affected && answers > FEW_ANSWERS)
        add_spice(change);
    add_answers(change);
    if (is_affected && answers <= FEW_ANSWERS)
        add_spice(change);
    if (is_affected) {
        add_plays(change);
        (change->game ? add_worlds : add_games)(change);
        add_changes(change);
        if (change->game)
            add_log(change->page, &change->log, &(struct sheet){0});
    }
    page_close(change->page);
}

/* A side of the change is its own option, else --rules, else the game's own rules. */
static struct query side_query(const struct report_input *input, const char *side,
                               const char *options)
{
    const char *rules =
        input_option(input, side) ? input_option(input, side) : input_option(input, "rules");
    return (struct query){.options = options, .option = rules ? "rules" : NULL, .value = rules};
}

void report_change(struct buffer *page, struct report_input *input, record game)
{
    struct change_page change = {page, game, .summary = {.most = MOST_SINGLES, .counts = is_single},
                                 .changes = {.most = MOST_CHANGES, .stops = true}};
    struct counts compared =
        input_ask(input, (struct query){dunelog_diff, .options = CHANGED_BY, .option = "summary",
                                        .sheet = &change.summary});
    input_ask(input, (struct query){dunelog_diff, .options = CHANGED_BY, .quiet = true,
                                    .sheet = &change.changes});
    if (game && input->status == DUNELOG_OK) {
        input_ask(input, (struct query){dunelog_log, .option = "plain", .sheet = &change.log});
        change.axis = find_axis(input, &change.log, game);
        change.before = find_worlds(input, side_query(input, "from", NULL));
        change.after = find_worlds(input, side_query(input, "to", "set"));
    }
    if (compared.games > 0 && sheet_find(&change.summary, "item", "total"))
        add_sections(&change, input);
}
