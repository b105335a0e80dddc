/* `show` and `statement`: one view of each game. */
#include "core/event_table.h"
#include "projections/rows/row_codec.h"
#include "replay/games/projector.h"

struct showing {
    dunelog_request *request;
    const struct options *options;
    struct projecting projecting;
    int32_t view;
    struct rows rows;
};

/* A state has no turns, so a turn asks how it stood as it ended. */
static enum status stand_in_turn(const struct showing *showing, struct projector *projector,
                                 struct walk_game *game, struct error *error)
{
    struct projection *projection = &projector->projection;
    int32_t turn = showing->options->turn.value;
    if (projection->turn < turn)
        projection->rows[showing->view].count = 0;
    if (projection->turn <= turn)
        return STATUS_OK;
    struct moment at = {.kind = MOMENT_PHASE, .turn = turn, .phase = PHASE_MENTAT};
    enum status status =
        projector_fold(projector, &showing->projecting, game, BIT(showing->view), at, error);
    if (status != STATUS_BAD_INPUT)
        return status;
    /* The whole log has just folded, so it is the turn that is not there: the log starts later. */
    projection->rows[showing->view].count = 0;
    return STATUS_OK;
}

/* A posting between two factions has a line for each, and both lines name both. */
static enum status keep_own_lines(const struct showing *showing, struct projector *projector,
                                  struct walk_game *game, struct error *error)
{
    int32_t faction = showing->options->faction;
    const struct game_log *log = NULL;
    TRY(walk_log(game, &log, error));
    if (!(event_factions(log->events) & BIT(faction)))
        return error_input(error, "game `%s`: `%s` is not in this game",
                           error_excerpt_of(game->id).text, faction_names.words[faction]);
    struct rows *rows = &projector->projection.rows[VIEW_STATEMENT];
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const struct statement_row *row = rows_at(rows, i);
        if (row->faction == faction)
            *(struct statement_row *)rows_at(rows, kept++) = *row;
    }
    rows->count = kept;
    return STATUS_OK;
}

static bool is_state(int32_t view)
{
    return (STATE_VIEWS & BIT(view)) != 0;
}

static enum status project(const void *context, void *state, struct walk_game *game,
                           struct buffer *result, struct error *error)
{
    const struct showing *showing = context;
    struct projector *projector = state;
    TRY(projector_run(projector, &showing->projecting, game, BIT(showing->view), error));
    if (is_state(showing->view) && showing->options->turn.given)
        TRY(stand_in_turn(showing, projector, game, error));
    struct rows *rows = &projector->projection.rows[showing->view];
    if (showing->view == VIEW_STATEMENT)
        TRY(keep_own_lines(showing, projector, game, error));
    rows_filter(rows, filter_from(showing->options));
    rows_encode(rows, result);
    return STATUS_OK;
}

static enum status report(void *context, const char *id, const char *result, size_t size,
                          struct error *error)
{
    struct showing *showing = context;
    struct cursor cursor = cursor_over(result, size);
    if (!rows_decode(&showing->rows, &cursor))
        return error_memory(error);
    for (size_t i = 0; i < showing->rows.count; i++)
        request_row(showing->request, id, rows_at(&showing->rows, i));
    return STATUS_OK;
}

static enum status show(struct showing *showing, struct error *error)
{
    dunelog_request *request = showing->request;
    showing->rows.view = &views[showing->view];
    request->shape = (struct row_shape){showing->rows.view, ROW_HAS_GAME};
    if (is_state(showing->view) && request->options.turn.given &&
        request->options.at.kind != MOMENT_END)
        return error_input(error, "`%s` is how things stood at one moment; give {--turn} or {--at}",
                           showing->rows.view->name);
    TRY(projecting_from_options(&showing->projecting, request, error));
    struct walk_plan plan = {.context = showing,
                             .state_size = sizeof(struct projector),
                             .free_state = projector_free,
                             .work = project,
                             .take = report};
    return walk(request, &plan, error);
}

OPERATION(show, OF_TARGETS OF_RULES OF_MOMENTS OF_FILTERS);

int dunelog_show(dunelog_request *request, const char *view)
{
    if (!request_start(request, &terms_show, NULL, 0))
        return DUNELOG_BAD_INPUT;
    struct showing showing = {.request = request, .options = &request->options};
    struct error error;
    view = view ? view : "";
    enum status status =
        names_parse(&view_names, view, strlen(view), NAME_PREFIX, &showing.view, &error);
    if (status == STATUS_OK)
        status = show(&showing, &error);
    rows_free(&showing.rows);
    return request_end(request, status, &error);
}

OPERATION(statement, OF_TARGETS OF_RULES OF_MOMENTS "faction turn");

int dunelog_statement(dunelog_request *request)
{
    if (!request_start(request, &terms_statement, NULL, 0))
        return DUNELOG_BAD_INPUT;
    struct showing showing = {
        .request = request, .options = &request->options, .view = VIEW_STATEMENT};
    struct error error;
    enum status status =
        request->options.faction
            ? show(&showing, &error)
            : error_input(&error, "a statement is of one faction; give {--faction}");
    rows_free(&showing.rows);
    return request_end(request, status, &error);
}
