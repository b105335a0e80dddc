#include "tools/render/text.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "core/base/utf8.h"

enum { LONGEST_CHARACTER = 4 };

void text_start(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8") && !setlocale(LC_CTYPE, "en_US.UTF-8"))
        setlocale(LC_CTYPE, "");
}

struct glyph text_glyph(const char *text)
{
    struct glyph glyph = {.size = 1, .width = 1};
    if (text_is_plain(*text))
        return glyph;
    uint32_t code = 0;
    size_t size = utf8_decode(text, strnlen(text, LONGEST_CHARACTER), &code);
    if (size == 0)
        snprintf(glyph.escape, sizeof glyph.escape, "\\x%02x", (unsigned char)*text);
    else if (utf8_is_control(code))
        snprintf(glyph.escape, sizeof glyph.escape, "%s", utf8_json_escape(text, size).text);
    int width = *glyph.escape ? (int)strlen(glyph.escape) : wcwidth((wchar_t)code);
    glyph.size = size > 0 ? size : 1;
    glyph.width = width < 0 ? 1 : (size_t)width;
    return glyph;
}

/* Eight bytes at a time: one that is out of range sets its top bit in a sum or a difference. */
static bool is_plain_word(const char *text, bool for_json)
{
    const uint64_t each = UINT64_C(0x0101010101010101);
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
    uint64_t out = word | (word + each) | (word - each * ' ');
    if (for_json)
        out |= ((word ^ (each * '"')) - each) | ((word ^ (each * '\\')) - each);
    return (out & (each * 0x80)) == 0;
}

size_t text_plain_size(const char *text, size_t size, bool for_json)
{
    enum { WORD = sizeof(uint64_t) };
    size_t at = 0;
    while (size - at >= WORD && is_plain_word(text + at, for_json))
        at += WORD;
    if (size >= WORD && size - at < WORD && is_plain_word(text + size - WORD, for_json))
        return size;
    while (at < size && text_is_plain(text[at]) &&
           !(for_json && (text[at] == '"' || text[at] == '\\')))
        at++;
    return at;
}

size_t text_width(const char *text)
{
    size_t width = text_plain_size(text, strlen(text), false);
    for (text += width; *text;) {
        struct glyph glyph = text_glyph(text);
        width += glyph.width;
        text += glyph.size;
    }
    return width;
}

size_t text_first_line(const char *text, size_t width)
{
    /* Plain text has a byte to a column, so its last break is found from the end. */
    size_t size = strnlen(text, width + 1);
    if (text_plain_size(text, size, false) == size) {
        if (size <= width)
            return size;
        for (size = width; size > 0 && !(text[size] == ' ' && text[size - 1] != ' ');)
            size--;
        if (size > 0)
            return size;
    }
    size = 0;
    size_t words_size = 0;
    for (size_t used = 0; text[size];) {
        if (text[size] == ' ' && size > 0 && text[size - 1] != ' ')
            words_size = size;
        struct glyph glyph = text_glyph(text + size);
        used += glyph.width;
        if (used > width && size > 0)
            return words_size > 0 ? words_size : size;
        size += glyph.size;
    }
    return size;
}

const char *text_number(int64_t number, char digits[NUMBER_BYTES])
{
    char *start = &digits[NUMBER_BYTES - 1];
    uint64_t left = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    *start = '\0';
    do {
        *--start = (char)('0' + left % 10);
        left /= 10;
    } while (left > 0);
    if (number < 0)
        *--start = '-';
    return start;
}

size_t text_next(const char **list, size_t last_size, const char *separators)
{
    if (!*list)
        return 0;
    *list += last_size;
    *list += strspn(*list, separators);
    return strcspn(*list, separators);
}

void text_join(char *list, size_t room, const char *separator, const char *item)
{
    size_t used = strlen(list);
    snprintf(list + used, room - used, "%s%s", used > 0 ? separator : "", item);
}

bool text_has_word(const char *list, const char *word)
{
    for (size_t size = 0; (size = text_next(&list, size, " ")) > 0;) {
        if (size == strlen(word) && memcmp(list, word, size) == 0)
            return true;
    }
    return false;
}
