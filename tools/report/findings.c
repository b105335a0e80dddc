/* Findings with their explanations, from the rows of `explain`. */
#include "tools/render/explanation.h"
#include "tools/report/sections.h"

enum { MOST_EXPLAINED = 200, MOST_LINKED = 5 };

static bool opens_explanation(const dunelog_row *row)
{
    return row_is(row, "kind", "verdict");
}

struct sheet find_findings(struct report_input *input, struct counts audit)
{
    struct sheet findings = {.most = MOST_EXPLAINED, .counts = opens_explanation, .stops = true};
    if (audit.faults + audit.unresolved > 0)
        input_ask(input, (struct query){dunelog_explain, .options = JUDGED_BY, .option = "findings",
                                        .quiet = true, .sheet = &findings});
    return findings;
}

static void add_tag(struct buffer *page, record row)
{
    if (cell_has(row, "verdict"))
        html(page, "<b class=\"tag %s\">%s</b> ", cell_text(row, "verdict"),
             cell_text(row, "verdict"));
}

static void add_moment(struct buffer *page, record row, bool has_log)
{
    if (!has_log)
        html(page, "<code>%s</code>, ", cell_text(row, "game"));
    html(page, "turn&nbsp;%" PRId64 "%s%s", cell_number(row, "turn"),
         cell_has(row, "phase") ? ", " : "", dunelog_title(cell_text(row, "phase")));
}

/* Links the faults, or else what is unresolved, and returns the count so far. */
static size_t add_links(struct buffer *page, const struct sheet *findings, bool has_log,
                        bool faults, size_t linked)
{
    size_t number = 0;
    for (size_t i = 0; i < findings->count; i++) {
        record row = findings->records[i];
        number += cell_is(row, "kind", "verdict");
        if (!cell_has(row, "verdict") || cell_is(row, "kind", "result") ||
            cell_is(row, "verdict", "unresolved") == faults || linked++ >= MOST_LINKED)
            continue;
        html(page, "<li>");
        add_tag(page, row);
        html(page, "<a href=\"#f%zu\">", number);
        html_sentence(page, cell_text(row, "text"));
        html(page, "</a> <small>");
        add_moment(page, row, has_log);
        html(page, "</small></li>\n");
    }
    return linked;
}

void add_finding_links(struct buffer *page, const struct sheet *findings, bool has_log)
{
    if (findings->count == 0)
        return;
    html(page, "<ul class=\"brief\">\n");
    size_t linked = add_links(page, findings, has_log, true, 0);
    if (add_links(page, findings, has_log, false, linked) > MOST_LINKED)
        html(page, "<li><a href=\"#findings\">All the findings</a></li>\n");
    html(page, "</ul>\n");
}

/* An explanation being written. */
struct article {
    struct buffer *page;
    bool has_log;
    const char *rules;
    enum part part;
    int64_t cited; /* the last event that was */
    int steps;
};

static void add_event(struct article *article, record row)
{
    int64_t seq = cell_number(row, "seq");
    if (!cell_has(row, "event") || seq == article->cited)
        return;
    article->cited = seq;
    html(article->page, "<p class=\"event\">");
    if (article->has_log)
        add_event_link(article->page, seq);
    else
        html(article->page, "event&nbsp;%" PRId64, seq);
    html(article->page, " <code>%s</code></p>", cell_text(row, "event"));
}

/* Each part of an explanation is one list. */
static void open_part(struct article *article, enum part part)
{
    if (article->part == part)
        return;
    if (article->part != PART_NONE)
        html(article->page, "</ol>\n");
    if (part == PART_WHY)
        html(article->page, "<h4>%s<code>%s</code></h4>\n", part_heading(part), article->rules);
    else if (part != PART_OPENING)
        html(article->page, "<h4>%s</h4>\n", part_heading(part));
    html(article->page, "<ol>\n");
    article->part = part;
}

static void add_item(struct article *article, record row)
{
    struct buffer *page = article->page;
    bool is_step = cell_is(row, "kind", "fact") || cell_has(row, "authority");
    if (cell_is(row, "kind", "ruleset")) {
        open_part(article, PART_RULESETS);
        if (!leads_group(cell_text(row, "ruleset"), cell_text(row, "group")))
            return;
    } else if (cell_is(row, "kind", "assumed")) {
        open_part(article, PART_ASSUMED);
    } else if (is_step || cell_is(row, "kind", "result")) {
        open_part(article, PART_WHY);
    } else if (article->part == PART_NONE) {
        open_part(article, PART_OPENING);
    }
    if (is_step)
        html(page, "<li value=\"%d\">", ++article->steps);
    else
        html(page, "<li class=\"%s\">", cell_text(row, "kind"));
    add_tag(page, row);
    if (cell_has(row, "group"))
        html(page, "<code>%s</code>: ", cell_text(row, "group"));
    html_sentence(page, cell_text(row, "text"));
    if (cell_has(row, "when"))
        html(page, " <em>Only if %s.</em>", cell_text(row, "when"));
    if (cell_has(row, "authority"))
        html(page, " <small class=\"%s\">%s</small>", cell_text(row, "kind"),
             cell_text(row, "authority"));
    add_event(article, row);
    html(page, "</li>\n");
}

/* Returns the index of the next explanation. */
static size_t add_article(struct article article, const struct sheet *findings, size_t at,
                          size_t number)
{
    struct buffer *page = article.page;
    record row = findings->records[at];
    article.rules = cell_text(row, "ruleset");
    html(page, "<article id=\"f%zu\" class=\"%s\">\n<p class=\"kind\">", number,
         cell_is(row, "verdict", "unresolved") ? "doubt" : "fault");
    add_moment(page, row, article.has_log);
    html(page, " &middot; <code>%s</code></p>\n<h3>", cell_text(row, "rule"));
    add_tag(page, row);
    html_sentence(page, cell_text(row, "text"));
    html(page, "</h3>\n");
    add_event(&article, row);
    while (++at < findings->count && !cell_is(findings->records[at], "kind", "verdict"))
        add_item(&article, findings->records[at]);
    if (article.part != PART_NONE)
        html(page, "</ol>\n");
    html(page, "</article>\n");
    return at;
}

void add_findings(struct buffer *page, const struct sheet *findings, bool has_log)
{
    html(page, "<section id=\"findings\">\n<h2>Findings</h2>\n");
    if (findings->count == 0)
        html(page, "<p>None: of what was checked, no play breaks a rule and no recorded ruling "
                   "differs.</p>\n");
    if (findings->offered > findings->most)
        html(page,
             "<p>These are the first %zu. <code>dunelog explain --findings</code> gives them "
             "all.</p>\n",
             findings->most);
    for (size_t at = 0, number = 1; at < findings->count; number++)
        at = add_article((struct article){page, has_log, .cited = -1}, findings, at, number);
    html(page, "</section>\n");
}
