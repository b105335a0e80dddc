/* A short cut for the lines that programs write: one event, `type` first, names in full, no
 * escapes. Parsing with yajl alone takes half of the time that an import may, and these lines need
 * none of its generality. The short cut judges nothing: whatever it does not expect, a mistake
 * included, it leaves to yajl and log/formats/json/json_entry.h, and a fuzz target holds the two to
 * one result. */
#ifndef LOG_FORMATS_JSON_JSON_FAST_H
#define LOG_FORMATS_JSON_JSON_FAST_H

#include "log/formats/fields.h"

/* Fills in a zeroed entry from a whole line and finishes it; or gives false, with the entry spoilt.
 */
bool json_fast_read(struct parsing *parsing, struct span line, struct entry *entry);

#endif
