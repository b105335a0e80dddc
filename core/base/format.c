#include "core/base/format.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MOST_DIGITS = 24 };

struct page {
    char *next;
    size_t room;
};

static bool put(struct page *page, const char *bytes, size_t size)
{
    if (size >= page->room)
        return false;
    memcpy(page->next, bytes, size);
    page->next += size;
    page->room -= size;
    return true;
}

static bool put_number(struct page *page, long number)
{
    char digits[MOST_DIGITS];
    size_t start = sizeof digits;
    if (number < 0)
        return false;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return put(page, digits + start, sizeof digits - start);
}

/* Knows %s, %d and %ld. False for anything else, or if the text does not fit. */
static bool put_all(struct page *page, const char *format, va_list arguments)
{
    for (;; format += 2) {
        bool fits = false;
        const char *mark = strchrnul(format, '%');
        if (!put(page, format, (size_t)(mark - format)))
            return false;
        format = mark;
        if (*format == '\0')
            return true;
        if (format[1] == 's') {
            const char *text = va_arg(arguments, const char *);
            fits = text && put(page, text, strlen(text));
        } else if (format[1] == 'd') {
            fits = put_number(page, va_arg(arguments, int));
        } else {
            fits =
                format[1] == 'l' && format[2] == 'd' && put_number(page, va_arg(arguments, long));
            format += fits;
        }
        if (!fits)
            return false;
    }
}

int format_text(char *text, size_t room, const char *format, va_list arguments)
{
    struct page page = {text, room};
    va_list copy;
    va_copy(copy, arguments);
    bool done = put_all(&page, format, copy);
    va_end(copy);
    if (done) {
        *page.next = '\0';
        return (int)(page.next - text);
    }
    va_copy(copy, arguments);
    int size = vsnprintf(text, room, format, copy);
    va_end(copy);
    return size;
}
