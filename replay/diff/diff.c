/* `diff`: each game's rows under two sets of rules, or from two logs, and what differs. */
#include <sys/stat.h>

#include "replay/diff/totals.h"

struct diffing {
    dunelog_request *request;
    struct diff_setting setting;
    struct base base;
    struct summary summary;
    struct rows rows;
};

/* Memory is kept for the next game, but a long game's is given up as soon as it has served. */
static bool is_long(const struct projection *projection)
{
    enum { MANY_ROWS = 8192 };
    return projection->rows[VIEW_POSTINGS].count + projection->rows[VIEW_AUDIT].count > MANY_ROWS;
}

static enum status compare(struct differ *differ, struct walk_game *game, struct error *error)
{
    if (!diff_find_changes(differ))
        return error_memory(error);
    if (differ->change_count == 0 && !differ->setting->options->summary)
        return STATUS_OK;
    const struct game_log *log = NULL;
    TRY(walk_log(game, &log, error));
    if (diff_find_answers(differ, log, error) != STATUS_OK)
        return game_log_locate(log, 0, error);
    return diff_find_causes(differ, log, error);
}

static enum status project_side(struct differ *differ, enum diff_side side, struct walk_game *game,
                                struct error *error)
{
    struct projector *projector = &differ->sides[side];
    TRY(projector_run(projector, &differ->setting->sides[side], game, COMPARED_VIEWS, error));
    if (is_long(&projector->projection))
        projection_trim(&projector->projection);
    return STATUS_OK;
}

static bool encode_changes(struct differ *differ, struct buffer *result)
{
    number_encode(differ->listed_count, result);
    if (differ->setting->options->summary)
        return summary_encode(differ, result);
    for (size_t next = 0; next < differ->change_count;) {
        if (!diff_make_rows(differ, &next))
            return false;
        rows_encode(&differ->rows, result);
    }
    return true;
}

/* The result is empty where the base has nothing to compare with. */
static enum status diff_game(const void *context, void *state, struct walk_game *game,
                             struct buffer *result, struct error *error)
{
    const struct diffing *diffing = context;
    const struct diff_setting *setting = &diffing->setting;
    struct differ *differ = state;
    differ->setting = setting;
    if (setting->options->base) {
        const struct base_game *old = base_find(&diffing->base, game->id);
        if (!old || !old->rows)
            return STATUS_OK;
        struct cursor cursor = cursor_over(old->rows, old->size);
        if (!projection_decode(&differ->sides[BEFORE].projection, COMPARED_VIEWS, &cursor))
            return error_memory(error);
    } else {
        TRY(project_side(differ, BEFORE, game, error));
    }
    TRY(project_side(differ, AFTER, game, error));
    TRY(compare(differ, game, error));
    bool gives_up =
        is_long(&differ->sides[BEFORE].projection) || is_long(&differ->sides[AFTER].projection);
    if (gives_up)
        projection_free(&differ->trial);
    bool has_room = encode_changes(differ, result);
    if (gives_up) {
        differ_free(differ);
        memset(differ, 0, sizeof *differ);
    }
    return has_room ? STATUS_OK : error_memory(error);
}

static void count_affected(dunelog_request *request)
{
    request->counts[COUNT_AFFECTED]++;
    request_found(request);
}

static void report_lone(struct diffing *diffing, const char *id, enum diff_side side)
{
    count_affected(diffing->request);
    diffing->request->counts[side == BEFORE ? COUNT_MISSING : COUNT_ADDED]++;
    struct diff_row row = {.seq = NO_NUMBER,
                           .turn = NO_NUMBER,
                           .view = "game",
                           .column = "present",
                           .before = {.kind = VALUE_FLAG, .number = side == BEFORE},
                           .after = {.kind = VALUE_FLAG, .number = side == AFTER},
                           .change = side == BEFORE ? "removed" : "added"};
    if (diffing->request->options.summary)
        summary_add_lone(&diffing->summary, id, side);
    else
        request_row(diffing->request, id, &row);
}

static void meet(void *context, const char *id)
{
    struct base_game *old = base_find(&((struct diffing *)context)->base, id);
    if (old)
        old->is_met = true;
}

static enum status report(void *context, const char *id, const char *result, size_t size,
                          struct error *error)
{
    struct diffing *diffing = context;
    meet(diffing, id);
    if (size == 0) {
        if (!base_find(&diffing->base, id))
            report_lone(diffing, id, AFTER);
        return STATUS_OK;
    }
    struct cursor cursor = cursor_over(result, size);
    size_t changes = number_decode(&cursor);
    if (changes > 0)
        count_affected(diffing->request);
    if (diffing->request->options.summary)
        return summary_add(&diffing->summary, id, changes, &cursor, error);
    for (size_t told = 0; told < changes; told += diffing->rows.count) {
        if (!rows_decode(&diffing->rows, &cursor))
            return error_memory(error);
        for (size_t i = 0; i < diffing->rows.count; i++)
            request_row(diffing->request, id, rows_at(&diffing->rows, i));
    }
    return STATUS_OK;
}

static bool is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

/* Whoever names one game and a folder as the base means that game's log in it. From a folder or a
 * stream, a game that is lacking may have been lost. */
static bool names_one_of_base(const dunelog_request *request)
{
    const struct target *target = request->targets;
    return request->target_count == 1 && request->counts[COUNT_GAMES] == 1 &&
           request->counts[COUNT_ADDED] == 0 && request->counts[COUNT_REFUSED] == 0 &&
           !target->bytes && strcmp(target->name, "-") != 0 && !is_folder(target->name) &&
           is_folder(request->options.base);
}

static void report_unmet(struct diffing *diffing)
{
    dunelog_request *request = diffing->request;
    size_t others = diffing->base.count - 1;
    if (others > 0 && names_one_of_base(request)) {
        request_remark(request, "%zu other %s of {--base} %s not compared", others,
                       others == 1 ? "game" : "games", others == 1 ? "is" : "are");
        return;
    }
    for (size_t i = 0; i < diffing->base.count; i++) {
        const struct base_game *old = &diffing->base.games[i];
        if (!old->is_met && old->rows) {
            request->counts[COUNT_GAMES]++;
            report_lone(diffing, old->id, BEFORE);
        }
    }
}

static enum status open_sides(struct diffing *diffing, struct error *error)
{
    dunelog_request *request = diffing->request;
    const struct options *options = &request->options;
    struct diff_setting *setting = &diffing->setting;
    setting->options = options;
    meanings_make(setting->meanings, !options->base);
    if (options->base && options->at.kind == MOMENT_SEQ)
        return error_input(error, "a seq means nothing across two logs; give {--at} as TURN:PHASE");
    TRY(projecting_open(&setting->sides[BEFORE], request->ledger,
                        options->from ? options->from : options->rules, NULL, options->at, error));
    TRY(projecting_open(&setting->sides[AFTER], request->ledger,
                        options->to ? options->to : options->rules,
                        options->has_set ? &options->set : NULL, options->at, error));
    setting->sides[BEFORE].wordless = setting->sides[AFTER].wordless = !options->summary;
    if (!options->from && !options->to && !options->has_set && !options->base)
        request_remark(request,
                       "both sides have the same rules; name a change with {--to}, {--from} or "
                       "{--set}, or other logs with {--base}");
    return STATUS_OK;
}

static enum status diff(struct diffing *diffing, struct error *error)
{
    dunelog_request *request = diffing->request;
    TRY(open_sides(diffing, error));
    if (request->options.base) {
        TRY(base_load(&diffing->base, request, &diffing->setting.sides[BEFORE], error));
        if (diffing->base.count == 0)
            return STATUS_OK; /* the walk has said why */
    }
    struct walk_plan plan = {.context = diffing,
                             .state_size = sizeof(struct differ),
                             .free_state = differ_free,
                             .work = diff_game,
                             .take = report,
                             .failed = meet};
    TRY(walk(request, &plan, error));
    if (request->counts[COUNT_GAMES] == 0 || request->stopped)
        return STATUS_OK;

    if (request->options.base)
        report_unmet(diffing);
    return request->options.summary ? summary_finish(&diffing->summary, error) : STATUS_OK;
}

OPERATION(diff, OF_TARGETS OF_RULES OF_MOMENTS OF_FILTERS "from to summary base", .does = CHECKS);

int dunelog_diff(dunelog_request *request)
{
    if (!request_start(request, &terms_diff, request->options.summary ? &summary_view : &diff_view,
                       ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    struct diffing diffing = {.request = request,
                              .summary = {request, .rows.view = &summary_view},
                              .rows.view = &diff_view};
    struct error error;
    enum status status = diff(&diffing, &error);
    summary_free(&diffing.summary);
    base_free(&diffing.base);
    rows_free(&diffing.rows);
    return request_end(request, status, &error);
}

/* ---- One log, as it grows ---- */

static enum status fold_both(struct differ *differ, struct game_rules *judged, size_t before,
                             struct error *error)
{
    struct fold_plan plan = {.rules = rulesets_choice(judged), .views = COMPARED_VIEWS};
    TRY(projection_fold(&differ->sides[AFTER].projection, judged->log, &plan, error));
    plan.events = before;
    if (before > 0)
        TRY(projection_fold(&differ->sides[BEFORE].projection, judged->log, &plan, error));
    return diff_find_changes(differ) ? STATUS_OK : error_memory(error);
}

enum status diff_growth(dunelog_request *request, const struct game_log *log, size_t before,
                        struct error *error)
{
    struct diff_setting setting = {.options = &request->options};
    struct game_rules judged = {&setting.sides[AFTER].rulesets, log};
    TRY(rulesets_from_options(&setting.sides[AFTER].rulesets, request, error));
    /* By meaning, since a provisional row moves on to the last event. */
    meanings_make(setting.meanings, false);
    struct differ differ = {.setting = &setting};
    enum status status = fold_both(&differ, &judged, before, error);
    for (size_t next = 0; status == STATUS_OK && next < differ.change_count;) {
        status = diff_make_rows(&differ, &next) ? STATUS_OK : error_memory(error);
        for (size_t i = 0; status == STATUS_OK && i < differ.rows.count; i++)
            request_row(request, game_log_id(log), rows_at(&differ.rows, i));
    }
    differ_free(&differ);
    return status;
}
