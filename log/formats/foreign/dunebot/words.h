/* The bot's names for ours. Each gives 0 for any other word, and for NULL. */
#ifndef LOG_FORMATS_FOREIGN_DUNEBOT_WORDS_H
#define LOG_FORMATS_FOREIGN_DUNEBOT_WORDS_H

#include <stddef.h>

int bot_faction(const char *word, size_t size);
int bot_token(const char *name);

/* Every territory that is no world is Arrakis; only NULL and "" give 0. */
int bot_place(const char *territory);

#endif
