/* How a message names an option. Its format has the option in braces, in one of three forms:
 *
 *     written                   with flags      without
 *     {--rules}                 --rules         option `rules`
 *     {--rules NAME}            --rules NAME    option `rules` (NAME)
 *     {--store|dunelog_open}    --store         dunelog_open         (no conversion in this form)
 *
 * Only the format is reworded, so what users wrote, which comes in the arguments, never is. */
#ifndef CORE_BASE_WORDING_H
#define CORE_BASE_WORDING_H

#include <stdbool.h>

/* Of the request that this thread is working for. */
extern _Thread_local bool wording_has_flags;

struct wording {
    char text[1024];
};

/* The format to print by: `format` itself if it names no option, else `room`'s text. */
const char *wording_of(const char *format, struct wording *room);

#endif
