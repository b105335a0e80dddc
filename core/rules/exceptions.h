#ifndef CORE_RULES_EXCEPTIONS_H
#define CORE_RULES_EXCEPTIONS_H

#include "core/event.h"

/* What ends "That holds unless ..." after a fault under that rule at that event; or NULL. */
const char *likely_exception(int rule, const struct event *event);

#endif
