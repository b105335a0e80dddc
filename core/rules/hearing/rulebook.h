/* The answers that a game is judged under. Each one that is read is noted, so that `diff` knows
 * which answers cannot have caused a change. */
#ifndef CORE_RULES_HEARING_RULEBOOK_H
#define CORE_RULES_HEARING_RULEBOOK_H

#include "core/questions.h"

struct rulebook {
    struct answers given;
    bool *consulted; /* by question */
};

/* The answer as it is given, which may be ANSWER_OPEN. A rule uses `ask`, which settles that. */
static inline int32_t answer_to(const struct rulebook *rulebook, int question)
{
    rulebook->consulted[question] = true;
    return rulebook->given.to[question];
}

#endif
