#include "log/io/byte_stream.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "log/host.h"

enum { READ_BYTES = 64 << 10, GZIP_WINDOW = 16 + MAX_WBITS };

/* What one step of a stage came to. */
enum step { STEP_MORE, STEP_WAIT, STEP_END };

static enum step fail(struct byte_stream *stream, enum status status, const char *why)
{
    error_write(&stream->error, status, "%s", why);
    return STEP_END;
}

static enum step fail_memory(struct byte_stream *stream)
{
    (void)error_memory(&stream->error);
    return STEP_END;
}

static enum step read_descriptor(struct byte_stream *stream, bool wait, struct buffer *into)
{
    struct pollfd watched = {.fd = stream->descriptor, .events = POLLIN};
    for (;;) {
        if (!wait && poll(&watched, 1, 0) <= 0)
            return STEP_WAIT;
        char *room = into->bytes + into->size;
        ssize_t size = stream->borrowed ? pread(stream->descriptor, room, READ_BYTES,
                                                stream->start + (off_t)stream->bytes_read)
                                        : read(stream->descriptor, room, READ_BYTES);
        if (size >= 0) {
            into->size += (size_t)size;
            stream->bytes_read += (size_t)size;
            return size > 0 ? STEP_MORE : STEP_END;
        }
        if (errno == EAGAIN && wait)
            poll(&watched, 1, -1);
        else if (errno != EINTR && errno != EAGAIN)
            break;
    }
    error_write(&stream->error, errno == EISDIR ? STATUS_BAD_INPUT : STATUS_FAILED,
                "cannot be read: %s", strerror(errno));
    return STEP_END;
}

static enum step read_raw(struct byte_stream *stream, bool wait, struct buffer *into)
{
    if (!buffer_reserve(into, READ_BYTES))
        return fail_memory(stream);
    if (stream->descriptor >= 0)
        return read_descriptor(stream, wait, into);
    size_t left = stream->memory_size - (size_t)stream->bytes_read;
    if (left == 0)
        return STEP_END;
    size_t size = left < READ_BYTES ? left : READ_BYTES;
    buffer_add(into, stream->memory + stream->bytes_read, size);
    stream->bytes_read += size;
    return STEP_MORE;
}

static void offer_packed(struct byte_stream *stream)
{
    stream->inflater.next_in = (Bytef *)stream->packed.bytes;
    stream->inflater.avail_in = (uInt)stream->packed.size;
}

static enum step inflate_some(struct byte_stream *stream, struct buffer *into)
{
    z_stream *inflater = &stream->inflater;
    if (stream->between_members && inflater->next_in[0] == 0) { /* padding, as tape drives leave */
        inflater->next_in++;
        inflater->avail_in--;
        return STEP_MORE;
    }
    if (!buffer_reserve(into, READ_BYTES))
        return fail_memory(stream);
    inflater->next_out = (Bytef *)into->bytes + into->size;
    inflater->avail_out = READ_BYTES;
    int result = inflate(inflater, Z_SYNC_FLUSH);
    into->size += READ_BYTES - inflater->avail_out;
    stream->between_members = result == Z_STREAM_END;
    stream->more_to_inflate = result == Z_OK && inflater->avail_out == 0;
    if (result == Z_STREAM_END)
        result = inflateReset(inflater);
    if (result == Z_OK || result == Z_BUF_ERROR)
        return STEP_MORE;
    if (result == Z_MEM_ERROR)
        return fail_memory(stream);
    stream->damaged = true;
    error_write(&stream->error, STATUS_BAD_INPUT, "the gzip data is damaged (%s)",
                inflater->msg ? inflater->msg : "unreadable");
    return STEP_END;
}

static enum step read_unpacked(struct byte_stream *stream, bool wait, struct buffer *into)
{
    if (!stream->gzip)
        return read_raw(stream, wait, into);
    if (stream->inflater.avail_in > 0 || stream->more_to_inflate)
        return inflate_some(stream, into);
    buffer_clear(&stream->packed);
    enum step step = read_raw(stream, wait, &stream->packed);
    offer_packed(stream);
    if (step == STEP_END && stream->error.status == STATUS_OK && !stream->between_members)
        return fail(stream, STATUS_BAD_INPUT, "the gzip data is cut short");
    return step;
}

static enum step start_gzip(struct byte_stream *stream)
{
    if (inflateInit2(&stream->inflater, GZIP_WINDOW) != Z_OK)
        return fail_memory(stream);
    stream->gzip = true;
    stream->packed = stream->undecoded;
    stream->undecoded = (struct buffer){0};
    offer_packed(stream);
    return STEP_MORE;
}

static bool is_plain_text(unsigned byte)
{
    return (byte >= ' ' && byte < 0x7f) || byte == '\t' || byte == '\n' || byte == '\r';
}

static enum step start_utf16(struct byte_stream *stream, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        error_write(&stream->error, STATUS_FAILED, "cannot convert from %s: %s", encoding,
                    strerror(errno));
        return STEP_END;
    }
    stream->utf16 = converter;
    return STEP_MORE;
}

/* UTF-16 is known by its BOM, or by a first character with a zero half. */
static enum step look_at_start(struct byte_stream *stream)
{
    unsigned first = (unsigned char)stream->undecoded.bytes[0];
    unsigned second = (unsigned char)stream->undecoded.bytes[1];
    if (stream->stage == STREAM_NEW && first == 0x1f && second == 0x8b) {
        stream->stage = STREAM_UNPACKING_KNOWN;
        return start_gzip(stream);
    }
    stream->stage = STREAM_ENCODING_KNOWN;
    if ((first == 0xff && second == 0xfe) || (is_plain_text(first) && second == 0))
        return start_utf16(stream, "UTF-16LE");
    if ((first == 0xfe && second == 0xff) || (first == 0 && is_plain_text(second)))
        return start_utf16(stream, "UTF-16BE");
    return STEP_MORE;
}

/* Half a pair comes out as a byte that is not UTF-8, for whoever keeps the text to refuse. */
static void decode(struct byte_stream *stream, struct buffer *text)
{
    struct buffer *undecoded = &stream->undecoded;
    char *from = undecoded->bytes;
    size_t left = stream->utf16 ? undecoded->size : 0;
    if (!stream->utf16)
        buffer_add(text, from, undecoded->size);
    while (left > 0 && buffer_reserve(text, 2 * left)) {
        char *to = text->bytes + text->size;
        size_t room = 2 * left;
        bool stopped = iconv(stream->utf16, &from, &left, &to, &room) == (size_t)-1;
        text->size = (size_t)(to - text->bytes);
        if (!stopped || errno != EILSEQ)
            break;
        assert(left >= 2);
        buffer_add_byte(text, 0xff);
        from += 2;
        left -= 2;
    }
    if (left > 0)
        memmove(undecoded->bytes, from, left);
    undecoded->size = left;
}

static enum step read_decoded(struct byte_stream *stream, bool wait, struct buffer *text)
{
    if (stream->stage == STREAM_ENCODING_KNOWN && !stream->utf16)
        return read_unpacked(stream, wait, text);
    enum step step = read_unpacked(stream, wait, &stream->undecoded);
    if (stream->stage != STREAM_ENCODING_KNOWN && stream->undecoded.size >= 2 &&
        look_at_start(stream) == STEP_END)
        return STEP_END;
    if (stream->stage == STREAM_ENCODING_KNOWN || step == STEP_END)
        decode(stream, text);
    if (text->failed)
        return fail_memory(stream);
    if (step == STEP_END && stream->undecoded.size > 0 && stream->error.status == STATUS_OK)
        return fail(stream, STATUS_BAD_INPUT, "the UTF-16 text ends inside a character");
    return step;
}

bool byte_stream_read(struct byte_stream *stream, bool wait, struct buffer *text)
{
    size_t before = text->size;
    while (!stream->ended && text->size == before) {
        enum step step = read_decoded(stream, wait, text);
        if (step == STEP_WAIT)
            return false;
        stream->ended = step == STEP_END;
    }
    return true;
}

bool byte_stream_is_all_there(const struct byte_stream *stream)
{
    struct stat file;
    return stream->ended || stream->descriptor < 0 ||
           (fstat(stream->descriptor, &file) == 0 && S_ISREG(file.st_mode)) ||
           (host.has_hung_up && host.has_hung_up(stream->descriptor));
}

void byte_stream_free(struct byte_stream *stream)
{
    if (stream->gzip)
        inflateEnd(&stream->inflater);
    if (stream->utf16)
        iconv_close(stream->utf16);
    buffer_free(&stream->packed);
    buffer_free(&stream->undecoded);
}
