/* The streaming trees, against RFC 6962's recursive definition written out plainly. */
#include <openssl/sha.h>
#include <string.h>
#include <xxhash.h>

#include "log/hash/sha256.h"
#include "tests/support/test.h"

enum { MOST_LEAVES = 300 };

typedef void hash_function(const unsigned char *bytes, size_t size, unsigned char *digest);

static void plain_xxh3(const unsigned char *bytes, size_t size, unsigned char *digest)
{
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes, size));
    memcpy(digest, canonical.digest, HASH_BYTES);
}

static void plain_sha256(const unsigned char *bytes, size_t size, unsigned char *digest)
{
    SHA256(bytes, size, digest);
}

/* Leaf i has i bytes, so every one of XXH3's paths by length is taken. */
static const unsigned char *leaf(size_t index)
{
    static unsigned char bytes[MOST_LEAVES];
    struct random random = {index};
    for (size_t i = 0; i < index; i++)
        bytes[i] = (unsigned char)random_next(&random);
    return bytes;
}

static void naive_root(hash_function *hash, size_t width, size_t first, size_t count,
                       unsigned char *root)
{
    unsigned char input[1 + MOST_LEAVES] = {0};
    if (count == 0) {
        hash(input, 0, root);
    } else if (count == 1) {
        memcpy(input + 1, leaf(first), first);
        hash(input, 1 + first, root);
    } else {
        size_t split = 1;
        while (2 * split < count)
            split *= 2;
        input[0] = 1;
        naive_root(hash, width, first, split, input + 1);
        naive_root(hash, width, first + split, count - split, input + 1 + width);
        hash(input, 1 + 2 * width, root);
    }
}

/* Both trees grow a leaf at a time, and at every size have the naive tree's root. */
TEST(every_size_agrees_with_the_naive_tree)
{
    struct merkle fast = {0};
    struct sha_merkle strong = {0};
    struct sha256 hasher = {0};
    for (size_t count = 0; count <= MOST_LEAVES; count++) {
        unsigned char root[SHA_BYTES];
        naive_root(plain_xxh3, HASH_BYTES, 0, count, root);
        EXPECT(memcmp(merkle_root(&fast).bytes, root, HASH_BYTES) == 0, "XXH3, size %zu", count);
        naive_root(plain_sha256, SHA_BYTES, 0, count, root);
        EXPECT(memcmp(sha_merkle_root(&strong, &hasher).bytes, root, SHA_BYTES) == 0,
               "SHA-256, size %zu", count);

        naive_root(plain_xxh3, HASH_BYTES, count, 1, root);
        EXPECT(memcmp(merkle_add(&fast, leaf(count), count).bytes, root, HASH_BYTES) == 0,
               "leaf %zu", count);
        sha_merkle_add(&strong, &hasher, leaf(count), count);
    }
    ck_assert(!hasher.failed);
    sha256_free(&hasher);
}

/* Leaves of every length from 1, hashed a level at a time, give the streaming tree's root and the
 * start of each leaf's hash at every size, and are left as they were. */
TEST(a_whole_level_at_a_time_agrees)
{
    size_t ends[MOST_LEAVES];
    struct leaves leaves = {.ends = ends};
    for (; leaves.count < MOST_LEAVES; leaves.count++) {
        buffer_add(&leaves.bytes, leaf(leaves.count + 1), leaves.count + 1);
        ends[leaves.count] = leaves.bytes.size;
    }
    struct merkle tree = {0};
    struct buffer expected = {0};
    struct buffer locators = {0};
    struct buffer work = {0};
    for (size_t count = 0; count <= MOST_LEAVES; count++) {
        if (count > 0)
            buffer_add(&expected, merkle_add(&tree, leaf(count), count).bytes, LOCATOR_BYTES);
        struct hash root;
        EXPECT(merkle_of_leaves(&leaves, count, &root, &locators, &work) &&
                   hashes_equal(root, merkle_root(&tree)) && locators.size == expected.size &&
                   (count == 0 || memcmp(locators.bytes, expected.bytes, expected.size) == 0),
               "size %zu", count);
    }
    buffer_free(&leaves.bytes);
    buffer_free(&expected);
    buffer_free(&locators);
    buffer_free(&work);
}

/* A tree saved and taken up again before each leaf ends with the root of one that never was. */
TEST(a_saved_frontier_goes_on)
{
    struct merkle whole = {0};
    unsigned char saved[MERKLE_MOST_PEAKS * HASH_BYTES] = {0};
    for (size_t count = 0; count < MOST_LEAVES; count++) {
        struct merkle tree;
        memset(&tree, 0xa5, sizeof tree);
        size_t size = merkle_frontier_size(count);
        EXPECT(!merkle_restore(&tree, count, saved, size + HASH_BYTES), "a long frontier passed");
        EXPECT(merkle_restore(&tree, count, saved, size), "size %zu", count);
        merkle_add(&tree, leaf(count), count);
        merkle_add(&whole, leaf(count), count);
        EXPECT(hashes_equal(merkle_root(&tree), merkle_root(&whole)), "size %zu", count);
        memcpy(saved, tree.peaks, merkle_frontier_size(tree.count));
    }
}

/* The roots of no leaves, then of "a", "b" and "c" in turn, are fixed for ever. */
TEST(roots_are_pinned)
{
    static const char *const roots[] = {
        "99aa06d3014798d86001c324468d497f", "83b1ddefe9ce23de892b8dfd07cb7c54",
        "1287fc61f01d13659654407f37a015dd", "1f1448d469def70b55c0bad7f0a117ab"};
    struct merkle tree = {0};
    for (size_t count = 0; count < 4; count++) {
        struct hash_text root = hash_text(merkle_root(&tree));
        ck_assert_str_eq(root.text, roots[count]);
        merkle_add(&tree, &"abcd"[count], 1);
    }
}

/* Hex is read back only if it is just as it would be written. */
TEST(hex_is_strict)
{
    unsigned char bytes[2];
    ck_assert(hex_read(bytes, 2, "0af9") && bytes[0] == 0x0a && bytes[1] == 0xf9);
    static const char *const bad[] = {NULL, "", "0af", "0af90", "0AF9", "0ag9"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        EXPECT(!hex_read(bytes, 2, bad[i]), "case %zu", i);
}
