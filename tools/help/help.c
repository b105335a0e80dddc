#include "tools/help/help.h"

#include <stdio.h>
#include <string.h>

#include "tools/render/text.h"

enum { COMMAND_WIDTH = 13, OPTION_WIDTH = 23, LEAD_BYTES = 64 };

const char *const group_titles[GROUP_COUNT] = {
    [GROUP_JUDGE] = "Judge a game",     [GROUP_RECORD] = "Record and read logs",
    [GROUP_RULES] = "Change the rules", [GROUP_ARCHIVE] = "Keep an archive",
    [GROUP_HELP] = "Get started",
};

const char help_tagline[] = "the referee's ledger for Dune with Homeworlds";

const char help_targets[] =
    "A TARGET is a stored game's id, a file, a folder of files, or - for standard input. Files are "
    "read as they are, with no import. A stored id wins over a file's name; ./ forces the path.";

const char *const exit_meanings[DUNELOG_FAILED + 1] = {
    [DUNELOG_OK] = "Done, and nothing is wrong.",
    [DUNELOG_FOUND] = "A fault, a difference or a mismatch was found.",
    [DUNELOG_BAD_INPUT] = "Bad usage or bad input.",
    [DUNELOG_FAILED] = "The store or the system failed.",
};

struct option_title option_title(const struct cli_option *option)
{
    struct option_title title;
    char letter[] = {'-', option->letter, ',', ' ', '\0'};
    snprintf(title.text, sizeof title.text, "%s--%s%s%s", option->letter ? letter : "",
             option->name, option->value ? " " : "", option->value ? option->value : "");
    return title;
}

static void print_section(const char *title)
{
    cli_blank_line();
    cli_line(STYLE_BOLD, "%s:", title);
}

static void print_entry(const char *name, int width, const char *text)
{
    char lead[LEAD_BYTES];
    snprintf(lead, sizeof lead, "  %-*s", width, name);
    cli_paragraph(STYLE_PLAIN, lead, "%s", text);
}

static void print_options(const struct command *command)
{
    print_section("Options");
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (command_takes(command, option))
            print_entry(option_title(option).text, OPTION_WIDTH, option->help);
    }
}

static void print_examples(const char *lines)
{
    print_section(strchr(lines, '\n') ? "Examples" : "Example");
    for (size_t size = 0; (size = text_next(&lines, size, "\n")) > 0;)
        cli_line(STYLE_PLAIN, "  %.*s", (int)size, lines);
}

static void print_overview(void)
{
    cli_line(STYLE_PLAIN, "dunelog: %s", help_tagline);
    cli_blank_line();
    cli_line(STYLE_PLAIN, "Usage: dunelog COMMAND [ARGUMENT...] [OPTION...]");
    for (int group = 0; group < GROUP_COUNT; group++) {
        print_section(group_titles[group]);
        for (const struct command *const *command = commands; *command; command++) {
            if ((int)(*command)->group == group)
                print_entry((*command)->name, COMMAND_WIDTH, (*command)->summary);
        }
    }
    print_options(NULL);
    print_section("Exit codes");
    for (int code = 0; code <= DUNELOG_FAILED; code++)
        cli_line(STYLE_PLAIN, "  %d  %s", code, exit_meanings[code]);
    print_examples("dunelog example dispute > table7.dune\ndunelog audit table7.dune\n"
                   "dunelog audit --help");
}

static void print_usage(const struct command *command)
{
    const char *forms = command->usage;
    const char *lead = "Usage:";
    if (!*forms)
        cli_line(STYLE_PLAIN, "%s dunelog %s [OPTION...]", lead, command->name);
    for (size_t size = 0; (size = text_next(&forms, size, "\n")) > 0; lead = "   or:")
        cli_line(STYLE_PLAIN, "%s dunelog %s %.*s [OPTION...]", lead, command->name, (int)size,
                 forms);
}

void help_print(const struct command *command)
{
    if (!command) {
        print_overview();
        return;
    }
    print_usage(command);
    cli_blank_line();
    cli_paragraph(STYLE_PLAIN, "", "%s.", command->summary);
    const char *details = command->details;
    for (size_t size = 0; (size = text_next(&details, size, "\n")) > 0;) {
        cli_blank_line();
        cli_paragraph(STYLE_PLAIN, "", "%.*s", (int)size, details);
    }
    if (strstr(command->usage, "TARGET")) {
        cli_blank_line();
        cli_paragraph(STYLE_PLAIN, "", "%s", help_targets);
    }
    print_options(command);
    print_examples(command->example);
}
