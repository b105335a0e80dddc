/* xxHash is inlined: leaves and nodes are so short that a call into the shared library, and its
 * choice by length, would cost as much as the hash. */
#include "log/hash/merkle.h"

#include <assert.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { SHORT_LEAF_BYTES = 127 };

static inline struct hash canonical(XXH128_hash_t value)
{
    XXH128_canonical_t digest;
    XXH128_canonicalFromHash(&digest, value);
    struct hash hash;
    memcpy(hash.bytes, digest.digest, HASH_BYTES);
    return hash;
}

struct hash hash_bytes(const void *bytes, size_t size)
{
    return canonical(XXH3_128bits(bytes, size));
}

bool hashes_equal(struct hash a, struct hash b)
{
    return memcmp(a.bytes, b.bytes, HASH_BYTES) == 0;
}

static const char hex_digits[] = "0123456789abcdef";

void hex_write(char *text, const void *bytes, size_t size)
{
    const unsigned char *byte = bytes;
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = hex_digits[byte[i] >> 4];
        text[2 * i + 1] = hex_digits[byte[i] & 15];
    }
    text[2 * size] = '\0';
}

bool hex_read(void *bytes, size_t size, const char *text)
{
    if (!text || strlen(text) != 2 * size || strspn(text, hex_digits) != 2 * size)
        return false;
    for (unsigned char *byte = bytes; *text != '\0'; text += 2)
        *byte++ = (unsigned char)strtoul((char[]){text[0], text[1], '\0'}, NULL, 16);
    return true;
}

struct hash_text hash_text(struct hash hash)
{
    struct hash_text hex = {""};
    hex_write(hex.text, hash.bytes, HASH_BYTES);
    return hex;
}

__attribute__((noinline)) static struct hash hash_long_leaf(const void *bytes, size_t size)
{
    const unsigned char prefix = MERKLE_LEAF_PREFIX;
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset(&state);
    XXH3_128bits_update(&state, &prefix, 1);
    XXH3_128bits_update(&state, bytes, size);
    return canonical(XXH3_128bits_digest(&state));
}

static inline struct hash hash_leaf(const void *bytes, size_t size)
{
    if (size > SHORT_LEAF_BYTES)
        return hash_long_leaf(bytes, size);
    unsigned char leaf[1 + SHORT_LEAF_BYTES];
    leaf[0] = MERKLE_LEAF_PREFIX;
    if (size > 0)
        memcpy(leaf + 1, bytes, size);
    return canonical(XXH3_128bits(leaf, 1 + size));
}

static inline struct hash hash_node(const struct hash *left, const struct hash *right)
{
    unsigned char node[1 + 2 * HASH_BYTES];
    node[0] = MERKLE_NODE_PREFIX;
    memcpy(node + 1, left->bytes, HASH_BYTES);
    memcpy(node + 1 + HASH_BYTES, right->bytes, HASH_BYTES);
    return canonical(XXH3_128bits(node, sizeof node));
}

__attribute__((flatten)) struct hash merkle_add(struct merkle *tree, const void *bytes, size_t size)
{
    struct hash leaf = hash_leaf(bytes, size);
    struct hash peak = leaf;
    size_t peaks = merkle_peak_count(tree->count);
    for (uint64_t carry = tree->count; carry & 1; carry >>= 1)
        peak = hash_node(&tree->peaks[--peaks], &peak);
    assert(peaks < MERKLE_MOST_PEAKS);
    tree->peaks[peaks] = peak;
    tree->count++;
    return leaf;
}

struct hash merkle_root(const struct merkle *tree)
{
    size_t peaks = merkle_peak_count(tree->count);
    if (peaks == 0)
        return hash_bytes("", 0);
    struct hash root = tree->peaks[--peaks];
    while (peaks > 0)
        root = hash_node(&tree->peaks[--peaks], &root);
    return root;
}

/* A level of a tree, laid out so that each pair of hashes is a node's whole input. */
struct node_input {
    unsigned char prefix;
    struct hash children[2];
};

static_assert(sizeof(struct node_input) == 1 + 2 * HASH_BYTES, "a node has no padding");

static inline struct hash *level_hash(struct node_input *level, size_t index)
{
    return &level[index / 2].children[index % 2];
}

/* The byte before a leaf stands in for its prefix while it is hashed, which saves a copy. */
static inline struct hash hash_in_place(char *leaf, size_t size)
{
    char kept = leaf[-1];
    leaf[-1] = MERKLE_LEAF_PREFIX;
    struct hash hash = canonical(XXH3_128bits(leaf - 1, 1 + size));
    leaf[-1] = kept;
    return hash;
}

/* Pairing from the left, and lifting an odd one out as it is, gives the shape of RFC 6962. No hash
 * of a level waits for another, so the processor works on several at once. */
static inline struct hash reduce_levels(struct node_input *level, size_t count)
{
    for (; count > 1; count = (count + 1) / 2) {
        for (size_t i = 0; i < count / 2; i++)
            *level_hash(level, i) = canonical(XXH3_128bits(&level[i], sizeof *level));
        if (count % 2 == 1)
            *level_hash(level, count / 2) = *level_hash(level, count - 1);
    }
    return *level_hash(level, 0);
}

__attribute__((flatten)) bool merkle_of_leaves(struct leaves *leaves, size_t count,
                                               struct hash *root, struct buffer *locators,
                                               struct buffer *work)
{
    buffer_clear(locators);
    buffer_clear(work);
    if (count == 0) {
        *root = hash_bytes("", 0);
        return true;
    }
    if (!buffer_reserve(locators, count * LOCATOR_BYTES) ||
        !buffer_reserve(work, (count + 1) / 2 * sizeof(struct node_input)))
        return false;
    struct node_input *level = (struct node_input *)work->bytes;
    char *bytes = leaves->bytes.bytes;
    char *located = locators->bytes;
    const size_t *ends = leaves->ends;
    for (size_t i = 0, start = 0; i < count; start = ends[i++]) {
        assert(start <= ends[i] && ends[i] <= leaves->bytes.size);
        struct hash hash =
            i == 0 ? hash_leaf(bytes, ends[0]) : hash_in_place(bytes + start, ends[i] - start);
        level[i / 2].prefix = MERKLE_NODE_PREFIX;
        *level_hash(level, i) = hash;
        memcpy(located + i * LOCATOR_BYTES, hash.bytes, LOCATOR_BYTES);
    }
    locators->size = count * LOCATOR_BYTES;
    *root = reduce_levels(level, count);
    return true;
}

size_t merkle_frontier_size(uint64_t count)
{
    return merkle_peak_count(count) * HASH_BYTES;
}

bool merkle_restore(struct merkle *tree, uint64_t count, const void *frontier, size_t size)
{
    if (size != merkle_frontier_size(count))
        return false;
    tree->count = count;
    if (size > 0)
        memcpy(tree->peaks, frontier, size);
    return true;
}
