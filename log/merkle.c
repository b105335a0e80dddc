/* xxHash is inlined: leaves and nodes are so short that a call into the shared library, and its
 * choice by length, would cost as much as the hash. */
#include "log/merkle.h"

#include <string.h>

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

void hex_write(char *text, const void *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    const unsigned char *byte = bytes;
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = digits[byte[i] >> 4];
        text[2 * i + 1] = digits[byte[i] & 15];
    }
    text[2 * size] = '\0';
}

static int hex_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    return digit >= 'a' && digit <= 'f' ? digit - 'a' + 10 : -1;
}

bool hex_read(void *bytes, size_t size, const char *text)
{
    if (!text || strlen(text) != 2 * size)
        return false;
    unsigned char *byte = bytes;
    for (size_t i = 0; i < size; i++) {
        int high = hex_value(text[2 * i]);
        int low = hex_value(text[2 * i + 1]);
        if (high < 0 || low < 0)
            return false;
        byte[i] = (unsigned char)(high << 4 | low);
    }
    return true;
}

struct hash_text hash_text(struct hash hash)
{
    struct hash_text hex;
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
