#include "tools/cli/options.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "tools/render/text.h"

/* What only the command line has. An entry with no help places the library's option of its name. */
static const struct cli_option additions[] = {
    {"format", "FORMAT",
     "How rows are printed: table, jsonl or csv; for some commands, markdown or github.",
     "table jsonl csv markdown github", .own = true},
    {DUNELOG_OPTION_FORMAT, .twin = true},
    {"output", "FILE", "The file to write.", .letter = 'o', .own = true},
    {"store", "DIR", "The store; by default $DUNELOG_STORE, else ./dunelog.store.", .general = true,
     .own = true},
    {DUNELOG_OPTION_JOBS, .letter = 'j', .general = true},
    {"help", NULL, "Describe the command, with an example.", .letter = 'h', .general = true,
     .own = true},
    {"version", NULL, "Print the version.", .general = true, .own = true},
};
enum { ADDITIONS = sizeof additions / sizeof *additions };

const struct cli_option *cli_options(void)
{
    static struct cli_option options[MOST_OPTIONS];
    if (options->name)
        return options;
    struct cli_option last[ADDITIONS];
    memcpy(last, additions, sizeof last);
    size_t count = 0;
    const dunelog_option *known = NULL;
    for (size_t i = 0; (known = dunelog_option_at(i)); i++) {
        if (strcmp(known->name, DUNELOG_OPTION_FLAGS) == 0)
            continue; /* the frame always sets it */
        size_t at = 0;
        while (at < ADDITIONS && (last[at].own || strcmp(last[at].name, known->name) != 0))
            at++;
        struct cli_option *option = at < ADDITIONS ? &last[at] : &options[count++];
        assert(count + ADDITIONS < MOST_OPTIONS);
        option->name = known->name;
        option->value = known->value;
        option->help = known->help;
        option->choices = known->choices;
    }
    memcpy(options + count, last, sizeof last);
    return options;
}

bool command_takes(const struct command *command, const struct cli_option *option)
{
    if (option->general || !command)
        return option->general;
    bool takes = !option->twin && text_has_word(command->options, option->name);
    const char *calls = command->calls ? command->calls : command->name;
    for (size_t size = 0; !option->own && (size = text_next(&calls, size, " ")) > 0;) {
        char operation[LONGEST_NAME];
        snprintf(operation, sizeof operation, "%.*s", (int)size, calls);
        takes |= dunelog_takes(operation, option->name) != 0;
    }
    return takes;
}
