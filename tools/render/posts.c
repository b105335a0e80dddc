#include "tools/render/posts.h"

#include <inttypes.h>

#include "tools/render/audit_print.h"
#include "tools/render/diff_print.h"
#include "tools/render/markdown.h"
#include "tools/render/stats_print.h"

struct post post_start(const struct prose *to)
{
    return (struct post){.explanation.to = to, .headings.to = to};
}

static void print_finding(struct retelling *told, const dunelog_row *row)
{
    print_headings(told, row, true);
    prose_print(told->to, STYLE_BOLD, "  %s", verdict_label(row));
    prose_line(told->to, STYLE_PLAIN, "%s (Event %" PRId64 ", %s)",
               dunelog_row_text(row, "message"), dunelog_row_number(row, "seq"),
               dunelog_row_text(row, "rule"));
}

static const char *party(const dunelog_row *row, const char *column)
{
    const char *name = dunelog_row_text(row, column);
    return !name ? "someone" : row_is(row, column, "bank") ? "the bank" : dunelog_title(name);
}

static void print_posting(struct retelling *told, const dunelog_row *row)
{
    const struct prose *to = told->to;
    char digits[NUMBER_BYTES];
    print_headings(told, row, false);
    const char *reason = dunelog_row_text(row, "reason");
    for (size_t size = 0; (size = text_next(&reason, size, "_")) > 0;)
        prose_print(to, STYLE_PLAIN, " %.*s", (int)size, reason);
    prose_print(to, STYLE_PLAIN, ": %s",
                dunelog_row_type(row, "paid") ? row_value_text(row, "paid", digits)
                                              : "an unresolved amount");
    if (dunelog_row_text(row, "from") || !row_is(row, "reason", "opening"))
        prose_print(to, STYLE_PLAIN, " from %s", party(row, "from"));
    prose_print(to, STYLE_PLAIN, " to %s%s%s", party(row, "to"),
                dunelog_row_number(row, "held") ? ", held" : "",
                row_is(row, "status", "provisional") ? ", provisional" : "");
    if (dunelog_row_type(row, "paid") && !dunelog_row_type(row, "due"))
        prose_print(to, STYLE_DOUBT, " (what was due is unresolved)");
    else if (dunelog_row_number(row, "due") != dunelog_row_number(row, "paid"))
        prose_print(to, STYLE_BAD, " (%" PRId64 " due)", dunelog_row_number(row, "due"));
    if (dunelog_row_type(row, "balance"))
        prose_print(to, STYLE_PLAIN, ". Balance %" PRId64, dunelog_row_number(row, "balance"));
    else if (dunelog_row_type(row, "least"))
        prose_print(to, STYLE_PLAIN, ". Balance %" PRId64 " to %s",
                    dunelog_row_number(row, "least"),
                    dunelog_row_type(row, "most") ? row_value_text(row, "most", digits) : "any");
    prose_line(to, STYLE_PLAIN, ".");
}

int post_row(void *context, const dunelog_row *row)
{
    struct post *post = context;
    const char *view = dunelog_row_view(row);
    if (strcmp(view, "audit") == 0)
        print_finding(&post->headings, row);
    else if (strcmp(view, "replay") == 0)
        print_retelling(&post->headings, row);
    else if (strcmp(view, "statement") == 0)
        print_posting(&post->headings, row);
    else if (strcmp(view, "stats") == 0)
        print_stats_item(post->headings.to, row);
    else
        print_explanation(&post->explanation, row);
    return 0;
}

static int run(dunelog_request *request, const char *operation, const struct prose *to)
{
    static const struct {
        const char *name;
        int (*run)(dunelog_request *);
    } operations[] = {{"audit", dunelog_audit},         {"explain", dunelog_explain},
                      {"quote", dunelog_quote},         {"replay", dunelog_replay},
                      {"statement", dunelog_statement}, {"stats", dunelog_stats}};
    if (strcmp(operation, "diff") == 0) {
        TRY(dunelog_request_set(request, DUNELOG_OPTION_SUMMARY, NULL));
        return print_diff_summary(to, request);
    }
    struct post post = post_start(to);
    int status = DUNELOG_BAD_INPUT;
    dunelog_request_on_row(request, post_row, &post);
    for (size_t i = 0; i < LENGTH(operations); i++) {
        if (strcmp(operation, operations[i].name) == 0)
            status = operations[i].run(request);
    }
    dunelog_request_on_row(request, NULL, NULL);
    if (text_has_word("audit replay", operation) && dunelog_request_count(request, "games") > 0) {
        if (dunelog_request_count(request, "rows") > 0)
            prose_blank_line(to);
        struct summary summary = strcmp(operation, "audit") == 0
                                     ? audit_summary(request, false, false)
                                     : findings_summary(request);
        prose_line(to, STYLE_PLAIN, "%s", summary.text);
    }
    return status;
}

int post_markdown(dunelog_request *request, const char *operation, struct buffer *out)
{
    struct markdown markdown = {.text = *out};
    int status = run(request, operation, &(struct prose){markdown_put, &markdown});
    *out = markdown.text;
    return out->failed ? DUNELOG_FAILED : status;
}
