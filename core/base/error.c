#include "core/base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/base/utf8.h"

void error_write(struct error *error, enum status status, const char *format, ...)
{
    va_list arguments;
    struct wording wording;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, wording_of(format, &wording), arguments);
    va_end(arguments);
    /* A file's name may not be UTF-8, and a long message may have been cut inside a character. */
    size_t size = strlen(error->message);
    for (size_t at = 0; (at += utf8_valid_size(error->message + at, size - at)) < size;)
        error->message[at] = '?';
    error->status = status;
    error->kind = ERROR_OTHER;
    error->line = error->column = 0;
    error->file_at = error->file_size = 0;
}

enum status error_prefix(struct error *error, const char *format, ...)
{
    char context[ERROR_MESSAGE_BYTES / 2];
    va_list arguments;
    struct wording wording;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, wording_of(format, &wording), arguments);
    va_end(arguments);

    struct error cause = *error;
    error_write(error, cause.status, "%s: %s", context, cause.message);
    error_keep_cause(error, &cause);
    error->file_at += strlen(context) + strlen(": ");
    if (error->file_at + error->file_size > strlen(error->message))
        error->file_at = error->file_size = 0;
    return error->status;
}

enum status error_locate(struct error *error, const char *file, uint64_t line, uint64_t column)
{
    if (line == 0)
        error_prefix(error, "%s", file);
    else if (column == 0)
        error_prefix(error, "%s:%" PRIu64, file, line);
    else
        error_prefix(error, "%s:%" PRIu64 ":%" PRIu64, file, line, column);
    error->line = line;
    error->column = line > 0 ? column : 0;
    error->file_at = 0;
    error->file_size = strncmp(error->message, file, strlen(file)) == 0 ? strlen(file) : 0;
    return error->status;
}

struct excerpt error_excerpt(const char *bytes, size_t size)
{
    struct excerpt excerpt;
    const size_t room = sizeof excerpt.text - sizeof "\\x00...";
    size_t read = 0;
    size_t written = 0;
    while (read < size && written < room) {
        uint32_t code = 0;
        size_t width = utf8_decode(bytes + read, size - read, &code);
        if (width == 0 || utf8_is_control(code)) {
            written += (size_t)snprintf(excerpt.text + written, sizeof excerpt.text - written,
                                        "\\x%02x", (unsigned char)bytes[read++]);
        } else {
            memcpy(excerpt.text + written, bytes + read, width);
            written += width;
            read += width;
        }
    }
    snprintf(excerpt.text + written, sizeof excerpt.text - written, "%s", read < size ? "..." : "");
    return excerpt;
}

struct excerpt error_excerpt_of(const char *text)
{
    return error_excerpt(text, strlen(text));
}
