/* Opening, creating and growing the LMDB environment. A second environment on one file would drop
 * the process's locks as it closed, so all who open a store in a process share one. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "log/store/internal.h"

enum {
    MOST_READERS = 1022,
    LOCK_FILE_BYTES = 64 << 10, /* what LMDB needs for that many */
    HEADROOM_BYTES = 16 << 20,
    LEAST_HEADROOM_BYTES = 1 << 20, /* when addresses are scarce */
};

static const char *const table_names[TABLE_COUNT] = {
    [TABLE_GAMES] = "games",
    [TABLE_EVENTS] = "events",
    [TABLE_ROWS] = "rows",
    [TABLE_RULESETS] = "rulesets",
};

static struct {
    pthread_mutex_t lock;
    struct store *first;
} opened = {PTHREAD_MUTEX_INITIALIZER, NULL}; /* NOLINT(*-avoid-non-const-global-variables) */

static void close_environment(struct store *store)
{
    if (store->environment)
        mdb_env_close(store->environment);
    store->environment = NULL;
}

static int open_tables(struct store *store, unsigned create)
{
    MDB_txn *handle = NULL;
    int code = mdb_txn_begin(store->environment, NULL, create ? 0 : MDB_RDONLY, &handle);
    if (code != 0)
        return code;
    for (size_t i = 0; i < TABLE_COUNT && code == 0; i++) {
        unsigned flags = 0;
        code = mdb_dbi_open(handle, table_names[i], create, &store->tables[i]);
        if (code == 0)
            code = mdb_dbi_flags(handle, store->tables[i], &flags);
        if (flags != 0)
            code = MDB_CORRUPTED;
    }
    if (code == 0 && create) {
        uint8_t payload[SUMMARY_MOST_BYTES];
        struct error unused;
        struct transaction transaction = {.store = store, .handle = handle, .error = &unused};
        transaction_put(&transaction, TABLE_MAIN, value_of_text(SUMMARY_KEY),
                        summary_write(&transaction.summary, payload), 0);
        code = transaction.code;
    }
    if (code == 0)
        return mdb_txn_commit(handle);
    mdb_txn_abort(handle);
    return code;
}

/* The size is always given, since the one that the file remembers may not fit under `ulimit -v`. */
static int start_environment(struct store *store, const char *path, unsigned flags, size_t size)
{
    MDB_env *environment = NULL;
    int code = mdb_env_create(&environment);
    if (code != 0)
        return code;
    store->environment = environment;
    store->map_size = size;
    mdb_env_set_maxdbs(environment, TABLE_COUNT);
    mdb_env_set_maxreaders(environment, MOST_READERS);
    mdb_env_set_mapsize(environment, size);
    code = mdb_env_open(environment, path, flags | MDB_NOTLS, DEFFILEMODE);
    if (code != 0) {
        close_environment(store);
        return code;
    }
    MDB_stat main_table;
    mdb_env_stat(environment, &main_table);
    store->page_size = main_table.ms_psize;
    fcntl(data_descriptor(store), F_SETFD, FD_CLOEXEC);
    return 0;
}

static enum status create_data_file(struct store *store, int folder, struct error *error)
{
    char draft[PATH_MAX + sizeof DRAFT_FILE];
    snprintf(draft, sizeof draft, "%s/" DRAFT_FILE, store->path);
    unlinkat(folder, DRAFT_FILE, 0); /* that of a creator who was killed */
    int code = start_environment(store, draft, MDB_NOSUBDIR | MDB_NOLOCK, LEAST_HEADROOM_BYTES);
    if (code == 0)
        code = open_tables(store, MDB_CREATE);
    close_environment(store);
    if (code == 0)
        code = folder_publish(folder);
    if (code == 0)
        return STATUS_OK;
    unlinkat(folder, DRAFT_FILE, 0);
    return store_failure(store, code, error);
}

/* LMDB's own lock file is sparse and mapped, so on a full disk its first use would be a SIGBUS. */
static int prepare_lock_file(int folder)
{
    int descriptor = openat(folder, LOCK_FILE, O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0)
        return errno;
    int code = 0;
    if (lseek(descriptor, 0, SEEK_END) < LOCK_FILE_BYTES)
        code = posix_fallocate(descriptor, 0, LOCK_FILE_BYTES);
    close(descriptor);
    return code;
}

static bool forbids_only_writing(int code)
{
    return code == EACCES || code == EPERM || code == EROFS || code == ENOSPC || code == EDQUOT ||
           code == EFBIG;
}

static enum status check_data_file(struct store *store, size_t *used, struct error *error)
{
    int descriptor = open(store->data_path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return store_failure(store, errno, error);
    enum status status = pages_check(store, descriptor, used, error);
    /* A commit under way can look like damage, so a failure counts only with writers held off. */
    if (status != STATUS_OK && data_lock(descriptor, F_RDLCK) == 0)
        status = pages_check(store, descriptor, used, error);
    close(descriptor);
    return status;
}

static size_t roomy(size_t needed)
{
    return needed + HEADROOM_BYTES * (1 + needed / 4 / HEADROOM_BYTES);
}

static int map_file(struct store *store, size_t size)
{
    if (!store->read_only) {
        int code = start_environment(store, store->path, 0, size);
        if (code == 0) {
            mdb_reader_check(store->environment, NULL);
            return open_tables(store, 0);
        }
        if (!forbids_only_writing(code))
            return code;
        store->read_only = code;
    }
    int code =
        start_environment(store, store->data_path, MDB_NOSUBDIR | MDB_RDONLY | MDB_NOLOCK, size);
    if (code != 0)
        return code;
    int descriptor = data_descriptor(store);
    code = data_lock(descriptor, F_RDLCK);
    if (code == 0)
        code = open_tables(store, 0);
    data_lock(descriptor, F_UNLCK);
    return code;
}

/* `folder` is locked, or is -1 for a draft. The map will hold at least `needed` bytes. */
static enum status open_environment(struct store *store, int folder, size_t needed,
                                    struct error *error)
{
    int code = MDB_MAP_RESIZED;
    while (code == MDB_MAP_RESIZED) {
        size_t used = 0;
        TRY(check_data_file(store, &used, error));
        needed = used > needed ? used : needed;
        store->read_only = folder < 0 ? EROFS : prepare_lock_file(folder);
        if (store->read_only && !forbids_only_writing(store->read_only))
            return store_failure(store, store->read_only, error);
        code = map_file(store, roomy(needed));
        if (code == ENOMEM) {
            close_environment(store);
            code = map_file(store, needed + LEAST_HEADROOM_BYTES);
        }
        if (code != 0)
            close_environment(store);
    }
    return code == 0 ? STATUS_OK : store_failure(store, code, error);
}

static enum status reopen(struct store *store, size_t needed, struct error *error)
{
    close_environment(store);
    int folder = folder_lock(store->path);
    if (folder < 0)
        return store_failure(store, errno, error);
    struct stat file;
    bool same = stat(store->data_path, &file) == 0 && file.st_dev == store->device &&
                file.st_ino == store->inode;
    enum status status =
        same ? open_environment(store, folder, needed, error) : store_failure(store, ESTALE, error);
    folder_unlock(folder);
    return status;
}

enum status store_remap(struct store *store, size_t seen_size, int code, struct error *error)
{
    enum status status = STATUS_OK;
    pthread_rwlock_wrlock(&store->map);
    if (!store->environment || code == MDB_PANIC) {
        status = reopen(store, 0, error);
    } else if (store->map_size == seen_size) {
        MDB_envinfo latest;
        mdb_env_info(store->environment, &latest);
        size_t used = (latest.me_last_pgno + 1) * store->page_size;
        size_t needed = code == MDB_MAP_FULL && seen_size > used ? seen_size : used;
        store->map_size = roomy(needed);
        if (mdb_env_set_mapsize(store->environment, store->map_size) != 0)
            status = reopen(store, needed, error);
    }
    pthread_rwlock_unlock(&store->map);
    return status;
}

static void store_free(struct store *store)
{
    if (store->process == getpid()) /* a child must leave its parent's locks alone */
        close_environment(store);
    pthread_rwlock_destroy(&store->map);
    pthread_mutex_destroy(&store->turn);
    free(store->folder);
    free(store);
}

static enum status store_new(struct store **made, const char *folder, const char *file,
                             struct error *error)
{
    struct store *store = calloc(1, sizeof *store);
    if (!store || !(store->folder = strdup(folder))) {
        free(store);
        return error_memory(error);
    }
    if (!realpath(folder, store->path)) /* as when a folder above the working one is closed to us */
        snprintf(store->path, sizeof store->path, "%s", folder);
    snprintf(store->data_path, sizeof store->data_path, "%s/%s", store->path, file);
    pthread_rwlockattr_t attributes;
    pthread_rwlockattr_init(&attributes);
#ifdef __GLIBC__
    pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
#endif
    pthread_rwlock_init(&store->map, &attributes);
    pthread_rwlockattr_destroy(&attributes);
    pthread_mutex_init(&store->turn, NULL);
    store->process = getpid();
    store->users = 1;
    *made = store;
    return STATUS_OK;
}

/* Notes which file the data file is. Leaves `*exists` false if there is no store and none is made.
 */
static enum status find_data_file(struct store *store, int folder, bool create, bool *exists,
                                  struct error *error)
{
    struct stat file;
    if (stat(store->data_path, &file) != 0) {
        if (errno != ENOENT)
            return store_failure(store, errno, error);
        if (faccessat(folder, LOCK_FILE, F_OK, 0) == 0)
            return error_damage(error,
                                "the store %s is damaged: " DATA_FILE " is missing, so " SALVAGE
                                " has nothing to read; restore a backup, or import your logs again "
                                "into a new store",
                                store->folder);
        if (!create)
            return STATUS_OK;
        TRY(create_data_file(store, folder, error));
        if (stat(store->data_path, &file) != 0)
            return store_failure(store, errno, error);
    }
    store->device = file.st_dev;
    store->inode = file.st_ino;
    *exists = true;
    return STATUS_OK;
}

/* Gives the process's store for that file: `fresh` itself if it is the first. */
static enum status share(struct store **store, struct store *fresh, int folder, struct error *error)
{
    for (struct store *other = opened.first; other; other = other->next) {
        if (other->device == fresh->device && other->inode == fresh->inode &&
            other->process == fresh->process) {
            other->users++;
            *store = other;
            return STATUS_OK;
        }
    }
    TRY(open_environment(fresh, folder, 0, error));
    fresh->next = opened.first;
    opened.first = fresh;
    *store = fresh;
    return STATUS_OK;
}

enum status store_open(struct store **store, const char *folder, bool create, struct error *error)
{
    *store = NULL;
    if (create || store_is_folder(folder))
        TRY(pages_check_version(error));
    int code = create ? folder_make(folder) : 0;
    int locked = code == 0 ? folder_lock(folder) : -1;
    if (locked < 0) {
        code = code != 0 ? code : errno;
        if (code == ENOENT && !create)
            return STATUS_OK;
        return error_failed(error, "cannot %s the store %s: %s; name a folder that you may %s",
                            create ? "create" : "open", folder, strerror(code),
                            create ? "write to" : "read");
    }
    struct store *fresh = NULL;
    bool exists = false;
    enum status status = store_new(&fresh, folder, DATA_FILE, error);
    if (status == STATUS_OK)
        status = find_data_file(fresh, locked, create, &exists, error);
    if (exists) {
        pthread_mutex_lock(&opened.lock);
        status = share(store, fresh, locked, error);
        pthread_mutex_unlock(&opened.lock);
    }
    if (fresh && fresh != *store)
        store_free(fresh);
    folder_unlock(locked);
    return status;
}

enum status store_open_draft(struct store **store, const char *folder, struct error *error)
{
    TRY(store_new(store, folder, DRAFT_FILE, error));
    return open_environment(*store, -1, 0, error);
}

void store_close(struct store *store)
{
    if (!store)
        return;
    pthread_mutex_lock(&opened.lock);
    if (--store->users == 0) {
        struct store **link = &opened.first;
        while (*link && *link != store)
            link = &(*link)->next;
        if (*link)
            *link = store->next;
        store_free(store);
    }
    pthread_mutex_unlock(&opened.lock);
}
