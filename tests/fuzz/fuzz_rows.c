/* Any bytes are decoded as stored rows or refused, and what is decoded encodes to sound rows. */
#include <stdlib.h>

#include "projections/rows/row_codec.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct projection first = {0};
    struct projection second = {0};
    struct buffer bytes = {0};
    struct cursor cursor = cursor_over((const char *)data, size);
    if (projection_decode(&first, STORED_VIEWS, &cursor)) {
        projection_encode(&first, STORED_VIEWS, &bytes);
        cursor = cursor_over(bytes.bytes, bytes.size);
        if (!projection_decode(&second, STORED_VIEWS, &cursor) || cursor.at != cursor.end)
            abort();
    }
    buffer_free(&bytes);
    projection_free(&first);
    projection_free(&second);
    return 0;
}
