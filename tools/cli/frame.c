/* Joins a command to the library: its arguments become a request, and the callbacks print. */
#include <errno.h>

#include "tools/cli/options.h"
#include "tools/render/output.h"
#include "tools/render/posts.h"
#include "tools/render/render.h"

/* The view whose rows are being printed, and its columns. */
static const char *view;
static struct columns columns;

static struct post post; /* of rows in Markdown */

const char *cli_option(const struct cli *cli, const char *name)
{
    for (int i = cli->option_count - 1; i >= 0; i--) {
        if (strcmp(cli->options[i].option->name, name) == 0)
            return cli->options[i].value ? cli->options[i].value : "";
    }
    return NULL;
}

const char *cli_take_first(struct cli *cli)
{
    if (cli->word_count == 0)
        return NULL;
    cli->word_count--;
    return *cli->words++;
}

const char *cli_take_last(struct cli *cli)
{
    return cli->word_count > 0 ? cli->words[--cli->word_count] : NULL;
}

static int report(const dunelog_request *request, int status)
{
    return status == DUNELOG_OK ? status
                                : cli_error(status, "%s", dunelog_request_message(request));
}

int cli_add_targets(struct cli *cli)
{
    int status = DUNELOG_OK;
    for (int i = 0; i < cli->word_count && status == DUNELOG_OK; i++)
        status = dunelog_request_add_target(cli->request, cli->words[i]);
    return report(cli->request, status);
}

int cli_set(dunelog_request *request, const char *option, const char *value)
{
    return report(request, dunelog_request_set(request, option, value));
}

/* With its reader gone, a command that stores or judges still finishes, for its exit code. */
static int should_stop(const struct cli *cli)
{
    int failure = output_failure();
    return failure == EPIPE ? cli->command->only_prints : failure != 0;
}

static void start_view(const struct cli *cli, const dunelog_row *row)
{
    view = dunelog_row_view(row);
    for (columns.count = 0; dunelog_row_column(row, columns.count);)
        columns_add(&columns, dunelog_row_column(row, columns.count));
    if (cli->format == FORMAT_CSV)
        csv_header(&columns);
    else if (cli->format == FORMAT_TABLE)
        table_start(&columns, cli->command->game_column);
}

int cli_render_row(void *context, const dunelog_row *row)
{
    const struct cli *cli = context;
    if (dunelog_row_view(row) != view)
        start_view(cli, row);
    if (cli->format == FORMAT_JSONL)
        jsonl_row(&columns, row);
    else if (cli->format == FORMAT_CSV)
        csv_row(&columns, row);
    else
        table_row(row);
    return should_stop(cli);
}

static int print_row(void *context, const dunelog_row *row)
{
    struct cli *cli = context;
    cli->command->print_row(cli, row);
    return should_stop(cli);
}

static int print_post(void *context, const dunelog_row *row)
{
    post_row(&post, row);
    return should_stop(context);
}

static int print_output(void *context, const void *bytes, size_t size)
{
    cli_write(bytes, size);
    return should_stop(context);
}

void cli_print_problem(void *context, int status, const char *message)
{
    const struct cli *cli = context;
    if (cli->command->live)
        table_flush();
    output_message(status == DUNELOG_OK ? STYLE_DIM : STYLE_BAD, "dunelog: ", message);
}

int cli_show_progress(void *context, uint64_t done, uint64_t total)
{
    const struct cli *cli = context;
    if (cli->command->live) {
        table_flush();
        output_flush();
    } else {
        output_progress(done, total);
    }
    if (cli->command->live && cli->command->only_prints)
        output_check_reader();
    return should_stop(cli);
}

static int new_request(struct cli *cli)
{
    if (dunelog_request_new(&cli->request, cli->ledger) != DUNELOG_OK)
        return cli_error(DUNELOG_FAILED, "out of memory");
    dunelog_request_on_problem(cli->request, cli_print_problem, cli);
    dunelog_request_on_progress(cli->request, cli_show_progress, cli);
    int status = cli_set(cli->request, DUNELOG_OPTION_FLAGS, NULL);
    for (int i = 0; i < cli->option_count && status == DUNELOG_OK; i++) {
        const struct cli_option *option = cli->options[i].option;
        if (!option->own)
            status = cli_set(cli->request, option->name, cli->options[i].value);
    }
    return status;
}

static void print_lone_csv_header(const dunelog_request *request)
{
    while (dunelog_request_column(request, columns.count))
        columns_add(&columns, dunelog_request_column(request, columns.count));
    csv_header(&columns);
}

static int run_operation(struct cli *cli)
{
    const struct command *command = cli->command;
    const char *first = command->operation_on ? cli_take_first(cli) : NULL;
    int status = cli_add_targets(cli);
    if (status != DUNELOG_OK)
        return status;
    return command->operation_on ? command->operation_on(cli->request, first)
                                 : command->operation(cli->request);
}

int frame_run(struct cli *cli)
{
    const struct command *command = cli->command;
    int status = new_request(cli);
    if (status != DUNELOG_OK)
        return status;
    bool as_prose = command->print_row && cli->format == FORMAT_TABLE;
    dunelog_request_on_row(cli->request, as_prose ? print_row : cli_render_row, cli);
    dunelog_request_on_output(cli->request, print_output, cli);
    if (cli->format == FORMAT_MARKDOWN) {
        cli_start_markdown();
        post = post_start(&cli_prose);
        dunelog_request_on_row(cli->request, print_post, cli);
    }

    status = command->run ? command->run(cli) : run_operation(cli);
    table_flush();
    bool worked = status <= DUNELOG_FOUND || dunelog_request_count(cli->request, "games") > 0 ||
                  dunelog_request_count(cli->request, "rows") > 0;
    if (worked && cli->format == FORMAT_CSV && !view)
        print_lone_csv_header(cli->request);
    output_flush();
    if (worked && command->summarise && output_failure() == 0)
        command->summarise(cli);
    return status;
}
