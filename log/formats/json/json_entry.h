/* One JSON object as an entry of a log. */
#ifndef LOG_FORMATS_JSON_JSON_ENTRY_H
#define LOG_FORMATS_JSON_JSON_ENTRY_H

#include "log/formats/fields.h"
#include "log/formats/json/json.h"

/* Fills in a zeroed entry and finishes it. */
enum status json_entry_read(struct parsing *parsing, const struct json *object,
                            struct entry *entry);

#endif
