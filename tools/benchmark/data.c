/* The archives. SQLite gets its smallest and fastest layout, a number for the game and no index, so
 * that no ratio to it is flattered. */
#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <lmdb.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "tools/benchmark/bench.h"

enum { LONGEST_LINE = 16 << 10 };

struct making {
    struct archive *archive;
    FILE *jsonl;
    sqlite3 *database;
    sqlite3_stmt *insert;
    struct buffer header;
};

static void add_event(struct making *making, int64_t seq, const char *line, size_t size)
{
    fwrite(line, 1, size, making->jsonl);
    fputc('\n', making->jsonl);
    sqlite3_bind_int64(making->insert, 1, making->archive->games);
    sqlite3_bind_int64(making->insert, 2, seq);
    sqlite3_bind_text(making->insert, 3, line, (int)size, SQLITE_STATIC);
    if (sqlite3_step(making->insert) != SQLITE_DONE)
        die("SQLite: %s", sqlite3_errmsg(making->database));
    sqlite3_reset(making->insert);
    making->archive->events++;
}

/* The id starts with a scrambled number. So games do not come in the store's order, and in that
 * order a game does not follow a copy of itself, whose branches the processor would have learnt. */
static void add_header(struct making *making, const char *line)
{
    const char *id = strstr(line, "\"id\":\"");
    if (!id)
        die("a header has no id");
    id += strlen("\"id\":\"");
    uint32_t number = (uint32_t)making->archive->games * UINT32_C(2654435761);
    buffer_clear(&making->header);
    buffer_format(&making->header, "%.*s%08" PRIx32 "-%s", (int)(id - line), line, number, id);
    if (making->header.failed)
        die("out of memory");
    if (making->archive->games == 0)
        snprintf(making->archive->one_game, sizeof making->archive->one_game, "%08" PRIx32 "-%.*s",
                 number, (int)strcspn(id, "\""), id);
    add_event(making, 0, making->header.bytes, making->header.size);
}

/* Adds a file's games until the archive has enough events. */
static void add_games(struct making *making, const char *path, int64_t events)
{
    gzFile file = gzopen(path, "r");
    if (!file)
        die("%s: %s", path, strerror(errno));
    char line[LONGEST_LINE];
    for (int64_t seq = 0; gzgets(file, line, sizeof line); seq++) {
        size_t size = strcspn(line, "\r\n");
        line[size] = '\0';
        if (!strstr(line, "\"type\":\"game\"")) {
            add_event(making, seq, line, size);
            continue;
        }
        if (making->archive->events >= events)
            break;
        add_header(making, line);
        making->archive->games++;
        seq = 0;
    }
    gzclose(file);
}

static void execute(sqlite3 *database, const char *statements)
{
    if (sqlite3_exec(database, statements, NULL, NULL, NULL) != SQLITE_OK)
        die("SQLite: %s", sqlite3_errmsg(database));
}

void archive_make(struct archive *archive, const char *name, const char *pattern, int64_t events)
{
    snprintf(archive->jsonl, sizeof archive->jsonl, "%s.jsonl", name);
    snprintf(archive->sqlite, sizeof archive->sqlite, "%s.sqlite", name);
    snprintf(archive->store, sizeof archive->store, "%s.store", name);
    snprintf(archive->store_file, sizeof archive->store_file, "%s.store/data.mdb", name);
    snprintf(archive->manifest, sizeof archive->manifest, "%s.manifest", name);
    glob_t corpus;
    if (glob(pattern, 0, NULL, &corpus) != 0)
        die("there are no games in %s", pattern);

    struct making making = {.archive = archive, .jsonl = fopen(archive->jsonl, "w")};
    if (!making.jsonl || sqlite3_open(archive->sqlite, &making.database) != SQLITE_OK)
        die("cannot make the archive `%s`", name);
    execute(making.database, "CREATE TABLE events (game INTEGER, seq INTEGER, json TEXT); BEGIN");
    sqlite3_prepare_v2(making.database, "INSERT INTO events VALUES (?, ?, ?)", -1, &making.insert,
                       NULL);
    for (size_t i = 0; archive->events < events; i++)
        add_games(&making, corpus.gl_pathv[i % corpus.gl_pathc], events);
    sqlite3_finalize(making.insert);
    execute(making.database, "COMMIT");
    sqlite3_close(making.database);

    /* Synced, so that writing it back does not slow what is measured next. */
    if (fflush(making.jsonl) != 0 || ferror(making.jsonl) || fsync(fileno(making.jsonl)) != 0)
        die("%s: %s", archive->jsonl, strerror(errno));
    fclose(making.jsonl);
    buffer_free(&making.header);
    globfree(&corpus);
    archive->sqlite_bytes = file_bytes(archive->sqlite);
}

int64_t store_log_bytes(const char *store)
{
    static const char *const tables[] = {"games", "events"};
    MDB_env *environment = NULL;
    MDB_txn *transaction = NULL;
    if (mdb_env_create(&environment) != 0 || mdb_env_set_maxdbs(environment, LENGTH(tables)) != 0 ||
        mdb_env_open(environment, store, MDB_RDONLY | MDB_NOLOCK, 0) != 0 ||
        mdb_txn_begin(environment, NULL, MDB_RDONLY, &transaction) != 0)
        die("cannot open %s with LMDB", store);
    size_t bytes = 0;
    for (size_t i = 0; i < LENGTH(tables); i++) {
        MDB_dbi table = 0;
        MDB_stat pages;
        if (mdb_dbi_open(transaction, tables[i], 0, &table) != 0 ||
            mdb_stat(transaction, table, &pages) != 0)
            die("%s has no table `%s`", store, tables[i]);
        bytes += pages.ms_psize *
                 (pages.ms_branch_pages + pages.ms_leaf_pages + pages.ms_overflow_pages);
    }
    mdb_txn_abort(transaction);
    mdb_env_close(environment);
    return (int64_t)bytes;
}
