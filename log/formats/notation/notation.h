/* One line of the notation as an entry of a log. */
#ifndef LOG_FORMATS_NOTATION_NOTATION_H
#define LOG_FORMATS_NOTATION_NOTATION_H

#include "log/formats/fields.h"

/* Fills in a zeroed entry from a line that is neither blank nor a comment, and finishes it. */
enum status notation_read(struct parsing *parsing, struct span line, struct entry *entry);

/* Whether the field is written without its name. */
static inline bool notation_is_positional(const struct field *field)
{
    return (field->flags & (FIELD_REQUIRED | FIELD_POSITIONAL)) && field->kind != FIELD_ROWS;
}

#endif
