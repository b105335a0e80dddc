#include "tools/report/page.h"

#include <assert.h>
#include <stdio.h>

#include "core/base/embedded.h"
#include "replay/dunelog.h"
#include "tools/render/text.h"

extern const struct embedded_file report_styles[];

enum { WORD_BYTES = 64 };

/* What a terminal would not be given, a page is not either. */
static void add_part(struct buffer *page, const char *text, const char *end)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (text < end) {
        struct glyph glyph = text_glyph(text);
        const char *found = strchr(special, *text);
        if (found)
            buffer_add_text(page, entities[found - special]);
        else if (*glyph.escape)
            buffer_add_text(page, glyph.escape);
        else
            buffer_add(page, text, glyph.size);
        text += glyph.size;
    }
}

static void add_text(struct buffer *page, const char *text)
{
    if (text)
        add_part(page, text, text + strlen(text));
}

void html_sentence(struct buffer *page, const char *text)
{
    const char *open = NULL;
    const char *close = NULL;
    while ((open = strchr(text, '`')) != NULL && (close = strchr(open + 1, '`')) != NULL) {
        add_part(page, text, open);
        buffer_add_text(page, "<code>");
        add_part(page, open + 1, close);
        buffer_add_text(page, "</code>");
        text = close + 1;
    }
    add_text(page, text);
}

void html(struct buffer *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (size_t size = 0; *format; format += size) {
        size = strcspn(format, "%");
        if (size > 0) {
            buffer_add(page, format, size);
            continue;
        }
        size = strspn(format + 1, "lz") + 2;
        assert(format[1] != '\0' && strchr("sfdzl%", format[1]));
        if (format[1] == 's')
            add_text(page, va_arg(arguments, const char *));
        else if (format[1] == 'f')
            buffer_format(page, "%.3f", va_arg(arguments, double));
        else if (format[1] == 'd')
            buffer_format(page, "%d", va_arg(arguments, int));
        else if (format[1] == 'z')
            buffer_format(page, "%zu", va_arg(arguments, size_t));
        else if (format[1] == 'l')
            buffer_format(page, "%" PRId64, va_arg(arguments, int64_t));
        else
            buffer_add_byte(page, '%');
    }
    va_end(arguments);
}

void html_count(struct buffer *page, int64_t count, const char *noun)
{
    html(page, "%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
}

void html_name(struct buffer *page, const char *name)
{
    char words[WORD_BYTES];
    snprintf(words, sizeof words, "%s", strcmp(name, "none") == 0 ? "nobody" : dunelog_title(name));
    for (char *gap = words; !strchr(words, '.') && (gap = strchr(gap, '_')) != NULL;)
        *gap = ' ';
    if (strncmp(words, "choam", strlen("choam")) == 0)
        memcpy(words, "CHOAM", strlen("CHOAM"));
    add_text(page, words);
}

void html_names(struct buffer *page, const char *names, const char *conjunction)
{
    for (size_t size = 0; (size = text_next(&names, size, ",")) > 0;) {
        char name[WORD_BYTES];
        snprintf(name, sizeof name, "%.*s", (int)size, names);
        html_name(page, name);
        if (names[size] && strchr(names + size + 1, ','))
            html(page, ", ");
        else if (names[size])
            html(page, " %s ", conjunction);
    }
}

void page_open(struct buffer *page, const char *kind, const char *title)
{
    html(page,
         "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" "
         "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
         "<title>%s: %s</title>\n<style>\n",
         kind, title);
    buffer_add_text(page, report_styles[0].text);
    html(page, "</style>\n</head>\n<body>\n<main>\n<p class=\"kind\">%s</p>\n<h1>%s</h1>\n", kind,
         title);
}

void page_close(struct buffer *page)
{
    html(page,
         "</main>\n<footer>Made by dunelog %s, an unofficial fan tool. What was due is derived "
         "from the facts in the log; a purse follows what was paid.</footer>\n</body>\n</html>\n",
         dunelog_version());
}
