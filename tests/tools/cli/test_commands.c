/* The commands and the option table agree with each other, the library and the manual. */
#include <stdio.h>

#include "projections/views/views.h"
#include "tests/support/test.h"
#include "tools/help/help.h"
#include "tools/render/text.h"

static bool is_key(const char *word)
{
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (strcmp(word, option->name) == 0)
            return true;
    }
    return strcmp(word, DUNELOG_OPTION_FLAGS) == 0;
}

/* Each command has a summary that fits the list, an example of itself, and only known options. */
TEST(commands_describe_themselves)
{
    for (const struct command *const *each = commands; *each; each++) {
        const struct command *command = *each;
        const char *keys = command->options;
        EXPECT(strlen(command->summary) <= 60, "%s: the summary is too long", command->name);
        EXPECT(strstr(command->example, command->name), "%s: no example", command->name);
        EXPECT(!!command->run + !!command->operation + !!command->operation_on == 1,
               "%s: run or operation?", command->name);
        for (size_t size = 0; (size = text_next(&keys, size, " ")) > 0;)
            EXPECT(is_key(test_format("%.*s", (int)size, keys)), "%s: %s", command->name, keys);
    }
}

/* Some command takes each option. */
TEST(options_are_taken)
{
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        bool taken = false;
        for (const struct command *const *command = commands; *command; command++)
            taken |= command_takes(*command, option);
        EXPECT(taken, "no command takes --%s", option->name);
    }
}

static const char *manual_page(void)
{
    return test_read(TEST_ROOT "/docs/commands.md", NULL);
}

/* The manual's table of options is the option table, row for row, with the commands of each. */
TEST(manual_has_the_options)
{
    const char *table = "| option | commands | meaning |\n|---|---|---|\n";
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        const char *takers = option->general ? " all" : "";
        for (const struct command *const *each = commands; *each && !option->general; each++) {
            if (command_takes(*each, option))
                takers = test_format("%s `%s`", takers, (*each)->name);
        }
        table = test_format("%s| `%s` |%s | %s |\n", table, option_title(option).text, takers,
                            option->help);
    }
    if (!strstr(manual_page(), test_format("%s\n", table))) {
        fputs(table, stderr);
        ck_abort_msg("docs/commands.md should have the table above");
    }
}

/* The manual has a row for each command. */
TEST(manual_has_the_commands)
{
    const char *page = manual_page();
    for (const struct command *const *command = commands; *command; command++) {
        const char *row = test_format("\n| `%s", (*command)->name);
        EXPECT(strstr(page, test_format("%s ", row)) || strstr(page, test_format("%s`", row)),
               "docs/commands.md has no row for %s", (*command)->name);
    }
}

/* The manual gives each view's columns in their order. */
TEST_LOOP(manual_has_the_columns, VIEW_COUNT)
{
    const char *row = test_format("\n| `%s` |", views[_i].name);
    for (size_t i = 0; i < views[_i].column_count; i++) {
        if (!(views[_i].columns[i].flags & COLUMN_HIDDEN))
            row = test_format("%s `%s`", row, views[_i].columns[i].name);
    }
    EXPECT(strstr(manual_page(), test_format("%s |", row)), "docs/commands.md lacks:%s", row);
}

TEST(help_names_each_view_that_is_shown)
{
    extern const struct command command_show;
    FOR_EACH_BIT (view, SHOWN_VIEWS)
        EXPECT(strstr(command_show.details, views[view].name), "show's help lacks `%s`",
               views[view].name);
}
