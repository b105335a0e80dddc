/* The note that a log without purses has for spice that was changed by hand behind a shield. Stored
 * logs hold its words and no other mark, so they are frozen, and a public log knows it by them. */
#ifndef LOG_FORMATS_FOREIGN_SPICE_NOTE_H
#define LOG_FORMATS_FOREIGN_SPICE_NOTE_H

#include <string.h>

#include "core/event.h"

#define SPICE_BY_MODERATOR "A moderator"
#define SPICE_BY_UPLOAD "An upload"
#define SPICE_CHANGED " changed the spice of "

/* Of one of those two, a faction's title and the change. */
#define SPICE_NOTE "%s" SPICE_CHANGED "%s by %+d."

static inline bool is_spice_note(const struct event *event)
{
    static const char moderator[] = SPICE_BY_MODERATOR SPICE_CHANGED;
    static const char upload[] = SPICE_BY_UPLOAD SPICE_CHANGED;
    return event->type == EVENT_NOTE && event->text &&
           (strncmp(event->text, moderator, strlen(moderator)) == 0 ||
            strncmp(event->text, upload, strlen(upload)) == 0);
}

#endif
