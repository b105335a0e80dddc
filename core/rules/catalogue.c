#include "core/rules/catalogue.h"

#include "core/questions.h"

const struct rule rules[RULE_SLOTS] = {
    [NO_RULE] = {.question = NO_QUESTION},
#define RULE(id, name, question, says, ...) [RULE_##id] = {says, question, {__VA_ARGS__}},
#include "core/rules/catalogue.def"
#undef RULE
};

static const char *const rule_words[RULE_SLOTS] = {
#define RULE(id, name, ...) [RULE_##id] = (name),
#include "core/rules/catalogue.def"
#undef RULE
};

const struct names rule_names = {"rule", rule_words, RULE_SLOTS, 0, NULL, 0};

static_assert(RULE_OF_REASON(REASON_SLOTS - 1) == RULE_RECEIPT_LEADER_BOUNTY,
              "a rule for each reason");
