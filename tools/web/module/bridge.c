/* The script calls replay/dunelog.h itself. This adds what it cannot make: the callbacks. */
#include <inttypes.h>

#include "core/base/numbers.h"
#include "tools/render/posts.h"
#include "tools/report/report.h"
#include "tools/web/module/script.h"

/* Gives the request its callbacks, and forgets the last one's rows. */
DUNELOG_API void bridge_listen(dunelog_request *request);

/* The rows since then, as JSON objects that each end in a comma; NULL if memory ran out. */
DUNELOG_API const char *bridge_rows(void);

/* As report_make, with the page as output. */
DUNELOG_API int bridge_report(dunelog *ledger, const struct report_target *targets,
                              size_t target_count, const struct report_option *options,
                              size_t option_count);

/* As post_markdown, with the post as output. */
DUNELOG_API int bridge_markdown(dunelog_request *request, const char *operation);

static struct buffer rows;

static void add_string(const char *text)
{
    buffer_add_byte(&rows, '"');
    for (const char *at = text;; at++) {
        if ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\')
            continue;
        buffer_add(&rows, text, (size_t)(at - text));
        if (*at == '\0')
            break;
        buffer_format(&rows, "\\u%04x", *at);
        text = at + 1;
    }
    buffer_add_byte(&rows, '"');
}

static void add_list(const dunelog_row *row, const char *column)
{
    const char *item = NULL;
    buffer_add_byte(&rows, '[');
    for (size_t i = 0; (item = dunelog_row_item(row, column, i)) != NULL; i++) {
        buffer_add_text(&rows, i > 0 ? "," : "");
        add_string(item);
    }
    buffer_add_byte(&rows, ']');
}

static int take_row(void *context, const dunelog_row *row)
{
    (void)context;
    const char *column = NULL;
    for (size_t i = 0; (column = dunelog_row_column(row, i)) != NULL; i++) {
        int64_t number = 0;
        const char *text = NULL;
        int type = dunelog_row_at(row, i, &number, &text);
        buffer_add_byte(&rows, i == 0 ? '{' : ',');
        add_string(column);
        buffer_add_byte(&rows, ':');
        if (type == DUNELOG_TEXT)
            add_string(text);
        else if (type == DUNELOG_NUMBER)
            buffer_format(&rows, "%" PRId64, number);
        else if (type == DUNELOG_AND_A_HALF)
            buffer_add_text(&rows, half_text(number).text);
        else if (type == DUNELOG_BOOLEAN)
            buffer_add_text(&rows, number ? "true" : "false");
        else if (type == DUNELOG_LIST)
            add_list(row, column);
        else
            buffer_add_text(&rows, "null");
    }
    buffer_add_text(&rows, "},");
    return rows.failed;
}

static int take_output(void *context, const void *bytes, size_t size)
{
    (void)context;
    script_output(bytes, size);
    return 0;
}

static void take_problem(void *context, int status, const char *message)
{
    (void)context;
    script_problem(status, message);
}

static int take_progress(void *context, uint64_t done, uint64_t total)
{
    (void)context;
    script_progress((double)done, (double)total);
    return 0;
}

void bridge_listen(dunelog_request *request)
{
    buffer_free(&rows);
    dunelog_request_on_row(request, take_row, NULL);
    dunelog_request_on_output(request, take_output, NULL);
    dunelog_request_on_problem(request, take_problem, NULL);
    dunelog_request_on_progress(request, take_progress, NULL);
}

const char *bridge_rows(void)
{
    const char *text = buffer_text(&rows);
    return rows.failed ? NULL : text;
}

int bridge_report(dunelog *ledger, const struct report_target *targets, size_t target_count,
                  const struct report_option *options, size_t option_count)
{
    struct report report = {.ledger = ledger,
                            .targets = targets,
                            .target_count = target_count,
                            .options = options,
                            .option_count = option_count,
                            .on_problem = take_problem,
                            .on_progress = take_progress};
    struct buffer page = {0};
    int status = report_make(&report, &page);
    if (page.size > 0)
        script_output(page.bytes, page.size);
    buffer_free(&page);
    return status;
}

int bridge_markdown(dunelog_request *request, const char *operation)
{
    struct buffer post = {0};
    int status = post_markdown(request, operation, &post);
    if (post.size > 0 && !post.failed)
        script_output(post.bytes, post.size);
    buffer_free(&post);
    return status;
}
