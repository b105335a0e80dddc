/* Which answers a game is judged under: from names, files and options to a rule_choice.
 *
 * A name is a built-in ruleset's or a user's, never both (see core/ruleset.h). A log carries the
 * user's rulesets that it names in `rulesets`, so a fold needs no store, and those are also the
 * `ruleset` lines that an export writes. A walk's logs have them already. */
#ifndef REPLAY_RULESETS_H
#define REPLAY_RULESETS_H

#include "core/ruleset.h"
#include "replay/request.h"

struct store_reading;
struct store_writing;

/* The answers that a built-in name, a stored name or a ruleset file stands for, in that order. */
enum status rulesets_resolve(dunelog *ledger, const char *name_or_file, struct answers *answers,
                             struct error *error);

/* The rules that an operation was asked for. It owns no memory, and threads may share it. */
struct rulesets {
    bool has_fixed, has_overlay;
    struct answers fixed, overlay;
    size_t builtin_count;
    struct named_answers builtins[MOST_BUILTIN_RULESETS];
};

/* `rules` is a name or file, or NULL for each game's own; `set` is an overlay, or NULL. */
enum status rulesets_open(struct rulesets *rulesets, dunelog *ledger, const char *rules,
                          const struct answers *set, struct error *error);

/* The same from the request's options `rules` and `set`. */
enum status rulesets_from_options(struct rulesets *rulesets, const dunelog_request *request,
                                  struct error *error);

/* Those rules for one game. Make one as {rulesets, log}; it must outlive its rule_choice. */
struct game_rules {
    const struct rulesets *rulesets;
    const struct game_log *log;
};

struct rule_choice rulesets_choice(struct game_rules *rules);

/* Adds to a log's `rulesets` the stored ones that its events name; an unknown name is no error.
 * `reading` is NULL where there is no store. */
enum status rulesets_attach(struct store_reading *reading, struct game_log *log,
                            struct error *error);

/* Stores a ruleset, such as each of an imported log's `rulesets`. The same answers again change
 * nothing; other answers under a taken name are a conflict. `added` may be NULL. */
enum status rulesets_register(struct store_writing *writing, const struct named_answers *ruleset,
                              bool *added, struct error *error);

#endif
