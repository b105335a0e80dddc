#include "log/codec/base64.h"

#include <stdint.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(const void *bytes, size_t size, struct buffer *text)
{
    if (size == 0 || !buffer_reserve(text, (size + 2) / 3 * 4))
        return;
    char *out = text->bytes + text->size;
    const uint8_t *in = bytes;
    uint8_t last[3] = {0};
    memcpy(last, in + size - size % 3, size % 3);
    for (size_t at = 0; at < size; at += 3) {
        const uint8_t *three = at + 3 <= size ? in + at : last;
        int group = three[0] << 16 | three[1] << 8 | three[2];
        for (int shift = 18; shift >= 0; shift -= 6)
            *out++ = digits[group >> shift & 63];
    }
    memset(out - (3 - size % 3) % 3, '=', (3 - size % 3) % 3);
    text->size = (size_t)(out - text->bytes);
}

bool base64_decode(const char *text, size_t size, struct buffer *bytes)
{
    const uint8_t *in = (const uint8_t *)text, *end = in + size;
    while (in < end && *in <= ' ')
        in++;
    while (in < end && end[-1] <= ' ')
        end--;
    if (in == end || (end - in) % 4 != 0 || !buffer_reserve(bytes, size / 4 * 3))
        return (end - in) % 4 == 0;
    size_t padding = end[-1] != '=' ? 0 : end[-2] != '=' ? 1 : 2;
    uint32_t values[256], seen = 0;
    memset(values, 0xff, sizeof values);
    for (uint32_t i = 0; i < 64; i++)
        values[(uint8_t)digits[i]] = i;
    uint8_t *out = (uint8_t *)bytes->bytes + bytes->size;
    bytes->size += (size_t)(end - in) / 4 * 3 - padding;
    for (; in < end; in += 4) {
        size_t absent = in + 4 == end ? padding : 0;
        uint32_t group = values[in[0]] << 18 | values[in[1]] << 12 |
                         (absent > 1 ? 0 : values[in[2]] << 6) | (absent > 0 ? 0 : values[in[3]]);
        seen |= group;
        for (int shift = 16; shift >= 0; shift -= 8)
            *out++ = (uint8_t)(group >> shift);
    }
    return seen >> 24 == 0;
}
