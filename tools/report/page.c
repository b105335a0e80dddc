#include "tools/report/page.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/embedded.h"
#include "tools/render/text.h"

extern const struct embedded_file report_styles[];

enum { FIRST_CAPACITY = 1 << 16, WORD_BYTES = 64 };

static void add(struct page *page, const char *bytes, size_t size)
{
    if (!page->failed && page->size + size >= page->capacity) {
        size_t capacity = 2 * (page->size + size) + FIRST_CAPACITY;
        char *grown = realloc(page->bytes, capacity);
        page->failed = !grown;
        if (grown) {
            page->bytes = grown;
            page->capacity = capacity;
        }
    }
    if (page->failed)
        return;
    memcpy(page->bytes + page->size, bytes, size);
    page->size += size;
}

static void add_markup(struct page *page, const char *markup)
{
    add(page, markup, strlen(markup));
}

/* What a terminal would not be given, a page is not either. */
static void add_text(struct page *page, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (text && *text) {
        struct glyph glyph = text_glyph(text);
        const char *found = strchr(special, *text);
        if (found)
            add_markup(page, entities[found - special]);
        else if (*glyph.escape)
            add_markup(page, glyph.escape);
        else
            add(page, text, glyph.size);
        text += glyph.size;
    }
}

void html(struct page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (size_t size = 0; *format; format += size) {
        char number[WORD_BYTES] = "%";
        size = strcspn(format, "%");
        if (size > 0) {
            add(page, format, size);
            continue;
        }
        size = strspn(format + 1, "lz") + 2;
        if (format[1] == 's') {
            add_text(page, va_arg(arguments, const char *));
            continue;
        }
        if (format[1] == 'f')
            snprintf(number, sizeof number, "%.3f", va_arg(arguments, double));
        else if (format[1] == 'd')
            snprintf(number, sizeof number, "%d", va_arg(arguments, int));
        else if (format[1] == 'z')
            snprintf(number, sizeof number, "%zu", va_arg(arguments, size_t));
        else if (format[1] == 'l')
            snprintf(number, sizeof number, "%" PRId64, va_arg(arguments, int64_t));
        add_markup(page, number);
    }
    va_end(arguments);
}

void html_count(struct page *page, int64_t count, const char *noun)
{
    html(page, "%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
}

void html_name(struct page *page, const char *name)
{
    char words[WORD_BYTES];
    snprintf(words, sizeof words, "%s", strcmp(name, "none") == 0 ? "nobody" : dunelog_title(name));
    for (char *gap = words; !strchr(words, '.') && (gap = strchr(gap, '_')) != NULL;)
        *gap = ' ';
    add_text(page, words);
}

void html_names(struct page *page, const char *names, const char *conjunction)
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

void page_open(struct page *page, const char *kind, const char *title)
{
    html(page,
         "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" "
         "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
         "<title>%s: %s</title>\n<style>\n",
         kind, title);
    add_markup(page, report_styles[0].text);
    html(page, "</style>\n</head>\n<body>\n<main>\n<p class=\"kind\">%s</p>\n<h1>%s</h1>\n", kind,
         title);
}

void page_close(struct page *page)
{
    html(page,
         "</main>\n<footer>Made by dunelog %s, an unofficial fan tool. Every figure is derived "
         "from the facts in the log, never from its recorded rulings.</footer>\n</body>\n</html>\n",
         dunelog_version());
}

/* ---- Saving ---- */

/* These give 0, or the errno. This one closes the descriptor. */
static int write_and_close(const struct page *page, int descriptor, bool sync)
{
    int failure = descriptor < 0 ? errno : 0;
    for (size_t done = 0; !failure && done < page->size;) {
        ssize_t written = write(descriptor, page->bytes + done, page->size - done);
        failure = written < 0 && errno != EINTR ? errno : 0;
        done += written > 0 ? (size_t)written : 0;
    }
    if (!failure && sync && fsync(descriptor) != 0)
        failure = errno;
    if (descriptor >= 0 && close(descriptor) != 0 && !failure)
        failure = errno;
    return failure;
}

static int replace_file(const struct page *page, const char *path, mode_t mode)
{
    char temporary[PATH_MAX];
    const char *slash = strrchr(path, '/');
    int folder_size = slash ? (int)(slash + 1 - path) : 0;
    if (snprintf(temporary, sizeof temporary, "%.*s.report-XXXXXX", folder_size, path) >= PATH_MAX)
        return ENAMETOOLONG;
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return errno;
    (void)fchmod(descriptor, mode);
    int failure = write_and_close(page, descriptor, true);
    if (!failure && rename(temporary, path) != 0)
        failure = errno;
    if (failure)
        unlink(temporary);
    return failure;
}

static int write_file(const struct page *page, const char *path)
{
    struct stat facts;
    char real[PATH_MAX];
    if (stat(path, &facts) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace_file(page, path, DEFFILEMODE & ~mask);
    }
    if (!S_ISREG(facts.st_mode))
        return write_and_close(page, open(path, O_WRONLY | O_CLOEXEC), false);
    return realpath(path, real) ? replace_file(page, real, facts.st_mode & ACCESSPERMS) : errno;
}

int page_save(const struct page *page, const char *path)
{
    if (page->failed)
        return cli_error(DUNELOG_FAILED, "out of memory");
    if (strcmp(path, "-") == 0) {
        cli_write(page->bytes, page->size);
        return DUNELOG_OK;
    }
    int failure = write_file(page, path);
    bool is_bad_path =
        failure == ENOENT || failure == ENOTDIR || failure == EISDIR || failure == ENAMETOOLONG;
    return failure ? cli_error(is_bad_path ? DUNELOG_BAD_INPUT : DUNELOG_FAILED,
                               "%s: cannot write the report: %s", path, strerror(failure))
                   : DUNELOG_OK;
}
