/* What the fuzz targets of other programs' files share. */
#ifndef TESTS_FUZZ_ARCHIVE_CHECK_H
#define TESTS_FUZZ_ARCHIVE_CHECK_H

#include <stdlib.h>

#include "core/checker.h"
#include "log/formats/foreign/archive.h"

/* Reads the bytes as that kind, and aborts unless that gives a refusal or a possible log. Returns
 * whether a refusal came only after events had been written. */
static inline bool check_archive(const void *bytes, size_t size, enum archive_kind kind, bool whole)
{
    struct input *input = NULL;
    struct error error;
    struct game_log log = {.whole = whole};
    struct checker checker = {0};
    enum archive_kind seen = ARCHIVE_NONE;
    if (input_open_memory(&input, "fuzz", bytes, size, &error) != STATUS_OK)
        abort();
    enum status status = archive_recognise(input, &seen, &error);
    if (status == STATUS_OK)
        status = archive_read(input, kind, &log, &error);
    if (status == STATUS_FAILED ||
        (status == STATUS_OK &&
         (log.count == 0 || checker_check(&checker, &log, &error) != STATUS_OK)))
        abort();
    bool late = status != STATUS_OK && log.count > 0;
    checker_free(&checker);
    game_log_free(&log);
    input_close(input);
    return late;
}

#endif
