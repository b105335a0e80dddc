#include "core/rules/catalogue.h"

static const char *const no_words[] = {NULL};

const struct names rule_names = {"rule", no_words, 1, 0, NULL};
const struct names world_effect_names = {"effect", no_words, 1, 0, NULL};
