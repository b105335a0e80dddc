/* The names of the rules and of the worlds' effects. */
#ifndef CORE_RULES_CATALOGUE_H
#define CORE_RULES_CATALOGUE_H

#include "core/names.h"

extern const struct names rule_names;
extern const struct names world_effect_names;

#endif
