/* Lines are cut from one buffer, in place. An error of the stream is held back until the whole
 * lines before it have been taken, so a file that is cut short loses only its end. */
#include "log/io/input.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/limits.h"
#include "log/io/byte_stream.h"

static const char bom[] = "\xef\xbb\xbf";
enum { BOM_BYTES = sizeof bom - 1 };

struct input {
    struct byte_stream stream;
    bool owns_descriptor;

    struct buffer text;
    size_t start;     /* of what is not taken yet */
    size_t no_ending; /* from `start` to here there is no LF or CR */
    size_t no_return; /* from `start` to here there is no CR */
    uint64_t dropped; /* bytes that were before the buffer's first */

    uint64_t line;
    uint64_t skipped_from;
    bool inside_line;  /* a part of it has been taken */
    bool skipping;     /* the rest of that line is to be dropped */
    bool after_return; /* so an LF that comes next ends no line */
    char name[];
};

enum status input_open_descriptor(struct input **input, const char *name, int descriptor,
                                  struct error *error)
{
    size_t size = strlen(name) + 1;
    *input = calloc(1, sizeof **input + size);
    if (!*input)
        return error_memory(error);
    memcpy((*input)->name, name, size);
    (*input)->stream.descriptor = descriptor;
    return STATUS_OK;
}

enum status input_open_path(struct input **input, const char *path, const char *dash_name,
                            struct error *error)
{
    return strcmp(path, "-") == 0 ? input_open_descriptor(input, dash_name, STDIN_FILENO, error)
                                  : input_open_file(input, path, error);
}

enum status input_open_memory(struct input **input, const char *name, const void *bytes,
                              size_t size, struct error *error)
{
    TRY(input_open_descriptor(input, name, -1, error));
    (*input)->stream.memory = bytes;
    (*input)->stream.memory_size = size;
    return STATUS_OK;
}

enum status input_open_file(struct input **input, const char *path, struct error *error)
{
    *input = NULL;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        bool system = errno == ENOMEM || errno == EMFILE || errno == ENFILE || errno == EIO;
        enum status status = system ? STATUS_FAILED : STATUS_BAD_INPUT;
        error_write(error, status, "%s: cannot be opened: %s", path, strerror(errno));
        return status;
    }
    enum status status = input_open_descriptor(input, path, descriptor, error);
    if (status == STATUS_OK)
        (*input)->owns_descriptor = true;
    else
        close(descriptor);
    return status;
}

enum status input_open_again(struct input **input, const struct input *original,
                             struct error *error)
{
    const struct byte_stream *stream = &original->stream;
    if (stream->descriptor < 0)
        return input_open_memory(input, original->name, stream->memory, stream->memory_size, error);
    *input = NULL;
    struct stat file;
    off_t position = lseek(stream->descriptor, 0, SEEK_CUR);
    if (position < 0 || (uint64_t)position < stream->bytes_read ||
        fstat(stream->descriptor, &file) != 0 || !S_ISREG(file.st_mode))
        return STATUS_OK;
    TRY(input_open_descriptor(input, original->name, stream->descriptor, error));
    (*input)->stream.borrowed = true;
    (*input)->stream.start = position - (off_t)stream->bytes_read;
    return STATUS_OK;
}

void input_close(struct input *input)
{
    if (!input)
        return;
    if (input->owns_descriptor)
        close(input->stream.descriptor);
    byte_stream_free(&input->stream);
    buffer_free(&input->text);
    free(input);
}

const char *input_name(const struct input *input)
{
    return input->name;
}

uint64_t input_line_number(const struct input *input)
{
    return input->line;
}

uint64_t input_offset(const struct input *input)
{
    return input->dropped + input->start;
}

bool input_is_all_there(const struct input *input)
{
    return byte_stream_is_all_there(&input->stream);
}

bool input_is_damaged(const struct input *input)
{
    return input->stream.damaged;
}

static size_t waiting(const struct input *input)
{
    return input->text.size - input->start;
}

void input_skip(struct input *input, size_t size)
{
    assert(size <= waiting(input));
    input->start += size;
    if (input->no_ending < input->start)
        input->no_ending = input->start;
    if (input->no_return < input->start)
        input->no_return = input->start;
}

/* Taken bytes are dropped only once they outweigh the rest, so each byte moves once on average. */
static bool fill(struct input *input, bool wait)
{
    size_t taken = input->start;
    if (taken > 0 && taken >= waiting(input)) {
        memmove(input->text.bytes, input->text.bytes + taken, waiting(input));
        input->text.size -= taken;
        input->no_ending -= taken;
        input->no_return -= taken;
        input->dropped += taken;
        input->start = 0;
    }
    return byte_stream_read(&input->stream, wait, &input->text);
}

/* Moves `no_ending` to the next LF or CR; false if the buffer holds none. */
static bool find_ending(struct input *input)
{
    const char *bytes = input->text.bytes;
    size_t size = input->text.size;
    assert(input->start <= input->no_ending && input->no_ending <= size);
    if (input->no_ending == size)
        return false;
    if (input->no_return < size && bytes[input->no_return] != '\r') {
        const char *found = memchr(bytes + input->no_return, '\r', size - input->no_return);
        input->no_return = found ? (size_t)(found - bytes) : size;
    }
    const char *feed = memchr(bytes + input->no_ending, '\n', input->no_return - input->no_ending);
    input->no_ending = feed ? (size_t)(feed - bytes) : input->no_return;
    return input->no_ending < size;
}

/* Any line may start with one, since files get joined. */
static void skip_bom(struct input *input)
{
    while (waiting(input) >= BOM_BYTES &&
           memcmp(input->text.bytes + input->start, bom, BOM_BYTES) == 0)
        input_skip(input, BOM_BYTES);
}

/* Takes bytes up to `no_ending`, and the ending there if there is one. */
static void take_to_ending(struct input *input)
{
    bool ends = input->no_ending < input->text.size;
    input->after_return = ends && input->text.bytes[input->no_ending] == '\r';
    input->inside_line = !ends;
    input->skipping &= !ends;
    input_skip(input, input->no_ending - input->start + ends);
}

/* A line may never end, so even dropping it has a limit. */
static void skip_some(struct input *input)
{
    take_to_ending(input);
    if (input->skipping && input_offset(input) - input->skipped_from > LIMIT_GAME_INPUT_BYTES) {
        input->stream.ended = true;
        error_write(&input->stream.error, STATUS_BAD_INPUT,
                    "reading stops in line %" PRIu64
                    ", which is past the limit of %s for a game's input",
                    input->line, input_size_words(LIMIT_GAME_INPUT_BYTES).text);
    }
}

/* Reads until the line ends, passes `limit`, or the stream does. False if that would mean waiting.
 */
static bool gather_line(struct input *input, size_t limit, bool wait)
{
    for (;;) {
        if (input->after_return && waiting(input) > 0) {
            input_skip(input, input->text.bytes[input->start] == '\n');
            input->after_return = false;
        }
        if (!input->inside_line)
            skip_bom(input);
        bool found = find_ending(input);
        if (input->skipping && waiting(input) > 0)
            skip_some(input);
        else if (found || waiting(input) > limit || input->stream.ended)
            return true;
        else if (!fill(input, wait))
            return false;
    }
}

bool input_ready(struct input *input, size_t limit)
{
    return gather_line(input, limit, false);
}

/* Gives the stream's error, once, in place of whatever is left. */
static enum status take_error(struct input *input, struct error *error)
{
    if (input->stream.error.status == STATUS_OK)
        return STATUS_OK;
    *error = input->stream.error;
    input->stream.error.status = STATUS_OK;
    input_skip(input, waiting(input));
    return error_locate(error, input->name, 0, 0);
}

enum status input_piece(struct input *input, size_t most, struct span *piece, struct error *error)
{
    *piece = (struct span){"", 0};
    gather_line(input, most, true);
    size_t size = input->no_ending - input->start;
    bool ends = input->no_ending < input->text.size;
    if (!ends && size <= most)
        TRY(take_error(input, error));
    if (waiting(input) == 0)
        return STATUS_OK;
    input->line += !input->inside_line;
    *piece = (struct span){input->text.bytes + input->start, size > most ? most : size + ends};
    if (size > most) {
        input_skip(input, most);
        input->inside_line = true;
    } else {
        take_to_ending(input);
    }
    return STATUS_OK;
}

bool input_line_goes_on(const struct input *input)
{
    return input->inside_line && waiting(input) > 0;
}

void input_drop_line(struct input *input)
{
    input->skipping = input->inside_line;
    input->skipped_from = input_offset(input);
}

void input_drop_empty_lines(struct input *input)
{
    size_t at = input->start;
    for (; !input->inside_line && at < input->text.size; at++) {
        char byte = input->text.bytes[at];
        if (byte != '\n' && byte != '\r')
            break;
        input->line += byte == '\r' || !input->after_return;
        input->after_return = byte == '\r';
    }
    input_skip(input, at - input->start);
}

enum status input_line(struct input *input, size_t limit, struct span *line, struct error *error)
{
    *line = (struct span){NULL, 0};
    struct span piece;
    TRY(input_piece(input, limit, &piece, error));
    if (piece.size == 0)
        return STATUS_OK;
    if (input_line_goes_on(input)) {
        input_drop_line(input);
        return error_input_at(error, input->name, input->line, "the line is past the limit of %s",
                              input_size_words(limit).text);
    }
    *line = (struct span){piece.bytes, piece.size - !input->inside_line};
    assert(input->text.size < input->text.capacity);
    input->text.bytes[(size_t)(line->bytes - input->text.bytes) + line->size] = '\0';
    return STATUS_OK;
}

enum status input_peek(struct input *input, size_t wanted, struct span *ahead, struct error *error)
{
    *ahead = (struct span){"", 0};
    if (input_offset(input) == 0) {
        while (!input->stream.ended && waiting(input) < BOM_BYTES &&
               (waiting(input) == 0 || input->text.bytes[0] == bom[0]))
            fill(input, true);
        skip_bom(input);
    }
    while (waiting(input) < wanted && !input->stream.ended)
        fill(input, true);
    if (waiting(input) == 0 ||
        (waiting(input) < wanted && input->stream.error.status == STATUS_FAILED))
        return take_error(input, error);
    *ahead = (struct span){input->text.bytes + input->start, waiting(input)};
    return STATUS_OK;
}

enum status input_rest(struct input *input, size_t limit, struct span *rest, struct error *error)
{
    TRY(input_peek(input, limit + 1, rest, error));
    if (rest->size > limit) {
        input->stream.ended = true;
        error_write(&input->stream.error, STATUS_BAD_INPUT, "it is past the limit of %s",
                    input_size_words(limit).text);
    }
    TRY(take_error(input, error));
    buffer_text(&input->text);
    input_skip(input, rest->size);
    return STATUS_OK;
}

struct size_words input_size_words(uint64_t size)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB"};
    size_t unit = 0;
    while (unit + 1 < LENGTH(units) && size >> (10 * unit) >= 1024 &&
           (size >> (10 * unit)) % 1024 == 0)
        unit++;
    struct size_words words;
    if (unit == 0)
        snprintf(words.text, sizeof words.text, "%" PRIu64 " bytes", size);
    else
        snprintf(words.text, sizeof words.text, "%" PRIu64 " %s (%" PRIu64 " bytes)",
                 size >> (10 * unit), units[unit], size);
    return words;
}
