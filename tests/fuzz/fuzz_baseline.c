/* Any bytes are read as a baseline, or refused as bad input. */
#include <stdlib.h>

#include "replay/audit/baseline.h"
#include "tests/support/fuzz.h"

/* How many games the baseline has rows for; 0 if it is refused. */
static size_t read_games(const void *data, size_t size)
{
    struct baseline baseline = {0};
    struct input *input = NULL;
    struct error error;
    if (input_open_memory(&input, "fuzz", data, size, &error) != STATUS_OK)
        abort();
    enum status status = baseline_read(&baseline, input, &error);
    size_t games = baseline.games.count;
    /* Each game has a row, and each row has two keys. */
    if (status == STATUS_FAILED || baseline.left.count < 2 * games)
        abort();
    input_close(input);
    baseline_free(&baseline);
    return status == STATUS_OK ? games : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_games(data, size);
    return 0;
}

#ifdef TEST_SUITE
/* A reader that refused or skipped everything would pass the target. */
TEST_LOOP(a_seed_of_each_format_is_read, 2)
{
    size_t size = 0;
    const char *bytes = test_read(
        test_format(TEST_ROOT "/tests/fuzz/seeds/baseline/rows.%s", _i ? "csv" : "jsonl"), &size);
    ck_assert_uint_eq(read_games(bytes, size), 1);
}
#endif
