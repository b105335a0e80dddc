/* An error about a line, as a person wants it: where it is, then the line with a mark under the
 * place. */
#ifndef LOG_FORMATS_DIAGNOSTIC_H
#define LOG_FORMATS_DIAGNOSTIC_H

#include "log/io/input.h"

struct diagnostic {
    const char *file;
    uint64_t line;
    struct span text;    /* the line, if it is still at hand; quoted only if it is one of ours */
    const char *culprit; /* a place in the text, or anything else for none */
    bool with_column;
};

/* Adds all that to the error, and returns its status. */
enum status diagnose(struct diagnostic diagnostic, struct error *error);

#endif
