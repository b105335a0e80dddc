#include "log/hash/sha256.h"

#include "log/host.h"

struct sha_text sha_text(struct sha sha)
{
    struct sha_text hex = {""};
    hex_write(hex.text, sha.bytes, SHA_BYTES);
    return hex;
}

void sha256_begin(struct sha256 *hasher)
{
    hasher->failed = hasher->failed || !host.sha256.begin || !host.sha256.begin(&hasher->state);
}

void sha256_add(struct sha256 *hasher, const void *bytes, size_t size)
{
    hasher->failed = hasher->failed || !host.sha256.add(hasher->state, bytes, size);
}

struct sha sha256_end(struct sha256 *hasher)
{
    struct sha sha = {{0}};
    hasher->failed = hasher->failed || !host.sha256.end(hasher->state, &sha);
    return sha;
}

void sha256_free(struct sha256 *hasher)
{
    if (hasher->state)
        host.sha256.free(hasher->state);
    *hasher = (struct sha256){0};
}

static struct sha hash_prefixed(struct sha256 *hasher, unsigned char prefix, const void *bytes,
                                size_t size)
{
    sha256_begin(hasher);
    sha256_add(hasher, &prefix, 1);
    sha256_add(hasher, bytes, size);
    return sha256_end(hasher);
}

static struct sha hash_node(struct sha256 *hasher, struct sha left, struct sha right)
{
    const struct sha children[] = {left, right};
    return hash_prefixed(hasher, MERKLE_NODE_PREFIX, children, sizeof children);
}

void sha_merkle_add(struct sha_merkle *tree, struct sha256 *hasher, const void *bytes, size_t size)
{
    struct sha peak = hash_prefixed(hasher, MERKLE_LEAF_PREFIX, bytes, size);
    size_t peaks = merkle_peak_count(tree->count);
    for (uint64_t carry = tree->count; carry & 1; carry >>= 1)
        peak = hash_node(hasher, tree->peaks[--peaks], peak);
    assert(peaks < LENGTH(tree->peaks));
    tree->peaks[peaks] = peak;
    tree->count++;
}

struct sha sha_merkle_root(const struct sha_merkle *tree, struct sha256 *hasher)
{
    size_t peaks = merkle_peak_count(tree->count);
    if (peaks == 0) {
        sha256_begin(hasher);
        return sha256_end(hasher);
    }
    struct sha root = tree->peaks[--peaks];
    while (peaks > 0)
        root = hash_node(hasher, tree->peaks[--peaks], root);
    return root;
}
