/* The host on Linux, with LMDB, threads, libcrypto and git. */
#include "replay/host/native.h"

#include <fcntl.h>
#include <openssl/evp.h>
#include <poll.h>
#include <stdlib.h>

#include "replay/freeze/source_tree.h"

/* A context keeps its method, which is slow to look up. */
static bool begin_digest(void **state)
{
    if (*state)
        return EVP_DigestInit_ex2(*state, NULL, NULL) == 1;
    *state = EVP_MD_CTX_new();
    return *state && EVP_DigestInit_ex2(*state, EVP_sha256(), NULL) == 1;
}

static bool add_to_digest(void *state, const void *bytes, size_t size)
{
    return EVP_DigestUpdate(state, bytes, size) == 1;
}

static bool end_digest(void *state, struct sha *digest)
{
    return EVP_DigestFinal_ex(state, digest->bytes, NULL) == 1;
}

static void free_digest(void *state)
{
    EVP_MD_CTX_free(state);
}

static int make_temporary(char *pattern)
{
    return mkostemp(pattern, O_CLOEXEC);
}

static bool has_hung_up(int descriptor)
{
    struct pollfd watched = {.fd = descriptor, .events = POLLRDHUP};
    return poll(&watched, 1, 0) > 0 && (watched.revents & (POLLHUP | POLLRDHUP)) != 0;
}

const struct host host = {
    .store = {store_open, store_close, store_is_folder, store_find, store_load, store_load_bytes,
              store_count, store_list_next, store_rows, store_find_ruleset, store_list_rulesets,
              store_add_ruleset},
    .sha256 = {begin_digest, add_to_digest, end_digest, free_digest},
    .seal = {seal_key_read, seal_check},
    .walk_on_threads = walk_on_threads,
    .walk_folder = walk_folder,
    .hash_source = source_tree_hash,
    .make_temporary = make_temporary,
    .has_hung_up = has_hung_up,
};
