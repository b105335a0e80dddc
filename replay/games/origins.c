/* From an origin to its games. */
#include "replay/games/origins.h"

#include <assert.h>
#include <strings.h>

#include "log/formats/reader.h"
#include "replay/games/rulesets.h"

static enum status load_stored(struct walk_game *game, struct error *error)
{
    assert(game->store);
    struct origin_reader *reader = game->reader;
    game_log_clear(&reader->log);
    TRY(host.store.load(game->store, game->id, &reader->log, &game->stored, &reader->scratch,
                        error));
    if (reader->log.count == 0)
        return error_damage(error, "the store has lost game `%s`; run `dunelog check`",
                            error_excerpt_of(game->id).text);
    if (rulesets_attach(game->store, &reader->log, error) != STATUS_OK)
        return game_log_locate(&reader->log, 0, error);
    return STATUS_OK;
}

enum status walk_log(struct walk_game *game, const struct game_log **log, struct error *error)
{
    *log = &game->reader->log;
    if (!game->loaded)
        TRY(load_stored(game, error));
    game->loaded = true;
    return STATUS_OK;
}

static enum status check_file_game(struct origin_reader *reader, struct error *error)
{
    const struct walk_setting *setting = reader->setting;
    struct game_log *log = &reader->log;
    if (setting->flags & WALK_UNCHECKED)
        return STATUS_OK;
    TRY(checker_check(&reader->checker, log, error));
    if (rulesets_attach(setting->store, log, error) != STATUS_OK)
        return game_log_locate(log, 0, error);
    if (setting->store_error.status != STATUS_OK && rulesets_first_lacking(log) < log->count) {
        *error = setting->store_error;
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

/* A folder's other files are passed over, but one that is named like a log may be a lost game. */
static bool pass_over(struct origin_reader *reader, const char *path, struct error *error)
{
    if (!is_named_like_log(path))
        return true;
    error_prefix(error, "passed over");
    error->status = STATUS_OK;
    return reader->on_failure(reader, NULL, error);
}

static void read_games(struct origin_reader *reader, struct reader *games,
                       const struct origin *origin)
{
    struct error error;
    for (bool go_on = true; go_on && !reader_done(games);) {
        if (reader_next(games, &reader->log, &error) != STATUS_OK) {
            if (origin->in_folder && error.status == STATUS_BAD_INPUT && reader_found_no_log(games))
                go_on = pass_over(reader, origin->name, &error);
            else
                go_on = reader->on_failure(reader, reader_refused_id(games), &error);
        } else if (reader->log.count > 0) {
            struct walk_game game = {
                .id = game_log_id(&reader->log), .reader = reader, .loaded = true};
            go_on = check_file_game(reader, &error) == STATUS_OK
                        ? reader->on_game(reader, &game)
                        : reader->on_failure(reader, game.id, &error);
        }
    }
}

static enum status open_input(const struct origin *origin, struct input **input,
                              struct error *error)
{
    if (origin->kind == ORIGIN_IS_BYTES)
        return input_open_memory(input, origin->name, origin->bytes, origin->size, error);
    return input_open_path(input, origin->name, origin->name, error);
}

void origin_read_games(struct origin_reader *reader, const struct origin *origin)
{
    if (origin->kind == ORIGIN_IS_STORED) {
        struct walk_game game = {.id = origin->name,
                                 .store = reader->setting->store,
                                 .stored = origin->stored,
                                 .reader = reader};
        reader->on_game(reader, &game);
        return;
    }
    struct error error;
    struct input *input = NULL;
    struct reader *games = NULL;
    if (open_input(origin, &input, &error) == STATUS_OK &&
        reader_open(&games, input, reader->setting->id, &error) == STATUS_OK)
        read_games(reader, games, origin);
    else
        reader->on_failure(reader, NULL, &error);
    reader_close(games);
    input_close(input);
}

void origin_reader_free(struct origin_reader *reader)
{
    game_log_free(&reader->log);
    checker_free(&reader->checker);
    buffer_free(&reader->scratch);
}
