/* Reads another program's file from memory, for the tests of those readers. */
#ifndef TESTS_LOG_FORMATS_FOREIGN_TOLD_H
#define TESTS_LOG_FORMATS_FOREIGN_TOLD_H

#include "core/checker.h"

struct told {
    enum status status;
    struct error error;
    struct game_log log;
    struct checker checker; /* which the log has passed, so its `board` is the last one */
};

/* From now on, reads as `--whole` does, or not. */
void told_set_whole(bool whole);
bool told_is_whole(void);

/* The file is named "file". What is returned lasts until the next call but one. */
const struct told *told_read(const char *text);

/* The events from that seq on in the notation, a line each, without keys and times. */
const char *told_events(const struct told *told, size_t from);

/* The text with the first `old` in it replaced. There must be one. */
const char *told_replace(const char *text, const char *old, const char *replacement);

#endif
