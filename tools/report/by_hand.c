/* What moderators did by hand, and the log's notes, in the sentences of `replay`. */
#include "tools/render/row.h"
#include "tools/report/sections.h"

enum { MOST_TOLD = 500 };

static int keep_told(void *context, const dunelog_row *row)
{
    bool is_wanted = dunelog_row_number(row, "by_hand") || row_is(row, "kind", "note");
    return is_wanted ? sheet_add(context, row) : 0;
}

struct sheet find_by_hand(struct report_input *input)
{
    struct sheet told = {.most = MOST_TOLD, .memory = &input->memory};
    input_ask(input, (struct query){dunelog_replay, .options = JUDGED_BY, .on_row = keep_told,
                                    .context = &told});
    if (told.failed)
        input_fail(input, DUNELOG_FAILED, "out of memory");
    return told;
}

void add_by_hand(struct buffer *page, const struct sheet *told)
{
    html(page, "<section id=\"by-hand\">\n<h2>By hand</h2>\n");
    if (told->count == 0) {
        html(page,
             "<p>The log has no edit, correction, ruling, exemption or note.</p>\n</section>\n");
        return;
    }
    html(page,
         "<p class=\"about\">Edits, corrections, rulings, exemptions and notes. In a log from "
         "another program, an edit or a note also stands for what its file does not prove.");
    if (told->offered > told->count)
        html(page, " These are the first %zu of %zu.", told->count, told->offered);
    html(page, "</p>\n<div class=\"scroll tall boxed\" tabindex=\"0\"><table "
               "class=\"told\">\n<thead><tr><th scope=\"col\">When"
               "</th><th scope=\"col\">What</th></tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < told->count; i++) {
        record row = told->records[i];
        html(page, "<tr><th scope=\"row\">");
        if (cell_has(row, "phase"))
            html(page, "Turn %" PRId64 ", %s", cell_number(row, "turn"),
                 dunelog_title(cell_text(row, "phase")));
        else
            html(page, "Setup");
        html(page, "</th><td>%s <small>", cell_text(row, "text"));
        add_event_link(page, cell_number(row, "seq"));
        html(page, "</small></td></tr>\n");
    }
    html(page, "</tbody></table></div>\n</section>\n");
}
