/* The dunelog command. It knows the library only through its public header. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/cli/options.h"
#include "tools/help/help.h"
#include "tools/render/output.h"
#include "tools/render/text.h"

/* Left closed, standard output's number would go to the store's file, and rows be written into it.
 * Each is opened the wrong way round, so that using it still fails. */
static bool fill_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0 &&
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) != descriptor)
            return false;
    }
    return true;
}

static int choose_format(struct cli *cli)
{
    static const char *const formats[FORMAT_COUNT] = {"table", "jsonl", "csv", "markdown",
                                                      "github"};
    const char *typed = cli_option(cli, "format");
    cli->format = cli->command->format;
    if (!typed || !text_has_word(cli->command->options, "format"))
        return DUNELOG_OK;
    const char *offered[FORMAT_COUNT + 1] = {0};
    enum format meanings[FORMAT_COUNT];
    for (int format = 0, count = 0; format < FORMAT_COUNT; format++) {
        if (format > FORMAT_CSV && !text_has_word(cli->command->formats, formats[format]))
            continue;
        meanings[count] = (enum format)format;
        offered[count++] = formats[format];
    }
    int chosen = cli_choose("format", typed, offered);
    if (chosen < 0)
        return DUNELOG_BAD_INPUT;
    cli->format = meanings[chosen];
    return DUNELOG_OK;
}

static int check_words(const struct cli *cli)
{
    const struct command *command = cli->command;
    if (cli->word_count < command->least_words)
        return cli_usage_error(cli, "too few arguments; expected `dunelog %s %.*s`", command->name,
                               (int)strcspn(command->usage, "\n"), command->usage);
    if (cli->word_count > command->most_words)
        return cli_usage_error(cli, "`%s` is one argument too many for `%s`",
                               cli->words[command->most_words], command->name);
    return DUNELOG_OK;
}

static int run(struct cli *cli)
{
    if (cli_option(cli, "version")) {
        cli_line(STYLE_PLAIN, "dunelog %s", dunelog_version());
        return DUNELOG_OK;
    }
    if (cli_option(cli, "help")) {
        help_print(cli->command);
        return DUNELOG_OK;
    }
    if (!cli->command) {
        help_print(NULL);
        return cli_error(DUNELOG_BAD_INPUT, "no command given");
    }
    if (check_words(cli) != DUNELOG_OK || choose_format(cli) != DUNELOG_OK)
        return DUNELOG_BAD_INPUT;
    const char *store = cli_option(cli, "store");
    if (dunelog_open(&cli->ledger, store) != DUNELOG_OK)
        return cli_error(DUNELOG_FAILED, "out of memory");
    signals_guard_store(store);
    int status = frame_run(cli);
    dunelog_request_free(cli->request);
    dunelog_close(cli->ledger);
    return status;
}

int main(int count, char **arguments)
{
    if (!fill_standard_descriptors())
        return DUNELOG_FAILED;
    signals_start();
    text_start();
    output_start();

    /* Letters may share an argument, as in -hh, so there may be more options than arguments. */
    size_t most = 1;
    for (int i = 0; i < count; i++)
        most += arguments[i][0] == '-' ? strlen(arguments[i]) : 1;
    char **words = calloc(most, sizeof *words);
    struct cli cli = {.words = words, .options = calloc(most, sizeof *cli.options)};
    int status = words && cli.options ? arguments_read(&cli, count, arguments)
                                      : cli_error(DUNELOG_FAILED, "out of memory");
    if (status == DUNELOG_OK)
        status = run(&cli);
    free(words);
    free(cli.options);

    output_flush();
    int failure = output_failure();
    if (failure != 0 && failure != EPIPE)
        return cli_error(DUNELOG_FAILED, "cannot write the output: %s", strerror(failure));
    return status;
}
