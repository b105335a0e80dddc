/* Any bytes as lines, under a small limit. Packed with gzip, they must give the same lines. */
#include "tests/log/formats/reading.h"
#include "tests/support/fuzz.h"

enum { LINE_LIMIT = 40 };

static void read_lines(const void *bytes, size_t size, struct buffer *lines)
{
    struct input *input = NULL;
    struct error error;
    REQUIRE(input_open_memory(&input, "f", bytes, size, &error) == STATUS_OK);
    for (;;) {
        struct span line;
        if (input_line(input, LINE_LIMIT, &line, &error) != STATUS_OK) {
            buffer_add_text(lines, error.message);
            continue;
        }
        if (!line.bytes)
            break;
        REQUIRE(line.size <= LINE_LIMIT && line.bytes[line.size] == '\0');
        REQUIRE(!memchr(line.bytes, '\n', line.size) && !memchr(line.bytes, '\r', line.size));
        buffer_add(lines, line.bytes, line.size + 1);
    }
    input_close(input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer plain = {0};
    struct buffer packed = {0};
    struct buffer unpacked = {0};
    read_lines(data, size, &plain);
    if (size < 2 || data[0] != 0x1f || data[1] != 0x8b) {
        reading_gzip(data, size / 2, &packed);
        reading_gzip(data + size / 2, size - size / 2, &packed);
        read_lines(packed.bytes, packed.size, &unpacked);
        REQUIRE(plain.size == unpacked.size);
        REQUIRE(memcmp(buffer_text(&plain), buffer_text(&unpacked), plain.size) == 0);
    }
    buffer_free(&plain);
    buffer_free(&packed);
    buffer_free(&unpacked);
    return 0;
}
