#include "tools/render/audit_print.h"

#include <inttypes.h>
#include <stdio.h>

#include "tools/render/explanation.h"

static void add_count(struct summary *summary, const char *before, int64_t number, const char *what,
                      bool takes_plural)
{
    size_t used = strlen(summary->text);
    snprintf(summary->text + used, sizeof summary->text - used, "%s%" PRId64 " %s%s", before,
             number, what, takes_plural && number != 1 ? "s" : "");
}

static void add_if_any(struct summary *summary, const dunelog_request *request, const char *count,
                       const char *what)
{
    if (dunelog_request_count(request, count) > 0)
        add_count(summary, ", ", dunelog_request_count(request, count), what, false);
}

struct summary audit_summary(const dunelog_request *request, bool has_baseline, bool needs_end)
{
    struct summary summary = {""};
    add_count(&summary, "", dunelog_request_count(request, "games"), "game", true);
    add_count(&summary, ": ", dunelog_request_count(request, "compared"), "ruling", true);
    add_count(&summary, " compared, ", dunelog_request_count(request, "not_recorded"),
              "not recorded", false);
    add_count(&summary, "; ", dunelog_request_count(request, "faults"),
              has_baseline ? "new fault" : "fault", true);
    add_if_any(&summary, request, "unresolved", "unresolved");
    add_if_any(&summary, request, "known", "in the baseline");
    add_if_any(&summary, request, "changed", "of them changed");
    add_if_any(&summary, request, "unchecked", "not checked");
    if (needs_end)
        add_if_any(&summary, request, "unfinished", "unfinished");
    add_if_any(&summary, request, "refused", "not audited");
    text_join(summary.text, sizeof summary.text, "", ".");
    return summary;
}

struct summary findings_summary(const dunelog_request *request)
{
    struct summary summary = {""};
    add_count(&summary, "", dunelog_request_count(request, "faults"), "fault", true);
    add_if_any(&summary, request, "unresolved", "unresolved");
    add_if_any(&summary, request, "unchecked", "not checked");
    text_join(summary.text, sizeof summary.text, "", ".");
    return summary;
}

/* The runner decodes these and no others. A property also ends at a comma or a colon. */
static void add_escaped(struct buffer *out, const char *text, bool is_property)
{
    for (; *text; text++) {
        if (strchr(is_property ? "%\r\n:," : "%\r\n", *text))
            buffer_format(out, "%%%02X", *text);
        else
            buffer_add_byte(out, *text);
    }
}

static void add_place(struct buffer *out, const char *file, uint64_t line, uint64_t column)
{
    if (!file)
        return;
    buffer_add_text(out, "file=");
    add_escaped(out, strncmp(file, "./", 2) == 0 ? file + 2 : file, true);
    buffer_add_byte(out, ',');
    if (line > 0)
        buffer_format(out, "line=%" PRIu64 ",", line);
    if (column > 0)
        buffer_format(out, "col=%" PRIu64 ",", column);
}

void problem_annotation(struct buffer *out, const dunelog_request *request, const char *message)
{
    uint64_t line = 0;
    uint64_t column = 0;
    const char *file = dunelog_request_problem_place(request, &line, &column);
    buffer_add_text(out, "::error ");
    add_place(out, file, line, column);
    buffer_add_text(out, "title=Not audited::");
    add_escaped(out, message, false);
}

void audit_annotation(struct buffer *out, const dunelog_row *row)
{
    int64_t line = dunelog_row_type(row, "line") ? dunelog_row_number(row, "line") : 0;
    buffer_add_text(out, row_is(row, "verdict", "unresolved") ? "::warning " : "::error ");
    add_place(out, dunelog_row_text(row, "file"), (uint64_t)line, 0);
    buffer_format(out, "title=%s::%s", dunelog_row_text(row, "rule"), verdict_label(row));
    add_escaped(out, dunelog_row_text(row, "message"), false);
    buffer_add_text(out, " (");
    add_escaped(out, dunelog_row_text(row, "game"), false);
    buffer_format(out, ", turn %" PRId64 ", event %" PRId64 ")", dunelog_row_number(row, "turn"),
                  dunelog_row_number(row, "seq"));
}
