/* Transactions. Each runs inside one call, as a function that can be run again: that is what lets
 * the map grow with no transaction open, and keeps any from spanning a wait for the outside. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "log/store/internal.h"

enum status store_damage(const struct store *store, const char *what, struct error *error)
{
    return error_damage(error, "the store %s is damaged: %s; " DAMAGE_ADVICE, store->folder, what);
}

enum status store_too_new(const char *folder, uint32_t format, struct error *error)
{
    return error_failed(
        error,
        "the store %s has format %u, and this release reads up to format %d; use a newer dunelog",
        folder, format, STORE_FORMAT);
}

static const char *advice_for(int code)
{
    switch (code) {
    case ENOSPC:
    case EDQUOT:
        return "free some space and try again; nothing stored was lost";
    case EIO: /* which is also how LMDB reports a short write */
    case MDB_PANIC:
        return "if the disk is full, free some space and try again; else run `dunelog check`";
    case EFBIG:
        return "raise the limit on a file's size (`ulimit -f`)";
    case EACCES:
    case EPERM:
    case EROFS:
        return "it is read-only or not yours, so change its permissions or use another store";
    case ENOMEM:
        return "out of memory; the whole store is mapped, so `ulimit -v` must leave room for it";
    case ESTALE:
        return "it was removed or replaced while in use, so start again";
    case MDB_READERS_FULL:
        return "try again with fewer readers at once";
    case MDB_INVALID:
    case MDB_VERSION_MISMATCH:
        return "end every program that uses it, and remove its " LOCK_FILE;
    default:
        return "mend that and try again";
    }
}

enum status store_failure(const struct store *store, int code, struct error *error)
{
    bool damage = code < 0 && code != MDB_PANIC && code != MDB_READERS_FULL &&
                  code != MDB_INVALID && code != MDB_VERSION_MISMATCH;
    if (damage)
        return store_damage(store, "one of its pages cannot be read", error);
    return error_of_kind(error, code == ENOMEM ? ERROR_MEMORY : ERROR_OTHER,
                         "cannot use the store %s: %s; %s", store->folder, mdb_strerror(code),
                         advice_for(code));
}

enum status transaction_failure(struct transaction *transaction, int code)
{
    transaction->code = code;
    return store_failure(transaction->store, code, transaction->error);
}

enum status transaction_damage(struct transaction *transaction, const char *what)
{
    return store_damage(transaction->store, what, transaction->error);
}

int transaction_get(struct transaction *transaction, enum table table, MDB_val *key,
                    MDB_val *record, MDB_cursor_op operation)
{
    MDB_cursor **cursor = &transaction->cursors[table];
    int code =
        *cursor ? 0
                : mdb_cursor_open(transaction->handle, transaction->store->tables[table], cursor);
    return code != 0 ? code : mdb_cursor_get(*cursor, key, record, operation);
}

enum status transaction_put(struct transaction *transaction, enum table table, MDB_val key,
                            MDB_val payload, unsigned flags)
{
    MDB_val record = {ENVELOPE_BYTES + payload.mv_size, NULL};
    int code = mdb_put(transaction->handle, transaction->store->tables[table], &key, &record,
                       flags | MDB_RESERVE);
    if (code != 0)
        return transaction_failure(transaction, code);
    record_wrap(record.mv_data, table, key, payload);
    transaction->changed = true;
    return STATUS_OK;
}

enum status transaction_summary(struct transaction *transaction)
{
    MDB_val key = value_of_text(SUMMARY_KEY);
    MDB_val record;
    uint32_t format = 0;
    int code = mdb_get(transaction->handle, transaction->store->tables[TABLE_MAIN], &key, &record);
    if (code != 0)
        return transaction_failure(transaction, code);
    if (!summary_read(record, &transaction->summary, &format))
        return transaction_damage(transaction, "its summary cannot be read");
    return STATUS_OK;
}

static void close_cursors(struct transaction *transaction)
{
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        if (transaction->cursors[i])
            mdb_cursor_close(transaction->cursors[i]);
        transaction->cursors[i] = NULL;
    }
}

int data_descriptor(const struct store *store)
{
    int descriptor = -1;
    mdb_env_get_fd(store->environment, &descriptor);
    return descriptor;
}

static int clear_dead_readers(const struct store *store)
{
    int dead = 0;
    mdb_reader_check(store->environment, &dead);
    return dead;
}

static enum status read_snapshot(struct transaction *transaction, transaction_work *work,
                                 void *context)
{
    struct store *store = transaction->store;
    int code = 0;
    do {
        code = mdb_txn_begin(store->environment, NULL, MDB_RDONLY, &transaction->handle);
    } while (code == MDB_READERS_FULL && clear_dead_readers(store) > 0);
    if (code != 0)
        return transaction_failure(transaction, code);
    enum status status = STATUS_OK;
    size_t version = mdb_txn_id(transaction->handle);
    if (!transaction->unchecked && atomic_load(&store->fresh_version) != version) {
        status = transaction_summary(transaction);
        if (status == STATUS_OK)
            status = games_check_fresh(transaction);
        if (status == STATUS_OK)
            atomic_store(&store->fresh_version, version);
        /* A damaged page on the way may have spoilt the transaction for the work's own pages. */
        close_cursors(transaction);
        mdb_txn_reset(transaction->handle);
        if (status == STATUS_OK && (code = mdb_txn_renew(transaction->handle)) != 0)
            status = transaction_failure(transaction, code);
    }
    if (status == STATUS_OK)
        status = work(transaction, context);
    close_cursors(transaction);
    mdb_txn_abort(transaction->handle);
    return status;
}

/* Asks for no times: a kernel that has been asked for them stamps the next write afresh. */
static bool measure_file(const struct store *store, struct statx *file)
{
    return statx(data_descriptor(store), "", AT_EMPTY_PATH, STATX_SIZE | STATX_NLINK, file) == 0;
}

/* Nothing may be acknowledged into a file that was removed or cut short since it was opened. */
static enum status check_file(struct transaction *transaction, const MDB_envinfo *latest)
{
    struct statx file;
    if (!measure_file(transaction->store, &file))
        return transaction_failure(transaction, errno);
    if (file.stx_nlink == 0)
        return transaction_failure(transaction, ESTALE);
    if (latest->me_last_pgno >= file.stx_size / transaction->store->page_size)
        return transaction_damage(transaction, DATA_FILE " is truncated");
    if (mdb_txn_id(transaction->handle) != latest->me_last_txnid + 1)
        return transaction_failure(transaction, MDB_INVALID);
    return STATUS_OK;
}

static enum status prepare_commit(struct transaction *transaction, const MDB_envinfo *latest,
                                  transaction_work *work, void *context)
{
    TRY(check_file(transaction, latest));
    TRY(transaction_summary(transaction));
    TRY(games_check_fresh(transaction));
    TRY(work(transaction, context));
    if (!transaction->changed)
        return STATUS_OK;
    uint8_t payload[SUMMARY_MOST_BYTES];
    transaction->summary.commits++;
    return transaction_put(transaction, TABLE_MAIN, value_of_text(SUMMARY_KEY),
                           summary_write(&transaction->summary, payload), 0);
}

/* LMDB does not write a last page that it took and freed again, which would look like truncation.
 */
static int cover_last_page(const struct store *store, const MDB_envinfo *before)
{
    MDB_envinfo after;
    struct statx file;
    mdb_env_info(store->environment, &after);
    if (after.me_last_pgno == before->me_last_pgno)
        return 0;
    int descriptor = data_descriptor(store);
    off_t size = (off_t)((after.me_last_pgno + 1) * store->page_size);
    bool covered = measure_file(store, &file) &&
                   ((off_t)file.stx_size >= size ||
                    (ftruncate(descriptor, size) == 0 && fdatasync(descriptor) == 0));
    return covered ? 0 : errno;
}

static enum status write_snapshot(struct transaction *transaction, transaction_work *work,
                                  void *context)
{
    const struct store *store = transaction->store;
    clear_dead_readers(store);
    int code = mdb_txn_begin(store->environment, NULL, 0, &transaction->handle);
    if (code != 0)
        return transaction_failure(transaction, code);
    MDB_envinfo latest;
    mdb_env_info(store->environment, &latest);
    enum status status = prepare_commit(transaction, &latest, work, context);
    close_cursors(transaction);
    if (status != STATUS_OK || !transaction->changed) {
        mdb_txn_abort(transaction->handle);
        return status;
    }
    code = mdb_txn_commit(transaction->handle);
    if (code == 0)
        code = cover_last_page(store, &latest);
    else
        pages_disown_commit(store, latest.me_last_txnid + 1, transaction->summary.commits);
    return code == 0 ? STATUS_OK : transaction_failure(transaction, code);
}

/* A process that may not write cannot enter LMDB's table of readers, so it and the writers keep
 * apart by a lock on the data file. Other readers need none. */
static enum status run_once(struct transaction *transaction, bool writing, transaction_work *work,
                            void *context)
{
    struct store *store = transaction->store;
    if (writing && store->read_only)
        return transaction_failure(transaction, store->read_only);
    if (!writing && !store->read_only)
        return read_snapshot(transaction, work, context);
    pthread_mutex_lock(&store->turn);
    int code = data_lock(data_descriptor(store), writing ? F_WRLCK : F_RDLCK);
    enum status status =
        code == 0 ? (writing ? write_snapshot : read_snapshot)(transaction, work, context)
                  : transaction_failure(transaction, code);
    data_lock(data_descriptor(store), F_UNLCK);
    pthread_mutex_unlock(&store->turn);
    return status;
}

/* It is only for fairness, so a failure is no error. */
void store_reserve(struct store *store, bool reserved)
{
    pthread_rwlock_rdlock(&store->map);
    pthread_mutex_lock(&store->turn);
    if (store->environment && !store->read_only)
        data_lock(data_descriptor(store), reserved ? F_WRLCK : F_UNLCK);
    pthread_mutex_unlock(&store->turn);
    pthread_rwlock_unlock(&store->map);
}

enum access { READ, READ_UNCHECKED, WRITE };

static enum status run(struct store *store, enum access access, transaction_work *work,
                       void *context, struct error *error)
{
    for (;;) {
        struct transaction transaction = {.store = store,
                                          .error = error,
                                          .code = MDB_MAP_RESIZED,
                                          .unchecked = access == READ_UNCHECKED};
        enum status status = STATUS_FAILED;
        pthread_rwlock_rdlock(&store->map);
        size_t size = store->map_size;
        if (store->environment) {
            transaction.code = 0;
            status = run_once(&transaction, access == WRITE, work, context);
        }
        pthread_rwlock_unlock(&store->map);
        int code = transaction.code;
        if (code != MDB_PANIC && code != MDB_MAP_RESIZED && code != MDB_MAP_FULL)
            return status;
        TRY(store_remap(store, size, code, error));
    }
}

enum status store_read(struct store *store, transaction_work *work, void *context,
                       struct error *error)
{
    return run(store, READ, work, context, error);
}

enum status store_read_unchecked(struct store *store, transaction_work *work, void *context,
                                 struct error *error)
{
    return run(store, READ_UNCHECKED, work, context, error);
}

enum status store_write(struct store *store, transaction_work *work, void *context,
                        struct error *error)
{
    return run(store, WRITE, work, context, error);
}
