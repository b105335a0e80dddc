#include <unistd.h>

#include "tests/log/formats/reading.h"
#include "tests/support/test.h"

enum { LIMIT = 100 };

static struct error error;

/* Each line in brackets, and each error as it is. */
static const char *lines_of(const void *bytes, size_t size)
{
    struct input *input = NULL;
    const char *all = "";
    ck_assert_int_eq(input_open_memory(&input, "f", bytes, size, &error), STATUS_OK);
    for (struct span line = {"", 0}; line.bytes;) {
        if (input_line(input, LIMIT, &line, &error) != STATUS_OK) {
            all = test_format("%s%s;", all, error.message);
            line.bytes = "";
        } else if (line.bytes) {
            all = test_format("%s[%s]", all, line.bytes);
        }
    }
    input_close(input);
    return all;
}

#define LINES(literal) lines_of(literal, sizeof(literal) - 1)

/* LF, CRLF and CR all end a line, the last needs no ending, and a BOM goes from any line. */
TEST(line_endings)
{
    ck_assert_str_eq(LINES("\ufeffone\r\ntwo\rthree\n\n\r\n\ufefflast"),
                     "[one][two][three][][][last]");
    ck_assert_str_eq(LINES("\ufeff\ufeffx"), "[x]");
    ck_assert_str_eq(LINES("x"), "[x]");
    ck_assert_str_eq(LINES(""), "");
}

/* UTF-16 reads in both byte orders, with a BOM or without, surrogate pairs included. */
TEST(utf16)
{
    ck_assert_str_eq(LINES("\xff\xfez\0\xe9\0\r\0\n\0\x3c\xd8\xdc\xdf"), "[z\u00e9][\U0001f3dc]");
    ck_assert_str_eq(LINES("\xfe\xff\0z\0\xe9\0\n\xd8\x3c\xdf\xdc"), "[z\u00e9][\U0001f3dc]");
    ck_assert_str_eq(LINES("z\0\x3c\xd8y\0\xdc\xdfx\0"), "[z\xffy\xffx]");
    ck_assert_str_eq(LINES("z\0y\0"), "[zy]");
    ck_assert_str_eq(LINES("\0z\0y"), "[zy]");
    ck_assert_str_eq(LINES("\xff\xfez\0\n\0y"), "[z]f: the UTF-16 text ends inside a character;");
}

/* A line at the limit is read; one past it is refused by number, and the next is read. */
TEST(long_lines)
{
    const char *text = test_format("%*s\n%*s\r\nnext", LIMIT, "a", 200000, "b");
    ck_assert_str_eq(
        lines_of(text, strlen(text)),
        test_format("[%*s]f:2: the line is past the limit of 100 bytes;[next]", LIMIT, "a"));
}

/* Joined gzip members are one text. Cut short, it gives its whole lines and then an error. */
TEST(gzip)
{
    struct buffer packed = {0};
    reading_gzip("one\ntw", 6, &packed);
    size_t first = packed.size;
    reading_gzip("o\nthree", 7, &packed);
    ck_assert_str_eq(lines_of(packed.bytes, packed.size), "[one][two][three]");
    ck_assert_str_eq(lines_of(packed.bytes, first + 5), "[one]f: the gzip data is cut short;");
    packed.bytes[packed.size - 6] ^= 1;
    ck_assert_str_eq(lines_of(packed.bytes, packed.size),
                     "[one][two]f: the gzip data is damaged (incorrect data check);");
    buffer_free(&packed);
}

/* On a pipe, a line is ready as soon as it ends, even at a CR, and a part of one is not. */
TEST(readiness)
{
    int ends[2];
    struct input *input = NULL;
    struct span line;
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(input_open_descriptor(&input, "pipe", ends[0], &error), STATUS_OK);
    ck_assert(!input_ready(input, LIMIT));
    ck_assert_int_eq(write(ends[1], "one\r", 4), 4);
    ck_assert(input_ready(input, LIMIT));
    ck_assert_int_eq(input_line(input, LIMIT, &line, &error), STATUS_OK);
    ck_assert_str_eq(line.bytes, "one");
    ck_assert_int_eq(write(ends[1], "\ntw", 3), 3);
    ck_assert(!input_ready(input, LIMIT));
    close(ends[1]);
    ck_assert(input_ready(input, LIMIT));
    ck_assert_int_eq(input_line(input, LIMIT, &line, &error), STATUS_OK);
    ck_assert_str_eq(line.bytes, "tw");
    ck_assert_uint_eq(input_line_number(input), 2);
    input_close(input);
}

/* The rest comes whole up to its limit, and a peek takes nothing. */
TEST_LOOP(rest, 2)
{
    struct input *input = NULL;
    struct span span;
    test_write("f", "\ufeffone\ntwo");
    ck_assert_int_eq(input_open_file(&input, "f", &error), STATUS_OK);
    ck_assert_int_eq(input_peek(input, 2, &span, &error), STATUS_OK);
    ck_assert_mem_eq(span.bytes, "on", 2);
    ck_assert_int_eq(input_rest(input, 7 - (size_t)_i, &span, &error),
                     _i ? STATUS_BAD_INPUT : STATUS_OK);
    ck_assert_str_eq(_i ? error.message : span.bytes,
                     _i ? "f: it is past the limit of 6 bytes" : "one\ntwo");
    input_close(input);
    ck_assert_int_eq(input_open_file(&input, "absent", &error), STATUS_BAD_INPUT);
}
