#include "core/base/memory.h"

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALIGNMENT = 8, FIRST_CHUNK_BYTES = 4096, LARGEST_CHUNK_BYTES = 256 << 10, FIRST_ITEMS = 16 };

struct arena_chunk {
    struct arena_chunk *older;
    size_t size;
    char bytes[];
};

static char *arena_extend(struct arena *arena, size_t needed)
{
    size_t size = arena->chunks ? arena->chunks->size * 2 : FIRST_CHUNK_BYTES;
    if (size > LARGEST_CHUNK_BYTES)
        size = LARGEST_CHUNK_BYTES;
    if (size < needed)
        size = needed;
    struct arena_chunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        return NULL;
    chunk->older = arena->chunks;
    chunk->size = size;
    *arena = (struct arena){.chunks = chunk, .next = chunk->bytes, .left = size};
    return chunk->bytes;
}

void *arena_allocate(struct arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    char *bytes = size <= arena->left ? arena->next : NULL;
    if (!bytes && !(bytes = arena_extend(arena, size)))
        return NULL;
    assert(size <= arena->left && (uintptr_t)bytes % ALIGNMENT == 0);
    arena->next += size;
    arena->left -= size;
    return memset(bytes, 0, size);
}

char *arena_text(struct arena *arena, const char *bytes, size_t size)
{
    char *text = arena_allocate(arena, size + 1);
    if (text && size > 0)
        memcpy(text, bytes, size);
    return text;
}

char *arena_format_list(struct arena *arena, const char *format, va_list arguments)
{
    char first_try[512];
    va_list copy;
    va_copy(copy, arguments);
    int size = vsnprintf(first_try, sizeof first_try, format, copy);
    va_end(copy);
    if (size < 0)
        return NULL;
    if ((size_t)size < sizeof first_try)
        return arena_text(arena, first_try, (size_t)size);
    char *text = arena_allocate(arena, (size_t)size + 1);
    if (text)
        vsnprintf(text, (size_t)size + 1, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

static void free_chunks(struct arena_chunk *chunk)
{
    while (chunk) {
        struct arena_chunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_clear(struct arena *arena)
{
    struct arena_chunk *kept = arena->chunks;
    if (!kept)
        return;
    free_chunks(kept->older);
    kept->older = NULL;
    arena->next = kept->bytes;
    arena->left = kept->size;
}

void arena_free(struct arena *arena)
{
    free_chunks(arena->chunks);
    *arena = (struct arena){0};
}

bool buffer_grow(struct buffer *buffer, size_t more)
{
    /* One byte is always spare, for the terminator. */
    if (buffer->failed || more > SIZE_MAX / 4 ||
        !array_grow(&buffer->bytes, &buffer->capacity, buffer->size + more + 1, 1))
        buffer->failed = true;
    return !buffer->failed;
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    size_t needed = 128;
    while (buffer_reserve(buffer, needed)) {
        size_t room = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        int size = vsnprintf(buffer->bytes + buffer->size, room, format, arguments);
        va_end(arguments);
        if (size < 0) {
            buffer->failed = true;
            return;
        }
        needed = (size_t)size;
        if (needed < room) {
            buffer->size += needed;
            return;
        }
    }
}

const char *buffer_text(struct buffer *buffer)
{
    if (!buffer->bytes)
        return "";
    assert(buffer->size < buffer->capacity);
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes;
}

void buffer_clear(struct buffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

bool array_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return true;
    size_t grown = *capacity < FIRST_ITEMS ? FIRST_ITEMS : *capacity * 2;
    if (grown < needed)
        grown = needed;
    if (grown > SIZE_MAX / 2 / item_size)
        return false;
    union { /* so that cppcheck does not take the copied pointer for a leak */
        void *pointer;
        char bytes[sizeof(void *)];
    } array;
    memcpy(array.bytes, items, sizeof array);
    void *old = array.pointer;
    array.pointer = realloc(old, grown * item_size);
    if (!array.pointer)
        return false;
    memcpy(items, array.bytes, sizeof array);
    *capacity = grown;
    return true;
}
