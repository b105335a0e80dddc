/* From what a user typed for a ruleset, a name or a file, to its answers. */
#ifndef REPLAY_GAMES_RULESET_FILES_H
#define REPLAY_GAMES_RULESET_FILES_H

#include "replay/games/rulesets.h"

/* Reads a file, or "-", and follows its `extends`. `top` is what the file itself says. */
enum status ruleset_file_read(dunelog *ledger, const char *path, struct ruleset_file *top,
                              struct answers *answers, struct error *error);

/* The answers of a stored ruleset, if that name is taken. `store` may be NULL. */
enum status ruleset_find_stored(struct store *store, const char *name, struct answers *answers,
                                bool *found, struct error *error);

/* The answers in a stored ruleset's text. */
enum status ruleset_decode(const struct store_ruleset *stored, struct answers *answers,
                           struct error *error);

#endif
