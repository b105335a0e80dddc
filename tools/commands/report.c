#include <sys/stat.h>

#include "log/host/whole_file.h"
#include "tools/cli/options.h"
#include "tools/report/report.h"

static bool is_pipe(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode);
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

static int make_page(struct cli *cli, struct arena *arena, struct buffer *page)
{
    struct report_target *targets =
        arena_allocate(arena, (size_t)cli->word_count * sizeof *targets);
    struct report_option *options =
        arena_allocate(arena, (size_t)(cli->option_count + 1) * sizeof *options);
    if (!targets || !options)
        return cli_error(DUNELOG_FAILED, "out of memory");
    struct report report = {cli->ledger,
                            .targets = targets,
                            .options = options,
                            .on_problem = cli_print_problem,
                            .on_progress = cli_show_progress,
                            .context = cli};
    for (int i = 0; i < cli->word_count; i++) {
        targets[report.target_count++].name = cli->words[i];
        report.has_pipe |= is_pipe(cli->words[i]);
    }
    options[report.option_count++] = (struct report_option){DUNELOG_OPTION_FLAGS, NULL};
    for (const struct given_option *given = cli->options; given < cli->options + cli->option_count;
         given++) {
        if (!given->option->own)
            options[report.option_count++] =
                (struct report_option){given->option->name, given->value};
    }
    return report_make(&report, page);
}

static int save_page(const struct buffer *page, const char *path)
{
    struct error error;
    if (strcmp(path, "-") == 0)
        cli_write(page->bytes, page->size);
    else if (whole_file_save(path, "the report", page, &error) != STATUS_OK)
        return cli_error((int)error.status, "%s", error.message);
    else if (strncmp(path, "/dev/", strlen("/dev/")) != 0)
        cli_line(STYLE_PLAIN, "Wrote %s.", path);
    return DUNELOG_OK;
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
    struct arena arena = {0};
    struct buffer page = {0};
    int status = make_page(cli, &arena, &page);
    int saved = page.size > 0 ? save_page(&page, path) : DUNELOG_OK;
    buffer_free(&page);
    arena_free(&arena);
    return saved > status ? saved : status;
}

const struct command command_report = {
    .name = "report",
    .group = GROUP_JUDGE,
    .usage = "TARGET... -o FILE.html",
    .summary = "Write a page about a game, an archive or a rule change",
    .details =
        "The page is one HTML file that needs no network and no script. For one game it has "
        "the verdict, a timeline of each world and purse, battles, income, revivals, what was done "
        "by hand, every finding explained, "
        "and the log. For several it has charts of `stats`, the games and their findings.\n"
        "With --to, --from or --set it shows what that change of rules does, as `diff` finds "
        "it. -o - writes to standard output. Faults and differences exit 0.",
    .example = "dunelog report table7.dune -o table7.html\n"
               "dunelog report --all --set world.caladan.spice=5 -o change.html",
    .options = REPORT_OPTIONS " output",
    .most_words = ANY_WORDS,
    .run = run,
};
