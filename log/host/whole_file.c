#include "log/host/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "log/io/spool.h"

enum { MOST_TEMPORARY_NAMES = 1000 };

static enum status cannot_write(const char *name, const char *what, int cause, struct error *error)
{
    bool is_bad_path = cause == ENOENT || cause == ENOTDIR || cause == EISDIR ||
                       cause == ENAMETOOLONG || cause == ELOOP;
    error_write(error, is_bad_path ? STATUS_BAD_INPUT : STATUS_FAILED, "%s: cannot write %s: %s",
                name, what, strerror(cause));
    return error->status;
}

/* With its last slash. */
static void folder_of(const char *path, char folder[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    snprintf(folder, PATH_MAX, "%.*s", slash ? (int)(slash + 1 - path) : 2, slash ? path : "./");
}

enum status whole_file_check(const char *path, struct error *error)
{
    struct stat facts;
    char folder[PATH_MAX];
    folder_of(path, folder);
    bool exists = stat(path, &facts) == 0;
    if (exists && S_ISDIR(facts.st_mode))
        return cannot_write(path, "it", EISDIR, error);
    if (!exists && errno != ENOENT)
        return cannot_write(path, "it", errno, error);
    return access(exists ? path : folder, W_OK) == 0 ? STATUS_OK
                                                     : cannot_write(path, "it", errno, error);
}

static int open_temporary(struct whole_file *file)
{
    char folder[PATH_MAX];
    folder_of(file->path, folder);
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES; attempt++) {
        if (snprintf(file->temporary, PATH_MAX, "%s.dunelog-%ld-%d.tmp", folder, (long)getpid(),
                     attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        int descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

enum status whole_file_open(struct whole_file *file, const char *path, const char *what,
                            struct error *error)
{
    *file = (struct whole_file){.name = path, .what = what};
    struct stat facts;
    bool exists = stat(path, &facts) == 0;
    if (exists && !S_ISREG(facts.st_mode)) {
        file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    } else {
        if (!exists)
            snprintf(file->path, PATH_MAX, "%s", path);
        else if (!realpath(path, file->path))
            return cannot_write(path, what, errno, error);
        file->descriptor = open_temporary(file);
        /* Some file systems keep no modes, and that is no reason to fail. */
        if (exists && file->descriptor >= 0)
            (void)fchmod(file->descriptor, facts.st_mode & ACCESSPERMS);
    }
    return file->descriptor >= 0 ? STATUS_OK : cannot_write(path, what, errno, error);
}

enum status whole_file_write(struct whole_file *file, const void *bytes, size_t size,
                             struct error *error)
{
    return write_whole(file->descriptor, bytes, size)
               ? STATUS_OK
               : cannot_write(file->name, file->what, errno, error);
}

/* The file is in place by now, so a folder that cannot be synced is not reported. */
static void sync_folder(const char *path)
{
    char folder[PATH_MAX];
    folder_of(path, folder);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)fsync(descriptor);
        close(descriptor);
    }
}

enum status whole_file_close(struct whole_file *file, enum status status, struct error *error)
{
    bool is_temporary = *file->temporary != '\0';
    if (status == STATUS_OK && is_temporary && fsync(file->descriptor) != 0)
        status = cannot_write(file->name, file->what, errno, error);
    if (close(file->descriptor) != 0 && status == STATUS_OK)
        status = cannot_write(file->name, file->what, errno, error);
    if (!is_temporary)
        return status;
    if (status == STATUS_OK && rename(file->temporary, file->path) != 0)
        status = cannot_write(file->name, file->what, errno, error);
    if (status == STATUS_OK)
        sync_folder(file->path);
    else
        unlink(file->temporary);
    return status;
}

enum status whole_file_save(const char *path, const char *what, const struct buffer *bytes,
                            struct error *error)
{
    struct whole_file file;
    TRY(whole_file_open(&file, path, what, error));
    return whole_file_close(&file, whole_file_write(&file, bytes->bytes, bytes->size, error),
                            error);
}
