#include "tools/report/input.h"

#include <assert.h>

#include "tools/render/text.h"

static void note_status(struct report_input *input, int status)
{
    if (status > DUNELOG_FOUND && status > input->status)
        input->status = status;
}

void input_fail(struct report_input *input, int status, const char *message)
{
    note_status(input, status);
    if (input->report->on_problem)
        input->report->on_problem(input->report->context, status, message);
}

void *input_allocate(struct report_input *input, size_t size)
{
    void *bytes = arena_allocate(&input->memory.arena, size);
    if (!bytes)
        input_fail(input, DUNELOG_FAILED, "out of memory");
    return bytes;
}

const char *input_option(const struct report_input *input, const char *name)
{
    for (size_t i = input->report->option_count; i-- > 0;) {
        if (strcmp(input->report->options[i].name, name) == 0)
            return input->report->options[i].value;
    }
    return NULL;
}

/* A page about the games so far would say "no fault" of the rest. */
static int pass_progress(void *context, uint64_t done, uint64_t total)
{
    struct report_input *input = context;
    const struct report *report = input->report;
    if (report->on_progress && report->on_progress(report->context, done, total) != 0)
        input_fail(input, DUNELOG_FAILED, "the report was stopped");
    return input->status == DUNELOG_FAILED;
}

static int fill_request(dunelog_request *request, const struct report_input *input,
                        struct query query)
{
    const struct report *report = input->report;
    for (size_t i = 0; i < report->option_count; i++) {
        struct report_option option = report->options[i];
        if (text_has_word(query.options, option.name) || strcmp(option.name, "flags") == 0 ||
            (!input->is_held && text_has_word("all id whole", option.name)))
            TRY(dunelog_request_set(request, option.name, option.value));
    }
    if (query.option)
        TRY(dunelog_request_set(request, query.option, query.value));
    if (input->is_held)
        return dunelog_request_add_bytes(
            request, report->target_count == 1 ? report->targets[0].name : "the games",
            input->held.bytes, input->held.size);
    for (size_t i = 0; i < report->target_count; i++) {
        struct report_target target = report->targets[i];
        TRY(target.bytes
                ? dunelog_request_add_bytes(request, target.name, target.bytes, target.size)
                : dunelog_request_add_target(request, target.name));
    }
    return DUNELOG_OK;
}

/* NULL if it fails, which has then been said. */
static dunelog_request *new_request(struct report_input *input, struct query query)
{
    dunelog_request *request = NULL;
    if (input->status == DUNELOG_FAILED)
        return NULL;
    int status = dunelog_request_new(&request, input->report->ledger);
    if (status == DUNELOG_OK)
        status = fill_request(request, input, query);
    if (status != DUNELOG_OK) {
        input_fail(input, status, request ? dunelog_request_message(request) : "out of memory");
        dunelog_request_free(request);
        return NULL;
    }
    if (!query.quiet)
        dunelog_request_on_problem(request, input->report->on_problem, input->report->context);
    dunelog_request_on_progress(request, pass_progress, input);
    return request;
}

static int keep_bytes(void *context, const void *bytes, size_t size)
{
    struct report_input *input = context;
    buffer_add(&input->held, bytes, size);
    return input->held.failed || (input->most_held > 0 && input->held.size > input->most_held);
}

struct counts input_ask(struct report_input *input, struct query query)
{
    assert(!query.operation != !query.view && !(query.sheet && query.on_row));
    dunelog_request *request = new_request(input, query);
    if (!request)
        return (struct counts){0};
    if (query.sheet)
        query.sheet->memory = &input->memory;
    dunelog_request_on_row(request, query.sheet ? sheet_add : query.on_row,
                           query.sheet ? query.sheet : query.context);
    dunelog_request_on_output(request, keep_bytes, input);
    int status = query.view ? dunelog_show(request, query.view) : query.operation(request);
    if (input->held.failed || (query.sheet && query.sheet->failed))
        input_fail(input, DUNELOG_FAILED, "out of memory");
    else if (query.quiet && status == DUNELOG_FAILED)
        input_fail(input, status, dunelog_request_message(request));
    else if (!query.quiet)
        note_status(input, status);
    struct counts counts = {.games = dunelog_request_count(request, "games"),
                            .left_out = dunelog_request_count(request, "refused") + input->lost,
                            .compared = dunelog_request_count(request, "compared"),
                            .not_recorded = dunelog_request_count(request, "not_recorded"),
                            .faults = dunelog_request_count(request, "faults"),
                            .unresolved = dunelog_request_count(request, "unresolved"),
                            .unchecked = dunelog_request_count(request, "unchecked")};
    dunelog_request_free(request);
    return counts;
}

static struct counts export_games(struct report_input *input, bool quiet)
{
    assert(!input->is_held);
    return input_ask(input, (struct query){dunelog_export, .options = "jobs", .option = "format",
                                           .value = "msgpack", .quiet = quiet});
}

void input_hold(struct report_input *input)
{
    input->lost = export_games(input, false).left_out;
    input->is_held = true;
}

void input_hold_if_small(struct report_input *input)
{
    enum { SMALL_BYTES = 4 << 20 };
    if (input->is_held)
        return;
    input->most_held = SMALL_BYTES;
    export_games(input, true);
    input->is_held = input->held.size <= SMALL_BYTES;
    if (!input->is_held)
        buffer_free(&input->held);
}

bool input_open(struct report_input *input)
{
    const struct report *report = input->report;
    for (size_t i = 0; i < report->option_count; i++) {
        if (!text_has_word(REPORT_OPTIONS, report->options[i].name))
            input_fail(input, DUNELOG_BAD_INPUT, "a report's options are: " REPORT_OPTIONS);
    }
    /* A bad value is said once, and not by every query. */
    dunelog_request_free(new_request(input, (struct query){.options = REPORT_OPTIONS}));
    if (input->status != DUNELOG_OK)
        return false;
    bool has_pipe = report->has_pipe;
    for (size_t i = 0; i < report->target_count; i++)
        has_pipe |= !report->targets[i].bytes && strcmp(report->targets[i].name, "-") == 0;
    if (has_pipe)
        input_hold(input);
    return !has_pipe || input->held.size > 0;
}
