/* What can be made out of text that does not parse: whose bad line it is, and whether a file is a
 * log with a mistake in it or no log at all. Nothing found here ever becomes an event. */
#ifndef LOG_FORMATS_SNIFF_H
#define LOG_FORMATS_SNIFF_H

#include "log/formats/entries.h"

/* Sets what an entry holds after an error, from the text that starts with it; `line` and
 * `malformed` stay. False if memory ran out. */
bool sniff_entry(struct span text, struct arena *arena, struct entry *entry);

/* Whether a line is plainly in one of our own forms, and so may be quoted in a message. */
bool sniff_may_quote(struct span line);

/* Whether the first bytes of a file are those of a log, however faulty. */
bool sniff_is_log(struct span start);

/* The name of the packing that these first bytes show, if it is not gzip; else NULL. */
const char *sniff_packing(struct span start);

#endif
