/* The check of a data file before LMDB opens it. LMDB would make a new store of an empty
 * file, fault on a truncated one, and open the commit before the last if a meta page is damaged,
 * so the two meta pages and the summary that each leads to are read here first. */
#include "log/store/pages.h"

#include <errno.h>
#include <sys/stat.h>

#include "log/store/internal.h"

enum { MOST_SUMMARY_RECORD_BYTES = 4096 /* in any format */ };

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
    struct node node;
    char key[sizeof SUMMARY_KEY];
    uint8_t record[MOST_SUMMARY_RECORD_BYTES];
    const size_t key_size = sizeof SUMMARY_KEY - 1;
    size_t start = meta->main.root * meta->free.page_size;
    *format = 0;
    return meta->main.root <= meta->last_page && read_at(descriptor, &page, sizeof page, start) &&
           page.header.flags == PAGE_LEAF &&
           read_at(descriptor, &node, sizeof node, start + page.first) &&
           read_at(descriptor, key, key_size, start + page.first + sizeof node) &&
           node.flags == 0 && node.key_size == key_size &&
           memcmp(key, SUMMARY_KEY, key_size) == 0 && node.size <= sizeof record &&
           read_at(descriptor, record, node.size, start + page.first + sizeof node + key_size) &&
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
        return store_too_new(store->folder, format, error);
    if (!found)
        return store_damage(store, "its summary cannot be read, or it is another program's", error);
    if (find_summary(descriptor, older, &before, &format) && before.commits >= last.commits)
        return store_damage(store, "its last commit cannot be told from the one before", error);
    return STATUS_OK;
}

bool pages_newest(int descriptor, struct meta *newer)
{
    struct meta metas[META_PAGES];
    for (size_t i = 0; i < META_PAGES; i++) {
        if (!read_at(descriptor, &metas[i], sizeof *metas, i == 0 ? 0 : metas[0].free.page_size) ||
            !is_meta(&metas[i]))
            return false;
    }
    size_t newest = metas[1].transaction > metas[0].transaction;
    struct summary last = {0};
    struct summary before;
    uint32_t format = 0;
    *newer = metas[newest];
    if (!metas_agree(newer, &metas[!newest], newest))
        return false;
    bool has_last = find_summary(descriptor, newer, &last, &format);
    return !has_last || !find_summary(descriptor, &metas[!newest], &before, &format) ||
           before.commits < last.commits;
}

/* Another version of LMDB, or another size of word, moves the magic number or changes the next. */
static enum status refuse_meta(const struct store *store, const struct meta *meta,
                               struct error *error)
{
    uint32_t words[sizeof *meta / sizeof(uint32_t)];
    memcpy(words, meta, sizeof words);
    for (size_t i = 0; i + 1 < LENGTH(words); i++) {
        if (words[i] == META_MAGIC &&
            (i * sizeof *words != offsetof(struct meta, magic) || words[i + 1] != META_VERSION))
            return error_failed(
                error,
                "the store %s has LMDB's data format %u as another version or machine writes it, "
                "and this dunelog reads format %d of LMDB 0.9; export its games where it was made, "
                "or if it was made here run " SALVAGE,
                store->folder, words[i + 1], META_VERSION);
    }
    return store_damage(store, DATA_FILE " does not start as an LMDB file does", error);
}

enum status pages_check_version(struct error *error)
{
    int major = 0;
    int minor = 0;
    int patch = 0;
    mdb_version(&major, &minor, &patch);
    if (LMDB_IS_KNOWN(major, minor, patch))
        return STATUS_OK;
    return error_failed(error,
                        "this system has LMDB %d.%d.%d, and dunelog knows the pages of 0.9's "
                        "releases only; no store was touched, so install one of those",
                        major, minor, patch);
}

enum status pages_check(const struct store *store, int descriptor, size_t *used,
                        struct error *error)
{
    static const char truncated[] = DATA_FILE " is truncated";
    struct meta metas[META_PAGES] = {0};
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
            return refuse_meta(store, &metas[i], error);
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

void pages_disown_commit(const struct store *store, size_t version, uint64_t commits)
{
    const size_t no_page = NO_PAGE;
    struct meta meta;
    int descriptor = data_descriptor(store);
    size_t start = version % META_PAGES * store->page_size;
    struct summary summary;
    uint32_t format = 0;
    if (read_at(descriptor, &meta, sizeof meta, start) && meta.transaction < version &&
        find_summary(descriptor, &meta, &summary, &format) && summary.commits == commits &&
        pwrite(descriptor, &no_page, sizeof no_page,
               (off_t)(start + offsetof(struct meta, main.root))) == sizeof no_page)
        fdatasync(descriptor);
}
