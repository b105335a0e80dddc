/* A file that is written whole or left as it was: the bytes go to a new file beside it, which is
 * synced and then renamed over it. A device or a pipe is written as it is. */
#ifndef LOG_HOST_WHOLE_FILE_H
#define LOG_HOST_WHOLE_FILE_H

#include <limits.h>

#include "core/base/memory.h"

struct whole_file {
    const char *name, *what; /* for messages */
    int descriptor;
    char path[PATH_MAX];      /* with links followed */
    char temporary[PATH_MAX]; /* "" for a device or a pipe */
};

/* Refuses a path that plainly cannot be written, so that no long work is done for nothing. */
enum status whole_file_check(const char *path, struct error *error);

/* `path` is borrowed until whole_file_close, which must follow a success. */
enum status whole_file_open(struct whole_file *file, const char *path, const char *what,
                            struct error *error);
enum status whole_file_write(struct whole_file *file, const void *bytes, size_t size,
                             struct error *error);

/* Puts the file in place if `status` is STATUS_OK, else discards it. Returns the worse status. */
enum status whole_file_close(struct whole_file *file, enum status status, struct error *error);

/* All three steps. `what` is for messages, such as "the report". */
enum status whole_file_save(const char *path, const char *what, const struct buffer *bytes,
                            struct error *error);

#endif
