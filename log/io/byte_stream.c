#include "log/io/byte_stream.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/utf8.h"

enum { READ_BYTES = 64 << 10, GZIP_WINDOW = 16 + MAX_WBITS };

/* What one step of a stage came to. */
enum step { STEP_MORE, STEP_WAIT, STEP_END };

static enum step fail(struct byte_source *source, enum status status, const char *why)
{
    error_write(&source->error, status, "%s", why);
    return STEP_END;
}

static enum step fail_memory(struct byte_source *source)
{
    return fail(source, STATUS_FAILED, "out of memory");
}

static enum step read_descriptor(struct byte_source *source, bool wait, struct buffer *into)
{
    struct pollfd watched = {.fd = source->descriptor, .events = POLLIN};
    for (;;) {
        if (!wait && poll(&watched, 1, 0) <= 0)
            return STEP_WAIT;
        char *room = into->bytes + into->size;
        ssize_t size = source->borrowed ? pread(source->descriptor, room, READ_BYTES,
                                                source->start + (off_t)source->bytes_read)
                                        : read(source->descriptor, room, READ_BYTES);
        if (size >= 0) {
            into->size += (size_t)size;
            source->bytes_read += (size_t)size;
            return size > 0 ? STEP_MORE : STEP_END;
        }
        if (errno == EAGAIN && wait)
            poll(&watched, 1, -1);
        else if (errno != EINTR && errno != EAGAIN)
            break;
    }
    error_write(&source->error, errno == EISDIR ? STATUS_BAD_INPUT : STATUS_FAILED,
                "cannot be read: %s", strerror(errno));
    return STEP_END;
}

static enum step read_raw(struct byte_source *source, bool wait, struct buffer *into)
{
    if (!buffer_reserve(into, READ_BYTES))
        return fail_memory(source);
    if (source->descriptor >= 0)
        return read_descriptor(source, wait, into);
    size_t left = source->memory_size - (size_t)source->bytes_read;
    if (left == 0)
        return STEP_END;
    size_t size = left < READ_BYTES ? left : READ_BYTES;
    buffer_add(into, source->memory + source->bytes_read, size);
    source->bytes_read += size;
    return STEP_MORE;
}

static void offer_packed(struct byte_source *source)
{
    source->inflater.next_in = (Bytef *)source->packed.bytes;
    source->inflater.avail_in = (uInt)source->packed.size;
}

static enum step inflate_some(struct byte_source *source, struct buffer *into)
{
    z_stream *inflater = &source->inflater;
    if (source->between_members && inflater->next_in[0] == 0) { /* padding, as tape drives leave */
        inflater->next_in++;
        inflater->avail_in--;
        return STEP_MORE;
    }
    if (!buffer_reserve(into, READ_BYTES))
        return fail_memory(source);
    inflater->next_out = (Bytef *)into->bytes + into->size;
    inflater->avail_out = READ_BYTES;
    int result = inflate(inflater, Z_SYNC_FLUSH);
    into->size += READ_BYTES - inflater->avail_out;
    source->between_members = result == Z_STREAM_END;
    source->more_to_inflate = result == Z_OK && inflater->avail_out == 0;
    if (result == Z_STREAM_END)
        result = inflateReset(inflater);
    if (result == Z_OK || result == Z_BUF_ERROR)
        return STEP_MORE;
    if (result == Z_MEM_ERROR)
        return fail_memory(source);
    source->damaged = true;
    error_write(&source->error, STATUS_BAD_INPUT, "the gzip data is damaged (%s)",
                inflater->msg ? inflater->msg : "unreadable");
    return STEP_END;
}

static enum step read_unpacked(struct byte_source *source, bool wait, struct buffer *into)
{
    if (!source->gzip)
        return read_raw(source, wait, into);
    if (source->inflater.avail_in > 0 || source->more_to_inflate)
        return inflate_some(source, into);
    buffer_clear(&source->packed);
    enum step step = read_raw(source, wait, &source->packed);
    offer_packed(source);
    if (step == STEP_END && source->error.status == STATUS_OK && !source->between_members)
        return fail(source, STATUS_BAD_INPUT, "the gzip data is cut short");
    return step;
}

static enum step start_gzip(struct byte_source *source)
{
    if (inflateInit2(&source->inflater, GZIP_WINDOW) != Z_OK)
        return fail_memory(source);
    source->gzip = true;
    source->packed = source->undecoded;
    source->undecoded = (struct buffer){0};
    offer_packed(source);
    return STEP_MORE;
}

static bool is_plain_text(unsigned byte)
{
    return (byte >= ' ' && byte < 0x7f) || byte == '\t' || byte == '\n' || byte == '\r';
}

/* UTF-16 is known by its BOM, or by a first character with a zero half. */
static enum step look_at_start(struct byte_source *source)
{
    unsigned first = (unsigned char)source->undecoded.bytes[0];
    unsigned second = (unsigned char)source->undecoded.bytes[1];
    if (source->stage == SOURCE_NEW && first == 0x1f && second == 0x8b) {
        source->stage = SOURCE_UNPACKING_KNOWN;
        return start_gzip(source);
    }
    if ((first == 0xff && second == 0xfe) || (is_plain_text(first) && second == 0))
        source->encoding = ENCODING_UTF16_LE;
    else if ((first == 0xfe && second == 0xff) || (first == 0 && is_plain_text(second)))
        source->encoding = ENCODING_UTF16_BE;
    source->stage = SOURCE_ENCODING_KNOWN;
    return STEP_MORE;
}

static uint32_t unit_at(const struct byte_source *source, size_t at)
{
    const unsigned char *bytes = (const unsigned char *)source->undecoded.bytes + at;
    return source->encoding == ENCODING_UTF16_LE ? bytes[0] | (uint32_t)bytes[1] << 8
                                                 : bytes[1] | (uint32_t)bytes[0] << 8;
}

/* Half a pair comes out as bytes that are not UTF-8, for whoever keeps the text to refuse. */
static size_t decode_utf16(const struct byte_source *source, struct buffer *text)
{
    size_t at = 0;
    while (at + 2 <= source->undecoded.size) {
        uint32_t code = unit_at(source, at);
        bool high = code >> 10 == 0xd800 >> 10;
        if (high && at + 4 > source->undecoded.size)
            break;
        at += 2;
        if (high && unit_at(source, at) >> 10 == 0xdc00 >> 10) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(source, at) & 0x3ff));
            at += 2;
        }
        char bytes[4];
        buffer_add(text, bytes, utf8_encode(code, bytes));
    }
    return at;
}

static void decode(struct byte_source *source, struct buffer *text)
{
    struct buffer *undecoded = &source->undecoded;
    size_t used = undecoded->size;
    if (source->encoding == ENCODING_BYTES)
        buffer_add(text, undecoded->bytes, used);
    else
        used = decode_utf16(source, text);
    undecoded->size -= used;
    if (used > 0)
        memmove(undecoded->bytes, undecoded->bytes + used, undecoded->size);
}

static enum step read_decoded(struct byte_source *source, bool wait, struct buffer *text)
{
    if (source->stage == SOURCE_ENCODING_KNOWN && source->encoding == ENCODING_BYTES)
        return read_unpacked(source, wait, text);
    enum step step = read_unpacked(source, wait, &source->undecoded);
    if (source->stage != SOURCE_ENCODING_KNOWN && source->undecoded.size >= 2 &&
        look_at_start(source) == STEP_END)
        return STEP_END;
    if (source->stage == SOURCE_ENCODING_KNOWN || step == STEP_END)
        decode(source, text);
    if (text->failed)
        return fail_memory(source);
    if (step == STEP_END && source->undecoded.size > 0 && source->error.status == STATUS_OK)
        return fail(source, STATUS_BAD_INPUT, "the UTF-16 text ends inside a character");
    return step;
}

bool byte_source_read(struct byte_source *source, bool wait, struct buffer *text)
{
    size_t before = text->size;
    while (!source->ended && text->size == before) {
        enum step step = read_decoded(source, wait, text);
        if (step == STEP_WAIT)
            return false;
        source->ended = step == STEP_END;
    }
    return true;
}

bool byte_source_is_all_there(const struct byte_source *source)
{
    struct stat file;
    struct pollfd watched = {.fd = source->descriptor, .events = POLLRDHUP};
    return source->ended || source->descriptor < 0 ||
           (fstat(source->descriptor, &file) == 0 && S_ISREG(file.st_mode)) ||
           (poll(&watched, 1, 0) > 0 && (watched.revents & (POLLHUP | POLLRDHUP)) != 0);
}

void byte_source_free(struct byte_source *source)
{
    if (source->gzip)
        inflateEnd(&source->inflater);
    buffer_free(&source->packed);
    buffer_free(&source->undecoded);
}
