#include "log/io/spool.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "log/host.h"

static const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static enum status fail(const char *action, int cause, struct error *error)
{
    return error_failed(error,
                        "cannot %s a temporary file in %s: %s; set TMPDIR to a folder with room",
                        action, temporary_folder(), strerror(cause));
}

static enum status flush(struct spool *spool, struct error *error)
{
    if (spool->written == 0) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/dunelog-XXXXXX", temporary_folder());
        spool->file = host.make_temporary(path);
        if (spool->file < 0)
            return fail("make", errno, error);
        unlink(path);
    }
    spool->written += spool->tail.size;
    if (!write_whole(spool->file, spool->tail.bytes, spool->tail.size))
        return fail("write", errno, error);
    buffer_clear(&spool->tail);
    return STATUS_OK;
}

enum status spool_add(struct spool *spool, const void *bytes, size_t size, struct spooled *place,
                      struct error *error)
{
    if (spool->tail.size >= SPOOL_MEMORY_BYTES && host.make_temporary)
        TRY(flush(spool, error));
    *place = (struct spooled){spool->written + spool->tail.size, size};
    buffer_add(&spool->tail, bytes, size);
    return spool->tail.failed ? error_memory(error) : STATUS_OK;
}

enum status spool_read(const struct spool *spool, struct spooled place, struct buffer *bytes,
                       struct error *error)
{
    buffer_clear(bytes);
    if (!buffer_reserve(bytes, place.size))
        return error_memory(error);
    if (place.offset >= spool->written && place.size > 0)
        buffer_add(bytes, spool->tail.bytes + (place.offset - spool->written), place.size);
    while (bytes->size < place.size) {
        ssize_t count = pread(spool->file, bytes->bytes + bytes->size, place.size - bytes->size,
                              (off_t)(place.offset + bytes->size));
        if (count > 0)
            bytes->size += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return fail("read", count == 0 ? EIO : errno, error);
    }
    return STATUS_OK;
}

void spool_free(struct spool *spool)
{
    if (spool->written > 0)
        close(spool->file);
    buffer_free(&spool->tail);
    *spool = (struct spool){0};
}
