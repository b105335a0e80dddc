/* The JSON Schema of a line of a log, made from the event table. It describes the tidy form, which
 * is what an engine should write; the reader accepts more. */
#ifndef LOG_FORMATS_JSON_SCHEMA_H
#define LOG_FORMATS_JSON_SCHEMA_H

#include "core/base/memory.h"

void schema_write(struct buffer *out);

#endif
