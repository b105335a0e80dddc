/* Whose word a ruleset's answer is. `publisher` gives an answer exactly where it is Gale Force
 * Nine's. */
#ifndef CORE_RULES_ANSWER_AUTHORITY_H
#define CORE_RULES_ANSWER_AUTHORITY_H

#include "core/questions.h"
#include "core/rules/authority.h"

struct sourced_answer {
    int question;
    int32_t answer;
    struct authority authority;
    const char *caveat; /* what anyone who relies on it must be told; or NULL */
};

/* The book that prints a faction's own numbers, with the pages of its revival where known. */
struct authority faction_book(int faction);

/* The entry of an answer that some text gives, or NULL. The worlds' numbers and the free rates have
 * none. */
const struct sourced_answer *sourced_answer(int question, int32_t answer);

/* An answer that no text gives is an interpretation with no title. An open one has no authority. */
struct authority answer_authority(int question, int32_t answer);

#endif
