/* Bytes from a file, a descriptor or memory, as every reader wants them: gzip unpacked, UTF-16
 * turned into UTF-8, a BOM dropped, and lines ended by LF, CRLF or CR alike. It streams, holding no
 * more than the longest line asked for, and never waits for input that it does not need.
 *
 * Whether the bytes are valid UTF-8 is left to whoever keeps a text. Every error here names the
 * input already. After an error other than a line past its limit, the input is at its end. */
#ifndef LOG_IO_INPUT_H
#define LOG_IO_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/error.h"

struct input;

/* Bytes that the input owns, until the next call on it. */
struct span {
    const char *bytes;
    size_t size;
};

/* Opening reads nothing. `name` stands for the input in messages, and is copied. A descriptor is
 * never closed, and memory is borrowed. A file that cannot be opened is bad input. */
enum status input_open_file(struct input **input, const char *path, struct error *error);
enum status input_open_descriptor(struct input **input, const char *name, int descriptor,
                                  struct error *error);
enum status input_open_memory(struct input **input, const char *name, const void *bytes,
                              size_t size, struct error *error);

/* "-" is standard input, which goes by `dash_name`; any other path is a file. */
enum status input_open_path(struct input **input, const char *path, const char *dash_name,
                            struct error *error);
void input_close(struct input *input); /* accepts NULL */

/* The same bytes from their start, to be closed before the original; NULL if it is a stream. */
enum status input_open_again(struct input **input, const struct input *original,
                             struct error *error);

const char *input_name(const struct input *input);

/* The next line, without its ending and followed by a NUL; `bytes` is NULL at the end. A line of
 * more than `limit` bytes is an error, and the next call goes on after it. */
enum status input_line(struct input *input, size_t limit, struct span *line, struct error *error);

/* The next line with the first byte of its ending, or the next `most` bytes of a longer one; `size`
 * is 0 at the end. */
enum status input_piece(struct input *input, size_t most, struct span *piece, struct error *error);

/* Whether input_piece gave only a part of its line; and giving up the rest of it. */
bool input_line_goes_on(const struct input *input);
void input_drop_line(struct input *input);

/* Passes over the empty lines that have arrived, much faster than taking each. */
void input_drop_empty_lines(struct input *input);

/* The number, from 1, of the line last given in whole or in part. */
uint64_t input_line_number(const struct input *input);

/* All that is left, followed by a NUL. More than `limit` bytes are an error. */
enum status input_rest(struct input *input, size_t limit, struct span *rest, struct error *error);

/* What comes next, without taking it: at least `wanted` bytes, unless the input ends before. */
enum status input_peek(struct input *input, size_t wanted, struct span *ahead, struct error *error);

/* Takes bytes that input_peek showed, counting no lines. */
void input_skip(struct input *input, size_t size);

/* How many unpacked bytes have been taken. */
uint64_t input_offset(const struct input *input);

/* Whether input_line or input_piece would return without waiting: a whole line has arrived, or more
 * than `limit` bytes of one, or the end, or an error. */
bool input_ready(struct input *input, size_t limit);

/* Whether no read can wait any more: it is memory or a file, or its sender has closed it. */
bool input_is_all_there(const struct input *input);

/* After an error: whether gzip's own checks failed, which puts the bytes before it in doubt. */
bool input_is_damaged(const struct input *input);

/* A limit as a message gives it: "1 MiB (1048576 bytes)". */
struct size_words {
    char text[64];
};
struct size_words input_size_words(uint64_t size);

#endif
