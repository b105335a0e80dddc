/* Checking what belongs to no game, and copying. A copy is a draft until it has passed its test, so
 * a folder never holds a backup that is short or damaged. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "log/store/internal.h"

static enum status check_rest(struct transaction *transaction, void *context)
{
    uint64_t *damaged_rows = context;
    TRY(transaction_summary(transaction));
    TRY(rulesets_check(transaction));
    MDB_val key;
    MDB_val record;
    MDB_val payload;
    int code = 0;
    while ((code = transaction_get(transaction, TABLE_ROWS, &key, &record, MDB_NEXT)) == 0)
        *damaged_rows += !record_unwrap(TABLE_ROWS, key, record, &payload);
    return code == MDB_NOTFOUND ? STATUS_OK : transaction_failure(transaction, code);
}

static enum status check_pages(struct transaction *transaction, void *context)
{
    (void)context;
    return pages_check_all(transaction);
}

enum status store_check_pages(struct store *store, struct error *error)
{
    return store_read_unchecked(store, check_pages, NULL, error);
}

enum status store_check_rest(struct store *store, uint64_t *damaged_rows, struct error *error)
{
    *damaged_rows = 0;
    return store_read(store, check_rest, damaged_rows, error);
}

static enum status copy_failure(const char *folder, int code, struct error *error)
{
    return error_failed(error, "cannot write the copy in %s: %s", folder, strerror(code));
}

/* What a killed copy left does not count, nor what a new file system comes with. */
static int is_content(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, DRAFT_FILE) != 0 &&
           strcmp(name, "lost+found") != 0;
}

enum status store_make_folder(const char *folder, struct error *error)
{
    int code = folder_make(folder);
    return code == 0 ? STATUS_OK
                     : error_failed(error, "cannot make %s: %s", folder, strerror(code));
}

enum status store_need_empty_folder(const char *folder, struct error *error)
{
    int code = folder_make(folder);
    if (code == ENOTDIR)
        return error_input(error, "%s is not a folder, and a copy never overwrites", folder);
    if (code != 0)
        return copy_failure(folder, code, error);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_content, alphasort);
    if (count < 0)
        return copy_failure(folder, errno, error);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free((void *)entries);
    if (count == 0)
        return STATUS_OK;
    return error_input(error, "%s is not empty, and a copy never overwrites; name a new folder",
                       folder);
}

struct copying {
    const char *folder;
    int descriptor;
};

/* LMDB reads a snapshot of its own; the transaction around it keeps the map in place. */
static enum status copy_pages(struct transaction *transaction, void *context)
{
    const struct copying *copying = context;
    int code =
        mdb_env_copyfd2(transaction->store->environment, copying->descriptor, MDB_CP_COMPACT);
    if (code > 0)
        return copy_failure(copying->folder, code, transaction->error);
    return code == 0 ? STATUS_OK : transaction_failure(transaction, code);
}

static enum status write_draft(struct store *store, const char *folder, int locked,
                               struct error *error)
{
    struct stat original;
    mode_t mode = stat(store->data_path, &original) == 0 ? original.st_mode & DEFFILEMODE : 0;
    unlinkat(locked, DRAFT_FILE, 0);
    struct copying copying = {folder,
                              openat(locked, DRAFT_FILE, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                     mode | S_IRUSR | S_IWUSR)};
    if (copying.descriptor < 0)
        return copy_failure(folder, errno, error);
    enum status status = store_read(store, copy_pages, &copying, error);
    if (status == STATUS_OK && fsync(copying.descriptor) != 0)
        status = copy_failure(folder, errno, error);
    close(copying.descriptor);
    return status;
}

enum status store_copy(struct store *store, const char *folder, store_copy_test *test,
                       void *context, struct error *error)
{
    bool existed = access(folder, F_OK) == 0;
    TRY(store_need_empty_folder(folder, error));
    int code = 0;
    int locked = folder_lock(folder);
    if (locked < 0)
        return copy_failure(folder, errno, error);
    enum status status = store_need_empty_folder(folder, error); /* another copy may have won */
    if (status == STATUS_OK) {
        struct store *draft = NULL;
        status = write_draft(store, folder, locked, error);
        if (status == STATUS_OK)
            status = store_open_draft(&draft, folder, error);
        if (status == STATUS_OK)
            status = test(context, draft, error);
        store_close(draft);
        if (status == STATUS_OK && (code = folder_publish(locked)) != 0)
            status = copy_failure(folder, code, error);
        unlinkat(locked, DRAFT_FILE, 0);
    }
    folder_unlock(locked);
    if (status != STATUS_OK && !existed)
        rmdir(folder);
    return status;
}
