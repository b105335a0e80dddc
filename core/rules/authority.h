/* Whose word a rule rests on. */
#ifndef CORE_RULES_AUTHORITY_H
#define CORE_RULES_AUTHORITY_H

#include "core/base/memory.h"

/* The stronger comes first. What only the last two support is a question that `publisher` leaves
 * open. */
enum authority_kind {
    NO_AUTHORITY,
    AUTHORITY_PRINT,          /* Gale Force Nine's rulebooks and FAQ */
    AUTHORITY_CARD,           /* the face of one of its cards or tokens */
    AUTHORITY_UNOFFICIAL,     /* Van Willis's Unofficial Revised Dune Rulebook, v2.3 */
    AUTHORITY_INTERPRETATION, /* no text says it */
    AUTHORITY_SLOTS
};

struct authority {
    enum authority_kind kind;
    const char *title; /* the book or card; or, of an interpretation, what is taken to be so */
    const char *pages; /* as printed on the page; NULL where none is known */
};

/* Pages are "p. 9" or "pp. 9-10", or NULL to cite the book alone. */
// clang-format off
#define BASE_BOOK(pages) {AUTHORITY_PRINT, "base rulebook", pages}
#define IXIAN_BOOK(pages) {AUTHORITY_PRINT, "Ixians & Tleilaxu rulebook", pages}
#define CHOAM_BOOK(pages) {AUTHORITY_PRINT, "CHOAM & Richese rulebook", pages}
#define ECAZ_BOOK(pages) {AUTHORITY_PRINT, "Ecaz & Moritani rulebook", pages}
#define FAQ(pages) {AUTHORITY_PRINT, "November 2020 FAQ", pages}
#define CARD(title) {AUTHORITY_CARD, title, NULL}
#define UNOFFICIAL(pages) {AUTHORITY_UNOFFICIAL, "Unofficial Revised Dune Rulebook v2.3", pages}
#define INTERPRETATION(taken) {AUTHORITY_INTERPRETATION, taken, NULL}
// clang-format on

/* `print`, `card`, `unofficial` and `interpretation`. */
extern const char *const authority_words[AUTHORITY_SLOTS];

/* Whether it is Gale Force Nine's word. */
static inline bool is_official(const struct authority *authority)
{
    return authority->kind == AUTHORITY_PRINT || authority->kind == AUTHORITY_CARD;
}

/* Adds its title and pages. */
void authority_cite(const struct authority *authority, struct buffer *text);

#endif
