#include "log/formats/diagnostic.h"

#include "core/base/memory.h"
#include "core/base/utf8.h"
#include "log/formats/sniff.h"

/* Characters shown before the place, and in all. */
enum { SHOWN_BEFORE = 50, SHOWN = 74 };

static bool starts_character(char byte)
{
    return ((unsigned char)byte & 0xc0) != 0x80;
}

static size_t count_characters(const char *from, const char *to)
{
    size_t count = 0;
    for (; from < to; from++)
        count += starts_character(*from);
    return count;
}

/* One column for each character, so that the mark lines up. */
static void show(const char *at, const char *end, char shown[4 * SHOWN + 4])
{
    for (size_t count = 0; at < end && count < SHOWN; count++) {
        uint32_t code = 0;
        size_t width = utf8_decode(at, (size_t)(end - at), &code);
        if (width == 0 || utf8_is_control(code))
            *shown++ = code == '\t' ? ' ' : '?';
        else
            shown = (char *)memcpy(shown, at, width) + width;
        at += width > 0 ? width : 1;
    }
    memcpy(shown, at < end ? "..." : "\0\0\0", 4);
}

static void quote(struct span text, const char *culprit, struct error *error)
{
    const char *end = text.bytes + text.size;
    const char *start = text.bytes;
    if (culprit && count_characters(start, culprit) > SHOWN_BEFORE &&
        count_characters(start, end) > SHOWN) {
        start = culprit;
        for (size_t count = 0; count < SHOWN_BEFORE; count += starts_character(*start))
            start--;
    }
    char shown[4 * SHOWN + 4];
    show(start, end, shown);
    const char *cut = start > text.bytes ? "..." : "";
    struct error cause = *error;
    if (culprit)
        error_write(error, cause.status, "%s\n  %s%s\n  %*s^", cause.message, cut, shown,
                    (int)(strlen(cut) + count_characters(start, culprit)), "");
    else
        error_write(error, cause.status, "%s\n  %s", cause.message, shown);
}

enum status diagnose(struct diagnostic diagnostic, struct error *error)
{
    struct span text = diagnostic.text;
    const char *culprit = diagnostic.culprit;
    if (text.size == 0 || (uintptr_t)culprit - (uintptr_t)text.bytes > text.size)
        culprit = NULL;
    while (text.size > 0 &&
           (text.bytes[text.size - 1] == '\n' || text.bytes[text.size - 1] == '\r'))
        text.size--;
    if (culprit && culprit > text.bytes + text.size)
        culprit = text.bytes + text.size;
    size_t valid = utf8_text_size(text.bytes, text.size);
    if (error->status == STATUS_BAD_INPUT && valid < text.size) {
        error_write(error, STATUS_BAD_INPUT, NOT_UNICODE);
        culprit = text.bytes + valid;
    }
    if (error->status == STATUS_BAD_INPUT && text.size > 0 && sniff_may_quote(text))
        quote(text, culprit, error);
    bool has_column = diagnostic.with_column && culprit;
    return error_locate(error, diagnostic.file, diagnostic.line,
                        has_column ? count_characters(text.bytes, culprit) + 1 : 0);
}
