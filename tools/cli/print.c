/* What commands print besides rows: prose, summaries and errors. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/render/output.h"
#include "tools/render/render.h"
#include "tools/render/text.h"

enum { MESSAGE_BYTES = 2048 };

/* Declares `text`, to be freed, from the function's `format` and what follows it. */
#define FORMAT_ARGUMENTS(text)                                                                     \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    char *(text) = output_format(format, arguments);                                               \
    va_end(arguments)

void cli_end_table(void)
{
    table_flush();
}

static void print_and_free(enum style style, char *text)
{
    table_flush();
    if (text)
        output_shown(style, text, strlen(text));
    free(text);
}

void cli_print(enum style style, const char *format, ...)
{
    FORMAT_ARGUMENTS(text);
    print_and_free(style, text);
}

void cli_line(enum style style, const char *format, ...)
{
    FORMAT_ARGUMENTS(text);
    print_and_free(style, text);
    output_byte('\n');
}

void cli_blank_line(void)
{
    cli_write("\n", 1);
}

void cli_paragraph(enum style style, const char *lead, const char *format, ...)
{
    FORMAT_ARGUMENTS(text);
    table_flush();
    output_shown(STYLE_PLAIN, lead, strlen(lead));
    output_wrapped(style, text_width(lead), text ? text : "");
    free(text);
}

void cli_write(const void *bytes, size_t size)
{
    table_flush();
    output_bytes(bytes, size);
}

void cli_summary(const struct cli *cli, const char *format, ...)
{
    static bool set_apart;
    FORMAT_ARGUMENTS(text);
    table_flush();
    if (text && cli->format != FORMAT_TABLE) {
        output_message(STYLE_PLAIN, "", text);
    } else if (text) {
        if (table_has_rows() && !set_apart)
            output_byte('\n');
        set_apart = true;
        output_wrapped(STYLE_PLAIN, 0, text);
    }
    free(text);
}

struct counted cli_counted(const struct cli *cli, const char *count, const char *noun)
{
    struct counted counted;
    int64_t number = dunelog_request_count(cli->request, count);
    snprintf(counted.text, sizeof counted.text, "%" PRId64 " %s%s", number, noun,
             number == 1 ? "" : "s");
    return counted;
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
        const char *separator = choices[i + 1] ? ", " : " or ";
        size_t size = strlen(list);
        snprintf(list + size, sizeof list - size, "%s%s", i > 0 ? separator : "", choices[i]);
    }
    const char *nearest = dunelog_nearest(typed, choices);
    if (nearest)
        cli_error(DUNELOG_BAD_INPUT, "unknown %s `%.80s`; did you mean `%s`?", what, typed,
                  nearest);
    else
        cli_error(DUNELOG_BAD_INPUT, "unknown %s `%.80s`; expected %s", what, typed, list);
    return -1;
}
