/* The checks that were skipped, by rule and by what they need. They are counted as they come, so
 * that memory does not grow with the archive. */
#include <string.h>

#include "tools/report/sections.h"

enum { MOST_GAPS = 200, MOST_LINKED = 12 };

struct gap {
    const char *rule, *needs;
    int64_t count;
    int64_t seqs[MOST_LINKED];
};

struct gaps {
    struct report_input *input;
    struct gap items[MOST_GAPS];
    size_t count;
    int64_t left_out;
};

static const char *keep_text(struct report_input *input, const char *text)
{
    size_t size = strlen(text) + 1;
    char *kept = input_allocate(input, size);
    return kept ? memcpy(kept, text, size) : "";
}

static int count_gap(void *context, const dunelog_row *row)
{
    struct gaps *gaps = context;
    const char *rule = dunelog_row_text(row, "rule");
    const char *needs = dunelog_row_text(row, "needs");
    struct gap *gap = gaps->items;
    struct gap *end = gap + gaps->count;
    while (gap < end && (strcmp(gap->rule, rule) != 0 || strcmp(gap->needs, needs) != 0))
        gap++;
    if (gap == gaps->items + MOST_GAPS) {
        gaps->left_out++;
        return 0;
    }
    if (gap == end) {
        *gap = (struct gap){.rule = keep_text(gaps->input, rule),
                            .needs = keep_text(gaps->input, needs)};
        gaps->count++;
    }
    if (gap->count < MOST_LINKED)
        gap->seqs[gap->count] = dunelog_row_number(row, "seq");
    gap->count++;
    return 0;
}

static void add_gap(struct buffer *page, const struct gap *gap, bool has_log)
{
    html(page, "<li><code>%s</code> needs ", gap->rule);
    html_sentence(page, gap->needs);
    html(page, ". <small>");
    html_count(page, gap->count, "time");
    for (int i = 0; has_log && i < gap->count && i < MOST_LINKED; i++) {
        html(page, "%s", i > 0 ? ", " : gap->count > MOST_LINKED ? ", first at " : ", at ");
        add_event_link(page, gap->seqs[i]);
    }
    html(page, "</small></li>\n");
}

void add_unchecked(struct buffer *page, struct report_input *input, struct counts audit,
                   bool has_log)
{
    struct gaps *gaps = audit.unchecked > 0 ? input_allocate(input, sizeof *gaps) : NULL;
    if (!gaps)
        return;
    gaps->input = input;
    input_ask(input, (struct query){NULL, "unchecked", JUDGED_BY, .quiet = true,
                                    .on_row = count_gap, .context = gaps});
    html(page, "<section id=\"unchecked\">\n<h2>Not checked</h2>\n<p class=\"about\">These are "
               "neither faults nor passes. <code>dunelog show unchecked</code> lists each.</p>\n"
               "<ul>\n");
    for (size_t i = 0; i < gaps->count; i++)
        add_gap(page, &gaps->items[i], has_log);
    if (gaps->left_out > 0)
        html(page, "<li>%" PRId64 " more, for other reasons.</li>\n", gaps->left_out);
    html(page, "</ul>\n</section>\n");
}
