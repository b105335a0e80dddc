/* The seam: all that the portable part of the library asks of the machine that it runs on.
 *
 * Whoever links the portable part defines `host`; replay/host/native.c is the full one. Any part
 * may be left as zeros, and says here what happens then. */
#ifndef LOG_HOST_H
#define LOG_HOST_H

#include "log/hash/seal.h"
#include "log/store/store.h"

struct source_tree;
struct walker;

/* Takes a file and its size, or a path and the errno that kept it from being read. */
typedef enum status folder_visitor(void *context, const char *path, size_t size, int cause,
                                   struct error *error);

enum { LIMIT_FOLDER_DEPTH = 256, FOLDER_TOO_DEEP = -1 /* as a `cause` */ };

struct host {
    /* As in log/store/store.h. Without it no folder holds a store. */
    struct {
        __typeof__(store_open) *open;
        __typeof__(store_close) *close;
        __typeof__(store_is_folder) *is_folder;
        __typeof__(store_find) *find;
        __typeof__(store_load) *load;
        __typeof__(store_load_bytes) *load_bytes;
        __typeof__(store_count) *count;
        __typeof__(store_list_next) *list_next;
        __typeof__(store_rows) *rows;
        __typeof__(store_find_ruleset) *find_ruleset;
        __typeof__(store_list_rulesets) *list_rulesets;
        __typeof__(store_add_ruleset) *add_ruleset;
    } store;

    /* `*state` is NULL at first, and is used again from digest to digest. False is a lack of
     * memory. Without it sealed manifests and other programs' saves are refused. */
    struct {
        bool (*begin)(void **state);
        bool (*add)(void *state, const void *bytes, size_t size);
        bool (*end)(void *state, struct sha *digest);
        void (*free)(void *state);
    } sha256;

    /* As in log/hash/seal.h. Without it keys and seals are refused. */
    struct {
        __typeof__(seal_key_read) *read_key;
        __typeof__(seal_check) *check;
    } seal;

    /* Does a walk, as in replay/games/walker.h. Without it the calling thread works alone. */
    enum status (*walk_on_threads)(struct walker *walker, struct error *error);

    /* Visits the files below a folder in the order of their names, until `*stopped`. Hidden files
     * and stores are left out. Without it a folder is refused. */
    enum status (*walk_folder)(const char *path, folder_visitor *visit, void *context,
                               const bool *stopped, struct error *error);

    /* As in replay/freeze/source_tree.h. Without it a source tree is refused. */
    enum status (*hash_source)(struct source_tree *source, const char *folder, struct error *error);

    /* As mkstemp. Without it a spool stays in memory. */
    int (*make_temporary)(char *pattern);

    /* Whether the sender has closed that pipe or socket. Without it none is known to have. */
    bool (*has_hung_up)(int descriptor);
};

extern const struct host host;

static inline bool host_holds_store(const char *folder)
{
    return host.store.is_folder && host.store.is_folder(folder);
}

#define host_lacks(error, what) error_failed(error, "this build of dunelog has no " what)

#endif
