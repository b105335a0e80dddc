#include "tools/render/output.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "tools/render/text.h"

enum {
    BUFFER_BYTES = 64 << 10,
    USUAL_WIDTH = 80,
    LEAST_WIDTH = 40,
    MOST_WIDTH = 10000,
    PROSE_WIDTH = 100, /* longer lines are hard to read */
    LEAST_PROSE_WIDTH = 20,
    PROGRESS_DELAY_MS = 300,
    PROGRESS_PERIOD_MS = 100,
};

struct stream {
    int descriptor;
    bool terminal, colour;
    int failure;
    size_t size;
    char bytes[BUFFER_BYTES];
};

static struct stream results, messages;
static size_t width;
static int64_t next_progress_ms;
static bool progress_shown;

static int64_t now_ms(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void stream_start(struct stream *stream, int descriptor)
{
    const char *kind = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    stream->descriptor = descriptor;
    stream->terminal = isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
    stream->colour = stream->terminal && !(no_colour && *no_colour);
}

void output_start(void)
{
    stream_start(&results, STDOUT_FILENO);
    stream_start(&messages, STDERR_FILENO);
    next_progress_ms = now_ms() + PROGRESS_DELAY_MS;

    const char *stated = getenv("COLUMNS");
    struct winsize window = {0};
    width = stated ? strtoul(stated, NULL, 10) : 0;
    if (width == 0 && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0)
        width = window.ws_col;
    if (width == 0 || width > MOST_WIDTH)
        width = USUAL_WIDTH;
    if (width < LEAST_WIDTH)
        width = LEAST_WIDTH;
}

size_t output_width(void)
{
    return width;
}

bool output_has_colour(void)
{
    return results.colour;
}

static void write_all(struct stream *stream, const char *bytes, size_t size)
{
    while (size > 0 && stream->failure == 0) {
        ssize_t written = write(stream->descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = stream->descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            stream->failure = errno;
        }
    }
}

static void erase_progress(void)
{
    static const char erase[] = "\r\033[K";
    if (progress_shown)
        write_all(&messages, erase, sizeof erase - 1);
    progress_shown = false;
}

static void stream_flush(struct stream *stream)
{
    if (stream->size > 0 && stream->terminal)
        erase_progress();
    write_all(stream, stream->bytes, stream->size);
    stream->size = 0;
}

static void stream_spill(struct stream *stream, const char *bytes, size_t size)
{
    for (size_t part = 0; size > 0; bytes += part, size -= part) {
        if (stream->size == BUFFER_BYTES)
            stream_flush(stream);
        part = size < BUFFER_BYTES - stream->size ? size : BUFFER_BYTES - stream->size;
        memcpy(stream->bytes + stream->size, bytes, part);
        stream->size += part;
    }
}

/* Small enough to inline, which turns the copy of a few known bytes into one store. */
static inline void stream_add(struct stream *stream, const char *bytes, size_t size)
{
    if (__builtin_expect(size > BUFFER_BYTES - stream->size, 0)) {
        stream_spill(stream, bytes, size);
        return;
    }
    memcpy(stream->bytes + stream->size, bytes, size);
    stream->size += size;
}

static void stream_add_text(struct stream *stream, const char *text)
{
    stream_add(stream, text, strlen(text));
}

static void stream_show(struct stream *stream, enum style style, const char *text, size_t size)
{
    static const char *const codes[] = {[STYLE_BOLD] = "\033[1m",
                                        [STYLE_DIM] = "\033[2m",
                                        [STYLE_GOOD] = "\033[32m",
                                        [STYLE_DOUBT] = "\033[33m",
                                        [STYLE_BAD] = "\033[1;31m"};
    bool styled = stream->colour && style != STYLE_PLAIN && size > 0;
    if (styled)
        stream_add_text(stream, codes[style]);
    for (size_t at = 0; at < size;) {
        size_t start = at;
        at += text_plain_size(text + at, size - at, false);
        stream_add(stream, text + start, at - start);
        if (at == size)
            break;
        struct glyph glyph = text_glyph(text + at);
        if (glyph.escape[0])
            stream_add_text(stream, glyph.escape);
        else
            stream_add(stream, text + at, glyph.size);
        at += glyph.size;
    }
    if (styled)
        stream_add_text(stream, "\033[0m");
}

void output_bytes(const void *bytes, size_t size)
{
    stream_add(&results, bytes, size);
}

void output_byte(char byte)
{
    if (results.size == BUFFER_BYTES)
        stream_flush(&results);
    results.bytes[results.size++] = byte;
}

void output_raw(const char *text)
{
    stream_add_text(&results, text);
}

void output_number(int64_t number)
{
    char digits[NUMBER_BYTES];
    for (const char *digit = text_number(number, digits); *digit; digit++)
        output_byte(*digit);
}

void output_spaces(size_t count)
{
    static const char spaces[] = "                                ";
    for (size_t size = 0; count > 0; count -= size) {
        size = count < sizeof spaces ? count : sizeof spaces - 1;
        stream_add(&results, spaces, size);
    }
}

void output_shown(enum style style, const char *text, size_t size)
{
    stream_show(&results, style, text, size);
}

void output_wrapped(enum style style, size_t indent, const char *text)
{
    size_t limit = width < PROSE_WIDTH ? width : PROSE_WIDTH;
    size_t room = limit > indent + LEAST_PROSE_WIDTH ? limit - indent : LEAST_PROSE_WIDTH;
    for (;;) {
        size_t size = text_first_line(text, room);
        output_shown(style, text, size);
        output_byte('\n');
        text += size + strspn(text + size, " ");
        if (*text == '\0')
            return;
        output_spaces(indent);
    }
}

void output_flush(void)
{
    erase_progress();
    stream_flush(&results);
}

int output_failure(void)
{
    return results.failure;
}

void output_fail(int number)
{
    if (results.failure == 0)
        results.failure = number;
}

void output_check_reader(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO};
    if (poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)))
        output_fail(EPIPE);
}

void output_message(enum style style, const char *lead, const char *text)
{
    output_flush();
    stream_show(&messages, style, lead, strlen(lead));
    for (const char *end = NULL; (end = strstr(text, "\n  ")) != NULL; text = end + 1) {
        stream_show(&messages, STYLE_PLAIN, text, (size_t)(end - text));
        stream_add_text(&messages, "\n");
    }
    stream_show(&messages, STYLE_PLAIN, text, strlen(text));
    stream_add_text(&messages, "\n");
    stream_flush(&messages);
}

void output_progress(uint64_t done, uint64_t total)
{
    if (!messages.terminal || now_ms() < next_progress_ms)
        return;
    next_progress_ms = now_ms() + PROGRESS_PERIOD_MS;
    if (results.terminal && results.size > 0 && results.bytes[results.size - 1] != '\n')
        return; /* it would be drawn over the start of that line */
    stream_flush(&results);
    char line[USUAL_WIDTH];
    if (total > 0)
        snprintf(line, sizeof line, "\r%" PRIu64 " of %" PRIu64 " games (%" PRIu64 "%%)\033[K",
                 done, total, done * 100 / total);
    else
        snprintf(line, sizeof line, "\r%" PRIu64 " games\033[K", done);
    write_all(&messages, line, strlen(line));
    progress_shown = true;
}
