/* Files and texts for tests. Whatever is returned lasts until the process ends, and any failure
 * ends the process with a message, so a test frees and checks nothing. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include <stddef.h>

const char *test_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The file's bytes, terminated. `size` may be NULL. */
char *test_read(const char *path, size_t *size);

void test_write(const char *path, const char *text);
void test_write_bytes(const char *path, const void *bytes, size_t size);

/* The paths that match, sorted and ended by NULL. There must be at least one. */
const char *const *test_glob(const char *pattern);

/* A new folder under $TMPDIR. */
const char *test_make_scratch(void);

/* Removes a file or a whole folder, if it is there. */
void test_remove(const char *path);

#endif
