#include <stdlib.h>

#include "log/io/spool.h"
#include "tests/support/test.h"

enum { PIECES = 300, MOST_PIECE_BYTES = 64 << 10 };

static size_t make_piece(char *bytes, size_t index)
{
    struct random random = {index};
    size_t size = (size_t)random_below(&random, MOST_PIECE_BYTES);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(index + i * 7);
    return size;
}

/* Far more is added than memory holds, and each piece reads back, from the file or the tail. */
TEST(pieces_read_back)
{
    static char piece[MOST_PIECE_BYTES];
    struct spool spool = {0};
    struct spooled places[PIECES];
    struct error error;
    for (size_t i = 0; i < PIECES; i++) {
        size_t size = make_piece(piece, i);
        EXPECT(spool_add(&spool, piece, size, &places[i], &error) == STATUS_OK, "%s",
               error.message);
        EXPECT(spool.tail.size < SPOOL_MEMORY_BYTES + MOST_PIECE_BYTES, "memory grew");
    }
    ck_assert_uint_gt(spool.written, SPOOL_MEMORY_BYTES);
    struct buffer read = {0};
    for (size_t i = 0; i < PIECES; i++) {
        size_t size = make_piece(piece, i);
        EXPECT(spool_read(&spool, places[i], &read, &error) == STATUS_OK, "%s", error.message);
        EXPECT(read.size == size && memcmp(read.bytes, piece, size) == 0, "piece %zu", i);
    }
    buffer_free(&read);
    spool_free(&spool);
}

/* With no temporary folder, a small spool works and a large one says what to do. */
TEST(a_missing_folder_is_named)
{
    static const char piece[SPOOL_MEMORY_BYTES];
    setenv("TMPDIR", "no-such-folder", 1);
    struct spool spool = {0};
    struct spooled place;
    struct error error;
    ck_assert_int_eq(spool_add(&spool, piece, sizeof piece, &place, &error), STATUS_OK);
    ck_assert_int_eq(spool_add(&spool, piece, 1, &place, &error), STATUS_FAILED);
    ck_assert_ptr_nonnull(strstr(error.message, "no-such-folder"));
    spool_free(&spool);
}
