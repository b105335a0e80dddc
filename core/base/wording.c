#include "core/base/wording.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

_Thread_local bool wording_has_flags;

/* `words` stood between the braces. */
static int put_option(char *text, size_t room, const char *words, int size)
{
    int flag = (int)strcspn(words, "|}");
    int name = (int)strcspn(words, " }");
    if (wording_has_flags)
        return snprintf(text, room, "%.*s", flag, words);
    if (flag < size)
        return snprintf(text, room, "%.*s", size - flag - 1, words + flag + 1);
    if (name < size)
        return snprintf(text, room, "option `%.*s` (%.*s)", name - 2, words + 2, size - name - 1,
                        words + name + 1);
    return snprintf(text, room, "option `%.*s`", name - 2, words + 2);
}

const char *wording_of(const char *format, struct wording *room)
{
    if (!strstr(format, "--"))
        return format;
    for (size_t used = 0;; format++) {
        assert(used < sizeof room->text);
        const char *end = *format == '{' ? strpbrk(format + 1, "{}") : NULL;
        const char *dashes = end && *end == '}' ? strstr(format, "--") : NULL;
        if (dashes && dashes < end) {
            used += (size_t)put_option(room->text + used, sizeof room->text - used, format + 1,
                                       (int)(end - format - 1));
            format = end;
        } else if ((room->text[used++] = *format) == '\0') {
            return room->text;
        }
    }
}
