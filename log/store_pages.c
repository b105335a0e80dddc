/* The only code that knows how LMDB lays out its file. LMDB would make a new store of an empty
 * file, fault on a truncated one, and open the commit before the last if a meta page is damaged,
 * so the two meta pages and the summary that each leads to are read here first. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "log/store_internal.h"

#define META_MAGIC 0xBEEFC0DEU
#define NO_PAGE SIZE_MAX

enum {
    META_VERSION = 1,
    META_PAGES = 2,
    PAGE_LEAF = 0x02,
    PAGE_META = 0x08,
    TREE_FLAGS = 0x7e,
    LEAST_PAGE_BYTES = 512,
    MOST_PAGE_BYTES = 0x8000,
    FREE_TABLE = 0,
    NODE_BYTES = 8,
    MOST_SUMMARY_RECORD_BYTES = 4096, /* in any format */
};

/* These three mirror LMDB's own, which are in the machine's word size and byte order. */
struct page_header {
    size_t number;
    uint16_t pad, flags, lower, upper;
};

struct tree {
    uint32_t page_size; /* in the tree of free pages */
    uint16_t flags, depth;
    size_t branch_pages, leaf_pages, overflow_pages, entries, root;
};

struct meta {
    struct page_header header;
    uint32_t magic, version;
    void *address;
    size_t map_size;
    struct tree free, main;
    size_t last_page, transaction;
};

static bool read_at(int descriptor, void *to, size_t size, size_t offset)
{
    return pread(descriptor, to, size, (off_t)offset) == (ssize_t)size;
}

static bool is_meta(const struct meta *meta)
{
    uint32_t size = meta->free.page_size;
    return (meta->header.flags & PAGE_META) != 0 && meta->magic == META_MAGIC &&
           meta->version == META_VERSION && size >= LEAST_PAGE_BYTES && size <= MOST_PAGE_BYTES &&
           (size & (size - 1)) == 0;
}

/* Reads the first record of the main table, whose one page holds the summary and four names. */
static bool find_summary(int descriptor, const struct meta *meta, struct summary *summary,
                         uint32_t *format)
{
    struct {
        struct page_header header;
        uint16_t first;
    } page;
    struct {
        uint32_t size;
        uint16_t flags, key_size;
        char key[sizeof SUMMARY_KEY];
    } node;
    uint8_t record[MOST_SUMMARY_RECORD_BYTES];
    const size_t key_size = sizeof SUMMARY_KEY - 1;
    size_t start = meta->main.root * meta->free.page_size;
    *format = 0;
    return meta->main.root <= meta->last_page && read_at(descriptor, &page, sizeof page, start) &&
           page.header.flags == PAGE_LEAF &&
           read_at(descriptor, &node, NODE_BYTES + key_size, start + page.first) &&
           node.flags == 0 && node.key_size == key_size &&
           memcmp(node.key, SUMMARY_KEY, key_size) == 0 && node.size <= sizeof record &&
           read_at(descriptor, record, node.size, start + page.first + NODE_BYTES + key_size) &&
           summary_read(value_of(record, node.size), summary, format);
}

/* Commits take turns on the two pages, so their numbers are neighbours, each of its page's parity.
 */
static bool metas_agree(const struct meta *newer, const struct meta *older, size_t newer_page)
{
    return newer->transaction == older->transaction + 1 &&
           newer->transaction % META_PAGES == newer_page &&
           newer->free.page_size == older->free.page_size && newer->last_page >= older->last_page &&
           (newer->free.flags & TREE_FLAGS) == MDB_INTEGERKEY && newer->main.flags == 0 &&
           (newer->free.root == NO_PAGE || newer->free.root <= newer->last_page);
}

static enum status check_commits(const struct store *store, int descriptor,
                                 const struct meta *newer, const struct meta *older,
                                 struct error *error)
{
    struct summary last;
    struct summary before;
    uint32_t format = 0;
    bool found = find_summary(descriptor, newer, &last, &format);
    if (format > STORE_FORMAT)
        return error_failed(error,
                            "the store %s has format %u, and this release reads format %d; use a "
                            "newer dunelog",
                            store->folder, format, STORE_FORMAT);
    if (!found)
        return store_damage(store, "its summary cannot be read, or it is another program's", error);
    if (find_summary(descriptor, older, &before, &format) && before.commits >= last.commits)
        return store_damage(store, "its last commit cannot be told from the one before", error);
    return STATUS_OK;
}

enum status pages_check(const struct store *store, int descriptor, size_t *used,
                        struct error *error)
{
    static const char truncated[] = DATA_FILE " is truncated";
    struct meta metas[META_PAGES];
    struct stat file;
    for (size_t i = 0; i < META_PAGES; i++) {
        size_t start = i == 0 ? 0 : metas[0].free.page_size;
        ssize_t size = pread(descriptor, &metas[i], sizeof *metas, (off_t)start);
        if (size < 0)
            return store_failure(store, errno, error);
        if ((size_t)size < sizeof *metas)
            return store_damage(store, i == 0 && size == 0 ? DATA_FILE " is empty" : truncated,
                                error);
        if (!is_meta(&metas[i]))
            return store_damage(store, DATA_FILE " does not start as an LMDB file does", error);
    }
    size_t newest = metas[1].transaction > metas[0].transaction;
    const struct meta *newer = &metas[newest];
    if (!metas_agree(newer, &metas[!newest], newest))
        return store_damage(store, "its two meta pages disagree", error);
    if (fstat(descriptor, &file) != 0)
        return store_failure(store, errno, error);
    if (newer->last_page >= (size_t)file.st_size / newer->free.page_size)
        return store_damage(store, truncated, error);
    *used = (newer->last_page + 1) * newer->free.page_size;
    return check_commits(store, descriptor, newer, &metas[!newest], error);
}

/* ---- Free pages: a wrong number among them would have a later commit overwrite a game ---- */

struct census {
    uint8_t *is_free; /* a bit for each page */
    size_t pages, page_size;
    size_t counted;
};

static bool census_is_free(const struct census *census, size_t page)
{
    return page >= census->pages || (census->is_free[page / 8] >> (page % 8) & 1) != 0;
}

/* A record of free pages is their count, then their numbers. */
static bool count_free(struct census *census, MDB_val record)
{
    const size_t word = sizeof(size_t);
    const char *words = record.mv_data;
    size_t count = 0;
    if (record.mv_size < word)
        return false;
    memcpy(&count, words, word);
    if (count >= record.mv_size / word)
        return false;
    for (size_t i = 1; i <= count; i++) {
        size_t page = 0;
        memcpy(&page, words + i * word, word);
        if (page < META_PAGES || census_is_free(census, page))
            return false;
        census->is_free[page / 8] |= (uint8_t)(1U << (page % 8));
    }
    census->counted += count;
    return true;
}

/* Whether the page that these mapped bytes start on is free. */
static bool lies_on_free(const struct census *census, const void *bytes)
{
    struct page_header header;
    memcpy(&header, (const char *)bytes - (uintptr_t)bytes % census->page_size, sizeof header);
    return census_is_free(census, header.number);
}

static int count_table(struct census *census, MDB_txn *handle, MDB_dbi table)
{
    MDB_stat tree;
    MDB_cursor *cursor = NULL;
    int code = mdb_stat(handle, table, &tree);
    if (code == 0)
        code = mdb_cursor_open(handle, table, &cursor);
    if (code != 0)
        return code;
    census->counted += tree.ms_branch_pages + tree.ms_leaf_pages + tree.ms_overflow_pages;
    bool aligned = (size_t)sysconf(_SC_PAGESIZE) % census->page_size == 0;
    MDB_val key;
    MDB_val record;
    while (code == 0 && (code = mdb_cursor_get(cursor, &key, &record, MDB_NEXT)) == 0) {
        bool sound = table == FREE_TABLE
                         ? key.mv_size == sizeof(size_t) && count_free(census, record)
                         : !aligned || !lies_on_free(census, key.mv_data);
        code = sound ? 0 : MDB_CORRUPTED;
    }
    mdb_cursor_close(cursor);
    return code == MDB_NOTFOUND ? 0 : code;
}

enum status pages_check_free(struct transaction *transaction)
{
    const struct store *store = transaction->store;
    MDB_envinfo latest;
    mdb_env_info(store->environment, &latest);
    struct census census = {calloc(latest.me_last_pgno / 8 + 1, 1), latest.me_last_pgno + 1,
                            store->page_size, META_PAGES};
    if (!census.is_free)
        return error_memory(transaction->error);
    int code = count_table(&census, transaction->handle, FREE_TABLE);
    for (size_t i = 0; i < TABLE_COUNT && code == 0; i++)
        code = count_table(&census, transaction->handle, store->tables[i]);
    free(census.is_free);

    /* The number of pages is only known for the latest commit, which this may have ceased to be. */
    mdb_env_info(store->environment, &latest);
    bool is_latest = latest.me_last_txnid == mdb_txn_id(transaction->handle);
    if (code == MDB_CORRUPTED || (code == 0 && is_latest && census.counted != census.pages))
        return transaction_damage(transaction, "its account of free pages is wrong");
    return code == 0 ? STATUS_OK : transaction_failure(transaction, code);
}
