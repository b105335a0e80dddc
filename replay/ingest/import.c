/* `import`. A sync costs as much as reading dozens of games, so games share commits; a game's row
 * is handed out only once its commit is durable. Each game is held against the store before the
 * commit and outside it, and one that another writer has changed meanwhile is simply done again. */
#include <stdlib.h>

#include "core/event_table.h"
#include "replay/api/handle.h"
#include "replay/games/rulesets.h"
#include "replay/games/slips.h"
#include "replay/games/walk.h"
#include "replay/ingest/import_archive.h"
#include "replay/ingest/merge.h"
#include "replay/ingest/set_aside.h"
#include "replay/ingest/twins.h"
#include "replay/ingest/unknown_ruleset.h"

enum { MOST_WAITING_GAMES = 4096 };

struct import_row {
    const char *status;
    int64_t events, added, voided, restored, unproven;
    const char *saved; /* the file that holds the game which it replaced */
};

static const struct column import_columns[] = {
    COLUMN(import_row, status, TEXT, NULL, 0),   COLUMN(import_row, events, WIDE, NULL, 0),
    COLUMN(import_row, added, WIDE, NULL, 0),    COLUMN(import_row, voided, WIDE, NULL, 0),
    COLUMN(import_row, restored, WIDE, NULL, 0), COLUMN(import_row, unproven, WIDE, NULL, 0),
    COLUMN(import_row, saved, TEXT, NULL, 0),
};

/* `saved` comes only with the option `replace`. */
static const struct view replace_view = {"import", ROWS_OF(import)};
static const struct view import_view = {"import", import_columns, LENGTH(import_columns) - 1,
                                        sizeof(struct import_row)};

/* A game whose row waits for a commit. */
struct waiting {
    const char *id;
    struct import_row row;
    bool is_staged;
    uint64_t opening;
    uint64_t number;     /* of the stored game that it extends */
    size_t change;       /* in the batch, if it is staged */
    const char *lacking; /* a ruleset that it names, which only another game could still bring */

    /* To do it again. */
    const char *file;
    const struct named_answers *rulesets;
    size_t ruleset_count;
};

struct importer {
    dunelog_request *request;
    struct store *store; /* NULL until there is one */
    struct store_batch batch, alone;
    struct waiting *games;
    size_t count, capacity;
    struct text_map ids; /* of those games */
    struct arena arena;  /* for them */

    struct game_log stored, again;
    struct checker checker;
    struct buffer scratch;
    struct twins twins;
    struct aside aside;
};

/* Those of the log's rulesets that the store lacks, so that a game imported again writes nothing.
 */
static enum status new_rulesets(struct importer *importer, struct game_log *log,
                                struct store_ruleset **rulesets, size_t *count, struct error *error)
{
    size_t given = 0;
    *count = 0;
    if (rulesets_for_store(log, &log->arena, rulesets, &given, error) != STATUS_OK)
        return game_log_locate(log, 0, error);
    for (size_t i = 0; i < given; i++) {
        const char *text = NULL;
        if (importer->store)
            TRY(store_find_ruleset(importer->store, (*rulesets)[i].name, &log->arena, &text,
                                   error));
        if (!text || strcmp(text, (*rulesets)[i].text) != 0)
            (*rulesets)[(*count)++] = (*rulesets)[i];
    }
    return STATUS_OK;
}

/* Points `*whole` at the game's log as it is to be stored. */
static enum status reconcile(struct importer *importer, const struct game_log *log,
                             const struct game_log **whole, struct import_row *row,
                             struct error *error)
{
    struct game_log *stored = &importer->stored;
    if (stored->count == 0 || !log->keyed) {
        for (size_t seq = 0; seq < stored->count && seq < log->count; seq++)
            TRY(import_compare(stored, seq, log, seq, error));
        *whole = log->count > stored->count ? log : stored;
        return STATUS_OK;
    }
    struct archive_changes changes = {0};
    TRY(import_archive(stored, log, &importer->checker, &changes, error));
    if (changes.is_older && log->is_sample)
        request_remark(importer->request, "%s changes nothing: all of its play was imported before",
                       log->file);
    else if (changes.is_older)
        request_remark(importer->request,
                       "%s is older than an archive of that game imported "
                       "before, so it changes nothing",
                       log->file);
    if (changes.lacks_whole)
        request_remark(importer->request,
                       "%s changes nothing: the stored game has its map and purses, and keeps them",
                       log->file);
    row->voided = changes.voided;
    row->restored = changes.restored;
    *whole = stored;
    return STATUS_OK;
}

/* Stages the removal of the stored game, unless the log begins with all of it. */
static enum status make_way(struct importer *importer, const struct game_log *log,
                            struct store_game *found, struct store_batch *batch,
                            struct import_row *row, struct error *error)
{
    struct game_log *stored = &importer->stored;
    size_t same = 0;
    while (same < stored->count && same < log->count &&
           !event_difference(&stored->events[same], &log->events[same]))
        same++;
    if (same == stored->count)
        return STATUS_OK;
    TRY(set_aside(importer->request->ledger, stored, found, &importer->aside, error));
    TRY(store_batch_remove(batch, game_log_id(log), found, error));
    row->saved = importer->aside.path;
    game_log_clear(stored);
    *found = (struct store_game){0};
    return STATUS_OK;
}

/* Holds the log against the store, and adds to the batch what it brings, if anything. */
static enum status stage(struct importer *importer, struct game_log *log, struct store_batch *batch,
                         struct waiting *game, struct error *error)
{
    struct store_game found = {0};
    game_log_clear(&importer->stored);
    if (importer->store)
        TRY(store_load(importer->store, game_log_id(log), &importer->stored, &found,
                       &importer->scratch, error));
    const struct game_log *whole = NULL;
    game->row = (struct import_row){.unproven = (int64_t)log->unproven};
    if (importer->request->options.replace)
        TRY(make_way(importer, log, &found, batch, &game->row, error));
    if (found.count == 0) {
        twins_learn(&importer->twins, importer->store);
        game->opening = twins_opening(&importer->twins, log);
    }
    TRY(reconcile(importer, log, &whole, &game->row, error));
    game->row.events = (int64_t)whole->count;
    game->row.added = (int64_t)(whole->count - found.count);

    struct store_ruleset *rulesets = NULL;
    size_t ruleset_count = 0;
    TRY(new_rulesets(importer, log, &rulesets, &ruleset_count, error));
    game->is_staged = game->row.added > 0 || ruleset_count > 0;
    game->change = batch->count;
    game->number = found.number;
    if (!game->is_staged)
        return STATUS_OK;
    TRY(store_batch_events(batch, whole, found.count, rulesets, ruleset_count, error));
    store_batch_expect(batch, &found);
    return STATUS_OK;
}

static enum status commit(struct importer *importer, struct store_batch *batch, struct error *error)
{
    if (batch->count == 0)
        return STATUS_OK;
    TRY(ledger_make_store(importer->request->ledger, &importer->store, error));
    return store_commit(importer->store, batch, error);
}

static bool is_done(const struct waiting *game, const struct store_batch *batch)
{
    return !game->is_staged || store_batch_outcome(batch, game->change) < STORE_OUTRUN;
}

static void report(struct importer *importer, struct waiting *game)
{
    dunelog_request *request = importer->request;
    struct import_row *row = &game->row;
    enum count count = COUNT_UNCHANGED;
    row->status = "unchanged";
    if (row->saved) {
        count = COUNT_REPLACED;
        row->status = "replaced";
    } else if (row->added > 0) {
        count = row->added == row->events ? COUNT_ADDED : COUNT_EXTENDED;
        row->status = count == COUNT_ADDED ? "added" : "extended";
    }
    request->counts[count]++;
    request->counts[COUNT_EVENTS] += row->added;
    request->counts[COUNT_UNPROVEN] += row->unproven;
    request_row(request, game->id, row);
    twins_check(&importer->twins, request, game->id, game->opening);
    if (row->added > 0)
        remark_unknown_ruleset(request, game->id, game->lacking);
}

/* Imports one game in a commit of its own, for as long as other writers outrun it. */
static enum status import_alone(struct importer *importer, struct game_log *log,
                                struct error *error)
{
    struct waiting game = {.id = game_log_id(log)};
    do {
        store_batch_clear(&importer->alone);
        if (rulesets_attach(importer->store, log, error) != STATUS_OK)
            return game_log_locate(log, 0, error);
        TRY(stage(importer, log, &importer->alone, &game, error));
        TRY(commit(importer, &importer->alone, error));
    } while (!is_done(&game, &importer->alone));
    report(importer, &game);
    return STATUS_OK;
}

/* Its log is what the store had when it was staged, and then what the batch holds. */
static enum status import_again(struct importer *importer, const struct waiting *game,
                                struct error *error)
{
    struct game_log *log = &importer->again;
    struct store_game found;
    game_log_clear(log);
    TRY(store_load(importer->store, game->id, log, &found, &importer->scratch, error));
    size_t had = (size_t)(game->row.events - game->row.added);
    if (log->count < had || (had > 0 && found.number != game->number))
        return error_input(error, "%s: another program has just removed game `%s`; import it again",
                           game->file, error_excerpt_of(game->id).text);
    log->count = had;
    TRY(store_batch_decode(&importer->batch, game->change, log, error));
    log->rulesets = game->rulesets;
    log->ruleset_count = game->ruleset_count;
    if (import_alone(importer, log, error) != STATUS_OK)
        return error_prefix(error, "%s", game->file);
    return STATUS_OK;
}

/* Commits the batch and reports its games. A failed commit ends the import. */
static void flush(struct importer *importer)
{
    dunelog_request *request = importer->request;
    struct error error;
    bool failed = commit(importer, &importer->batch, &error) != STATUS_OK;
    if (failed)
        request_problem(request, &error);
    for (size_t i = 0; i < importer->count; i++) {
        struct waiting *game = &importer->games[i];
        bool lost = failed && game->is_staged;
        if (!lost && is_done(game, &importer->batch)) {
            report(importer, game);
        } else if (lost || import_again(importer, game, &error) != STATUS_OK) {
            request->counts[COUNT_GAMES]--;
            request->counts[COUNT_REFUSED]++;
            if (!lost)
                request_problem(request, &error);
        }
    }
    request->stopped |= failed;
    importer->count = 0;
    store_batch_clear(&importer->batch);
    text_map_clear(&importer->ids);
    arena_clear(&importer->arena);
}

static const char *file_of(const struct game_log *log)
{
    return log->file ? log->file : "the other store";
}

/* False if memory ran out. */
static bool keep_origin(struct waiting *game, const struct game_log *log, struct arena *arena)
{
    const char *id = game_log_id(log);
    *game = (struct waiting){.id = arena_text(arena, id, strlen(id)),
                             .file = arena_format(arena, "%s", file_of(log)),
                             .ruleset_count = log->ruleset_count};
    size_t lacking = rulesets_first_lacking(log);
    if (lacking < log->count) {
        const char *name = event_ruleset(&log->events[lacking]);
        game->lacking = arena_text(arena, name, strlen(name));
        if (!game->lacking)
            return false;
    }
    if (log->ruleset_count == 0)
        return game->id && game->file;
    struct named_answers *rulesets = arena_allocate(arena, log->ruleset_count * sizeof *rulesets);
    for (size_t i = 0; rulesets && i < log->ruleset_count; i++) {
        rulesets[i] = log->rulesets[i];
        rulesets[i].name = arena_text(arena, rulesets[i].name, strlen(rulesets[i].name));
        if (!rulesets[i].name)
            return false;
    }
    game->rulesets = rulesets;
    return game->id && game->file && rulesets;
}

static enum status import_game(void *context, struct game_log *log, struct error *error)
{
    struct importer *importer = context;
    bool alone = log->keyed || importer->request->options.replace;
    if (alone || importer->count >= MOST_WAITING_GAMES || store_batch_is_full(&importer->batch) ||
        text_map_find(&importer->ids, game_log_id(log))) {
        flush(importer);
        if (importer->request->stopped)
            return error_input(error, "%s: not imported, nor anything after it", file_of(log));
    }
    if (alone) {
        TRY(ledger_find_store(importer->request->ledger, &importer->store, error));
        return import_alone(importer, log, error);
    }
    if (!ARRAY_RESERVE(importer->games, importer->capacity, importer->count + 1))
        return error_memory(error);
    struct waiting *game = &importer->games[importer->count];
    if (!keep_origin(game, log, &importer->arena) || !text_map_put(&importer->ids, game->id, 0))
        return error_memory(error);
    TRY(stage(importer, log, &importer->batch, game, error));
    importer->count++;
    if (game->row.added == game->row.events)
        TRY(slips_report(importer->request, log, error));
    /* LMDB holds all that a commit writes, so a huge game first gives up its log. */
    if (importer->batch.piece_count > 0) {
        game_log_clear(log);
        game_log_clear(&importer->stored);
        flush(importer);
    }
    return STATUS_OK;
}

static enum status import_store(void *context, const char *folder, struct error *error)
{
    struct importer *importer = context;
    return merge_store(importer->request, folder, import_game, importer, error);
}

OPERATION(import, "replace id whole", .does = WRITES | STORES_EVENTS, .heeds = "all");

int dunelog_import(dunelog_request *request)
{
    struct importer importer = {.request = request, .alone.together = true};
    struct error error;
    if (!request_start(request, &terms_import,
                       request->options.replace ? &replace_view : &import_view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    struct walk_plan plan = {.flags = WALK_FILES_ONLY,
                             .context = &importer,
                             .take_store = import_store,
                             .visit = import_game};
    enum status status = ledger_find_store(request->ledger, &importer.store, &error);
    if (status == STATUS_OK)
        status = walk(request, &plan, &error);
    flush(&importer);

    store_batch_free(&importer.batch);
    store_batch_free(&importer.alone);
    free(importer.games);
    text_map_free(&importer.ids);
    arena_free(&importer.arena);
    game_log_free(&importer.stored);
    game_log_free(&importer.again);
    checker_free(&importer.checker);
    buffer_free(&importer.scratch);
    twins_free(&importer.twins);
    return request_end(request, status, &error);
}
