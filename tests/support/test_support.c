/* The helpers that other tests rest on. */
#include "tests/support/test.h"

/* Each run of a test starts in an empty folder, whatever the last one left. */
TEST_LOOP(starts_in_an_empty_folder, 2)
{
    test_write(test_format("file-%d", _i), "text");
    const char *const *files = test_glob("*");
    ck_assert_str_eq(test_read(files[0], NULL), "text");
    ck_assert_ptr_null(files[1]);
}

/* A seed gives SplitMix64's numbers, so a failing seed fails on every machine. */
TEST(random_numbers_are_fixed)
{
    struct random random = {0};
    ck_assert_uint_eq(random_next(&random), UINT64_C(0xe220a8397b1dcdaf));
    ck_assert_uint_eq(random_next(&random), UINT64_C(0x6e789e6aa1b965f4));
}
