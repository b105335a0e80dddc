#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tools/report/report.h"

static bool has_stream(const struct cli *cli)
{
    struct stat facts;
    for (int i = 0; i < cli->word_count; i++) {
        if (strcmp(cli->words[i], "-") == 0 || (stat(cli->words[i], &facts) == 0 &&
                                                !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode)))
            return true;
    }
    return false;
}

static bool is_target(const struct cli *cli, const char *path)
{
    struct stat output;
    struct stat target;
    for (int i = 0; stat(path, &output) == 0 && S_ISREG(output.st_mode) && i < cli->word_count;
         i++) {
        if (stat(cli->words[i], &target) == 0 && target.st_dev == output.st_dev &&
            target.st_ino == output.st_ino)
            return true;
    }
    return false;
}

/* The row of the only game, if there is just one and nothing was refused; else NULL. */
static record find_only_game(struct report_input *input, struct sheet *games)
{
    sheet_free(games);
    *games = (struct sheet){.most = 1, .stops = true};
    input_ask(input, (struct query){dunelog_games, .quiet = true, .sheet = games});
    return games->offered == 1 && games->count == 1 && input->unread + input->lost == 0
               ? games->records[0]
               : NULL;
}

static void make_page(struct page *page, struct report_input *input)
{
    const struct cli *cli = input->cli;
    struct sheet games = {0};
    if (has_stream(cli))
        input_hold(input);
    if (input->is_held && input->size == 0)
        return;
    record game = find_only_game(input, &games);
    if (game && !input->is_held) {
        input_hold(input);
        game = find_only_game(input, &games);
    }
    if (cli_option(cli, "to") || cli_option(cli, "from") || cli_option(cli, "set"))
        report_change(page, input, game);
    else if (game)
        report_game(page, input, game);
    else
        report_archive(page, input);
    sheet_free(&games);
}

static int run(struct cli *cli)
{
    const char *path = cli_option(cli, "output");
    if (cli->word_count == 0 && !cli_option(cli, "all"))
        return cli_usage_error(cli, "name a game, a file or a folder to report on, or give --all");
    if (!path || !*path)
        return cli_usage_error(cli, "say where to write the report: -o FILE.html");
    if (is_target(cli, path))
        return cli_error(DUNELOG_BAD_INPUT, "%s: the report would overwrite the log", path);
    struct report_input input = {.cli = cli};
    struct page page = {0};
    make_page(&page, &input);
    int status = input.status;
    if (status != DUNELOG_FAILED && (page.size > 0 || page.failed)) {
        int saved = page_save(&page, path);
        status = saved > status ? saved : status;
        if (saved == DUNELOG_OK && strcmp(path, "-") != 0 && strncmp(path, "/dev/", 5) != 0)
            cli_line(STYLE_PLAIN, "Wrote %s.", path);
    }
    free(input.bytes);
    free(page.bytes);
    return status;
}

const struct command command_report = {
    .name = "report",
    .group = GROUP_JUDGE,
    .usage = "TARGET... -o FILE.html",
    .summary = "Write a page about a game, an archive or a rule change",
    .details =
        "The page is one HTML file that needs no network and no script. For one game it has "
        "the verdict, a timeline of each world, income, revivals, every finding explained, "
        "and the log. For several it has their findings, by rule and by game.\n"
        "With --to, --from or --set it shows what that change of rules does, as `diff` finds "
        "it. -o - writes to standard output. Faults and differences exit 0.",
    .example = "dunelog report table7.dune -o table7.html\n"
               "dunelog report --all --set world.caladan.spice=5 -o change.html",
    .options = TARGET_OPTIONS RULE_OPTIONS "from to output",
    .most_words = ANY_WORDS,
    .run = run,
};
