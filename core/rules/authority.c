#include "core/rules/authority.h"

const char *const authority_words[AUTHORITY_SLOTS] = {
    [AUTHORITY_PRINT] = "print",
    [AUTHORITY_CARD] = "card",
    [AUTHORITY_UNOFFICIAL] = "unofficial",
    [AUTHORITY_INTERPRETATION] = "interpretation",
};
