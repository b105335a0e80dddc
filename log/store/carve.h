/* The records of a data file, found without LMDB, which trusts its pages and so cannot read a
 * damaged one. A record is known by its checksum wherever it lies. What is left of the trees only
 * tells the last commit's records from older copies in free pages. */
#ifndef LOG_STORE_CARVE_H
#define LOG_STORE_CARVE_H

#include "log/store/internal.h"

/* Whether a record belongs to the last commit. */
enum currency { STALE, UNPLACED, CURRENT };

struct carved {
    MDB_val key;         /* in the arena */
    size_t offset, size; /* of the whole record in the file */
    size_t page;         /* of its key */
    bool in_leaf;        /* a slot of a sound leaf leads to it */
    enum table table;
    enum currency currency;
};

/* Starts as all zeros but for `descriptor`. */
struct carving {
    int descriptor;
    struct carved *records; /* by table, then by key, then the most current first */
    size_t count, capacity;
    bool has_summary;
    struct summary summary; /* of the last commit */
    uint32_t newest_format;
    struct buffer record; /* the one that was read last */
    struct arena arena;
};

enum status carve(struct carving *carving, struct error *error);

/* Reads a record into the carving's buffer. False if it no longer holds, or memory ran out. */
bool carved_read(struct carving *carving, const struct carved *carved, MDB_val *payload);
bool carved_head(struct carving *carving, const struct carved *carved, struct head *head);

/* The first record that does not sort before that key of that table. */
const struct carved *carved_find(const struct carving *carving, enum table table, MDB_val key);

void carving_free(struct carving *carving);

/* store_salvage, on an open data file. `folder` is for messages. */
enum status salvage_file(int descriptor, const char *folder, const struct salvage_plan *plan,
                         struct salvage_losses *losses, struct error *error);

#endif
