#include "tests/log/samples.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "core/event_table.h"
#include "tests/support/test.h"

static struct event sample_event(const char *id, size_t seq, struct arena *arena)
{
    if (seq == 0)
        return (struct event){.type = EVENT_GAME,
                              .game = {.id = arena_text(arena, id, strlen(id)),
                                       .mode = MODE_ADVANCED,
                                       .factions = {2, {FACTION_ATREIDES, FACTION_FREMEN}}}};
    struct random random = {XXH3_64bits_withSeed(id, strlen(id), seq)};
    int size = 1 + random_below(&random, random_one_in(&random, 60) ? 6000 : 24);
    char *text = arena_allocate(arena, (size_t)size + 1);
    if (!text)
        abort();
    for (int i = 0; i < size; i++)
        text[i] = (char)('a' + random_below(&random, 26));
    return (struct event){.type = EVENT_NOTE, .text = text};
}

void sample_make(struct game_log *log, const char *id, size_t count)
{
    struct error error;
    game_log_clear(log);
    for (size_t seq = 0; seq < count; seq++) {
        struct event event = sample_event(id, seq, &log->arena);
        if (game_log_add(log, &event, 0, &error) != STATUS_OK)
            abort();
    }
}

bool sample_matches(const struct game_log *log, const char *id, size_t count)
{
    struct game_log right = {0};
    sample_make(&right, id, count);
    bool same = log->count == count;
    for (size_t seq = 0; same && seq < count; seq++)
        same = !event_difference(&log->events[seq], &right.events[seq]);
    game_log_free(&right);
    return same;
}

enum status sample_append(struct store *store, const char *id, size_t from, size_t to,
                          enum store_outcome *outcome, struct error *error)
{
    struct game_log log = {0};
    struct store_batch batch = {0};
    sample_make(&log, id, to);
    enum status status = store_batch_events(&batch, &log, from, NULL, 0, error);
    if (status == STATUS_OK)
        status = store_commit(store, &batch, error);
    if (status == STATUS_OK && outcome)
        *outcome = store_batch_outcome(&batch, 0);
    store_batch_free(&batch);
    game_log_free(&log);
    return status;
}

enum status sample_count(struct store *store, const char *id, size_t *count, struct error *error)
{
    struct game_log log = {0};
    struct buffer scratch = {0};
    struct store_game game;
    enum status status = store_load(store, id, &log, &game, &scratch, error);
    *count = status == STATUS_OK && sample_matches(&log, id, game.count) ? game.count : SIZE_MAX;
    game_log_free(&log);
    buffer_free(&scratch);
    return status;
}

enum status sample_check(struct store *store, size_t *games, struct error *error)
{
    struct store_list list = {0};
    struct game_log log = {0};
    struct buffer scratch = {0};
    enum status status = STATUS_OK;
    *games = 0;
    do {
        status = store_list_next(store, &list, error);
        for (size_t i = 0; i < list.count && status == STATUS_OK; i++, ++*games)
            status = store_check_game(store, list.entries[i].id, &log, &scratch, error);
    } while (status == STATUS_OK && list.count > 0);
    game_log_free(&log);
    buffer_free(&scratch);
    TRY(status);
    uint64_t damaged_rows = 0;
    TRY(store_check_pages(store, error));
    TRY(store_check_rest(store, &damaged_rows, error));
    return damaged_rows == 0 ? STATUS_OK : error_failed(error, "damaged rows");
}

struct store *sample_open(void)
{
    struct store *store = NULL;
    struct error error;
    EXPECT(store_open(&store, SAMPLE_FOLDER, true, &error) == STATUS_OK, "%s", error.message);
    return store;
}

void sample_store(struct store *store, const char *id, size_t from, size_t to)
{
    struct error error;
    enum store_outcome outcome = STORE_UNCHANGED;
    EXPECT(sample_append(store, id, from, to, &outcome, &error) == STATUS_OK, "%s", error.message);
    EXPECT(outcome == STORE_WRITTEN, "%s from %zu: outcome %d", id, from, outcome);
}

void sample_expect(struct store *store, const char *id, size_t count)
{
    struct error error;
    size_t found = 0;
    EXPECT(sample_count(store, id, &found, &error) == STATUS_OK, "%s", error.message);
    EXPECT(found == count, "%s has %zu events, not %zu", id, found, count);
}

void sample_expect_sound(struct store *store, size_t games)
{
    struct error error;
    size_t found = 0;
    EXPECT(sample_check(store, &found, &error) == STATUS_OK, "%s", error.message);
    EXPECT(found == games, "%zu games, not %zu", found, games);
}

size_t sample_file_size(void)
{
    struct stat file = {0};
    EXPECT(stat(SAMPLE_DATA, &file) == 0, "there is no data file");
    return (size_t)file.st_size;
}
