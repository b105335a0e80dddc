/* A store's folder. A data file is made under another name and renamed once it is whole and synced,
 * so one that is empty or short was damaged, and is never taken for a store in the making. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "log/store/internal.h"

enum { DEADLOCK_PAUSE_NANOSECONDS = 1000000 };

bool store_is_folder(const char *folder)
{
    static const char *const files[] = {DATA_FILE, LOCK_FILE, DRAFT_FILE};
    for (size_t i = 0; i < LENGTH(files); i++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s", folder, files[i]) < (int)sizeof path &&
            access(path, F_OK) == 0)
            return true;
    }
    return false;
}

/* Some file systems cannot sync a folder, and say so with EINVAL. */
static int sync_folder(int folder)
{
    return fsync(folder) == 0 || errno == EINVAL ? 0 : errno;
}

static int make_one(const char *folder)
{
    struct stat found;
    if (stat(folder, &found) == 0)
        return S_ISDIR(found.st_mode) ? 0 : ENOTDIR;
    if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST)
        return errno;
    char path[PATH_MAX + sizeof "/.."];
    snprintf(path, sizeof path, "%s/..", folder);
    int parent = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (parent < 0)
        return errno == EACCES ? 0 : errno;
    int code = sync_folder(parent);
    close(parent);
    return code;
}

int folder_make(const char *folder)
{
    char path[PATH_MAX];
    size_t size = strlen(folder);
    if (size >= sizeof path)
        return ENAMETOOLONG;
    int code = size == 0 ? ENOENT : 0;
    for (size_t end = 1; end <= size && code == 0; end++) {
        if (end < size && folder[end] != '/')
            continue;
        memcpy(path, folder, end);
        path[end] = '\0';
        code = make_one(path);
    }
    return code;
}

int folder_publish(int folder)
{
    return renameat(folder, DRAFT_FILE, folder, DATA_FILE) == 0 ? sync_folder(folder) : errno;
}

int folder_lock(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0 || TEMP_FAILURE_RETRY(flock(descriptor, LOCK_EX)) == 0)
        return descriptor;
    int code = errno;
    close(descriptor);
    errno = code;
    return -1;
}

void folder_unlock(int folder)
{
    flock(folder, LOCK_UN); /* a child forked meanwhile would keep the lock past the close */
    close(folder);
}

int data_lock(int descriptor, short type)
{
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET};
    while (fcntl(descriptor, F_SETLKW, &lock) != 0) {
        /* The kernel sees processes, not threads, so it can report a deadlock where none is. */
        if (errno == EDEADLK)
            nanosleep(&(struct timespec){.tv_nsec = DEADLOCK_PAUSE_NANOSECONDS}, NULL);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}
