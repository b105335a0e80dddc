/* The operation `export`. Each game is written whole before any of it is handed out, so a game that
 * fails leaves no part of itself in the output. */
#include "log/formats/writer.h"
#include "replay/games/walk.h"
#include "replay/query/public_log.h"

struct export_job {
    dunelog_request *request;
    int32_t form;
    bool only_public;
};

static enum status write_game(const void *context, void *state, struct walk_game *game,
                              struct buffer *result, struct error *error)
{
    const struct export_job *job = context;
    const struct game_log *log = NULL;
    TRY(walk_log(game, &log, error));
    const struct game_log *shown = job->only_public ? state : log;
    if (job->only_public)
        TRY(public_log_make(log, state, error));
    buffer_add(result, &shown->count, sizeof shown->count);
    writer_game(result, (enum log_form)job->form, shown, log->rulesets, log->ruleset_count);
    return STATUS_OK;
}

static void free_shown(void *state)
{
    game_log_free(state);
}

static enum status hand_out(void *context, const char *id, const char *result, size_t size,
                            struct error *error)
{
    (void)id, (void)error;
    const struct export_job *job = context;
    size_t events = 0;
    memcpy(&events, result, sizeof events);
    job->request->counts[COUNT_EVENTS] += (int64_t)events;
    request_output(job->request, result + sizeof events, size - sizeof events);
    return STATUS_OK;
}

static enum status export_games(dunelog_request *request, struct error *error)
{
    struct export_job job = {request, FORM_JSONL, request->options.only_public};
    const char *form = request->options.format;
    if (form &&
        names_parse(&log_form_names, form, strlen(form), NAME_WHOLE, &job.form, error) != STATUS_OK)
        return error_prefix(error, "{--format}");
    struct walk_plan plan = {.context = &job,
                             .state_size = sizeof(struct game_log),
                             .free_state = free_shown,
                             .work = write_game,
                             .take = hand_out};
    return walk(request, &plan, error);
}

OPERATION(export, OF_TARGETS "format public", .does = ARCHIVES);

int dunelog_export(dunelog_request *request)
{
    if (!request_start(request, &terms_export, NULL, 0))
        return DUNELOG_BAD_INPUT;
    struct error error;
    return request_end(request, export_games(request, &error), &error);
}
