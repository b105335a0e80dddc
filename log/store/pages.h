/* How LMDB 0.9 lays out its file, in the machine's word size and byte order. LMDB keeps this
 * private, so any other version is refused. Only salvage and the checks of what LMDB takes on trust
 * use it, and they read with pread, which cannot fault. */
#ifndef LOG_STORE_PAGES_H
#define LOG_STORE_PAGES_H

#include <lmdb.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

/* From 0.9.70 on, the numbers are those of its development branches. */
#define LMDB_IS_KNOWN(major, minor, patch) ((major) == 0 && (minor) == 9 && (patch) < 70)
#if !LMDB_IS_KNOWN(MDB_VERSION_MAJOR, MDB_VERSION_MINOR, MDB_VERSION_PATCH)
#pragma message "this is " MDB_VERSION_STRING
#error "dunelog knows the pages of LMDB 0.9's releases only; build it with one of those"
#endif

#define NO_PAGE SIZE_MAX
#define META_MAGIC 0xBEEFC0DEU

enum { META_PAGES = 2, META_VERSION = 1, TREE_FLAGS = 0x7e, MOST_DEPTH = 32 };
enum { LEAST_PAGE_BYTES = 512, MOST_PAGE_BYTES = 0x8000 };
enum { PAGE_BRANCH = 0x01, PAGE_LEAF = 0x02, PAGE_OVERFLOW = 0x04, PAGE_META = 0x08 };
enum { NODE_OVERFLOWS = 0x01, NODE_TABLE = 0x02 };

/* The offsets of the page's nodes follow it. */
struct page_header {
    size_t number;
    uint16_t pad, flags;
    union {
        struct {
            uint16_t lower, upper; /* the bounds of the unused middle */
        };
        uint32_t pages; /* of an overflow */
    };
};

/* Its key follows it, and in a leaf its value. In a branch `size` and `flags` are a page's number.
 */
struct node {
    uint32_t size;
    uint16_t flags, key_size;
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

/* Where the node of the slot at that offset starts. */
static inline size_t page_slot(const uint8_t *page, size_t slot)
{
    uint16_t start = 0;
    memcpy(&start, page + slot, sizeof start);
    return start;
}

static inline size_t node_child(struct node node)
{
    return (size_t)(node.size | (uint64_t)node.flags << 32);
}

static inline bool read_at(int descriptor, void *to, size_t size, size_t offset)
{
    return pread(descriptor, to, size, (off_t)offset) == (ssize_t)size;
}

#endif
