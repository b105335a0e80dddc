/* Merkle trees of RFC 6962's shape over XXH3-128: a leaf is the hash of 0x00 and its bytes, a node
 * that of 0x01 and its two children. A tree is built as a stream and keeps only its frontier, the
 * roots of its largest whole subtrees, so adding a leaf needs none of the earlier ones. */
#ifndef LOG_HASH_MERKLE_H
#define LOG_HASH_MERKLE_H

#include <stdint.h>

#include "core/base/memory.h"

enum { HASH_BYTES = 16, MERKLE_MOST_PEAKS = 64 };
enum { MERKLE_LEAF_PREFIX = 0, MERKLE_NODE_PREFIX = 1 };

/* XXH3-128 in its canonical, big-endian form. */
struct hash {
    unsigned char bytes[HASH_BYTES];
};

struct hash hash_bytes(const void *bytes, size_t size);
bool hashes_equal(struct hash a, struct hash b);

struct hash_text {
    char text[2 * HASH_BYTES + 1];
};
struct hash_text hash_text(struct hash hash); /* in lower-case hex */

/* Writes 2 * size lower-case hex digits and a terminator. */
void hex_write(char *text, const void *bytes, size_t size);

/* The reverse. False unless the text, which may be NULL, is just that many such digits. */
bool hex_read(void *bytes, size_t size, const char *text);

/* Empty when `count` is 0, whatever the peaks hold. */
struct merkle {
    uint64_t count;
    struct hash peaks[MERKLE_MOST_PEAKS]; /* one for each set bit of `count`, the highest first */
};

static inline size_t merkle_peak_count(uint64_t count)
{
    return (size_t)__builtin_popcountll(count);
}

/* Adds a leaf that holds these bytes, and returns the leaf's hash. */
struct hash merkle_add(struct merkle *tree, const void *bytes, size_t size);

/* The root so far; the tree may go on growing. That of no leaves is the hash of no bytes. */
struct hash merkle_root(const struct merkle *tree);

/* To save a tree, keep its count and this many bytes from the start of `peaks`. */
size_t merkle_frontier_size(uint64_t count);

/* Takes up a saved tree. False if `size` is not the frontier's size for that count. */
bool merkle_restore(struct merkle *tree, uint64_t count, const void *frontier, size_t size);

/* Leaves that lie back to back, none of them empty. */
struct leaves {
    struct buffer bytes;
    size_t *ends;
    size_t count, capacity;
};

enum { LOCATOR_BYTES = 2 };

/* The root of a tree of the first `count` leaves, about twice as fast as by merkle_add. Replaces
 * `locators` with the first LOCATOR_BYTES of each leaf's hash. `work` is the caller's, to be used
 * again. The leaves are written to, and left as they were. False if memory ran out. */
bool merkle_of_leaves(struct leaves *leaves, size_t count, struct hash *root,
                      struct buffer *locators, struct buffer *work);

#endif
