/* Ed25519 seals, with keys in the PEM files that `openssl genpkey` writes. A seal signs the SHA-256
 * of the sealed bytes, since Ed25519 cannot take its message as a stream. */
#ifndef LOG_HASH_SEAL_H
#define LOG_HASH_SEAL_H

#include <stdio.h>

#include "core/base/error.h"
#include "log/hash/sha256.h"

enum { SEAL_KEY_BYTES = 32, SEAL_SIGNATURE_BYTES = 64 };

struct seal_key {
    unsigned char public_part[SEAL_KEY_BYTES];
    unsigned char private_part[SEAL_KEY_BYTES]; /* zeros unless it was read for signing */
};

struct seal {
    unsigned char key[SEAL_KEY_BYTES]; /* the signer's public key */
    unsigned char signature[SEAL_SIGNATURE_BYTES];
};

/* What is signed. The words keep a key's seals apart from anything else that it signs. */
#define SEAL_WORDS "dunelog manifest "

struct seal_statement {
    char text[sizeof SEAL_WORDS + sizeof(struct sha_text)];
};

static inline struct seal_statement seal_statement(struct sha digest)
{
    struct seal_statement statement;
    snprintf(statement.text, sizeof statement.text, SEAL_WORDS "%s\n", sha_text(digest).text);
    return statement;
}

/* The rest is the native host's. For checking, either half of a pair will do. Never asks for a
 * passphrase. */
enum status seal_key_read(struct seal_key *key, const char *path, bool for_signing,
                          struct error *error);

/* Wipes the key from memory. */
void seal_key_forget(struct seal_key *key);

enum status seal_make(struct seal *seal, const struct seal_key *key, struct sha digest,
                      struct error *error);

/* Whether the seal's own key signed this digest. */
enum status seal_check(const struct seal *seal, struct sha digest, bool *holds,
                       struct error *error);

#endif
