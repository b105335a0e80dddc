/* Bytes put aside to be read back by offset. The first few megabytes stay in memory and the rest go
 * to a nameless file in $TMPDIR, so a small job touches no disk and a large one stays small. */
#ifndef LOG_IO_SPOOL_H
#define LOG_IO_SPOOL_H

#include <errno.h>
#include <stdint.h>
#include <unistd.h>

#include "core/base/memory.h"

enum { SPOOL_MEMORY_BYTES = 2 << 20 };

/* Starts as all zeros. */
struct spool {
    int file; /* open if `written` is not 0 */
    uint64_t written;
    struct buffer tail;
};

/* Where one addition lies. */
struct spooled {
    uint64_t offset;
    size_t size;
};

enum status spool_add(struct spool *spool, const void *bytes, size_t size, struct spooled *place,
                      struct error *error);

/* Replaces what the buffer holds. Threads may read at once, while nothing is added. */
enum status spool_read(const struct spool *spool, struct spooled place, struct buffer *bytes,
                       struct error *error);

void spool_free(struct spool *spool);

/* Writes all of the bytes, through interruptions. False, with errno set, if it could not. */
static inline bool write_whole(int file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

#endif
