/* What the store's files share: the open environment, transactions on it, and its records. */
#ifndef LOG_STORE_INTERNAL_H
#define LOG_STORE_INTERNAL_H

#include <limits.h>
#include <lmdb.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/types.h>

#include "log/codec/codec.h"
#include "log/hash/merkle.h"
#include "log/store/store.h"

#define DATA_FILE "data.mdb"
#define LOCK_FILE "lock.mdb"
#define DRAFT_FILE "data.new" /* a data file until it is whole */
#define SUMMARY_KEY "dunelog" /* sorts before every table's name */

enum {
    STORE_FORMAT = 2, /* but a store is in format 1 until a game is removed from it */
    RECORD_SIZE_BYTES = 4,
    ENVELOPE_BYTES = 12,
    BLOCK_KEY_BYTES = 12,
    BLOCK_COUNT_BYTES = 2,
    BLOCK_BYTES = 984, /* of events: with its key and envelope, a quarter of a 4 KiB page */
    ID_BYTES = LIMIT_ID_BYTES + 1,
};

/* Permanent numbers: each seeds the checksums of its records. */
enum table { TABLE_MAIN, TABLE_GAMES, TABLE_EVENTS, TABLE_ROWS, TABLE_RULESETS, TABLE_COUNT };

/* One for each data file in a process, since LMDB's locks are the process's. */
struct store {
    char *folder;        /* as the user wrote it, for messages */
    char path[PATH_MAX]; /* the folder, absolute if it can be */
    char data_path[PATH_MAX + sizeof DATA_FILE];
    dev_t device;
    ino_t inode;
    pid_t process;
    size_t users;
    struct store *next;

    pthread_rwlock_t map; /* shared by transactions, and held alone to change what follows */
    MDB_env *environment; /* NULL after a failed growth */
    MDB_dbi tables[TABLE_COUNT];
    size_t page_size;
    size_t map_size;
    int read_only; /* the errno that keeps this process from writing, or 0 */

    pthread_mutex_t turn;        /* guards this process's lock on the data file */
    atomic_size_t fresh_version; /* the last transaction id whose games were found current */
};

/* ---- Records (records.c) ---- */

/* The one record that every commit writes. */
struct summary {
    uint64_t commits;
    uint64_t games;
    uint64_t numbers;      /* how many games have been given one, those since removed included */
    uint64_t games_digest; /* sums, so that one record's part can be taken out again */
    uint64_t rulesets_digest;
    char first[ID_BYTES];  /* the lowest id, or "" */
    char latest[ID_BYTES]; /* the game that was written last, and the count that it got */
    size_t latest_count;
};

/* A game's record. Its pointers hold until the next write in the transaction. */
struct head {
    char id[ID_BYTES];
    char next[ID_BYTES];    /* the following id, or "": this proves that none lies between */
    struct store_game game; /* its number is in the keys of its blocks */
    size_t sealed;          /* how many events are in blocks; the others are in `tail` */
    MDB_val frontier, tail;
};

enum {
    SUMMARY_MOST_BYTES = 56 + 2 * ID_BYTES,
    HEAD_MOST_BYTES = 32 + ID_BYTES + 32 * HASH_BYTES + BLOCK_BYTES,
    STAMP_BYTES = 8 + 2 * STORE_HASH_BYTES,
};

/* LMDB takes no const, though it only reads keys and values. */
static inline MDB_val value_of(const void *bytes, size_t size)
{
    union {
        const void *given;
        void *taken;
    } pointer = {.given = bytes};
    return (MDB_val){size, pointer.taken};
}

static inline MDB_val value_of_text(const char *text)
{
    return value_of(text, strlen(text));
}

static inline bool same_bytes(MDB_val a, MDB_val b)
{
    return a.mv_size == b.mv_size && memcmp(a.mv_data, b.mv_data, a.mv_size) == 0;
}

/* Numbers are big-endian. The writer returns the byte after the number. */
uint8_t *number_write(uint8_t *to, uint64_t number, size_t size);
uint64_t number_read(const void *from, size_t size);

uint64_t record_checksum(enum table table, MDB_val key, MDB_val payload);
void record_wrap(uint8_t *record, enum table table, MDB_val key, MDB_val payload);

/* False if the record is damaged, or was not written under this key in this table. */
bool record_unwrap(enum table table, MDB_val key, MDB_val record, MDB_val *payload);

/* Reads the summary's whole record. `*format` is 0 if it is damaged. */
bool summary_read(MDB_val record, struct summary *summary, uint32_t *format);
MDB_val summary_write(const struct summary *summary, uint8_t payload[SUMMARY_MOST_BYTES]);

bool head_read(MDB_val key, MDB_val record, struct head *head);
MDB_val head_write(const struct head *head, uint8_t payload[HEAD_MOST_BYTES]);
uint64_t head_digest(const struct head *head);

MDB_val block_key(uint8_t key[BLOCK_KEY_BYTES], uint64_t number, size_t first_seq);
uint64_t block_number(MDB_val key);
size_t block_first_seq(MDB_val key);
MDB_val rows_key(uint8_t key[ID_BYTES], enum store_slot slot, const char *id);
void stamp_write(uint8_t bytes[STAMP_BYTES], const struct store_stamp *stamp);

/* Whether the bytes can be an id or a ruleset's name. */
bool name_fits(MDB_val name);
void name_copy(char name[ID_BYTES], MDB_val from);

/* ---- The file (pages.c, page_walk.c, open.c, folder.c) ---- */

/* Checks what LMDB would take on trust as it opens a data file, and gives the bytes in use. */
enum status pages_check(const struct store *store, int descriptor, size_t *used,
                        struct error *error);

/* Refuses a library whose pages log/store/pages.h does not describe. */
enum status pages_check_version(struct error *error);

/* The meta page of the last commit; false if the two cannot be trusted to tell. */
struct meta;
bool pages_newest(int descriptor, struct meta *newer);

/* After a commit has failed. LMDB takes back a meta page's number but leaves its new roots, which
 * is just how a damaged number looks; so the root is struck out. This is our only write to LMDB's
 * pages, and docs/store.md says why nothing else will do. */
void pages_disown_commit(const struct store *store, size_t version, uint64_t commits);

/* Checks every page's header and order, and that each page is either free or in use, once. */
struct transaction;
enum status pages_check_all(struct transaction *transaction);

/* The same for the commit of that meta page, whose pages no writer may be reusing. */
enum status pages_walk(const struct store *store, int descriptor, const struct meta *meta,
                       struct error *error);

/* After LMDB's `code`: makes the map hold all that is stored and, if it was full, more than it did
 * at `seen_size`. An environment that a failed write has left unusable is opened again. */
enum status store_remap(struct store *store, size_t seen_size, int code, struct error *error);

/* The open data file's descriptor, which is LMDB's. */
int data_descriptor(const struct store *store);

/* Opens a draft that no other process knows, only to read it. Close it even after a failure. */
enum status store_open_draft(struct store **store, const char *folder, struct error *error);

/* Makes the folder and its parents, durably. These two return 0 or an errno. */
int folder_make(const char *folder);

/* Makes the folder's draft its data file, durably. */
int folder_publish(int folder);

/* The folder, open and locked against others that open or create a store in it; or -1. */
int folder_lock(const char *folder);
void folder_unlock(int folder);

/* F_RDLCK, F_WRLCK or F_UNLCK on a data file: how a writer and a reader that may not write to
 * LMDB's lock file keep apart. Returns 0 or an errno. */
int data_lock(int descriptor, short type);

/* ---- Transactions (transaction.c) ---- */

struct transaction {
    struct store *store;
    MDB_txn *handle;
    MDB_cursor *cursors[TABLE_COUNT];
    struct error *error;
    int code;               /* LMDB's, of the failure that ends it */
    struct summary summary; /* in a write, or after transaction_summary */
    bool changed;
    bool unchecked; /* no table is to be read before the work */
};

/* May be run again from the start, after the map has grown. */
typedef enum status transaction_work(struct transaction *transaction, void *context);

enum status store_read(struct store *store, transaction_work *work, void *context,
                       struct error *error);
enum status store_read_unchecked(struct store *store, transaction_work *work, void *context,
                                 struct error *error);
enum status store_write(struct store *store, transaction_work *work, void *context,
                        struct error *error);

/* Word an errno or a code of LMDB's, damage, and a newer format, with what to do. All give
 * STATUS_FAILED. */
enum status store_failure(const struct store *store, int code, struct error *error);
enum status store_damage(const struct store *store, const char *what, struct error *error);
enum status store_too_new(const char *folder, uint32_t format, struct error *error);
enum status transaction_failure(struct transaction *transaction, int code);
enum status transaction_damage(struct transaction *transaction, const char *what);

enum status transaction_summary(struct transaction *transaction);

/* mdb_cursor_get on the table's one cursor. */
int transaction_get(struct transaction *transaction, enum table table, MDB_val *key,
                    MDB_val *record, MDB_cursor_op operation);

/* The payload must not lie in the store. */
enum status transaction_put(struct transaction *transaction, enum table table, MDB_val key,
                            MDB_val payload, unsigned flags);

/* ---- Games and rulesets (games.c, rulesets.c) ---- */

enum presence { PRESENT, ABSENT, UNPROVEN };

/* Of an absent game, `head` is the one before it, with an empty id if there is none. */
enum status head_search(struct transaction *transaction, const char *id, struct head *head,
                        enum presence *presence);

enum status head_put(struct transaction *transaction, const struct head *head);

/* Deletes a game that is present, with its blocks and rows. */
enum status game_remove(struct transaction *transaction, const struct head *head);

/* Steps over the first `count` events, hashing them into the tree if there is one. */
enum decoding events_pass(MDB_val events, size_t count, struct merkle *tree, size_t *offset);

/* Fails if the table of games is an older one, which a damaged page number can lead to. */
enum status games_check_fresh(struct transaction *transaction);

/* `text` has no data if the name is not taken. */
enum status ruleset_search(struct transaction *transaction, const char *name, MDB_val *text);
enum status rulesets_check(struct transaction *transaction);

#endif
