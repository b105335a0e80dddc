#include "core/rules/authority.h"

#include <assert.h>

const char *const authority_words[AUTHORITY_SLOTS] = {
    [AUTHORITY_PRINT] = "print",
    [AUTHORITY_CARD] = "card",
    [AUTHORITY_UNOFFICIAL] = "unofficial",
    [AUTHORITY_INTERPRETATION] = "interpretation",
};

void authority_cite(const struct authority *authority, struct buffer *text)
{
    assert(authority->title);
    buffer_add_text(text, authority->title);
    if (authority->pages)
        buffer_format(text, ", %s", authority->pages);
}
