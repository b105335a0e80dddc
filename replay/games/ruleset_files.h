/* From what a user typed for a ruleset, a name or a file, to its answers. */
#ifndef REPLAY_GAMES_RULESET_FILES_H
#define REPLAY_GAMES_RULESET_FILES_H

#include "core/ruleset.h"
#include "replay/api/handle.h"

/* The answers that a built-in name, a stored name or a ruleset file stands for, in that order. */
enum status rulesets_resolve(dunelog *ledger, const char *name_or_file, struct answers *answers,
                             struct error *error);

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
