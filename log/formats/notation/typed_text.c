#include "log/formats/notation/typed_text.h"

#include "core/base/utf8.h"

size_t typed_blank(const char *at, const char *end)
{
    if (at == end)
        return 0;
    if ((unsigned char)*at < 0x80)
        return *at == ' ' || (*at >= '\t' && *at <= '\r') || *at == '\x1a';
    uint32_t code = 0;
    size_t width = utf8_decode(at, (size_t)(end - at), &code);
    bool blank = code == 0xa0 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f ||
                 code == 0x3000 || code == 0xfeff;
    return blank ? width : 0;
}

size_t typed_curly_quote(const char *at, const char *end)
{
    uint32_t code = 0;
    size_t width = utf8_decode(at, (size_t)(end - at), &code);
    return code >= 0x201c && code <= 0x201f ? width : 0;
}

bool typed_is_comment(const char *at, const char *end)
{
    return at == end || *at == '#' || (end - at >= 2 && memcmp(at, "//", 2) == 0);
}

bool typed_is_fence(const char *at, const char *end)
{
    return end - at >= 3 && (memcmp(at, "```", 3) == 0 || memcmp(at, "~~~", 3) == 0);
}

void typed_straighten_json(struct span line, struct buffer *straight)
{
    enum { OUTSIDE, IN_STRAIGHT, IN_CURLY } state = OUTSIDE;
    const char *end = line.bytes + line.size;
    for (const char *at = line.bytes; at < end;) {
        size_t curly = state == IN_STRAIGHT ? 0 : typed_curly_quote(at, end);
        size_t blank = state == OUTSIDE ? typed_blank(at, end) : 0;
        if (curly > 0 || *at == '"') {
            buffer_add_byte(straight, '"');
            state = state != OUTSIDE ? OUTSIDE : curly > 0 ? IN_CURLY : IN_STRAIGHT;
            at += curly > 0 ? curly : 1;
        } else if (blank > 1) {
            buffer_add_byte(straight, ' ');
            at += blank;
        } else {
            size_t width = *at == '\\' && at + 1 < end ? 2 : 1;
            buffer_add(straight, at, width);
            at += width;
        }
    }
}
