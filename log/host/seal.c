#include "log/hash/seal.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <string.h>

#include "log/io/input.h"

enum { LIMIT_KEY_FILE_BYTES = 64 << 10 };

#define HOW_TO_MAKE "make one with `openssl genpkey -algorithm ed25519 -out key.pem`"

static int refuse_passphrase(char *passphrase, int size, int writing, void *context)
{
    (void)writing;
    (void)context;
    memset(passphrase, 0, (size_t)size);
    return -1;
}

static EVP_PKEY *parse_key(const char *text, bool is_private)
{
    BIO *source = BIO_new_mem_buf(text, -1);
    EVP_PKEY *key = NULL;
    if (source && is_private)
        key = PEM_read_bio_PrivateKey(source, NULL, refuse_passphrase, NULL);
    else if (source)
        key = PEM_read_bio_PUBKEY(source, NULL, refuse_passphrase, NULL);
    BIO_free(source);
    ERR_clear_error();
    return key;
}

static enum status take_key(struct seal_key *key, const EVP_PKEY *parsed, bool for_signing,
                            struct error *error)
{
    if (!EVP_PKEY_is_a(parsed, "ED25519")) {
        const char *kind = EVP_PKEY_get0_type_name(parsed);
        return error_input(error, "the key is %s, not Ed25519; " HOW_TO_MAKE,
                           kind ? kind : "of an unknown kind");
    }
    size_t size = SEAL_KEY_BYTES;
    if (EVP_PKEY_get_raw_public_key(parsed, key->public_part, &size) != 1 ||
        (for_signing && EVP_PKEY_get_raw_private_key(parsed, key->private_part, &size) != 1))
        return error_failed(error, "libcrypto cannot give the key's bytes");
    return STATUS_OK;
}

static enum status read_key(struct seal_key *key, const char *text, bool for_signing,
                            struct error *error)
{
    bool is_private = strstr(text, "PRIVATE KEY-----") != NULL;
    if (strstr(text, "BEGIN ENCRYPTED"))
        return error_input(error, "the key has a passphrase; give a copy without one, made by "
                                  "`openssl pkey -in FILE -out COPY`");
    if (for_signing && !is_private && strstr(text, "PUBLIC KEY-----"))
        return error_input(error, "this is a public key; sealing needs the private one");
    EVP_PKEY *parsed = parse_key(text, is_private);
    if (!parsed)
        return error_input(error, "expected an Ed25519 key in PEM form; " HOW_TO_MAKE);
    enum status status = take_key(key, parsed, for_signing, error);
    EVP_PKEY_free(parsed);
    return status;
}

enum status seal_key_read(struct seal_key *key, const char *path, bool for_signing,
                          struct error *error)
{
    *key = (struct seal_key){0};
    struct input *input = NULL;
    TRY(input_open_file(&input, path, error));
    struct span text;
    enum status status = input_rest(input, LIMIT_KEY_FILE_BYTES, &text, error);
    if (status == STATUS_OK && read_key(key, text.bytes, for_signing, error) != STATUS_OK)
        status = error_prefix(error, "%s", path);
    input_close(input);
    return status;
}

void seal_key_forget(struct seal_key *key)
{
    OPENSSL_cleanse(key, sizeof *key);
}

enum status seal_make(struct seal *seal, const struct seal_key *key, struct sha digest,
                      struct error *error)
{
    struct seal_statement statement = seal_statement(digest);
    EVP_PKEY *signer =
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, key->private_part, SEAL_KEY_BYTES);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    size_t size = SEAL_SIGNATURE_BYTES;
    bool made = signer && context && EVP_DigestSignInit(context, NULL, NULL, NULL, signer) == 1 &&
                EVP_DigestSign(context, seal->signature, &size,
                               (const unsigned char *)statement.text, strlen(statement.text)) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(signer);
    memcpy(seal->key, key->public_part, SEAL_KEY_BYTES);
    return made ? STATUS_OK : error_failed(error, "libcrypto cannot make an Ed25519 signature");
}

enum status seal_check(const struct seal *seal, struct sha digest, bool *holds, struct error *error)
{
    struct seal_statement statement = seal_statement(digest);
    EVP_PKEY *signer =
        EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, seal->key, SEAL_KEY_BYTES);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool ready = signer && context && EVP_DigestVerifyInit(context, NULL, NULL, NULL, signer) == 1;
    *holds = ready &&
             EVP_DigestVerify(context, seal->signature, SEAL_SIGNATURE_BYTES,
                              (const unsigned char *)statement.text, strlen(statement.text)) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(signer);
    ERR_clear_error();
    return ready ? STATUS_OK : error_failed(error, "libcrypto cannot check an Ed25519 signature");
}
