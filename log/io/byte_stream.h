/* The lower half of an input: reading, then gunzip and UTF-16 where the first bytes call for them.
 * Each stage keeps what it cannot use yet, so that no stage has to wait for more than it needs. */
#ifndef LOG_IO_BYTE_STREAM_H
#define LOG_IO_BYTE_STREAM_H

#include <iconv.h>
#include <stdint.h>
#include <sys/types.h>
#include <zlib.h>

#include "core/base/memory.h"

enum stream_stage { STREAM_NEW, STREAM_UNPACKING_KNOWN, STREAM_ENCODING_KNOWN };

/* Starts as all zeros but for `descriptor`, which is -1 for memory, and the memory. */
struct byte_stream {
    int descriptor;
    const char *memory;
    size_t memory_size;
    uint64_t bytes_read;
    bool borrowed; /* the descriptor's own position must stay, so reads start from `start` */
    off_t start;

    enum stream_stage stage;
    iconv_t utf16; /* NULL unless that is the encoding */
    bool gzip, between_members, more_to_inflate;
    z_stream inflater;
    struct buffer packed, undecoded;

    bool ended;
    bool damaged;       /* gzip's own checks failed, so what came before is in doubt too */
    struct error error; /* why it ended, unless its status is STATUS_OK */
};

/* Adds some bytes to `text`, or sets `ended`. False if, without `wait`, nothing had arrived. */
bool byte_stream_read(struct byte_stream *stream, bool wait, struct buffer *text);

bool byte_stream_is_all_there(const struct byte_stream *stream);

void byte_stream_free(struct byte_stream *stream);

#endif
