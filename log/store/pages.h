/* How LMDB lays out its file, in the machine's word size and byte order. Only the checks of what
 * LMDB takes on trust use this, and they read with pread, which cannot fault. */
#ifndef LOG_STORE_PAGES_H
#define LOG_STORE_PAGES_H

#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

#define NO_PAGE SIZE_MAX

enum { META_PAGES = 2 };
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

static inline bool read_at(int descriptor, void *to, size_t size, size_t offset)
{
    return pread(descriptor, to, size, (off_t)offset) == (ssize_t)size;
}

#endif
