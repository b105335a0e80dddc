/* From an origin to its games. */
#include <assert.h>
#include <strings.h>

#include "log/formats/reader.h"
#include "replay/games/rulesets.h"
#include "replay/games/walker.h"

static enum status load_stored(struct walk_game *game, struct error *error)
{
    assert(game->store);
    struct worker *worker = game->worker;
    game_log_clear(&worker->log);
    TRY(host.store.load(game->store, game->id, &worker->log, &game->stored, &worker->scratch,
                        error));
    if (worker->log.count == 0)
        return error_damage(error, "the store has lost game `%s`; " DAMAGE_ADVICE,
                            error_excerpt_of(game->id).text);
    if (rulesets_attach(game->store, &worker->log, error) != STATUS_OK)
        return game_log_locate(&worker->log, 0, error);
    return STATUS_OK;
}

enum status walk_log(struct walk_game *game, const struct game_log **log, struct error *error)
{
    *log = &game->worker->log;
    if (!game->loaded)
        TRY(load_stored(game, error));
    game->loaded = true;
    return STATUS_OK;
}

static enum status check_file_game(struct worker *worker, struct error *error)
{
    const struct walker *walker = worker->walker;
    struct game_log *log = &worker->log;
    if (walker->plan->flags & WALK_UNCHECKED)
        return STATUS_OK;
    TRY(checker_check(&worker->checker, log, error));
    if (rulesets_attach(walker->store, log, error) != STATUS_OK)
        return game_log_locate(log, 0, error);
    if (walker->store_error.status != STATUS_OK && rulesets_first_lacking(log) < log->count) {
        *error = walker->store_error;
        error_prefix(error, "cannot look up its ruleset");
        return game_log_locate(log, rulesets_first_lacking(log), error);
    }
    return STATUS_OK;
}

static bool is_named_like_log(const char *path)
{
    for (const char *at = strrchr(path, '/'); at; at = strchr(at + 1, '.')) {
        if (strncasecmp(at, ".jsonl", 6) == 0 || strncasecmp(at, ".msgpack", 8) == 0)
            return true;
    }
    return false;
}

/* A folder's other files are only counted, but one that is packed, or named like a log, may hide a
 * game. */
static bool pass_over(struct worker *worker, const char *path, bool is_packed, struct error *error)
{
    if (is_packed || is_named_like_log(path))
        error_prefix(error, "passed over");
    else
        error->message[0] = '\0';
    error->status = STATUS_OK;
    error->kind = ERROR_NO_GAME;
    return worker->on_failure(worker, NULL, error);
}

/* Hands on the game that was just read. Returns whether to go on. */
static bool take_game(struct worker *worker)
{
    struct error error;
    struct walk_game game = {.id = game_log_id(&worker->log), .worker = worker, .loaded = true};
    return check_file_game(worker, &error) == STATUS_OK
               ? worker->on_game(worker, &game)
               : worker->on_failure(worker, game.id, &error);
}

static void read_games(struct worker *worker, struct reader *games, const struct origin *origin)
{
    struct error error;
    for (bool go_on = true; go_on && !reader_done(games);) {
        if (reader_next(games, &worker->log, &error) != STATUS_OK) {
            if (origin->in_folder && error.status == STATUS_BAD_INPUT && reader_found_no_log(games))
                go_on = pass_over(worker, origin->name, reader_found_package(games), &error);
            else
                go_on = worker->on_failure(worker, reader_refused_id(games), &error);
        } else if (worker->log.count > 0) {
            go_on = take_game(worker);
        }
    }
}

static enum status open_input(const struct origin *origin, struct input **input,
                              struct error *error)
{
    if (origin->bytes)
        return input_open_memory(input, origin->name, origin->bytes, origin->size, error);
    return input_open_path(input, origin->name, origin->name, error);
}

static void read_snapshots(struct worker *worker, const struct origin *origin)
{
    struct error error;
    struct game_log *log = &worker->log;
    game_log_clear(log);
    log->whole = worker->walker->request->options.whole;
    if (reader_read_snapshots(origin->name, origin->snapshots, origin->snapshot_count,
                              worker->walker->id, log, &error) != STATUS_OK) {
        worker->on_failure(worker, NULL, &error);
        return;
    }
    take_game(worker);
}

void origin_read_games(struct worker *worker, const struct origin *origin)
{
    if (origin->is_stored) {
        struct walk_game game = {.id = origin->name,
                                 .store = worker->walker->store,
                                 .stored = origin->stored,
                                 .worker = worker};
        worker->on_game(worker, &game);
        return;
    }
    if (origin->snapshots) {
        read_snapshots(worker, origin);
        return;
    }
    struct error error;
    struct input *input = NULL;
    struct reader *games = NULL;
    if (open_input(origin, &input, &error) == STATUS_OK &&
        reader_open(&games, input, worker->walker->id, &error) == STATUS_OK) {
        reader_set_whole(games, worker->walker->request->options.whole);
        read_games(worker, games, origin);
    } else {
        worker->on_failure(worker, NULL, &error);
    }
    reader_close(games);
    input_close(input);
}
