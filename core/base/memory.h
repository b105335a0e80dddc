/* The three ways in which memory is held: an arena, a byte buffer and a growing array. Each starts
 * as all zeros, and each reports a failed allocation instead of ending the process. */
#ifndef CORE_BASE_MEMORY_H
#define CORE_BASE_MEMORY_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "core/base/error.h"

/* It is in POSIX.1-2024, but older headers declare it only as GNU's. */
#ifndef _GNU_SOURCE
void *memmem(const void *bytes, size_t size, const void *sought, size_t sought_size);
#endif

/* Many small allocations that never move and are freed together. */
struct arena {
    struct arena_chunk *chunks;
    char *next;
    size_t left;
};

void *arena_allocate(struct arena *arena, size_t size); /* zeroed and aligned, or NULL */
char *arena_text(struct arena *arena, const char *bytes, size_t size); /* a copy, terminated */
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_format_list(struct arena *arena, const char *format, va_list arguments);
void arena_clear(struct arena *arena); /* keeps one chunk for the next use */
void arena_free(struct arena *arena);

/* Growing bytes. After a failed allocation writes do nothing, so `failed` is checked once. */
struct buffer {
    char *bytes;
    size_t size;
    size_t capacity;
    bool failed;
};

bool buffer_grow(struct buffer *buffer, size_t more);

/* Makes room for `more` bytes at bytes + size. */
static inline bool buffer_reserve(struct buffer *buffer, size_t more)
{
    return buffer->capacity - buffer->size > more || buffer_grow(buffer, more);
}

static inline void buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size > 0 && buffer_reserve(buffer, size)) {
        memcpy(buffer->bytes + buffer->size, bytes, size);
        buffer->size += size;
    }
}

static inline void buffer_add_byte(struct buffer *buffer, int byte)
{
    if (buffer_reserve(buffer, 1))
        buffer->bytes[buffer->size++] = (char)byte;
}

static inline void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
const char *buffer_text(struct buffer *buffer); /* the bytes, terminated; "" if there are none */
void buffer_clear(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

/* `items` is the address of the array's pointer. On failure the array is as it was. */
bool array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#define ARRAY_RESERVE(items, capacity, needed)                                                     \
    ((needed) <= (capacity) || array_grow(&(items), &(capacity), (needed), sizeof *(items)))

#endif
