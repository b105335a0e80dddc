/* An HTML page being made in a buffer. Text reaches it only through `%s`, which always escapes, so
 * no caller can forget to. */
#ifndef TOOLS_REPORT_PAGE_H
#define TOOLS_REPORT_PAGE_H

#include <inttypes.h>

#include "core/base/memory.h"

/* The markup takes %s (NULL is nothing), %d, %zu, PRId64, %f (three decimals) and %%. */
void html(struct buffer *page, const char *format, ...) PRINTF_LIKE(2);

/* One of the library's sentences, with what it has between backticks as code. */
void html_sentence(struct buffer *page, const char *text);

/* "1 game", "2 games". */
void html_count(struct buffer *page, int64_t count, const char *noun);

/* A name such as `sale_income` as words, but a rule's as it is; a faction, a place or a phase by
 * its title. */
void html_name(struct buffer *page, const char *name);

/* Names between commas as "A, B and C". */
void html_names(struct buffer *page, const char *names, const char *conjunction);

/* All up to and including the heading, and all after the last section. */
void page_open(struct buffer *page, const char *kind, const char *title);
void page_close(struct buffer *page);

#endif
