/* Options may stand anywhere, so they are all read before it is known which command they are for.
 * getopt_long would take any unique prefix; that is refused, or a new option could break a script.
 */
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "tools/cli/options.h"

enum { WORD = 1, FIRST_LONG_CODE = 256, MOST_COMMANDS = 64 };

const struct command *command_find(const char *name)
{
    const char *names[MOST_COMMANDS + 1] = {0};
    for (size_t i = 0; i < MOST_COMMANDS && commands[i]; i++)
        names[i] = commands[i]->name;
    int index = cli_choose("command", name, names);
    return index < 0 ? NULL : commands[index];
}

/* The command's option of that name; with no command, the first of that name. */
static const struct cli_option *option_named(const struct command *command, const char *name)
{
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (strcmp(option->name, name) == 0 && (!command || command_takes(command, option)))
            return option;
    }
    return NULL;
}

static int refuse_option(const struct cli *cli, const char *typed)
{
    char name[LONGEST_NAME];
    int size = (int)strcspn(typed, "=");
    int dashes = (int)strspn(typed, "-");
    snprintf(name, sizeof name, "%.*s", size - dashes, typed + dashes);

    const char *names[MOST_OPTIONS] = {0};
    size_t count = 0;
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (!cli->command || command_takes(cli->command, option))
            names[count++] = option->name;
    }
    const char *nearest = dunelog_nearest(name, names);
    if (nearest)
        return cli_usage_error(cli, "unknown option `%.*s`; did you mean `--%s`?", size, typed,
                               nearest);
    return cli_usage_error(cli, "unknown option `%.*s`", size, typed);
}

static const struct cli_option *option_of_code(int code)
{
    if (code >= FIRST_LONG_CODE)
        return &cli_options()[code - FIRST_LONG_CODE];
    for (const struct cli_option *option = cli_options(); option->name && code != 0; option++) {
        if (option->letter == code)
            return option;
    }
    return NULL;
}

static bool is_abbreviated(const struct cli_option *option, const char *typed)
{
    return typed[1] == '-' && strcspn(typed + 2, "=") != strlen(option->name);
}

/* `typed` is the argument in which getopt_long found `code`. */
static int take_option(struct cli *cli, int code, const char *typed)
{
    bool refused = code == '?' || code == ':';
    const struct cli_option *option = option_of_code(refused ? optopt : code);
    if (!option || is_abbreviated(option, typed))
        return refuse_option(cli, typed);
    if (code == '?')
        return cli_usage_error(cli, "--%s takes no value", option->name);
    bool took_an_option =
        !refused && optarg && !strchr(typed, '=') && strncmp(optarg, "--", 2) == 0;
    if (refused || took_an_option || (optarg && *optarg == '\0'))
        return cli_usage_error(cli, "--%s needs a value: --%s %s", option->name, option->name,
                               option->value);
    cli->options[cli->option_count++] = (struct given_option){option, optarg};
    return DUNELOG_OK;
}

static int take_word(struct cli *cli, char *word)
{
    if (cli->command)
        cli->words[cli->word_count++] = word;
    else
        cli->command = command_find(word);
    return cli->command ? DUNELOG_OK : DUNELOG_BAD_INPUT;
}

static void describe_options(struct option *longs, char *letters)
{
    letters = stpcpy(letters, "-:"); /* words come in order, and nothing is printed */
    for (int i = 0; cli_options()[i].name; i++) {
        const struct cli_option *option = &cli_options()[i];
        longs[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                   NULL, FIRST_LONG_CODE + i};
        if (option->letter)
            letters += sprintf(letters, "%c%s", option->letter, option->value ? ":" : "");
    }
}

static int match_options_to_command(struct cli *cli)
{
    for (int i = 0; i < cli->option_count && cli->command; i++) {
        const char *name = cli->options[i].option->name;
        cli->options[i].option = option_named(cli->command, name);
        if (!cli->options[i].option)
            return cli_usage_error(cli, "`%s` does not take --%s", cli->command->name, name);
    }
    return DUNELOG_OK;
}

int arguments_read(struct cli *cli, int count, char **arguments)
{
    struct option longs[MOST_OPTIONS] = {0};
    char letters[2 * MOST_OPTIONS + 1];
    describe_options(longs, letters);
    int status = DUNELOG_OK;
    while (status == DUNELOG_OK) {
        const char *typed = optind < count ? arguments[optind] : "";
        int code = getopt_long(count, arguments, letters, longs, NULL);
        if (code == -1)
            break;
        status = code == WORD ? take_word(cli, optarg) : take_option(cli, code, typed);
    }
    for (int i = optind; i < count && status == DUNELOG_OK; i++)
        status = take_word(cli, arguments[i]);
    return status == DUNELOG_OK ? match_options_to_command(cli) : status;
}
