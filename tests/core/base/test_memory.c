/* The arena, the buffer, growing arrays and the text map. */
#include <stdlib.h>

#include "core/base/memory.h"
#include "core/base/text_map.h"
#include "tests/support/test.h"

/* Allocations are zeroed, aligned and apart, before and after the arena is cleared. */
TEST(an_arena_never_moves_what_it_gave)
{
    enum { BLOCKS = 300 };
    struct arena arena = {0};
    struct random random = {1};
    for (int round = 0; round < 2; round++) {
        unsigned char *blocks[BLOCKS];
        size_t sizes[BLOCKS];
        for (size_t i = 0; i < BLOCKS; i++) {
            sizes[i] = i == BLOCKS / 2 ? 1 << 20 : (size_t)random_below(&random, 3000);
            blocks[i] = arena_allocate(&arena, sizes[i]);
            ck_assert(blocks[i] && (uintptr_t)blocks[i] % sizeof(int64_t) == 0);
            for (size_t at = 0; at < sizes[i]; at++)
                EXPECT(blocks[i][at] == 0, "block %zu is not zeroed", i);
            memset(blocks[i], (int)(i % 255 + 1), sizes[i]);
        }
        for (size_t i = 0; i < BLOCKS; i++) {
            for (size_t at = 0; at < sizes[i]; at++)
                EXPECT(blocks[i][at] == i % 255 + 1, "block %zu was overwritten", i);
        }
        arena_clear(&arena);
    }
    ck_assert_ptr_null(arena_allocate(&arena, SIZE_MAX - 3));
    ck_assert_str_eq(arena_text(&arena, "spice", 3), "spi");
    arena_free(&arena);
}

/* Formatted text is whole at every length, however the room falls. */
TEST(formatting_is_never_cut)
{
    struct arena arena = {0};
    for (int width = 1; width < 1100; width++) {
        struct buffer buffer = {0};
        buffer_add_byte(&buffer, '<');
        buffer_format(&buffer, "%*d", width, 7);
        const char *text = arena_format(&arena, "<%*d", width, 7);
        EXPECT(strlen(text) == (size_t)width + 1 && text[width] == '7' &&
                   strcmp(buffer_text(&buffer), text) == 0,
               "width %d", width);
        buffer_free(&buffer);
    }
    arena_free(&arena);
}

/* A buffer remembers a failure until it is cleared. */
TEST(a_buffer_fails_once_for_all)
{
    struct buffer buffer = {0};
    ck_assert_str_eq(buffer_text(&buffer), "");
    buffer_add_text(&buffer, "kept");
    ck_assert(!buffer_reserve(&buffer, SIZE_MAX - 2) && buffer.failed);
    ck_assert_str_eq(buffer_text(&buffer), "kept");
    buffer_format(&buffer, "%1000s", "");
    ck_assert(buffer.failed);
    buffer_clear(&buffer);
    buffer_add_text(&buffer, "new");
    ck_assert(!buffer.failed);
    ck_assert_str_eq(buffer_text(&buffer), "new");
    buffer_free(&buffer);
}

/* An array keeps its items as it grows, and when it cannot. */
TEST(an_array_keeps_its_items)
{
    size_t *items = NULL;
    size_t capacity = 0;
    for (size_t i = 0; i < 1000; i++) {
        EXPECT(array_grow(&items, &capacity, i + 1, sizeof *items) && capacity > i, "item %zu", i);
        items[i] = i;
    }
    size_t before = capacity;
    ck_assert(!array_grow(&items, &capacity, SIZE_MAX / 4, sizeof *items) && capacity == before);
    for (size_t i = 0; i < 1000; i++)
        EXPECT(items[i] == i, "item %zu", i);
    free(items);
}

/* A map finds what was put, by content, and nothing once it is cleared. */
TEST(a_text_map_finds_what_was_put)
{
    enum { TEXTS = 3000 };
    struct text_map map = {0};
    ck_assert_ptr_null(text_map_find(&map, ""));
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < TEXTS; i++)
            EXPECT(text_map_put(&map, test_format("r%zu", i / 2), i), "out of memory");
        ck_assert_uint_eq(map.count, TEXTS / 2);
        for (size_t i = 0; i < TEXTS; i++) {
            const size_t *value = text_map_find(&map, test_format("r%zu", i));
            EXPECT(i < TEXTS / 2 ? value && *value == 2 * i + 1 : !value, "r%zu", i);
        }
        text_map_clear(&map);
        ck_assert_ptr_null(text_map_find(&map, "r1"));
    }
    text_map_free(&map);
}
