/* Every rule that an audit row or a trace can name, with its authority. The names are stable; the
 * numbers are not, but stored rows hold them, so a change of order raises PROJECTOR_VERSION. */
#ifndef CORE_RULES_CATALOGUE_H
#define CORE_RULES_CATALOGUE_H

#include "core/names.h"
#include "core/rules/authority.h"

enum rule_id {
    NO_RULE,
#define RULE(id, ...) RULE_##id,
#include "core/rules/catalogue.def"
#undef RULE
    RULE_SLOTS
};

/* The receipts' rules are in the order of their reasons. */
#define RULE_OF_REASON(reason) (RULE_RECEIPT_OCCUPATION - REASON_OCCUPATION + (reason))

enum { MOST_AUTHORITIES = 6 };

struct rule {
    const char *says;
    int question;                                   /* the main one behind it, or NO_QUESTION */
    struct authority authorities[MOST_AUTHORITIES]; /* the main one first; the unused are zero */
};

extern const struct rule rules[RULE_SLOTS];

/* For writing names only: there are too many for its `allowed` set. */
extern const struct names rule_names;

extern const struct names world_effect_names;

#endif
