/* What commands print besides rows: prose, summaries and errors. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "core/base/memory.h"
#include "tools/cli/cli.h"
#include "tools/render/explanation.h"
#include "tools/render/markdown.h"
#include "tools/render/output.h"
#include "tools/render/render.h"
#include "tools/render/text.h"

enum { MESSAGE_BYTES = 2048 };

static bool in_markdown;

void cli_start_markdown(void)
{
    in_markdown = true;
}

static void put_markdown(struct passage passage, const char *text)
{
    static struct markdown markdown;
    markdown_put(&markdown, passage, text);
    if (markdown.text.failed)
        output_fail(ENOMEM);
    else if (markdown.text.size > 0)
        output_bytes(markdown.text.bytes, markdown.text.size);
    buffer_free(&markdown.text);
}

static void put_passage(void *context, struct passage passage, const char *text)
{
    (void)context;
    table_flush();
    if (!text) {
        output_fail(ENOMEM);
    } else if (in_markdown) {
        put_markdown(passage, text);
    } else if (passage.kind == PASSAGE_PARAGRAPH) {
        output_shown(STYLE_PLAIN, passage.lead, strlen(passage.lead));
        output_wrapped(passage.style, text_width(passage.lead), text);
    } else {
        output_shown(passage.style, text, strlen(text));
        output_raw(passage.kind == PASSAGE_LINE ? "\n" : "");
    }
}

const struct prose cli_prose = {put_passage, NULL};

void cli_print_explanation(struct cli *cli, const dunelog_row *row)
{
    static struct explanation told = {.to = &cli_prose};
    (void)cli;
    print_explanation(&told, row);
}

void cli_write(const void *bytes, size_t size)
{
    table_flush();
    output_bytes(bytes, size);
}

void cli_summary(const struct cli *cli, const char *format, ...)
{
    static bool set_apart;
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_list(&arena, format, arguments);
    va_end(arguments);
    table_flush();
    if (!text) {
        output_fail(ENOMEM);
    } else if (cli->format == FORMAT_MARKDOWN) {
        if (dunelog_request_count(cli->request, "rows") > 0)
            cli_blank_line();
        cli_line(STYLE_PLAIN, "%s", text);
    } else if (cli->format != FORMAT_TABLE) {
        output_message(STYLE_PLAIN, "", text);
    } else {
        if (table_has_rows() && !set_apart)
            output_byte('\n');
        set_apart = true;
        /* Never wrapped, so that the last line is all of it. */
        output_shown(STYLE_PLAIN, text, strlen(text));
        output_byte('\n');
    }
    arena_free(&arena);
}

struct counted cli_counted(const struct cli *cli, const char *count, const char *noun)
{
    struct counted counted;
    int64_t number = dunelog_request_count(cli->request, count);
    snprintf(counted.text, sizeof counted.text, "%" PRId64 " %s%s", number, noun,
             number == 1 ? "" : "s");
    return counted;
}

struct counted cli_if_any(const struct cli *cli, const char *count, const char *what)
{
    struct counted part = {""};
    int64_t number = dunelog_request_count(cli->request, count);
    if (number > 0)
        snprintf(part.text, sizeof part.text, ", %" PRId64 " %s", number, what);
    return part;
}

/* This allocates nothing, as the error may be that memory ran out. */
static void say_error(const char *format, va_list arguments)
{
    char message[MESSAGE_BYTES];
    vsnprintf(message, sizeof message, format, arguments);
    table_flush();
    output_message(STYLE_BAD, "dunelog: ", message);
}

int cli_error(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say_error(format, arguments);
    va_end(arguments);
    return status;
}

int cli_usage_error(const struct cli *cli, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say_error(format, arguments);
    va_end(arguments);
    char hint[MESSAGE_BYTES];
    snprintf(hint, sizeof hint, "See `dunelog %s%s--help`.", cli->command ? cli->command->name : "",
             cli->command ? " " : "");
    output_message(STYLE_PLAIN, "", hint);
    return DUNELOG_BAD_INPUT;
}

int cli_choose(const char *what, const char *typed, const char *const *choices)
{
    char list[MESSAGE_BYTES] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(typed, choices[i]) == 0)
            return i;
        text_join(list, sizeof list, choices[i + 1] ? ", " : " or ", choices[i]);
    }
    const char *nearest = dunelog_nearest(typed, choices);
    if (nearest)
        cli_error(DUNELOG_BAD_INPUT, "unknown %s `%.80s`; did you mean `%s`?", what, typed,
                  nearest);
    else
        cli_error(DUNELOG_BAD_INPUT, "unknown %s `%.80s`; expected %s", what, typed, list);
    return -1;
}
