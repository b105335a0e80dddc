/* vsnprintf, with a quick way for the formats that messages use. An archive judged under other
 * rules has a finding every twenty events, and the C library's set-up costs more than judging
 * those. */
#ifndef CORE_BASE_FORMAT_H
#define CORE_BASE_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

/* As vsnprintf, but it leaves `arguments` unused. */
int format_text(char *text, size_t room, const char *format, va_list arguments);

#endif
