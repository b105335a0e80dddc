/* What dunelog is held against. yajl is given every advantage: one parser for all the events, and
 * callbacks that only count. */
#include <fcntl.h>
#include <inttypes.h>
#include <sqlite3.h>
#include <time.h>
#include <unistd.h>
#include <yajl/yajl_parse.h>

#include "log/store/store.h"
#include "tools/benchmark/bench.h"

enum { READ_BYTES = 64 << 10 };

struct tally {
    int64_t events, tokens, depth;
};

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static int on_number(void *context, const char *text, size_t size)
{
    (void)text;
    ((struct tally *)context)->tokens += size > 0;
    return 1;
}

static int on_string(void *context, const unsigned char *text, size_t size)
{
    return on_number(context, (const char *)text, size);
}

static int on_open(void *context)
{
    ((struct tally *)context)->depth++;
    return 1;
}

static int on_close(void *context)
{
    struct tally *tally = context;
    tally->events += --tally->depth == 0;
    return 1;
}

static yajl_handle start_parser(struct tally *tally)
{
    static const yajl_callbacks callbacks = {.yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_map_key = on_string,
                                             .yajl_start_map = on_open,
                                             .yajl_end_map = on_close};
    yajl_handle parser = yajl_alloc(&callbacks, NULL, tally);
    if (!parser)
        die("out of memory");
    yajl_config(parser, yajl_allow_multiple_values, 1);
    return parser;
}

static double finish(const char *what, const struct archive *archive, int64_t events, double start)
{
    if (events != archive->events)
        die("%s read %" PRId64 " events of %" PRId64, what, events, archive->events);
    return processor_seconds() - start;
}

double time_baseline(const struct archive *archive)
{
    double start = processor_seconds();
    sqlite3 *database = NULL;
    sqlite3_stmt *select = NULL;
    if (sqlite3_open_v2(archive->sqlite, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK ||
        sqlite3_prepare_v2(database, "SELECT json FROM events ORDER BY rowid", -1, &select, NULL) !=
            SQLITE_OK)
        die("SQLite: %s", sqlite3_errmsg(database));
    struct tally tally = {0};
    yajl_handle parser = start_parser(&tally);
    while (sqlite3_step(select) == SQLITE_ROW) {
        const unsigned char *json = sqlite3_column_blob(select, 0);
        yajl_parse(parser, json, (size_t)sqlite3_column_bytes(select, 0));
    }
    yajl_free(parser);
    sqlite3_finalize(select);
    sqlite3_close(database);
    return finish("the baseline", archive, tally.events, start);
}

double time_parse(const struct archive *archive)
{
    double start = processor_seconds();
    int file = open(archive->jsonl, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        die("cannot open %s", archive->jsonl);
    struct tally tally = {0};
    yajl_handle parser = start_parser(&tally);
    unsigned char bytes[READ_BYTES];
    for (ssize_t size = 0; (size = read(file, bytes, sizeof bytes)) > 0;)
        yajl_parse(parser, bytes, (size_t)size);
    yajl_free(parser);
    close(file);
    return finish("yajl", archive, tally.events, start);
}

static enum status load_all(struct store *store, int64_t *events, struct error *error)
{
    struct store_list list = {0};
    struct game_log log = {0};
    struct buffer scratch = {0};
    enum status status = STATUS_OK;
    do {
        status = store_list_next(store, &list, error);
        for (size_t i = 0; status == STATUS_OK && i < list.count; i++) {
            struct store_game game;
            game_log_clear(&log);
            status = store_load(store, list.entries[i].id, &log, &game, &scratch, error);
            *events += (int64_t)log.count;
        }
    } while (status == STATUS_OK && list.count > 0);
    game_log_free(&log);
    buffer_free(&scratch);
    return status;
}

double time_floor(const struct archive *archive)
{
    double start = processor_seconds();
    struct store *store = NULL;
    struct error error = {.message = "there is no store"};
    int64_t events = 0;
    if (store_open(&store, archive->store, false, &error) != STATUS_OK || !store ||
        load_all(store, &events, &error) != STATUS_OK)
        die("%s", error.message);
    store_close(store);
    return finish("the floor", archive, events, start);
}
