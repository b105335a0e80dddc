#include "log/formats/fingerprint.h"

#include <openssl/evp.h>

enum status fingerprint_take(const void *bytes, size_t size, struct fingerprint *print,
                             struct error *error)
{
    unsigned char hash[EVP_MAX_MD_SIZE];
    if (EVP_Digest(bytes, size, hash, NULL, EVP_sha256(), NULL) != 1)
        return error_failed(error, "libcrypto could not work out a SHA-256");
    for (size_t i = 0; i < FINGERPRINT_DIGITS; i++)
        print->digits[i] = "0123456789abcdef"[hash[i / 2] >> (i % 2 ? 0 : 4) & 0xf];
    print->digits[FINGERPRINT_DIGITS] = '\0';
    return STATUS_OK;
}
