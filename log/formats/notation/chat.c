#include "log/formats/notation/chat.h"

#include <ctype.h>

#include "core/event_table.h"
#include "log/formats/notation/typed_text.h"

enum { LONGEST_NAME = 160, LONGEST_TIME = 48 };

#define DASH "\xe2\x80\x94"

static struct span trimmed(const char *at, const char *end)
{
    const char *start = at = typed_skip_blanks(at, end);
    const char *stop = start;
    while (at < end) {
        stop = ++at;
        at = typed_skip_blanks(at, end);
    }
    return (struct span){start, (size_t)(stop - start)};
}

static bool has_any(struct span text, const char *bytes)
{
    while (*bytes && !memchr(text.bytes, *bytes, text.size))
        bytes++;
    return *bytes != '\0';
}

static bool take_ending(struct span *text, const char *ending)
{
    size_t size = strlen(ending);
    if (text->size < size || memcmp(text->bytes + text->size - size, ending, size) != 0)
        return false;
    *text = trimmed(text->bytes, text->bytes + text->size - size);
    return true;
}

/* "Today at 9:41 PM", "24.12.2026 21:41": in any language, it has a clock's time. */
static bool is_time(struct span text)
{
    if (text.size > LONGEST_TIME || has_any(text, "\"={}"))
        return false;
    const unsigned char *at = (const unsigned char *)text.bytes;
    for (size_t i = 1; i + 2 < text.size; i++) {
        if (at[i] == ':' && isdigit(at[i - 1]) && isdigit(at[i + 1]) && isdigit(at[i + 2]))
            return true;
    }
    return false;
}

static bool is_type(struct span word)
{
    return names_find(&event_type_names, word.bytes, word.size, NAME_WHOLE) > 0;
}

/* "Storm" and "Game Master" are names. An event that someone has put a time after is none. */
static bool is_name(struct span text)
{
    if (text.size > LONGEST_NAME || has_any(text, "\"={#") || typed_spells(text, "end") ||
        memmem(text.bytes, text.size, "//", 2))
        return false;
    const char *gap = memchr(text.bytes, ' ', text.size);
    if (!gap || !is_type((struct span){text.bytes, (size_t)(gap - text.bytes)}))
        return true;
    struct span rest = trimmed(gap, text.bytes + text.size);
    return !has_any(rest, " /0123456789") &&
           names_find(&faction_names, rest.bytes, rest.size, NAME_WHOLE) < 0;
}

/* "Stilgar — Today at 9:41 PM". */
static bool is_author_line(struct span line)
{
    const char *dash = memmem(line.bytes, line.size, DASH, strlen(DASH));
    return dash && is_name(trimmed(line.bytes, dash)) &&
           is_time(trimmed(dash + strlen(DASH), line.bytes + line.size));
}

/* The compact display has "[9:41 PM] Stilgar: " before a message's first line. */
static bool take_compact_author(struct span *line)
{
    const char *end = line->bytes + line->size;
    const char *close = *line->bytes == '[' ? memchr(line->bytes, ']', line->size) : NULL;
    if (!close || !is_time(trimmed(line->bytes + 1, close)))
        return false;
    const char *colon = close + 1 == end ? close : memchr(close, ':', (size_t)(end - close));
    if (colon)
        *line = trimmed(colon + 1, end);
    return colon != NULL;
}

/* A word alone after a fence names a language. Anything more is the block's first line. */
static struct span after_fence(struct chat *chat, struct span line)
{
    const char *end = line.bytes + line.size;
    const char *at = line.bytes;
    while (at < end && *at == *line.bytes)
        at++;
    struct span rest = trimmed(at, end);
    chat->in_fence = !chat->in_fence;
    bool is_content = has_any(rest, " \t{[`") || is_type(rest);
    return is_content ? rest : (struct span){end, 0};
}

/* Nearly every line has nothing of a chat, and costs only this. */
static bool may_be_wrapped(const struct chat *chat, struct span line)
{
    const char *first = typed_skip_blanks(line.bytes, line.bytes + line.size);
    return first < line.bytes + line.size &&
           (chat->has_author || chat->in_fence || *first == '[' || *first == '`' || *first == '~' ||
            (*first != '{' && memchr(line.bytes, *DASH, line.size)));
}

struct span chat_unwrap(struct chat *chat, struct span line)
{
    if (!may_be_wrapped(chat, line))
        return line;
    struct span whole = trimmed(line.bytes, line.bytes + line.size);
    struct span own = whole;
    if (is_author_line(own)) {
        *chat = (struct chat){.has_author = true};
        return (struct span){line.bytes, 0};
    }
    chat->has_author |= take_compact_author(&own);
    if (chat->has_author || chat->in_fence)
        take_ending(&own, "(edited)");
    if (typed_is_fence(own.bytes, own.bytes + own.size))
        own = after_fence(chat, own);
    if (chat->in_fence && take_ending(&own, "```"))
        chat->in_fence = false;
    return own.size == whole.size ? line : own;
}

bool chat_follows_name(struct span ahead)
{
    const char *end = ahead.bytes + ahead.size;
    for (const char *at = typed_skip_blanks(ahead.bytes, end); at < end;) {
        const char *start = at;
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        struct span line = trimmed(start, at);
        if (!typed_spells(line, "app") && !typed_spells(line, "bot") && !typed_spells(line, "op"))
            return is_author_line(line) &&
                   (*line.bytes == *DASH || strncmp(line.bytes, "Role ", strlen("Role ")) == 0);
        at = typed_skip_blanks(at, end);
    }
    return false;
}
