/* An error is a status and a message, which each caller prefixes with its own context. */
#ifndef CORE_BASE_ERROR_H
#define CORE_BASE_ERROR_H

#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* The numbers are the public statuses and the exit codes; of several, the highest applies. */
enum status {
    STATUS_OK = 0,
    STATUS_FOUND = 1, /* a fault, a difference or a mismatch: a result, not an error */
    STATUS_BAD_INPUT = 2,
    STATUS_FAILED = 3, /* the store or the system */
};

enum { ERROR_MESSAGE_BYTES = 1024 };

struct error {
    enum status status;
    char message[ERROR_MESSAGE_BYTES];
};

/* Returns from the calling function unless the expression gives STATUS_OK. */
#define TRY(expression)                                                                            \
    do {                                                                                           \
        enum status tried_ = (expression);                                                         \
        if (tried_ != STATUS_OK)                                                                   \
            return tried_;                                                                         \
    } while (0)

void error_write(struct error *error, enum status status, const char *format, ...) PRINTF_LIKE(3);

/* These give the status that they set, so that `return error_input(...)` reads as one step. */
#define error_input(error, ...)                                                                    \
    (error_write(error, STATUS_BAD_INPUT, __VA_ARGS__), STATUS_BAD_INPUT)
#define error_failed(error, ...) (error_write(error, STATUS_FAILED, __VA_ARGS__), STATUS_FAILED)
#define error_memory(error) error_failed(error, "out of memory")

/* Puts the formatted context and ": " before the message. Returns the error's status. */
enum status error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* A user's value made fit for a message: cut short, valid UTF-8, with control codes escaped. */
struct excerpt {
    char text[96];
};
struct excerpt error_excerpt(const char *bytes, size_t size);
struct excerpt error_excerpt_of(const char *text);

static inline enum status status_worst(enum status a, enum status b)
{
    return a > b ? a : b;
}

#endif
