/* Padded base64, as in RFC 4648. Both add to the buffer, whose `failed` the caller checks. */
#ifndef LOG_CODEC_BASE64_H
#define LOG_CODEC_BASE64_H

#include "core/base/memory.h"

void base64_encode(const void *bytes, size_t size, struct buffer *text);

/* False if the text, without the white space around it, is anything else. */
bool base64_decode(const char *text, size_t size, struct buffer *bytes);

#endif
