/* `audit`: the fold finds the rows; this decides which of them fail the run, and counts. */
#include <inttypes.h>

#include "core/rules/catalogue.h"
#include "projections/rows/row_codec.h"
#include "replay/audit/baseline.h"
#include "replay/games/projector.h"
#include "replay/games/slips.h"

struct auditing {
    dunelog_request *request;
    const struct options *options;
    struct projecting projecting;
    struct baseline baseline;
    struct projection projection; /* of the game being reported */
};

static bool is_filtered(const struct options *options)
{
    return options->turn.given || options->faction || options->world;
}

/* The result is the projection, the file's name, and for a file each row's line and its slips. */
static enum status project(const void *context, void *state, struct walk_game *game,
                           struct buffer *result, struct error *error)
{
    const struct auditing *auditing = context;
    struct projector *projector = state;
    bool filtered = is_filtered(auditing->options);
    TRY(projector_run(projector, &auditing->projecting, game,
                      BIT(VIEW_AUDIT) | (filtered ? BIT(VIEW_UNCHECKED) : 0), error));
    if (filtered) {
        struct rows *skipped = &projector->projection.rows[VIEW_UNCHECKED];
        rows_filter(skipped, filter_from(auditing->options));
        projector->projection.unchecked = (int64_t)skipped->count;
    }
    struct rows *rows = &projector->projection.rows[VIEW_AUDIT];
    rows_filter(rows, filter_from(auditing->options));
    projection_encode(&projector->projection, BIT(VIEW_AUDIT), result);

    const struct game_log *log = NULL;
    if (!game->store)
        TRY(walk_log(game, &log, error));
    text_encode(log ? log->file : NULL, result);
    for (size_t i = 0; log && log->file && i < rows->count; i++) {
        size_t origin = (size_t)((const struct audit_row *)rows_at(rows, i))->origin;
        number_encode(origin < log->count ? log->lines[origin] : 0, result);
    }
    if (log)
        slips_find(log, result);
    return STATUS_OK;
}

static void count_game(struct auditing *auditing, const char *id)
{
    dunelog_request *request = auditing->request;
    const struct projection *projection = &auditing->projection;
    request->counts[COUNT_COMPARED] += projection->compared;
    request->counts[COUNT_NOT_RECORDED] += projection->not_recorded;
    request->counts[COUNT_UNCHECKED] += projection->unchecked;
    if (projection->unchecked > 0 && (auditing->options->fail_on & BIT(FAIL_ON_UNCHECKED))) {
        request_found(request);
        request_remark(
            request, "game `%s` has %" PRId64 " skipped check%s; the view `unchecked` lists %s",
            error_excerpt_of(id).text, projection->unchecked, projection->unchecked == 1 ? "" : "s",
            projection->unchecked == 1 ? "it" : "them");
    }
    request->counts[COUNT_UNFINISHED] += !projection->ended;
    if (projection->ended || !auditing->options->require_end)
        return;
    request_found(request);
    const char *phase = names_word(&phase_names, projection->phase);
    request_remark(request, "game `%s` has no `end`: it stops in turn %d%s%s",
                   error_excerpt_of(id).text, projection->turn, phase ? ", " : "",
                   phase ? phase : "");
}

static void count_known(struct auditing *auditing, const char *id, const struct audit_row *row,
                        const char *change)
{
    dunelog_request *request = auditing->request;
    request->counts[COUNT_KNOWN]++;
    if (!change)
        return;
    request->counts[COUNT_CHANGED]++;
    if (auditing->options->fail_on & BIT(FAIL_ON_CHANGED))
        request_found(request);
    request_remark(request, "game `%s`, seq %d: the baseline knows this `%s`, but %s",
                   error_excerpt_of(id).text, row->seq, rule_names.words[row->rule], change);
}

static enum status report(void *context, const char *id, const char *result, size_t size,
                          struct error *error)
{
    struct auditing *auditing = context;
    dunelog_request *request = auditing->request;
    struct cursor cursor = cursor_over(result, size);
    const struct rows *rows = &auditing->projection.rows[VIEW_AUDIT];
    if (!projection_decode(&auditing->projection, BIT(VIEW_AUDIT), &cursor) ||
        (auditing->options->baseline && !baseline_match(&auditing->baseline, id, rows)))
        return error_memory(error);

    const char *file = text_decode(&cursor);
    for (size_t i = 0; i < rows->count; i++) {
        const struct audit_row *row = rows_at(rows, i);
        uint64_t line = file ? number_decode(&cursor) : 0;
        if (auditing->options->baseline && auditing->baseline.matches[i].known) {
            count_known(auditing, id, row, auditing->baseline.matches[i].change);
            continue;
        }
        bool is_fault = row->verdict != VERDICT_UNRESOLVED;
        request->counts[is_fault ? COUNT_FAULTS : COUNT_UNRESOLVED]++;
        if (is_fault || (auditing->options->fail_on & BIT(FAIL_ON_UNRESOLVED)))
            request_found(request);
        request_row_at(request, id, row, file, line);
    }
    slips_remark(request, cursor.at, (size_t)(cursor.end - cursor.at));
    count_game(auditing, id);
    return STATUS_OK;
}

static bool sees_whole_games(const struct options *options)
{
    return !is_filtered(options) && options->at.kind == MOMENT_END;
}

static enum status audit(struct auditing *auditing, struct error *error)
{
    dunelog_request *request = auditing->request;
    if (request->options.require_end && request->options.at.kind != MOMENT_END)
        return error_input(error, "{--require-end} is about whole games, so it takes no {--at}");
    TRY(projecting_from_options(&auditing->projecting, request, error));
    if (request->options.baseline)
        TRY(baseline_read_file(&auditing->baseline, request->options.baseline, error));
    else if (request->options.fail_on & BIT(FAIL_ON_CHANGED))
        request_remark(request, "with no {--baseline}, nothing can be found changed");
    struct walk_plan plan = {.context = auditing,
                             .state_size = sizeof(struct projector),
                             .free_state = projector_free,
                             .work = project,
                             .take = report};
    TRY(walk(request, &plan, error));

    size_t gone = auditing->baseline.expected - (size_t)request->counts[COUNT_KNOWN];
    if (gone > 0 && sees_whole_games(&request->options))
        request_remark(request,
                       "%zu %s of the baseline no longer %s; renew it, or %s could return "
                       "unnoticed",
                       gone, gone == 1 ? "row" : "rows", gone == 1 ? "occurs" : "occur",
                       gone == 1 ? "it" : "they");
    return STATUS_OK;
}

OPERATION(audit, OF_TARGETS OF_RULES OF_MOMENTS OF_FILTERS "require-end fail-on baseline",
          .does = CHECKS);

int dunelog_audit(dunelog_request *request)
{
    if (!request_start(request, &terms_audit, &views[VIEW_AUDIT], ROW_HAS_GAME | ROW_HAS_LINE))
        return DUNELOG_BAD_INPUT;
    struct auditing auditing = {.request = request, .options = &request->options};
    struct error error;
    enum status status = audit(&auditing, &error);
    baseline_free(&auditing.baseline);
    projection_free(&auditing.projection);
    return request_end(request, status, &error);
}
