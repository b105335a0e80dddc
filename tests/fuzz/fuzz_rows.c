/* Any bytes are decoded as stored rows or refused, and what is decoded survives being encoded. */
#include <stdlib.h>

#include "projections/rows/row_codec.h"
#include "tests/support/fuzz.h"

static bool same_rows(const struct rows *a, const struct rows *b)
{
    bool same = a->count == b->count;
    for (size_t row = 0; same && row < a->count; row++) {
        for (size_t i = 0; same && i < a->view->column_count; i++) {
            const struct column *column = &a->view->columns[i];
            same = values_equal(column_value(column, rows_at(a, row)),
                                column_value(column, rows_at(b, row)));
        }
    }
    return same;
}

static bool same_projection(const struct projection *a, const struct projection *b)
{
    bool same = a->compared == b->compared && a->not_recorded == b->not_recorded &&
                a->unchecked == b->unchecked && a->ended == b->ended && a->turn == b->turn &&
                a->phase == b->phase;
    for (int view = 0; same && view < VIEW_COUNT; view++)
        same = same_rows(&a->rows[view], &b->rows[view]);
    return same;
}

/* How many rows made the round trip; 0 if the bytes are refused. */
static size_t round_trip(const void *data, size_t size)
{
    struct projection first = {0};
    struct projection second = {0};
    struct buffer bytes = {0};
    size_t rows = 0;
    struct cursor cursor = cursor_over(data, size);
    if (projection_decode(&first, STORED_VIEWS, &cursor)) {
        projection_encode(&first, STORED_VIEWS, &bytes);
        cursor = cursor_over(bytes.bytes, bytes.size);
        if (!projection_decode(&second, STORED_VIEWS, &cursor) || cursor.at != cursor.end ||
            !same_projection(&first, &second))
            abort();
        for (int view = 0; view < VIEW_COUNT; view++)
            rows += second.rows[view].count;
    }
    buffer_free(&bytes);
    projection_free(&first);
    projection_free(&second);
    return rows;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    round_trip(data, size);
    return 0;
}

#ifdef TEST_SUITE
/* A decoder that refused everything would pass the target. */
TEST(the_seed_is_decoded)
{
    size_t size = 0;
    const char *bytes = test_read(TEST_ROOT "/tests/fuzz/seeds/rows/two-views", &size);
    ck_assert_uint_eq(round_trip(bytes, size), 2);
}
#endif
