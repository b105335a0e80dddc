#ifndef TESTS_LOG_FORMATS_FOREIGN_FIRST_GAME_H
#define TESTS_LOG_FORMATS_FOREIGN_FIRST_GAME_H

#include "core/game_log.h"

/* Replaces the log with the text's first game, unchecked. Ends the test if there is an error. */
void read_first_game(struct game_log *log, const char *text);

#endif
