/* Reading logs from memory, for the suites and fuzz targets of log/formats. Any failure that no
 * input should cause ends the process. */
#ifndef TESTS_LOG_FORMATS_READING_H
#define TESTS_LOG_FORMATS_READING_H

#include "core/event_table.h"
#include "log/formats/reader.h"
#include "log/formats/writer.h"

#define REQUIRE(condition) ((condition) ? (void)0 : reading_fail(#condition, __FILE__, __LINE__))
_Noreturn void reading_fail(const char *condition, const char *file, int line);

/* Adds each game in the notation, and each error after "! ", or after "? " if the input is no log.
 */
void reading_describe(struct input *input, const char *id, struct buffer *out);

/* The same for bytes named "f"; the text holds until the next call. */
const char *reading_bytes(const void *bytes, size_t size);
const char *reading_text(const char *text);

/* Requires that the event, written in each text form, reads back as itself. */
void reading_check_event(const struct event *event);

/* Requires that every game of the bytes reads back as itself from each form, and that every error
 * is fit for a terminal. Returns the number of games. */
size_t reading_check_games(const void *bytes, size_t size);

/* Adds the bytes as one gzip member. */
void reading_gzip(const void *bytes, size_t size, struct buffer *out);

#endif
