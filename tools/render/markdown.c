#include "tools/render/markdown.h"

#include <strings.h>

#include "tools/render/text.h"

/* A backslash does not stop a mention or a link, but this invisible character inside one does. */
#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"

/* Whether the word that `at` is in could be taken for an address, as discord.gg/x is. */
static bool is_in_address(const char *text, const char *at)
{
    return (at - text >= 3 && strncasecmp(at - 3, "www", 3) == 0) ||
           at[strcspn(at, " /.")] == '/' || at[1 + strcspn(at + 1, " /.")] == '/';
}

static void add_character(struct buffer *out, const char *text, const char *at, bool starts_line)
{
    bool joins_next = at[1] != ' ' && at[1] != '\0';
    bool ends_number = starts_line && at > text && text + strspn(text, "0123456789") == at;
    if (strchr("\\*_~`|[]<>#", *at) || (strchr(":&", *at) && joins_next) ||
        (starts_line && at == text && strchr("-+=", *at)) || (ends_number && strchr(".)", *at)))
        buffer_add_byte(out, '\\');
    buffer_add_byte(out, *at);
    if (*at == '@' || (strchr("<#", *at) && joins_next) || (*at == ':' && at[1] == '/') ||
        (*at == '.' && joins_next && is_in_address(text, at)))
        buffer_add_text(out, ZERO_WIDTH_SPACE);
}

/* Runs of spaces, which align a terminal's columns, become one. */
static void add_escaped(struct buffer *out, const char *text, const char *end, bool starts_line)
{
    for (const char *at = text; at < end;) {
        struct glyph glyph = text_glyph(at);
        if (glyph.escape[0])
            buffer_format(out, "\\%s", glyph.escape);
        else if (glyph.size > 1)
            buffer_add(out, at, glyph.size);
        else if (*at != ' ' || at[1] != ' ')
            add_character(out, text, at, starts_line);
        at += glyph.size;
    }
}

/* A list's mark goes to the margin. What is only indented goes on from the item above, but an
 * indented line, as of a table, is an item. */
static void add_lead(struct buffer *out, struct passage passage, const char *text)
{
    const char *mark = passage.lead + strspn(passage.lead, " ");
    if (*mark)
        buffer_add_text(out, mark);
    else if (passage.kind != PASSAGE_PARAGRAPH && *text == ' ')
        buffer_add_text(out, "- ");
    else if (strlen(passage.lead) > 2)
        buffer_add_text(out, "   ");
}

void markdown_put(void *context, struct passage passage, const char *text)
{
    struct markdown *markdown = context;
    struct buffer *out = &markdown->text;
    out->failed |= !text;
    if (!text)
        return;
    const char *start = text + strspn(text, " ");
    const char *end = start + strlen(start);
    while (end > start && end[-1] == ' ')
        end--;
    if (start < end) {
        const char *bold = passage.style == STYLE_BOLD || passage.style == STYLE_BAD ? "**" : "";
        if (!markdown->in_line)
            add_lead(out, passage, text);
        else if (markdown->after_space || start > text)
            buffer_add_byte(out, ' ');
        buffer_add_text(out, bold);
        add_escaped(out, start, end, !markdown->in_line);
        buffer_add_text(out, bold);
        markdown->in_line = true;
        markdown->after_space = *end == ' ';
    }
    if (passage.kind != PASSAGE_PIECE) {
        buffer_add_byte(out, '\n');
        markdown->in_line = false;
    }
}
