/* An HTML page being made in memory. Text reaches it only through `%s`, which always escapes, so no
 * caller can forget to. After a failed allocation writes do nothing, and `failed` is checked once.
 */
#ifndef TOOLS_REPORT_PAGE_H
#define TOOLS_REPORT_PAGE_H

#include <inttypes.h>

#include "tools/cli/cli.h"

/* Starts as all zeros. */
struct page {
    char *bytes;
    size_t size, capacity;
    bool failed;
};

/* The markup takes %s (NULL is nothing), %d, %zu, PRId64, %f (three decimals) and %%. */
void html(struct page *page, const char *format, ...) CLI_PRINTF(2);

/* "1 game", "2 games". */
void html_count(struct page *page, int64_t count, const char *noun);

/* A name such as `sale_income` as words, but a rule's as it is; a faction, a place or a phase by
 * its title. */
void html_name(struct page *page, const char *name);

/* Names between commas as "A, B and C". */
void html_names(struct page *page, const char *names, const char *conjunction);

/* All up to and including the heading, and all after the last section. */
void page_open(struct page *page, const char *kind, const char *title);
void page_close(struct page *page);

/* Writes the file whole or leaves it as it was; `-` is standard output. Says why if it fails. */
int page_save(const struct page *page, const char *path);

#endif
