/* A manifest: a header line, a line for each game in order of id, a trailer, and perhaps a seal.
 * docs/frozen.md specifies it.
 *
 * Its locators grow with the events, so the games' lines lie in a spool and only an index is in
 * memory. A line starts with all that the index needs, and the rest of it is parsed only for a game
 * whose root differs. */
#ifndef REPLAY_FREEZE_MANIFEST_H
#define REPLAY_FREEZE_MANIFEST_H

#include "log/hash/seal.h"
#include "log/io/spool.h"
#include "replay/freeze/frozen.h"
#include "replay/freeze/source_tree.h"
#include "replay/games/rulesets.h"

enum { MANIFEST_VERSION = 1, LIMIT_MANIFEST_LINE_BYTES = 16 << 20 };

/* How lines start, and what follows the indexed start of a game's line. */
#define MANIFEST_GAME_START "{\"game\":"
#define MANIFEST_RULESETS_START ",\"rulesets\":"
#define MANIFEST_TREES_START ",\"trees\":"

struct manifest_entry {
    const char *id;
    struct roots roots;
    struct spooled line;
    uint32_t events;
    bool has_rulesets; /* its line carries rulesets of the user's */
};

/* Starts as all zeros. Once complete, threads may share it. */
struct manifest {
    int64_t projector;
    const char *rules_name;  /* of `rules.fixed` */
    struct rulesets rules;   /* that the games were judged under */
    struct answers standard; /* what `standard` was */
    uint32_t builtins_named; /* the set of `rules.builtins` that some game names */
    struct frozen_plan plan;
    bool has_source;
    struct source_tree source;

    struct manifest_entry *entries; /* in strcmp order of their ids */
    size_t count, capacity;
    struct spool lines;
    struct roots roots;
    struct arena arena;
};

void manifest_free(struct manifest *manifest);

/* Adds an entry at the end, with a copy of its id and of its line, which has no ending. */
enum status manifest_add(struct manifest *manifest, struct manifest_entry entry, const char *line,
                         size_t size, struct error *error);

const struct manifest_entry *manifest_find(const struct manifest *manifest, const char *id);

/* Works out `roots` from the entries. */
enum status manifest_close(struct manifest *manifest, struct error *error);

/* ---- Writing. Each adds one line, without its ending, to the buffer. ---- */

void manifest_write_header(const struct manifest *manifest, struct buffer *line);

/* `rulesets` are the user's that the game names. */
void manifest_write_game(const struct frozen_plan *plan, const char *id,
                         const struct frozen_game *game, const struct named_answers *rulesets,
                         size_t ruleset_count, struct buffer *line);

/* `lines` has a leaf for each line before this one. */
void manifest_write_trailer(const struct manifest *manifest, const struct merkle *lines,
                            struct buffer *line);

void manifest_write_seal(const struct seal *seal, struct buffer *line);

/* ---- Reading ---- */

struct input;

/* Reads a whole manifest, and refuses one that is not just as it was written. With a `key`, it must
 * also bear that key's seal. */
enum status manifest_read(struct manifest *manifest, struct input *input,
                          const struct seal_key *key, struct error *error);

/* The whole of one game's line. Starts as all zeros, and is used again. */
struct manifest_game {
    struct frozen_tree trees[MOST_TREES];
    struct game_log holder; /* a log with no events, as a holder of the line's rulesets */
    struct buffer line;
    struct arena arena;
};

enum status manifest_load(const struct manifest *manifest, const struct manifest_entry *entry,
                          struct manifest_game *game, struct error *error);

void manifest_game_free(struct manifest_game *game);

#endif
