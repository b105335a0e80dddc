/* Which answers a game is judged under: from names, files and options to a rule_choice.
 *
 * A name is a built-in ruleset's or a user's, never both (see core/ruleset.h). A log carries the
 * user's rulesets that it names in `rulesets`, so a fold needs no store, and those are also the
 * `ruleset` lines that an export writes. A walk's logs have them already. */
#ifndef REPLAY_GAMES_RULESETS_H
#define REPLAY_GAMES_RULESETS_H

#include "core/ruleset.h"
#include "replay/api/handle.h"
#include "replay/api/request.h"

/* The answers that a built-in name, a stored name or a ruleset file stands for, in that order. */
enum status rulesets_resolve(dunelog *ledger, const char *name_or_file, struct answers *answers,
                             struct error *error);

/* Reads a file, or "-", and follows its `extends`. `top` is what the file itself says, but that
 * its answers include those of the files that it extends. */
enum status ruleset_file_read(dunelog *ledger, const char *path, struct ruleset_file *top,
                              struct answers *answers, struct error *error);

/* The answers of a stored ruleset, if that name is taken. `store` may be NULL. */
enum status ruleset_find_stored(struct store *store, const char *name, struct answers *answers,
                                bool *found, struct error *error);

/* The answers in a stored ruleset's text. */
enum status ruleset_decode(const struct store_ruleset *stored, struct answers *answers,
                           struct error *error);

/* An answer as a row shows it: a number, or a text that lives in `word`. */
struct value answer_value(int question, int32_t answer, struct answer_word *word);

/* The rules that an operation was asked for. It owns no memory, and threads may share it. */
struct rulesets {
    bool has_fixed, has_overlay;
    struct answers fixed, overlay; /* without them, the standard answers and none at all */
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

/* The seq of the first event that names a ruleset neither built in nor in the log's `rulesets`; the
 * log's count if there is none. */
size_t rulesets_first_lacking(const struct game_log *log);

/* Adds to a log's `rulesets` the stored ones that its events name; an unknown name is no error.
 * Those that it brought are held against the built-in and stored ones: other answers under a taken
 * name are a conflict. `store` is NULL where there is none. Any thread may call it. */
enum status rulesets_attach(struct store *store, struct game_log *log, struct error *error);

/* A log's `rulesets` as store_batch_events takes them, in the arena, built-in names left out. */
enum status rulesets_for_store(const struct game_log *log, struct arena *arena,
                               struct store_ruleset **rulesets, size_t *count, struct error *error);

/* Stores a ruleset. The same answers again change nothing; other answers under a taken name are a
 * conflict, named by the first question that differs. `added` may be NULL. */
enum status rulesets_register(dunelog *ledger, const struct named_answers *ruleset, bool *added,
                              struct error *error);

#endif
