/* SHA-256 from the host, and log/hash/merkle.h's trees over it, for what must resist forgery.
 * The host allocates as it goes; a failure is remembered, so that it is checked once at the end. */
#ifndef LOG_HASH_SHA256_H
#define LOG_HASH_SHA256_H

#include "log/hash/merkle.h"

enum { SHA_BYTES = 32 };

struct sha {
    unsigned char bytes[SHA_BYTES];
};

struct sha_text {
    char text[2 * SHA_BYTES + 1];
};
struct sha_text sha_text(struct sha sha); /* in lower-case hex */

/* Starts as all zeros, and is used again from digest to digest. */
struct sha256 {
    void *state;
    bool failed; /* no digest that it gave may be used */
};

void sha256_begin(struct sha256 *hasher);
void sha256_add(struct sha256 *hasher, const void *bytes, size_t size);
struct sha sha256_end(struct sha256 *hasher);
void sha256_free(struct sha256 *hasher);

/* Empty when `count` is 0. These are exactly the trees of RFC 6962. */
struct sha_merkle {
    uint64_t count;
    struct sha peaks[MERKLE_MOST_PEAKS];
};

void sha_merkle_add(struct sha_merkle *tree, struct sha256 *hasher, const void *bytes, size_t size);
struct sha sha_merkle_root(const struct sha_merkle *tree, struct sha256 *hasher);

#endif
