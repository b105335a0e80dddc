/* The man page, in roff. */
#include "tools/help/help.h"
#include "tools/render/output.h"
#include "tools/render/text.h"

static void put_escaped(const char *text, size_t size)
{
    if (size > 0 && (*text == '.' || *text == '\''))
        output_raw("\\&");
    for (size_t i = 0; i < size; i++) {
        const char *special = strchr("-\\'`", text[i]);
        if (!special)
            output_byte(text[i]);
        else if (*special == '-' || *special == '\\')
            output_raw(*special == '-' ? "\\-" : "\\e");
        else
            output_raw(*special == '`' ? "\\(ga" : "\\(aq");
    }
}

static void put_text(const char *before, const char *text, const char *after)
{
    output_raw(before);
    put_escaped(text, strlen(text));
    output_raw(after);
}

static void put_lines(const char *before, const char *lines, const char *after)
{
    for (size_t size = 0; (size = text_next(&lines, size, "\n")) > 0;) {
        output_raw(before);
        put_escaped(lines, size);
        output_raw(after);
    }
}

static void put_option(const struct cli_option *option)
{
    put_text(".TP\n\\fB", option_title(option).text, "\\fR\n");
    put_text("", option->help, "\n");
}

static void put_command(const struct command *command)
{
    put_text(".SS ", command->name, "\n.nf\n");
    const char *forms = command->usage;
    for (size_t size = 0; (size = text_next(&forms, size, "\n")) > 0;) {
        put_text("\\fBdunelog ", command->name, "\\fR ");
        put_escaped(forms, size);
        output_byte('\n');
    }
    put_text(".fi\n.PP\n", command->summary, ".\n");
    put_lines(".PP\n", command->details, "\n");
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (!option->general && command_takes(command, option))
            put_option(option);
    }
    output_raw(".PP\n.RS\n.EX\n");
    put_lines("$ ", command->example, "\n");
    output_raw(".EE\n.RE\n");
}

void manual_print(void)
{
    put_text(".TH DUNELOG 1 \"\" \"dunelog ", dunelog_version(),
             "\" \"User Commands\"\n.nh\n.ad l\n");
    put_text(".SH NAME\ndunelog \\- ", help_tagline, "\n");
    output_raw(
        ".SH SYNOPSIS\n\\fBdunelog\\fR COMMAND [ARGUMENT...] [OPTION...]\n"
        ".SH DESCRIPTION\n"
        "dunelog keeps each game as a log of events, works out from the facts who occupies "
        "each homeworld, who is paid and what may be revived, and holds the recorded rulings "
        "against that. Results go to standard output, and errors to standard error.\n");
    put_text(".PP\n", help_targets, "\n");
    output_raw(".SH OPTIONS\nEvery command takes these. Options may stand anywhere.\n");
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (option->general)
            put_option(option);
    }
    output_raw(".SH COMMANDS\n");
    for (const struct command *const *command = commands; *command; command++)
        put_command(*command);
    output_raw(".SH EXIT STATUS\nOf several, the highest applies.\n");
    for (int code = 0; code <= DUNELOG_FAILED; code++) {
        cli_line(STYLE_PLAIN, ".IP %d", code);
        put_text("", exit_meanings[code], "\n");
    }
    output_raw(".SH ENVIRONMENT\n"
               ".IP DUNELOG_STORE\nThe store, unless \\-\\-store names one.\n"
               ".IP NO_COLOR\nUnless empty, turns colour off.\n"
               ".IP COLUMNS\nThe width of tables, in place of the terminal\\(aqs.\n"
               ".SH NOTES\n"
               "An unofficial fan tool, with no tie to Gale Force Nine or the owners of Dune.\n");
}
