/* A walk over the data file's pages. A wrong number in a page's header or among the free pages
 * harms no read, but has a later commit overwrite a game; so `check` walks every tree itself. */
#include <stdlib.h>

#include "log/store/internal.h"
#include "log/store/pages.h"

enum { MOST_KEY_BYTES = ID_BYTES };

struct page_walk {
    int descriptor;
    size_t page_size, pages;
    uint8_t *met; /* a bit for each page */
    size_t met_count;
    bool lacks_memory;
};

enum tree_kind { TREE_FREE, TREE_MAIN, TREE_TABLE };

/* A walk of one tree, in the order of its keys. */
struct tree_walk {
    struct page_walk *survey;
    enum tree_kind kind;
    struct tree counted;
    uint8_t last[MOST_KEY_BYTES];
    size_t last_size;
    bool last_is_bound; /* a branch's key, which the next may equal */
};

static bool walk_tree(struct page_walk *survey, const struct tree *tree, enum tree_kind kind);

static bool meet(struct page_walk *survey, size_t page)
{
    if (page < META_PAGES || page >= survey->pages || (survey->met[page / 8] >> page % 8 & 1) != 0)
        return false;
    survey->met[page / 8] |= (uint8_t)(1U << page % 8);
    survey->met_count++;
    return true;
}

static bool key_follows(struct tree_walk *walk, const uint8_t *key, size_t size, bool is_bound)
{
    uint8_t ordered[sizeof(size_t)];
    if (size == 0 || size > MOST_KEY_BYTES || (walk->kind == TREE_FREE && size != sizeof ordered))
        return false;
    if (walk->kind == TREE_FREE) {
        size_t commit = 0;
        memcpy(&commit, key, size);
        key = number_write(ordered, commit, size) - size;
    }
    int order = memcmp(key, walk->last, size < walk->last_size ? size : walk->last_size);
    if (order == 0)
        order = (size > walk->last_size) - (size < walk->last_size);
    bool follows = order > 0 || (order == 0 && walk->last_is_bound);
    memcpy(walk->last, key, size);
    walk->last_size = size;
    walk->last_is_bound = is_bound;
    return follows;
}

/* A record of free pages is their count, then their numbers. */
static bool meet_free(struct page_walk *survey, size_t offset, size_t size)
{
    size_t *words = malloc(size + sizeof *words);
    survey->lacks_memory |= !words;
    bool sound = words && size >= sizeof *words &&
                 read_at(survey->descriptor, words, size, offset) &&
                 words[0] < size / sizeof *words;
    for (size_t i = 1; sound && i <= words[0]; i++)
        sound = meet(survey, words[i]);
    free(words);
    return sound;
}

static bool meet_overflow(struct tree_walk *walk, size_t first, size_t size)
{
    struct page_walk *survey = walk->survey;
    struct page_header header;
    bool sound = meet(survey, first) &&
                 read_at(survey->descriptor, &header, sizeof header, first * survey->page_size) &&
                 header.number == first && header.flags == PAGE_OVERFLOW &&
                 header.pages > (sizeof header + size - 1) / survey->page_size;
    for (size_t i = 1; sound && i < header.pages; i++)
        sound = meet(survey, first + i);
    walk->counted.overflow_pages += sound ? header.pages : 0;
    return sound;
}

/* `value` is in memory, and at `offset` in the file. */
static bool walk_value(struct tree_walk *walk, struct node node, const uint8_t *value,
                       size_t offset)
{
    walk->counted.entries++;
    if (node.flags == NODE_TABLE && walk->kind == TREE_MAIN && node.size == sizeof(struct tree)) {
        struct tree table;
        memcpy(&table, value, sizeof table);
        return walk_tree(walk->survey, &table, TREE_TABLE);
    }
    if (node.flags == NODE_OVERFLOWS) {
        size_t first = 0;
        memcpy(&first, value, sizeof first);
        if (!meet_overflow(walk, first, node.size))
            return false;
        offset = first * walk->survey->page_size + sizeof(struct page_header);
    } else if (node.flags != 0) {
        return false;
    }
    return walk->kind != TREE_FREE || meet_free(walk->survey, offset, node.size);
}

static bool walk_page(struct tree_walk *walk, size_t number, unsigned depth);

/* The nodes must fill the page from `upper` to its end, each rounded up to an even size. */
static bool walk_nodes(struct tree_walk *walk, const uint8_t *page, struct page_header header,
                       unsigned depth)
{
    const size_t page_size = walk->survey->page_size;
    size_t filled = 0;
    for (size_t slot = sizeof header; slot < header.lower; slot += sizeof(uint16_t)) {
        size_t start = page_slot(page, slot);
        struct node node;
        if (start < header.upper || start + sizeof node > page_size)
            return false;
        memcpy(&node, page + start, sizeof node);
        size_t value = start + sizeof node + node.key_size;
        size_t value_size = node.flags == NODE_OVERFLOWS ? sizeof(size_t) : node.size;
        size_t end = value + (depth > 1 ? 0 : value_size);
        bool is_keyless = depth > 1 && slot == sizeof header;
        if (end > page_size || end < value ||
            (!is_keyless &&
             !key_follows(walk, page + start + sizeof node, node.key_size, depth > 1)))
            return false;
        filled += (end - start + 1) / 2 * 2;
        if (depth > 1 ? !walk_page(walk, node_child(node), depth - 1)
                      : !walk_value(walk, node, page + value, header.number * page_size + value))
            return false;
    }
    return header.upper + filled == page_size;
}

static bool walk_page(struct tree_walk *walk, size_t number, unsigned depth)
{
    struct page_walk *survey = walk->survey;
    struct page_header header;
    uint8_t *page = malloc(survey->page_size);
    survey->lacks_memory |= !page;
    bool sound = page && meet(survey, number) &&
                 read_at(survey->descriptor, page, survey->page_size, number * survey->page_size);
    if (sound) {
        memcpy(&header, page, sizeof header);
        sound = header.number == number && header.flags == (depth > 1 ? PAGE_BRANCH : PAGE_LEAF) &&
                header.lower > sizeof header && header.lower % 2 == 0 &&
                header.lower <= header.upper && header.upper <= survey->page_size &&
                walk_nodes(walk, page, header, depth);
    }
    ++*(depth > 1 ? &walk->counted.branch_pages : &walk->counted.leaf_pages);
    free(page);
    return sound;
}

static bool walk_tree(struct page_walk *survey, const struct tree *tree, enum tree_kind kind)
{
    struct tree_walk walk = {.survey = survey, .kind = kind};
    bool sound = tree->root == NO_PAGE ? tree->depth == 0
                                       : tree->depth > 0 && tree->depth <= MOST_DEPTH &&
                                             walk_page(&walk, tree->root, tree->depth);
    return sound && walk.counted.entries == tree->entries &&
           walk.counted.branch_pages == tree->branch_pages &&
           walk.counted.leaf_pages == tree->leaf_pages &&
           walk.counted.overflow_pages == tree->overflow_pages;
}

enum status pages_walk(const struct store *store, int descriptor, const struct meta *meta,
                       struct error *error)
{
    struct page_walk survey = {.descriptor = descriptor,
                               .page_size = store->page_size,
                               .pages = meta->last_page + 1,
                               .met = calloc(meta->last_page / 8 + 1, 1),
                               .met_count = META_PAGES};
    if (!survey.met)
        return error_memory(error);
    bool sound = walk_tree(&survey, &meta->main, TREE_MAIN) &&
                 walk_tree(&survey, &meta->free, TREE_FREE) && survey.met_count == survey.pages;
    free(survey.met);
    if (survey.lacks_memory)
        return error_memory(error);
    return sound ? STATUS_OK
                 : store_damage(store, "its pages do not add up, so a write may do harm", error);
}

/* A meta page is written over two commits later, so the snapshot is renewed until it is the latest
 * both before and after its page is read. */
enum status pages_check_all(struct transaction *transaction)
{
    const struct store *store = transaction->store;
    for (size_t tried = SIZE_MAX;;) {
        struct meta meta;
        MDB_envinfo latest;
        size_t version = mdb_txn_id(transaction->handle);
        if (!read_at(data_descriptor(store), &meta, sizeof meta,
                     version % META_PAGES * store->page_size))
            return transaction_damage(transaction, "a meta page cannot be read");
        mdb_env_info(store->environment, &latest);
        if (latest.me_last_txnid == version || (tried == version && meta.transaction == version))
            return pages_walk(store, data_descriptor(store), &meta, transaction->error);
        if (tried == version)
            return transaction_damage(transaction, "its two meta pages disagree");
        tried = version;
        mdb_txn_reset(transaction->handle);
        int code = mdb_txn_renew(transaction->handle);
        if (code != 0)
            return transaction_failure(transaction, code);
    }
}
