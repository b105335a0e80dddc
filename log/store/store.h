/* The store: games by id, users' rulesets by name, and two slots of projected rows for each game,
 * in one LMDB file. docs/store.md gives the bytes.
 *
 * No transaction outlives a call, so a caller may wait or write output between any two. Every
 * function may be called from any number of threads at once on one store. Whatever is read was
 * checked first: damage is STATUS_FAILED, and so is an absence that the store cannot prove. */
#ifndef LOG_STORE_STORE_H
#define LOG_STORE_STORE_H

#include "core/game_log.h"
#include "core/limits.h"
#include "log/io/spool.h"

enum { STORE_HASH_BYTES = 16 };

/* What every message about damage ends with. */
#define SALVAGE "`dunelog salvage NEW-FOLDER`"
#define DAMAGE_ADVICE                                                                              \
    SALVAGE " copies all that is sound into a new store, or you can restore a backup"

struct store;

/* ---- Opening ---- */

/* Without `create`, a folder that holds no store gives STATUS_OK and NULL. */
enum status store_open(struct store **store, const char *folder, bool create, struct error *error);
void store_close(struct store *store);

/* Whether the folder looks like a store, so that a walk should skip it. Opens no file. */
bool store_is_folder(const char *folder);

/* ---- Games ---- */

/* How a game stands. A `count` of 0 means that the store has no such game. */
struct store_game {
    size_t count;
    uint8_t root[STORE_HASH_BYTES]; /* of the log's tree, in canonical order */
    uint64_t number; /* never used twice, so it tells a game from one that took its place */
};

/* `id` may be any text; one that cannot be an id is simply not found. */
enum status store_find(struct store *store, const char *id, struct store_game *game,
                       struct error *error);

/* Brings `log` up to date: adds the stored events from seq log->count on. So a cleared log gets the
 * whole game, and one loaded before gets its tail. `scratch` is the calling thread's, to be used
 * again. After an error the log has the count that it had. Errors name the game. */
enum status store_load(struct store *store, const char *id, struct game_log *log,
                       struct store_game *game, struct buffer *scratch, struct error *error);

/* Replaces `bytes` with the canonical bytes of all the game's events, one after another. */
enum status store_load_bytes(struct store *store, const char *id, struct buffer *bytes,
                             struct store_game *game, struct error *error);

/* How many games there are. */
enum status store_count(struct store *store, uint64_t *games, struct error *error);

enum { STORE_LIST_GAMES = 128 };

struct store_entry {
    char id[LIMIT_ID_BYTES + 1];
    struct store_game game; /* all zeros if the game's record is damaged */
};

/* A walk over the games in strcmp order of their ids. Starts as all zeros. */
struct store_list {
    struct store_entry entries[STORE_LIST_GAMES];
    size_t count;
    bool done;
    char after[LIMIT_ID_BYTES + 1]; /* the last id given; at first, any text to start after */
};

/* Replaces the entries with the next ones; a count of 0 is the end. A damaged game is listed like
 * any other, and loading it gives its error. Damage that cannot be laid to a game is an error of
 * the last call, after every game that could be found was given. */
enum status store_list_next(struct store *store, struct store_list *list, struct error *error);

/* ---- Rows ---- */

enum store_slot { STORE_OWN_RULES, STORE_OTHER_RULES, STORE_SLOTS };

/* What a game's rows were made from. */
struct store_stamp {
    struct store_game game;
    uint8_t rules[STORE_HASH_BYTES];
    uint32_t projector;
};

/* Whether the slot holds sound rows with that very stamp; missing, stale and damaged rows are all
 * just false, and so is a lack of memory. If so, they replace `rows`, unless that is NULL. */
bool store_rows(struct store *store, const char *id, enum store_slot slot,
                const struct store_stamp *stamp, struct buffer *rows);

/* ---- Rulesets ---- */

/* A name, and a text that the store does not interpret. */
struct store_ruleset {
    const char *name;
    const char *text;
};

/* Gives the text in the arena, or NULL if the name is not taken. */
enum status store_find_ruleset(struct store *store, const char *name, struct arena *arena,
                               const char **text, struct error *error);

/* All of them, in strcmp order of their names, in the arena. */
enum status store_list_rulesets(struct store *store, struct arena *arena,
                                struct store_ruleset **rulesets, size_t *count,
                                struct error *error);

/* ---- Writing ---- */

enum store_outcome {
    STORE_WRITTEN,
    STORE_UNCHANGED, /* all of it was there already */
    STORE_OUTRUN,    /* the game's count was not the one expected; nothing was written */
    STORE_TAKEN,     /* a ruleset's name has another text; nothing was written */
};

/* Takes a name, durably. */
enum status store_add_ruleset(struct store *store, const struct store_ruleset *ruleset,
                              enum store_outcome *outcome, struct error *error);

/* Changes that wait for one commit. Starts as all zeros; it is one thread's. */
struct store_batch {
    struct store_change *changes;
    size_t count, capacity;
    struct buffer bytes;
    struct spool spool; /* the events of a game that would fill a batch by itself, in pieces */
    struct spooled *pieces;
    size_t piece_count, piece_capacity;
    struct buffer piece; /* the one being read */
    struct buffer block; /* in a commit: its count, then the events that are in no block yet */
    bool together;       /* if one change is outrun or taken, so are all */
};

/* Adds one change: the log's events from seq `from` on, to be appended if the stored count is still
 * `from`, along with these rulesets, all or nothing. Everything is copied. */
enum status store_batch_events(struct store_batch *batch, const struct game_log *log, size_t from,
                               const struct store_ruleset *rulesets, size_t ruleset_count,
                               struct error *error);

/* Makes the last change also depend on the stored game's being still that one. */
void store_batch_expect(struct store_batch *batch, const struct store_game *game);

/* Adds one change: the game goes, with its rows, if it still stands so. */
enum status store_batch_remove(struct store_batch *batch, const char *id,
                               const struct store_game *game, struct error *error);

/* Adds one change: rows that replace the slot's. Everything is copied. */
enum status store_batch_rows(struct store_batch *batch, const char *id, enum store_slot slot,
                             const struct store_stamp *stamp, const void *rows, size_t size,
                             struct error *error);

/* Whether it is time to commit, to keep memory and other writers' waits bounded. */
bool store_batch_is_full(const struct store_batch *batch);

/* Makes the changes durable, in order and in one transaction; after an error none was made. A batch
 * that changes nothing writes nothing. The batch stays as it is until it is cleared. */
enum status store_commit(struct store *store, struct store_batch *batch, struct error *error);

/* For a writer that was outrun, lest quicker ones outrun it for ever: keeps other processes from
 * committing until this is called with false, or this process's next commit. Do no I/O meanwhile.
 */
void store_reserve(struct store *store, bool reserved);

/* What the last commit did with a change, counted in the order of adding. */
enum store_outcome store_batch_outcome(const struct store_batch *batch, size_t index);

/* Adds a change's events to the log again, for a writer that was outrun and kept no copy. */
enum status store_batch_decode(struct store_batch *batch, size_t index, struct game_log *log,
                               struct error *error);

void store_batch_clear(struct store_batch *batch);
void store_batch_free(struct store_batch *batch);

/* ---- Guarding ---- */

/* Reads a whole game afresh and holds it against its recorded root. Leaves it in `log`. */
enum status store_check_game(struct store *store, const char *id, struct game_log *log,
                             struct buffer *scratch, struct error *error);

/* Checks the file's pages, without letting LMDB read them. */
enum status store_check_pages(struct store *store, struct error *error);

/* Checks what belongs to no game: the summary and the rulesets. Counts the slots of
 * rows that are damaged, which is no error. */
enum status store_check_rest(struct store *store, uint64_t *damaged_rows, struct error *error);

/* Makes a folder and its parents, durably. */
enum status store_make_folder(const char *folder, struct error *error);

/* Makes the folder if need be, and refuses one that holds anything. */
enum status store_need_empty_folder(const char *folder, struct error *error);

/* What a copy must pass before it becomes a store. */
typedef enum status store_copy_test(void *context, struct store *copy, struct error *error);

/* Copies the store as it stands into a folder that is new or empty, durably. A copy that fails is
 * removed. */
enum status store_copy(struct store *store, const char *folder, store_copy_test *test,
                       void *context, struct error *error);

/* ---- Salvage ---- */

struct salvage_plan {
    void *context;

    /* Or NULL. */
    enum status (*take_ruleset)(void *context, const struct store_ruleset *ruleset,
                                struct error *error);

    /* `log` is the game's sound start, and may be empty. `had` is how many events the game had, or
     * 0 if that is lost too. */
    enum status (*take_game)(void *context, const char *id, const struct game_log *log, size_t had,
                             struct error *error);
};

struct salvage_losses {
    uint64_t unnamed_games; /* of which not even the id is left */
    bool uncounted;         /* the summary is lost, so there may be such games */
    bool rulesets;          /* some are lost */
};

/* Gives every ruleset, and then every game in order of id, that the folder's data file still tells
 * of. It only reads, and never through LMDB. Writers wait until it is done. */
enum status store_salvage(const char *folder, const struct salvage_plan *plan,
                          struct salvage_losses *losses, struct error *error);

#endif
