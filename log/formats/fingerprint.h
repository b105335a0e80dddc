/* SHA-256 in hex, for ids and keys that must tell nothing of what they were made from. */
#ifndef LOG_FORMATS_FINGERPRINT_H
#define LOG_FORMATS_FINGERPRINT_H

#include "core/error.h"

enum { FINGERPRINT_DIGITS = 64, GAME_ID_DIGITS = 12 };

struct fingerprint {
    char digits[FINGERPRINT_DIGITS + 1];
};

enum status fingerprint_take(const void *bytes, size_t size, struct fingerprint *print,
                             struct error *error);

#endif
