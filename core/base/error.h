/* An error is a status, a kind and a message, which each caller prefixes with its own context. */
#ifndef CORE_BASE_ERROR_H
#define CORE_BASE_ERROR_H

#include <stddef.h>
#include <stdint.h>

#include "core/base/wording.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* For the replay's hot paths: keeps a function, and the registers that it needs, out of its
 * callers. The way to a SELDOM one is also laid out of the usual way. */
#define APART __attribute__((noinline))
#define SELDOM __attribute__((cold, noinline))

/* For a function that switches on an event's type, and is given it as a constant: each caller gets
 * just its own case. Only GCC's releases are linked so that this works across files. */
#if defined(__clang__) || !defined(NDEBUG)
#define BY_TYPE
#else
#define BY_TYPE inline __attribute__((always_inline))
#endif

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* The numbers are the public statuses and the exit codes; of several, the highest applies. */
enum status {
    STATUS_OK = 0,
    STATUS_FOUND = 1, /* a fault, a difference or a mismatch: a result, not an error */
    STATUS_BAD_INPUT = 2,
    STATUS_FAILED = 3, /* the store or the system */
};

/* What a caller may need to know of a STATUS_FAILED. These numbers are public too. */
enum error_kind {
    ERROR_OTHER = 0,
    ERROR_MEMORY = 1,
    ERROR_DAMAGE = 2,  /* to the store */
    ERROR_NO_GAME = 3, /* of a remark, and never public: a file was passed over */
};

enum { ERROR_MESSAGE_BYTES = 1024 };

struct error {
    enum status status;
    enum error_kind kind;
    uint64_t line, column;     /* in the log that the message names, from 1; or 0 */
    size_t file_at, file_size; /* where the message names that log; the size is 0 if it does not */
    char message[ERROR_MESSAGE_BYTES];
};

/* Returns from the calling function unless the expression gives STATUS_OK. */
#define TRY(expression)                                                                            \
    do {                                                                                           \
        enum status tried_ = (expression);                                                         \
        if (tried_ != STATUS_OK)                                                                   \
            return tried_;                                                                         \
    } while (0)

SELDOM void error_write(struct error *error, enum status status, const char *format, ...)
    PRINTF_LIKE(3);

/* These give the status that they set, so that `return error_input(...)` reads as one step. */
#define error_input(error, ...)                                                                    \
    (error_write(error, STATUS_BAD_INPUT, __VA_ARGS__), STATUS_BAD_INPUT)
#define error_failed(error, ...) (error_write(error, STATUS_FAILED, __VA_ARGS__), STATUS_FAILED)
#define error_of_kind(error, its_kind, ...)                                                        \
    (error_write(error, STATUS_FAILED, __VA_ARGS__), (error)->kind = (its_kind), STATUS_FAILED)
#define error_memory(error) error_of_kind(error, ERROR_MEMORY, "out of memory")
#define error_damage(error, ...) error_of_kind(error, ERROR_DAMAGE, __VA_ARGS__)

/* After a message was rewritten, gives it back its kind and its place. */
static inline void error_keep_cause(struct error *error, const struct error *cause)
{
    error->kind = cause->kind;
    error->line = cause->line;
    error->column = cause->column;
    error->file_at = cause->file_at;
    error->file_size = cause->file_size;
}

/* Puts the formatted context and ": " before the message. Keeps the rest; gives the status. */
enum status error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* The same with a place in a log, which it also records. The line and the column may be 0. */
enum status error_locate(struct error *error, const char *file, uint64_t line, uint64_t column);

/* Bad input at that line of a log, or with 0 in all of it. */
#define error_input_at(error, file, line, ...)                                                     \
    (error_write(error, STATUS_BAD_INPUT, __VA_ARGS__), error_locate(error, file, line, 0),        \
     STATUS_BAD_INPUT)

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
