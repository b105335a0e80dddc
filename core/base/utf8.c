#include "core/base/utf8.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

size_t utf8_decode(const char *bytes, size_t size, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (size == 0)
        return 0;
    uint32_t value = (unsigned char)bytes[0];
    if (value < 0x80) {
        *code = value;
        return 1;
    }
    size_t width = value >= 0xf0 ? 4 : value >= 0xe0 ? 3 : 2;
    if (value < 0xc0 || value > 0xf4 || size < width)
        return 0;
    value &= 0x7fU >> width;
    for (size_t i = 1; i < width; i++) {
        uint32_t next = (unsigned char)bytes[i];
        if ((next & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (next & 0x3f);
    }
    if (value < least[width] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *code = value;
    return width;
}

size_t utf8_valid_size(const char *bytes, size_t size)
{
    size_t at = 0;
    while (at < size) {
        uint32_t code = 0;
        size_t width =
            (unsigned char)bytes[at] < 0x80 ? 1 : utf8_decode(bytes + at, size - at, &code);
        if (width == 0)
            break;
        at += width;
    }
    return at;
}

size_t utf8_text_size(const char *bytes, size_t size)
{
    const char *nul = size > 0 ? memchr(bytes, '\0', size) : NULL;
    return utf8_valid_size(bytes, nul ? (size_t)(nul - bytes) : size);
}

bool utf8_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x61c || code == 0x200e ||
           code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

struct json_escape utf8_json_escape(const char *bytes, size_t size)
{
    static const char named[] = "\"\\\n\r\t";
    assert(size > 0);
    uint32_t code = 0;
    struct json_escape escape = {.size = utf8_decode(bytes, size, &code)};
    if (escape.size == 0)
        return (struct json_escape){1, "\\ufffd"};
    const char *name = memchr(named, *bytes, sizeof named - 1);
    if (name)
        snprintf(escape.text, sizeof escape.text, "\\%c", "\"\\nrt"[name - named]);
    else if (utf8_is_control(code))
        snprintf(escape.text, sizeof escape.text, "\\u%04x", (uint16_t)code);
    return escape;
}
